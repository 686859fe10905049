"""What a cell says: yes or no, a number, a date, or nothing."""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal

from sorites.english import quantities
from sorites.english.text.lines import plain
from sorites.english.trouble import TroubleError
from sorites.logic import Value
from sorites.logic.values import value_term

UNKNOWN_CELLS = frozenset(
    ["", "?", "-", "–", "—", "n/a", "na", "#n/a", "nan", "null", "unknown", "not known", "tbc", "tbd", "missing"]
)
NONE_CELLS = frozenset(["none", "nobody", "no one", "nothing", "no"])
TRUTHS = dict.fromkeys(["yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔"], True) | dict.fromkeys(
    ["no", "n", "false", "f", "0", "0.0", "none", "✗"], False
)

_DIGITS = re.compile(r"(?:\d|[.,](?=\d))(?:[\d.,]|[ '](?=\d{3}\b))*(?:[eE][-+]?\d\d?\b)?")
_WITH_COMMA = re.compile(r"(?:\d{1,3}(?:\.\d{3})+|\d*),\d+|\d{1,3}(?:\.\d{3})+|\d+")
_WITH_POINT = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d*)\.\d+|\d{1,3}(?:,\d{3})+|\d+")
_LEADING_ZERO = re.compile(r"0[.,]\d{3}")
_TIME_OF_DAY = re.compile(r"(?<=\d)[T ]\d?\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:?\d\d| ?[AaPp][Mm])?$")
_SIMPLE = re.compile(r"[1-9][0-9]{0,11}(?:\.[0-9]{1,2})?")
_MONEY = ("$", "£", "€", "¥", "₹")


class CellError(Exception):
    """Why a cell cannot be read, before its row is known."""


def is_figure(cell: str) -> bool:
    return re.match(r"[-+(]?[$£€¥₹]? ?-?\.?\d", cell) is not None


def items(cell: str, separators: str = ";|\n") -> list[str]:
    parts = (part.strip() for part in re.split(f"[{separators}]", cell))
    return [part for part in parts if part and part.casefold() not in NONE_CELLS]


def truth(cell: str, counting: bool) -> bool:
    """If `counting`, as under "has a conviction", any number above 0 is a yes."""
    if cell.casefold() in TRUTHS:
        return TRUTHS[cell.casefold()]
    if counting and cell.isdigit():
        return bool(cell.strip("0"))
    raise CellError(f"'{cell}' is neither yes nor no; leave the cell empty if it is not known")


def decimal_mark(cells: Iterable[str], delimiter: str) -> str:
    """A point or a comma, as the cells show; none if they do not, or show both."""
    cells = (
        cell for cell in cells if not cell.isdigit() and not re.search(r"\d\.\d\d?\.\d", cell)
    )  # 3.4.2031 is a date
    marks = {mark for cell in cells if (found := _DIGITS.search(plain(cell))) and len(mark := _marks(found[0])) == 1}
    if not marks and delimiter != ";":
        return "."
    return marks.pop() if len(marks) == 1 else ""


def _marks(digits: str) -> str:
    """The decimal marks under which `digits` is a number."""
    digits = re.sub(r"[ ']|[eE].*", "", digits)
    if _LEADING_ZERO.fullmatch(digits):
        return digits[1]
    return "." * bool(_WITH_POINT.fullmatch(digits)) + "," * bool(_WITH_COMMA.fullmatch(digits))


class Figures:
    """Reads the cells of one column, in the unit of the figures that the rulebook compares them with."""

    def __init__(
        self, cells: Collection[str], unit: str, rate: str, limits: Collection[Value], mark: str, is_age: bool
    ) -> None:
        self._unit, self._rate, self._limits, self._mark, self._is_age = unit, rate, limits, mark, is_age
        self._dimension = next((limit.dimension for limit in limits), None)
        self._spellings: dict[tuple[int, int], tuple[Decimal, str, str, bool, str]] = {}
        cells = [cell for cell in cells if not cell.isdigit()] if self._dimension != "%" else cells
        orders = {quantities.day_order(cell) for cell in cells if cell[1:3].strip("0123456789")} - {None}
        self._day_first = orders.pop() if len(orders) == 1 else None
        self._mixed_orders = len(orders) > 1
        bare = [cell for cell in cells if "%" not in cell] if self._dimension == "%" else []
        self._fractions = 2 * sum(bool(re.fullmatch(r"1|[01]?[.,]\d+", cell)) for cell in bare) >= len(bare) > 0
        if (self._dimension or "").startswith(_MONEY) and not any(
            re.search(r"[.,]\d\d?\b|,\d{3}", one) for one in cells
        ):
            self._mark = ""  # money has no third decimal, so 21.400 may well be thousands

    def terms(self, cell: str) -> list[str]:
        """ "None" is no date, and a figure of 0."""
        if _SIMPLE.fullmatch(cell):
            return [self._like_the_last(cell)]
        if cell.casefold() != "none":
            return [self.value(cell).term]
        return [] if self._is_age or self._dimension in (quantities.DATE, quantities.CLOCK) else [self.value("0").term]

    def _like_the_last(self, cell: str) -> str:
        """Plain numbers of one length are in one unit, and are written one way. So only the first is read in full."""
        length = len(cell), cell.find(".")
        if (known := self._spellings.get(length)) is not None:
            factor, dimension, before, grouped, after = known
            if factor == 1 and length[1] < 0:  # decimal arithmetic would take most of the time
                return value_term(cell, dimension, f"{before}{format(int(cell), ',') if grouped else cell}{after}")
            number = Decimal(cell)
            return value_term(number * factor, dimension, f"{before}{format(number, ',f') if grouped else cell}{after}")
        number, value = Decimal(cell), self.value(cell)
        grouped = cell not in value.text
        before, found, after = value.text.partition(f"{number:,f}" if grouped else cell)
        if found and not re.search(r"\d", before + after):
            self._spellings[length] = value.amount / number, value.dimension, before, grouped, after
        return value.term

    def value(self, cell: str) -> Value:
        text = plain(cell).strip()
        try:
            timed = quantities.date_at(bare := _TIME_OF_DAY.sub("", text), 0, self._day_first)
        except TroubleError as trouble:
            raise CellError(f"{trouble.reason}; write dates as 2031-04-03") from None
        if timed is not None and self._mixed_orders and quantities.day_order(bare) is not None:
            raise CellError("some dates in the column have the day first, and some the month; write them as 2031-04-03")
        timed = timed or quantities.time_at(bare := re.sub(r"(?<=\d:\d\d):00$", "", text), 0)
        value = timed if timed is not None and timed.text == bare else self._amount(text)
        if self._rate and self._dimension is not None and not value.dimension.endswith(f" per {self._rate}"):
            raise CellError(f"the header gives a figure per {self._rate}, and the rulebook's is not")
        if self._dimension not in (None, value.dimension):
            like = next(iter(self._limits)).text
            raise CellError(f"'{value.text}' would be compared with '{like}', and their units do not match")
        return value

    def _amount(self, text: str) -> Value:
        found = _DIGITS.search(text)
        if found is None or self._dimension in (quantities.DATE, quantities.CLOCK):
            kind = "a date such as 2031-04-03" if self._dimension == quantities.DATE else "a figure"
            raise CellError(f"'{text}' is not {kind}; leave the cell empty if it is not known")
        around = " ".join(f"{text[: found.start()]} {text[found.end() :]}".split())
        negative = bool(re.fullmatch(r"\(.*\)", text)) or "-" in text[: found.start()]
        unit = re.sub(r"^[-+( ]+|[-) ]+$", "", around) if negative or text[0] == "+" else around.strip()
        number = self._number(found[0]) * (-1 if negative else 1)
        value = quantities.in_unit(number, unit or self._unit) if unit or self._unit else None
        if value is None and (unit or self._unit):
            counted = (unit or self._unit).casefold() in (self._dimension, f"{self._dimension}s")
            if not counted:
                raise CellError(f"'{text}' is not one figure in a unit that is known")
        if value is None:
            return self._in_rulebooks_unit(number)
        # A column that gives no rate has the rule's.
        rated = self._dimension is not None and self._dimension.startswith(f"{value.dimension} per ")
        if rated and self._rate and not str(self._dimension).endswith(self._rate):
            return value
        return value._replace(dimension=self._dimension) if rated and self._dimension else value

    def _number(self, digits: str) -> Decimal:
        digits, _, exponent = re.sub(r"[ ']", "", digits).lower().partition("e")
        marks = _marks(digits)
        mark = marks if len(marks) == 1 else "." if digits.isdigit() else self._mark
        if not marks or len(digits) > 30:
            raise CellError(f"'{digits}' is not a number")
        if not mark:
            raise CellError(
                f"in '{digits}', the mark may be a decimal or part the thousands; write thousands without one"
            )
        return Decimal(digits.replace("," if mark == "." else ".", "").replace(",", ".")).scaleb(int(exponent or 0))

    def _in_rulebooks_unit(self, number: Decimal) -> Value:
        bare = Value(number, quantities.PLAIN, f"{number:,f}" if abs(number) >= 10_000 else f"{number:f}")
        if self._is_age and self._dimension in (None, quantities.MONTHS):
            return quantities.in_years(bare)
        if self._fractions and not all(abs(limit.amount) <= 1 for limit in self._limits):
            raise CellError(f"'{bare.text}' may be a percentage or a fraction; add % to the cells or to the header")
        values = {(value := quantities.like(bare, limit)).amount: value for limit in self._limits}
        if len(values) > 1:
            raise CellError(
                "the rulebook gives this figure in several units; put one in the header, as in 'weight (kg)'"
            )
        return next(iter(values.values()), bare)
