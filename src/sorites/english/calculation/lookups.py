"""Reads a table of bands or of look-ups, by putting each of its cells as the sentence that it stands for."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from sorites.document.sentences import TableRow
from sorites.english.calculation.glossary import Figure, Glossary, key_of
from sorites.english.calculation.resolver import parse
from sorites.english.lexicon import inflection, quantities
from sorites.english.trouble import TroubleError
from sorites.english.writer import Writer
from sorites.logic import Term, Variable

_INTRODUCING = re.compile(
    r"(?i)\b(?:table|tables|schedule|matrix|depends? on|varies (?:with|by)|according to|as follows|below)\b|:\]?$"
)
_POINTING = re.compile(
    r"(?i)\b(?:here|listed|shown|set|determined|follows?|following|based|read|taken|fixed|by its|by their)\b"
)
_LINKING = "the|of|for|on|by|is|are|and|an?|each|every|in|as|depends?|follows|varies|from|table|below"
_WORDS = rf"(?:(?!(?:{_LINKING})\b)[\w-]+ ?){{1,4}}?"
_LEAD = re.compile(r"(?i)((?:if|when|for|from|until|despite) [^,]+), (.+)")
_OWNER = re.compile(
    rf"(?i)\b(?:an?|each|every|any) (?P<one>{_WORDS})'s|\b(?:of|for|on|to|by) (?:an?|each|every|any) (?P<two>{_WORDS})"
    rf"(?=$|[,.:]| (?:is|are|depends?|follows|varies|by|according|based|from|as|and|in)\b)"
    rf"|^(?:an?|each|every) (?P<three>{_WORDS}) \w+s\b"
)
_CONDITIONED = re.compile(rf"(?i)(?:if|when) an? ({_WORDS}) (?:is|was|has|does|\w+s)\b")
_RESULT = re.compile(
    rf"(?i)(?:^(?:the |its |their |(?:an?|each|every) {_WORDS}'s )"
    r"|\b(?:gives|shows|sets(?: out)?|lists|fixes|determines|find) "
    rf"(?:the |(?:an?|each|every) {_WORDS}'s ))(?!following|table)({_WORDS})"
    r"(?=$|[,.:]| (?:is|are|depends?|follows|varies|comes|of|for|on|by|according|based|from|in|payable|charged|that)\b)"
)
_KEY = rf"(?:(?:the|its|their) )?(?:[\w-]+'s )?({_WORDS})"
_KEYS = re.compile(rf"(?i)\b(?:on|by|to|for) {_KEY} and (?:on |by )?{_KEY}(?=$|[,.:]| (?:as|according|in)\b)")
_LOGICAL = re.compile(
    r"(?i)\b(?:if|unless|except|not|only|who|whose|otherwise|plus|minus|times|half|twice|but)\b|[%$£€]"
)
_FILE = re.compile(r"""["']?[\w-]+\.(?:csv|tsv|xlsx|json|parquet)["']?|"[^"]+"|(?i:table) (?!in\b)\w{1,3}\b""")
_HEADER = re.compile(r"(?P<name>.+?)(?: *[(\[](?:in )?(?P<unit>[^()\[\]]+)[)\]]| in (?P<worded>\w+s))?")
_OTHERWISE = re.compile(r"(?i)otherwise|(?:any|all|every) ?(?:other|thing else|where else).*|others?|everything else")
_ANY = ("any", "all", "-", "—", "–", "*", "")
_NO_VALUE = (*_ANY[2:], "n/a")
_LOWER, _UPPER = (
    ("from", "min", "minimum", "at least", "over", "above"),
    ("to", "max", "maximum", "up to", "under", "below"),
)
_SUBJECT = Variable("\0")


class Introduction(NamedTuple):
    """What the sentence before a table says of it."""

    lead: str = ""  # a condition on every row
    noun: str = ""  # of the things that it is about
    result: str = ""
    keys: tuple[str, ...] = ()


def introduces(text: str, row: TableRow | None, is_next: bool) -> bool:
    """Returns whether the sentence only leads into the table. If it `is_next` to it, that takes fewer words."""
    if not is_next or row is None:
        return re.search(r"(?i)\btable\b", text) is not None
    names_result = key_of(_column(row.header[-1], ()).name or "?") in text.lower() and not re.search(r"\d", text)
    return _INTRODUCING.search(text) is not None or (names_result and _POINTING.search(text) is not None)


def introduction(text: str) -> Introduction:
    """Raises TroubleError if the sentence has some logic besides, which would else be lost."""
    lead, rest = found.groups() if (found := _LEAD.fullmatch(text.rstrip(" .:"))) else ("", text.rstrip(" .:"))
    rest = _FILE.sub("table", rest)
    if logical := _LOGICAL.search(rest):
        reason = f"it leads into a table, and '{logical[0]}' cannot be applied to the rows"
        raise TroubleError(
            text.find(logical[0]), reason, "Put any condition first, as in 'For a member, the fee is ...'."
        )
    owner = _OWNER.search(rest) or _OWNER.search(lead) or _CONDITIONED.match(lead)
    result, keys = _RESULT.search(rest), _KEYS.search(rest)
    lead = lead[:1].lower() + lead[1:]
    noun = next(filter(None, owner.groups())).strip().lower() if owner else ""
    return Introduction(lead, noun, result[1].strip().lower() if result else "", keys.groups() if keys else ())


class _Column(NamedTuple):
    name: str
    unit: str
    cells: Sequence[str]


def _column(header: str, cells: Sequence[str]) -> _Column:
    found = _HEADER.fullmatch(header.replace("_", " ").strip())
    unit = (found["unit"] or found["worded"] or "") if found else ""
    if found is None or (unit and quantities.in_unit(1, unit) is None and found["worded"]):
        return _Column(header.lower(), "", cells)
    return _Column(found["name"].lower(), unit if quantities.in_unit(1, unit) else "", cells)


def _with_unit(cell: str, unit: str) -> str:
    def added(number: re.Match[str]) -> str:
        return f"{unit}{number[0]}" if unit in "$£€¥₹" else f"{number[0]}{' ' * (unit != '%')}{unit}"

    is_bare = unit and not re.search(r"[$£€%]", cell) and unit.rstrip("s") not in cell
    return re.sub(r"\d[\d,]*(?:\.\d+)?", added, re.sub(r"(?<=\d) ?[-–] ?(?=\d)", " to ", cell)) if is_bare else cell


class LookUp:
    """One table, as the glossary shows it to be meant."""

    def __init__(self, rows: Sequence[TableRow], told: Introduction | None, glossary: Glossary) -> None:
        self._glossary, self._told, self._is_introduced = glossary, told or Introduction(), told is not None
        header = rows[0].header
        self._header = header
        self._columns = _merged(
            [_column(name, [row.cells[place] for row in rows]) for place, name in enumerate(header)]
        )
        owners = {
            noun for column in self._columns[:-1] for noun in getattr(glossary.find(column.name or "?"), "owners", ())
        }
        self._noun = self._told.noun or (owners.pop() if len(owners) == 1 and told is None else "thing")
        self._subject = f"the {self._noun.split()[-1]}"

    def sentences(self, row: int) -> list[str]:
        """Returns what one row says. Raises TroubleError."""
        if len(self._columns) < 2:
            raise TroubleError(0, "a table needs a column to look up by, and one for the result", "Add a column.")
        if self.lists_things:
            return list(self._facts(row))
        if self._is_matrix:
            return list(self._matrix_row(row))
        count = next(place for place in range(1, len(self._columns)) if not self._is_key(place))
        conditions = [self._condition(column, row) for column in self._columns[:count]]
        results = [self._result(column, self._result_name(column), row) for column in self._columns[count:]]
        return [self._rule(conditions, result) for result in results if result]

    @property
    def lists_things(self) -> bool:
        first = self._columns[0]
        is_naming = first.name in ("name", "id") or key_of(first.name or "?") in self._glossary.kinds
        are_names = all(cell[:1].isupper() for cell in first.cells)
        return not self._is_introduced and is_naming and are_names and not self._is_figure(first)

    def _facts(self, row: int) -> Iterator[str]:
        first = self._columns[0]
        if first.name not in ("name", "id"):
            yield f"{first.cells[row]} is {inflection.indefinite_article(first.name)} {first.name}"
        for column in self._columns[1:]:
            if (cell := column.cells[row]).lower() in ("yes", "no"):
                yield f"{first.cells[row]} is {'not ' * (cell.lower() == 'no')}{column.name}"
            elif cell.lower() not in _NO_VALUE:
                yield f"{first.cells[row]}'s {column.name} is {_with_unit(cell, column.unit)}"

    @property
    def _is_matrix(self) -> bool:
        """Whether the headers are the values of a second key, and not the names of results."""
        if len(self._columns) < 3 or not self._told.result:
            return False
        result = set(key_of(self._told.result).split()[-1:])
        return all(result.isdisjoint(key_of(column.name or "?").split()[-1:]) for column in self._columns[1:])

    def _matrix_row(self, row: int) -> Iterator[str]:
        first = self._columns[0]
        names = [name.strip() for name in re.split(r"[\\/]", first.name) if name.strip()]
        told = [key.strip().lower() for key in self._told.keys]
        names = names or told[:1]
        names += [key for key in told if names and key_of(key).split()[-1] != key_of(names[0]).split()[-1]]
        names += ["", ""]
        across = _Column(names[1], "", self._header[1:])
        for place, column in enumerate(self._columns[1:]):
            if result := self._result(column, self._told.result, row):
                yield self._rule(
                    [self._condition(first._replace(name=names[0]), row), self._condition(across, place)], result
                )

    def _is_key(self, place: int) -> bool:
        column = self._columns[place]
        if place == len(self._columns) - 1:
            return False
        found = self._glossary.find(column.name)
        return (isinstance(found, Figure) and found.is_stated) or not all(
            self._is(cell, "amount_cell") for cell in column.cells
        )

    def _is(self, cell: str, symbol: str) -> bool:
        return any(character.isdigit() for character in cell) and bool(parse(cell, self._glossary, symbol).trees)

    def _is_figure(self, column: _Column) -> bool:
        filled = [cell for cell in column.cells if cell.lower() not in _ANY and not _OTHERWISE.fullmatch(cell)]
        return all(
            (self._is(cell, "bounds") and not re.fullmatch(r"[A-Z]\w+ \d+", cell))
            or re.match(r"(?i)(?:under|over|above|below) \d", cell)
            or cell.lower() == "none"
            for cell in filled
        )

    def _result_name(self, column: _Column) -> str:
        is_short = self._told.result.split()[-1:] == column.name.split()[-1:] or column.name in (
            "amount",
            "rate",
            "value",
        )
        is_only = sum(one.name.split()[-1:] == column.name.split()[-1:] for one in self._columns) == 1
        return (
            self._told.result
            if self._told.result and is_short and is_only and column is self._columns[-1]
            else column.name
        )

    def _result(self, column: _Column, name: str, row: int) -> str:
        cell = _with_unit(column.cells[row], column.unit)
        return "" if cell.lower() in _NO_VALUE else f"{self._subject}'s {name} is {cell}"

    def _condition(self, column: _Column, row: int) -> str:
        cell = column.cells[row]
        if cell.lower() in _ANY or _OTHERWISE.fullmatch(cell):
            return "otherwise" if _OTHERWISE.fullmatch(cell) else ""
        if self._is_figure(column):
            bound = _with_unit(cell[0].lower() + cell[1:], column.unit)
            return f"{self._subject}'s {self._figure_name(column)} is {bound}"
        choices = [part for part in re.split(r", (?:or |and )?| or ", cell) if part]
        return " or ".join(self._category(column, choice) for choice in choices)

    def _figure_name(self, column: _Column) -> str:
        if column.name:
            first, _, rest = column.name.partition("'s ")
            return rest or first
        raise TroubleError(0, "the table does not say which figure its bands are of", "Name it in the first header.")

    def _category(self, column: _Column, cell: str) -> str:
        """Returns that the subject is of this category, in the words that the facts use for any of the column's."""
        forms = self._forms(column, [cell]) or self._forms(column, column.cells)
        named = [form for form in forms if column.name and column.name.split()[-1] in form.lower()]
        if len(named or forms) > 1 and self._forms(column, [cell]):
            raise TroubleError(
                0, f"the facts speak of '{cell}' in more than one way", "Use the words of one of them as the header."
            )
        if not forms and not column.name:
            return f"{self._subject} is {cell}"
        form = (named or forms or [f"{_SUBJECT.name}'s {column.name} is {{0}}"])[0]
        if named and (plain := f"{_SUBJECT.name} is {{1}}") in forms:  # One order "is small", and another's size is.
            form = f"{form} or {plain}"
        text = form.format(cell, cell.lower()).replace(_SUBJECT.name, self._subject)
        return re.sub(rf"(?i)\ban? (?={re.escape(cell)}\b)", f"{inflection.indefinite_article(cell)} ", text)

    def _forms(self, column: _Column, cells: Sequence[str]) -> list[str]:
        """Returns the clauses that have one of the cells, with a place to put any other."""
        found = []
        for clause in self._clauses:
            for cell in (one for one in cells if one.lower() in clause.lower()):
                said = re.search(rf"{'(?i)' * (len(cell) > 1)}(?<![\w-]){re.escape(cell)}(?![\w-]| [A-Z])", clause)
                before = clause[: said.start()] if said else ""
                is_in_name = re.search(r"[A-Z]\w* $", before) and not before.lower().endswith(f"{column.name} ")
                if said and not is_in_name:
                    found.append(before + ("{1}" if said[0].islower() else "{0}") + clause[said.end() :])
        return list(dict.fromkeys(found))

    @cached_property
    def _clauses(self) -> list[str]:
        """What the facts and the rules say of any one thing."""
        writer, found = Writer(self._glossary.vocabulary), []
        for head in self._glossary.heads:
            for place in range(len(head.args) if not head.negated and len(head.args) < 3 else 0):
                clause = writer.clause(head.at((*head.args[:place], _SUBJECT, *head.args[place + 1 :])))
                if column := self._column_named_by(head.args[place]):
                    clause = clause.replace(_SUBJECT.name, f"{_SUBJECT.name}'s {column}")
                role = re.fullmatch(rf"(.+) is an? (.+) of {_SUBJECT.name}", clause)
                found.append(f"{_SUBJECT.name}'s {role[2]} is {role[1]}" if role else clause)
        return [clause for clause in dict.fromkeys(found) if clause.startswith(_SUBJECT.name) and "{" not in clause]

    def _column_named_by(self, term: Term) -> str:
        """Returns "size" for "O1's size", if that is a header. What is said of it is not said of O1 itself."""
        name = self._glossary.vocabulary.names.get(str(term))
        if name is None or name.owned is None:
            return ""
        headers = [key for column in self._columns for key in re.split(r" *[\\/] *", column.name) if key]
        keys = [*headers, *self._told.keys]
        return next((key for key in keys if key_of(key) == key_of(name.owned[0].key)), "")

    def _rule(self, conditions: Sequence[str], result: str) -> str:
        subject = f"{inflection.indefinite_article(self._noun)} {self._noun}"
        lead = self._told.lead
        parts = [
            f"for {subject}",
            ""
            if lead == f"for {subject}"
            else lead.replace(f" {subject}", f" {self._subject}", lead.startswith(("if", "when"))),
        ]
        parts += [one if one == "otherwise" else f"if {one}" for one in conditions if one]
        text = ", ".join([*filter(None, parts), result])
        return text[0].upper() + text[1:]


def _merged(columns: list[_Column]) -> list[_Column]:
    """Makes one column of bands out of a pair such as "Income from" and "Income to"."""
    for place, (low, high) in enumerate(pairwise(columns)):
        lower = next((word for word in _LOWER if re.search(rf"\b{word}\b", low.name)), None)
        upper = next((word for word in _UPPER[::-1] if re.search(rf"\b{word}\b", high.name)), None)
        if lower and upper and place + 2 < len(columns):
            signs = (
                "over" if lower in ("over", "above") else "at least",
                "under" if upper in ("under", "below") else "at most",
            )
            ends = zip(low.cells, high.cells, strict=True)
            cells = [
                " and ".join(f"{sign} {end}" for sign, end in zip(signs, pair, strict=True) if re.search(r"\d", end))
                for pair in ends
            ]
            band = _Column(" ".join(re.sub(rf"\b{lower}\b", "", low.name).split()), low.unit, cells)
            return [*columns[:place], band, *columns[place + 2 :]]
    return columns
