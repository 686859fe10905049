"""Rules that follow from wording alone, where two ways of putting a thing meet in one rulebook.

A sure link is part of the theory: whoever has a valid permit has a permit. A doubtful one may or may not be meant: a
staff member may be no "member". It is never used to prove anything, and a question whose answer it could change is
refused (see doubts.py).
"""

from collections.abc import Iterable
from typing import NamedTuple

from sorites.english.phrases import Phrase, Vocabulary
from sorites.logic import Condition, Literal, Rule, Term, Variable

SUBJECT = Variable("X")
OBJECT = Variable("Y")


class Doubt(NamedTuple):
    rule: Rule
    shown: Rule | None  # the link to put to the user; None for one that only serves another


def general(phrase: Phrase, negated: bool = False) -> Literal:
    """The phrase of any subject, with a variable in each hole."""
    holes = [Variable(name) for name in ("Z", "W", "V", "U", *(f"X{number}" for number in range(phrase.arity)))]
    return Literal(phrase.key, (SUBJECT, *holes[: phrase.arity - 1]), negated)


def of(phrase: Phrase, term: Term) -> Literal:
    return Literal(phrase.key, (term,))


class Links:
    """Collects links, and keeps track of which predicates something can affirm or deny."""

    def __init__(self, rules: Iterable[Rule], vocabulary: Vocabulary) -> None:
        self.rules = list(rules)
        self.vocabulary = vocabulary
        self.written = {key: spellings[0] for key, spellings in vocabulary.spellings.items()}
        self.stated = {(rule.head.predicate, rule.head.negated) for rule in self.rules}
        self._offered: dict[Rule, Doubt | None] = {}

    def is_stated(self, phrase: Phrase, negated: bool = False) -> bool:
        return (phrase.key, negated) in self.stated

    def use(self, phrase: Phrase) -> Phrase:
        if phrase.key not in self.vocabulary.spellings:
            self.vocabulary.add(phrase)
        return phrase

    def phrases(self) -> list[Phrase]:
        return [spellings[0] for spellings in self.vocabulary.spellings.values()]

    def offer(self, head: Literal, body: Iterable[Literal | Condition], sure: bool, shown: Rule | bool = True) -> None:
        rule = Rule(head, tuple(part if isinstance(part, Condition) else Condition(part) for part in body))
        if sure:
            self._offered[rule] = None
        elif rule not in self._offered:
            self._offered[rule] = Doubt(rule, shown if isinstance(shown, Rule) else rule if shown else None)

    def implies(self, specific: Literal, broad: Literal, sure: bool) -> None:
        """What is so specifically is so broadly, and what is not so broadly is not so specifically."""
        self.offer(broad, [specific], sure)
        if set(specific.args) == set(broad.args):
            self.offer(specific.complement(), [broad.complement()], sure)

    def equates(self, one: Literal, other: Literal, sure: bool) -> None:
        self.implies(one, other, sure)
        self.implies(other, one, sure)

    def live(self) -> tuple[list[Rule], list[Doubt]]:
        """The sure links and the doubts, less those that could never fire."""
        sure = self._firing([rule for rule, doubt in self._offered.items() if doubt is None])
        doubts = [self._offered[rule] or Doubt(rule, None) for rule in self._firing(list(self._offered))]
        kept = set(sure)
        return sure, [doubt for doubt in doubts if doubt.rule not in kept]

    def _firing(self, rules: list[Rule]) -> list[Rule]:
        reached = set(self.stated)
        firing: set[Rule] = set()
        while fresh := [
            rule
            for rule in rules
            if rule not in firing and all((need.predicate, need.negated) in reached for need in rule.needs)
        ]:
            firing.update(fresh)
            reached.update((rule.head.predicate, rule.head.negated) for rule in fresh)
        return [rule for rule in rules if rule in firing]
