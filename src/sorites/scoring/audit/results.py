"""Collects one reasoner's outcomes on a suite, and computes the figures that they give."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from sorites.logic import Answer
from sorites.problems.exercise.reply import Status
from sorites.scoring.audit.share import Share
from sorites.scoring.audit.suite import Case, Suite
from sorites.scoring.audit.trials import Outcome, Track, ask, shrunk, untracked
from sorites.scoring.reasoner import Reasoner

_SHOWN = 2  # failures of each kind


class Trial(NamedTuple):
    case: Case
    outcome: Outcome
    edited: dict[str, Outcome]


@dataclass(frozen=True)
class Results:
    """Holds one reasoner's trials. A refused problem counts in no figure but `answered` and `coverage`."""

    name: str
    trials: Sequence[Trial]
    unrestricted: Sequence[Outcome]  # on further problems of any size, if those of `trials` are limited
    coverage: Share  # of problems of any size
    failures: Sequence[Outcome]  # the smallest

    def where(self, keep: Callable[[Case], bool]) -> "Results":
        return replace(self, trials=[trial for trial in self.trials if keep(trial.case)])

    def of(self, sampler: str | None = None, depth: int | None = None) -> "Results":
        return self.where(lambda case: sampler in (None, case.sampler) and depth in (None, case.depth))

    @property
    def samplers(self) -> list[str]:
        return list(dict.fromkeys(trial.case.sampler for trial in self.trials))

    @property
    def depths(self) -> list[int]:
        return sorted({trial.case.depth for trial in self.trials if trial.case.depth is not None})

    @property
    def labels(self) -> list[Answer]:
        present = {trial.case.item.expected for trial in self.trials}
        return [answer for answer in Answer if answer in present]

    @property
    def chance(self) -> float:
        """The accuracy of the best constant answer."""
        return max(Counter(trial.case.item.expected for trial in self.trials).values()) / len(self.trials)

    @property
    def outcomes(self) -> list[Outcome]:
        """The outcomes of all the trials, including those of the edited problems."""
        return [outcome for trial in self.trials for outcome in (trial.outcome, *trial.edited.values())]

    @property
    def _answered(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.outcome.is_answered]

    @property
    def answered(self) -> Share:
        return Share(len(self._answered), len(self.trials))

    @property
    def any_size(self) -> Share:
        return Share.among(outcome.is_right for outcome in self.unrestricted if outcome.is_answered)

    @property
    def first_refusal(self) -> str | None:
        return next((trial.outcome.attempt.refusal for trial in self.trials if not trial.outcome.is_answered), None)

    @property
    def replies(self) -> Counter[Status]:
        """The number of a language model's replies with each status. It is empty for other reasoners."""
        replies = (trial.outcome.attempt.reply for trial in self.trials)
        return Counter(reply.status for reply in replies if reply)

    @property
    def accuracy(self) -> Share:
        return Share.among(trial.outcome.is_right for trial in self._answered)

    @property
    def shortcut(self) -> Share:
        return Share.among(trial.case.shortcut_is_right for trial in self._answered)

    @property
    def where_shortcut_fails(self) -> Share:
        return self.where(lambda case: not case.shortcut_is_right).accuracy

    @property
    def minimal_pairs(self) -> Share:
        return Share.among(one.is_right and other.is_right for one, other in self._pairs("flipped"))

    def consistency(self, edit: str) -> Share:
        return Share.among(one.attempt.answer == other.attempt.answer for one, other in self._pairs(edit))

    def _pairs(self, edit: str) -> list[tuple[Outcome, Outcome]]:
        pairs = ((trial.outcome, trial.edited.get(edit)) for trial in self._answered)
        return [(one, other) for one, other in pairs if other and other.is_answered]

    def valid_proofs(self, answer: Answer) -> Share:
        """Returns the share of the proofs offered for `answer` that the kernel accepts."""
        offered = (one for one in self.outcomes if one.attempt.answer == answer and one.has_proof)
        return Share.among(not outcome.flaw for outcome in offered)

    @property
    def probes(self) -> list[tuple[str, str, Share]]:
        """The probes, each as its field in the JSON, its label in a table, and its share."""
        return [
            ("where_shortcut_fails", "right where counting is wrong", self.where_shortcut_fails),
            ("minimal_pairs", "both of a minimal pair right", self.minimal_pairs),
            ("renaming", "same answer when renamed", self.consistency("renamed")),
            ("reordering", "same answer when reordered", self.consistency("reordered")),
            ("proofs", "valid proofs of true", self.valid_proofs(Answer.TRUE)),
            ("failure_chains", "valid proofs of false", self.valid_proofs(Answer.FALSE)),
            ("unknown_proofs", "valid proofs of unknown", self.valid_proofs(Answer.UNKNOWN)),
            ("any_size", "right on problems of any size", self.any_size),
            ("coverage", "coverage", self.coverage),
        ]


def examine(name: str, reasoner: Reasoner, suite: Suite, track: Track = untracked) -> Results:
    items = [item for case in suite.cases for item in (case.item, *case.edits.values())]
    outcomes = iter(ask(reasoner, [*items, *suite.unrestricted], track, f"Auditing {name}"))
    trials = [Trial(case, next(outcomes), {edit: next(outcomes) for edit in case.edits}) for case in suite.cases]
    unrestricted = list(outcomes)
    coverage = Share.among(outcome.is_answered for outcome in unrestricted or [trial.outcome for trial in trials])
    related = [*((trial.outcome, *trial.edited.values()) for trial in trials), *((one,) for one in unrestricted)]
    return Results(name, trials, unrestricted, coverage, _smallest_failures(reasoner, related))


def _smallest_failures(reasoner: Reasoner, related: Sequence[Sequence[Outcome]]) -> list[Outcome]:
    by_fault: dict[str, list[Outcome]] = {}
    for outcomes in related:
        # Only one failure is taken from each case, or the smallest would be edits of one another.
        if failure := next((outcome for outcome in outcomes if outcome.fault), None):
            by_fault.setdefault(failure.fault, []).append(failure)
    size = attrgetter("size")
    smallest = [shrunk(reasoner, one) for failures in by_fault.values() for one in sorted(failures, key=size)[:_SHOWN]]
    return sorted({(one.fault, one.item.shape): one for one in smallest}.values(), key=size)
