"""Reads the numbers, amounts and dates in the cells of a column."""

import re
from collections.abc import Collection, Container, Iterable
from decimal import Decimal

from sorites.document.lines import plain
from sorites.english.lexicon import numbering, quantities
from sorites.english.trouble import TroubleError
from sorites.logic import Value
from sorites.tables.cells import NONE_CELLS, CellError

_DIGITS = re.compile(r"(?:\d|[.,](?=\d))(?:[\d.,]|[ '](?=\d{3}\b))*(?:[eE][-+]?\d\d?\b)?")
_WITH_COMMA = re.compile(r"(?:\d{1,3}(?:\.\d{3})+|\d*),\d+|\d{1,3}(?:\.\d{3})+|\d+")
_WITH_POINT = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d*)\.\d+|\d{1,3}(?:,\d{3})+|\d+")
_LEADING_ZERO = re.compile(r"0[.,]\d{3}")
_TIME_OF_DAY = re.compile(r"(?<=\d)[T ]\d?\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:?\d\d| ?[AaPp][Mm])?$")
_SIMPLE = re.compile(r"[1-9][0-9]{0,11}(?:\.[0-9]{1,2})?")
_DOTTED_DATE = re.compile(r"\d\.\d\d?\.\d")  # such as 3.4.2031
_CENTS_OR_THOUSANDS = re.compile(r"[.,]\d\d?\b|,\d{3}")
_DURATION = re.compile(r"(-?)(\d{1,6}):([0-5]\d)(?::([0-5]\d))?")
_MAX_DIGITS = 28  # Decimal arithmetic would silently round a number that has more.
_MONEY = ("$", "£", "€", "¥", "₹")


def decimal_mark(cells: Iterable[str], delimiter: str) -> str:
    """Returns the decimal mark that the cells show, a point or a comma. Returns "" if that is left open."""
    shown = set()
    for cell in cells:
        if cell.isdigit() or _DOTTED_DATE.search(cell):
            continue
        if (found := _DIGITS.search(plain(cell))) and len(marks := _marks(found[0])) == 1:
            shown.add(marks)
    if len(shown) == 1:
        return shown.pop()
    if not shown and delimiter != ";":
        return "."
    return ""


def _marks(digits: str) -> str:
    """Returns the decimal marks under which `digits` is a number."""
    digits = re.sub(r"[ ']|[eE].*", "", digits)
    if _LEADING_ZERO.fullmatch(digits):
        return digits[1]
    marks = ""
    if _WITH_POINT.fullmatch(digits):
        marks += "."
    if _WITH_COMMA.fullmatch(digits):
        marks += ","
    return marks


def _with_decimal_point(digits: str, mark: str) -> str:
    """Returns `digits` with a point for the decimal `mark`, and nothing between the thousands."""
    if mark == ".":
        return digits.replace(",", "")
    if mark == ",":
        return digits.replace(".", "").replace(",", ".")
    raise CellError(f"in '{digits}', the mark may be a decimal or part the thousands; write thousands without one")


def _day_orders(cells: Iterable[str]) -> set[bool]:
    """Returns, for the dates among `cells` that show it, whether the day comes first."""
    orders = {quantities.day_order(cell) for cell in cells if cell[1:3].strip("0123456789")}
    return {order for order in orders if order is not None}


def may_be_fractions(cells: Iterable[str]) -> bool:
    """Returns whether at least half of the cells that have no % sign are such as 0.25 or 1."""
    bare = [cell for cell in cells if "%" not in cell]
    fractions = [cell for cell in bare if re.fullmatch(r"1|[01]?[.,]\d+", cell)]
    return bool(bare) and 2 * len(fractions) >= len(bare)


def _numbered(cell: str, dimension: str) -> Value:
    """Returns the version or the code in `cell`. Raises CellError if it has not the form of one."""
    if (value := numbering.numbered(cell.strip(), dimension)) is None:
        raise CellError(f"'{cell}' is not a {dimension}; leave the cell empty if it is not known")
    return value


class Figures:
    """Reads the cells of one column, in the unit of the figures that the rulebook compares them with."""

    def __init__(
        self,
        cells: Collection[str],
        unit: str,
        rate: str,
        limits: Collection[Value],
        mark: str,
        is_age: bool,
        stored: Container[str] = (),
    ) -> None:
        self._stored = stored
        self._unit = unit
        self._rate = rate
        self._limits = limits
        self._mark = self._shown_mark = mark
        self._is_age = is_age
        self._dimension = next((limit.dimension for limit in limits), None)
        self._spellings: dict[tuple[int, int], tuple[Decimal, str, str, bool, str]] = {}
        self.holds_percentages = self._dimension == "%"
        self._fractions = self.holds_percentages and may_be_fractions(cells)
        marked = [cell for cell in cells if not cell.isdigit()]
        orders = _day_orders(marked)
        self._mixed_orders = len(orders) > 1
        self._day_first = orders.pop() if len(orders) == 1 else None
        is_money = (self._dimension or "").startswith(_MONEY)
        if is_money and not any(map(_CENTS_OR_THOUSANDS.search, marked)):
            self._mark = ""  # Money has no third decimal, so 21.400 may well be thousands.

    def for_only(self, cell: str, is_stored: bool) -> "Figures":
        """Returns the reader that this column would have if `cell` were all that it held."""
        stored = [cell] if is_stored else []
        return Figures([cell], self._unit, self._rate, self._limits, self._shown_mark, self._is_age, stored)

    def terms(self, cell: str) -> list[Value]:
        """Returns the figure in `cell`, as a list. "None" counts 0 things, and gives no age, date or time."""
        if self._dimension in numbering.DIMENSIONS:
            return [] if cell.casefold() in NONE_CELLS else [_numbered(cell, self._dimension)]
        if _SIMPLE.fullmatch(cell):
            return [self._like_the_last(cell)]
        if cell.casefold() not in NONE_CELLS:
            return [self.value(cell)]
        if self._is_age or self._dimension in (quantities.DATE, quantities.CLOCK):
            return []
        return [self.value("0")]

    def _like_the_last(self, cell: str) -> Value:
        """Returns a plain number as a value. Those of one length are alike, so only the first is read in full."""
        length = len(cell), cell.find(".")
        if (known := self._spellings.get(length)) is not None:
            factor, dimension, before, grouped, after = known
            if factor == 1 and length[1] < 0:  # decimal arithmetic would take most of the time
                return Value(Decimal(cell), dimension, f"{before}{format(int(cell), ',') if grouped else cell}{after}")
            number = Decimal(cell)
            return Value(number * factor, dimension, f"{before}{format(number, ',f') if grouped else cell}{after}")
        number, value = Decimal(cell), self.value(cell)
        grouped = cell not in value.text
        before, found, after = value.text.partition(f"{number:,f}" if grouped else cell)
        if found and not re.search(r"\d", before + after):
            self._spellings[length] = value.decimal / number, value.dimension, before, grouped, after
        return value

    def value(self, cell: str) -> Value:
        """Returns the figure in `cell`. Raises CellError if it has none, or one that the rules cannot compare."""
        text = plain(cell).strip()
        value = self._duration(text) or self._date_or_time(text) or self._amount(text, cell in self._stored)
        if self._rate and self._dimension is not None and not value.dimension.endswith(f" per {self._rate}"):
            raise CellError(f"the header gives a figure per {self._rate}, and the rulebook's is not")
        if self._dimension not in (None, value.dimension):
            like = next(iter(self._limits)).text
            raise CellError(f"'{value.text}' would be compared with '{like}', and their units do not match")
        return value

    def _duration(self, text: str) -> Value | None:
        """Returns the length of time that `text` is, if the rules compare one and it is such as 7:30, or None."""
        if not (self._dimension or "").startswith("hours") or not (found := _DURATION.fullmatch(text)):
            return None
        units = [quantities.in_unit(1, self._unit)] if self._unit else []
        units = units or [quantities.like(Value(Decimal(1), quantities.PLAIN, "1"), limit) for limit in self._limits]
        if found[4] is None and not all(unit is not None and unit.amount == 3600 for unit in units):
            raise CellError(
                f"'{text}' may be hours and minutes, or minutes and seconds; write it as 0:{text} or {text}:00"
            )
        seconds = 3600 * int(found[2]) + 60 * int(found[3]) + int(found[4] or 0)
        return self._with_rulebooks_rate(Value(Decimal(-seconds if found[1] else seconds), "hours", text))

    def _date_or_time(self, text: str) -> Value | None:
        """Returns the date or the time that `text` is, or None. The time of day after a date is dropped."""
        bare = _TIME_OF_DAY.sub("", text)
        try:
            found = quantities.date_at(bare, 0, self._day_first)
        except TroubleError as trouble:
            raise CellError(f"{trouble.reason}; write dates as 2031-04-03") from None
        if found is None:
            bare = re.sub(r"(?<=\d:\d\d):00$", "", text)
            found = quantities.time_at(bare, 0)
        elif self._mixed_orders and quantities.day_order(bare) is not None:
            raise CellError("some dates in the column have the day first, and some the month; write them as 2031-04-03")
        if found is None or found.text != bare:
            return None
        return found

    def _amount(self, text: str, is_stored: bool) -> Value:
        number, unit = self._number_and_unit(text, "." if is_stored else self._mark)
        if not unit:
            return self._in_rulebooks_unit(number)
        if (value := quantities.in_unit(number, unit)) is not None:
            return self._with_rulebooks_rate(value)
        if is_stored and self._dimension in (None, quantities.PLAIN):  # A format may add a label, such as "pts".
            return self._in_rulebooks_unit(number)
        if unit.casefold() not in (self._dimension, f"{self._dimension}s"):  # A rule may count "credits".
            raise CellError(f"'{text}' is not one figure in a unit that is known")
        return self._in_rulebooks_unit(number)

    def _number_and_unit(self, text: str, mark: str) -> tuple[Decimal, str]:
        """Returns the number in `text`, and the unit around it or else the header's."""
        found = _DIGITS.search(text)
        if found is None or self._dimension in (quantities.DATE, quantities.CLOCK):
            kind = "a date such as 2031-04-03" if self._dimension == quantities.DATE else "a figure"
            raise CellError(f"'{text}' is not {kind}; leave the cell empty if it is not known")
        before, after = text[: found.start()], text[found.end() :]
        unit = " ".join(f"{before} {after}".split())
        is_negative = bool(re.fullmatch(r"\(.*\)", text)) or "-" in before
        if is_negative or text[0] == "+":
            unit = re.sub(r"^[-+( ]+|[-) ]+$", "", unit)
        sign = -1 if is_negative else 1
        return self._number(found[0], mark) * sign, unit or self._unit

    def _with_rulebooks_rate(self, value: Value) -> Value:
        """Returns `value` with the rate that the rules have, unless the header gives another."""
        if self._dimension is None or not self._dimension.startswith(f"{value.dimension} per "):
            return value
        if self._rate and not self._dimension.endswith(self._rate):
            return value
        return value._replace(dimension=self._dimension)

    def _number(self, digits: str, mark: str) -> Decimal:
        digits, _, exponent = re.sub(r"[ ']", "", digits).lower().partition("e")
        marks = _marks(digits)
        if not marks or len(digits) > 30:
            raise CellError(f"'{digits}' is not a number")
        if len(digits) > _MAX_DIGITS and len(re.sub(r"\D", "", digits).strip("0")) > _MAX_DIGITS:
            raise CellError(f"'{digits}' has more than {_MAX_DIGITS} digits; round it")
        if exponent and len(marks) > 1:  # Nobody parts thousands before an exponent, so 9.117E+01 is 91.17.
            marks = "," if "," in digits else "."
        if not digits.isdigit():
            digits = _with_decimal_point(digits, marks if len(marks) == 1 else mark)
        return Decimal(digits).scaleb(int(exponent or 0))

    def _in_rulebooks_unit(self, number: Decimal) -> Value:
        """Returns a number that has no unit as an amount of the unit that the rules compare it with."""
        bare = Value(number, quantities.PLAIN, f"{number:,f}" if abs(number) >= 10_000 else f"{number:f}")
        if self._is_age and self._dimension in (None, quantities.MONTHS):
            return quantities.in_years(bare)
        if self._fractions and not all(abs(limit.decimal) <= 1 for limit in self._limits):
            raise CellError(f"'{bare.text}' may be a percentage or a fraction; add % to the cells or to the header")
        readings = [quantities.like(bare, limit) for limit in self._limits]
        values = {value.amount: value for value in readings}
        if len(values) > 1:
            raise CellError(
                "the rulebook gives this figure in several units; put one in the header, as in 'weight (kg)'"
            )
        return next(iter(values.values()), bare)
