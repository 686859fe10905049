"""Defines a problem: one question about some English sentences, with what is known of its solution."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Protocol

from sorites.errors import SoritesError
from sorites.logic import Answer, World
from sorites.prooftree.tree import Tree


class ProblemStatement(Protocol):
    """Exposes all that a reasoner may see of a problem."""

    @property
    def sentences(self) -> Sequence[str]: ...
    @property
    def question(self) -> str: ...
    @property
    def world(self) -> World: ...


@dataclass(frozen=True)
class Problem:
    id: str
    sentences: tuple[str, ...]  # `sent1` is the first
    question: str
    world: World
    answer: Answer
    depth: int | None = None
    proofs: tuple[Tree, ...] = ()  # gold; matching any one is right
    depth_is_of_proof: bool = False  # as in RuleTaker: the depth of the shallowest proof, or of the failure chain
    any_valid_proof: bool = False  # `proofs` holds one of the right proofs, and not them all
    plain_sentences: tuple[str, ...] = ()  # what each paraphrase stands for; only scoring may look at them
    chain_limit: int | None = None  # set where failure chains are SimpleLogic's: no goal repeats, and none is longer
    is_classical: bool = False  # the world is then open, and rules also run backwards and by cases

    def in_classical_logic(self) -> "Problem":
        return replace(self, world=World.OPEN, proofs=(), depth_is_of_proof=False, is_classical=True)


def split_sentences(context: str) -> tuple[str, ...]:
    """Splits a benchmark's text into sentences. In such text, every full stop ends a sentence."""
    return tuple(part.strip() + "." for part in context.split(".") if part.strip())


def sample(problems: Sequence[Problem], limit: int, seed: int) -> list[Problem]:
    """Returns up to `limit` random problems in their original order, so questions about one theory stay together."""
    chosen = Random(seed).sample(range(len(problems)), min(limit, len(problems)))
    return [problems[index] for index in sorted(chosen)]


def held_out(problems: Sequence[Problem]) -> tuple[list[Problem], list[Problem]]:
    """Splits `problems` into those to train on and those to validate on, which are a twentieth of the theories.

    Each theory is kept whole, so that validation sees none that training does.
    """
    theories = list(dict.fromkeys(problem.sentences for problem in problems))
    if len(theories) < 2:
        raise SoritesError("the data holds one theory, so none can be kept for validation; give --dev")
    kept = set(Random(0).sample(theories, -(-len(theories) // 20)))
    return [one for one in problems if one.sentences not in kept], [one for one in problems if one.sentences in kept]
