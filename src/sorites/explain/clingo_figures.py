"""The export to clingo of a rulebook that calculates. It refuses whatever could give other answers than ours."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from sorites.compile.calculation.checker import uses_of
from sorites.compile.reading import Reading
from sorites.engine.graph import components
from sorites.engine.model import Model
from sorites.errors import LimitError
from sorites.explain.clingo import BASES, ClingoProgram
from sorites.explain.integers import IntegerWriter, Scaled, UnexportableError, within_range
from sorites.logic import (
    UNDEFINED,
    Absent,
    Aggregate,
    Compare,
    Compute,
    FigureGiven,
    Literal,
    Predicate,
    Row,
    Rule,
    Term,
    Theory,
    Value,
    Variable,
)
from sorites.logic.functions import Calculation, Fold, Possibly
from sorites.logic.terms import Auxiliary
from sorites.logic.values import DATE, UnknownValue

_FOLDS = {Fold.COUNT: "#sum", Fold.SUM: "#sum", Fold.LEAST: "#min", Fold.GREATEST: "#max"}  # A count adds up ones.


@dataclass(frozen=True, slots=True)
class Worked(Auxiliary):
    """Holds of the arguments of one item of a rule, in each case where the rule gets as far as that."""

    rule: Rule
    place: int


class CalculatingProgram(ClingoProgram):
    """It solves the rules first, to learn the scale that each dimension needs and that no integer overflows."""

    def __init__(self, reading: Reading) -> None:
        self._scales: dict[str, int] = {}
        super().__init__(reading)
        whole = reading.compiled.theory
        known = [rule for rule in whole.written if UNDEFINED not in (rule.head, *rule.positive)]
        used = {literal.predicate for rule in known for literal in rule.conditions}
        rules = [
            rule for rule in known if not isinstance(rule.head.predicate, FigureGiven) or rule.head.predicate in used
        ]
        self._theory = Theory(rules, whole.world, whole.entities, whole.tabled)
        self._check_operations()
        self._model = Model(self._theory.extended(trace for rule in rules for trace in _traces(rule)))
        self._check_answers()
        values = {term for rows in self._model.sure.values() for row in rows for term in row} | self._theory.constants
        for value in (one for one in values if isinstance(one, Value) and not isinstance(one, UnknownValue)):
            self._scales[value.dimension] = math.lcm(self._scale(value.dimension), Fraction(value.amount).denominator)
        self._notes = ["% The scales, and that no integer overflows, hold for these facts. Export again for others."]
        self._notes += [
            _note(dimension, scale) for dimension, scale in sorted(self._scales.items()) if dimension or scale > 1
        ]

    def _number_values(self) -> None:
        """Results have to be numbered too, so that waits until the rules are solved."""

    def _scale(self, dimension: str) -> int:
        return self._scales.get(dimension, 1)

    def _integer(self, value: Value) -> int:
        return within_range(int(Fraction(value.amount) * self._scale(value.dimension)))

    @contextmanager
    def _naming(self, rule: Rule) -> Iterator[None]:
        try:
            yield
        except UnexportableError as error:
            source = self._reading.sources[rule.sentence - 1].source if rule.sentence else "the wording"
            raise LimitError(f"{source}: the export to clingo cannot hold {error}") from None

    def _check_operations(self) -> None:
        """Refuses what no facts could make fit, so that such a cause is the one that is named."""
        uses: dict[Predicate, list[Predicate]] = {}
        for rule in self._theory.written:
            uses.setdefault(rule.head.predicate, []).extend(uses_of(rule))
        groups = {one: members for members in components(uses, lambda one: uses.get(one, ())) for one in members}
        for rule in self._theory.written:
            with self._naming(rule):
                for item in rule.functions:
                    if isinstance(item.function, Calculation):
                        inputs = dict.fromkeys(item.function.parameters, Scaled("N", 1, ()))
                        IntegerWriter().result(item.function.expression, inputs, 1, 0)
                    elif isinstance(item, Aggregate) and item.function.fold not in _FOLDS:
                        raise UnexportableError("a mean")
                    elif isinstance(item, Aggregate) and item.function.members in groups[rule.head.predicate]:
                        raise UnexportableError("a total that rests on other things' totals")

    def _check_answers(self) -> None:
        """Clingo has no third truth value. A figure that is not known is left out, but no claim may turn on one."""
        ours, theirs = self._reading.compiled.prover.model, self._model
        for rule in self._theory.written:
            signature = rule.head.signature
            if not rule.body or not isinstance(rule.head.predicate, str):
                continue
            undecided = ours.possible[signature].beyond(ours.sure[signature]) if signature in ours.undecided else ()
            differing = [row for row in undecided if not any(isinstance(term, Value) for term in row)]
            differing += [
                *theirs.possible[signature].beyond(ours.sure[signature]),
                *ours.sure[signature].beyond(theirs.sure[signature]),
            ]
            if differing:
                with self._naming(rule):
                    raise UnexportableError(
                        f"an unknown, such as whether {self._writer.clause(rule.head.at(min(differing)))}"
                    )

    def _rule(self, rule: Rule) -> str:
        with self._naming(rule):
            arithmetic, body = IntegerWriter(), []
            for place, item in enumerate(rule.body):
                cases = list(self._model.sure[Worked(rule, place), len(item.literal.args), False])
                if any(isinstance(term, UnknownValue) for case in cases for term in case):
                    raise UnexportableError("a result that is not known, since one of its figures has two values")
                if isinstance(item, Compute):
                    body.append(self._calculation(rule, item, cases, arithmetic))
                elif isinstance(item, Aggregate):
                    body.append(self._aggregate(item, cases, arithmetic))
                else:
                    if isinstance(item, Compare) and any(len(set(map(_dimension, case))) > 1 for case in cases):
                        raise UnexportableError("a comparison of figures in different units")
                    body.append("not " * isinstance(item, Absent) + self.atom(item.literal))
            body += [*arithmetic.assignments, *(f"entity({self._term(variable)})" for variable in rule.ranging)]
            return self.atom(rule.head) + (f" :- {', '.join(body)}." if body else ".")

    def _scaled(self, text: str, terms: list[Term], usual: str) -> Scaled:
        """Returns an input, from what it is in each case. With no case, its dimension is the `usual` one."""
        values = [term for term in terms if isinstance(term, Value)]
        scales = {self._scale(value.dimension) for value in values} or {self._scale(usual)}
        if len(scales) > 1 or len(values) < len(terms):
            raise UnexportableError("a figure that is given in different units")
        return Scaled(text, scales.pop(), list(map(self._integer, values)))

    def _calculation(self, rule: Rule, item: Compute, cases: list[Row], arithmetic: IntegerWriter) -> str:
        function = item.function
        assert isinstance(function, Calculation)
        inputs = {
            parameter: self._scaled(self._term(term), [case[place] for case in cases], self._usual(rule, term))
            for place, (parameter, term) in enumerate(zip(function.parameters, item.args, strict=False))
        }
        result = arithmetic.result(function.expression, inputs, self._scale(function.notation.dimension), len(cases))
        return f"{self._term(item.args[-1])} = {result}"

    def _usual(self, rule: Rule, term: Term) -> str:
        for item in rule.functions:
            if item.args[-1] == term and not isinstance(item.function, Possibly):
                return item.function.notation.dimension
        checker = self._reading.compiled.checker
        places = ((one.predicate, one.args.index(term)) for one in rule.positive if term in one.args)
        return next((checker.typed_at(place).unit.dimension for place in places if checker), _dimension(term) or "")

    def _aggregate(self, item: Aggregate, cases: list[Row], arithmetic: IntegerWriter) -> str:
        function, total = item.function, arithmetic.name()
        *member, value = own = [Variable(f"E_{place}") for place in range(function.width)]
        members = Literal(function.members, (*item.args[:-1], *own))
        rows = self._model.sure[members.signature]
        values = self._scaled(total, [row[-1] for row in rows], function.notation.dimension)
        if function.fold in (Fold.COUNT, Fold.SUM):
            for case in cases:  # Clingo may add them in any order.
                within_range(
                    sum(
                        abs(self._integer(one))
                        for *_, one in rows.matching(function.pattern(case[:-1]).args)
                        if isinstance(one, Value)
                    )
                )
        totals = [int(Fraction(one.amount) * values.scale) for *_, one in cases if isinstance(one, Value)]
        scale = self._scale(function.notation.dimension)
        result = arithmetic.result(value, {value: values._replace(each=totals)}, scale, len(cases))
        elements = f"{', '.join(map(self._term, (value, *member)))} : {self.atom(members)}"
        # The least and the greatest of nothing are #sup and #inf, and to us they have no value.
        finite = f", #inf < {total}, {total} < #sup" if function.fold in (Fold.LEAST, Fold.GREATEST) else ""
        return f"{total} = {_FOLDS[function.fold]} {{ {elements} }}{finite}, {self._term(item.args[-1])} = {result}"


def _dimension(term: Term) -> str | None:
    return term.dimension if isinstance(term, Value) else None


def _traces(rule: Rule) -> Iterator[Rule]:
    """Yields a rule for each function and comparison. It leaves out the tests, which clingo may make afterwards."""
    for place, item in enumerate(rule.body):
        if isinstance(item, Compute | Aggregate | Compare):
            later = [one for one in rule.functions if rule.body.index(one) > place and not isinstance(item, Compare)]
            body = [one for one in rule.body if one not in later and not isinstance(one, Compare | Absent)]
            yield Rule(Literal(Worked(rule, place), item.literal.args), tuple(body), rule.origin)


def _note(dimension: str, scale: int) -> str:
    if dimension == DATE:
        return "% A date is the number of its day, counting 1 January of the year 1 as 1."
    unit = BASES.get(dimension, dimension) or "plain numbers"
    return f"% Figures in {unit} are " + ("whole numbers." if scale == 1 else f"multiplied by {scale}.")


def program_for(reading: Reading) -> ClingoProgram:
    """Returns the export that suits the rulebook. Its `lines` raise LimitError for what clingo cannot hold."""
    is_plain = not any(rule.functions or rule.head == UNDEFINED for rule in reading.compiled.theory.written)
    return ClingoProgram(reading) if is_plain else CalculatingProgram(reading)
