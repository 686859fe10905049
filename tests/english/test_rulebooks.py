"""Whole rulebooks, written without sight of the grammar.

Each question has one expected outcome: its label, unless tests/data/outcomes.json lists it or its rulebook as refused.
That file is edited by hand, so that neither a new refusal nor a newly read rulebook can pass unseen.
"""

import json
import random

import pytest
from support.books import DATA, REFUSED, all_books, answers, records, understood

import sorites
from sorites.english.splitting import split

OUTCOMES = json.loads((DATA / "outcomes.json").read_text(encoding="utf-8"))
REFUSED_RULEBOOKS = set(OUTCOMES["refused_rulebooks"])
REFUSED_QUESTIONS = OUTCOMES["refused_questions"]
# A doubtful case has no label, only an answer that it must not get, so the answer that it does get is stored.
DOUBTFUL_ANSWERS = OUTCOMES["answered_doubtful_cases"]

BOOKS = all_books()
DOUBTFUL = records("refusals.jsonl", "traps.jsonl")
READ = [book for book in BOOKS if book["id"] not in REFUSED_RULEBOOKS]
PLAIN = [book for book in READ if book["tier"] == 1]


def each(cases):
    return pytest.mark.parametrize("book", cases, ids=[case["id"] for case in cases])


def questions_of(book):
    return [one["question"] for one in book.get("questions", [book])]


def expected_answers(book):
    refused = REFUSED_QUESTIONS.get(book["id"], [])
    return [REFUSED if one["question"] in refused else one["answer"] for one in book["questions"]]


@each(READ)
def test_each_question_has_its_label_or_is_listed_as_refused(book):
    assert answers(book["text"], questions_of(book), book["world"]) == expected_answers(book)


@each([book for book in BOOKS + DOUBTFUL if book["id"] in REFUSED_RULEBOOKS])
def test_a_rulebook_that_is_listed_as_refused_is_not_read(book):
    with pytest.raises(sorites.ReadError):
        sorites.read(book["text"], book["world"])


@each([book for book in DOUBTFUL if book["id"] not in REFUSED_RULEBOOKS])
def test_a_doubtful_sentence_that_is_read_is_not_guessed_at(book):
    rulebook = sorites.read(book["text"], book["world"])
    if book["id"] in REFUSED_QUESTIONS:
        with pytest.raises(sorites.ReadError):
            rulebook.prove(book["question"])
        return
    given = rulebook.prove(book["question"]).answer
    assert given == DOUBTFUL_ANSWERS[book["id"]]
    assert given != book["must_not"]
    if book["any_definite_answer_is_a_guess"]:
        assert given not in ("true", "false")


def test_each_stored_outcome_names_one_case():
    cases = {case["id"]: case for case in BOOKS + DOUBTFUL}
    assert len(cases) == len(BOOKS) + len(DOUBTFUL)
    listed = [*OUTCOMES["refused_rulebooks"], *REFUSED_QUESTIONS, *DOUBTFUL_ANSWERS]
    assert len(set(listed)) == len(listed)
    assert set(listed) <= set(cases)
    for name, refused in REFUSED_QUESTIONS.items():
        assert set(refused) <= set(questions_of(cases[name]))


@each(PLAIN)
def test_the_order_of_sentences_changes_no_answer(book):
    sentences = [sentence.text for sentence in split(book["text"])]
    random.Random(book["id"]).shuffle(sentences)
    assert answers("\n".join(sentences), questions_of(book), book["world"]) == expected_answers(book)


@each(PLAIN)
def test_a_rulebook_written_back_reads_as_the_same_rules(book):
    rules = understood(book["text"], book["world"])
    assert rules
    assert understood("\n".join(rules), book["world"]) == rules
