"""Finds bands that overlap or leave a gap, by making up things at and between their limits and solving the rules.

So exceptions, "otherwise" and the links between wordings count just as they do in an answer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations, groupby, islice, product
from math import prod
from typing import NamedTuple

from sorites.compile.calculation.checker import uses_of
from sorites.compile.calculation.slices import conditions_of
from sorites.compile.compiled import CompiledRulebook
from sorites.engine.graph import components
from sorites.engine.model import Model
from sorites.english.phrases import Vocabulary
from sorites.english.writer import Writer
from sorites.errors import LimitError
from sorites.logic import (
    ANY,
    UNDEFINED,
    Absent,
    Aggregate,
    Comparator,
    Constant,
    Literal,
    Predicate,
    Rule,
    Theory,
    Unknown,
    Value,
    Variable,
)
from sorites.logic.terms import Auxiliary
from sorites.queries.scales import Scales
from sorites.queries.supposing import SUBJECT, Supposer, Supposition

_MAX_TRIALS = 5000  # for one figure
_SOME_AMOUNT = Value(Decimal(7919), "", "7919")  # It is a prime, so that two results are seldom the same by chance.


@dataclass(frozen=True, slots=True)
class Applying(Auxiliary):
    """Holds of a thing and of a sentence's number, if that sentence's conditions do. `Giving` has its result too."""


@dataclass(frozen=True, slots=True)
class Giving(Auxiliary):
    pass


class BandFault(NamedTuple):
    is_gap: bool
    where: str  # the figures that show it, such as "the weight is 5.5 kg"
    sentences: tuple[int, ...]


class _Sweep(NamedTuple):
    """Things that are alike but for the figures that are tested."""

    facts: tuple[Literal, ...]
    inputs: tuple[Literal, ...]
    tested: tuple[Literal, ...]  # Each has ANY for its value.


class _Trial(NamedTuple):
    name: str
    values: tuple[Value, ...]  # one for each figure that its sweep tests


def _number(sentence: int) -> Value:
    return Value(Decimal(sentence), "", "")


class Bands:
    """The rules for one figure, and the figures that they test."""

    def __init__(self, figure: Predicate, compiled: CompiledRulebook, supposer: Supposer) -> None:
        self._figure, self._compiled, self._supposer = figure, compiled, supposer
        self._rules = [rule for rule in supposer.giving(figure) if isinstance(rule.head.args[0], Variable)]
        self._limits: dict[Predicate, set[Value]] = {}
        self._points: set[tuple[Predicate, object]] = set()  # the limits that a figure has to equal
        self._sweeps: dict[_Sweep, None] = {}
        self.sentences: set[int] = set()  # those that test a figure
        for rule in self._rules if len({rule.sentence for rule in self._rules}) > 1 else ():
            for supposition in supposer.suppositions(rule):
                if supposition.tests:
                    self.sentences.add(rule.sentence)
                    self._note(supposition)

    def _note(self, supposition: Supposition) -> None:
        tested: dict[Literal, None] = {}
        for literal, test in supposition.tests:
            figure = self._supposer.wordings(literal.predicate)[0]
            assert isinstance(test.right, Value)
            self._limits.setdefault(figure, set()).add(test.right)
            if test.comparator is Comparator.EQUAL:
                self._points.add((figure, test.right.amount))
            tested[Literal(figure, (literal.args[0], ANY))] = None
        if all(isinstance(one.args[0], Variable) for one in tested):
            self._sweeps[_standardised(_Sweep(supposition.facts, supposition.inputs, tuple(tested)))] = None

    def faults(self) -> list[BandFault]:
        sources = {figure: self._supposer.sources(figure) for figure in self._limits}
        are_tied = any(not one.isdisjoint(other) for one, other in combinations(sources.values(), 2))
        are_mixed = any(len({limit.dimension for limit in limits}) > 1 for limits in self._limits.values())
        if not self._sweeps or are_tied or are_mixed or any(self._figure in its for its in sources.values()):
            return []  # Made-up values of these figures might be ones that nothing can have together.
        trials = dict(self._trials())
        tied = set[Predicate]().union(*sources.values())
        facts = [fact for sweep, its in trials.items() for trial in its for fact in self._facts(sweep, trial, tied)]
        try:
            model = Model(self._theory(facts))
        except LimitError:
            return []  # A made-up input took a result out of range.
        found: dict[tuple[bool, tuple[int, ...]], BandFault] = {}
        for sweep, its in trials.items():
            for fault in (*self._overlaps(model, sweep, its), *self._gaps(model, sweep, its)):
                found.setdefault((fault.is_gap, fault.sentences), fault)
        return sorted(found.values(), key=lambda fault: fault.sentences)

    def _trials(self) -> Iterator[tuple[_Sweep, list[_Trial]]]:
        scales, room = Scales(self._compiled, self._supposer), _MAX_TRIALS
        values = {figure: scales.trials(figure, limits) for figure, limits in self._limits.items()}
        for number, sweep in enumerate(self._sweeps):
            axes = [values[one.predicate] for one in sweep.tested]
            if (size := prod(map(len, axes))) <= room:
                room -= size
                yield sweep, [_Trial(f"\0{number} {place}", each) for place, each in enumerate(product(*axes))]

    def _facts(self, sweep: _Sweep, trial: _Trial, tied: set[Predicate]) -> Iterator[Rule]:
        def named(literal: Literal) -> Literal:
            return literal.pattern({one: trial.name + one.name * (one != SUBJECT) for one in literal.variables})

        yield from (Rule(named(fact)) for fact in sweep.facts)
        for literal, value in zip(sweep.tested, trial.values, strict=True):
            yield Rule(literal.at((named(literal).args[0], value)))
        for literal in sweep.inputs:
            if len(literal.args) == 2 and self._supposer.wordings(literal.predicate)[0] not in tied:
                yield Rule(literal.at((named(literal).args[0], self._sample(literal))))

    def _sample(self, literal: Literal) -> Constant:
        values: Sequence[Constant] = list(islice(self._compiled.prover.model.sure[literal.signature].by_objects, 20))
        return max((one for one in values if type(one) is Value and one.amount), default=_SOME_AMOUNT)

    def _theory(self, facts: Sequence[Rule]) -> Theory:
        """Returns the rules that the figure rests on. The tested figures are stated, and so not worked out."""
        supposed = {wording for figure in self._limits for wording in self._supposer.wordings(figure)}
        doubts = [Unknown(one.rule).guarded() for one in self._compiled.ambiguities]
        by_head: dict[Predicate, list[Rule]] = {}
        for rule in (*self._supposer.rules, *doubts, Rule(UNDEFINED, (Absent(UNDEFINED),))):
            if rule.head.predicate not in supposed or not rule.sentence:
                by_head.setdefault(rule.head.predicate, []).append(rule)
        groups = components(
            [self._figure], lambda one: [used for rule in by_head.get(one, ()) for used in uses_of(rule)]
        )
        rules = [rule for members in groups for member in members for rule in by_head.get(member, ())]
        for rule in self._rules:
            subject, number = rule.head.args[0], _number(rule.sentence)
            rules.append(rule._replace(head=Literal(Applying(), (subject, number)), body=conditions_of(rule)))
            rules.append(rule._replace(head=Literal(Giving(), (subject, number, rule.head.args[1]))))
        return Theory([*rules, *facts], self._compiled.theory.world)

    def _overlaps(self, model: Model, sweep: _Sweep, trials: Sequence[_Trial]) -> Iterator[BandFault]:
        for trial in trials:
            rows = model.sure[Giving(), 3, False].matching((trial.name, ANY, ANY))
            given = sorted((_sentence(number), value.amount) for _, number, value in rows if type(value) is Value)
            for (one, amount), (other, other_amount) in combinations(given, 2):
                if one != other and amount != other_amount and not self.sentences.isdisjoint((one, other)):
                    yield BandFault(False, self._where(sweep, trial), (one, other))

    def _gaps(self, model: Model, sweep: _Sweep, trials: Sequence[_Trial]) -> Iterator[BandFault]:
        """Yields each stretch of one figure that has no result, and that lies between two sentences' bands."""

        def applying(trial: _Trial) -> set[int]:
            return {_sentence(number) for _, number in model.possible[Applying(), 2, False].matching((trial.name, ANY))}

        def is_covered(trial: _Trial) -> bool:
            return bool(applying(trial) or model.possible[self._figure, 2, False].matching((trial.name, ANY)))

        for axis, tested in enumerate(sweep.tested):
            lines: dict[tuple[Value, ...], list[_Trial]] = {}
            for trial in trials:
                lines.setdefault((*trial.values[:axis], *trial.values[axis + 1 :]), []).append(trial)
            for line in lines.values():
                runs = [list(run) for _, run in groupby(line, key=is_covered)]
                for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
                    ends = (before[-1], after[0])
                    is_list = all((tested.predicate, end.values[axis].amount) in self._points for end in ends)
                    sentences = applying(ends[0]) ^ applying(ends[1])
                    if not is_covered(run[0]) and not is_list and len(sentences) > 1:
                        yield BandFault(True, self._where(sweep, run[0]), tuple(sorted(sentences)))

    def _where(self, sweep: _Sweep, trial: _Trial) -> str:
        writer = Writer(self._compiled.vocabulary)
        claims = [
            self._worded(one.predicate, value, writer) for one, value in zip(sweep.tested, trial.values, strict=True)
        ]
        claims += [
            writer.clause(fact.pattern({SUBJECT: "it"}))
            for fact in sweep.facts
            if _is_telling(fact, self._compiled.vocabulary)
        ]
        return " and ".join(claims)

    def _worded(self, figure: Predicate, value: Value, writer: Writer) -> str:
        if (working := self._supposer.workings.get(figure)) is not None:
            last = working.functions[-1]
            if isinstance(last, Aggregate):
                return writer.clause(last.literal.at((*["it"] * (len(last.args) - 1), value)))
            return f"the figure that is tested is {value.text}"
        phrase = self._compiled.vocabulary.find(figure)
        if phrase is not None and phrase.part is not None and phrase.part.text:
            is_plural = phrase.part.text.endswith("s") and not phrase.part.key.endswith("s")
            return f"the {phrase.part.text} {'are' if is_plural else 'is'} {value.text}"
        return writer.clause(Literal(figure, ("it", value)))


def _sentence(number: Constant) -> int:
    assert isinstance(number, Value)
    return int(number.amount)


def _is_telling(fact: Literal, vocabulary: Vocabulary) -> bool:
    """Whether the fact is about the subject alone, and says more than what kind of thing it is."""
    phrase = vocabulary.find(fact.predicate)
    return phrase is not None and phrase.kind is None and fact.variables == [SUBJECT] and phrase.part is None


def _standardised(sweep: _Sweep) -> _Sweep:
    """Numbers the variables in order, so that the rows of one table share a sweep."""
    names = {SUBJECT: SUBJECT, ANY: ANY}

    def each(literals: Sequence[Literal]) -> tuple[Literal, ...]:
        for variable in (one for literal in literals for one in literal.variables):
            names.setdefault(variable, Variable(f" {len(names)}"))
        renamed = (
            one.at(tuple(names[term] if isinstance(term, Variable) else term for term in one.args)) for one in literals
        )
        return tuple(dict.fromkeys(renamed))

    facts, tested = each(sweep.facts), each(sweep.tested)
    return _Sweep(facts, each(sweep.inputs), tested)
