"""Works out exactly which needs can still change an answer, and how likely each is to.

The answer is built as a function of the replies, with the well-founded model's three truth values. A figure that is
only held to stated limits has a value for each stretch between them. A test of a figure that is worked out is one more
unknown, which is taken to be free of the others, and whatever it needs can matter if it can.
"""

import operator
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from sorites.engine.graph import components
from sorites.engine.instances import instances
from sorites.engine.model import Model
from sorites.logic import Absent, Answer, BodyItem, Compare, Literal, Positive, Question, Rule, Value, World
from sorites.logic.values import DATE, OPERATIONS, Amount, Comparator
from sorites.queries.interview.diagrams import Diagrams, Node
from sorites.queries.interview.needs import BOOKKEEPING, Case, Claim, Figure, Need, Needs

_FALSE, _UNDEFINED, _TRUE = range(3)


class Relevant(NamedTuple):
    need: Need
    influence: Fraction  # the share of all replies to the others for which this one changes the answer
    settles: Sequence[tuple[bool, Answer]] = ()  # the replies that would end the interview, with their answers
    may_end: bool = False  # whether some reply would


class _Limits(NamedTuple):
    """A test of one figure against stated values."""

    figure: Figure
    limits: tuple[tuple[Comparator, Value], ...]

    def admit(self, amount: Amount) -> bool:
        return all(OPERATIONS[comparator](amount, value.amount) for comparator, value in self.limits)


class _Calculated(NamedTuple):
    """A test of figures that have yet to be worked out."""

    head: Literal
    rule: Rule
    needs: tuple[Need, ...]


_Term = Positive | Absent | Need | _Limits | _Calculated | int


class Relevance:
    """In the `model`, every need is unknown. Those that are `unanswerable` will stay so."""

    def __init__(self, needs: Needs, model: Model, unanswerable: Collection[Need], refused: Collection[Need]) -> None:
        self._needs, self._model, self._unanswerable, self._refused = needs, model, unanswerable, refused
        self._ways: dict[Literal, list[list[_Term]]] = {}
        self._order: dict[Hashable, int] = {}  # of the variables, as they are met
        self._points: dict[Figure, list[Amount]] = {}
        self._diagrams = Diagrams()
        self._truth: dict[Literal, Node] = {}

    def ranked(self, question: Question) -> list[Relevant]:
        """Returns the needs that can change the answer, the most decisive first."""
        goals = [question.goal, question.goal.complement()]
        self._expand(goals)
        for members in components(goals, self._successors):
            self._solve(members)
        diagrams, world = self._diagrams, self._model.theory.world
        answer = diagrams.combine(
            lambda one, other: _answer(one, other, question, world), *map(self._truth.__getitem__, goals)
        )
        for key, variable in self._order.items():
            if not self._askable(key):
                answer = diagrams.over_all(answer, variable, _agreed)
        keys = {variable: key for key, variable in self._order.items()}
        found: dict[Need, Relevant] = {}
        for variable in diagrams.variables(answer):
            for one in self._relevant(answer, variable, keys[variable]):
                earlier = found.setdefault(one.need, one)
                found[one.need] = earlier._replace(influence=max(one.influence, earlier.influence))
        # Those that may end the interview come first, in the order of the text, which sorting keeps.
        return sorted(found.values(), key=lambda one: (not one.may_end, 0 if one.may_end else -one.influence))

    def _askable(self, key: Hashable) -> list[Need]:
        needs = key.needs if isinstance(key, _Calculated) else [key]
        own = [need for need in needs if isinstance(need, Need) and need not in (*self._unanswerable, *self._refused)]
        return sorted(own, key=lambda need: isinstance(need, Figure))  # A claim may show that a figure is not needed.

    def _relevant(self, answer: Node, variable: int, key: Hashable) -> Iterator[Relevant]:
        diagrams, is_figure = self._diagrams, isinstance(key, Figure)
        count = len(self._points[key]) if isinstance(key, Figure) else 2
        outcomes = [diagrams.given(answer, variable, choice) for choice in range(count)]
        changes = (diagrams.combine(operator.ne, outcomes[0], other) for other in outcomes[1:])
        influence = diagrams.chance(reduce(lambda one, other: diagrams.combine(operator.or_, one, other), changes))
        settled = [(bool(choice), diagrams.value(node)) for choice, node in enumerate(outcomes) if diagrams.value(node)]
        for need in self._askable(key):
            is_own = not is_figure and not isinstance(key, _Calculated)
            yield Relevant(need, influence, settled if is_own else [], bool(settled))

    def _expand(self, goals: Sequence[Literal]) -> None:
        """Finds the ways to every claim behind the goals. Variables are numbered in the order of the text."""
        pending: list[_Term] = [Positive(goal) for goal in reversed(goals)]
        limits: dict[Figure, list[Value]] = {}
        while pending:
            term = pending.pop()
            if isinstance(term, _Limits):
                self._order.setdefault(term.figure, len(self._order))
                limits.setdefault(term.figure, []).extend(value for _, value in term.limits)
            elif isinstance(term, Need | _Calculated):
                self._order.setdefault(term, len(self._order))
            elif not isinstance(term, int) and term.literal not in self._ways:
                ways = self._ways[term.literal] = self._ways_to(term.literal)
                pending += reversed([part for way in ways for part in way])
        for figure, values in limits.items():
            stated = _Limits(figure, tuple(self._needs.stated_limits(figure)))
            points = _one_in_each_stretch([*values, *(value for _, value in stated.limits)])
            self._points[figure] = list(filter(stated.admit, points)) or points

    def _ways_to(self, literal: Literal) -> list[list[_Term]]:
        if isinstance(literal.predicate, BOOKKEEPING):
            return [[_TRUE]] if self._model.is_true(literal) else []
        if self._needs.is_ruled_out(literal):
            return []
        need = self._needs.need_at(literal)
        own: list[list[_Term]] = [[need]] if isinstance(need, Claim) else []
        return own + [self._terms(literal, case) for case in self._needs.cases(literal)]

    def _terms(self, head: Literal, case: Case) -> list[_Term]:
        terms: list[_Term] = [_UNDEFINED] if case.is_doubtful else []
        if case.existence is not None:
            terms.append(_FALSE if case.existence in self._refused else case.existence)
        figured: list[BodyItem] = []
        for item in case.items:
            literal = item.literal.pattern(case.binding)
            if not literal.is_ground or not isinstance(item, Positive | Absent | Compare):
                figured.append(item)
            elif isinstance(item, Compare):
                terms.append(_TRUE if literal.passes else _FALSE)
            else:
                terms.append(item.at(literal.args))
        return [*terms, self._test(head, case._replace(items=figured, existence=None))] if figured else terms

    def _test(self, head: Literal, case: Case) -> _Term:
        """Returns the term for the items of a rule that have figures in them."""
        if (limits := self._limits(case)) is not None:
            return _FALSE if limits.figure in self._refused else limits
        model, rule = self._model, case.rule._replace(body=tuple(case.items))
        rows = instances(
            model,
            rule,
            case.binding,
            rule.positive,
            lambda pattern: model.sure[pattern.signature].matching(pattern.args),
            lambda absent: not model.is_possible(absent),
        )
        if next(rows, None) is not None:
            return _TRUE
        if not model.is_possible(head):
            return _FALSE
        needs = tuple(self._needs.of_items(case, model))
        # With nothing left to ask, the engine has already decided the test, unless a figure is beyond anyone's telling.
        return _Calculated(head, case.rule, needs) if needs or not self._has_other_way(head) else _FALSE

    def _has_other_way(self, head: Literal) -> bool:
        return len(self._needs.cases(head)) > 1

    def _limits(self, case: Case) -> _Limits | None:
        first, *others = case.items
        need = self._needs.need_at(first.literal.pattern(case.binding)) if isinstance(first, Positive) else None
        if not isinstance(need, Figure) or self._needs.of_items(case, self._model) != [need]:
            return None
        limits = [(item.comparator, item.right) for item in others if isinstance(item, Compare)]
        stated = tuple((comparator, value) for comparator, value in limits if isinstance(value, Value))
        return _Limits(need, stated) if stated and len(stated) == len(others) else None

    def _successors(self, literal: Literal) -> list[Literal]:
        return [term.literal for way in self._ways[literal] for term in way if isinstance(term, Positive | Absent)]

    def _solve(self, members: Sequence[Literal]) -> None:
        """Finds the well-founded values of one component, as the least model for ever better guesses at its denials."""
        assumed = dict.fromkeys(members, self._diagrams.leaf(_UNDEFINED))
        while True:
            self._truth |= dict.fromkeys(members, self._diagrams.leaf(_FALSE))
            while (step := {one: self._value(one, assumed) for one in members}) != self._of(members):
                self._truth |= step
            if self._of(members) == assumed:
                return
            assumed = self._of(members)

    def _of(self, members: Sequence[Literal]) -> dict[Literal, Node]:
        return {member: self._truth[member] for member in members}

    def _value(self, literal: Literal, assumed: Mapping[Literal, Node]) -> Node:
        diagrams = self._diagrams
        found = diagrams.leaf(_FALSE)
        for way in self._ways[literal]:
            together = diagrams.leaf(_TRUE)
            for term in reversed(way):
                together = diagrams.combine(min, self._term_value(term, literal, assumed), together)
            found = diagrams.combine(max, found, together)
        return found

    def _term_value(self, term: _Term, head: Literal, assumed: Mapping[Literal, Node]) -> Node:
        diagrams = self._diagrams
        no, yes = diagrams.leaf(_FALSE), diagrams.leaf(_TRUE)
        if isinstance(term, int):
            return diagrams.leaf(term)
        if isinstance(term, _Limits):
            points = self._points[term.figure]
            return diagrams.branch(self._order[term.figure], [yes if term.admit(one) else no for one in points])
        if isinstance(term, Need | _Calculated):
            is_denial = isinstance(term, Claim) and head.negated
            return diagrams.branch(self._order[term], [yes, no] if is_denial else [no, yes])
        if isinstance(term, Positive):
            return self._truth[term.literal]
        return diagrams.combine(operator.sub, yes, assumed.get(term.literal, self._truth[term.literal]))


def _one_in_each_stretch(values: Sequence[Value]) -> list[Amount]:
    """Returns each value, an amount between each two, and one beyond either end."""
    amounts = sorted({Fraction(value.amount) for value in values})
    is_whole = values[0].dimension == DATE  # No day lies between two that follow each other.
    between = [(low + high) / 2 for low, high in pairwise(amounts) if not is_whole or high - low > 1]
    return sorted([amounts[0] - 1, *amounts, *between, amounts[-1] + 1])


def _answer(goal: int, contrary: int, question: Question, world: World) -> Answer:
    if goal == _TRUE:
        return Answer.CONTRADICTORY if contrary == _TRUE else question.answer(True)
    if contrary == _TRUE or (goal == _FALSE and world is World.CLOSED):
        return question.answer(False)
    return Answer.UNKNOWN


def _agreed(one: Answer, other: Answer) -> Answer:
    return one if one is other else Answer.UNKNOWN
