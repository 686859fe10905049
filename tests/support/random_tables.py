"""Random tables for any rulebook, with empty cells and figures at the rules' limits, and two ways to decide them."""

from datetime import date, timedelta
from decimal import Decimal

import sorites
from sorites.english.lexicon import quantities
from sorites.english.lexicon.units import unit_of
from sorites.logic import Value
from sorites.queries.claims import queries_for
from sorites.queries.decisions import WholeTables, each_decision
from sorites.rulebook import independent_rows_of, reading_of
from sorites.tables.wordings import CELL, Holds, sought_names, wordings

TODAY = "2031-03-31"


def _figures(rng, limits, like, header):
    """Returns cells at, just under and just over each limit, and some others in the same unit."""
    if any(one.dimension == quantities.DATE for one in like) or "date" in header:
        days = [date.fromordinal(int(one.amount)) for one in limits if one.dimension == quantities.DATE]
        days += [date(2031, 1, 31), date(2028, 2, 29), date(2030, 12, 31) - timedelta(rng.randrange(20_000))]
        return [(day + timedelta(shift)).isoformat() for day in days for shift in (-1, 0, 1)]
    if not like:
        return [str(number) for number in (0, 1, 2, 7, Decimal("12.5"), rng.randrange(100), rng.randrange(10**5))]
    unit = unit_of(like[0])
    amounts = [one.amount for one in (*limits, *like) if one.dimension == like[0].dimension]
    step = Decimal(unit.size.numerator) / unit.size.denominator
    near = [amount + step * shift for amount in amounts for shift in (-1, 0, Decimal("0.5"), rng.randrange(50))]
    return [unit.spell(amount, amount).removeprefix("about ") for amount in near]


def columns_for(rng, text, world):
    """Returns the cells that each column may have: one column for each thing that the rules ask and do not conclude."""
    reading = reading_of(sorites.read(text, world, today=TODAY))
    rules, vocabulary = reading.stated.rules, reading.compiled.vocabulary.copy()
    concluded, limits = {rule.head.predicate for rule in rules if rule.body}, reading.compiled.units.limits()
    columns, seen = {}, set()
    for one in wordings(rules, vocabulary):
        literal, header = one.literal, one.text.replace("X's ", "").replace("X", "").replace("...", "").strip()
        if literal.predicate in concluded or literal in seen or one.indirect or "today" in header.lower():
            continue
        seen.add(literal)
        if one.holds is Holds.FIGURE:
            own = limits.get((literal.predicate, literal.args.index(CELL)), [])
            stated = [term for rule in rules if rule.head.predicate == literal.predicate for term in rule.head.args]
            columns[header] = _figures(rng, own, [*own, *(term for term in stated if type(term) is Value)], header)
        elif one.holds is Holds.NAME:
            columns[header] = [*sorted(sought_names(rules, literal)), "Elsewhere", "none"]
        else:
            columns[header] = ["yes", "yes", "yes", "no"]
    return columns


def random_rows(rng, columns, count, empty=0.04):
    """Returns rows of a few patterns of yes and no, so that many share a shape and still differ in their figures."""
    patterns = [{header: rng.choice(cells) for header, cells in columns.items()} for _ in range(max(2, count // 12))]
    rows = []
    for number in range(count):
        row = {"name": f"Row{number}", **rng.choice(patterns)}
        for header, cells in columns.items():
            if rng.random() < empty and "none" not in cells:
                row[header] = ""
            elif len(cells) > 4 and rng.random() < 0.6:
                row[header] = rng.choice(cells)
        rows.append(row)
    return rows


def in_full(decisions):
    return [(*one, one.warnings, one.value and dict(one.value)) for one in decisions]


def by_shapes(book, claims=()):
    """Raises NotIndependentError."""
    return in_full(each_decision(independent_rows_of(book, claims)))


def row_by_row(book, claims=()):
    """Gives each row a proof of its own, in the model of the whole table."""
    reading = reading_of(book._for(*claims))
    return in_full(each_decision(WholeTables(reading, queries_for(reading, claims))))
