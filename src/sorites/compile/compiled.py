"""A rulebook as a program: what it states, and the links that its wording brings."""

from collections import ChainMap
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from sorites.compile.ambiguities import Ambiguities, describe
from sorites.compile.bearing.bearings import Bearings
from sorites.compile.bearing.screening import may_have_asides
from sorites.compile.links.adjectives import keep_adjectives
from sorites.compile.links.collector import Ambiguity
from sorites.compile.links.linking import link
from sorites.compile.links.units import Units, calculates
from sorites.compile.lone_figures import lone_figures, uncounted
from sorites.compile.near_misses import NearMisses
from sorites.compile.one_value import OneValue, RivalValues, repeated_values, single_valued
from sorites.compile.results import UnitsError
from sorites.compile.second_readings import SecondReadings, may_be_reread
from sorites.compile.stated import Stated
from sorites.compile.unsaid import open_quotations
from sorites.document.sentences import Sentence
from sorites.engine.prover import Prover
from sorites.english.phrases import Name, Phrase, Vocabulary
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import TroubleError
from sorites.english.writer import Writer
from sorites.logic import Constant, FromQuestion, Literal, Predicate, Rule, Theory, Unknown, Value, World

if TYPE_CHECKING:
    from sorites.compile.calculation.checker import UnitChecker


class CompiledRulebook:
    """A theory with the words to write it in. It is solved when an answer is first needed."""

    def __init__(
        self,
        theory: Theory,
        ambiguities: Sequence[Ambiguity],
        vocabulary: Vocabulary,
        units: Units,
        checker: "UnitChecker | None" = None,
    ) -> None:
        """Only a rulebook that calculates has a `checker`, and then that has settled its units already."""
        self.checker = checker
        self._unheld: CompiledRulebook | None = None
        self.theory, self.ambiguities, self.vocabulary, self.units = theory, ambiguities, vocabulary, units

    @cached_property
    def prover(self) -> Prover:
        return Prover(self.theory)

    @cached_property
    def near_misses(self) -> NearMisses:
        return NearMisses(self.theory, self.vocabulary)

    @cached_property
    def bearings(self) -> Bearings:
        return Bearings(self.prover)

    @cached_property
    def may_have_asides(self) -> bool:
        return may_have_asides(self.vocabulary)

    @cached_property
    def _caution(self) -> Ambiguities:
        return Ambiguities(self.theory, self.ambiguities)

    def ambiguity_about(self, goal: Literal, writer: Writer) -> TroubleError | None:
        """Returns why the answer about `goal` must be refused, if it hangs on how some wording is meant."""
        ambiguity = self._caution.bearing_on(goal, self.prover) if self.ambiguities else None
        if ambiguity is not None:
            return describe(ambiguity, writer)
        return self._second_readings.trouble_about(goal) if self.units.measures else None

    @cached_property
    def _second_readings(self) -> SecondReadings:
        return SecondReadings(self.prover.model, self.units.measures)

    @cached_property
    def single_valued(self) -> list[Phrase]:
        """The figures of which each thing has just one."""
        figures = [self.vocabulary.phrase(key) for measure in self.units.measures for key, _ in measure.places]
        return single_valued(figures, self._worked_out)

    @cached_property
    def _one_value(self) -> OneValue:
        return OneValue(self.prover.model, self.single_valued)

    @property
    def rival_values(self) -> list[RivalValues]:
        return self._one_value.rivals

    @property
    def _worked_out(self) -> set[Predicate]:
        """The figures that calculations give or take. Each has one value, even if it is a bill or a deposit."""
        rules = [rule for rule in self.theory.written if rule.functions] if self.checker else []
        return {literal.predicate for rule in rules for literal in (rule.head, *rule.positive)}

    def held_to_one_value(self, *goals: Literal) -> "CompiledRulebook":
        """Returns a rulebook in which each goal is contradictory wherever it turns on a figure that has two values."""
        rules = [rule for goal in goals if self.units.measures for rule in self._one_value.contradictions(goal)]
        if not rules:
            return self
        held = self.with_theory(self.theory.extended(rules), self.vocabulary)
        held._unheld = self.as_written
        return held

    @property
    def as_written(self) -> "CompiledRulebook":
        """This rulebook without the rules that `held_to_one_value` added."""
        return self._unheld or self

    def with_theory(self, theory: Theory, vocabulary: Vocabulary) -> "CompiledRulebook":
        return CompiledRulebook(theory, self.ambiguities, vocabulary, self.units, self.checker)

    def has_rivals_beyond(self, subjects: Collection[str]) -> bool:
        """Returns whether anything but one of the `subjects` has two values for a figure, or breaks a stated limit."""
        if not self.units.measures:
            return False
        return self._one_value.has_broken_bounds or any(one.subject not in subjects for one in self.rival_values)

    def with_several_values(self) -> set[Constant]:
        """Returns the things that have two facts for a figure which has one value, even if their amounts agree."""
        return {subject for phrase in self.single_valued for subject in repeated_values(self.prover.model, phrase)}

    @property
    def may_reread_cells(self) -> bool:
        """Whether some answer might be refused because a figure can be taken in a second way."""
        measures = self.units.measures
        return bool(measures) and (any(map(may_be_reread, measures)) or bool(self._second_readings))

    def unit_clash(self) -> tuple[Value, Value, int] | None:
        """Returns two figures that would be compared and cannot be, with the sentence that states the second, or 0."""
        if self.checker is not None:
            return None
        return next(filter(None, (measure.clash() for measure in self.units.measures)), None)


def linked(stated: Stated, world: World, question: Meaning | None = None) -> CompiledRulebook:
    """Adds the links. The words of a `question` may bring rules and links of their own."""
    records, rules, vocabulary = stated.records, list(stated.rules), stated.vocabulary.copy()
    ambiguous = [rule for meaning in stated.meanings for rule in meaning.ambiguities]
    asked: set[str] = set()
    if question is not None:
        rules += [rule.from_origin(FromQuestion()) for rule in question.rules]
        ambiguous += question.ambiguities
        for entry in question.entries:
            asked.add(entry.key)
            if entry.key not in records.names:
                vocabulary.add(entry)
            elif isinstance(entry, Name) and entry.possessive:
                vocabulary.add(records.names[entry.key]._replace(possessive=entry.possessive))
    glosses = [meaning.gloss for meaning in stated.meanings if meaning.gloss]
    links, ambiguities, units = link(
        rules, ambiguous, records.samples, vocabulary, world, asked, records.facts, glosses
    )
    ambiguities = [*ambiguities, *(Ambiguity(rule, rule, advice=advice) for rule, advice in stated.unsettled)]
    tabled = {rule.head.predicate for rule in records.samples}
    rules, doubts = keep_adjectives([*rules, *links], stated.meanings, vocabulary, tabled)
    if records.names:
        vocabulary.names = ChainMap(vocabulary.names, records.names)  # type: ignore[arg-type]
    # A row of which no cell says anything is still one of those that "anyone who is not banned" ranges over.
    is_ranging = bool(records.tables) and any(
        rule.ranging for rule in (*rules, *(one.rule for one in records.unknowns))
    )
    rows = [key for table in records.tables for key in table.keys] if is_ranging else ()
    ambiguities += doubts
    rules += open_quotations(rules)

    def theory_of(written: Sequence[Rule], unknowns: Sequence[Unknown]) -> Theory:
        if names := sorted(lone_figures(vocabulary)):
            written = [uncounted(rule, names) for rule in written]
            unknowns = [Unknown(uncounted(one.rule, names)) for one in unknowns]
        return Theory(written, world, rows, records.facts, [*records.unknowns, *unknowns])

    if not any(map(calculates, rules)):
        return CompiledRulebook(
            Theory(rules, world, rows, records.facts, records.unknowns), ambiguities, vocabulary, units
        )
    from sorites.compile.calculation.settling import settled

    theory, ambiguities, checker = settled(rules, ambiguities, records.facts, vocabulary, theory_of, stated.sentences)
    return CompiledRulebook(theory, ambiguities, vocabulary, units, checker)


def check_units(compiled: CompiledRulebook, sources: Sequence[Sentence]) -> None:
    """Raises ConflictError if figures would be compared whose units do not convert."""
    if (clash := compiled.unit_clash()) is None:
        return
    one, other, number = clash
    if not number:
        number = next((place for place, source in enumerate(sources, 1) if other.text in source.text), 1)
    raise UnitsError(number, unlike_units(one, other, sources[number - 1].text))


def unlike_units(one: Value, other: Value, text: str) -> TroubleError:
    return TroubleError(
        max(text.find(other.text), text.find(one.text)),
        f"'{other.text}' would be compared with '{one.text}', and their units do not match",
        "Give both in one unit, and with the same rate if they have one.",
    )
