"""Cuts CSV and its like into rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from sorites.errors import FileError
from sorites.tables.large_rows import LargeRows

_LINE = re.compile(r".*\n|.+")
_STRIDE = 256  # rows between those whose place in the text is kept


def delimited_rows(label: str, lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True)
    number = 1
    try:
        for row in rows:
            yield row
            number += 1
    except csv.Error as error:
        raise FileError(f"{label}, row {number}: {error}; check its quotation marks") from None


class DelimitedRows(LargeRows):
    """Keeps the text, which takes a tenth of the memory that its cells would. Raises FileError if it is malformed."""

    def __init__(self, label: str, text: str, delimiter: str) -> None:
        self._text, self._delimiter, self._starts = text, delimiter, [0]
        end = count = width = 0

        def lines() -> Iterator[str]:
            nonlocal end
            for line in _LINE.finditer(text):
                end = line.end()
                yield line[0]

        for count, row in enumerate(delimited_rows(label, lines(), delimiter), 1):
            if not count % _STRIDE:
                self._starts.append(end)
                width = max(width, len(row))
        self._starts.append(end)
        super().__init__(label, count, width)

    def _between(self, start: int, stop: int) -> list[list[str]]:
        first, skipped = divmod(start, _STRIDE)
        text = self._text[self._starts[first] : self._starts[-(-stop // _STRIDE)]]
        return list(delimited_rows(self._label, io.StringIO(text), self._delimiter))[skipped : skipped + stop - start]
