"""Faults in a rulebook that show without any question being asked."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sorites.compile.near_misses import Miss
from sorites.compile.reading import Reading
from sorites.compile.results import ConflictRefusal, CycleError, UnitsError
from sorites.engine.graph import components
from sorites.english.phrases import Entry, Name
from sorites.english.writer import Writer
from sorites.errors import ReadError
from sorites.logic import ANY, UNDEFINED, WORDING, Literal, Predicate, Question, Rule, Signature
from sorites.queries.clashes import first_clash
from sorites.queries.contradictions import clashing_sentences, contradicted
from sorites.queries.faults import Fault
from sorites.queries.figure_faults import FigureInspector
from sorites.queries.slips import slips

_LISTED = 20  # contradictions of one predicate, before the rest are counted


class RulebookFinding(NamedTuple):
    kind: Fault
    message: str
    sources: list[str]


class Inspector:
    """Looks through one rulebook for each kind of fault."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._compiled = reading.compiled
        self._writer = Writer(reading.compiled.vocabulary, reading.world)

    def findings(self) -> Iterator[RulebookFinding]:
        yield from self._contradictions()
        yield from self._cycles()
        yield from self._impossible()
        for fault in FigureInspector(self._compiled, self._writer).faults():
            yield self._finding(*fault)
        for warning, number in self._reading.unmet().items():
            kind = Fault.NEAR_DUPLICATE if warning.kind is Miss.TENSE else Fault.UNMET
            yield self._finding(kind, warning.message, [number])
        first_uses = _first_uses(self._reading.stated.rules)
        yield from self._misspellings(first_uses)
        yield from self._ambiguous_wordings(first_uses)

    def _finding(self, kind: Fault, message: str, sentences: Iterable[int]) -> RulebookFinding:
        sources = (self._reading.sources[number - 1].source for number in sorted(set(sentences) - {WORDING}))
        return RulebookFinding(kind, message, list(dict.fromkeys(sources)))

    def _contradictions(self) -> Iterator[RulebookFinding]:
        for claims in contradicted(self._reading):
            for claim in claims[:_LISTED]:
                message = f"both '{self._writer.clause(claim)}' and its negation are proved"
                checked = self._compiled.prover.answer(Question(claim))
                yield self._finding(Fault.CONTRADICTION, message, clashing_sentences(checked))
            if len(claims) > _LISTED:
                wording = self._writer.clause(claims[0].at((ANY,) * len(claims[0].args)))
                message = f"the same holds of '{wording}' in {len(claims) - _LISTED:,} more cases"
                yield RulebookFinding(Fault.CONTRADICTION, message, [])

    def _cycles(self) -> Iterator[RulebookFinding]:
        """Yields each cycle through a negation, whether or not the present facts leave a claim undefined."""
        rules: dict[Signature, list[Rule]] = {}
        for rule in self._compiled.theory.written:
            if rule.body and UNDEFINED not in rule.positive:  # The others only say what is not known.
                rules.setdefault(rule.head.signature, []).append(rule)

        def successors(signature: Signature) -> list[Signature]:
            return [literal.signature for rule in rules.get(signature, ()) for literal in rule.conditions]

        for members in map(set, components(rules, successors)):
            concluding = [rule for member in members for rule in rules.get(member, ())]
            inside = [rule for rule in concluding if any(one.signature in members for one in rule.conditions)]
            denied = _first_denied(inside, members)
            if denied is not None and self._may_be_undefined(members, inside):
                message = f"'{self._writer.clause(denied)}' depends on its own negation, so it can be left undecided"
                yield self._finding(Fault.CYCLE, message, (rule.sentence for rule in inside))

    def _may_be_undefined(self, members: set[Signature], rules: list[Rule]) -> bool:
        """Returns False for rules about named things alone that leave nothing undefined.

        Such rules, as where Ann is in if Bob is not, may have no cycle among those things.
        """
        model = self._compiled.prover.model
        undefined = any(model.possible[one] is not model.sure[one] for one in members)
        return undefined or not all(rule.head.is_ground for rule in rules)

    def _impossible(self) -> Iterator[RulebookFinding]:
        """Yields each sentence all of whose rules have conditions that exclude each other."""
        by_sentence: dict[int, list[Rule]] = {}
        for rule in self._reading.stated.rules:
            if rule.body:
                by_sentence.setdefault(rule.sentence, []).append(rule)
        for number, rules in by_sentence.items():
            clashes = [first_clash(rule.body, self._compiled.vocabulary) for rule in rules]
            if clashes[0] is not None and all(clashes):
                one, other = map(self._writer.condition, clashes[0])
                yield self._finding(Fault.IMPOSSIBLE, f"nothing can meet both '{one}' and '{other}'", [number])

    def _misspellings(self, first_uses: dict[Predicate, int]) -> Iterator[RulebookFinding]:
        """Yields each pair of wordings, and then each pair of names, that may be spellings of one."""
        vocabulary = self._reading.stated.vocabulary
        phrases = [vocabulary.phrase(key) for key in vocabulary.spellings if key in first_uses]
        names = [name for name in vocabulary.names.values() if name.key in first_uses]
        for one, other in [*slips(phrases), *slips(names)]:
            message = f"'{self._text(one)}' and '{self._text(other)}' are nearly the same, and are kept apart"
            yield self._finding(Fault.NEAR_DUPLICATE, message, [first_uses[one.key], first_uses[other.key]])

    def _ambiguous_wordings(self, first_uses: dict[Predicate, int]) -> Iterator[RulebookFinding]:
        """Yields each condition that nothing concludes, where an ambiguous link leads to it from another wording."""
        stated = self._reading.stated
        concluded = {rule.head.predicate for rule in self._compiled.theory.sampled}
        unmet = {literal.predicate for rule in stated.rules for literal in rule.conditions} - concluded
        for given, wanted in dict.fromkeys(self._ambiguous_pairs()):
            if wanted not in unmet or given not in first_uses or given == wanted:
                continue
            one, other = stated.vocabulary.find(given), stated.vocabulary.find(wanted)
            if one is not None and other is not None:
                message = f"'{self._text(one)}' may be meant as '{self._text(other)}'"
                message += "; an answer that depends on it is refused"
                yield self._finding(Fault.NEAR_DUPLICATE, message, [first_uses[wanted], first_uses[given]])

    def _ambiguous_pairs(self) -> Iterator[tuple[Predicate, Predicate]]:
        """Yields the condition and the head of each ambiguous link from one claim to another about the same subject."""
        for ambiguity in self._compiled.ambiguities:
            head, positive = ambiguity.rule.head, ambiguity.rule.positive
            if ambiguity.shown and len(positive) == 1 and head.args[:1] == positive[0].args[:1]:
                yield positive[0].predicate, head.predicate

    def _text(self, entry: Entry) -> str:
        if isinstance(entry, Name):
            return entry.text
        return self._writer.wording(Literal(entry.key, (ANY,) * entry.arity))


def refusing_finding(error: ReadError) -> RulebookFinding | None:
    """Returns the cycle, or the units that do not fit, for which a rulebook is refused. Else it returns None."""
    refusal = error.refusals[0]
    if not isinstance(refusal, ConflictRefusal) or not isinstance(refusal.conflict, CycleError | UnitsError):
        return None
    kind = Fault.CYCLE if isinstance(refusal.conflict, CycleError) else Fault.UNITS
    return RulebookFinding(kind, refusal.reason, list(dict.fromkeys(refusal.sources)))


def _first_denied(rules: Iterable[Rule], members: set[Signature]) -> Literal | None:
    """Returns the negative condition on one of `members` that the earliest sentence has, or None."""
    for rule in sorted(rules, key=lambda rule: rule.sentence):
        for literal in rule.negative:
            if literal.signature in members and rule.sentence != WORDING:
                return literal
    return None


def _first_uses(rules: Iterable[Rule]) -> dict[Predicate, int]:
    """Returns the first sentence that has each predicate, and each name."""
    first_uses: dict[Predicate, int] = {}
    for rule in rules:
        for literal in rule.literals:
            first_uses.setdefault(literal.predicate, rule.sentence)
            for term in literal.args:
                if isinstance(term, str):
                    first_uses.setdefault(term, rule.sentence)
    return first_uses
