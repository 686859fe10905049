"""A rulebook as it was understood."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from sorites.compile.compiled import CompiledRulebook
from sorites.compile.near_misses import NearMiss
from sorites.compile.results import SentenceReader
from sorites.compile.stated import Stated
from sorites.document.sentences import Sentence
from sorites.english.candidates import Candidate
from sorites.english.choice import Evidence
from sorites.english.patterns import pattern
from sorites.english.phrases import relation
from sorites.english.resolve.evidence import Sign
from sorites.logic import Literal, Predicate, Rule, World

if TYPE_CHECKING:
    from sorites.compile.withheld import Withheld
    from sorites.english.calculation.state import Surroundings
    from sorites.tables.layout import Table

_HAVING = pattern("do have <object>")
_SUGGESTIONS = 50  # Only so many warnings come with the nearest wording, which is slow to find.


@dataclass(frozen=True, eq=False)
class Reading:
    sentences: Sequence[Sentence]
    sources: Sequence[Sentence]  # what proofs cite: the sentences, and then the rows of the tables
    tables: Sequence["Table"]
    stated: Stated
    compiled: CompiledRulebook
    reader: SentenceReader
    hints: frozenset[Sign]  # the evidence from outside the sentences that they were read with
    withheld: Sequence["Withheld"] = ()  # the sentences that a reader was too unsure of to read

    @property
    def world(self) -> World:
        return self.compiled.theory.world

    def warnings(self) -> list[str]:
        return [f"{self.sources[number - 1].source}: {miss.message}" for miss, number in self.unmet().items()]

    def unmet(self) -> dict[NearMiss, int]:
        """Returns what is amiss with the conditions that nothing meets, each with the first sentence that has it."""
        first_uses: dict[Literal, int] = {}
        sought = {(rule.sentence, one.predicate) for rule in self.stated.rules for one in rule.positive}
        for rule in self.stated.rules:
            for item in () if self._has_related_twin(rule, sought) else rule.body:
                first_uses.setdefault(item.literal, rule.sentence)
        found: dict[NearMiss, int] = {}
        for literal, number in first_uses.items():
            for miss in self.compiled.near_misses.about(literal, suggest=len(found) < _SUGGESTIONS):
                found.setdefault(miss, number)
        return found

    def _has_related_twin(self, rule: Rule, sought: set[tuple[int, Predicate]]) -> bool:
        """Returns whether the rule's "has a child who" is met in a twin rule by "is the child of", which is enough."""
        if all(one.predicate != _HAVING.key for one in rule.positive):
            return False
        phrases = filter(None, (self.compiled.vocabulary.find(one.predicate) for one in rule.positive))
        return any((rule.sentence, relation(one.kind).key) in sought for one in phrases if one.kind)

    @cached_property
    def evidence(self) -> Evidence:
        """What the sentences, as they were read, show about how a question is meant."""
        records = self.stated.records
        meanings = ([Candidate(0, meaning)] for meaning in self.stated.meanings)
        return Evidence(meanings, records.signs, [records.names, records.aliases])

    @cached_property
    def surroundings(self) -> "Surroundings":
        """What a question about figures is read in the light of."""
        return self.reader.surroundings(self.stated.meanings, self.hints | self.stated.records.signs)

    @cached_property
    def missing_signs(self) -> frozenset[Sign]:
        """The signs that the rulebook lacks, and that could have changed how one of its sentences was read."""
        mentioned: set[Sign] = set()
        for meaning in self.reader.meanings(self.hints):
            mentioned.update(meaning.signs, *(proviso.signs for proviso in meaning.provisos))
        return frozenset(mentioned.difference(*(meaning.signs for meaning in self.stated.meanings)))
