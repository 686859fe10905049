import json
from random import Random

import pytest
from support.command import sorites as run

import sorites
from sorites.compile.guesses import Rewording
from sorites.compile.withheld import Withheld
from sorites.english.splitting import split
from sorites.errors import Refusal
from sorites.logic import World
from sorites.rulebook import Rulebook

BOOK = """Mira used to be timid.
Mira comes across as studious.
Omar seems rather timid.
Timid people are quiet.
"""


class Unsure:
    """A reader that withholds each sentence that starts with "Maybe", and leaves the rest to the grammar."""

    def __init__(self, subject="", may_deny=False):
        self.known = subject, may_deny

    def joined(self, sentences):
        return list(sentences)

    def reword(self, sentences, world):
        return [self._one(sentence) for sentence in sentences]

    def _one(self, sentence):
        refusal = Refusal(sentence.text, sentence.line, 1, 0, "it is unclear", "Put it plainly.")
        return Rewording(sentence, withheld=Withheld(refusal, *self.known) if "Maybe" in sentence.text else None)


def outcome(book, question):
    """Returns the answer, or the lines that stop the question."""
    try:
        return book.prove(question).answer
    except sorites.ReadError as error:
        return [refusal.line for refusal in error.refusals]


RULES = """Maybe Ann is big.
Big people are kind.
If someone is young and not big then they are quick.
Ann is young. Bob is young. Cy is big."""


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Is Ann big?", [1]),
        ("Is Ann kind?", [1]),
        ("Is Ann quick?", [1]),
        ("Who is kind?", [1]),
        ("Is Ann young?", "true"),
        ("Is Bob quick?", "true"),
        ("Is Bob kind?", "false"),
        ("Is Cy kind?", "true"),
        ("Who is young?", "true"),
    ],
)
def test_a_sentence_stops_only_what_it_could_change(question, expected):
    assert outcome(Rulebook(split(RULES), World.CLOSED, None, Unsure("Ann")), question) == expected


@pytest.mark.parametrize(
    ("text", "reader", "question", "expected"),
    [
        ("Maybe some are big.\nBob is red.", Unsure(), "Is Bob big?", [1]),
        ("Maybe some are big.\nBob is red.", Unsure(), "Is Zed big?", [1]),
        ("Maybe one is big.\nBob is big.", Unsure(), "Who is big?", [1]),
        ("Maybe Zed is big.\nBob is big.", Unsure("Zed"), "Who is big?", [1]),
        ("Maybe Ann likes Bob.\nBob is red.", Unsure("Ann"), "Does Ann like Bob?", [1]),
        ("Maybe some are big.\nBob is big. Big people are kind.", Unsure(), "Is Bob kind?", "true"),
        ("Maybe few are big.\nBob is big. Big people are kind.", Unsure(may_deny=True), "Is Bob kind?", [1]),
        ("Maybe Al is big.\nMaybe Al is red.\nBig, red people are kind.", Unsure("Al"), "Is Al kind?", [1, 2]),
        ("Maybe Al is big.\nMaybe Al is red.\nRed people are kind.", Unsure("Al"), "Is Al kind?", [2]),
    ],
)
@pytest.mark.parametrize("world", list(World))
def test_what_a_sentence_could_change(text, reader, question, expected, world):
    assert outcome(Rulebook(split(text), world, None, reader), question) == expected


@pytest.mark.parametrize("world", list(World))
def test_an_answer_that_stands_is_that_of_every_reading(world):
    rng, words, answered = Random(0), ["big", "red", "kind", "cold", "young"], 0
    for _ in range(15):
        lines = [f"{name} is {rng.choice(words)}." for name in ("Ann", "Bob")]
        for first, second, third in (rng.sample(words, 3) for _ in range(3)):
            lines.append(f"If someone is {first} and is {rng.choice(['', 'not '])}{second} then they are {third}.")
        one, other = rng.sample(words, 2)
        book = Rulebook(split("\n".join([*lines, f"Maybe {one} {other}."])), world, None, Unsure())
        meanings = ["", f"Ann is {one}.", f"Zed is {other}.", f"If someone is {one} then they are {other}."]
        readings = [sorites.read("\n".join([*lines, meaning]), world) for meaning in meanings]
        for question in (f"Is {name} {word}?" for name in ("Ann", "Zed") for word in words):
            if isinstance(answer := outcome(book, question), str) and answer != "unknown":
                assert {outcome(reading, question) for reading in readings} == {answer}, (lines, question)
                answered += 1
    assert answered


def test_the_other_sentences_keep_their_numbers():
    assert sorites.read(BOOK, reader="learned").prove("Is Omar quiet?").proof_text == "(hypothesis(sent4(sent3)))"


@pytest.mark.parametrize("vocabulary", [None, ["timid"]])
@pytest.mark.parametrize(
    "text",
    [
        "Mira used to be timid.",
        "Mira was once timid.",
        "Mira, formerly timid, has changed a lot.",
        "Mira wants to be timid.",
        "Mira only pretends to be timid.",
        "Mira has stopped being timid.",
    ],
)
def test_what_is_not_so_now_is_no_fact(text, vocabulary):
    try:
        book = sorites.read(text, reader="learned", vocabulary=vocabulary)
    except sorites.ReadError:
        return
    assert not book.guesses and outcome(book, "Is Mira timid?") != "true"


def test_being_used_to_something_is_so_now():
    assert sorites.read("Mira is used to crowds but she is timid.", reader="learned", vocabulary=["timid"]).guesses


def test_the_command_answers_the_rest_and_says_what_it_left():
    result = run("prove", "-", "Is Mira quiet?", "Is Omar quiet?", "--reader", "learned", "--json", stdin=BOOK)
    stopped, answered = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, stopped["status"], answered["answer"]) == (2, "refused", "true")
    assert "'used to be' does not say what is so now" in stopped["refusals"][0]["reason"]
    assert answered["rulebook_warnings"][0].startswith("line 1: it is not read")


def test_what_needs_every_sentence_is_refused(tmp_path):
    with pytest.raises(sorites.ReadError):
        sorites.read(BOOK, reader="learned").consequences()
    result = run("read", "-", "--reader", "learned", "--save-rewrites", tmp_path / "plain", stdin=BOOK)
    assert (result.returncode, result.stdout) == (2, "")
    with pytest.raises(sorites.ReadError, match="used"):
        sorites.read((tmp_path / "plain").read_text())


def test_a_model_is_not_checked_against_part_of_a_rulebook():
    assert not sorites.read(BOOK, reader="learned", prover="neural").prove("Is Omar timid?").checked


def test_a_pronoun_is_not_taken_for_someone_named_earlier():
    with pytest.raises(sorites.ReadError):
        sorites.read(f"{BOOK}Zoe used to be timid.\nShe has a dog.", reader="learned")
