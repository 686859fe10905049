"""Faults in a rulebook's figures: in their bands, and in things that have two values or none."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sorites.compile.calculation.slices import conditions_of
from sorites.compile.compiled import CompiledRulebook
from sorites.engine.instances import instances
from sorites.english.writer import Writer
from sorites.explain.doubts import divides_by_zero
from sorites.kernel.steps import Derivation
from sorites.logic import (
    ANY,
    UNDEFINED,
    Aggregate,
    Constant,
    FigureGiven,
    Literal,
    Positive,
    Predicate,
    Row,
    Rule,
)
from sorites.logic.values import INFINITY, Inexact
from sorites.queries.bands import Bands
from sorites.queries.faults import Fault
from sorites.queries.supposing import Supposer

_LISTED = 5  # things with the same fault in one figure, before the rest are counted


class FigureFault(NamedTuple):
    kind: Fault
    message: str
    sentences: Iterable[int]


class FigureInspector:
    def __init__(self, compiled: CompiledRulebook, writer: Writer) -> None:
        self._compiled, self._writer, self._model = compiled, writer, compiled.prover.model

    def faults(self) -> Iterator[FigureFault]:
        written = self._compiled.theory.written
        given = dict.fromkeys(rule.head.predicate for rule in written if rule.body and rule.sentence)
        figures = [one.key for one in self._compiled.single_valued if one.key in given and one.arity == 2]
        supposer = Supposer(written if figures else (), self._compiled.vocabulary)
        for figure in dict.fromkeys(figures):
            bands = Bands(figure, self._compiled, supposer)
            name = self._name(figure)
            for is_gap, where, sentences in bands.faults():
                if is_gap:
                    yield FigureFault(Fault.GAP, f"no rule gives {name} where {where}", sentences)
                else:
                    yield FigureFault(Fault.OVERLAP, f"both give {name}, and differ, where {where}", sentences)
            yield from self._without_value(figure, supposer, bands.sentences)
            yield from self._dividing_by_zero(figure, supposer.giving(figure))
        yield from self._two_values()

    def _name(self, figure: Predicate) -> str:
        part = self._compiled.vocabulary.phrase(figure).part
        return f"the {part.text}" if part and part.text else f"'{self._writer.wording(Literal(figure, (ANY, ANY)))}'"

    def _sought(self, figure: Predicate, subject: Constant) -> str:
        return (
            self._writer.sought(Literal(figure, (subject, ANY)))
            or f"{self._name(figure)} of {self._writer.term(subject)}"
        )

    def _two_values(self) -> Iterator[FigureFault]:
        by_figure: dict[Predicate, list[list[Literal]]] = {}
        for rival in self._compiled.rival_values:
            by_figure.setdefault(rival.facts[0].predicate, []).append(rival.facts)
        for figure, rivals in by_figure.items():
            for facts in rivals[:_LISTED]:
                own = [fact for fact in facts if fact.predicate == figure]
                values = " and ".join(self._writer.term(fact.args[1]) for fact in own[:_LISTED])
                message = f"{self._sought(figure, facts[0].row[0])} has more than one value: {values}"
                yield FigureFault(Fault.TWO_VALUES, message, [self._sentence_of(fact) for fact in own[:_LISTED]])
            yield from self._rest(Fault.TWO_VALUES, figure, len(rivals))

    def _sentence_of(self, fact: Literal) -> int:
        """Returns the last sentence in the fact's proof, which is the one that gives its figure."""
        proof = self._compiled.prover.certify([fact])
        derivations = (step for step in reversed(proof.steps) if isinstance(step, Derivation))
        return next((step.sentence for step in derivations if step.sentence), 0)

    def _rest(self, kind: Fault, figure: Predicate, cases: int) -> Iterator[FigureFault]:
        if cases > _LISTED:
            yield FigureFault(kind, f"the same holds of {self._name(figure)} in {cases - _LISTED:,} more cases", ())

    def _without_value(self, figure: Predicate, supposer: Supposer, banded: set[int]) -> Iterator[FigureFault]:
        """Yields each thing that misses all of a figure's bands, has nothing to average, or needs it for another."""
        rules, expecting = supposer.giving(figure), dict[Rule, None]()
        for rule in rules:
            body = conditions_of(rule)
            if len(banded) > 1 and rule.sentence in banded:
                body = tuple(item for item in body if not supposer.is_test(item.literal))
            elif not any(isinstance(item, Aggregate) for item in rule.body):
                continue
            expecting[Rule(Literal(figure, rule.head.args[:1]), body)] = None
        for rule in self._compiled.theory.written:
            lacking = [one for one in rule.negative if one.predicate == FigureGiven(figure)]
            if lacking and UNDEFINED in rule.positive and isinstance(rule.head.predicate, str):
                expecting[Rule(lacking[0], tuple(one for one in rule.body if one != Positive(UNDEFINED)))] = None
        valued = {subject for subject, _ in self._model.possible[figure, 2, False]}
        subjects = sorted({subject for rule in expecting for subject in self._subjects(rule)} - valued)
        for subject in subjects[:_LISTED]:
            yield FigureFault(
                Fault.NO_VALUE, f"no rule gives {self._sought(figure, subject)}", [one.sentence for one in rules]
            )
        yield from self._rest(Fault.NO_VALUE, figure, len(subjects))

    def _subjects(self, rule: Rule) -> Iterator[Constant]:
        """Yields the things that surely meet the rule's body. A body that does not say what they are has none."""
        model = self._model

        def rows(pattern: Literal) -> Collection[Row]:
            return model.sure[pattern.signature].matching(pattern.args)

        if not rule.ranging:
            for binding in instances(model, rule, {}, rule.positive, rows, lambda one: not model.is_possible(one)):
                yield rule.head.pattern(binding).row[0]

    def _dividing_by_zero(self, figure: Predicate, rules: list[Rule]) -> Iterator[FigureFault]:
        if not any(rule.functions for rule in rules):
            return
        rows = self._model.sure[figure, 2, False]
        unbounded = sorted(row for row in rows if type(row[1]) is Inexact and row[1].upper == INFINITY)
        for row in unbounded[:_LISTED]:
            steps = self._compiled.prover.certify([Literal(figure, row)]).steps
            if isinstance(last := steps[-1], Derivation) and any(
                divides_by_zero(steps[one].literal) for one in last.premises
            ):
                message = f"{self._sought(figure, row[0])} cannot be worked out, since it divides by zero"
                yield FigureFault(Fault.NO_VALUE, message, [last.sentence])
