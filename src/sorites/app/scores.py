"""Presents a reasoner's scores as a table or as JSON."""

from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from sorites.explain.verdict import JSON_VERSION
from sorites.problems.exercise.reply import counted, summarised
from sorites.scoring.metrics import Report

_HEADINGS = {
    "questions": "questions",
    "unread": "unread",
    "undefined": "undefined",
    "answer_accuracy": "answers",
    "proof_accuracy": "proofs",
    "proof_accuracy_any_tie": "any tie",
    "depth_agreement": "depths",
    "reward": "reward",
}


def as_dict(report: Report, gold: str | None) -> dict[str, Any]:
    by_depth = {str(depth): tally.figures() for depth, tally in report.by_depth.items()}
    return {
        "version": JSON_VERSION,
        **report.total.figures(),
        "gold": gold,
        "with_gold": report.total.with_gold,
        "replies": counted(report.replies) if report.replies else None,
        "by_depth": by_depth,
    }


def print_table(report: Report, gold: str | None) -> None:
    shown = [name for name, figure in report.total.figures().items() if figure is not None]
    shown = [name for name in shown if not report.replies or name not in ("undefined", "proof_accuracy_any_tie")]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in ("depth", *map(_HEADINGS.__getitem__, shown)):
        table.add_column(heading, justify="right")
    for label, tally in (*report.by_depth.items(), ("all", report.total)):
        figures = tally.figures()
        table.add_row(
            str(label), *(_cell(name, figures[name]) for name in shown), style="bold" if label == "all" else None
        )
    console = Console(highlight=False)
    console.print(table)
    if report.replies:
        console.print(f"\nreplies: {summarised(report.replies)}.")
    if report.total.undefined:
        console.print("\nundefined: a cycle through negation makes the answer unknown, whatever the label says.")
    if report.total.with_proof_depth:
        lacking = "" if gold else " There are no gold proofs to score against."
        console.print(f"\ndepths: the proof is as deep as the file says.{lacking}")
    if gold == "derived":
        console.print("proofs: against derived gold, where the file has none.")
    if 0 < report.total.with_gold < report.total.questions:
        which = "can be graded" if report.replies else "have gold"
        console.print(f"proofs: of only the {report.total.with_gold:,} questions that {which}.")


def _cell(name: str, figure: int | float | None) -> str:
    if isinstance(figure, float):
        shown = min(figure, 0.9999) if figure < 1 else figure  # A miss is never rounded up to 100%.
        return f"{shown:.4f}" if name == "reward" else f"{shown:.2%}"
    return "-" if figure is None else f"{figure:,}"


def print_sharc(figures: dict[str, Any]) -> None:
    def percent(share: float | None) -> str:
        return "-" if share is None else f"{share:.1%}"

    hard = figures["where_shortcut_fails"]
    table = Table("", "turns", "right", "of those answered", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, row in (("all", figures), ("where the shortcut fails", hard)):
        table.add_row(
            name, f"{row['questions']:,}", percent(row["answer_accuracy"]), percent(row["accuracy_of_answered"])
        )
    table.add_row(
        "shortcut: copy the last reply", f"{figures['questions']:,}", percent(figures["shortcut_accuracy"]), ""
    )
    console = Console(highlight=False, markup=False)
    console.print(table)
    reasons = "; ".join(f"{count:,} since {reason}" for reason, count in figures["unread_reasons"].items())
    console.print(f"\n{figures['unread']:,} turns are unread{': ' * bool(reasons)}{reasons}.")
    statuses = ", ".join(f"{percent(share)} {status}" for status, share in figures["statuses"].items())
    console.print(f"Of {figures['sentences']:,} sentences in {figures['texts']:,} texts: {statuses}.")
    console.print("The file's evidence takes the place of each scenario, which is not read. The replies are shuffled.")
