"""Proposes the links that a reader might make and that the wording does not: from "is baned" to "is banned"."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from sorites.compile.bearing.gists import Gist, gist_of, sense_of
from sorites.compile.bearing.nearness import Nearness, nearness, without_prefix
from sorites.compile.bearing.uses import Uses, Wanted
from sorites.compile.links.collector import OBJECT
from sorites.compile.links.relations import is_containment
from sorites.english.arguments import SUBJECT, general, slots
from sorites.english.lexicon import senses, words
from sorites.english.phrases import HOLE, Vocabulary, Word
from sorites.english.spelling import all_words
from sorites.logic import FromLink, Literal, Positive, Rule, renamed_rule
from sorites.logic.rules import substituted

_COMPARED = 100  # claims that share one stem
_MUTUAL = senses.OFTEN_MUTUAL.union(words.MUTUAL_NOUNS, words.MUTUAL_QUALITIES, ["friends"])
_PLACE_ROLES = frozenset({"address", "birthplace", "destination", "location", "origin", "residence"})
_PLACING = ("in", "at", "to", "from", "of", "within", "inside")
_PARTS = ("be part of", "be a part of", "be inside")
_WHOLES = ("do include", "do contain")
SUSPECTED = FromLink("suspected")


class Suspect(NamedTuple):
    """A link that may be meant. Its first condition is what a sentence states."""

    rule: Rule
    nearness: Nearness
    given: Gist | None = None
    sought: Gist | None = None


def _link(head: Literal, *body: Literal) -> Rule:
    return Rule(head, tuple(map(Positive, body)), SUSPECTED)


class Suspects:
    """Indexes what is stated by its words, so that a claim is compared only with those that could be near it."""

    def __init__(self, uses: Uses, vocabulary: Vocabulary) -> None:
        self._uses, self.vocabulary = uses, vocabulary
        self.stated: list[Gist] = []
        self._by_clue: dict[str, list[Gist]] = {}
        forms = (gist_of(head, vocabulary, is_open) for head in uses.heads for is_open in (False, True))
        for gist in {(gist.literal, gist.words): gist for gist in forms if gist}.values():
            self.stated.append(gist)
            for clue in _clues(gist):
                self._by_clue.setdefault(clue, []).append(gist)

    def near(self, sought: Gist, wanted: Wanted) -> Iterator[Suspect]:
        """Yields the links that would give `sought`. `wanted` is all that the question depends on."""
        if slots(sought.phrase):
            return
        sharing = {one.literal: one for clue in _clues(sought) for one in self._by_clue.get(clue, [])[:_COMPARED]}
        for given in sharing.values():
            is_used = wanted.covers(given.literal) or self._uses.conditions.covers(given.literal)
            if (how := nearness(given, sought, is_used)) is not None:
                terms = dict(zip(sought.open_objects, given.open_objects, strict=True))
                head = renamed_rule(Rule(sought.literal), terms).head
                yield Suspect(_link(head, given.literal), how, given, sought)
        if not sought.literal.negated:
            yield from self._of_relation(sought)
            yield from self._of_owners(sought)
            yield from self._of_kin(sought)

    def unused(self, sought: Gist, wanted: Wanted) -> Iterator[Suspect]:
        """Yields that any quality which no rule has may be the quality `sought`, in a word that is not known here."""
        for given in self._qualities if _is_quality(sought) else ():
            if not wanted.covers(given.literal):
                yield Suspect(_link(sought.literal, given.literal), Nearness.UNUSED, given, sought)

    @cached_property
    def _qualities(self) -> list[Gist]:
        facts = {rule.head.signature for rule in self._uses.stated if not rule.body}
        stated = (one for one in self.stated if _is_quality(one) and one.literal.signature in facts)
        return [one for one in stated if not self._uses.conditions.covers(one.literal)][:_COMPARED]

    def _of_relation(self, sought: Gist) -> Iterator[Suspect]:
        """Yields that a relation may hold the other way round, or of a larger place."""
        phrase = sought.phrase
        if phrase.arity != 2 or HOLE not in phrase.pieces or phrase.bounds or phrase.part is not None:
            return
        said, literal = all_words(phrase), general(phrase)
        if not _MUTUAL.isdisjoint(said):
            yield Suspect(_link(literal, literal.at(literal.args[::-1])), Nearness.DIRECTION, sought=sought)
        if not senses.OFTEN_CHAINED.isdisjoint(word.rstrip("~") for word in said):
            first, second = literal.at((SUBJECT, OBJECT)), literal.at((OBJECT, literal.args[1]))
            yield Suspect(_link(literal, first, second), Nearness.CHAIN)
        if not _PLACE_ROLES.isdisjoint(said):  # The place is the subject of "is the destination of".
            for within in (one for one in self._containing if one.predicate != literal.predicate):
                steps = literal.at((OBJECT, literal.args[1])), within.at((OBJECT, SUBJECT))
                yield Suspect(_link(literal, *steps), Nearness.PLACE, sought=sought)
        if said[-1] in _PLACING or said[-1] == "visit":
            for within in self._containing:
                steps = literal.at((SUBJECT, OBJECT)), within.at(substituted(within.args, {SUBJECT: OBJECT}))
                yield Suspect(_link(literal, *steps), Nearness.PLACE, sought=sought)

    def _of_owners(self, sought: Gist) -> Iterator[Suspect]:
        """Yields that what is said of "Ann's account" may be meant of Ann."""
        literal = sought.literal
        for fact, owner, sense in self._owned:
            is_same = fact.predicate == literal.predicate and fact.args[1:] == literal.args[1:]
            if is_same or (sought.sense and sought.sense <= sense and not sought.open_objects):
                yield Suspect(_link(literal.at((owner, *literal.args[1:])), fact), Nearness.WORDING)

    @cached_property
    def _containing(self) -> list[Literal]:
        """The claims that a subject lies within an object. "Wales includes Cardiff" is turned round."""
        found = []
        for phrase in dict.fromkeys(gist.phrase for gist in self.stated if not gist.literal.negated):
            literal, said = general(phrase), " ".join(all_words(phrase))
            if phrase.arity == 2 and (is_containment(phrase, self._uses.is_tabled(literal)) or said in _PARTS):
                found.append(literal)
            elif phrase.arity == 2 and said in _WHOLES:
                found.append(literal.at(literal.args[::-1]))
        return found

    def _of_kin(self, sought: Gist) -> Iterator[Suspect]:
        """Yields that whoever has a son has a child, and that a wife and her husband are both married."""
        for given, wider in self._kin:
            if sense_of((wider,)) != sense_of(tuple(word for word in sought.words if word not in sought.literal.args)):
                continue
            if sought.phrase.bounds or sought.phrase.arity > 2 or sought.phrase.arity > given.phrase.arity:
                continue
            literal = general(given.phrase)
            orders = [literal.args, literal.args[::-1]]
            if wider not in senses.ALWAYS_MUTUAL:  # The subject of "has a child" is the object of "is the son of".
                orders = [orders[sought.phrase.operator != given.phrase.operator]]
            for args in orders:
                head = Literal(sought.phrase.key, args[: sought.phrase.arity])
                yield Suspect(_link(head, literal), Nearness.WORDING)

    @cached_property
    def _kin(self) -> list[tuple[Gist, str]]:
        simple = (one for one in self.stated if len(one.words) == 1 and not one.literal.negated)
        return [(one, senses.KIN[one.words[0]]) for one in simple if one.words[0] in senses.KIN]

    @cached_property
    def _owned(self) -> list[tuple[Literal, str, frozenset[str]]]:
        """Each fact about such as "Ann's account", which no rule speaks of, with the owner and the fact's words."""
        conditions = filter(None, (self.vocabulary.find(one.predicate) for one in self._uses.own_conditions.patterns))
        ruled = {word for phrase in conditions for word in all_words(phrase)} - senses.STATUS_NOUNS
        found = []
        for fact in (rule.head for rule in self._uses.stated if rule.head.is_ground and not rule.head.negated):
            name = self.vocabulary.names.get(str(fact.args[0]))
            if not name or not name.owned or (noun := name.owned[0].head.key) in ruled or words.may_be_person(noun):
                continue
            if gist := gist_of(fact, self.vocabulary):
                found.append((fact, name.owned[1], gist.sense))
        return found[:_COMPARED]


def _is_quality(gist: Gist) -> bool:
    phrase = gist.phrase
    is_one_word = len(phrase.pieces) == 1 and isinstance(phrase.pieces[0], Word) and phrase.arity == 1
    return is_one_word and phrase.operator in ("be", "was") and phrase.part is None and not gist.literal.negated


def _clues(gist: Gist) -> list[str]:
    """Returns keys, at least one of which two claims share if they are near: stems, and the ends of words."""
    plain = tuple(rest for word in gist.words for rest in without_prefix(word))
    ends = [clue for word in gist.words for clue in (f"{word[:2]}-", f"-{word[-2:]}")]
    return [*sorted(gist.sense | sense_of(plain)), *ends]
