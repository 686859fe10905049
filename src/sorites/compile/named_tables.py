"""Makes a look-up table of each sheet that a sentence names, as in "The fee is given by the table in fees.csv"."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from sorites.document.lines import plain
from sorites.document.sentences import Sentence, TableRow
from sorites.errors import FileError, LimitError, ReadError, Refusal

if TYPE_CHECKING:
    from sorites.tables.sheets import Sheet

MAX_ROWS = 2000  # Each becomes a rule for each of its results.
_TABLE = re.compile(r"(?i)\btable\b")
_FILE = re.compile(r"(?i)[\w.-]+\.(?:csv|tsv|xlsx|jsonl?|parquet)(?:\.gz)?\b")
_QUOTED = re.compile(r'"([^"]+)"')
_TITLED = re.compile(
    r"(?i)\b(?:(?:given|shown|set|set out|listed|found|looked up|comes?|taken) (?:in|by|from)|according to) the "
    r'(?:table (?:called |named |in )?"[^"]+"|"[^"]+" table)'
)


class WithLookUps(NamedTuple):
    sentences: Sequence[Sentence]  # with the rows of each look-up table after the sentence that names it
    sheets: list["Sheet"]  # the others, which hold facts


def with_look_ups(sentences: Sequence[Sentence], sheets: Sequence["Sheet"]) -> WithLookUps:
    """Raises ReadError for each sentence that names a table which is not given."""
    found: list[Sentence] = []
    used: set[int] = set()
    refusals: list[Refusal] = []
    for position, sentence in enumerate(sentences):
        found.append(sentence)
        if sentence.row is not None or not _TABLE.search(sentence.text):
            continue
        named = _named_in(sentence.text, sheets)
        has_own_rows = any(one.row is not None for one in sentences[position + 1 : position + 2])
        if len(named) == 1:
            used.add(id(named[0]))
            found += _rows(named[0], sentence)
        elif named:
            reason = f"it could mean {' or '.join(sheet.label for sheet in named)}"
            rewrite = "Name one table in a sentence. Name a sheet of a workbook by its title, in quotation marks."
            refusals.append(_refusal(sentence, 0, reason, rewrite))
        elif not has_own_rows and (name := _FILE.search(sentence.text) or _title_in(sentence.text)):
            reason = f"it names the table {name[0]}, which is not given"
            refusals.append(_refusal(sentence, name.start(), reason, "Give its file with --facts."))
    if refusals:
        raise ReadError(refusals)
    return WithLookUps(found, [sheet for sheet in sheets if id(sheet) not in used])


def _title_in(text: str) -> re.Match[str] | None:
    return _QUOTED.search(text, lead.start()) if (lead := _TITLED.search(text)) else None


def _refusal(sentence: Sentence, offset: int, reason: str, rewrite: str) -> Refusal:
    return Refusal(sentence.text, *sentence.place(offset), offset, reason, rewrite, sentence.origin)


def _named_in(text: str, sheets: Sequence["Sheet"]) -> list["Sheet"]:
    """A file's name stands for all of its sheets, unless the title of one is quoted too."""
    quoted = set(map(_folded, _QUOTED.findall(text)))
    filed = [one for one in sheets if re.search(rf"(?i)(?<![\w.-]){re.escape(one.file)}(?![\w-])", text)]
    titled = [one for one in filed or sheets if not quoted.isdisjoint(_titles(one))]
    return titled or filed


def _titles(sheet: "Sheet") -> set[str]:
    """The title of a workbook's only sheet ends with the file's stem."""
    stem = PurePath(sheet.file).stem
    alone = [stem, sheet.title.removesuffix(f" {stem}")] if sheet.label == sheet.file else []
    return set(map(_folded, [sheet.title, *alone]))


def _folded(title: str) -> str:
    return " ".join(re.split(r"[\s_-]+", title.strip().casefold()))


def _rows(sheet: "Sheet", naming: Sentence) -> Iterator[Sentence]:
    """Yields a sentence for each row below the header. A line with only a first cell, above that, is a title."""
    rows = {at: [" ".join(plain(cell).split()) for cell in sheet.row(at)] for at in sheet.filled()}
    places = sorted({place for row in rows.values() for place, cell in enumerate(row) if cell})
    cells = {at: tuple(row[place] if place < len(row) else "" for place in places) for at, row in rows.items()}
    top = next((at for at, row in cells.items() if any(row[1:])), len(sheet.rows))
    below = [at for at in cells if at > top]
    if not below:
        raise FileError(f"{sheet.label}: a look-up table needs two columns or more, a header, and a row below it")
    if len(below) > MAX_ROWS:
        raise LimitError(f"{sheet.label}: a look-up table may have {MAX_ROWS:,} rows; give this as a table of facts")
    origin = f"{sheet.label}, {sheet.row_word}"
    for at in below:
        row = TableRow(cells[top], cells[at], is_first=at == below[0])
        yield Sentence(row.text, ((0, sheet.numbers[at], 1),), origin, naming.label, naming.headings, row=row)
