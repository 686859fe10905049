"""Warnings about wording that nothing meets. In a closed world, a misspelling would else be a confident "false"."""

from collections.abc import Iterable, Iterator
from copy import copy
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from sorites.compile.today import NEEDS_TODAY, TODAY
from sorites.english.arguments import slots
from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.patterns import FIGURE
from sorites.english.phrases import Phrase, Slot, Verb, Vocabulary
from sorites.english.writer import Writer
from sorites.logic import (
    ANY,
    WORDING,
    Answering,
    Defined,
    Literal,
    Predicate,
    Rule,
    Term,
    Theory,
    Value,
    Variable,
    renamed,
)

_COMPARED = 2000  # wordings searched for the nearest; a bound on the time that a warning can take


class Miss(Enum):
    TENSE = auto()  # The same words are stated in another tense.
    WORDING = auto()  # Nothing states or concludes these words.
    NAME = auto()  # Nothing is stated about this subject.


class NearMiss(NamedTuple):
    kind: Miss
    message: str


class NearMisses:
    """Indexes what a theory states, to find what is amiss with a condition or a question."""

    def __init__(self, theory: Theory, vocabulary: Vocabulary) -> None:
        self._theory = theory
        self._vocabulary = vocabulary
        self._writer = Writer(vocabulary)
        rules = (*theory.written, *theory.tabled.samples(_COMPARED))
        heads = [rule.head for rule in rules if rule.head.predicate in vocabulary.spellings]
        self._stated = dict.fromkeys(map(_of_anything, _distinct(heads, vocabulary)))
        # A link concludes the very wording that a condition has, which is no help as a suggestion.
        worded = {rule.head.predicate for rule in rules if rule.sentence != WORDING}
        self._suggested = [literal for literal in self._stated if literal.predicate in worded]
        self._named = dict.fromkeys(term for head in heads for term in head.args if isinstance(term, str))
        self._tenses: dict[str, dict[Predicate, Literal]] = {}
        for literal in self._stated:
            self._tenses.setdefault(self._timeless_key(literal), {}).setdefault(literal.predicate, literal)

    def with_vocabulary(self, vocabulary: Vocabulary) -> "NearMisses":
        """Returns a copy that also knows the words which a question brings."""
        wider = copy(self)
        wider._vocabulary = vocabulary
        wider._writer = Writer(vocabulary)
        return wider

    def about(self, literal: Literal, suggest: bool = True) -> Iterator[NearMiss]:
        """Yields what may be amiss with a condition or a question. Suggesting the nearest wording is the slow part."""
        if isinstance(literal.predicate, Answering):
            literal = Literal(literal.predicate.of, literal.args)
        if isinstance(definition := literal.predicate, Defined):
            names: dict[Term, Term] = dict(zip(definition.parameters, literal.args, strict=True))
            parts = (item.literal for body in definition.bodies for item in renamed(body, names))
            yield from dict.fromkeys(warning for part in parts for warning in self.about(part, suggest))
        if literal.predicate not in self._vocabulary.spellings:
            return
        if literal.args[0] == TODAY and TODAY not in self._named and len(literal.args) == 2:
            yield NearMiss(Miss.NAME, NEEDS_TODAY)
            return
        sought = self._sought(literal)
        if (twin := self._in_another_tense(sought)) is not None:
            message = f"'{self._wording(sought)}' and '{self._wording(twin)}' differ in tense, and are kept apart"
            yield NearMiss(Miss.TENSE, message)
        elif not self._is_given(sought):
            yield self._unmet_wording(literal, sought, suggest)
        subject = literal.args[0]
        if isinstance(subject, str) and subject not in self._named and subject not in self._theory.tabled.terms:
            yield self._unknown_name(subject, suggest)

    def _sought(self, literal: Literal) -> Literal:
        """Returns what has to be stated of something for `literal` to be met. For a bound, that may be its figure."""
        sought, phrase = _of_anything(literal), self._vocabulary.phrase(literal.predicate)
        if phrase.bounds and all(_compares_figure(rule, phrase) for rule in self._theory.concluding(sought)):
            return Literal(phrase.frame.key, (ANY,) * phrase.frame.arity)
        return sought

    def _in_another_tense(self, sought: Literal) -> Literal | None:
        for predicate, twin in self._tenses.get(self._timeless_key(sought), {}).items():
            if predicate != sought.predicate:
                return twin.at(sought.args)
        return None

    def _is_given(self, sought: Literal) -> bool:
        """Returns whether anything affirms or denies `sought`."""
        column = self._theory.tabled.get(sought.signature)
        if column is not None and column.sentences and all(isinstance(term, Variable) for term in sought.args):
            return True  # To ask the theory would make a rule of every cell.
        return sought in self._stated or any(map(self._theory.concluding, (sought, sought.complement())))

    def _unmet_wording(self, literal: Literal, sought: Literal, suggest: bool) -> NearMiss:
        wording, lacking = self._wording(sought), self._lacking(sought)
        if literal.args[0] == ANY and not lacking:  # "How old is Ann?" asks for "Ann's age"
            wording = self._writer.sought(literal) or wording
        message = f"nothing states or concludes {lacking}'{wording}'"
        if suggest:
            others = (self._wording(one) for one in self._suggested if not lacking or self._lacking(one))
            message += _nearest(wording, others)
        return NearMiss(Miss.WORDING, message)

    def _unknown_name(self, subject: str, suggest: bool) -> NearMiss:
        name = self._writer.term(subject)
        message = f"nothing is stated about '{name}'"
        if suggest:
            message += _nearest(name, map(self._writer.term, self._named))
        return NearMiss(Miss.NAME, message)

    def _wording(self, literal: Literal) -> str:
        phrase = self._vocabulary.phrase(literal.predicate)
        if phrase.part is not None and phrase.part.text and phrase.pieces == (FIGURE,):
            return phrase.part.text
        return self._writer.wording(literal)

    def _lacking(self, literal: Literal) -> str:
        """Returns what to say before a wording that has a place for a figure, and "" for any other."""
        for piece in self._vocabulary.phrase(literal.predicate).pieces:
            if isinstance(piece, Slot):
                return "a date for " if piece.timed else "a figure for "
        return ""

    def _timeless_key(self, literal: Literal) -> str:
        return _in_present(self._vocabulary.phrase(literal.predicate)).key


@lru_cache(maxsize=1 << 14)
def _in_present(phrase: Phrase) -> Phrase:
    """Returns "lives in" for each of "lives in", "has lived in", "is living in" and "will live in"."""
    first, *rest = phrase.pieces
    if phrase.part or phrase.operator not in ("be", "was", "do", "did", "will"):
        return phrase
    if phrase.operator == "will" and first.key == "be":
        return Phrase("be", tuple(rest), phrase.adverbs)
    if phrase.operator not in ("be", "was"):
        return Phrase("do", phrase.pieces, phrase.adverbs)
    if " " not in first.key and (ongoing := inflection.verb_forms(first.key).get(VerbForm.GERUND)):
        return Phrase("do", (Verb(*ongoing), *rest), phrase.adverbs)
    return Phrase("be", phrase.pieces, phrase.adverbs)


def _compares_figure(rule: Rule, bounded: Phrase) -> bool:
    """Returns whether `rule` is a link that only compares the figure of the `bounded` phrase with its bound."""
    return rule.sentence == WORDING and bool(rule.comparisons) and rule.positive[0].predicate == bounded.frame.key


def _distinct(heads: Iterable[Literal], vocabulary: Vocabulary) -> Iterable[Literal]:
    """Returns one head for each predicate and objects. A table's many figures under one predicate count as one."""
    figured = {key for key, known in vocabulary.spellings.items() if slots(known[0]) == [1] and known[0].arity == 2}
    distinct: dict[tuple[Predicate, tuple[Term, ...]], Literal] = {}
    for head in heads:
        objects = () if head.predicate in figured else head.args[1:]
        distinct[head.predicate, objects] = head
    return distinct.values()


def _of_anything(literal: Literal) -> Literal:
    """Returns `literal` as affirmed of any subject, with only its named objects kept."""
    objects = literal.pattern({}).args[1:]
    return Literal(literal.predicate, (ANY, *(ANY if isinstance(term, Value) else term for term in objects)))


def _nearest(wording: str, others: Iterable[str]) -> str:
    """Returns the end of a warning that names the nearest of `others` to `wording`, or "" if none is near."""
    close = get_close_matches(wording, list(islice(others, _COMPARED)), n=1, cutoff=0.7)
    return f"; the nearest wording is '{close[0]}'" if close else ""
