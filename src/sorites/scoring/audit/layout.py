"""Lays out an audit as tables and sentences, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sorites.prooftree.codec import encode
from sorites.scoring.audit.judgement import Judgement, judge
from sorites.scoring.audit.results import Results
from sorites.scoring.audit.share import Share
from sorites.scoring.audit.trials import Outcome

_LONGEST_PROOF = 40  # nodes shown


class Cell(NamedTuple):
    text: str
    detail: str = ""
    heat: float | None = None  # an accuracy to colour it by


class ReportTable(NamedTuple):
    title: str
    note: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


class Section(NamedTuple):
    name: str
    judgement: Judgement
    tables: Sequence[ReportTable]
    failures: Sequence[Sequence[str]]  # the lines of each


def section(results: Results) -> Section:
    tables = [_by_sampler_and_depth(results), _probes(results)] if results.accuracy.of else []
    return Section(results.name, judge(results), tables, [list(_failure(one)) for one in results.failures])


def _range(share: Share) -> str:
    low, high = share.interval()
    return f"{int(100 * low)}-{100 - int(100 - 100 * high)}" if share.of else ""  # The ends are rounded outwards.


def _heated(share: Share) -> Cell:
    return Cell(str(share), _range(share), share.rate if share.of else None)


def _by_sampler_and_depth(results: Results) -> ReportTable:
    rows = []
    for sampler in (*results.samplers, None):
        own = results.of(sampler)
        by_depth = [_heated(own.of(depth=depth).accuracy) for depth in (*results.depths, None)]
        rows.append([Cell(sampler or "all"), *by_depth, Cell(str(own.shortcut)), Cell(f"{own.answered.missed:,}")])
    note = "With 95% intervals. Counting sees only counts, such as those of facts and rules."
    header = ["sampler", *map(str, results.depths), "all", "counting", "refused"]
    return ReportTable("Accuracy by sampler and depth", note, header, rows)


def _probes(results: Results) -> ReportTable:
    rows = [
        [Cell(name), Cell(str(share)), Cell(_range(share)), Cell(f"{share.of:,}")]
        for _, name, share in results.probes
        if share.of
    ]
    note = "Coverage is the share of problems of any size that it answers."
    return ReportTable("Probes", note, ["", "share", "95% interval", "of"], rows)


def comparison(shared: Sequence[Results]) -> ReportTable:
    """Returns a table of several reasoners side by side. Their results must be on the same problems."""
    first = shared[0]
    rows = [
        [Cell(name or "all"), *(_heated(one.of(name).accuracy) for one in shared), _heated(first.of(name).shortcut)]
        for name in (*first.samplers, None)
    ]
    probes = [{name: share for _, name, share in one.probes} for one in shared]
    rows += [
        [Cell(name), *(Cell(str(shares[name])) for shares in probes), Cell("")]
        for name in probes[0]
        if any(shares[name].of for shares in probes)
    ]
    note = f"On the {len(first.trials):,} problems that all of them answer; coverage is of problems of any size."
    return ReportTable("Side by side", note, ["", *(one.name for one in shared), "counting"], rows)


def _failure(outcome: Outcome) -> Iterator[str]:
    yield from (f"sent{number}: {text}" for number, text in enumerate(outcome.asked.sentences, 1))
    said = "as it says" if outcome.is_right else f"but it says {outcome.attempt.answer}"
    yield f"'{outcome.asked.question}' is {outcome.item.expected}, {said}."
    if outcome.flaw:
        tree = outcome.attempt.tree
        proof = f" {encode(tree)}" if tree and tree.size <= _LONGEST_PROOF else ""
        yield f"Its proof{proof} is rejected: {outcome.flaw}."
