"""Measures the accuracy of answers and proofs, in all and by depth."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from sorites.errors import LimitError
from sorites.problems.exercise.reply import Reply, Status
from sorites.problems.exercise.rubric import Rubric, formal_of
from sorites.problems.problem import Problem
from sorites.scoring.grading.grader import grade_reply
from sorites.scoring.proof_match import matches_gold, ties_with_gold
from sorites.scoring.reasoner import Attempt


@dataclass
class Tally:
    questions: int = 0
    unread: int = 0
    undefined: int = 0
    right_answers: int = 0
    with_gold: int = 0
    right_proofs: int = 0
    right_proofs_any_tie: int = 0
    with_proof_depth: int = 0
    right_depths: int = 0
    graded: int = 0
    reward: float = 0

    def add(self, other: "Tally") -> None:
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)

    def figures(self) -> dict[str, int | float | None]:
        return {
            "questions": self.questions,
            "unread": self.unread,
            "undefined": self.undefined,
            "answer_accuracy": _share(self.right_answers, self.questions),
            "proof_accuracy": _share(self.right_proofs, self.with_gold),
            "proof_accuracy_any_tie": _share(self.right_proofs_any_tie, self.with_gold),
            "depth_agreement": _share(self.right_depths, self.with_proof_depth),
            "reward": _share(self.reward, self.graded),
        }


@dataclass
class Report:
    total: Tally = field(default_factory=Tally)
    by_depth: dict[int, Tally] = field(default_factory=dict)
    first_refusal: str = ""
    replies: Counter[Status] = field(default_factory=Counter)  # of a language model

    def add(self, later: "Report") -> None:
        self.total.add(later.total)
        for depth, tally in later.by_depth.items():
            self.by_depth.setdefault(depth, Tally()).add(tally)
        self.by_depth = dict(sorted(self.by_depth.items()))
        self.first_refusal = self.first_refusal or later.first_refusal
        self.replies += later.replies


def score(attempts: Iterable[tuple[Problem, Attempt]]) -> Report:
    """Tallies `attempts`.

    An unread question is wrong. One that a negative cycle leaves undefined is unknown, and is right only if it is
    labelled so.
    """
    report = Report()
    for problem, attempt in attempts:
        tally = _tally(problem, attempt) if attempt.reply is None else _reply_tally(problem, attempt.reply)
        if attempt.reply is not None:
            report.replies[attempt.reply.status] += 1
        report.total.add(tally)
        if problem.depth is not None:
            report.by_depth.setdefault(problem.depth, Tally()).add(tally)
        if attempt.refusal and not report.first_refusal:
            report.first_refusal = f"{problem.id}, {attempt.refusal}"
    report.by_depth = dict(sorted(report.by_depth.items()))
    return report


def _tally(problem: Problem, attempt: Attempt) -> Tally:
    tree = attempt.tree
    strict = tree is not None and matches_gold(problem, tree)
    tied = strict or (tree is not None and bool(problem.proofs) and ties_with_gold(problem, tree))
    comparable = problem.depth_is_of_proof and problem.depth is not None
    return Tally(
        questions=1,
        unread=attempt.answer is None,
        undefined=attempt.undefined,
        right_answers=attempt.answer == problem.answer,
        with_gold=bool(problem.proofs),
        right_proofs=strict,
        right_proofs_any_tie=tied,
        with_proof_depth=comparable,
        right_depths=comparable and tree is not None and tree.height - 1 == problem.depth,
    )


def _reply_tally(problem: Problem, reply: Reply) -> Tally:
    """Tallies a language model's reply. Its proof needs no gold, since any that the grader accepts is right."""
    tally = Tally(questions=1, unread=reply.answer is None, right_answers=reply.answer == problem.answer)
    try:
        grade = grade_reply(Rubric(formal_of(problem), problem.answer), reply)
    except LimitError:
        return tally
    tally.with_gold, tally.graded, tally.reward = 1, 1, grade.reward
    tally.right_proofs = tally.right_proofs_any_tie = grade.answer_correct and grade.proof_valid
    return tally


def _share(part: float, whole: int) -> float | None:
    return part / whole if whole else None
