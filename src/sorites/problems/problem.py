"""One question about some English sentences, with what is known of its solution."""

from dataclasses import dataclass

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


def split_sentences(context: str) -> tuple[str, ...]:
    """For the benchmarks' own text, in which every full stop ends a sentence."""
    return tuple(part.strip() + "." for part in context.split(".") if part.strip())
