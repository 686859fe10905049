"""Decides whether a text is a table, and which character parts its cells.

The `csv` module does the parsing, and only the choice among four delimiters is made here. The libraries that make that
choice misread tables that people write. `csv.Sniffer` fails on a title above the header. CleverCSV takes the semicolons
in a cell such as "Ann; Bob; Cy" for the delimiter once there is a title or a footnote, and DuckDB does so in a TSV
file. tests/tables/test_sheets.py has these cases, to try another library on.
"""

import re
from collections import Counter

_DELIMITERS = ",;\t|"  # A tie goes to the earlier one.
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 50
_EVEN_SHARE = 0.8  # Unless a file's name says that it is a table, this share of its rows must be of one width.
# A quotation mark opens a cell only at the cell's start, so 5'4" opens none. The sample may end before the cell does.
_QUOTED_CELL = re.compile(rf'(?<![^\n{_DELIMITERS}]) *+"(?:[^"]|"")*+(?:"|\Z)')


def find_delimiter(text: str, is_table: bool) -> str | None:
    """Returns the delimiter that cuts the most rows to one width, or None if the text holds sentences.

    `is_table` says that the file's name has already ruled out sentences.
    """
    if declared := re.match(r'(?i)sep=([^"\n])\n', text):  # Excel reads this line, so programs write it.
        return declared[1]
    sample = _QUOTED_CELL.sub('""', text[:_SAMPLE_CHARACTERS])
    rows = [row for row in sample.split("\n") if row.strip()][:_SAMPLE_ROWS]
    best = max(_DELIMITERS, key=lambda delimiter: _commonest_width(rows, delimiter))
    if is_table:
        return best
    even_rows, _ = _commonest_width(rows, best)
    if even_rows < 2 or even_rows < _EVEN_SHARE * len(rows) or any(map(_is_prose, rows[:3])):
        return None
    return best


def _commonest_width(rows: list[str], delimiter: str) -> tuple[int, int]:
    """Returns how many rows have the commonest number of cells above one, and that number."""
    widths = Counter(row.count(delimiter) + 1 for row in rows if delimiter in row)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _is_prose(line: str) -> bool:
    return line.rstrip().endswith((".", ":")) or line.startswith(("#", "- "))
