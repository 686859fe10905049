"""An audit for the terminal."""

from collections.abc import Iterator

from rich import box, table
from rich.console import RenderableType
from rich.text import Text

from sorites.scoring.audit.layout import Cell, Section, Table


def _cell(cell: Cell) -> Text:
    colour = "" if cell.heat is None else "green" if cell.heat == 1 else "yellow" if cell.heat >= 0.8 else "red"
    return Text.assemble((cell.text, colour), (f"\n{cell.detail}" if cell.detail else "", "dim"))


def printed_table(source: Table) -> Iterator[RenderableType]:
    shown = table.Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for place, heading in enumerate(source.header):
        shown.add_column(Text(heading), justify="right" if place else "left", overflow="fold")
    for row in source.rows:
        shown.add_row(*map(_cell, row))
    yield from (Text(source.title, "bold"), shown, Text(source.note, "dim"), "")


def printed_section(section: Section) -> Iterator[RenderableType]:
    yield from (Text(section.name, "bold underline"), "")
    for source in section.tables:
        yield from printed_table(source)
    if section.failures:
        yield Text("Smallest failures", "bold")
        yield from (Text("".join(f"  {line}\n" for line in lines)) for lines in section.failures)
    yield Text(section.judgement.summary, "bold")
    yield from (Text(f"- {finding}") for finding in section.judgement.findings)
    yield ""
