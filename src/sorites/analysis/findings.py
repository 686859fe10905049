"""Faults in a rulebook that show without any question being asked."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import combinations, islice
from typing import NamedTuple

from sorites.engine.graph import components
from sorites.english import lexicon
from sorites.english.links.predicates import letters
from sorites.english.phrases import Limit
from sorites.english.reading import Reading
from sorites.english.writer import Writer
from sorites.logic import ANY, OPPOSITES, WORDING, Literal, Question, Rule, Signature, compares
from sorites.proof.kernel import judge
from sorites.proof.steps import Derivation

_LISTED = 20  # contradictions of one predicate, before the rest are counted


class Fault(StrEnum):
    CONTRADICTION = "contradiction"
    CYCLE = "cycle"
    IMPOSSIBLE = "impossible"
    UNMET = "unmet"
    NEAR_DUPLICATE = "near-duplicate"
    EXPECTATION = "expectation"


class Finding(NamedTuple):
    kind: Fault
    message: str
    sources: list[str]


class Inspector:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._setting = reading, reading.setting
        self._writer = Writer(reading.setting.vocabulary, reading.world)

    def findings(self) -> Iterator[Finding]:
        yield from self._contradictions()
        yield from self._cycles()
        yield from self._impossible()
        for warning, number in self._reading.unmet().items():
            yield self._finding(
                Fault.NEAR_DUPLICATE if "differ in tense" in warning else Fault.UNMET, warning, [number]
            )
        yield from self._near_duplicates()

    def _finding(self, kind: Fault, message: str, sentences: Iterable[int]) -> Finding:
        sources = (self._reading.sources[number - 1].source for number in sorted(set(sentences) - {WORDING}))
        return Finding(kind, message, list(dict.fromkeys(sources)))

    def _contradictions(self) -> Iterator[Finding]:
        prover = self._setting.prover
        for (predicate, arity, negated), denied in prover.model.sure.items():
            affirmed = prover.model.sure.get((predicate, arity, False))
            if not negated or affirmed is None or predicate not in self._reading.vocabulary.spellings:
                continue
            rows = sorted(denied.keys() & affirmed.keys())
            for question in (Question(Literal(predicate, row)) for row in rows[:_LISTED]):
                proof = prover.prove(question)
                judge(prover.theory, question, proof)
                steps = (proof.steps[index] for index in proof.conclusions)
                sentences = [step.sentence for step in steps if isinstance(step, Derivation)]
                message = f"both '{self._writer.clause(question.goal)}' and its negation are proved"
                yield self._finding(Fault.CONTRADICTION, message, sentences)
            if len(rows) > _LISTED:
                wording = self._writer.clause(Literal(predicate, (ANY,) * arity))
                yield Finding(
                    Fault.CONTRADICTION, f"the same holds of '{wording}' in {len(rows) - _LISTED:,} more cases", []
                )

    def _cycles(self) -> Iterator[Finding]:
        """Whether or not today's facts leave a claim undefined."""
        rules: dict[Signature, list[Rule]] = {}
        for rule in self._setting.theory.written:
            if rule.body:
                rules.setdefault(rule.head.signature, []).append(rule)

        def successors(signature: Signature) -> list[Signature]:
            return [literal.signature for rule in rules.get(signature, ()) for literal, _ in rule.body]

        for members in map(set, components(rules, successors)):
            inside = [
                rule
                for one in members
                for rule in rules.get(one, ())
                if not members.isdisjoint(part.signature for part, _ in rule.body)
            ]
            denials = [
                (rule, bar) for rule in inside for bar in rule.bars if bar.signature in members and rule.sentence
            ]
            if denials and self._may_be_undefined(members, inside):
                wording = self._writer.clause(min(denials, key=lambda denial: denial[0].sentence)[1])
                message = f"'{wording}' depends on its own negation, so it can be left undecided"
                yield self._finding(Fault.CYCLE, message, (rule.sentence for rule in inside))

    def _may_be_undefined(self, members: set[Signature], rules: list[Rule]) -> bool:
        """Rules about named things alone, as where Ann is in if Bob is not, may have no cycle among those things."""
        model = self._setting.prover.model
        undefined = any(model.possible[one] is not model.sure[one] for one in members)
        return undefined or not all(rule.head.is_ground for rule in rules)

    def _impossible(self) -> Iterator[Finding]:
        by_sentence: dict[int, list[Rule]] = {}
        for rule in (rule for rule in self._reading.rules if rule.body):
            by_sentence.setdefault(rule.sentence, []).append(rule)
        for number, rules in by_sentence.items():
            clashes = [next(self._clashes(rule), None) for rule in rules]
            if clashes[0] is not None and all(clashes):
                yield self._finding(
                    Fault.IMPOSSIBLE, f"nothing can meet both '{clashes[0][0]}' and '{clashes[0][1]}'", [number]
                )

    def _clashes(self, rule: Rule) -> Iterator[tuple[str, str]]:
        spellings = self._setting.vocabulary.spellings
        for one, other in combinations(rule.body, 2):
            (first, absent), (second, other_absent) = one, other
            opposed = first == second if absent != other_absent else first == second.complement() and not absent
            phrases = [spellings[each.predicate][0] for each in (first, second) if each.predicate in spellings]
            bounded = [phrase for phrase in phrases if len(phrase.bounds) == 1]
            if len(bounded) == 2 and first.args == second.args and bounded[0].frame.key == bounded[1].frame.key:
                limits = [
                    _required(each.bounds[0].limits, denied)
                    for each, denied in zip(
                        bounded, (absent or first.negated, other_absent or second.negated), strict=True
                    )
                ]
                opposed |= not (absent and other_absent) and any(
                    _exclude(low, high) for low in limits[0] for high in limits[1]
                )
            if opposed:
                yield self._writer.condition(one), self._writer.condition(other)

    def _near_duplicates(self) -> Iterator[Finding]:
        vocabulary = self._reading.vocabulary
        first_use: dict[str, int] = {}
        for rule in self._reading.rules:
            for literal in rule.literals:
                for key in (literal.predicate, *(term for term in literal.args if isinstance(term, str))):
                    first_use.setdefault(key, rule.sentence)
        phrases = {
            key: self._writer.wording(Literal(key, (ANY,) * known[0].arity))
            for key, known in vocabulary.spellings.items()
        }
        for texts in (phrases, {key: name.text for key, name in vocabulary.names.items()}):
            for one, other in _slips([key for key in texts if key in first_use]):
                message = f"'{texts[one]}' and '{texts[other]}' are nearly the same, and are kept apart"
                yield self._finding(Fault.NEAR_DUPLICATE, message, [first_use[one], first_use[other]])
        stated = {rule.head.predicate for rule in self._setting.theory.sampled}
        sought = {literal.predicate for rule in self._reading.rules for literal, _ in rule.body} - stated
        pairs = ((doubt.rule.head, doubt.rule.needs) for doubt in self._setting.doubts if doubt.shown)
        for one, other in dict.fromkeys(
            (head.predicate, needs[0].predicate)
            for head, needs in pairs
            if len(needs) == 1 and head.args[:1] == needs[0].args[:1]  # or else the two are said of different things
        ):
            if one in sought and one in phrases and other in phrases and other in first_use and one != other:
                message = (
                    f"'{phrases[other]}' may be meant as '{phrases[one]}'; an answer that depends on it is refused"
                )
                yield self._finding(Fault.NEAR_DUPLICATE, message, [first_use[one], first_use[other]])


def _required(limits: tuple[Limit, ...], denied: bool) -> list[Limit]:
    if not denied:
        return list(limits)
    return [Limit(OPPOSITES[limits[0].relation], limits[0].value)] if len(limits) == 1 else []


def _exclude(one: Limit, other: Limit) -> bool:
    """Whether no value keeps to both."""
    if "=" in (one.relation, other.relation):
        exact, bound = (one, other) if one.relation == "=" else (other, one)
        return not compares(bound.relation, exact.value.term, bound.value.term)
    low, high = (one, other) if one.relation[0] == ">" else (other, one)
    if (low.relation[0], high.relation[0]) != (">", "<"):
        return False
    return compares(">" if len(low.relation + high.relation) == 4 else ">=", low.value.term, high.value.term)


def _slips(keys: list[str]) -> Iterator[tuple[str, str]]:
    """Pairs that differ only in spelling, or by one letter of a long word that one of them gets wrong."""
    near: dict[str, list[str]] = {}
    for key in keys:
        spelt = letters(key)
        shorter = (spelt[:place] + spelt[place + 1 :] for place in range(len(spelt)) if spelt[place].isalpha())
        for variant in {spelt, *shorter}:
            near.setdefault(variant, []).append(key)
    for one, other in dict.fromkeys(pair for alike in near.values() for pair in islice(combinations(alike, 2), 50)):
        differing = set(one.split()) ^ set(other.split())
        misspelt = all(len(word) > 4 and word.isalpha() for word in differing) and not all(
            map(lexicon.lemmas, differing)
        )
        if (letters(one) == letters(other) and not any(map(str.isdigit, one))) or (differing and misspelt):
            yield one, other
