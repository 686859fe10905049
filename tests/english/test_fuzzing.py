"""Well-formed English is read and rightly answered. Any other text gives a result or a clean refusal."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.books import REFUSED, all_books, records
from support.plain_english import NAMES, TRAITS, RandomRulebook
from support.sizes import sized

import sorites

POLICIES = [book for book in all_books() if book["tier"] == 2]
WORDS = sorted({word for book in POLICIES for word in book["text"].split()}) + list("[]•:;(),.-\"'\n")
BOOK = "Every member who has paid can vote.\nInes is a member.\nInes has paid.\nAnn is 30."


@sized(40, 600)
@pytest.mark.parametrize("world", ["closed", "open"])
def test_well_formed_rulebooks_are_read_and_rightly_answered(world, size):
    seen = set()
    for seed in range(size):
        made = RandomRulebook(random.Random(f"{world} {seed}"), world)
        book = sorites.read(made.text, world)
        for name in NAMES:
            for trait in TRAITS:
                question = trait.question.format(name)
                verdict = book.prove(question)
                assert (verdict.answer, verdict.checked) == (made.answer(name, trait), True), (made.text, question)
                seen.add(verdict.answer)
    assert seen >= {"true", "false", "contradictory"}
    assert ("unknown" in seen) == (world == "open")


def outcome(text, question, world="closed"):
    """Returns the answer, or REFUSED, having checked that the verdict or the refusal is fit to show."""
    try:
        book = sorites.read(text, world)
        verdict = book.prove(question)
        missing = book.missing(question) if verdict.answers is None else None
    except sorites.ReadError as error:
        assert error.refusals
        for refusal in error.refusals:
            assert refusal.reason and refusal.rewrite
            assert refusal.reason in str(error)
        return REFUSED
    assert verdict.checked
    assert verdict.as_dict()["answer"] == verdict.answer
    printed = str(verdict)
    if missing is not None:
        assert verdict.answer.value in printed
        if verdict.answer != "contradictory":
            assert (missing.sets == [[]]) == (verdict.answer == "true")
    return verdict.answer.value


def examples(count):
    return settings(max_examples=count, deadline=None, derandomize=True, database=None)


@st.composite
def damaged(draw, text):
    words = text.split(" ")
    place = draw(st.integers(0, len(words)))
    words[place : place + draw(st.integers(0, 2))] = draw(st.lists(st.sampled_from(WORDS), max_size=3))
    return " ".join(words)


def assert_both_read_and_refused(outcomes):
    """Damage that is always refused tests nothing past the parser, and damage that never is tests no refusal."""
    assert 0.1 < outcomes[REFUSED] / outcomes.total() < 0.9, outcomes


@sized(80, 400)
def test_damaged_rulebooks_and_questions(size):
    outcomes = Counter()

    @examples(size)
    @given(st.data(), st.sampled_from(POLICIES), st.sampled_from(["closed", "open"]))
    def check(data, book, world):
        question = book["questions"][0]["question"]
        text = data.draw(damaged(book["text"]))
        outcomes[outcome(text, data.draw(st.just(question) | damaged(question)), world)] += 1

    check()
    assert_both_read_and_refused(outcomes)


@sized(300, 2000)
def test_sentences_spliced_with_parts_of_others(size):
    rng, outcomes = random.Random(0), Counter()
    texts = [book["text"] for book in records("rulebooks.jsonl")]
    sentences = [sentence.split() for text in texts for sentence in text.split(".") if sentence.strip()]
    for _ in range(size):
        words = list(rng.choice(sentences))
        place = rng.randrange(len(words))
        words[place : place + rng.randint(0, 2)] = rng.choice(sentences)[rng.randint(0, 4) :][: rng.randint(0, 2)]
        outcomes[outcome(" ".join(words) + ".", "Is Ana tall?")] += 1
        outcomes[outcome(BOOK, " ".join(words))] += 1
    assert_both_read_and_refused(outcomes)


@sized(120, 600)
def test_any_text_as_a_rulebook_or_a_question(size):
    @examples(size)
    @given(st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
    def check(text):
        outcome(text, "Is Ann tall?")
        outcome(BOOK, text)

    check()
