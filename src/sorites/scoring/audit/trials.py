"""Puts problems to a reasoner, with nothing that would give their answers away, and judges what comes back."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from sorites.errors import ProofError, SoritesError
from sorites.problems.formal import Formal
from sorites.problems.problem import Problem
from sorites.scoring.audit.items import Item
from sorites.scoring.grading.grader import check_tree_for, review
from sorites.scoring.reasoner import Attempt, Reasoner

Track = Callable[[Iterable[Any], str, int], Iterable[Any]]  # shows progress, under a label, through so many items
_LARGEST_SHRUNK = 160  # sentences, each of which costs the reasoner one more question


def untracked(items: Iterable[Any], label: str, total: int) -> Iterable[Any]:
    return items


class Outcome(NamedTuple):
    item: Item
    asked: Problem
    attempt: Attempt
    flaw: str = ""  # why the kernel rejects its proof, if it gave one
    has_proof: bool = False

    @property
    def is_answered(self) -> bool:
        return self.attempt.answer is not None

    @property
    def is_right(self) -> bool:
        return self.attempt.answer == self.item.expected

    @property
    def fault(self) -> str:
        """The kind of failure, which is empty for a success or a refusal."""
        if self.is_answered and not self.is_right:
            return f"wrong on a {self.item.expected} query"
        return "invalid proof" if self.flaw else ""

    @property
    def size(self) -> int:
        return len(self.asked.sentences)


def ask(reasoner: Reasoner, items: Sequence[Item], track: Track = untracked, label: str = "") -> list[Outcome]:
    order = Random(0).sample(range(len(items)), len(items))
    problems = [items[index].blind(str(number)) for number, index in enumerate(order, 1)]
    attempts = list(track(reasoner.attempt(problems), label, len(problems)))
    if len(attempts) != len(problems):
        raise SoritesError(f"the reasoner made {len(attempts):,} attempts at {len(problems):,} problems")
    placed = dict(zip(order, zip(problems, attempts, strict=True), strict=True))
    return [_judged(Outcome(item, *placed[index])) for index, item in enumerate(items)]


def shrunk(reasoner: Reasoner, failure: Outcome) -> Outcome:
    """Shrinks a failing problem by dropping each sentence without which the reasoner still fails in the same way."""
    for sentence in reversed(range(failure.size if failure.size <= _LARGEST_SHRUNK else 0)):
        smaller = failure.item.without(sentence) if failure.size > 1 else None
        if smaller and smaller.expected is failure.item.expected:
            (outcome,) = ask(reasoner, [smaller])
            failure = outcome if outcome.fault == failure.fault else failure
    return failure


def _judged(outcome: Outcome) -> Outcome:
    """Returns `outcome` with the check of its proof. One that cannot be checked counts as not given."""
    answer, tree, reply = outcome.attempt.answer, outcome.attempt.tree, outcome.attempt.reply
    if answer is None or (tree is None and reply is None):
        return outcome._replace(flaw=outcome.attempt.fault, has_proof=bool(outcome.attempt.fault))
    logic = outcome.item.logic()
    if logic is not None and reply is not None:
        found = review(logic, answer, reply.text)
        flaw = f"at '{found.bad_step}', {found.reason}" if found.bad_step else found.reason
        return outcome._replace(flaw=flaw or "", has_proof=True) if found.steps else outcome
    if tree is None or not isinstance(logic, Formal):
        return outcome
    try:
        check_tree_for(logic, answer, tree)
    except ProofError as error:
        return outcome._replace(flaw=str(error), has_proof=True)
    return outcome._replace(has_proof=True)
