"""Reads the benchmarks of classical logic: FOLIO, ProverQA, PrOntoQA-OOD, formal fallacies and LogicNLI."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sorites.english.classical.tokens import Conventions, is_logical
from sorites.english.splitting import split
from sorites.logic import Answer
from sorites.problems.records import naming_record

Record = Mapping[str, Any]

_LABELS = {"true": Answer.TRUE, "false": Answer.FALSE, "unknown": Answer.UNKNOWN, "uncertain": Answer.UNKNOWN}
_INFERENCES = {
    "entailment": Answer.TRUE,
    "contradiction": Answer.FALSE,
    "neutral": Answer.UNKNOWN,
    "self_contradiction": Answer.CONTRADICTORY,
}
_LOST_WORD = re.compile(r" is not,| or or ")
_VALIDITY = {"valid": {Answer.TRUE, Answer.CONTRADICTORY}, "invalid": {Answer.FALSE, Answer.UNKNOWN}}


class Benchmark(NamedTuple):
    name: str
    conventions: Conventions = Conventions()
    note: str = ""  # says what its conventions are


FOLIO = Benchmark("FOLIO", Conventions(is_either_exclusive=True), "'Either A or B' excludes both.")
PROVERQA = Benchmark(
    "ProverQA",
    Conventions(ignores_modals=True, ignores_unstated_kinds=True),
    "'Can' and 'will' add nothing to a verb, and a kind that nothing is said to be stands for anyone.",
)
PRONTOQA_OOD = Benchmark("PrOntoQA-OOD")
FALLACIES = Benchmark("formal fallacies", note="An argument is valid if its conclusion is true or its premises clash.")
LOGICNLI = Benchmark(
    "LogicNLI",
    Conventions(is_negation_narrow=True),
    "Its sentences become rules of the open world, and 'if and only if' runs both ways. 'Not' denies only one word. "
    "Slips in its templates are mended, and a rule that has lost a word is left out.",
)


class ClassicalProblem(NamedTuple):
    benchmark: Benchmark
    sentences: tuple[str, ...]
    question: str
    accepted: frozenset[Answer]  # those that agree with the label
    formulas: tuple[str, ...] = ()  # for the sentences and then the question, if the file has them all


def benchmark_of(record: Any) -> Benchmark | None:
    if not isinstance(record, dict):
        return None
    if {"premises", "conclusion"} <= record.keys() or str(record.get("id")).startswith("FOLIO"):
        return FOLIO
    if {"context", "question"} <= record.keys() and "C) Uncertain" in str(record.get("options")):
        return PROVERQA
    if {"question", "query"} <= record.keys() or any(_has_test_example(one) for one in record.values()):
        return PRONTOQA_OOD
    if any(isinstance(one, dict) and {"facts", "rules", "statements"} <= one.keys() for one in record.values()):
        return LOGICNLI
    return FALLACIES if "deductively valid or invalid" in str(record.get("examples"))[:5000] else None


def _has_test_example(value: Any) -> bool:
    return isinstance(value, dict) and "test_example" in value


def classical_problems(record: Any, number: int, path: str) -> list[ClassicalProblem]:
    readers = {
        FOLIO: _folio,
        PROVERQA: _multiple_choice,
        PRONTOQA_OOD: _prontoqa,
        FALLACIES: _fallacies,
        LOGICNLI: _logicnli,
    }
    with naming_record(path, number):
        if (benchmark := benchmark_of(record)) is None:
            raise ValueError("it is not in the layout of the first record")
        return list(readers[benchmark](record))


def _sentences(text: str) -> tuple[str, ...]:
    return tuple(one.text for one in split(text))


def _lines(value: Any) -> tuple[str, ...]:
    """FOLIO's first release has lists, and its second has lines of text."""
    return tuple(line.strip() for line in (value.splitlines() if isinstance(value, str) else value) if line.strip())


def _folio(record: Record) -> Iterator[ClassicalProblem]:
    if "options" in record:
        yield from _multiple_choice(record, FOLIO)
        return
    formulas = (*_lines(record["premises-FOL"]), record["conclusion-FOL"].strip()) if "conclusion-FOL" in record else ()
    label = frozenset({_LABELS[str(record["label"]).lower()]})
    yield ClassicalProblem(FOLIO, _lines(record["premises"]), record["conclusion"].strip(), label, formulas)


def _multiple_choice(record: Record, benchmark: Benchmark = PROVERQA) -> Iterator[ClassicalProblem]:
    options = {option[0]: _LABELS[option.partition(")")[2].strip().lower()] for option in record["options"]}
    claim = record["question"].partition("?")[2].strip()
    yield ClassicalProblem(benchmark, _sentences(record["context"]), claim, frozenset({options[record["answer"]]}))


def _prontoqa(record: Record) -> Iterator[ClassicalProblem]:
    """Every query can be proved. The released files put each one among examples, which are not scored."""
    for one in [record] if "query" in record else [value["test_example"] for value in record.values()]:
        claim = one["query"].removeprefix("Prove:").strip()
        yield ClassicalProblem(PRONTOQA_OOD, _sentences(one["question"]), claim, frozenset({Answer.TRUE}))


def _fallacies(record: Record) -> Iterator[ClassicalProblem]:
    """The argument follows a preamble that ends in a colon, and its last sentence is the conclusion."""
    for example in record["examples"]:
        argument = example["input"].rpartition('"\n')[0].partition(": ")[2]
        argument = re.sub(
            r"\.(finally|moreover|next|now|plus|second|third|therefore|hence)\b",
            lambda one: f". {one[1].title()}",
            argument,
        )
        *premises, conclusion = _sentences(argument.replace(" premise: ", ", ").replace("conclude: ", "conclude that "))
        yield ClassicalProblem(FALLACIES, tuple(premises), conclusion, frozenset(_VALIDITY[example["target"]]))


def _logicnli(record: Record) -> Iterator[ClassicalProblem]:
    for one in record.values():
        attributes = {text.rstrip(".").split()[-1] for text in (*one["facts"], *one["statements"])}
        rules = (text for text in one["rules"] if not _LOST_WORD.search(text))
        sentences = tuple(_mended(text, attributes) for text in (*one["facts"], *rules))
        for statement, label in zip(one["statements"], one["labels"], strict=True):
            yield ClassicalProblem(LOGICNLI, sentences, _mended(statement, attributes), frozenset({_INFERENCES[label]}))


def _mended(text: str, attributes: set[str]) -> str:
    """Two of LogicNLI's templates have slips, and its attributes include words such as "every" and "few"."""
    text = re.sub(r" is he or (.+?) is ", r" is \1 or he is ", text)
    for word in filter(is_logical, attributes):
        text = re.sub(rf"\b{re.escape(word)}\b", f"{word}-like", text)
    return text.replace(" eithor ", " either ")
