"""Collects the rules that follow from wording alone, where two ways of putting a thing meet in one rulebook.

A sure link is part of the theory: whoever has a valid permit has a permit. An ambiguous one may or may not be meant: a
staff member may be no "member". It is never used to prove anything, and a question whose answer it could change is
refused (see ambiguities.py).
"""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from sorites.compile.links.kinds import LinkName
from sorites.english.lexicon.words import Advice
from sorites.english.phrases import Name, Nominal, Phrase, Vocabulary
from sorites.logic import (
    Absent,
    Body,
    BodyItem,
    FigureGiven,
    FromLink,
    Literal,
    Positive,
    Predicate,
    Row,
    Rule,
    Term,
    Value,
    Variable,
)
from sorites.logic.facts import NO_FACTS, Facts

OBJECT = Variable("Y")
_ORIGINS = {name: FromLink(name) for name in LinkName}


class Ambiguity(NamedTuple):
    rule: Rule
    shown: Rule | None  # the link to put to the user; None for one that only serves another
    advice: Advice | None = None  # what to say in its place
    certain: bool = False  # it holds for sure, and only ambiguous links need it


def of(phrase: Phrase, term: Term) -> Literal:
    """Returns the literal which says `phrase` of `term`. The phrase has no other argument."""
    return Literal(phrase.key, (term,))


def with_argument(literal: Literal, position: int, term: Term) -> Literal:
    """Returns `literal` with `term` in place of the argument at `position`."""
    return literal.at((*literal.args[:position], term, *literal.args[position + 1 :]))


class Links:
    """Collects links, and keeps track of which predicates something can affirm or deny."""

    def __init__(
        self,
        rules: Iterable[Rule],
        vocabulary: Vocabulary,
        tabled: Collection[Predicate],
        asked: Collection[str],
        cells: Facts = NO_FACTS,
    ) -> None:
        self._cells = cells
        self.rules = list(rules)
        self.vocabulary = vocabulary
        self.tabled = tabled  # the predicates that tables give
        self.asked = asked  # the keys that the question has
        self.written = {key: spellings[0] for key, spellings in vocabulary.spellings.items()}
        self.stated = {(rule.head.predicate, rule.head.negated) for rule in self.rules}
        self._offered: dict[tuple[Literal, Body], Rule | Ambiguity] = {}

    # What the rulebook has

    def phrases(self) -> list[Phrase]:
        """Returns the phrases of the rulebook, and those that links have brought so far."""
        return [spellings[0] for spellings in self.vocabulary.spellings.values()]

    def is_known(self, phrase: Phrase) -> bool:
        """Returns whether the rulebook or an earlier link has `phrase`."""
        return phrase.key in self.vocabulary.spellings

    def is_written(self, phrase: Phrase) -> bool:
        """Returns whether `phrase` was there before any link."""
        return phrase.key in self.written

    def is_used(self, phrase: Phrase) -> bool:
        """Returns whether a sentence of the rulebook has `phrase`, and not just a question."""
        return phrase.key in self._used

    def is_stated(self, phrase: Phrase, negated: bool = False) -> bool:
        """Returns whether a fact or a rule affirms `phrase`, or denies it if `negated`."""
        return (phrase.key, negated) in self.stated

    def is_stated_or_denied(self, phrase: Phrase) -> bool:
        return self.is_stated(phrase) or self.is_stated(phrase, negated=True)

    def is_concluded(self, phrase: Phrase) -> bool:
        """Returns whether a rule with conditions has `phrase` as its head."""
        return any(rule.body and rule.head.predicate == phrase.key for rule in self.rules)

    def is_said_of_each(self, phrase: Phrase, frame: Phrase) -> bool:
        """Returns whether every sentence that concludes "can open a door" also concludes "can open it" of each door."""
        own = self._concluding.get(phrase.key, set())
        return bool(own) and own <= self._concluding.get(frame.key, set())

    def is_sought(self, phrase: Phrase) -> bool:
        """Returns whether a condition has `phrase`, in its own words or by way of sure links."""
        return phrase.key in self._sought

    def is_wanted(self, phrase: Phrase) -> bool:
        """Returns whether `phrase` is sought, or is asked about and never stated."""
        return self.is_sought(phrase) or (phrase.key in self.asked and not self.is_stated(phrase))

    def owned_names(self, noun: Nominal) -> list[tuple[Name, str]]:
        """Returns the names such as "Ann's licence" that have `noun`, each with the key of its owner."""
        names = self.vocabulary.names.values()
        return [(name, name.owned[1]) for name in names if name.owned and name.owned[0].key == noun.key]

    def figures(self, frame: Phrase) -> set[Value]:
        """Returns the values that sentences and cells give under `frame`, whose only other argument is the subject."""
        terms = {rule.head.args[1] for rule in self.rules if rule.head.predicate == frame.key}
        if (columns := self._cells.get((frame.key, 2, False))) is not None:
            terms.update(columns.terms[1])
        return {term for term in terms if isinstance(term, Value)}

    @cached_property
    def facts(self) -> dict[Predicate, set[Row]]:
        """Returns the rows that are affirmed outright, by predicate."""
        found: dict[Predicate, set[Row]] = {}
        for rule in self.rules:
            if not rule.body and not rule.head.negated and rule.head.is_ground:
                found.setdefault(rule.head.predicate, set()).add(rule.head.row)
        return found

    @cached_property
    def _concluding(self) -> dict[Predicate, set[int]]:
        sentences: dict[Predicate, set[int]] = {}
        for rule in self.rules:
            if not rule.head.negated:
                sentences.setdefault(rule.head.predicate, set()).add(rule.sentence)
        return sentences

    @cached_property
    def _sought(self) -> set[Predicate]:
        feeding: dict[Predicate, set[Predicate]] = {}
        for rule in self._firing(self.sure()):
            feeding.setdefault(rule.head.predicate, set()).update(literal.predicate for literal in rule.conditions)
        sought = {literal.predicate for rule in self.rules for literal in rule.conditions}
        pending = list(sought)
        while pending:
            fresh = feeding.get(pending.pop(), set()) - sought
            sought |= fresh
            pending += fresh
        return sought

    @cached_property
    def _used(self) -> set[Predicate]:
        return {literal.predicate for rule in self.rules if rule.sentence for literal in rule.literals}

    # Offering links

    def use(self, phrase: Phrase) -> Phrase:
        """Adds `phrase` to the vocabulary unless it has a spelling there already, and returns it."""
        if not self.is_known(phrase):
            self.vocabulary.add(phrase)
        return phrase

    def offer(
        self,
        name: LinkName,
        head: Literal,
        body: Iterable[Literal | BodyItem],
        sure: bool,
        shown: Rule | bool = True,
        advice: Advice | None = None,
    ) -> None:
        """Adds a link. A refusal quotes an ambiguous one, unless `shown` is False or is a rule to quote instead.

        A rule that is offered twice is kept once. It has the name of the first link that is sure of it, or else the
        name of the first link.
        """
        items = tuple([Positive(part) if isinstance(part, Literal) else part for part in body])
        earlier = self._offered.get((head, items))
        if isinstance(earlier, Rule) or (earlier is not None and not sure):
            return
        rule = Rule(head, items, _ORIGINS[name])
        if sure:
            self._offered[head, items] = rule
        elif isinstance(shown, Rule):
            self._offered[head, items] = Ambiguity(rule, shown, advice)
        else:
            self._offered[head, items] = Ambiguity(rule, rule if shown else None, advice)

    def implies(self, name: LinkName, specific: Literal, broad: Literal, sure: bool) -> None:
        """Offers that `specific` gives `broad`, and that the denial of `broad` gives the denial of `specific`."""
        self.offer(name, broad, [specific], sure)
        if set(specific.args) == set(broad.args):
            self.offer(name, specific.complement(), [broad.complement()], sure)

    def equates(self, name: LinkName, one: Literal, other: Literal, sure: bool) -> None:
        """Offers that each literal implies the other."""
        self.implies(name, one, other, sure)
        self.implies(name, other, one, sure)

    def lacking(self, literal: Literal, position: int) -> Absent:
        """Returns the condition that nothing gives `literal` a figure at `position`. It serves ambiguous links only."""
        given = Literal(
            FigureGiven(literal.predicate, position), (*literal.args[:position], *literal.args[position + 1 :])
        )
        rule = Rule(given, (Positive(literal),), _ORIGINS[LinkName.FIGURE_GIVEN])
        self._offered[rule.head, rule.body] = Ambiguity(rule, None, certain=True)
        return Absent(given)

    # What has been offered

    def sure(self) -> list[Rule]:
        return [one for one in self._offered.values() if isinstance(one, Rule)]

    def reached(self) -> set[Predicate]:
        """Returns the predicates that something may affirm or deny for sure."""
        return {key for key, _ in self.stated} | {rule.head.predicate for rule in self._firing(self.sure())}

    def live(self) -> tuple[list[Rule], list[Ambiguity]]:
        """Returns the sure links and the ambiguities, less those that could never fire.

        A link that compares a figure with a bound always stays, to show what fails. A sure link that only an ambiguous
        one can set off is listed among the ambiguities.
        """
        comparing = [rule for rule in self.sure() if rule.comparisons and self._is_bounded(rule.head)]
        kept = dict.fromkeys([*self._firing(self.sure()), *comparing])
        offered = [one if isinstance(one, Ambiguity) else Ambiguity(one, None) for one in self._offered.values()]
        firing = set(self._firing([one.rule for one in offered]))
        ambiguities = [one for one in offered if one.rule in firing and one.rule not in kept]
        if all(ambiguity.certain for ambiguity in ambiguities):
            return list(kept), []
        return list(kept), ambiguities

    def _is_bounded(self, literal: Literal) -> bool:
        if literal.negated or literal.predicate not in self.written:
            return False
        return bool(self.written[literal.key].bounds)

    def _firing(self, rules: list[Rule]) -> list[Rule]:
        """Returns those of `rules` whose positive conditions have predicates that the rulebook or `rules` can give."""
        reached = set(self.stated)
        firing: set[Rule] = set()
        while fresh := [
            rule
            for rule in rules
            if rule not in firing and all((subgoal.predicate, subgoal.negated) in reached for subgoal in rule.positive)
        ]:
            firing.update(fresh)
            reached.update((rule.head.predicate, rule.head.negated) for rule in fresh)
        return [rule for rule in rules if rule in firing]
