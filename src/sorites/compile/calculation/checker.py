"""Follows figures through the rules, to find the unit of each, and settles every calculation and comparison."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from sorites.compile.calculation.conversions import as_converted_by_hand
from sorites.compile.calculation.dimensions import DATE, Dimensions, Typed, common, converted, of_value, times, unlike
from sorites.compile.results import ConflictError
from sorites.engine.graph import components
from sorites.english.lexicon.units import PLAIN, Factor, Unit, in_whole_money, named, unit_of
from sorites.english.phrases import Vocabulary
from sorites.english.trouble import TroubleError
from sorites.logic import Aggregate, BodyItem, Compare, Compute, Literal, Predicate, Rule, Term, Value, Variable
from sorites.logic.expressions import Expression, as_amount, evaluate
from sorites.logic.facts import Facts
from sorites.logic.functions import Calculation, Fold
from sorites.logic.values import UnknownValue

Place = tuple[Predicate, int]  # a predicate, and one of its arguments
_PERIODS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "annual": "year", "yearly": "year"}
_PERCENTAGE = re.compile(r"\b(?:percent|percentage|rate|margin|ratio|share)$|^percentage")
_ANY_NUMBER = Variable("N")


@dataclass
class Measured:
    """What flows into one place: the values that are written for it, and what rules pass or work out."""

    written: dict[Unit, tuple[Typed, int]] = field(default_factory=dict)  # each with a sentence that has it
    passed: dict[int, "Measured"] = field(default_factory=dict)
    worked: dict[int, tuple[Typed, int]] = field(default_factory=dict)

    def sources(self, seen: set[int] | None = None) -> Iterator[tuple[Typed, int]]:
        seen = set() if seen is None else seen
        if id(self) not in seen:
            seen.add(id(self))
            yield from self.worked.values()
            yield from self.written.values()
            for other in self.passed.values():
                yield from other.sources(seen)


class UnitChecker:
    def __init__(self, rules: Sequence[Rule], facts: Facts, vocabulary: Vocabulary) -> None:
        self._rules, self._vocabulary = rules, vocabulary
        self._places: dict[Place, Measured] = {}
        for (predicate, _, negated), columns in facts.items():
            for position, terms in enumerate(() if negated else columns.terms):
                self._note_cells(self._at(predicate, position), terms, columns.sentences)
        for number, rule in enumerate(rules):
            self._note_flows(number, rule)
        for group in self._in_order():
            for _ in range(min(len(group), 2) + 1):
                for number in group:
                    self._work_out(number)

    def _at(self, predicate: Predicate, position: int) -> Measured:
        return self._places.setdefault((predicate, position), Measured())

    def _note_cells(self, measured: Measured, terms: Sequence[Term], sentences: Sequence[int]) -> None:
        """A bare number in a cell may be in any unit."""
        if terms and isinstance(terms[0], Value):
            for value, sentence in dict(zip(terms, sentences, strict=True)).items():
                if type(value) is Value and (unit := unit_of(value)) not in measured.written:
                    measured.written[unit] = of_value(value), sentence

    def _note_flows(self, number: int, rule: Rule) -> None:
        sources = _sources(rule)
        for position, term in enumerate(() if rule.head.negated else rule.head.args):
            if isinstance(term, Value) and not isinstance(term, UnknownValue):
                typed = of_value(term)
                # In a rule, a bare number takes the unit of the figure. In a fact, only zero does.
                typed = replace(typed, is_loose=typed.is_loose and (bool(rule.body) or not term.amount))
                self._at(rule.head.predicate, position).written.setdefault(typed.unit, (typed, rule.sentence))
            elif term in sources:
                self._at(rule.head.predicate, position).passed[number] = self._at(*sources[term])

    def _in_order(self) -> Iterator[list[int]]:
        """Yields the numbers of the rules that work something out, each after those that it rests on."""
        by_head: dict[Predicate, list[int]] = {}
        for number, rule in enumerate(self._rules):
            if rule.body:
                by_head.setdefault(rule.head.predicate, []).append(number)

        def successors(predicate: Predicate) -> Iterator[Predicate]:
            return (used for number in by_head.get(predicate, ()) for used in uses_of(self._rules[number]))

        for members in components(by_head, successors):
            numbers = [number for member in members for number in by_head.get(member, ())]
            yield [number for number in numbers if self._rules[number].functions]

    def _work_out(self, number: int) -> None:
        rule = self._rules[number]
        variables = self._typed_variables(rule, [])
        results = {item.args[-1] for item in rule.functions}
        for position, term in enumerate(rule.head.args):
            if term in results and isinstance(term, Variable):
                self._at(rule.head.predicate, position).worked[number] = variables[term], rule.sentence

    # The unit of a place

    def _name(self, predicate: Predicate) -> str:
        phrase = self._vocabulary.find(predicate)
        return phrase.part.key if phrase is not None and phrase.part is not None else ""

    def _period(self, predicate: Predicate) -> Factor | None:
        periods = [_PERIODS[word] for word in self._name(predicate).split() if word in _PERIODS]
        return named(periods[0]).sole if periods else None

    def typed_at(self, place: Place, variable: Variable = _ANY_NUMBER) -> Typed:
        """Raises ConflictError if the figure is given in units that do not convert."""
        sources = list(self._at(*place).sources())
        words = self._words(place)
        if not sources:
            return Typed(variable, PLAIN, words, is_open=True)
        period = self._period(place[0])
        sources = [(replace(one, period=one.period or period), sentence) for one, sentence in sources]
        target = common([replace(one, number=variable) for one, _ in sources])
        for one, sentence in sources:
            try:
                in_base = converted(replace(one, number=_ANY_NUMBER), target)
            except TroubleError:
                in_base = None
            is_alike = in_base is not None and times(in_base, target.unit.size / one.unit.size) == _ANY_NUMBER
            if not is_alike and not one.is_loose and not one.is_open and isinstance(one.number, Value):
                first = next(
                    other for other, _ in sources if in_whole_money(other.unit) == target.unit or other is not one
                )
                trouble = unlike(one, replace(target, words=first.words), "a value of the same figure as")
                raise ConflictError(sentence, trouble)
        sizes = {one.unit.size for one, _ in sources if one.unit.powers and not one.unit.is_money}
        return replace(
            target,
            number=times(variable, 1 / target.unit.size),
            words=words,
            is_mixed=len(sizes) > 1 or target.is_mixed,
        )

    def _words(self, place: Place) -> str:
        name = self._name(place[0])
        return f"the {name}" if name else ""

    def _dimensions_at(self, place: Place) -> set[str]:
        """Returns the dimensions that its values have, once those that rules give have been settled."""
        own = {one.unit.dimension for one, _ in self._at(*place).sources()}
        return own | {self.typed_at(place).unit.dimension} if own else own

    def unit_at(self, place: Place) -> Unit | None:
        """Returns the unit that the figure is worked out in, if some rule works it out."""
        is_worked = any(not isinstance(one.number, Value) for one, _ in self._at(*place).sources())
        return self.typed_at(place).unit if is_worked else None

    # Settling a rule

    def _typed_variables(self, rule: Rule, settled: list[BodyItem], is_final: bool = False) -> dict[Variable, Typed]:
        """Types each variable that a function or a comparison has, and appends each function as it is settled."""
        numeric = {term for item in rule.body if isinstance(item, Compute | Compare) for term in item.literal.args}
        variables = {
            one: self.typed_at(place, one)
            for one, place in _sources(rule).items()
            if one in numeric and isinstance(one, Variable)
        }
        for item in rule.functions:
            result = item.args[-1]
            assert isinstance(result, Variable)
            try:
                if isinstance(item, Aggregate):
                    typed, function = self._aggregate(item)
                    settled.append(function)
                else:
                    typed = self._calculation(rule, item, variables)
                    target = self._target(rule, result, typed) if is_final else typed
                    settled.append(
                        _computing(item, converted(typed, target, "a value of the same figure as"), target.unit)
                    )
                    typed = target
            except TroubleError as trouble:
                raise ConflictError(rule.sentence, trouble) from None
            variables[result] = replace(typed, number=times(result, 1 / typed.unit.size))
        return variables

    def _calculation(self, rule: Rule, item: Compute, variables: dict[Variable, Typed]) -> Typed:
        function = item.function
        assert isinstance(function, Calculation)
        inputs = {}
        for parameter, term in zip(function.parameters, item.args, strict=False):
            typed = of_value(term) if isinstance(term, Value) else variables[term]  # type: ignore[index]
            inputs[parameter] = replace(typed, number=times(parameter, 1 / typed.unit.size))
        name = self._name(rule.head.predicate) if item.args[-1] in rule.head.args else ""
        typed = Dimensions(inputs, _PERCENTAGE.search(name) is not None).typed(function.written)
        period = self._period(rule.head.predicate) if name else None
        if period is not None and typed.unit.per not in (None, period):
            typed = replace(typed, unit=typed.unit.without_rate())  # 12 times a sum per month is an annual one.
        typed = as_converted_by_hand(typed, function.written, name)
        if typed.is_ratio and "percent" in name:
            typed = Typed(times(typed.number, Fraction(100)), named("%"))
        whole = in_whole_money(typed.unit)
        return replace(
            typed,
            number=converted(replace(typed, is_loose=False), replace(typed, unit=whole)),
            unit=whole,
            period=period or typed.period,
        )

    def _target(self, rule: Rule, result: Variable, typed: Typed) -> Typed:
        """All the rules for one figure give it in one unit."""
        if result not in rule.head.args:
            return typed
        return self.typed_at((rule.head.predicate, rule.head.args.index(result)))

    def _aggregate(self, item: Aggregate) -> tuple[Typed, Aggregate]:
        function = item.function
        typed = Typed(_ANY_NUMBER, PLAIN)
        if function.fold is not Fold.COUNT:
            typed = self.typed_at((function.members, len(item.args) + function.width - 2))
        if typed.unit == DATE and function.fold in (Fold.SUM, Fold.MEAN):
            raise TroubleError(0, "dates cannot be added up", "Take the number of days between two dates first.")
        return replace(typed, is_loose=typed.is_loose or typed.is_open), Aggregate(
            replace(function, notation=typed.unit), item.args
        )

    def settled(self, rule: Rule) -> Rule:
        """Returns the rule with its units made to fit. Raises ConflictError where they cannot."""
        head = rule.head
        if any(isinstance(term, Value) for term in head.args) and not head.negated:
            head = head.at(tuple(self._constant(rule, position) for position in range(len(head.args))))
        if not rule.functions and not rule.comparisons:
            return rule._replace(head=head)
        functions: list[BodyItem] = []
        variables, sources = self._typed_variables(rule, functions, is_final=True), _sources(rule)
        each, body = iter(functions), list[BodyItem]()
        for item in rule.body:
            if isinstance(item, Compare):
                try:
                    body += self._comparison(item, variables, sources, len(body))
                except TroubleError as trouble:
                    raise ConflictError(rule.sentence or self._first_use(rule.head), trouble) from None
            else:
                body.append(next(each) if isinstance(item, Compute | Aggregate) else item)
        return rule._replace(head=head, body=tuple(body))

    def _first_use(self, literal: Literal) -> int:
        return next(
            (
                rule.sentence
                for rule in self._rules
                if any(one.predicate == literal.predicate for one in rule.conditions) and rule.sentence
            ),
            0,
        )

    def _constant(self, rule: Rule, position: int) -> Term:
        term = rule.head.args[position]
        if type(term) is not Value or term.dimension or not (rule.body or not term.amount):
            return term
        unit = self.typed_at((rule.head.predicate, position)).unit
        amount = as_amount(Fraction(term.amount) * unit.size)
        return Value(amount, unit.dimension, unit.spell(amount, amount)) if unit != PLAIN else term

    def _comparison(
        self, item: Compare, variables: dict[Variable, Typed], sources: dict[Term, Place], number: int
    ) -> list[BodyItem]:
        """Returns the comparison with both sides in one dimension, after any conversion that this takes."""
        terms = [item.left, item.right]
        sides = [of_value(term) if type(term) is Value else variables.get(term) for term in terms]  # type: ignore[arg-type]
        if terms[0] == terms[1] or not all(side is not None and not side.is_open for side in sides):
            return [item]
        typed = [side for side in sides if side is not None]
        figures = [side for side, term in zip(typed, terms, strict=True) if isinstance(term, Variable)]
        target = common(typed) if len(figures) != 1 or (figures[0].is_loose and not figures[0].is_ratio) else figures[0]
        items: list[BodyItem] = []
        for place, (term, side) in enumerate(zip(list(terms), typed, strict=True)):
            amount = times(converted(side, target, "compared with"), target.unit.size)
            if isinstance(term, Value):
                terms[place] = Value(as_amount(evaluate(amount, {})), target.unit.dimension, term.text)
                continue
            dimensions = self._dimensions_at(sources[term]) if term in sources else {side.unit.dimension}
            if amount != term or dimensions != {target.unit.dimension}:
                assert isinstance(term, Variable)
                terms[place] = Variable(f"{term.name}{number}")
                items.append(Compute(Calculation((term,), amount, target.unit, term), (term, terms[place])))
        return [*items, Compare(item.comparator, *terms)]


def _computing(item: Compute, number: Expression, unit: Unit) -> Compute:
    assert isinstance(item.function, Calculation)
    return Compute(replace(item.function, expression=times(number, unit.size), notation=unit), item.args)


def _sources(rule: Rule) -> dict[Term, Place]:
    """Returns the first place that gives each variable its value."""
    found: dict[Term, Place] = {}
    for literal in rule.positive:
        for position, term in enumerate(literal.args):
            if isinstance(term, Variable):
                found.setdefault(term, (literal.predicate, position))
    return found


def uses_of(rule: Rule) -> list[Predicate]:
    """Returns the predicates that the rule rests on."""
    return [item.function.members if isinstance(item, Aggregate) else item.literal.predicate for item in rule.body]
