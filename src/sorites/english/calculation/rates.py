"""Rates and brackets: "$2 for each started hour of the stay", and "10% of the first $20,000 of income"."""

import re
from collections.abc import Sequence

from sorites.english.arithmetic import Sense, applied
from sorites.english.calculation import aggregates, dates, figures
from sorites.english.calculation.amounts import ZERO, step_of
from sorites.english.calculation.glossary import Figure, is_about_excess, key_of, singular
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.state import AmbiguityError, State, Thing
from sorites.english.calculation.things import RESTRICTIONS, THINGS, relation_between
from sorites.english.lexicon import inflection, quantities
from sorites.english.lexicon.units import MONEY, TIMES
from sorites.english.phrases import Phrase
from sorites.english.trouble import MisparseError
from sorites.logic import Value, Variable
from sorites.logic.expressions import Expression, Operator
from sorites.logic.formulas import subformulas

STEPS = ("UNIT", "AMOUNT", "counted", "NOUN", "part_step")
_RATIOS = ("ratio", "rate", "share", "percentage", "proportion")
_RATES = frozenset("rate wage tariff unit nightly hourly daily weekly monthly".split())
_MULTIPLIED = re.compile(r"(?:\btimes|×|\b(?:multiplied|divided) by|\bproduct of .* and)(?: (?:a|the) rate of)?$")
_BETWEEN_TERMS = re.compile(r"\b(?:is|are|equals|plus|minus|less|if|when)\b|[+]")
_BETWEEN_FACTORS = re.compile(r"\b(?:times|(?:multiplied|divided) by|product of|and)\b|[×,().]")
_OWNERS = re.compile(r"^(?:.*'s |(?:their|its|his|her|the) )")
_PLAIN_NUMBERS = frozenset({"number", "size", "count", "headcount", "multiplier", "factor"})
_BOUNDS = frozenset("over above beyond exceeds exceeding first after between under below".split())
_SPANS = ("time", "duration")
_OTHERS = (*STEPS, "started", "complete", "band", "done", "done_by")


def for_each(state: State, branch: Branch) -> Expression:
    if len(branch.children) < 2:
        raise MisparseError
    price, counter = branch.children[0], branch.children[-1]
    is_plain_rate = state.lexemes[price.end].word in ("per", "a", "an") and counter.label in (
        "steps_implied",
        "each_counted",
        "each_thing",
    )
    is_bare = counter.end - counter.start == len(state.words(counter)) and not counter.one(
        "started", *THINGS, *RESTRICTIONS
    )
    if is_plain_rate and is_bare and _names_a_rate(state, counter):
        raise MisparseError
    is_one_word = counter.end - counter.start == 1 and counter.label != "each_thing"
    if is_bare and is_one_word and (factors := _other_factors(state, branch)):
        is_counted = any(_is_in_unit(state, name, state.words(counter)[0]) for name in factors)
        if is_counted and is_plain_rate:
            raise MisparseError  # "The overtime times $15 per hour" has said already which hours are counted.
        if is_counted or not all(map(_is_plain_number, factors)):
            raise _rate_or_product(state, branch, factors)
    if is_plain_rate and is_bare and price.label == "figure" and _RATES.isdisjoint(state.words(price)):
        reason = f"'{state.quote(branch.start, branch.end)}' may be a product or a quotient"
        raise state.ambiguity(branch, reason, "Write 'multiplied by' or 'divided by'.")
    return applied(Sense.FOR_EACH, state.expression(price), _how_many(state, counter))


def _other_factors(state: State, rate: Branch) -> list[str]:
    """Returns the names of the figures that a rate is multiplied by, or that it divides."""
    words = [one.word for one in state.lexemes]
    before, after = " ".join(words[: rate.start]), " ".join(words[rate.end :])
    sides = [
        _BETWEEN_TERMS.split(before)[-1] if _MULTIPLIED.search(before) else "",
        _BETWEEN_TERMS.split(after)[0] if after.startswith(("times ", "× ", "multiplied ")) else "",
    ]
    names = (_OWNERS.sub("", one.strip()) for side in sides for one in _BETWEEN_FACTORS.split(side))
    return [name for name in names if name[:1].isalpha() and name not in ("the", "a rate of", "rate of")]


def _is_in_unit(state: State, name: str, word: str) -> bool:
    """Returns whether the figure with this name is measured in the hours, say, that `word` names."""
    if singular(word) in map(singular, name.split()):
        return True
    if (unit := quantities.unit(word)) is None:
        return False
    return unit[0] in getattr(state.glossary.find(name), "dimensions", ()) or (
        unit[0] in TIMES and name.endswith(_SPANS)
    )


def _rate_or_product(state: State, rate: Branch, factors: Sequence[str]) -> AmbiguityError:
    reason = f"'{state.quote(rate.start, rate.end)}' may be a rate for '{factors[0]}', or may count something more"
    advice = "Leave out 'per ...' for a rate, or say what is counted: 'for each hour of ...'."
    return state.ambiguity(rate, reason, advice)


def check_is_rate_of_its_factor(state: State, rate: Branch) -> None:
    """Refuses to take "$2 per mile" as a bare rate in "the surge times $2 per mile", which would drop the miles."""
    factors, word = _other_factors(state, rate), state.words(rate)[-1]
    if (
        not factors
        or any(_is_in_unit(state, name, word) for name in factors)
        or (unit := quantities.unit(word)) is None
    ):
        return
    if unit[0] not in TIMES and state.glossary.measured_in(unit[0]) is not None and not _names_a_rate(state, rate):
        raise MisparseError if all(map(_is_plain_number, factors)) else _rate_or_product(state, rate, factors)


def _is_plain_number(name: str) -> bool:
    """Returns whether this is a figure such as "guests" or "crew size", which leaves the hours still to be counted."""
    last = name.split()[-1]
    return not _PLAIN_NUMBERS.isdisjoint(name.split()) or singular(last) != last


def _names_a_rate(state: State, counter: Branch) -> bool:
    """Returns whether "$20 per hour" is the figure itself, and not something to multiply."""
    unit = counter.one("UNIT")
    if unit is not None and step_of(state, unit).dimension in TIMES:
        return True
    said = [*state.given.split()[-1:], *state.given.split()[:1]]
    return (
        not state.given
        or not {"rate", "wage", "tariff", "unit", "nightly"}.isdisjoint(said)
        or (state.given.endswith(" price") and unit is not None)
        or not isinstance(getattr(state.subject, "term", ()), tuple)
    )


def check_is_rate(state: State, rate: Branch) -> None:
    """Raises MisparseError if "the fee is $2 per kg" is a product, since each order has a weight."""
    unit, noun = rate.one("UNIT"), rate.one("NOUN")
    is_measured = unit is not None and state.glossary.measured_in(step_of(state, unit).dimension) is not None
    if noun is not None and quantities.unit(state.words(noun)[0]):  # "Overweight" may be a noun in "per kg overweight".
        is_measured = len(state.words(noun)) > 1 and figures.is_known(state, state.name(noun))
    if is_measured and isinstance(getattr(state.subject, "term", None), Variable) and not _names_a_rate(state, rate):
        raise MisparseError


def _how_many(state: State, counter: Branch) -> Expression:
    if counter.label == "each_counted":
        name = state.name(counter.children[0])
        if not figures.is_known(state, name):
            raise MisparseError
        figure = figures.named_figure(state, name, figures.owner_in(state, counter, name))
        # "For each day overdue" counts days, though the figure may be given in weeks.
        step = quantities.in_unit(1, name.split()[0]) if " " in name else None
        return figure if step is None else applied(Sense.STEPS, figure, step)
    if counter.label == "each_of" and (stated := aggregates.stated_number(state, counter.children[0])) is not None:
        return stated
    if counter.label in ("each_thing", "each_of"):
        return _number_of_things(state, counter)
    step = step_of(state, counter.all(*STEPS)[0])
    if counter.label == "steps_elapsed":
        quantity = dates.elapsed(state, counter)
    elif counter.label == "steps_further" and state.bracket is not None:
        quantity = _above(*state.bracket)
    elif counter.label == "after_first":
        quantity = _above(_quantity(state, counter, step), step)
    elif counter.label == "steps_further":
        raise MisparseError
    else:
        quantity = _quantity(state, counter, step)
    if (band := counter.one("band")) is not None:
        quantity = _within(state, quantity, band)
    steps = applied(Sense.STEPS, quantity, step)
    if counter.one("started"):
        return applied(Operator.ROUND_UP, steps)
    return applied(Operator.ROUND_DOWN, steps) if counter.one("complete") else steps


def _number_of_things(state: State, counter: Branch) -> Expression:
    """Counts the things of "for each child", which are the subject's own unless more is said of them."""
    branch = counter.children[0] if counter.label == "each_of" else counter._replace(label="described")
    subject = state.focus or state.own_subject()

    def of_the_subject(thing: Thing) -> None:
        parts = (part for formula in state.scopes[-1].conditions for part in subformulas(formula))
        if not any(subject.term in getattr(part, "args", ()) for part in parts):
            if (found := relation_between(state, thing, subject, "of")) is None:
                raise MisparseError
            state.require(found)

    kind = branch.one("KIND", "KINDS") or branch
    rest = aggregates.label_of(state, branch._replace(start=kind.end))
    plural = state.name(kind) if counter.label == "each_of" else inflection.pluralise(state.name(kind))
    label = f"the number of {plural} {rest}".rstrip()
    return aggregates.count(state, branch, label, of_the_subject)


def _quantity(state: State, branch: Branch, step: Value | None) -> Expression:
    """Returns what the steps are counted in: what the sentence says, or else the one figure in that unit."""
    if said := branch.others(*_OTHERS):
        return state.expression(said[0])
    noun = branch.one("NOUN")
    if (done := branch.one("done", "done_by")) is not None:
        found_done = _done(state, branch, done, _implied(state, step, noun) is not None)
        if found_done is not None:
            return found_done
    if (found := _implied(state, step, noun)) is not None:
        _check_whole_or_excess(state, branch, found)
        return figures.figure_of(state, found, None)
    if state.bracket is not None:
        return state.bracket[0]
    raise state.trouble(
        branch, "it does not say which figure is counted", "Name it, as in 'for each hour of the stay'."
    )


def _check_whole_or_excess(state: State, branch: Branch, found: Figure | Phrase) -> None:
    """Refuses to count an excess for a fee on the whole weight, or the whole weight for a fee on the excess."""
    said = [one.word for one in state.lexemes]
    if is_about_excess(found.name if isinstance(found, Figure) else found.key):
        is_clear = is_about_excess(" ".join(said))
    else:
        is_clear = not is_about_excess(state.given) or state.bracket is not None or not _BOUNDS.isdisjoint(said)
    if not is_clear:
        reason = f"'{state.quote(branch.start, branch.end)}' may count the whole amount, or only the excess"
        raise state.ambiguity(branch, reason, "Say which, as in 'per kg of its weight' or 'per kg overweight'.")


def _done(state: State, branch: Branch, done: Branch, is_implied: bool) -> Expression | None:
    """Returns the figure of "hour worked", or None if the one figure in that unit is to stand in for it."""
    step, mention, verb = branch.all(*STEPS)[0], done.one(*THINGS), state.words(done)[-1]
    named = f"{inflection.pluralise(state.words(step)[-1])} {verb}"
    if state.glossary.exactly(named) is not None or key_of(named) in state.glossary.headers:
        return figures.named_figure(state, named, state.thing(mention) if mention else None)
    if is_implied and (verb in ("has", "have") or not state.glossary.frames):
        return None
    label = f"the {aggregates.label_of(state, branch._replace(start=step.start, end=done.end))}"
    return figures.done_figure(
        state, lambda: aggregates.clause_of(state, done)[1], False, label, aggregates.counted_in(state, branch)
    )


def _implied(state: State, step: Value | None, noun: Branch | None) -> Figure | Phrase | None:
    if step is None:
        return None
    named = state.glossary.find(state.name(noun)) if noun else None
    if named is None and step.dimension not in MONEY and " " in step.text:
        named = state.glossary.exactly(step.text.split(" ", 1)[1])
    return named or state.glossary.measured_in(step.dimension)


def _above(quantity: Expression, bottom: Expression) -> Expression:
    return applied(Operator.GREATEST, applied(Operator.SUBTRACT, quantity, bottom), ZERO)


def _limit(state: State, branch: Branch) -> Expression:
    (inner,) = branch.children
    return step_of(state, inner) if inner.label == "UNIT" else state.expression(inner)


def _within(state: State, quantity: Expression, band: Branch) -> Expression:
    """Returns the part of the quantity that lies in the band."""
    bottom, summit = (_limit(state, one) if (one := band.one(label)) else None for label in ("bottom", "summit"))
    if band.one("from_there"):
        if state.bracket is None:
            raise MisparseError
        bottom = state.bracket[1]
    return _between(state, quantity, bottom, summit)


def _between(state: State, quantity: Expression, bottom: Expression | None, summit: Expression | None) -> Expression:
    part = quantity
    if summit is not None:
        state.bracket = quantity, summit
        part = applied(Operator.LEAST, quantity, summit)
    return part if bottom is None else _above(part, bottom)


def portion(state: State, branch: Branch) -> Expression:
    if branch.label in ("excess", "shortfall"):
        sides = [state.expression(child) for child in branch.children]
        return _above(*(sides if branch.label == "excess" else sides[::-1]))
    if branch.label == "excess_over":
        bottom = _limit(state, branch.children[0])
        return _above(_compared_with(state, bottom, branch), bottom)
    extent = step_of(state, one) if (one := branch.one(*STEPS)) else None
    if branch.label == "part":
        if branch.one("figure") and state.given.endswith(_RATIOS) and "over" in state.words(branch):
            raise MisparseError  # It may be a quotient.
        if branch.one("rest"):
            raise MisparseError
        limits = (_limit(state, one) for one in branch.all("band")[0].all("bottom", "summit"))
        step = extent or next((one for one in limits if isinstance(one, Value)), None)
        is_said = bool(branch.others(*_OTHERS))
        if not is_said and state.bracket is None and step is not None and step.amount in state.limits:
            quantity = _compared_with(state, step, branch)
        else:
            quantity = state.bracket[0] if state.bracket and not is_said else _quantity(state, branch, step)
        return _within(state, quantity, branch.all("band")[0])
    if branch.label == "first":
        return _between(state, _quantity(state, branch, extent), None, extent)
    if state.bracket is None or (branch.end - branch.start == 2 and figures.is_known(state, state.words(branch)[1])):
        raise MisparseError  # "The balance" may be a figure of that name.
    quantity, bottom = state.bracket
    if branch.label == "next" and extent is not None:
        return _between(state, quantity, bottom, applied(Operator.ADD, bottom, extent))
    return _above(quantity, bottom)


def _compared_with(state: State, limit: Expression, branch: Branch) -> Expression:
    """Returns the figure of "the excess over £2,000": the one that the sentence's condition holds to that limit."""
    if not isinstance(limit, Value) or limit.amount not in state.limits:
        return (
            state.bracket[0]
            if state.bracket
            else _quantity(state, branch._replace(children=()), limit if isinstance(limit, Value) else None)
        )
    return state.limits[limit.amount]()


def tier(state: State, branch: Branch) -> Expression:
    """Resolves "10 cents per unit for the first 100 units", and "$5 for the first hour"."""
    part = portion(state, branch.children[-1])
    if branch.label == "free_tier":
        return ZERO
    price = state.expression(branch.children[0])
    if branch.label == "flat_tier":
        if branch.children[-1].label != "first":
            raise MisparseError
        return price
    extent = branch.one("UNIT", "NOUN") or branch.children[-1].one("UNIT", "NOUN", "counted", "AMOUNT")
    if extent is None or extent.label in ("counted", "NOUN"):
        return applied(Sense.FOR_EACH, price, part)
    step = step_of(state, extent)
    if extent.label == "AMOUNT":
        step = quantities.like(aggregates.ONE, step)
    return applied(Sense.FOR_EACH, price, applied(Sense.STEPS, part, step))
