"""Defines what a reasoner has to offer in order to be scored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from sorites.logic import Answer
from sorites.problems.exercise.reply import Reply
from sorites.problems.problem import Problem
from sorites.prooftree.tree import Tree


class Attempt(NamedTuple):
    answer: Answer | None  # None if the problem was not read; nothing is guessed in its place
    tree: Tree | None = None
    refusal: str = ""
    undefined: bool = False  # a cycle through negation leaves the question without a truth value
    fault: str = ""  # why a proof that was offered is not even a tree
    reply: Reply | None = None  # of a language model, whose proof is in its text
    stages: Sequence[Tree] = ()  # of a prover that grows its tree, from the bare hypothesis to as far as it got
    rewritten: Sequence[str] = ()  # the question and then each sentence, as a rewriter gave them to the prover


class Reasoner(Protocol):
    def attempt(self, problems: Sequence[Problem]) -> Iterator[Attempt]:
        """Yields one attempt for each problem, in order.

        An answer may rest only on the sentences, the question and the world. The other fields may decide whether a
        tree is worth giving, and `chain_limit` where a failure chain ends.
        """
