"""Holds each figure to one value for each thing.

Where a rulebook gives Sef the ages 17 and 19, the theory is solved once with each. An answer that comes out differently
is then proved both ways from the two figures, so the kernel finds it contradictory. Every other answer stands.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, product
from math import prod
from typing import NamedTuple

from sorites.compile.links.kinds import LinkName
from sorites.engine.model import Model
from sorites.english.figure_phrases import alike, has_one_value
from sorites.english.phrases import Phrase
from sorites.logic import (
    Absent,
    Comparator,
    Compare,
    Constant,
    FromLink,
    Literal,
    Positive,
    Predicate,
    Rule,
    SeveralFigures,
    Theory,
    Value,
)
from sorites.logic.values import Amount, UnknownValue

_MAX_CHOICES = 32  # With more combinations than this, all the things that have one figure take their values in step.
_ORIGIN = FromLink(LinkName.TWO_VALUES)
_COMPARING = (FromLink(LinkName.BOUND_MET), FromLink(LinkName.BOUND_MISSED))


class RivalValues(NamedTuple):
    """The different values that one thing is given for one figure, under each wording that has them."""

    subject: Constant
    amounts: tuple[Amount, ...]
    facts: list[Literal]


class _BrokenBound(NamedTuple):
    """A fact such as "Ann is over 21", and the figures of hers that say otherwise."""

    fact: Literal
    figures: tuple[Literal, ...]


class OneValue:
    """Finds the answers of one model that turn on which of a figure's values is meant."""

    def __init__(self, model: Model, figures: Sequence[Phrase]) -> None:
        self._model = model
        self.rivals = _rival_values(model, figures)
        self._broken = list(islice(_broken_bounds(model), _MAX_CHOICES))
        self._either: dict[_BrokenBound, list[Model]] = {}

    @property
    def has_broken_bounds(self) -> bool:
        return bool(self._broken)

    def contradictions(self, goal: Literal) -> list[Rule]:
        """Returns the rules that prove both sides of each instance of `goal` whose answer turns on a choice."""
        rules = [rule for bound in self._broken for rule in self._by_broken_bound(goal, bound)]
        for literal in self._instances(goal, self._models) if self.rivals else ():
            standings = [_standing(model, literal) for model in self._models]
            if set(standings) == {_standing(self._model, literal)}:
                continue
            several = self._cause(literal, standings)
            unproved = [side for side in (literal, literal.complement()) if not self._model.is_true(side)]
            rules += [Rule(side, (Positive(several.head),), _ORIGIN) for side in unproved]
            rules.append(several)
        return list(dict.fromkeys(rules))

    def _by_broken_bound(self, goal: Literal, bound: _BrokenBound) -> Iterator[Rule]:
        """Yields such rules where the choice is between "is over 21" and "is 17"."""
        if bound not in self._either:
            self._either[bound] = [Model(_without(self._model.theory, side)) for side in ([bound.fact], bound.figures)]
        body = (Positive(bound.fact), Positive(bound.fact.complement()))
        for literal in self._instances(goal, self._either[bound]):
            if len({_standing(model, literal) for model in self._either[bound]}) > 1:
                sides = (literal, literal.complement())
                yield from (Rule(side, body, _ORIGIN) for side in sides if not self._model.is_true(side))

    def _instances(self, goal: Literal, others: Sequence[Model]) -> list[Literal]:
        if goal.is_ground:
            return [goal]
        models = (self._model, *others)
        rows = {row for model in models for row in model.possible[goal.signature].matching(goal.args)}
        return [goal.at(row) for row in sorted(rows)]

    @cached_property
    def _combinations(self) -> list[tuple[int, ...]]:
        """The ways of choosing, each as the position of the chosen amount for each of the rivals."""
        counts = [len(rival.amounts) for rival in self.rivals]
        if prod(counts[:_MAX_CHOICES]) <= _MAX_CHOICES:
            return list(product(*map(range, counts)))
        figures = [rival.facts[0].predicate for rival in self.rivals]
        varied = list(dict.fromkeys(figures))[:4]
        # Each figure is at its least or its greatest, in every combination. Then all take the values between.
        ends = [dict(zip(varied, each, strict=True)) for each in product((0, -1), repeat=len(varied))]
        choices = [tuple(end.get(figure, end[varied[0]]) for figure in figures) for end in ends]
        return choices + [tuple(step % count for count in counts) for step in range(1, max(counts) - 1)[:_MAX_CHOICES]]

    @cached_property
    def _choices(self) -> dict[tuple[int, ...], Model]:
        """The model of each combination, but for those that choose a result which their own inputs do not give."""
        theory = self._model.theory
        models = {choice: Model(_without(theory, list(self._rejected(choice)))) for choice in self._combinations}
        stray = set()
        for position, rival in enumerate(self.rivals[:_MAX_CHOICES]):
            valued = {choice for choice, model in models.items() if any(map(model.is_true, rival.facts))}
            rests = {_apart_from(choice, position) for choice in valued}
            stray |= {choice for choice in models.keys() - valued if _apart_from(choice, position) in rests}
        return {choice: model for choice, model in models.items() if choice not in stray} or models

    @property
    def _models(self) -> list[Model]:
        return list(self._choices.values())

    def _rejected(self, choice: Sequence[int]) -> Iterator[Literal]:
        for rival, position in zip(self.rivals, choice, strict=True):
            yield from (fact for fact in rival.facts if _value(fact).amount != rival.amounts[position])

    @cached_property
    def _by_subject(self) -> dict[Constant, list[int]]:
        positions: dict[Constant, list[int]] = {}
        for position, rival in enumerate(self.rivals):
            positions.setdefault(rival.subject, []).append(position)
        return positions

    def _cause(self, literal: Literal, standings: Sequence[tuple[bool, bool]]) -> Rule:
        """Returns the rule that shows two values of a figure that `literal` turns on, its own subject's if it can."""
        own = [
            position for term in literal.args if isinstance(term, str) for position in self._by_subject.get(term, ())
        ]
        tried = [*own, *range(min(len(self.rivals), _MAX_CHOICES))]
        rival = self.rivals[next((one for one in tried if self._matters(one, standings)), tried[0])]
        one = rival.facts[0]
        other = next(fact for fact in rival.facts if _value(fact).amount != _value(one).amount)
        body = (Positive(one), Positive(other), Compare(Comparator.UNEQUAL, _value(one), _value(other)))
        return Rule(Literal(SeveralFigures(one.predicate, 1), (rival.subject,)), body, _ORIGIN)

    def _matters(self, position: int, standings: Sequence[tuple[bool, bool]]) -> bool:
        """Returns whether the standings differ between two choices that differ only in the figure at `position`."""
        is_in_step = len(self._choices) < 2 ** min(len(self.rivals), _MAX_CHOICES)
        if is_in_step:
            return True
        seen: dict[tuple[int, ...], tuple[bool, bool]] = {}
        others = [_apart_from(choice, position) for choice in self._choices]
        return any(seen.setdefault(key, one) != one for key, one in zip(others, standings, strict=True))


def _apart_from(choice: tuple[int, ...], position: int) -> tuple[int, ...]:
    return (*choice[:position], *choice[position + 1 :])


def single_valued(figures: Sequence[Phrase], worked_out: Collection[Predicate]) -> list[Phrase]:
    return [one for one in figures if has_one_value(one) or (one.key in worked_out and one.arity == 2 and one.part)]


def _broken_bounds(model: Model) -> Iterator[_BrokenBound]:
    links = (rule for rule in model.theory.written if rule.body and rule.origin in _COMPARING)
    comparing = {rule.head.complement().signature: rule for rule in links}
    for rule in model.theory.written:
        if rule.body or rule.head.signature not in comparing or not rule.head.is_ground:
            continue
        link = comparing[rule.head.signature]
        if model.is_true(rule.head.complement()) and (binding := link.head.match(rule.head.args, {})) is not None:
            figure = link.positive[0].pattern(binding)
            if rows := sorted(model.sure[figure.signature].matching(figure.args)):
                yield _BrokenBound(rule.head, tuple(map(figure.at, rows)))


def _value(fact: Literal) -> Value:
    value = fact.args[1]
    assert isinstance(value, Value)
    return value


def _standing(model: Model, literal: Literal) -> tuple[bool, bool]:
    return model.is_true(literal), model.is_true(literal.complement())


def _rival_values(model: Model, figures: Sequence[Phrase]) -> list[RivalValues]:
    """Returns the figures that have several values. Wordings that pass the same values to each other are one."""
    found: dict[tuple[str, Constant, tuple[Amount, ...]], RivalValues] = {}
    for phrase in figures:
        for subject, values in repeated_values(model, phrase).items():
            amounts = tuple(sorted({value.amount for value in values}))
            # A monthly and a yearly sum, or a date and a time, are not rivals.
            if len(amounts) < 2 or len({value.dimension for value in values}) > 1:
                continue
            key = ("" if alike(phrase) else phrase.key, subject, amounts)
            rival = found.setdefault(key, RivalValues(subject, amounts, []))
            rival.facts.extend(Literal(phrase.key, (subject, value)) for value in sorted(values))
    return list(found.values())


def repeated_values(model: Model, phrase: Phrase) -> dict[Constant, list[Value]]:
    """Returns the values of each subject that has more than one row under `phrase`."""
    relation = model.sure[phrase.key, 2, False]
    groups = relation.by_objects
    if len(groups) < 2 or len(set[Constant]().union(*groups.values())) == relation.size:
        return {}
    counts = Counter(chain.from_iterable(groups.values()))
    values: dict[Constant, list[Value]] = {}
    for subject, value in relation:
        if counts[subject] > 1 and isinstance(value, Value) and not isinstance(value, UnknownValue):
            values.setdefault(subject, []).append(value)
    return values


def _without(theory: Theory, rejected: Sequence[Literal]) -> Theory:
    """Returns a theory in which nothing states or concludes the `rejected` facts."""
    signatures = {fact.signature for fact in rejected}

    def marked(literal: Literal) -> Literal:
        """With the value as one more argument, this is no literal that the theory has."""
        return Literal(SeveralFigures(literal.predicate, 1), literal.args)

    rules = [Rule(marked(fact), (), _ORIGIN) for fact in rejected]
    for rule in theory.written:
        is_barred = rule.head.signature in signatures
        rules.append(rule._replace(body=(*rule.body, Absent(marked(rule.head)))) if is_barred else rule)
    cells = [Rule(fact) for fact in rejected if fact.signature in theory.tabled]
    return Theory(rules, theory.world, theory.entities, theory.tabled.without(cells))
