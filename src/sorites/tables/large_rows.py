"""Holds the rows of a large table compactly, and makes lists of cells only for those that are asked for."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from sorites.errors import LimitError

MAX_CELLS = 20_000_000  # that are held as text at once

_BLOCK = 64  # rows that are made together, when they are asked for one by one


class LargeRows(Sequence[list[str]]):
    def __init__(self, label: str, count: int, width: int) -> None:
        self._label, self._count, self._width = label, count, width
        self._block: tuple[int, list[list[str]]] = (-1, [])

    @abstractmethod
    def _between(self, start: int, stop: int) -> list[list[str]]: ...

    def between(self, start: int, stop: int) -> Sequence[list[str]]:
        """Returns the rows at these positions, in a form that is small enough to send."""
        rows: list[list[str]] = self[start:stop]
        return rows

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            start, stop, _ = index.indices(self._count)
            if (stop - start) * self._width > MAX_CELLS:
                raise LimitError(
                    f"{self._label}: it has more than {MAX_CELLS:,} cells, which is too many unless each row is decided"
                    " on its own; split it"
                )
            return self._between(start, stop) if start < stop else []
        number, offset = divmod(range(self._count)[index], _BLOCK)
        if self._block[0] != number:
            self._block = number, self[number * _BLOCK : (number + 1) * _BLOCK]
        return self._block[1][offset]
