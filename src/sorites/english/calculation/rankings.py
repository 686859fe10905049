"""Compares a thing with the others of its kind: superlatives, ranks, and "more than any other"."""

from collections.abc import Callable

from sorites.english.arithmetic import applied
from sorites.english.calculation import figures
from sorites.english.calculation.aggregates import ONE, Member, aggregate, member_of
from sorites.english.calculation.glossary import Figure, singular
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.state import State, Thing
from sorites.english.calculation.terminals import SUPERLATIVES
from sorites.english.calculation.tests import Comparison, require_test
from sorites.english.calculation.things import THINGS, introduce, nominal_of, relate
from sorites.english.trouble import MisparseError
from sorites.logic import OPPOSITES, Comparator, Compare
from sorites.logic.expressions import Expression, Operator
from sorites.logic.formulas import TRUE, Unless
from sorites.logic.functions import Fold


def _rivals(state: State, thing: Thing, branch: Branch) -> Thing:
    """Brings in any one of those among which `thing` is compared: by default, all of its kind."""
    if (several := branch.one("several")) is not None:
        return member_of(state, several)
    if (within := branch.one("within")) is not None:
        owner = state.thing(within.children[0])
        rival = introduce(state, [thing.noun], is_new=True, is_bare=True)
        for one in (rival, thing):
            relate(state, one, [thing.noun], owner, state.lexemes[within.start].word, branch)
        return rival
    modifiers = sorted(word for word in thing.modifiers if " " not in word)
    return introduce(state, [*modifiers, thing.noun or "thing"], is_new=True)


def rank(state: State, branch: Branch) -> Expression:
    """The highest figure has the first rank, unless the sentence says otherwise. Those who tie share a rank."""
    thing, name = state.thing(branch.all(*THINGS)[0]), state.name(branch.all("FIGURE")[0])
    order, tie_break = branch.one("order"), branch.one("tie_break")

    def ahead(rival: Thing, name: str, way: Branch | None) -> Comparison:
        return compared(state, name, rival, Comparator.LESS if way and way.one("least") else Comparator.GREATER, thing)

    def members() -> list[Member]:
        rival = _rivals(state, thing, branch._replace(children=branch.children[1:]))
        with state.nested() as beats:
            require_test(state, lambda: [[ahead(rival, name, order)]])
        if tie_break is None:
            return [(beats.formula, [rival.term], ONE)]
        with state.nested() as ties:
            require_test(state, lambda: [[compared(state, name, rival, Comparator.EQUAL, thing)]])
            require_test(state, lambda: [[ahead(rival, state.name(tie_break.children[-1]), tie_break)]])
        return [(way.formula, [rival.term], ONE) for way in (beats, ties)]

    label = f"the number that rank above {state.label(thing.term)} by {name}"
    return applied(Operator.ADD, ONE, aggregate(state, Fold.COUNT, label, members))


def compared(state: State, name: str, thing: Thing, comparator: Comparator, rival: Thing) -> Comparison:
    return Comparison(figures.named_figure(state, name, thing), comparator, figures.named_figure(state, name, rival))


def require_best(state: State, thing: Thing, branch: Branch) -> None:
    """Requires that no rival has a greater figure, or a lesser one. Those who tie are all the best."""
    if branch.label == "best_count":
        require_by_number(state, thing, branch)
        return
    if (superlative := branch.one("SUPERLATIVE")) is not None:
        name, is_greatest = SUPERLATIVES[state.name(superlative)]
    else:
        name, is_greatest = state.name(branch.all("FIGURE")[0]), branch.one("greatest") is not None
    if name == "price" and not isinstance(state.glossary.find(name), Figure) and figures.is_known(state, "cost"):
        name = "cost"

    def members() -> list[Member]:
        if branch.label == "has_best":
            rival = _rivals(state, thing, branch)
        else:
            state.resolved = {key: one for key, one in state.resolved.items() if one is not thing}
            rival = member_of(state, branch)
        return [(TRUE, [rival.term], figures.named_figure(state, name, rival))]

    def comparisons() -> list[list[Comparison]]:
        label = f"the {'greatest' if is_greatest else 'least'} {singular(name) if ' ' not in name else name}"
        best = aggregate(state, Fold.GREATEST if is_greatest else Fold.LEAST, label, members)
        return [[Comparison(figures.named_figure(state, name, thing), Comparator.EQUAL, best)]]

    require_test(state, comparisons)


def are_all_others(state: State, mention: Branch) -> bool:
    """Returns whether it is "any other team", "every other team" or "all the other teams"."""
    said = state.words(mention)
    return said[0] in ("any", "every", "each", "all") and not {"other", "else"}.isdisjoint(said[:3])


def require_beating(state: State, thing: Thing, name: str, comparator: Comparator, rivals: Branch) -> None:
    """Requires that the thing has the figure, and that no rival's keeps it from comparing so."""
    _require_beating(state, thing, lambda one: figures.named_figure(state, name, one), comparator, rivals)


def _require_beating(
    state: State, thing: Thing, figure: Callable[[Thing], Expression], comparator: Comparator, rivals: Branch
) -> None:
    require_test(state, lambda: [[Comparison(own := figure(thing), Comparator.EQUAL, own)]])
    with state.nested(hidden=True) as scope:
        rival = member_of(state, rivals)
        state.require(Compare(Comparator.UNEQUAL, rival.term, thing.term))
        require_test(state, lambda: [[Comparison(figure(thing), OPPOSITES[comparator], figure(rival))]])
    state.require(Unless(scope.closed))


def require_by_number(state: State, thing: Thing, branch: Branch) -> None:
    """Resolves "has the most players" and "has more players than Leeds", where the players are named one by one."""
    nominal = nominal_of(state, branch._replace(children=tuple(branch.all("KINDS"))))
    if nominal[-1] not in state.glossary.instances or state.glossary.exactly(nominal[-1]) is not None:
        raise MisparseError

    def number(owner: Thing) -> Expression:
        def members() -> list[Member]:
            member = introduce(state, nominal, is_new=True, is_bare=True)
            relate(state, member, nominal, owner, "of", branch)
            return [(TRUE, [member.term], ONE)]

        label = f"the number of {state.name(branch.all('KINDS')[0])} of {state.label(owner.term)}"
        return aggregate(state, Fold.COUNT, label, members)

    is_more = branch.one("greatest", "above") is not None
    if (mention := branch.one(*THINGS)) is None:
        with state.nested(hidden=True) as scope:
            rival = introduce(state, [thing.noun or "thing"], is_new=True)
            ahead = Comparator.GREATER if is_more else Comparator.LESS
            require_test(state, lambda: [[Comparison(number(rival), ahead, number(thing))]])
        state.require(Unless(scope.closed))
        return
    comparator = Comparator.GREATER if is_more else Comparator.LESS
    if are_all_others(state, mention):
        _require_beating(state, thing, number, comparator, mention)
    else:
        other = state.thing(mention)
        require_test(state, lambda: [[Comparison(number(thing), comparator, number(other))]])
