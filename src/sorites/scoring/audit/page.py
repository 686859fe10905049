"""Writes an audit as one HTML page, which loads nothing else."""

from collections.abc import Iterator, Sequence
from html import escape

from sorites.scoring.audit.layout import Cell, ReportTable, Section

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff; max-width: 56rem; margin: 2rem auto;
  padding: 0 1rem; overflow-wrap: break-word }
h2 { margin-top: 3rem; border-bottom: 1px solid #ccc }
.verdict { font-size: 1.15rem; font-weight: 600; padding: .6rem 1rem; border-left: 5px solid #c8641e;
  background: #f6f6f6 }
.no_fault_found { border-color: #2f74b5 }
.inconclusive { border-color: #888 }
.note { color: #555; font-size: .9rem }
.scroll, pre { overflow-x: auto }
table { border-spacing: 2px; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .7rem; text-align: center }
tbody th { text-align: left; font-weight: normal }
small { display: block; font-size: .7rem; white-space: nowrap }
pre { background: #f6f6f6; padding: .6rem 1rem }
"""
_LEGEND = "Blue is always right, white is 75%, and orange is 50% or worse."


def _shade(accuracy: float) -> str:
    """Returns a colour from orange to blue, which colour-blind readers can tell apart, light enough for dark text."""
    lean = max(-1.0, 4 * accuracy - 3)
    return f"hsl({210 if lean > 0 else 25} 85% {100 - 32 * abs(lean):.0f}%)"


def _cell(cell: Cell) -> str:
    style = "" if cell.heat is None else f' style="background: {_shade(cell.heat)}"'
    detail = f"<small>{escape(cell.detail)}</small>" if cell.detail else ""
    return f"<td{style}>{escape(cell.text)}{detail}</td>"


def _table(table: ReportTable) -> Iterator[str]:
    header = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in table.header)
    yield f'<h3>{escape(table.title)}</h3><div class="scroll"><table><thead><tr>{header}</tr></thead><tbody>'
    for label, *cells in table.rows:
        yield f'<tr><th scope="row">{escape(label.text)}</th>{"".join(map(_cell, cells))}</tr>'
    legend = _LEGEND if any(cell.heat is not None for row in table.rows for cell in row) else ""
    yield f'</tbody></table></div><p class="note">{escape(table.note)} {legend}</p>'


def _section(section: Section) -> Iterator[str]:
    verdict, summary, findings = section.judgement
    yield f'<h2>{escape(section.name)}</h2><p class="verdict {verdict}">{escape(summary)}</p><ul>'
    yield from (f"<li>{escape(finding)}</li>" for finding in findings)
    yield "</ul>"
    for table in section.tables:
        yield from _table(table)
    if section.failures:
        yield "<h3>Smallest failures</h3>"
        yield from ("<pre>" + escape("\n".join(lines)) + "</pre>" for lines in section.failures)


def page(method: str, comparison: ReportTable | None, sections: Sequence[Section]) -> str:
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">',
        f"<title>Sorites audit</title><style>{_STYLE}</style></head>",
        f'<body><h1>Sorites audit</h1><p class="note">{escape(method)}</p>',
        *(_table(comparison) if comparison else ()),
        *(line for section in sections for line in _section(section)),
        "</body></html>",
    ]
    return "\n".join(lines)
