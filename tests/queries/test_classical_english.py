"""English in the classical world: what follows, what is refused, and how it is shown."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.books import SHARED_DATA
from support.command import sorites as run

import sorites


def answer(text, question):
    return sorites.read(text, world="classical").prove(question).answer


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Every cat is grey. Rex is not grey.", "Is Rex a cat?", "false"),
        ("Every cat is grey. Rex is grey.", "Is Rex a cat?", "unknown"),
        ("Ann is a nurse or a doctor. Nurses help. Doctors help.", "Does Ann help?", "true"),
        ("Ann is either tall or rich. Ann is tall.", "Is Ann rich?", "unknown"),
        ("Ann is either tall or rich, but not both. Ann is tall.", "Is Ann rich?", "false"),
        ("Either Ann or Bob is guilty, but not both. Bob is not guilty.", "Is Ann guilty?", "true"),
        ("Neither Ann nor Bob is guilty.", "Is Bob guilty?", "false"),
        ("Ann is not tall or rich.", "Is Ann rich?", "false"),
        ("Ann is not both tall and rich. Ann is tall.", "Is Ann rich?", "false"),
        ("Ann can vote if and only if she is a member. Ann can vote.", "Is Ann a member?", "true"),
        ("Members can vote only if they have paid. Ann is a member. Ann has not paid.", "Can Ann vote?", "false"),
        ("A member can vote unless they are banned. Ann is a member.", "Can Ann vote?", "unknown"),
        ("If someone is soft, then he is shy, and vice versa. Bo is shy.", "Is Bo soft?", "true"),
        ("Ann being tall implies that Bob is rich. Bob is not rich.", "Is Ann tall?", "false"),
        ("Someone being tall is equivalent to being rich. Bob is rich.", "Is Bob tall?", "true"),
        ("If there is at least one person who is tall, then Bob sings. Ann is tall.", "Does Bob sing?", "true"),
        ("Some cats are black. No black thing is visible.", "Is every cat visible?", "false"),
        ("All cats are grey.", "Are some cats grey?", "unknown"),
        ("Not every cat is grey.", "Is there a cat?", "true"),
        ("Being a cat is necessary for being a kitten. Tom is a kitten.", "Tom is a cat.", "true"),
        ("Being a cat is sufficient for not being a dog. Rex is a dog.", "Rex is a cat.", "false"),
        ("Whoever is a friend of Ann is a fan of Bob. Cy is not a fan of Bob.", "Is Cy a friend of Ann?", "false"),
        ("Every farmer owns a donkey. Donkeys are animals. Al is a farmer.", "Does Al own an animal?", "true"),
        ("Someone loves everyone.", "Does anyone love Ann?", "true"),
        ("Ann does not like anyone.", "Does Ann like Bob?", "false"),
        ("If something chases the cat then the cat sees it. The cat does not see Rex.", "Rex chases the cat.", "false"),
        ("If it rains, then the street is wet. The street is not wet.", "Is it raining?", "false"),
        ("Herby is a red car. Every red thing is fast.", "Is every red car fast?", "true"),
        ("Ann is tall or cats purr. Ann is not tall. Tom is a cat.", "Does Tom purr?", "true"),
        ("Ann is tall or small dogs bark. Ann is not tall.", "Every small dog barks.", "true"),
        ("For Ann, being tall and owning a car are mutually exclusive. Ann is tall.", "Does Ann own a car?", "false"),
        ("Ann either swims or sings, but not necessarily both. Ann swims.", "Does Ann sing?", "unknown"),
        ("Cats tend to purr. Tom is a cat.", "Does Tom tend to purr?", "true"),
        ("Ann is a former teacher.", "Is Ann a teacher?", "unknown"),
        ("Ann refuses to pay.", "If Ann does not refuse to pay, then Bob sings.", "true"),
        ("Ann has a cat or a dog. Ann does not have a cat.", "Does Ann have a dog?", "true"),
        ("Every cat is grey. Tom is a cat. Tom is not grey.", "Is Bob tall?", "contradictory"),
    ],
)
def test_answers(text, question, expected):
    assert answer(text, question) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Ann is not tall and rich.",
        "Ann is tall or Bob is short and Cy is rich.",
        "If Ana helps Eve, she is tired.",
        "If Ann is tall, then everyone likes her.",
        "If Ann is tall and a dog barks, then Bob runs.",
        "Ann does not love someone.",
        "Ann likes cats and dogs.",
        "Ann and Bob are married.",
        "Ann is over 18.",
        "Ann usually swims.",
        "Most cats purr.",
        "Ann must not smoke.",
        "Ann is the winner.",
        "Ghosts do not exist.",
        "Cats, which purr, are grey.",
        "Ann can enter if:\n\n* she is tall, and\n* she is rich.",
    ],
)
def test_what_is_in_doubt_is_refused(sentence):
    with pytest.raises(sorites.ReadError):
        sorites.read(sentence, world="classical")


def test_an_unknown_that_hangs_on_wording_is_refused():
    with pytest.raises(sorites.ReadError, match="whether 'X is a police dog' means that 'X is a dog'"):
        answer("Raj is a police dog. Dogs bark.", "Does Raj bark?")
    with pytest.raises(sorites.ReadError, match="whether Ann is Ann Lee"):
        answer("Ann Lee is tall.", "Is Ann tall?")


def test_the_open_world_says_when_classical_logic_settles_an_unknown():
    book = sorites.read("Every cat is grey. Rex is not grey. Tom is grey.", world="open")
    settled, unsettled = book.prove("Is Rex a cat?"), book.prove("Is Tom a cat?")
    assert settled.answer == unsettled.answer == "unknown"
    assert "classical logic makes it false" in settled.warnings[-1]
    assert "classical logic makes it true" in book.prove("Rex is not a cat.").warnings[-1]
    assert not any("classical" in warning for warning in unsettled.warnings)


WORDS = (
    "Ann Bob the cat cats every some no not is are does can has if then only and or either neither nor both but who"
    " that it she they there someone everyone a tall likes like being sufficient for of unless , vice versa was paid"
).split()


@settings(max_examples=1500, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS), max_size=9), st.sampled_from(".?"))
def test_any_words_are_answered_or_refused(words, end):
    with suppress(sorites.SoritesError):
        assert sorites.read("Ann is a cat.", world="classical").prove(" ".join(words) + end).text()


def test_a_contradiction_names_only_the_sentences_that_clash():
    verdict = sorites.read("Tom is a cat.\nBob is tall.\nNo cat barks.\nTom barks.", world="classical").prove(
        "Al sings."
    )
    assert "These clash: line 1, line 3, line 4." in verdict.text()


def test_an_assumption_is_cited():
    book = sorites.read("Every cat is grey.", world="classical").assuming("Rex is not grey.")
    fields = book.prove("Is Rex a cat?").as_dict()
    assert (fields["answer"], fields["status"], fields["assumptions"]) == ("false", "checked", ["Rex is not grey."])


@pytest.mark.parametrize("method", ["why_not", "missing", "interview"])
def test_what_needs_rules_is_refused(method):
    with pytest.raises(sorites.SoritesError, match="closed or the open world"):
        getattr(sorites.read("Rex is grey.", world="classical"), method)("Is Rex a cat?")


@pytest.mark.parametrize("options", [[], ["--json"], ["--format", "dot"], ["--html", "-"], ["--depth", "0"]])
def test_the_command_gives_each_kind_of_output(options):
    result = run(
        "prove", "-", "Q(a)", "--reader", "formulas", "--assume", "P(a)", *options, stdin="all x (P(x) -> Q(x))"
    )
    assert (result.returncode, result.stderr) == (0, "") and "Q(a)" in result.stdout


def test_read_shows_each_formula():
    result = run("read", "-", "--world", "classical", stdin="No cat barks.")
    assert "for every X, if X is a cat, then X does not bark" in result.stdout


def test_a_tendency_is_not_taken_for_the_thing_itself():
    with pytest.raises(sorites.ReadError, match="may depend on whether"):
        answer("Cats tend to purr. Tom is a cat.", "Does Tom purr?")


CATS = "Every cat is grey. Rex is not grey."


@pytest.mark.parametrize(
    ("record", "name"),
    [
        (
            {
                "example1": {
                    "in_context_example0": {"question": "Not scored.", "query": "Prove: Rex is a dog."},
                    "test_example": {"question": CATS, "query": "Prove: Rex is not a cat.", "chain_of_thought": []},
                }
            },
            "PrOntoQA-OOD",
        ),
        (
            {
                "id": "FOLIO_dev_0",
                "context": CATS,
                "question": "Based on the above information, is the following statement true, false, or uncertain? "
                "Rex is a cat.",
                "options": ["A) True", "B) False", "C) Uncertain"],
                "answer": "B",
            },
            "FOLIO",
        ),
    ],
)
def test_layouts_of_which_we_hold_no_file_are_scored(record, name):
    figures = json.loads(run("eval", "-", "--json", stdin=json.dumps(record)).stdout)
    assert (figures["format"], figures["questions"], figures["right"]) == (name, 1, 1)


def test_folio_is_scored_from_its_formulas_where_it_has_them():
    record = {
        "premises": ["?"],
        "premises-FOL": ["P(a)"],
        "conclusion": "?",
        "conclusion-FOL": "Q(a)",
        "label": "Uncertain",
    }
    result = run("eval", "-", "--reader", "formulas", "--json", stdin=json.dumps(record))
    assert json.loads(result.stdout)["right"] == 1


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("prontoqa-ood/generated.json.gz", 239, 2),
        ("bbh/formal_fallacies.json.gz", 121, 0),
        ("proverqa/examples.json.gz", 25, 0),
        ("folio/folio-train.jsonl.gz", 82, 30),
        ("logicnli/dev_language.json.gz", 1978, 22),
    ],
)
def test_benchmarks_score_as_the_manual_says(name, right, wrong):
    if not (SHARED_DATA / name).exists():
        pytest.skip(f"{name} is not there")
    figures = json.loads(run("eval", SHARED_DATA / name, "--json").stdout)
    assert (figures["right"], figures["wrong"]) == (right, wrong)
