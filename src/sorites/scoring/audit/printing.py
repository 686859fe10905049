"""Renders an audit for the terminal."""

from collections.abc import Iterator

from rich import box, table
from rich.console import RenderableType
from rich.text import Text

from sorites.printable import printable
from sorites.scoring.audit.layout import Cell, ReportTable, Section


def _colour(accuracy: float | None) -> str:
    if accuracy is None:
        return ""
    if accuracy == 1:
        return "green"
    return "yellow" if accuracy >= 0.8 else "red"


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _cell(cell: Cell) -> Text:
    return Text.assemble(
        (printable(cell.text), _colour(cell.heat)), (f"\n{printable(cell.detail)}" if cell.detail else "", "dim")
    )


def printed_table(source: ReportTable) -> Iterator[RenderableType]:
    shown = table.Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for place, heading in enumerate(source.header):
        shown.add_column(_text(heading), justify="right" if place else "left", overflow="fold")
    for row in source.rows:
        shown.add_row(*map(_cell, row))
    yield from (_text(source.title, "bold"), shown, _text(source.note, "dim"), "")


def printed_section(section: Section) -> Iterator[RenderableType]:
    yield from (_text(section.name, "bold underline"), "")
    for source in section.tables:
        yield from printed_table(source)
    if section.failures:
        yield _text("Smallest failures", "bold")
        yield from (_text("".join(f"  {line}\n" for line in lines)) for lines in section.failures)
    yield _text(section.judgement.summary, "bold")
    yield from (_text(f"- {finding}") for finding in section.judgement.findings)
    yield ""
