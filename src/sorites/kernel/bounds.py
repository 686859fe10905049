"""Checks a bound on a whole relation: that it is closed under the rules, or that each of its rows has support.

Either way a rule is applied to the rows of the bounds that the step cites. The subjects of the rule's head are taken
a set at a time, so that a million rows cost little more than reading them.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import chain
from math import inf
from typing import Any

from sorites.kernel.steps import Bound, LowerBound, Refutation, Rows, Step, UpperBound
from sorites.logic import Absent, BodyItem, Compare, Literal, Positive, Rule, Signature, Term, Theory, Variable
from sorites.logic.terms import Auxiliary, Places, named_places

Terms = tuple[Any, ...]
Subjects = Set[Any]
_Binding = Mapping[Term, Term]

_ENTITY = Auxiliary()  # It holds of all that a variable ranges over.
_NONE: dict[Any, int] = {}
_UNBOUND: _Binding = {}
_FEWER = 8  # Subjects are taken one by one where they are this many times fewer than the values to try for them all.


def is_relation(step: Bound) -> bool:
    """Whether it is an upper or a lower bound on a pattern that is all open, with ground rows and whole depths."""
    args = step.literal.args
    if type(step) not in (LowerBound, UpperBound) or named_places(args):
        return False
    if any(len(objects) != len(args[1:]) or Variable in map(type, objects) for objects in step.rows):
        return False
    groups = {id(subjects): subjects for subjects in step.rows.values()}.values()  # Many objects may share theirs.
    if Variable in map(type, chain.from_iterable(groups)):
        return False
    return set(map(type, chain.from_iterable(subjects.values() for subjects in groups))) <= {int}


def follows(theory: Theory, step: Bound, premises: Sequence[Step]) -> bool:
    """Whether the rules give no row beyond an upper bound, or give each row of a lower one from shallower rows."""
    signature, is_lower = step.literal.signature, isinstance(step, LowerBound)
    if is_lower and not step.rows:
        return True
    positive, negative = _cited_tables(theory, step, premises)
    facts: list[Terms] = [*zip(*theory.tabled[signature].terms, strict=True)] if signature in theory.tabled else []
    joins = []
    for rule in (rule for rule in theory.written if rule.head.signature == signature):
        if not rule.body and rule.head.is_ground:
            facts.append(rule.head.args)
        elif _is_covered(rule, positive, negative):
            joins.append(_Join(rule, step, positive, negative))
        else:
            return False
    if not is_lower:
        return all(map(_Table(step.rows).__contains__, facts)) and all(map(_Join.gives_no_more, joins))
    unsupported = {objects: set(subjects) for objects, subjects in step.rows.items()}
    for row in facts:
        unsupported.get(row[1:], set()).discard(_subject(row))
    for join in joins:
        join.strike_off(unsupported)
    return not any(unsupported.values())


def rules_out(bound: UpperBound, step: Refutation) -> bool:
    """Whether each row of `bound` that fits the refutation's pattern is one of its exceptions."""
    pattern = step.literal
    if bound.literal.signature != pattern.signature:
        return False
    if pattern.is_ground:
        return pattern.args in step.exceptions or not is_listed(bound, pattern)
    for objects, subjects in bound.rows.items():
        if all(type(term) is Variable or term == one for term, one in zip(pattern.args[1:], objects, strict=False)):
            fitting = subjects if type(pattern.args[0]) is Variable else subjects.keys() & pattern.args[:1]
            if any((subject, *objects) not in step.exceptions for subject in fitting):
                return False
    return True


def is_listed(bound: Bound, literal: Literal) -> bool:
    return bound.literal.signature == literal.signature and literal.args in _Table(bound.rows)


def _subject(args: Terms) -> Any:
    return args[0] if args else ()


class _Table:
    """The rows of a cited bound. If it `is_ordered`, a row supports only rows that are deeper."""

    def __init__(self, rows: Rows, is_ordered: bool = False) -> None:
        self.rows, self.is_ordered = rows, is_ordered
        self._indexes: dict[tuple[Places, int], dict[Terms, set[Any]]] = {}

    def __contains__(self, row: Terms) -> bool:
        return _subject(row) in self.rows.get(row[1:], _NONE)

    def values(self, args: Terms, variable: Term) -> Subjects:
        """Returns what stands in the first place of `variable`, in the rows that have the constants of `args`."""
        given, place = named_places(args), args.index(variable)
        if place == 0 and len(given) == len(args) - 1:
            return self.rows.get(args[1:], _NONE).keys()
        if (given, place) not in self._indexes:
            index = self._indexes[given, place] = {}
            for objects, subjects in self.rows.items():
                for subject in subjects if 0 in given else [None]:
                    row = (subject, *objects)
                    found = index.setdefault(tuple([row[at] for at in given]), set())
                    found.update([row[place]] if place else subjects)
        return self._indexes[given, place].get(tuple([args[at] for at in given]), frozenset())


_Tables = dict[Signature, _Table]


def _cited_tables(theory: Theory, step: Bound, premises: Sequence[Step]) -> tuple[_Tables, _Tables]:
    """Returns the rows for positive conditions, from bounds like `step`, and for absent ones, from the other kind."""
    upper: _Tables = {}
    lower: _Tables = {}
    for one in premises:
        if isinstance(one, LowerBound):  # A firm step never rests on a tentative one, so those two make no circle.
            is_ordered = isinstance(step, LowerBound) and one.tentative == step.tentative
            lower[one.literal.signature] = _Table(one.rows, is_ordered)
        elif isinstance(one, UpperBound):
            upper[one.literal.signature] = _Table(one.rows)
        elif isinstance(one, Refutation) and not one.exceptions and not named_places(one.literal.args):
            upper[one.literal.signature] = _Table({})
    positive, negative = (lower, upper) if isinstance(step, LowerBound) else (upper, lower)
    positive[_ENTITY, 1, False] = _Table({(): dict.fromkeys(theory.entities, 0)})
    return positive, negative


def _is_covered(rule: Rule, positive: _Tables, negative: _Tables) -> bool:
    """Whether each condition is a comparison, or has a bound to be met from."""
    are_cited = all(literal.signature in positive for literal in rule.positive)
    return are_cited and all(literal.signature in negative for literal in rule.negative) and not rule.functions


def _filled(args: Terms, binding: _Binding) -> Terms:
    return tuple([binding.get(term, term) for term in args])


class _Join:
    """Applies one rule. It binds a variable at a time, and leaves the head's subject open for as long as it can."""

    def __init__(self, rule: Rule, step: Bound, positive: _Tables, negative: _Tables) -> None:
        self._head, self._step, self._positive, self._negative = rule.head.args, step, positive, negative
        self._items: list[BodyItem] = [*rule.body, *(Positive(Literal(_ENTITY, (one,))) for one in rule.ranging)]
        self._subject: Term = _subject(self._head)
        self._listed: Mapping[Any, int] = _NONE  # the step's subjects, for the objects in hand

    def gives_no_more(self) -> bool:
        """Whether each row that the rule gives is listed."""
        for binding, _, subjects in self._heads():
            if len(subjects) <= 2 * len(self._listed):  # Where most are listed, it is quicker to start from the rest.
                subjects = set(subjects).difference(self._listed)
            if any(one not in self._listed for one in self._meeting(self._items, binding, subjects)):
                return False
        return True

    def strike_off(self, unsupported: dict[Terms, set[Any]]) -> None:
        """Removes each row that the rule gives from rows of less depth."""
        for binding, objects, subjects in self._heads():
            if left := unsupported.get(objects):
                is_open = type(binding.get(self._subject, self._subject)) is Variable
                tried = left if is_open and len(left) <= len(subjects) else left & subjects
                if len(met := self._meeting(self._items, binding, tried)) == len(left):
                    del unsupported[objects]
                else:
                    left -= met

    def _heads(self, binding: _Binding = _UNBOUND) -> Iterator[tuple[_Binding, Terms, Subjects]]:
        """Yields bindings of the head's objects, with those objects and their subjects. They cover every instance."""
        subject, objects = binding.get(self._subject, self._subject), _filled(self._head[1:], binding)
        if (variable := next((term for term in objects if type(term) is Variable), None)) is not None:
            for value in self._values(variable, self._items, binding):
                yield from self._heads({**binding, variable: value})
            return
        self._listed = self._step.rows.get(objects, _NONE)
        yield binding, objects, self._values(subject, self._items, binding) if type(subject) is Variable else {subject}

    def _values(self, variable: Term, items: Sequence[BodyItem], binding: _Binding) -> Subjects:
        """Returns the fewest values that one of the positive `items` leaves for `variable`."""
        literals = [item.literal for item in items if type(item) is Positive and variable in item.literal.args]
        options = (self._positive[one.signature].values(_filled(one.args, binding), variable) for one in literals)
        return min(options, key=len)

    def _meeting(self, items: Sequence[BodyItem], binding: _Binding, subjects: Subjects) -> Subjects:
        """Returns those of `subjects` for which some extension of `binding` meets all the `items`."""
        rest, floor = [], -inf  # the depth of the deepest premise that all the subjects share
        for item in items:
            args = _filled(item.literal.args, binding)
            variables = {term for term in args if type(term) is Variable}
            if variables - {self._subject}:
                rest.append(item)
            elif variables:
                subjects = self._passing(item, args, subjects)
            elif (depth := self._depth(item, args)) == inf:
                return set()
            else:
                floor = max(floor, depth)
        if floor > -inf:
            subjects = {one for one in subjects if floor < self._listed[one]}
        return self._split(rest, binding, subjects) if rest and subjects else subjects

    def _split(self, items: Sequence[BodyItem], binding: _Binding, subjects: Subjects) -> Subjects:
        """Does the work of `_meeting` by trying each value of one more variable."""
        variable, is_narrowed, is_of_subject = self._next_variable(items, binding)
        values = self._values(variable, items, binding)
        if binding and is_of_subject and not is_narrowed and _FEWER * len(subjects) < len(values):
            return {one for one in subjects if self._meeting(items, {**binding, self._subject: one}, {one})}
        left: set[Any] | None = None  # There may be very many subjects, so they are copied only once some are met.
        for value in values:
            if met := self._meeting(items, {**binding, variable: value}, left or subjects):
                left = left or set(subjects)
                if len(met) == len(left):
                    return subjects
                left -= met
        return set() if left is None else subjects - left

    def _next_variable(self, items: Sequence[BodyItem], binding: _Binding) -> tuple[Term, bool, bool]:
        """Picks a variable, and says whether a constant narrows it and whether it stands beside the open subject."""
        options = []
        for args in (_filled(item.literal.args, binding) for item in items if type(item) is Positive):
            variables = [term for term in args if type(term) is Variable]
            variable = [term for term in variables if term != self._subject][-1]
            options.append((variable, bool(named_places(args)), self._subject in variables))
        return max(options, key=lambda option: option[1:])

    def _depth(self, item: BodyItem, row: Terms) -> float:
        """Returns the depth that a conclusion must exceed to rest on this ground item. It is infinite if that fails."""
        if type(item) is Compare:
            return -inf if item.literal.at(row).passes else inf
        if type(item) is Absent:
            return inf if row in self._negative[item.literal.signature] else -inf
        if row not in (table := self._positive[item.literal.signature]):
            return inf
        return table.rows[row[1:]][_subject(row)] if table.is_ordered else -inf

    def _passing(self, item: BodyItem, args: Terms, subjects: Subjects) -> Subjects:
        """Returns those of `subjects` that meet `item`, whose `args` have no variable but the subject."""
        listed, is_lower = self._listed, isinstance(self._step, LowerBound)
        if type(item) is not Positive or self._subject in args[1:]:
            depths = ((one, self._depth(item, _filled(args, {self._subject: one}))) for one in subjects)
            return {one for one, depth in depths if depth < (listed[one] if is_lower else inf)}
        table = self._positive[item.literal.signature]
        rows = table.rows.get(args[1:], _NONE)
        if not table.is_ordered:
            return rows.keys() & subjects if is_lower else (rows.keys() & subjects).difference(listed)
        tried = subjects if len(subjects) < 2 * len(rows) else rows.keys() & subjects
        return {one for one in tried if rows.get(one, inf) < listed[one]}
