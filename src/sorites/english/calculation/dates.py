"""Dates that are worked out, and the time between two dates."""

from decimal import Decimal

from sorites.english.arithmetic import Sense, applied
from sorites.english.calculation import aggregates, figures
from sorites.english.calculation.amounts import constant, step_of
from sorites.english.calculation.clauses import Letter, Words
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.state import State, Thing
from sorites.english.calculation.terminals import ordinal_of
from sorites.english.calculation.things import THINGS, subject_in, subject_of
from sorites.english.lexicon import quantities
from sorites.english.lexicon.units import TIMES
from sorites.english.trouble import MisparseError
from sorites.logic import Value
from sorites.logic.expressions import Expression, Operator

DAY, MONTH, YEAR = constant("1 day"), constant("1 month"), constant("1 year")
_ZERO = Value(Decimal(0), "", "0")
_SPANS = ("from_to", "between", "since", "until", "overshoot", "undershoot")
_EDGES = {
    ("start", "month"): Operator.START_OF_MONTH,
    ("start", "year"): Operator.START_OF_YEAR,
    ("end", "month"): Sense.END_OF_MONTH,
    ("end", "year"): Sense.END_OF_YEAR,
}


def date_of(state: State, branch: Branch) -> Expression:
    label = f"the date on which {aggregates.label_of(state, branch._replace(start=subject_in(branch).start))}"
    return figures.done_figure(state, lambda: aggregates.clause_of(state, branch)[1], True, label)


def dated(state: State, branch: Branch) -> Expression:
    match branch.label:
        case "today":
            return figures.today(state)
        case "date_of":
            return date_of(state, branch)
        case "later" | "earlier" | "nth_after":
            return _moved(state, branch)
        case "next_day" | "day_before":
            return applied(
                Sense.AFTER if branch.label == "next_day" else Sense.BEFORE, state.expression(branch.children[0]), DAY
            )
        case "elapsed":
            return elapsed(state, branch)
        case "age_on":
            step = step_of(state, unit) if (unit := branch.one("UNIT")) else YEAR
            return age(state, state.thing(branch.all(*THINGS)[0]), state.expression(branch.children[-1]), step)
        case "anniversary" | "birthday" | "turning":
            return _anniversary(state, branch)
        case "days_in":
            day = state.expression(branch.children[1])
            first, last = (applied(_EDGES[edge, branch.children[0].label], day) for edge in ("start", "end"))
            return applied(Sense.ELAPSED, first, applied(Sense.AFTER, last, DAY), DAY)
        case "edge_date":
            return _edge_date(state, branch)
        case "year_of":
            return applied(Operator.YEAR_OF, state.expression(branch.children[0]))
    edge, period = branch.children[:2]
    day = date_of(state, branch) if branch.one("GAPPED") else state.expression(branch.children[2])
    if branch.label == "edge_of_next":
        day = applied(Sense.AFTER, day, MONTH if period.label == "month" else YEAR)
    return applied(_EDGES[edge.label, period.label], day)


def _moved(state: State, branch: Branch) -> Expression:
    length, day = branch.children[0], state.expression(branch.children[-1])
    if branch.label == "nth_after":
        count, unit = ordinal_of(state.name(length)), state.name(branch.children[1])
        lengths: list[Expression] = [constant(f"{count} {unit.removesuffix('s')}s")]
    else:
        lengths = list(map(state.expression, length.children if length.label == "two_lengths" else [length]))
    for one in lengths:
        if isinstance(one, Value) and one.dimension in quantities.DIMENSIONS - set(TIMES):
            raise MisparseError  # "5 miles from school"
        day = applied(Sense.BEFORE if branch.label == "earlier" else Sense.AFTER, day, one)
    return day


def _anniversary(state: State, branch: Branch) -> Expression:
    if branch.label == "turning":
        years = quantities.in_years(state.value(branch.children[-1]))
        if years.dimension != quantities.MONTHS:
            raise MisparseError
    else:
        years = constant(f"{ordinal_of(state.name(branch.all('ORDINAL')[0]))} years")
    if branch.label == "anniversary":
        return applied(Sense.AFTER, state.expression(branch.children[-1]), years)
    return applied(Sense.AFTER, _birth(state, state.thing(branch.children[0])), years)


def _edge_date(state: State, branch: Branch) -> Expression:
    """Takes "the end of its free period" for the date on which its free period ends."""
    part, edge = branch.children[0], state.words(branch)[1]
    subject: Words = [Letter(state.own_subject().term), "'s", state.name(part.children[-1])]
    if part.label == "part":
        subject = subject_of(state, part)[1]
    verb = {"end": "ends", "expiry": "expires", "start": "starts", "beginning": "begins"}[edge]
    return figures.done_figure(
        state, lambda: [*subject, verb], True, f"the date of {aggregates.label_of(state, branch)}"
    )


def _birth(state: State, thing: Thing) -> Expression:
    name = (
        "birth date"
        if figures.is_known(state, "birth date") and not figures.is_known(state, "date of birth")
        else "date of birth"
    )
    return figures.named_figure(state, name, thing)


def age(state: State, thing: Thing, day: Expression, step: Value = YEAR) -> Expression:
    return applied(Sense.ELAPSED, _birth(state, thing), day, step)


def elapsed(state: State, branch: Branch) -> Expression:
    """Months and years are those that are completed. "Between" takes its two dates in either order."""
    span, unit = branch.one(*_SPANS) or branch, branch.one("UNIT")
    ends = [state.expression(one) for one in span.others("inclusive", "UNIT", "complete")]
    if span.label in ("since", "until"):
        ends.insert(span.label == "since", figures.today(state))
    if span.label == "overshoot":
        ends.reverse()
    if span.one("inclusive"):
        ends[1] = applied(Sense.AFTER, ends[1], DAY)
    step = DAY if unit is None else step_of(state, unit)
    if step.dimension not in TIMES:
        raise MisparseError
    time: Expression = applied(Sense.ELAPSED, *ends, step) if unit else applied(Operator.SUBTRACT, *ends[::-1])
    if span.label == "between":
        time = applied(Operator.ABSOLUTE, time)
    if span.label in ("overshoot", "undershoot"):
        time = applied(Operator.GREATEST, time, _ZERO)
    is_completed = step.dimension == quantities.MONTHS or step == DAY
    return applied(Operator.ROUND_DOWN, time) if branch.one("complete") and not is_completed else time
