"""Indexes the asides of a rulebook, which are the claims that feed no rule, and says which of them reach a subject."""

from calendar import SATURDAY
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from sorites.compile.bearing.topics import Senses, Topic, has_word, is_bare, senses_in, topic_of
from sorites.compile.bearing.uses import Uses
from sorites.compile.today import TODAY
from sorites.engine.model import Model
from sorites.english.arguments import slots
from sorites.english.lexicon import adjectives, senses
from sorites.english.lexicon.quantities import DAY_NAMES, MONTH_NAMES
from sorites.english.patterns import being_a
from sorites.english.phrases import Bound, Kind, Name, Phrase, Slot, Vocabulary, relation
from sorites.english.spelling import all_words
from sorites.logic import ANY, Literal, Rule, Term, Value
from sorites.logic.values import DATE

MOST_ASIDES = 2000
_OF_ANY_THING = ("get", "have", "pay", "receive")  # Even with a bare object, a denial with these may be a limit.
_LACKING = ("fail", "forget", "lack")
_SEASONS = ("spring", "summer", "autumn", "fall", "winter")
_AGE = "months"  # An age has this dimension, and a bare number may be an age.


class Aside(NamedTuple):
    rule: Rule
    phrase: Phrase
    topic: Topic
    said: Senses  # the words of its conditions too


class Holdings:
    def __init__(self, model: Model, uses: Uses, vocabulary: Vocabulary) -> None:
        self.model, self.uses, self.vocabulary = model, uses, vocabulary

    @cached_property
    def asides(self) -> list[Aside]:
        found = []
        for rule in islice((one for one in self.uses.idle if one.sentence not in self.uses.defeating), MOST_ASIDES):
            phrase = self.vocabulary.phrase(rule.head.predicate)
            if says_nothing_more(rule, phrase) or (rule.head.is_ground and not self.model.is_true(rule.head)):
                continue
            if rule.functions or (rule.body and phrase.part is not None and slots(phrase)):
                continue  # It gives a figure, which is there to be asked for.
            if (not rule.body and self._repeats_a_kind(rule, phrase)) or self._avoids_someone(rule, phrase):
                continue
            topic = topic_of(rule, self.vocabulary)
            said = topic.said.union(*map(self.said, rule.positive))
            found.append(Aside(rule, phrase, topic, said))
        return found

    def _avoids_someone(self, rule: Rule, phrase: Phrase) -> bool:
        """To avoid a fee is to be let off it, but to avoid a thing that acts in its turn is only to keep away."""
        return phrase.units[0] == "avoid" and phrase.arity == 2 and rule.head.args[1] in self._actors

    @cached_property
    def _actors(self) -> set[Term]:
        literals = (one for rule in self.uses.stated for one in rule.literals if len(one.args) == 2)
        worded = ((one, self.vocabulary.find(one.predicate)) for one in literals)
        return {one.args[0] for one, phrase in worded if phrase and phrase.operator == "do" and phrase.part is None}

    def _repeats_a_kind(self, fact: Rule, phrase: Phrase) -> bool:
        """Returns whether it is the second half of "Ann and Bob are neighbours", where a rule asks for a neighbour."""
        if not isinstance(noun := phrase.pieces[0], Kind) or phrase.key != relation(noun.nominal).key:
            return False
        kind = Literal(being_a(noun.nominal.head.key).key, fact.head.args[:1])
        stating = self.model.theory.concluding(kind)
        return self.uses.own_conditions.covers(kind) and any(one.sentence == fact.sentence for one in stating)

    @cached_property
    def asked(self) -> Senses:
        """The words of all the conditions."""
        return frozenset[str]().union(*map(self.said, self.uses.own_conditions.patterns))

    @cached_property
    def lacks(self) -> list[tuple[Literal, Senses]]:
        """The unused facts that someone has not got or has not done something, each with the words for that."""
        found = []
        for fact in (one.head for one in islice(self.uses.idle, MOST_ASIDES) if not one.body):
            phrase = self.vocabulary.phrase(fact.predicate)
            is_habit = phrase.operator == "do" and phrase.units[0] != "have"  # To break a duty is not to fail a test.
            if (phrase.units[0] in _LACKING) != fact.negated and not (fact.negated and is_habit):
                found.append((fact, self.said(fact) - senses_in([*_LACKING])))
        return [(fact, said) for fact, said in found if said]

    @cached_property
    def present(self) -> Senses:
        """The day, month or season that the facts say it is, by its name or by today's date."""
        facts = [one for one in self.uses.facts if not one.negated]
        times = senses_in([*DAY_NAMES, *MONTH_NAMES, *_SEASONS, "weekday", "weekend"])
        named = [said for one in facts[:MOST_ASIDES] if (said := self.said(one)) <= times]
        for term in (term for one in facts if one.args[:1] == (TODAY,) for term in one.args):
            if isinstance(term, Value) and term.dimension == DATE:
                day = date.fromordinal(int(term.amount))
                part = "weekend" if day.weekday() >= SATURDAY else "weekday"
                named.append(senses_in([DAY_NAMES[day.weekday()], part, MONTH_NAMES[day.month - 1]]))
        return frozenset[str]().union(*named)

    def said(self, literal: Literal) -> Senses:
        """Returns the words of a claim, without those of its subject."""
        phrase = self.vocabulary.find(literal.predicate)
        names = [word for term in literal.args[1:] if isinstance(term, str) for word in term.split()]
        return senses_in([*(all_words(phrase)[1:] if phrase else []), *names])

    def nouns(self, aside: Aside) -> list[str]:
        """Returns the nouns that the conditions of an aside give its subject."""
        own = (one for one in aside.rule.positive if one.args == aside.rule.head.args[:1])
        phrases = filter(None, (self.vocabulary.find(one.predicate) for one in own))
        return [phrase.kind.head.key for phrase in phrases if phrase.kind]

    def name(self, term: Term) -> Name | None:
        return self.vocabulary.names.get(term) if isinstance(term, str) else None

    def is_said_of(self, aside: Aside, subject: str) -> bool:
        """Returns whether the aside is proved of `subject`, or of something of theirs, in any of its places."""
        head = aside.rule.head
        rows, anything = self.model.sure[head.signature], (ANY,) * len(head.args)
        for one in self.with_owned(subject):
            for place in range(len(head.args)):
                binding = head.match((*anything[:place], one, *anything[place + 1 :]), {})
                if binding is not None and rows.matching(head.pattern(binding).args):
                    return True
        return False

    def shares(self, said: Senses, subject: str, negated: bool | None = None) -> bool:
        """Returns whether a claim about `subject` has one of the words. It has to be `negated` or not, if given."""
        held = self._held(subject) if said else ()
        return any(said & its and negated in (None, head.negated) for head, its in held)

    def with_owned(self, subject: str) -> list[str]:
        return [subject, *self._owned.get(subject, ())]

    def idle_facts(self, subject: str) -> list[Literal]:
        return [one for term in self.with_owned(subject) for one in self.uses.idle_facts.get(term, ())]

    def dimensions(self, literals: list[Literal]) -> set[str]:
        """Returns the dimensions of the figures in some claims."""
        values = [term for one in literals for term in one.args if isinstance(term, Value)]
        phrases = filter(None, (self.vocabulary.find(one.predicate) for one in literals))
        values += [limit.value for phrase in phrases for bound in phrase.bounds for limit in bound.limits]
        return {value.dimension or _AGE for value in values}

    @cached_property
    def _owned(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for term in dict.fromkeys(rule.head.args[0] for rule in self.uses.stated):
            if (name := self.name(term)) and name.owned:
                found.setdefault(name.owned[1], []).append(name.key)
        return found

    @cached_property
    def _claims(self) -> list[tuple[Literal, Senses]]:
        return [(head, self.said(head)) for head in self.uses.heads]

    def _held(self, subject: str) -> Iterator[tuple[Literal, Senses]]:
        """Yields what is stated or concluded of `subject` or of their things, with its words."""
        for one in self.with_owned(subject):
            name = self.name(one)
            own = senses_in(name.owned[0].key.split()) if name and name.owned else frozenset()
            for head, said in self._claims:
                if self.model.sure[head.signature].matching((one, *head.args[1:])):
                    yield head, said | own


def says_nothing_more(rule: Rule, phrase: Phrase) -> bool:
    """Returns whether a claim is too bare to be about any rule, as "is red" and "does not chase the cat" are."""
    head = rule.head
    if rule.body and head.is_ground and len(phrase.units) == 1 and phrase.units[0] in adjectives.OF_A_PERSON:
        return True  # It is one more result about one named thing, as in "then the circuit is dead".
    if phrase.operator == "can" and len(phrase.units) == 1 and not head.negated:
        return is_bare(replace(phrase, operator="do"))
    if not is_bare(phrase) or isinstance(phrase.pieces[0], Slot | Bound):
        return False
    if phrase.arity > 1:
        return phrase.units[0] not in _OF_ANY_THING
    return not head.negated or not (phrase.operator == "do" or has_word(phrase, senses.REACHING | senses.ADMITTING))
