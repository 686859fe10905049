"""Doubts a heading or a label that was taken for a mere topic or name.

"Gold policies" names no kind that a rule has. But if Varda has a bronze policy, the rules under it may not be for her.
Nor may those under "Proposed rules" be in force, or "By-law 12" if some unread sentence is about that.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from sorites.compile.bearing.gists import dictionary_form
from sorites.compile.bearing.holdings import MOST_ASIDES, Holdings
from sorites.compile.bearing.topics import ADVERSE, Senses, senses_in, topic_of
from sorites.document.sentences import Sentence
from sorites.english.lexicon import inflection, senses, words
from sorites.english.phrases import AGE
from sorites.english.trouble import TroubleError
from sorites.logic import WORDING, Literal, Rule

_SENTENCES = 2000  # whose headings are compared
_OF_ANY_HEADING = (*words.PROVISIONS, "general", "fact", "note", "part", "only", "people", "record", "list")
_NOT_NOW = (
    r"(?:old|older|former|previous|earlier|past|original|archived?|historic(?:al)?|legacy|retired|expired|outdated"
    r"|discontinued|suspended|paused|on hold|cancell?ed|rejected|draft|proposed|proposals?|planned|future|upcoming"
    r"|pending|suggest(?:ed|ions?)|ideas?|myths?|misconceptions?|under (?:consideration|review|discussion)"
    r"|(?:last|next) (?:year|season|term)(?:'s)?|not (?:yet )?(?:in \w+|adopted|approved|current))"
)
_OF_RULES = (
    r"(?:rules?|polic(?:y|ies)|versions?|wording|text|terms|provisions?|scheme|changes?|amendments?|arrangements?)"
)
_NOT_IN_FORCE = re.compile(
    rf"(?i)(?:^|[(\[]|[-–—:,] )(?:common )?{_NOT_NOW}(?: \w+)??(?: {_OF_RULES})(?!\w)"
    rf"|(?:^|[(\[]|[-–—:,] )(?:common )?{_NOT_NOW}(?:$|[)\],]| (?:in|on|until|for) )"
)
_DATED = re.compile(r"(?i)no longer|\b(?:until|before|up to|prior to|pre)[ -](?:\w+ ){0,2}(?:19|20)\d\d\b")
_GIVEN_UP = re.compile(
    r"(?i)\b(?:(?:we|been|were|now) (?:abandoned|dropped|ended|removed|retired|scrapped|stopped)|do not (?:apply|use)"
    r"|no effect|out of date|coming soon|wish ?list|sunset|(?:false|incorrect|untrue) (?:claims|statements)"
    r"|(?:ended|expired|old|past|previous) (?:benefits|deals|offers|perks|promotions))\b"
)
_OF_AN_AGE = re.compile(
    r"(?i)\b(?:adults|babies|children|infants|juniors|kids|minors|pensioners|seniors|teenagers|teens|toddlers|youths?"
    r"|(?:aged?|ages|above|below|older than|over|under|younger than)[ -]\d\ds?|\d\d (?:and|or) (?:above|below|up))\b"
)
_VOID = frozenset(
    "defunct disabled dormant inactive invalid null omitted overruled replaced reversed spent stricken struck unused"
    " vacated void".split()
)
_BOUNDED = re.compile(
    r"(?i)\b(?:above|below|over|under|than|up to|at least|at most|from) \W?\d"
    r"|\d[\w ]* (?:and|or) (?:up|more|less|above)"
)
_DENIED = re.compile(r"(?i)\b(?:non-?|un|not (?:for )?|no |without |except |excluding )([a-z]{3,})")
_PLACE = "any place"  # It stands for the rivals of a name such as "Scotland".
_CONDITION_IT = "If it does, put that condition into the rule. If not, give the heading other words."


class Marks:
    def __init__(self, held: Holdings, sources: Sequence[Sentence]) -> None:
        self._held, self._sources = held, sources

    @cached_property
    def are_doubted(self) -> bool:
        """Whether any rule has a heading or a label that could be doubted, for some subject."""
        said = frozenset[str]().union(*map(_words, self._titles))
        if self._spoken_of or any(
            _may_be_void(one) or _OF_AN_AGE.search(one) or _BOUNDED.search(one) or _DENIED.search(one)
            for one in self._titles
        ):
            return True
        said |= frozenset[str]().union(*map(_rivals, self._titles))
        return bool(said) and any(said & its or _PLACE in said for _, its in self._facts)

    def trouble_about(self, ruling: Sequence[int], subject: str) -> TroubleError | None:
        """Returns why an answer about `subject` is refused, which the sentences with the `ruling` numbers gave."""
        for sentence in (self._sources[number - 1] for number in ruling if self.are_doubted):
            depends = "the answer depends on whether"
            for number in filter(None, map(self._spoken_of.get, _names(sentence))):
                reason = f"{depends} {self._sources[number - 1].source} changes the rule of {sentence.source}"
                return TroubleError(0, reason, "If it does, change or delete that rule. If not, leave it out.")
            for title in _titles(sentence):
                if _may_be_void(title) and _words(title).isdisjoint(self._held.asked):
                    reason = f"{depends} the rule of {sentence.source}, under '{title}', is in force"
                    return TroubleError(0, reason, "If it is, give the heading other words. If not, add '(repealed)'.")
                if self._sorts(title, sentence, subject) or self._leaves_out(title, sentence, subject):
                    reason = f"{depends} the heading '{title}' limits the rule of {sentence.source}"
                    return TroubleError(0, reason, _CONDITION_IT)
        return None

    @cached_property
    def _ruling(self) -> list[Sentence]:
        numbers = {rule.sentence for rules in self._held.uses.rules.values() for rule in rules} - {WORDING}
        return [self._sources[number - 1] for number in numbers]

    @cached_property
    def _titles(self) -> set[str]:
        return {title for sentence in self._ruling for title in _titles(sentence)}

    @cached_property
    def _spoken_of(self) -> dict[str, int]:
        """The numbered labels that asides name, such as "by-law 12", each with the number of the aside."""
        named = ((term, one.rule.sentence) for one in self._held.asides for term in one.rule.head.args)
        labels = {name for sentence in self._ruling for name in _names(sentence)}
        return {term: number for term, number in named if isinstance(term, str) and term in labels}

    @cached_property
    def _facts(self) -> list[tuple[Literal, Senses]]:
        """The facts that no rule has in their own words, each with those of its words that no condition has."""
        uses, vocabulary = self._held.uses, self._held.vocabulary
        facts = islice((one for one in uses.facts if not uses.own_conditions.covers(one)), MOST_ASIDES)
        return [(one, topic_of(Rule(one), vocabulary).said - self._held.asked) for one in facts]

    def _concerns(self, fact: Literal, subject: str) -> bool:
        """A fact about the day or the weather, and not about someone with a name, concerns everyone."""
        name, own = self._held.name(fact.args[0]), self._held.with_owned(subject)
        return any(term in own for term in fact.args) or (name is not None and not name.proper and not name.owned)

    def _is_placing(self, fact: Literal) -> bool:
        name = self._held.name(fact.args[-1])
        is_in = self._held.vocabulary.phrase(fact.predicate).units[-2:-1] in (("in",), ("at",))
        return is_in and name is not None and name.proper

    def _leaves_out(self, title: str, sentence: Sentence, subject: str) -> bool:
        """Returns whether the subject is said not to be what the heading names, or has an age that it may be about."""
        held, said = self._held, _words(title) - _words(sentence.text) - self._held.asked
        own = [fact for fact in held.idle_facts(subject) if fact.args[0] == subject]
        if any(fact.negated and (its := held.said(fact)) and its <= said for fact in own):
            return True
        denied = senses_in(_DENIED.findall(title.casefold())) - _words(sentence.text) - held.asked
        if any(not fact.negated and (its := held.said(fact)) and its <= denied for fact in own):
            return True
        if _BOUNDED.search(title) and not _OF_AN_AGE.search(title) and not re.search(r"\d", sentence.text):
            return bool(held.dimensions(own))
        found = _OF_AN_AGE.search(title)
        group = _words(found[0] if found else "") - senses_in(["age", "aged"])
        if not found or not group <= said or held.shares(group, subject, negated=False):
            return False
        return any(held.vocabulary.phrase(fact.predicate).part == AGE for fact in own)

    def _sorts(self, title: str, sentence: Sentence, subject: str) -> bool:
        """Returns whether a fact has all of the heading's words, or the subject part of them or those of a sibling."""
        theirs = [(fact, said) for fact, said in self._facts if self._concerns(fact, subject)]
        affirmed = frozenset[str]().union(*(said for fact, said in theirs if not fact.negated))
        said = _words(title) - _words(sentence.text) - self._held.asked
        if not said or said <= affirmed:
            return False
        own = (its for fact, its in theirs if set(fact.args) & set(self._held.with_owned(subject)) and not fact.negated)
        if _rivals(title) & affirmed:
            return True
        if len(said) > 1 and any(_words(title.split()[-1]) & its for its in own):
            return True
        if all(title in _titles(self._sources[place]) for place in (0, len(self._sources) - 1)):  # It heads the text.
            return any(said <= its for fact, its in theirs if fact.negated)
        if any(said <= its for _, its in self._facts):
            return True
        if _PLACE in _rivals(title) and any(self._is_placing(fact) for fact, _ in theirs):
            return True
        siblings = {one for other in islice(self._sources, _SENTENCES) for one in _beside(title, sentence, other)}
        return any((its := _words(one) - said) and its <= affirmed for one in siblings)


def _may_be_void(title: str) -> bool:
    """Returns whether a heading or a label may say that its rules are not in force."""
    if _NOT_IN_FORCE.search(title) or _DATED.search(title) or _GIVEN_UP.search(title):
        return True
    remark = title.casefold().rpartition("(")[2].rstrip(")").split()
    if not remark or (len(remark) > 1 and "(" not in title):
        return False
    return remark[0] in _VOID or (remark[0].endswith("ed") and dictionary_form(remark[0]) in ADVERSE)


def _rivals(title: str) -> Senses:
    """Returns the words that a title's own may be chosen from among, as "gold" is from "silver" and "bronze"."""
    said = re.findall(r"[^\W\d_][\w-]+", title.casefold())
    if (
        len(said) == 1
        and title.isalpha()
        and not inflection.lemmas(said[0].rpartition("-")[2])
        and not said[0].endswith("s")
    ):
        return frozenset([_PLACE])
    own = senses_in(said)
    groups = (senses_in(group) for group in senses.ALTERNATIVES)
    return frozenset[str]().union(*(group for group in groups if group & own)) - own


def _beside(title: str, sentence: Sentence, other: Sentence) -> Iterator[str]:
    """Yields the heading of `other` that is at the depth of `title`, if it heads a rule of the same form."""
    titles, its = _titles(sentence), _titles(other)
    depth = titles.index(title)
    is_beside = its[:depth] == titles[:depth] and len(its) > depth and its[depth] != title
    if is_beside and other.text.split()[0] == sentence.text.split()[0]:
        yield its[depth]


def _titles(sentence: Sentence) -> list[str]:
    return [*(heading.text for heading in sentence.headings), *filter(None, [sentence.label])]


def _names(sentence: Sentence) -> list[str]:
    """Returns the names by which another sentence may speak of this one: "by-law 12", or "rule 2" for "2."."""
    numbered = [title.casefold() for title in _titles(sentence) if re.search(r"\d| [A-Z]$", title)]
    nouns = sorted({*words.PROVISIONS, "item", "point"}) if sentence.marker else []
    return [*numbered, *(f"{noun} {sentence.marker.casefold()}" for noun in nouns)]


def _words(text: str) -> Senses:
    return senses_in(re.findall(r"[^\W\d_][\w-]+", text.casefold())) - senses_in([*_OF_ANY_HEADING])
