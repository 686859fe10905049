"""Presents a finished audit of one or more reasoners as JSON, as text and as a page."""

from collections.abc import Iterator, Sequence
from io import StringIO
from typing import Any

from rich.console import Console, RenderableType
from rich.text import Text

from sorites.problems.exercise.reply import counted
from sorites.problems.simplelogic.sampler import describe
from sorites.scoring.audit import layout
from sorites.scoring.audit.judgement import judge
from sorites.scoring.audit.page import page
from sorites.scoring.audit.printing import printed_section, printed_table
from sorites.scoring.audit.results import Results
from sorites.scoring.audit.suite import Suite

VERSION = 1


class AuditReport:
    def __init__(self, suite: Suite, results: Sequence[Results]) -> None:
        self._suite, self._results = suite, results
        refused = {id(trial.case) for one in results for trial in one.trials if not trial.outcome.is_answered}
        self._shared = [one.where(lambda case: id(case) not in refused) for one in results if len(results) > 1]

    @property
    def verdict(self) -> str:
        """The verdict on the first reasoner."""
        return judge(self._results[0]).verdict

    def as_dict(self) -> dict[str, Any]:
        plan = self._suite.plan
        return {
            "version": VERSION,
            "count": plan.count,
            "generator": describe(plan.settings, plan.seed) if plan.settings else {"seed": plan.seed},
            "sources": self._suite.sources,
            "reasoners": [_figures(one) | _conclusions(one) for one in self._results],
            "shared": list(map(_figures, self._shared)),
        }

    def html(self) -> str:
        return page(self._method, self._comparison, list(map(layout.section, self._results)))

    def __rich_console__(self, *_: object) -> Iterator[RenderableType]:
        yield from (Text(self._method, "dim"), "")
        for results in self._results:
            yield from printed_section(layout.section(results))
        if comparison := self._comparison:
            yield from printed_table(comparison)

    def __str__(self) -> str:
        text = StringIO()
        Console(file=text, width=120, color_system=None, force_jupyter=False).print(self)
        return text.getvalue().rstrip()

    @property
    def _comparison(self) -> layout.ReportTable | None:
        return layout.comparison(self._shared) if self._shared else None

    @property
    def _method(self) -> str:
        suite, plan = self._suite, self._suite.plan
        kind = "problems" if suite.sources else "SimpleLogic problems"
        size = f" of at most {plan.max_sentences} sentences" if plan.max_sentences else ""
        lacking = f" These samplers make none such: {', '.join(suite.left_out)}." if suite.left_out else ""
        drawn = [f"{plan.count} for each sampler and depth, from seed {plan.seed}"] if plan.samplers else []
        read = [f"from {', '.join(plan.files)}"] if plan.files else []
        return f"{len(suite.cases):,} {kind}{size}: {'; and '.join([*drawn, *read])}.{lacking}"


def _accuracy(results: Results) -> dict[str, Any]:
    return {
        "problems": results.answered.of,
        "refused": results.answered.missed,
        "accuracy": results.accuracy.as_dict(),
        "shortcut": results.shortcut.as_dict(),
        "by_depth": {str(depth): results.of(depth=depth).accuracy.as_dict() for depth in results.depths},
    }


def _figures(results: Results) -> dict[str, Any]:
    return {
        "name": results.name,
        **_accuracy(results),
        "by_sampler": {sampler: _accuracy(results.of(sampler)) for sampler in results.samplers},
        **{field: share.as_dict() for field, _, share in results.probes},
    }


def _conclusions(results: Results) -> dict[str, Any]:
    failures = [
        {
            "sentences": list(asked.sentences),
            "question": asked.question,
            "answer": item.expected.value,
            "given": str(attempt.answer),
            "proof_flaw": flaw or None,
        }
        for item, asked, attempt, flaw, _ in results.failures
    ]
    replies = counted(results.replies) if results.replies else None
    return {
        **judge(results)._asdict(),
        "first_refusal": results.first_refusal,
        "replies": replies,
        "failures": failures,
    }
