"""Answers and interviews from texts as they are published. The texts in tests/data/published are model-written."""

import json
import random

import pytest
from support.books import ROOT, SHARED_DATA, records
from support.command import invoke
from support.fake_endpoint import serving
from support.sizes import sized

import sorites

GRANT = "You can get the grant if you are a carer."
ASKED = "Can I get the grant?"
TEXTS = records("published/texts.jsonl")


def document(text):
    return sorites.read(text, reader="document")


def interviewed(text, question, *given):
    """Returns the questions that are asked, and the verdict after the last of the `given` replies."""
    book, replies = document(text), {}
    for reply in given:
        replies[book.interview(question, replies).next.text] = reply
    return list(replies), book.interview(question, replies).verdict


def test_a_condition_is_unknown_until_someone_answers_it():
    book = document("You can get the grant if you are in certain kinds of supported housing and you are not a student.")
    verdict = book.prove(ASKED)
    assert (verdict.answer, verdict.as_dict()["status"]) == ("unknown", "document")
    housed = book.assuming("I am in certain kinds of supported housing.")
    assert housed.prove(ASKED).answer == "unknown"
    assert housed.assuming("I'm not a student.").prove(ASKED).answer == "true"
    assert book.assuming("I am not in certain kinds of supported housing.").prove(ASKED).answer == "false"


def test_an_answer_repeats_its_hedge_and_lists_what_was_not_read():
    text = (ROOT / "examples/heating-grant.md").read_text(encoding="utf-8")
    questions, verdict = interviewed(text, "Can I get the Heating Grant?", "70", "no", "yes")
    assert questions[0] == "How old are you?"
    fields = verdict.as_dict()
    assert (fields["answer"], fields["hedges"], [one["line"] for one in fields["unread"]]) == (
        "true",
        ["usually"],
        [14],
    )
    assert "only 'usually'" in str(verdict) and "line 14 (unread)" in str(verdict) and "line 14" in verdict.warnings[0]
    assert {step["source"] for step in fields["proof"]} >= {"reply 1", "reply 3", "line 7"}


UNSAID = "You can get the grant if:\n\n* you are a carer\n* you are a tenant"


@pytest.mark.parametrize(
    ("replies", "answer"), [("yes yes", "true"), ("no no", "false"), ("yes no yes", "true"), ("no yes no", "false")]
)
def test_a_list_that_does_not_say_all_or_any_is_asked_about_only_if_that_matters(replies, answer):
    questions, verdict = interviewed(UNSAID, ASKED, *replies.split())
    assert verdict.answer == answer
    assert questions[2:] in ([], ["Is it enough for just one item of the list at line 3 to hold?"])


def test_requirements_that_are_all_met_do_not_make_it_true():
    _, verdict = interviewed("To get the grant, you must be a carer.", ASKED, "yes")
    assert (verdict.answer, verdict.as_dict()["unopposed"]) == ("unknown", True)
    assert "every stated requirement is met" in str(verdict)
    assert not interviewed("To get the grant, you must be a carer.", ASKED, "don't know")[1].as_dict()["unopposed"]


@pytest.mark.parametrize(
    "further",
    [
        "\n\n## Exclusions\n\nYou are not eligible if you are a student.",
        "\n\n## Who cannot get it\n\n* You are a student",
        " You are disqualified if you are a student.",
        " Students are excluded.",
        " You will lose the grant if you are a student.",
        " Your claim will be refused if you are a student.",
        " Your payments stop if you are a student.",
        " The grant ends when you are a student.",
        " It ceases if you are a student.",
        " You must not be a student.",
        "\n\nExceptions:\n\n* you are a student",
    ],
)
def test_an_exclusion_limits_the_grant_however_it_is_put(further):
    book = document(GRANT + further).assuming("I am a carer.")
    assert book.assuming("I am a student.").prove(ASKED).answer == "false"
    assert book.assuming("I am not a student.").prove(ASKED).answer == "true"


@pytest.mark.parametrize(
    "further",
    ["The restriction ends", "The requirement will be withdrawn", "Your fine stops", "Your payments do not stop"],
)
def test_a_burden_that_ends_takes_no_benefit_away(further):
    book = document(f"{GRANT} {further} if you are a student.").assuming("I am a carer.", "I am a student.")
    assert book.prove(ASKED).answer == "true"


@pytest.mark.parametrize(
    ("owed", "waiver", "answer"),
    [
        ("the permit fee", "The fee is waived", "false"),
        ("the permit fee", "We waive the fee", "false"),
        ("the permit fee", "There is no fee", "false"),
        ("the permit fee", "There is no charge", "false"),
        ("the permit fee", "No fee applies", "false"),
        ("the permit fee", "The fee does not apply", "false"),
        ("the permit fee", "It is free", "false"),
        ("the permit fee", "There is no late fee", "true"),
        ("the permit fee", "We waive the interview", "true"),
        ("a deposit", "There is no fee", "true"),
        ("a deposit", "It is free", "true"),
    ],
)
def test_a_waiver_lifts_only_the_duty_that_it_is_about(owed, waiver, answer):
    book = document(f"You must pay {owed} if you are a trader. {waiver} if you are a veteran.").assuming(
        "I am a trader."
    )
    assert book.assuming("I am a veteran.").prove(f"Do I have to pay {owed}?").answer == answer
    assert book.assuming("I am not a veteran.").prove(f"Do I have to pay {owed}?").answer == "true"


def test_an_offer_that_is_free_and_fits_no_frame_is_named_in_a_warning():
    book = document("You must pay the fee if you are a trader. Veterans apply for free.").assuming("I am a trader.")
    assert "may bear on it" in book.prove("Do I have to pay the fee?").warnings[0]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (GRANT, "Can I get a pony?"),
        (GRANT, "Do I have to get the grant?"),
        (GRANT, "Who can get the grant?"),
        ("You must pay the fee if you are late.", "Can I avoid the fee?"),
        ("You must repay the grant if you move.", ASKED),
        ("You can vote by post if you are a member.", "Can I vote by proxy?"),
        (
            "You can get a fishing permit if you are tall. You can get a parking permit if you are late.",
            "Can I get a permit?",
        ),
    ],
)
def test_a_question_that_no_one_conclusion_fits_is_refused(text, question):
    with pytest.raises(sorites.ReadError, match="Ask about one of these"):
        document(text).prove(question)


def test_a_question_for_the_opposite_takes_the_opposite_answer():
    book = document(GRANT).assuming("I am a carer.")
    assert [book.prove(one).answer for one in (ASKED, "Am I ineligible for the grant?")] == ["true", "false"]


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("You don't pay tax on gifts if you are a carer.", "Is this gift tax free?", "true"),
        ("You're usually exempt from the fee if you are a carer.", "Do I have to pay the fee?", "false"),
        ("We ignore your savings if you are a carer.", "Will my savings count?", "false"),
        ("The Well Program provides loans to carers who live here.", "Can I use this program?", "unknown"),
        ("Your allowance ends if you are a carer.", "Will my allowance stop?", "true"),
        ("You can travel without a pass if you are a carer.", "Do I need a pass?", "false"),
    ],
)
def test_a_question_may_be_put_in_other_words_than_the_conclusion(text, question, answer):
    assert document(text).assuming("I am a carer.").prove(question).answer == answer


def test_each_benefit_of_a_page_keeps_its_own_conditions():
    book = document("# Taxi Card\n\nYou qualify if you are blind.\n\n# Bus Pass\n\nYou qualify if you are a student.")
    asked = [book.interview(f"Can I get a {one}?").next.text for one in ("Taxi Card", "Bus Pass")]
    assert asked == ["Are you blind?", "Are you a student?"]


def test_the_default_reader_stays_strict():
    with pytest.raises(sorites.ReadError):
        sorites.read("You can usually get the grant if you are in certain kinds of supported housing.")


def test_saved_rewrites_are_a_strict_rulebook_whose_quoted_conditions_stay_unknown(tmp_path):
    invoke("read", ROOT / "examples/heating-grant.md", "--reader", "document", "--save-rewrites", tmp_path / "strict")
    saved = (tmp_path / "strict").read_text(encoding="utf-8")
    assert "// line 14, unread: There may be a waiting list in some areas." in saved
    book, asked = sorites.read(saved).assuming("You are 70."), "{You can usually get the Heating Grant}?"
    assert book.prove(asked).answer == "unknown"
    given = (
        "{You live in certain kinds of supported housing}.",
        "Not {you already get help with your heating from another scheme}.",
    )
    assert book.assuming(*given).prove(asked).answer == "true"


@sized(12, len(TEXTS))
def test_every_text_can_be_saved_and_read_strictly(size, tmp_path):
    for case in TEXTS[:: len(TEXTS) // size]:
        (tmp_path / "text").write_text(case["text"], encoding="utf-8")
        invoke("read", tmp_path / "text", "--reader", "document", "--save-rewrites", tmp_path / "strict")
        saved = (tmp_path / "strict").read_text(encoding="utf-8")
        count = sum(line.startswith("{") for line in saved.splitlines())
        assert repr(sorites.read(saved)).startswith(f"<Rulebook of {count} sentences"), saved


@sized(150, 2500)
def test_a_text_with_words_dropped_or_moved_is_interviewed_to_the_end_or_refused(size):
    outcomes = set()
    for seed in range(size):
        rng = random.Random(f"published {seed}")
        case = rng.choice(TEXTS)
        words = case["text"].split(" ")
        for _ in range(rng.randint(1, 3)):
            word = words.pop(rng.randrange(len(words))) if len(words) > 2 else "if"
            words.insert(rng.randrange(len(words)), rng.choice([word, "", "or", "not", ":", "(", "\n*", "{", "must"]))
        book, replies = document(" ".join(words)), {}
        try:
            while (step := book.interview(case["question"], replies)).next:
                assert step.next.text not in replies
                unsure = step.next.kind != "yes_or_no" or rng.random() < 0.1
                replies[step.next.text] = "don't know" if unsure else rng.choice(["yes", "no"])
            assert str(step.verdict) and step.as_dict()["verdict"]["status"] == "document"
            outcomes.add(step.verdict.answer)
        except sorites.ReadError as error:
            assert error.refusals[0].line == 0, book.statuses
            outcomes.add("refused")
    assert outcomes == {"true", "false", "unknown", "refused"}


def test_a_language_model_takes_over_only_the_unread_sentences(tmp_path):
    (tmp_path / "text").write_text(f"{GRANT} The income limit is £20,000. Nobody may ask why.", encoding="utf-8")

    def respond(text):
        return "To get the grant, you must have an income of at most £20,000." if "limit" in text else "CANNOT"

    with serving(respond) as fake:
        options = ("--reader", "document+llm", "--endpoint", fake.url, "--model", "fake", "--json")
        printed = invoke("prove", tmp_path / "text", ASKED, "--assume", "I am a carer.", *options).stdout
    fields = json.loads(printed)
    assert len(fake.requests) == 2 and fields["answer"] == "unknown"
    assert "a model's rewrite" in fields["warnings"][0]
    assert [one["text"] for one in fields["unread"]] == ["Nobody may ask why."]


def test_the_published_loan_policy_gives_a_sensible_interview():
    path = SHARED_DATA / "policy-corpus/loan/policy.txt"
    if not path.exists():
        pytest.skip(f"{path} is not there")
    text, asked = path.read_text(encoding="utf-8"), "Can I be considered for a loan?"
    questions, verdict = interviewed(text, asked, "34", "yes", "700", "45000", "yes", "yes", "35", "yes", "no")
    topics = [
        "old",
        "resident",
        "credit score",
        "annual income",
        "proof",
        "employment",
        "DTI",
        "amount",
        "self-employed",
    ]
    assert [topic in question for topic, question in zip(topics, questions, strict=True)] == [True] * 9
    assert verdict.as_dict()["unopposed"]
    assert interviewed(text, asked, "34", "yes", "599")[1].answer == "false"


STUDENTS = "You cannot get the grant if you are a student. You can still get it if you are disabled."
RETURNS = (
    "You must file a return if you are a trader. You do not have to file a return if you are a student."
    " However, you must still file a return if you owe tax."
)
LEVY = "You are exempt from the levy if you are a pensioner. You are not exempt if you own a boat."
TWO_GRANTS = (
    "## Fencing grant\n\nYou can get this grant if you keep sheep.\n\n"
    "## Water grant\n\nYou can get this grant if you grow fruit."
)
MUSTS = "To get the grant you must:\n\n"
MID_OR = f"{MUSTS}- own a van\n- live in Wales, or\n- work in Wales\n- have a bank account"
LAST_OR = f"{MUSTS}- own a van\n- live in Wales or\n- work in Wales"
TWO_WAYS = f"{GRANT} You can also get the grant if you are a student."
UNMARKED = "You do not have to file a return if you are a student. You must file a return if you owe tax."
BELOW_LIST = "You can get the grant if you are one of the following:\n\n- a farmer\n- a fisher\n\n"


# Each case has a text, a question, the words of the questions that are answered yes, and the verdict.
@pytest.mark.parametrize(
    ("text", "question", "affirmed", "answer"),
    [
        ("You need a licence to sell wine.", "Do I need a licence?", "", "false"),
        ("You need a licence to sell wine.", "Do I need a licence?", "wine", "true"),
        ("You need a licence to sell wine.", "Do I need a licence to sell wine?", "", "true"),
        (f"{GRANT} You must speak Welsh.", ASKED, "carer", "false"),
        (f"{GRANT} You must speak Welsh.", ASKED, "carer Welsh", "true"),
        (f"{GRANT} You must keep your receipts.", ASKED, "carer", "true"),
        (f"{GRANT} You can still get it if you have a job.", ASKED, "job", "false"),
        (f"{GRANT} You can still get it if you have a job.", ASKED, "job carer", "true"),
        (STUDENTS, ASKED, "student", "false"),
        (STUDENTS, ASKED, "student disabled", "false"),
        (STUDENTS, ASKED, "student disabled spite", "true"),
        (f"{GRANT} You need to wait 5 days for the money.", ASKED, "carer", "true"),
        ("You must register if you sell food and you are not exempt.", "Must I register?", "", "false"),
        (f"{BELOW_LIST}and your payment will arrive in May.", ASKED, "farmer", "true"),
        (f"{GRANT} If you are not a carer, you can still get it if you are blind.", ASKED, "blind", "true"),
        (RETURNS, "Do I have to file a return?", "trader student", "false"),
        (RETURNS, "Do I have to file a return?", "student tax", "true"),
        (LEVY, "Am I exempt from the levy?", "pensioner", "true"),
        (LEVY, "Am I exempt from the levy?", "pensioner boat", "false"),
        (LEVY, "Am I exempt from the levy?", "", "false"),
        ("You are not exempt from the levy if you own a boat.", "Am I exempt from the levy?", "", "false"),
        (MID_OR, ASKED, "van", "false"),
        (MID_OR, ASKED, "van work bank", "unknown"),
        (LAST_OR, ASKED, "van", "false"),
        (LAST_OR, ASKED, "van enough", "unknown"),
        (f"{MUSTS}- own a van,\n- live in Wales, or\n- work in Wales", ASKED, "van", "unknown"),
        (f"{TWO_WAYS} You must be on a course.", ASKED, "carer", "true"),
        (f"{TWO_WAYS} You must be on a course.", ASKED, "carer every", "false"),
        (f"{TWO_WAYS} You must be on a course.", ASKED, "student", "false"),
        (f"{TWO_WAYS}\n\nYou must be on a course.", ASKED, "carer", "false"),
        (UNMARKED, "Must I file a return?", "student tax spite", "true"),
        (UNMARKED, "Must I file a return?", "student tax", "false"),
        (UNMARKED, "Must I file a return?", "student spite", "false"),
        (f"You cannot get the grant if you are a student. {GRANT}", ASKED, "student carer spite", "true"),
        (f"{GRANT} You cannot get the grant if you are a student.", ASKED, "student carer spite", "false"),
        (TWO_GRANTS, "Can I get the fencing grant?", "fruit", "false"),
        (TWO_GRANTS, "Can I get the fencing grant?", "sheep", "true"),
        (f"{BELOW_LIST}and you live in Wales.", ASKED, "farmer", "false"),
        (f"{BELOW_LIST}unless you live in Wales.", ASKED, "farmer", "true"),
        (f"{BELOW_LIST}unless you live in Wales.", ASKED, "farmer Wales", "false"),
        (
            "You can get the grant if you have one of these and live in Wales:\n\n- a van\n- a boat",
            ASKED,
            "van",
            "false",
        ),
        (
            "If you rent, you must file a form, and if you own, you must pay a fee.",
            "Must I file a form?",
            "rent",
            "true",
        ),
    ],
)
def test_sentences_are_read_in_the_light_of_each_other(text, question, affirmed, answer):
    book, replies = document(text), {}
    while (step := book.interview(question, replies)).next:
        replies[step.next.text] = "yes" if any(word in step.next.text for word in affirmed.split()) else "no"
    assert step.verdict.answer == answer, replies


def test_a_rule_that_follows_its_opposite_leaves_a_case_that_meets_both_unknown():
    book = document(UNMARKED).assuming("I am a student.").assuming("I owe tax.")
    assert book.prove("Must I file a return?").answer == "unknown"


def test_an_age_that_is_required_is_a_least_age():
    questions, verdict = interviewed(f"{GRANT} You must be 66.", ASKED, "yes", "70")
    assert (questions[1], verdict.answer) == ("How old are you?", "true")


def test_that_a_licence_is_needed_does_not_say_that_one_can_be_had():
    with pytest.raises(sorites.ReadError, match="no sentence that was read concludes this"):
        document("You must have a licence if you drive a taxi.").prove("Am I eligible for a licence?")


def test_a_sentence_that_deems_one_thing_another_is_listed_as_unread():
    verdict = document(f"{GRANT} Foster parents are treated as carers.").prove(ASKED)
    assert [one["text"] for one in verdict.as_dict()["unread"]] == ["Foster parents are treated as carers."]


@pytest.mark.parametrize(
    ("condition", "question"),
    [
        ("you have been ill for a while", "Have you been ill for a while?"),
        ("you are a member of the clergy", "Are you a member of the clergy?"),
    ],
)
def test_a_condition_is_asked_in_plain_english(condition, question):
    assert document(f"You can get the grant if {condition}.").interview(ASKED).next.text == question
