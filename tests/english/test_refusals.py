"""A refusal gives the true cause in a few lines, and any rewrite that it quotes is read when it is pasted."""

import json
import re

import pytest
from support.books import DATA, all_books, answers, records, understood

import sorites
from sorites.english.rewrites.adviser import MOST_ADVISED

REFUSED_IDS = set(json.loads((DATA / "outcomes.json").read_text(encoding="utf-8"))["refused_rulebooks"])
REFUSED_BOOKS = [one for one in all_books() + records("refusals.jsonl", "traps.jsonl") if one["id"] in REFUSED_IDS]


def refusals(text, world="closed"):
    try:
        sorites.read(text, world)
    except sorites.ReadError as error:
        return error.refusals
    return ()


def quoted(refusal):
    return re.findall(r'"([^"]+)" \(', refusal.rewrite)


def test_each_quoted_rewrite_is_read_when_it_is_pasted_into_its_rulebook():
    pasted = 0
    for book in REFUSED_BOOKS:
        before = refusals(book["text"], book["world"])
        for refusal in before:
            for rewrite in quoted(refusal):
                # A sentence that wraps, or has a list, is not in the text as it is shown.
                text = book["text"].replace(refusal.sentence, rewrite)
                if text == book["text"]:
                    text += f"\n\n{rewrite}"
                still = [one for one in refusals(text, book["world"]) if one.sentence in rewrite]
                assert not still, (book["id"], rewrite)
                pasted += 1
    assert pasted > 70


@pytest.mark.parametrize(
    ("text", "rewrites"),
    [
        ("Guests usually tip.", ["Guests tip."]),
        ("Ann is an allegedly bad tenant.", ["Ann is a bad tenant."]),
        ("Most of the drivers normally rest.", ["All drivers rest."]),
        ("Drivers must usually rest.", ["Drivers must rest."]),
        ("Some drivers are not insured.", []),
        ("Should a guest be late, they pay a fine.", ["If a guest is late, they pay a fine."]),
        ("Guests can leave after they have paid.", ["Guests can leave if they have paid."]),
        ("Ann left on 01/02/2030.", ["Ann left on 1 February 2030.", "Ann left on 2 January 2030."]),
        (
            "If Ann calls Eve, she is late.",
            ["If Ann calls Eve, Ann is late.", "If Ann calls Eve, Eve is late."],
        ),
        ("Ann calls Eve. She is late.", ["Ann is late.", "Eve is late."]),
        ("Ann owns Rex. It is old.", []),
        (
            "Young pilots and drivers can enter.",
            ["Young pilots and young drivers can enter.", "Drivers and young pilots can enter."],
        ),
        ("Red and blue cars are cheap.", ["Red cars and blue cars are cheap."]),
        (
            "A hut is safe if (a) it is dry (b) it is new.",
            ["A hut is safe if it is dry and it is new.", "A hut is safe if it is dry or it is new."],
        ),
        ("Ann is rich, although Bob is poor.", ["Ann is rich. Bob is poor."]),
        ("Ann can vote if she is rich, although Bob is poor.", []),
        ("Rex, also a dog, is old.", ["Rex is a dog. Rex is old."]),
        ("Bob thinks that Ann is rich.", ["Ann is rich."]),
        ("Bob denies that Ann is rich.", []),
    ],
)
def test_the_rewrite_is_of_the_sentence_itself(text, rewrites):
    (refusal,) = refusals(text)
    assert quoted(refusal) == rewrites


def test_the_two_groupings_differ_as_is_said():
    (refusal,) = refusals("A hut is safe if it is dry and new or small.")
    facts = " H1 is a hut. H1 is small."
    assert [answers(one + facts, ["Is H1 safe?"], "closed") for one in quoted(refusal)] == [["true"], ["false"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Bob says Ann is a member.", "reports what someone says"),
        ("Bob said that Ann paid.", "reports what someone says"),
        ("According to the porter, the gate is shut.", "reports what someone says"),
        ("Not every guest is a member.", "'not all' and 'not every'"),
        ("Phone the office to cancel a booking.", "it is an instruction"),
        ("Nor can a guest.", "leans on the words of the sentence before"),
        ("In the case of a van, the fee is due.", "the words before the comma"),
        ("Guests are welcome - the hall is open.", "a dash"),
        ("It is not the case that Ann is rich and famous.", "denies several things together"),
        ("It is not the case that Ann is rich and Bob is poor.", "also covers what follows 'rich'"),
        ("It is not the case that Ann is rich if she works.", "also covers what follows 'rich'"),
        ("It is not the case that every guest pays.", "denies a general statement"),
        ("It is not the case that Ann must pay.", "may differ from putting 'not'"),
        ("It is not the case that Ann always pays.", "may differ from putting 'not'"),
    ],
)
def test_the_reason_is_the_true_cause(text, cause):
    (refusal,) = refusals(f"Eve is a guest.\n{text}")
    assert cause in refusal.reason
    assert refusal.line == 2


def test_each_refused_word_of_a_sentence_is_named():
    (refusal,) = refusals("Guests usually pay in cash, by card, etc.")
    assert "'usually'" in refusal.reason and "'etc" in refusal.reason


def test_a_reason_is_a_few_lines_however_long_the_sentence():
    alternatives = " or ".join(f"is shade{number}" for number in range(60))
    (tie,) = refusals(f"A wine that {alternatives} is a lorry weighing 33 tonnes.")
    (word,) = refusals(f"Ann is rich if that {'very' * 3000} is old.")
    assert "two ways" in tie.reason
    assert max(len(str(tie)), len(str(word))) < 1000


def test_only_the_first_refusals_of_many_are_rewritten():
    found = refusals("\n".join(f"Guest {number} usually pays." for number in range(MOST_ADVISED + 20)))
    assert [bool(quoted(one)) for one in found] == [True] * MOST_ADVISED + [False] * 20


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("It is not the case that Ann is rich.", "Ann is not rich."),
        ("It is false that Ann has a car.", "Ann does not have a car."),
        ("It is not true that Ann is rich or famous.", "Ann is not rich. Ann is not famous."),
        ("It is true that Ann is rich.", "Ann is rich."),
        ("If someone is poor, it is not the case that they are rich.", "If X is poor, then X is not rich."),
        ("If it rains, the ground is wet.", "If it rains, then the ground is wet."),
        ("The race is off if it snows.", "If it snows, then the race is off."),
        ("If it is cold, the heater is on.", "If it is cold, then the heater is on."),
        ("If it is cold, a pie is heated.", "If X is a pie and X is cold, then X is heated."),
        ("The soup is thick. It is cold.", "The soup is thick. The soup is cold."),
        ("Bob knows Ann. Bob reports to Eve.", "Bob knows Ann. Bob reports to Eve."),
    ],
)
def test_plain_sentences_are_read(text, rules):
    assert " ".join(understood(text)) == rules


@pytest.mark.parametrize("kind", ["a keen gamer", "a keen tamer", "a very good driver"])
def test_a_noun_after_an_adjective_is_read(kind):
    assert answers(f"Ann is {kind}.", [f"Is Ann a {kind.split()[-1]}?"], "closed") == ["true"]


@pytest.mark.parametrize(
    ("rule", "fact", "answer"),
    [
        ("it rains", "It is raining.", "true"),
        ("it is snowing", "It snows.", "true"),
        ("it does not rain", "It is not raining.", "true"),
        ("it rains", "It is snowing.", "unknown"),
        ("it is Sunday", "It is Sunday.", "true"),
    ],
)
def test_a_rule_about_the_weather_meets_its_fact(rule, fact, answer):
    assert answers(f"If {rule}, the park is shut.\n{fact}", ["Is the park shut?"], "open") == [answer]


@pytest.mark.parametrize(
    ("text", "question", "claim"),
    [
        (
            "Every claim is signed by a clerk. Every clerk is an officer. A claim is valid if an officer signs it."
            " C1 is a claim.",
            "Is C1 valid?",
            "X is signed by a clerk",
        ),
        (
            "Every farmer keeps a goat. Every goat bleats. Anyone who keeps something that bleats is noisy."
            " Ann is a farmer.",
            "Is Ann noisy?",
            "X keeps a goat",
        ),
    ],
)
def test_no_rule_is_suggested_between_wordings_that_only_share_a_word(text, question, claim):
    with pytest.raises(sorites.ReadError) as caught:
        sorites.read(text).prove(question)
    (refusal,) = caught.value.refusals
    assert f'"{claim}"' in refusal.reason
    assert "If X" not in str(refusal)
