"""Matches a header to the rulebook's wording. It has to have the same words, and to put them the same way round."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from sorites.english.lexicon import quantities
from sorites.errors import SoritesError
from sorites.tables import cells
from sorites.tables.categories import Category
from sorites.tables.wordings import PREPOSITIONS, ColumnWording, Holds, Words, content, plain_words

IDENTIFYING = frozenset("code entity full id identifier key name no number person ref reference".split())
CATEGORIES = frozenset(
    "category class employment gender job kind occupation position role sex status tier title type".split()
)

_MEASURING = frozenset("amount count date flag id name num number".split())  # "number of children" is "children"
ANOTHERS = frozenset("child former guarantor guardian last next parent partner previous spouse".split())
_RATES = {"annual": "year", "yearly": "year", "monthly": "month", "weekly": "week", "daily": "day", "hourly": "hour"}
_AUXILIARIES = {"is": ("is", "are"), "has": ("has", "have"), "was": ("was", "were", "been")}
_MAX_NOTES = 5  # about the cells of one column
_SAMPLED = 200  # distinct cells, to tell what a column holds


@dataclass
class Column:
    """A column of a table, with what it says in the rulebook's words."""

    place: int
    header: str
    holds: Holds
    wordings: list[ColumnWording]  # one, but for a category
    unit: str = ""
    rate: str = ""  # the "year" of "annual income"
    owner: Words = frozenset()  # what a category describes, if not its row
    holder: int | None = None  # the place of the nested object that it describes, if that is a thing of its own
    items: dict[str, list[ColumnWording]] = field(default_factory=dict)  # what each cell of a category says
    notes: list[str] = field(default_factory=list)
    tells_blanks: bool = False  # Its wording holds of the rows whose cell is empty, whatever the others hold.


class MatchError(SoritesError):
    """A header that may be meant for something in the rulebook, and is not surely so."""


def split_unit(header: str) -> tuple[str, str]:
    """Parts "weight (kg)", "weight_kg" and "years of service" into a name and a unit."""
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z])|_", " ", header).strip(" ?:*")
    if (bracketed := re.fullmatch(r"(.+?) *[(\[](?:in )?([^()\[\]]+)[)\]]", spaced)) is not None:
        if bracketed[2] == "in":  # In a sentence it would be a preposition.
            return bracketed[1], "inches"
        if quantities.in_unit(1, bracketed[2]):
            return bracketed[1], bracketed[2]
        if re.fullmatch(r"(?i)y(es)?/no?|true/false|[ymd/-]+", bracketed[2]):
            return bracketed[1], ""
    parts = spaced.split()
    for start in range(len(parts)):
        if quantities.in_unit(1, unit := " ".join(parts[start:]).replace("pct", "%")):
            return " ".join(parts[:start]).removesuffix(" in"), unit
    if len(parts) > 1 and quantities.in_unit(1, parts[0]):
        return " ".join(parts[1:]), parts[0]
    return spaced, ""


def match(
    wordings: Sequence[ColumnWording],
    place: int,
    header: str,
    values: Collection[str],
    kind: Words,
    owner: Words = frozenset(),
) -> Column | None:
    """Returns what the column at `place` says, or None. Raises MatchError if it may say either of two things.

    The `values` are its distinct cells that are not empty, and `kind` names its rows. If the column describes
    something else than its row, such as a co-signer, `owner` names that.
    """
    name, unit = split_unit(header)
    rate = next((_RATES[word] for word in plain_words(name) if word in _RATES), "")
    readings = [(name, unit, ""), (header, unit if "(" in header else "", "")]
    if rate:
        readings.append((" ".join(word for word in plain_words(name) if word not in _RATES), unit, rate))
    for text, its_unit, its_rate in readings:
        for alike in _worded_alike(wordings, text, kind):
            if wording := _only(header, alike, values):
                return Column(place, header, wording.holds, [wording], its_unit, its_rate)
    is_only_a_unit = bool(unit) and content(name) <= _RATES.keys()
    if is_only_a_unit and (wording := _only(header, _with_rate(wordings, unit, rate), values)):
        return Column(place, header, wording.holds, [wording], unit, rate)
    return _category(wordings, place, header, values, owner)


def _worded_alike(wordings: Sequence[ColumnWording], text: str, kind: Words) -> Iterator[list[ColumnWording]]:
    """Yields the wordings with exactly the words of `text`, and then those that differ only in unimportant words."""
    words = content(text)
    if plain_words(text)[-1:] == ["of"]:
        words |= {"of"}
    possible = [one for one in wordings if _agrees(text, one)]
    for ignored in (frozenset(), _MEASURING | kind | (PREPOSITIONS - words)):
        if telling := words - ignored:
            yield [one for one in possible if one.words - ignored == telling]


def _with_rate(wordings: Sequence[ColumnWording], unit: str, rate: str) -> list[ColumnWording]:
    """Returns the wordings whose figure a header such as "hours per week" names by its unit alone."""
    amount = quantities.in_unit(1, f"{unit} per {rate}" if rate else unit)
    if amount is None or " per " not in amount.dimension:
        return []
    return [wording for wording in wordings if wording.dimension == amount.dimension]


def _agrees(header: str, wording: ColumnWording) -> bool:
    """Returns whether the auxiliaries agree: "has_carer" is not "is a carer", nor "was_resident" "is a resident"."""
    first = next(iter(plain_words(header)), "")
    own = plain_words(wording.text)
    if first not in _AUXILIARIES or wording.holds is Holds.FIGURE:
        return True
    tenseless = first == "has" and not {"is", "are"} & set(own)  # "has_paid" for "paid"
    return tenseless or not set(_AUXILIARIES[first]).isdisjoint(own)


def _only(header: str, alike: list[ColumnWording], values: Collection[str]) -> ColumnWording | None:
    """Returns the one of `alike` that best fits the cells, or None. Raises MatchError if two fit as well."""
    fitting = [one for one in alike if _fits(one, values)] or [one for one in alike if not one.indirect]
    for preferred in (Holds.FIGURE, Holds.TRUTH):
        fitting = [one for one in fitting if one.holds is preferred] or fitting
    texts = list({one.text.replace(" a ", " "): one.text for one in fitting}.values())
    if len(texts) > 1:
        raise MatchError(f"the column '{header}' may mean '{texts[0]}' or '{texts[1]}'")
    return max(fitting, key=lambda one: bool(one.noun), default=None)


def _fits(wording: ColumnWording, values: Collection[str]) -> bool:
    """Returns whether the cells look like what `wording` needs."""
    sample = list(islice(values, _SAMPLED))
    if wording.holds is Holds.FIGURE:
        return not sample or any(cells.is_figure(value) or value[-4:].isdigit() for value in sample)
    are_digits = all(map(str.isdigit, sample))
    if wording.holds is Holds.TRUTH:
        return cells.are_truths(sample) or (wording.is_having and are_digits)
    named = [value for value in sample if value.casefold() not in ("none", "nil")]
    return not cells.are_truths(named) or all(value.removesuffix(".0").isdigit() for value in named)


def blank_tests(wordings: Sequence[ColumnWording], place: int, header: str, kind: Words) -> Iterator[Column]:
    """Yields the column as each condition such as "its receipt cell is blank" sees it."""
    named = content(split_unit(header)[0]) - kind
    for one in wordings:
        name, _, last = one.phrase.part.key.rpartition(" ") if one.phrase.part else ("", "", "")
        is_blank = one.phrase.operator == "be" and one.phrase.units in (("blank",), ("empty",))
        if is_blank and last in ("cell", "field") and named and content(name) - kind == named:
            yield Column(place, header, Holds.TRUTH, [one], tells_blanks=True)


def is_category(header: str) -> bool:
    """Returns whether the header is such as "role" or "status", whose cells say what each row is."""
    words = set(plain_words(header))
    return not words.isdisjoint(CATEGORIES) and words.isdisjoint(ANOTHERS)


def may_be_category(wordings: Sequence[ColumnWording], header: str) -> bool:
    """Returns whether some cell under `header` could complete one of the `wordings`."""
    has_qualities = is_category(header) and any(one.is_quality for one in wordings)
    return has_qualities or bool(_completed_by(wordings, header))


def _completed_by(wordings: Sequence[ColumnWording], header: str) -> list[ColumnWording]:
    words = content(header)
    return [one for one in wordings if one.holds is Holds.TRUTH and words and words < one.words]


def _category(
    wordings: Sequence[ColumnWording], place: int, header: str, values: Collection[str], owner: Words
) -> Column | None:
    """Returns a column whose cells complete a wording, as "premium" under "plan" does "has a premium plan"."""
    own = _completed_by(wordings, header)
    options = list(own)
    is_open = is_category(header) and not owner
    if is_open:
        options += [one for one in wordings if one.is_quality]
    elif owner and not CATEGORIES.isdisjoint(plain_words(header)):
        options += [one for one in wordings if one.holds is Holds.TRUTH and owner < one.words]
    if not options or any(map(cells.is_figure, values)) or (values and cells.are_truths(values)):
        return None
    column = Column(place, header, Holds.CATEGORY, own, owner=owner)
    _match_items(column, Category(header, options), values)
    if not column.items and not is_open:
        return None
    column.wordings = list(dict.fromkeys([*own, *(one for said in column.items.values() for one in said)]))
    return column


def _match_items(column: Column, category: Category, values: Collection[str]) -> None:
    """Finds what each item of the cells says, and notes any that is in doubt. Raises MatchError for a slip."""
    notes = []
    for item in dict.fromkeys(item for value in values for item in cells.items(value, ";|,\n")):
        if said := category.said_by(item):
            column.items[item] = said
        elif said := category.said_loosely(item):
            column.items[item] = said
            notes.append(f"'{item}' is taken to say that '{said[0].text}'")
        elif near := category.slip_for(item):
            raise MatchError(f"under '{column.header}', '{item}' may be a slip for '{near}'")
        elif part := category.said_by_part(item):
            notes.insert(0, f"'{item}' is not taken to say that '{part.text}'")
        elif item.casefold() in cells.PENDING_CELLS:
            notes.append(f"'{item}' is taken as a value that no rule names; leave the cell empty if it is not known")
    if len(notes) > _MAX_NOTES:
        notes[_MAX_NOTES:] = [f"{len(notes) - _MAX_NOTES:,} more values have a rule's words among others"]
    column.notes += [f"under '{column.header}', {note}" for note in notes]


def described(wordings: Sequence[ColumnWording], column: Column, values: Collection[str]) -> Column | None:
    """Returns what else a column of names says, where a cell such as "pay stub" is a kind of thing and not a name."""
    words = column.wordings[0].words
    own = [one for one in wordings if one.holds is Holds.TRUTH and not one.indirect and words < one.words]
    if not own:
        return None
    starts = {word[:4] for one in own for word in plain_words(one.text) if content(word) - words and word != "x"}
    likely = list(filter(re.compile("|".join(map(re.escape, sorted(starts))), re.IGNORECASE).search, values))
    kinds = Column(column.place, column.header, Holds.CATEGORY, own, holder=column.holder)
    _match_items(kinds, Category(" ".join(sorted(words)), own), likely)
    return kinds
