"""Writes a puzzle as logic, with the steps of its solution. The engine would find the same at ten times the cost."""

from collections.abc import Container, Sequence
from functools import lru_cache

from sorites.kernel.steps import Derivation, Obstacle, Proof, Refutation
from sorites.logic import FromSentence, Literal, Positive, Question, Rule, Theory
from sorites.problems.formal import Formal
from sorites.problems.phrasebook import SLOT, Phrasebook
from sorites.problems.simplelogic.puzzle import Puzzle

_ALICE = ("Alice",)


@lru_cache(maxsize=1 << 12)
def _condition(word: str) -> Positive:
    return Positive(Literal(f"{SLOT} is {word}", _ALICE))


def formalise_puzzle(puzzle: Puzzle) -> Formal:
    rules = [
        Rule(_condition(conclusion).literal, tuple(map(_condition, conditions)), FromSentence(number))
        for number, (conditions, conclusion) in enumerate(puzzle.clauses, 1)
    ]
    denials = {_condition(word).literal.key: f"{SLOT} is not {word}" for word in puzzle.words}
    question = Question(_condition(puzzle.query).literal)
    return Formal(Theory(rules, entities=_ALICE), question, Phrasebook(denials, _ALICE))


def proof_of(puzzle: Puzzle) -> Proof:
    """Returns a proof or a refutation of the query, in the theory that `formalise_puzzle` makes."""
    if puzzle.query not in (proved := puzzle.proved()):
        return _refutation(puzzle, proved)
    clauses, places = puzzle.clauses, {word: place for place, word in enumerate(proved)}
    steps = []
    for word, sentence in proved.items():
        conditions, _ = clauses[sentence - 1]
        steps.append(Derivation(_condition(word).literal, sentence, tuple(map(places.__getitem__, conditions))))
    return Proof(tuple(steps), (places[puzzle.query],))


def _refutation(puzzle: Puzzle, proved: Container[str]) -> Proof:
    """Refutes the query. For each rule it takes a false condition already in use, or the one with the fewest rules."""
    concluding: dict[str, list[tuple[int, Sequence[str]]]] = {}
    for sentence, (conditions, conclusion) in enumerate(puzzle.clauses, 1):
        concluding.setdefault(conclusion, []).append((sentence, conditions))
    failing, places = [puzzle.query], {puzzle.query: 0}
    steps = []
    for word in failing:
        obstacles = []
        for sentence, conditions in concluding.get(word, ()):
            false = [condition for condition in conditions if condition not in proved]
            chosen = min(false, key=lambda one: -1 if one in places else len(concluding.get(one, ())))
            if places.setdefault(chosen, len(failing)) == len(failing):
                failing.append(chosen)
            obstacles.append(Obstacle(sentence, places[chosen]))
        steps.append(Refutation(_condition(word).literal, tuple(obstacles)))
    return Proof(tuple(steps), (0,))
