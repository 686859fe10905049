"""The numbers and amounts that a sentence writes out."""

from decimal import Decimal
from fractions import Fraction

from sorites.english.calculation.glossary import key_of, singular
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.state import State
from sorites.english.calculation.terminals import fraction_of
from sorites.english.lexicon import quantities
from sorites.english.trouble import MisparseError
from sorites.logic import Value
from sorites.logic.expressions import as_amount

_PERIODS = {"annually": "year", "annum": "year", "yearly": "year", "monthly": "month", "weekly": "week", "daily": "day"}


def constant(text: str) -> Value:
    value = quantities.amount_at(text, 0)
    assert value is not None
    return value


ZERO = constant("0")


def number(amount: Fraction | int, text: str) -> Value:
    return Value(as_amount(Fraction(amount)), quantities.PLAIN, text)


def step_of(state: State, branch: Branch) -> Value:
    """Returns the amount that "hour", "$10,000", "5 parcels" or "night" stands for after "for each"."""
    if branch.label == "UNIT":
        name = state.quote(branch.start, branch.end)
        value = quantities.in_unit(1, name if len(name) < 3 or " " in name else name.removesuffix("s"))
        if value is None:
            raise MisparseError
        return state.glossary.in_own_money(value)
    if branch.label == "NOUN":
        return _counting(state, Decimal(1), f"1 {state.name(branch)}", branch)
    return amount_of(state, branch)


def _counting(state: State, amount: Decimal, text: str, noun: Branch) -> Value:
    name = state.name(noun)
    if name.startswith("calendar ") and (found := quantities.in_unit(amount, name.split()[-1])) is not None:
        return found._replace(text=text)
    if state.words(noun)[0] in ("percentage", "decimal", "old"):
        raise MisparseError
    return Value(amount, key_of(name), text)


def amount_of(state: State, branch: Branch) -> Value:
    text = state.quote(branch.start, branch.end)
    match branch.label:
        case "AMOUNT" | "NUMBER" | "PERCENT" | "DATE":
            return state.value(branch)
        case "constant":
            return state.value(branch.children[-1])
        case "counted":
            return _counting(state, state.value(branch).decimal, text, branch.children[1])
        case "one_unit":
            return step_of(state, branch.children[0])._replace(text=text)
        case "part_step":
            part, _, name = text.lower().replace("-", " ").partition(" ")
            unit = quantities.in_unit(Decimal("0.5" if part == "half" else "0.25"), name.split()[-1])
            if unit is None:
                raise MisparseError
            return unit._replace(text=f"a {text}")
        case "zero":
            return ZERO
        case "points":
            return Value(state.value(branch).amount, "%", text)
        case "FRACTION":
            return number(fraction_of(state.lexemes[branch.start : branch.end]) or 0, text)
        case "and_a_half":
            step = step_of(state, branch.children[1]) if len(branch.children) > 1 else number(1, "1")
            return Value((state.value(branch).decimal + Decimal("0.5")) * step.decimal, step.dimension, text)
    *_, amount, period = branch.children
    value, per = amount_of(state, amount), state.name(period).removeprefix("per ")
    per = _PERIODS.get(per) or (
        state.quote(period.start, period.end) if len(per) < 4 else singular(per) if " " not in per else key_of(per)
    )
    return Value(value.amount, f"{value.dimension} per {per}", state.quote(amount.start, branch.end))
