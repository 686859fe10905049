"""One question about some English sentences, with what is known of its solution."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from sorites.logic import Answer, World
from sorites.proof.tree import Tree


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


def split_sentences(context: str) -> tuple[str, ...]:
    """For the benchmarks' own text, in which every full stop ends a sentence."""
    return tuple(part.strip() + "." for part in context.split(".") if part.strip())


def sample(problems: Sequence[Problem], limit: int, seed: int) -> list[Problem]:
    """In their own order, so that questions about one theory stay together."""
    chosen = Random(seed).sample(range(len(problems)), min(limit, len(problems)))
    return [problems[index] for index in sorted(chosen)]
