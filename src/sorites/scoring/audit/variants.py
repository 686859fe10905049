"""Edits a puzzle in ways that must not change its answer, and in one way that must."""

from collections.abc import Sequence
from random import Random

from sorites.problems.simplelogic.puzzle import Puzzle

_TRIES = 300


def renamed(rng: Random, puzzle: Puzzle, vocabulary: Sequence[str]) -> Puzzle:
    return _with_words(puzzle, rng.sample(vocabulary, len(puzzle.words)))


def shape(puzzle: Puzzle) -> str:
    """Returns a key that is the same for puzzles that differ only in their words."""
    return repr(_with_words(puzzle, [str(number) for number in range(len(puzzle.words))]))


def _with_words(puzzle: Puzzle, words: Sequence[str]) -> Puzzle:
    new = dict(zip(puzzle.words, words, strict=True))
    rules = [([new[word] for word in conditions], new[conclusion]) for conditions, conclusion in puzzle.rules]
    return Puzzle([new[fact] for fact in puzzle.facts], rules, new[puzzle.query])


def reordered(rng: Random, puzzle: Puzzle) -> Puzzle:
    rules = [(rng.sample(conditions, len(conditions)), conclusion) for conditions, conclusion in puzzle.rules]
    return Puzzle(rng.sample(puzzle.facts, len(puzzle.facts)), rng.sample(rules, len(rules)), puzzle.query)


def flipped(rng: Random, puzzle: Puzzle, deepest: int) -> Puzzle | None:
    """Returns `puzzle` with one word changed so that its label flips, or None if no such edit was found.

    A word is never changed to the query, or most false puzzles would become trivially true.
    """
    label, words = puzzle.proof() is not None, [word for word in puzzle.words if word != puzzle.query]
    if not words or not puzzle.size:
        return None
    for _ in range(_TRIES):
        edited = _edited(rng, puzzle, rng.choice(words))
        proof = edited.proof()
        if (proof is not None) != label and (proof is None or proof.height - 1 <= deepest):
            return edited
    return None


def _edited(rng: Random, puzzle: Puzzle, word: str) -> Puzzle:
    """Returns `puzzle` with `word` in one random place, unless that would repeat it in a rule or among the facts."""
    facts, rules, place = list(puzzle.facts), list(puzzle.rules), rng.randrange(puzzle.size)
    if place >= len(rules):
        if word not in facts:
            facts[place - len(rules)] = word
    elif word not in (parts := [*rules[place][0], rules[place][1]]):
        parts[rng.randrange(len(parts))] = word
        rules[place] = parts[:-1], parts[-1]
    return Puzzle(facts, rules, puzzle.query)


def without(puzzle: Puzzle, sentence: int) -> Puzzle:
    """Returns `puzzle` without the sentence at index `sentence`, which counts from 0."""
    facts = [fact for place, fact in enumerate(puzzle.facts) if place != sentence]
    rules = [rule for place, rule in enumerate(puzzle.rules, len(puzzle.facts)) if place != sentence]
    return Puzzle(facts, rules, puzzle.query)
