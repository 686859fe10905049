"""Keeps an adjective with its noun, where reading the two as separate claims would prove too much.

"Sef is a qualified nurse" is read as "is qualified" and "is a nurse". That stays so unless a rule could then pair the
adjective with another of Sef's nouns, or the adjective may cancel its noun. This runs after all other links, since
those pair adjectives with nouns too.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from sorites.compile.links.collector import Ambiguity
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import SUBJECT
from sorites.english.lexicon import adjectives, words
from sorites.english.patterns import plain_word
from sorites.english.phrases import Kind, Nominal, Phrase, Vocabulary, Word, being
from sorites.english.resolve.evidence import Seen
from sorites.english.resolve.translation import Meaning
from sorites.logic import Absent, FromLink, Literal, Positive, Predicate, Rule, Term, Variable

_ORIGIN = FromLink(LinkName.ADJECTIVE_KEPT)
_SPLIT = FromLink(LinkName.ADJECTIVE_SPLIT)


class Transfer(IntEnum):
    """Whether an adjective that is said with one noun holds with another."""

    HOLDS = 0
    DOUBTFUL = 1
    FAILS = 2


class _Source(NamedTuple):
    """A rule that concludes an adjective, and the nouns that its sentence puts the adjective before."""

    rule: Rule
    nouns: tuple[str, ...]


def keep_adjectives(
    rules: list[Rule], meanings: Iterable[Meaning], vocabulary: Vocabulary, tabled: Collection[Predicate]
) -> tuple[list[Rule], list[Ambiguity]]:
    """Returns `rules` with each adjective kept to its noun, and the ambiguities that this brings."""
    pairs: dict[str, set[str]] = {}
    before: dict[Literal, set[str]] = {}
    if any(_is_attributive(phrase) for spellings in vocabulary.spellings.values() for phrase in spellings):
        for meaning in meanings:
            for sign in (sign for sign in meaning.signs if sign[0] is Seen.MODIFIED):
                pairs.setdefault(sign[1], set()).add(sign[-1])
                for head in (rule.head for rule in meaning.rules if rule.head.predicate == sign[1]):
                    before.setdefault(head, set()).add(sign[-1])
    if not before:
        return rules, []
    keeper = _Keeper(rules, before, vocabulary, tabled)
    for adjective, nouns in sorted(pairs.items()):
        if adjective in vocabulary.spellings:
            keeper.keep(adjective, nouns & vocabulary.spellings.keys())
    return [*keeper.rules, *keeper.links], keeper.ambiguities


def _is_attributive(phrase: Phrase) -> bool:
    first = phrase.pieces[0]
    return type(first) is Word and first.adjective


def _transfer(adjective: str, said: Nominal, sought: Nominal, is_attributive: bool) -> Transfer:
    """Judges two nouns of which neither implies the other. The rule may have the adjective before its noun, or not."""
    one, other = said.head.key, sought.head.key
    if adjective not in adjectives.OF_A_ROLE:
        are_roles = words.may_be_person(one) and words.may_be_person(other)
        if not is_attributive or adjective in adjectives.OF_A_PERSON or not are_roles:
            return Transfer.HOLDS
        return Transfer.DOUBTFUL
    if not is_attributive:
        is_role = words.may_be_person(other) and other not in adjectives.ANY_PARTY
        return Transfer.DOUBTFUL if is_role else Transfer.HOLDS
    both = {one, other}
    may_be_one_job = both & adjectives.ANY_WORKER and not both & adjectives.NOT_JOBS
    if may_be_one_job or other in adjectives.ANY_PARTY or not any(map(words.may_be_person, both)):
        return Transfer.DOUBTFUL
    return Transfer.FAILS


class _Keeper:
    """Rewrites the rules for one adjective after another, and collects the links that they then need."""

    def __init__(
        self,
        rules: Sequence[Rule],
        before: Mapping[Literal, set[str]],
        vocabulary: Vocabulary,
        tabled: Collection[Predicate],
    ) -> None:
        """`before` gives the nouns that each conclusion of an adjective was written before."""
        self._before = before
        self.rules = list(rules)
        self.links: dict[Rule, None] = {}
        self.ambiguities: list[Ambiguity] = []
        self._vocabulary, self._tabled = vocabulary, tabled

    def keep(self, adjective: str, nouns: set[str]) -> None:
        """Deals with the predicate `adjective`, which sentences put before each of `nouns`."""
        sources = [self._source(rule, nouns) for rule in self._concluding.get(adjective, [])]
        if not any(source.nouns for source in sources):
            return
        if self._may_end_noun(adjective):
            for noun in sorted(nouns):
                self._doubt_noun(adjective, noun, [one.rule for one in sources if noun in one.nouns])
            return
        guards: dict[tuple[tuple[str, ...], bool], str | None] = {}
        for place, rule in enumerate(self.rules):
            for literal in rule.positive if rule.body else ():
                if literal.predicate != adjective or literal.negated:
                    continue
                sought = self._sought(rule, literal.args, nouns)
                if sought not in guards:
                    guards[sought] = self._guard(adjective, *sought, sources)
                if guard := guards[sought]:
                    body = (*self.rules[place].body, Absent(Literal(guard, literal.args)))
                    self.rules[place] = rule._replace(body=body)

    # What the rules say

    def _word(self, adjective: str) -> Word:
        word = self._vocabulary.phrase(adjective).pieces[0]
        assert isinstance(word, Word)
        return word

    def _kind(self, predicate: Predicate) -> Nominal | None:
        phrase = self._vocabulary.find(predicate)
        return None if phrase is None else phrase.kind

    def _nominal(self, noun: str) -> Nominal:
        nominal = self._kind(noun)
        assert nominal is not None
        return nominal._replace(determiner="", plural=False)

    @cached_property
    def _concluding(self) -> dict[Predicate, list[Rule]]:
        found: dict[Predicate, list[Rule]] = {}
        for rule in self.rules:
            if not rule.head.negated and rule.origin != _SPLIT:
                found.setdefault(rule.head.predicate, []).append(rule)
        return found

    @cached_property
    def _said(self) -> set[tuple[object, Literal]]:
        return {(rule.origin, rule.head) for rules in self._concluding.values() for rule in rules}

    def _source(self, rule: Rule, nouns: set[str]) -> _Source:
        written = nouns & self._before.get(rule.head, nouns)  # A row's name may have been replaced by its id.
        beside = [noun for noun in sorted(written) if (rule.origin, Literal(noun, rule.head.args)) in self._said]
        return _Source(rule, tuple(beside))

    def _sought(self, rule: Rule, args: tuple[Term, ...], nouns: set[str]) -> tuple[tuple[str, ...], bool]:
        """Returns the nouns that `rule` seeks an adjective with, and whether it stands before them."""
        kinds = [one.key for one in rule.positive if one.args == args and not one.negated and self._kind(one.predicate)]
        described = [kind for kind in kinds if kind in nouns or isinstance(rule.origin, FromLink)]
        return tuple(described or kinds), bool(described)

    def _narrower(self, noun: str) -> set[Predicate]:
        """Returns `noun`, and each predicate that leads to it by rules such as "Every nurse is an employee"."""
        found: set[Predicate] = {noun}
        pending = list(found)
        while pending:
            for rule in self._concluding.get(pending.pop(), []):
                if len(rule.body) == len(rule.positive) == 1 and rule.positive[0].predicate not in found:
                    found.add(rule.positive[0].predicate)
                    pending.append(rule.positive[0].predicate)
        return found

    def _between(self, adjective: str, said: str, sought: str, is_attributive: bool) -> Transfer:
        word, one, other = self._word(adjective).key, self._nominal(said), self._nominal(sought)
        if one.head.key == other.head.key and not (one.modifiers and other.modifiers and said != sought):
            return Transfer.HOLDS
        if said in self._narrower(sought):
            return Transfer.DOUBTFUL if word in adjectives.OF_SIZE and is_attributive else Transfer.HOLDS
        if sought in self._narrower(said):
            return Transfer.HOLDS
        return _transfer(word, one, other, is_attributive)

    def _may_be(self, subject: Term, noun: str) -> bool:
        if isinstance(subject, Variable) or noun in self._tabled:
            return True
        return noun in self._open_nouns or Literal(noun, (subject,)) in self._heads

    @cached_property
    def _heads(self) -> set[Literal]:
        return {head for _, head in self._said}

    @cached_property
    def _open_nouns(self) -> set[Predicate]:
        return {head.predicate for head in self._heads if not head.is_ground}

    # An adjective that would move to another noun

    def _guard(
        self, adjective: str, sought: tuple[str, ...], is_attributive: bool, sources: list[_Source]
    ) -> str | None:
        """Returns the predicate for those who have the adjective only with other nouns, or None if nobody does."""
        if not sought:
            return None
        judged: dict[tuple[str, ...], Transfer] = {(): Transfer.HOLDS}
        for nouns in {source.nouns for source in sources} - {()}:
            judged[nouns] = min(self._between(adjective, one, two, is_attributive) for one in nouns for two in sought)
        tied = [
            source
            for source in sources
            if judged[source.nouns]
            and self._may_be(source.rule.head.args[0], sought[0])
            and Literal(adjective, source.rule.head.args) not in source.rule.positive
        ]
        if not tied:
            return None
        word, kind = self._word(adjective), Kind(self._nominal(sought[0]))
        # The key tells apart the guards of rules that put the same adjective and noun together in different ways.
        only = Word(f"only as other than ({' '.join(sought)}, {is_attributive})", "only as something other than")
        guard, proper = self._use(being(word, only, kind)), self._use(being(word, plain_word("as"), kind))
        free = [source.rule for source in sources if not judged[source.nouns]]
        excused = {rule.head for rule in free if not rule.body}
        derived = [rule for rule in free if rule.body or not all(one.rule.head.is_ground for one in tied)]
        for rule in derived:
            self.links[Rule(Literal(proper, rule.head.args), rule.body, _ORIGIN)] = None
        for source in tied:
            if source.rule.head not in excused:
                is_sure = judged[source.nouns] is Transfer.FAILS and adjective not in self._tabled
                self._tie(source, guard, proper if derived else None, None if is_sure else sought[0])
        return guard

    def _tie(self, source: _Source, guard: str, proper: str | None, doubted_with: str | None) -> None:
        """Links `source` to `guard`, unless `proper` holds. The link is ambiguous if `doubted_with` is a noun."""
        head, noun = source.rule.head, source.nouns[0]
        body = source.rule.body or (Positive(head), Positive(Literal(noun, head.args)))
        if proper is not None:
            body = (*body, Absent(Literal(proper, head.args)))
        link = Rule(Literal(guard, head.args), body, _ORIGIN)
        if doubted_with is None:
            self.links[link] = None
            return
        said, sought = (_text(self._whole(head.key, one)) for one in (noun, doubted_with))
        advice = words.Advice(
            f"the answer depends on whether '{said}' also makes its subject '{sought}'",
            f"If that is meant, write '{sought}' in the fact too. If not, use words that set the two apart.",
        )
        self.ambiguities.append(Ambiguity(link, link, advice))

    # An adjective that may cancel its noun

    def _may_end_noun(self, adjective: str) -> bool:
        """A rulebook that provides for "deceased members" goes on calling them members in its other rules."""
        word = self._word(adjective).key
        if word in adjectives.ENDING and word in adjectives.OF_A_PERSON:
            return not any(one.predicate == adjective for rule in self.rules if rule.sentence for one in rule.positive)
        return word in adjectives.ENDING

    def _doubt_noun(self, adjective: str, noun: str, sources: list[Rule]) -> None:
        """Makes "is a terminated employee" one claim, which may or may not give "is an employee"."""
        if not sources:
            return
        whole = self._use(being(Kind(self._whole(adjective, noun))))
        said = {(rule.origin, Literal(noun, rule.head.args)) for rule in sources}
        joining = Rule(_of(whole), (Positive(_of(adjective)), Positive(_of(noun))), _SPLIT)
        dropping = Rule(_of(noun), (Positive(_of(whole)),), _SPLIT)
        kept = []
        for rule in self.rules:
            if (rule.origin, rule.head) in said:
                rule = rule._replace(head=Literal(whole, rule.head.args))
            if rule not in (joining, dropping):
                kept.append(_joined(rule, adjective, noun, whole))
        self.rules = kept
        self.links[joining] = None
        self.ambiguities.append(Ambiguity(dropping, dropping))

    def _whole(self, adjective: str, noun: str) -> Nominal:
        nominal = self._nominal(noun)
        return nominal._replace(modifiers=(self._word(adjective)._replace(adjective=True), *nominal.modifiers))

    def _use(self, phrase: Phrase) -> str:
        if phrase not in self._vocabulary:
            self._vocabulary.add(phrase)
        return phrase.key


def _of(predicate: str) -> Literal:
    return Literal(predicate, (SUBJECT,))


def _text(nominal: Nominal) -> str:
    return " ".join(word.text for word in (*nominal.modifiers, nominal.head))


def _joined(rule: Rule, adjective: str, noun: str, whole: str) -> Rule:
    """Returns `rule` with `whole` in place of `noun`, wherever it seeks both that and `adjective` of one thing."""
    described = [one.args for one in rule.positive if one.predicate == adjective and not one.negated]
    if not described:
        return rule
    wholes = {Positive(Literal(noun, args)): Positive(Literal(whole, args)) for args in described}
    return rule._replace(body=tuple(wholes.get(item, item) if type(item) is Positive else item for item in rule.body))
