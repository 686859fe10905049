"""The rules of a rulebook, while provisions are being applied to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sorites.compile.policy.screening import Reader
from sorites.compile.policy.things import Stems, stems_of
from sorites.compile.results import ConflictError
from sorites.compile.stated import Stated
from sorites.document.sentences import Sentence
from sorites.english.arguments import slots
from sorites.english.frames.citations import Labels
from sorites.english.lexicon.words import PROHIBITING_MODALS, Advice
from sorites.english.phrases import Phrase
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import TroubleError
from sorites.english.writer import Writer
from sorites.logic import (
    ANY,
    Absent,
    BodyItem,
    Defeat,
    Defeated,
    Defined,
    FromAssumption,
    FromSentence,
    Literal,
    Origin,
    Positive,
    Predicate,
    Rule,
    Variable,
    World,
)


@dataclass(eq=False)
class Draft:
    """A rule, and the items that provisions have added to it so far."""

    rule: Rule
    added: list[BodyItem] = field(default_factory=list)
    advice: Advice | None = None  # With this, it is only an ambiguity, and a question that needs it is refused.

    def finished(self) -> Rule:
        return (
            self.rule._replace(body=tuple(dict.fromkeys([*self.rule.body, *self.added]))) if self.added else self.rule
        )


class Defeater(NamedTuple):
    """Wherever the body of one of `rules` holds, the `targets` do not apply to what its head is about."""

    by: Defeat
    sentence: int
    rules: Sequence[Rule]
    targets: Sequence[Draft]
    denies: bool = False  # What the targets conclude is then false, and not only unproved.
    advice: Advice | None = None  # With this, it is not sure that the sentence is about the targets.


class Policy:
    def __init__(self, stated: Stated, sentences: Sequence[Sentence], world: World, read: Reader) -> None:
        self.sentences, self.world, self.read = sentences, world, read
        self.drafts = list(map(Draft, stated.rules))
        self.vocabulary, self.labels = stated.vocabulary.copy(), Labels(sentences)
        self.defeated: dict[int, list[Draft]] = {}  # by the sentence that defeats them
        self.sought = {literal.predicate for rule in stated.rules for literal in rule.conditions}
        self.concluded = {rule.head.predicate for rule in stated.rules}
        self._in_facts = {rule.head.predicate for rule in stated.rules if not rule.body and rule.head.is_ground}
        self._stated, self._meanings = stated, list(stated.meanings)
        self._writer = Writer(self.vocabulary, world)
        self._things: dict[Literal, Stems] = {}

    def finished(self) -> Stated:
        return self._stated._replace(
            rules=[draft.finished() for draft in self.drafts if draft.advice is None],
            meanings=self._meanings,
            vocabulary=self.vocabulary,
            unsettled=[(draft.finished(), draft.advice) for draft in self.drafts if draft.advice is not None],
        )

    # Looking rules up

    def general(self) -> list[Draft]:
        """Returns the rules that conclude something worded. A plain fact is not limited by anything."""
        rules = (draft for draft in self.drafts if draft.rule.body or not draft.rule.head.is_ground)
        return [draft for draft in rules if self.vocabulary.find(draft.rule.head.predicate) is not None]

    def of_sentences(self, numbers: Iterable[int]) -> list[Draft]:
        """Returns all that the sentences conclude, and the defeaters that they make."""
        wanted = set(numbers)
        own = (draft for draft in self.drafts if draft.rule.sentence in wanted)
        return [draft for draft in own if not isinstance(draft.rule.head.predicate, Defined)]

    def cited(self, cites: Sequence[str], sentence: int) -> list[Draft]:
        """Raises ConflictError for a label that no rule has."""
        numbers: list[int] = []
        for label in cites:
            if not (found := self.labels.sentences_of(label)):
                reason = f"it cites {label}, and no one rule has that label"
                raise ConflictError(sentence, TroubleError(0, reason, f"Start the rule with '{label.capitalize()}:'."))
            numbers += found
        return self.of_sentences(number for number in numbers if number != sentence)

    def behind(self, rules: Iterable[Rule]) -> set[Predicate]:
        """Returns the predicates that the conditions of `rules` rest on, at any remove."""
        found: set[Predicate] = set()
        fresh = {literal.predicate for rule in rules for literal in rule.conditions}
        while fresh:
            found |= fresh
            concluding = (draft.rule for draft in self.drafts if draft.rule.head.predicate in fresh)
            fresh = {literal.predicate for rule in concluding for literal in rule.conditions} - found
        return found

    def phrase(self, draft: Draft) -> Phrase:
        return self.vocabulary.phrase(draft.rule.head.predicate)

    def wording(self, literal: Literal) -> str:
        """Returns what a literal says of its subject, whoever that is, and with no "not"."""
        return self._writer.wording(Literal(literal.predicate, (ANY, *literal.pattern({}).args[1:])))

    def thing(self, literal: Literal) -> Stems:
        if literal not in self._things:
            self._things[literal] = stems_of(self.wording(literal))
        return self._things[literal]

    def kinds(self, rule: Rule) -> list[Phrase]:
        """Returns the nouns that a rule gives its subject."""
        about = [literal for literal in rule.positive if literal.args == rule.head.args[:1] and not literal.negated]
        phrases = filter(None, (self.vocabulary.find(literal.predicate) for literal in about))
        return [phrase for phrase in phrases if phrase.kind is not None]

    # Adding to them

    def origin(self, sentence: int) -> Origin:
        return FromAssumption(sentence) if self.sentences[sentence - 1].is_assumed else FromSentence(sentence)

    def learn(self, meaning: Meaning) -> list[Rule]:
        """Returns the rules of a meaning that conclude something worded, and makes its words known."""
        for entry in meaning.entries:
            self.vocabulary.add(entry)
        return [rule for rule in meaning.rules if not isinstance(rule.head.predicate, Defined)]

    def adopt(self, meaning: Meaning, sentence: int) -> list[Rule]:
        """Does the same, and makes the meaning's definitions part of the sentence."""
        for rule in meaning.rules:
            if isinstance(rule.head.predicate, Defined):
                self.add(rule, sentence)
        self._meanings.append(meaning._replace(rules=(), provisos=()))
        return self.learn(meaning)

    def add(self, rule: Rule, sentence: int, advice: Advice | None = None) -> Draft:
        self.drafts.append(draft := Draft(rule.from_origin(self.origin(sentence)), advice=advice))
        return draft

    def apply(self, defeater: Defeater) -> None:
        by, sentence, rules, targets, denies, advice = defeater
        targets = list(dict.fromkeys([*targets, *self._made_by(targets)]))
        made: dict[Rule, None] = {}
        for rule in rules:
            predicate = Defeated(by, sentence, self.sentences[sentence - 1].source, rule.head.predicate)
            for target in targets:
                if (width := self._shared_places(rule.head, target.rule.head)) is None:
                    continue
                made[rule._replace(head=Literal(predicate, rule.head.args[:width]))] = None
                blocking = Literal(predicate, target.rule.head.args[:width])
                if advice is not None:
                    blocking = self._ambiguous(blocking, sentence, advice)
                elif denies and (denial := self._denial(target, blocking)) is not None:
                    made[denial] = None
                target.added.append(Absent(blocking))
        for rule in made:
            self.add(rule, sentence)
        self.defeated.setdefault(sentence, []).extend(targets)

    def _made_by(self, targets: Sequence[Draft]) -> list[Draft]:
        """Returns the defeaters that the `targets` make by their own words. Whoever is not exempt is not let off."""
        concluded = {(one.rule.sentence, one.rule.head.predicate) for one in targets}
        own = self.of_sentences(number for number, _ in concluded if number in self.defeated)
        made = ((one, one.rule.head.predicate) for one in own)
        return [one for one, by in made if isinstance(by, Defeated) and (by.sentence, by.about) in concluded]

    def _shared_places(self, head: Literal, target: Literal) -> int | None:
        """Returns how many of their first arguments two conclusions share, or None if they are about other things."""
        is_whole = (
            len(head.args) == len(target.args) == getattr(self.vocabulary.find(head.predicate), "arity", len(head.args))
        )
        if is_whole and (
            head.predicate == target.predicate or self._general_thing(head) == self._general_thing(target)
        ):
            return len(head.args)
        is_of_object = bool(target.variables[1:]) and self._gives_figure(target) == self._gives_figure(head)
        if len(head.args) == len(target.args) > 1 and (isinstance(target.predicate, Defeated) or is_of_object):
            return len(head.args)
        return None if any(isinstance(term, Variable) for term in head.args[1:]) or not target.args else 1

    def _gives_figure(self, literal: Literal) -> bool:
        """The "fee" of "is exempt from the fee" is not to be matched with the amount of a fee."""
        phrase = self.vocabulary.find(literal.predicate)
        return phrase is not None and bool(slots(phrase))

    def _general_thing(self, literal: Literal) -> Stems | Predicate:
        if self.vocabulary.find(literal.predicate) is None:
            return literal.predicate
        return self.thing(Literal(literal.predicate, (ANY,) * len(literal.args)))

    def _ambiguous(self, blocking: Literal, sentence: int, advice: Advice) -> Literal:
        """Returns a literal that may hold wherever `blocking` does."""
        assert isinstance(blocking.predicate, Defeated)
        unsure = Literal(replace(blocking.predicate, is_ambiguous=True), blocking.args)
        self.add(Rule(unsure, (Positive(blocking),)), sentence, advice)
        return unsure

    def _denial(self, target: Draft, blocking: Literal) -> Rule | None:
        """Returns the rule that makes the target's conclusion false. "Must not" would forbid, so a duty has none."""
        head, phrase = target.rule.head, self.vocabulary.find(target.rule.head.predicate)
        if phrase is None or head.negated or phrase.operator in PROHIBITING_MODALS:
            return None
        if head.predicate in self._in_facts:  # A fact is not limited, and would seem to be contradicted.
            return None
        if not set(blocking.variables).issuperset(head.variables):
            return None
        return Rule(head.complement(), (Positive(blocking),))
