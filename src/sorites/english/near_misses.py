"""Warnings about wording that nothing meets. In a closed world, a misspelling would else be a confident "false"."""

from collections.abc import Iterable, Iterator
from copy import copy
from difflib import get_close_matches
from itertools import islice

from sorites.english import lexicon
from sorites.english.lexicon import Form
from sorites.english.links.units import slots
from sorites.english.meaning.bodies import renamed
from sorites.english.phrases import Slot, Vocabulary
from sorites.english.writer import Writer
from sorites.logic import ANY, WORDING, Literal, Term, Theory, is_value

_COMPARED = 2000  # wordings searched for the nearest; a bound on the time that a warning can take


class NearMisses:
    def __init__(self, theory: Theory, vocabulary: Vocabulary) -> None:
        self._theory, self._vocabulary, self._writer = theory, vocabulary, Writer(vocabulary)
        rules = (*theory.written, *theory.tabled.samples(_COMPARED))
        heads = [rule.head for rule in rules if rule.head.predicate in vocabulary.spellings]
        figured = {key for key, known in vocabulary.spellings.items() if slots(known[0]) == [1] and known[0].arity == 2}
        distinct = {(one.predicate, one.predicate in figured or one.args[1:]): one for one in heads}.values()
        self._stated = dict.fromkeys(map(_of_anything, distinct))
        # A link concludes the very wording that a condition has, which is no help as a suggestion.
        worded = {rule.head.predicate for rule in rules if rule.sentence != WORDING}
        self._suggested = [literal for literal in self._stated if literal.predicate in worded]
        self._named = dict.fromkeys(term for head in heads for term in head.args if isinstance(term, str))
        self._tenses: dict[str, dict[str, Literal]] = {}
        for literal in self._stated:
            self._tenses.setdefault(self._timeless(literal), {}).setdefault(literal.predicate, literal)

    def with_vocabulary(self, vocabulary: Vocabulary) -> "NearMisses":
        """For a question, which may bring words of its own."""
        wider = copy(self)
        wider._vocabulary, wider._writer = vocabulary, Writer(vocabulary)
        return wider

    def about(self, literal: Literal, suggest: bool = True) -> Iterator[str]:
        """What may be amiss with a condition or a question. Suggesting the nearest wording is the slow part."""
        if (definition := self._vocabulary.definitions.get(literal.predicate)) is not None:
            names: dict[Term, Term] = dict(zip(definition.parameters, literal.args, strict=True))
            parts = (part for body in definition.bodies for part, _ in renamed(body, names))
            yield from dict.fromkeys(warning for part in parts for warning in self.about(part, suggest))
        if literal.predicate not in self._vocabulary.spellings:
            return
        sought, phrase = _of_anything(literal), self._vocabulary.phrase(literal.predicate)
        if phrase.bounds and not any(
            rule.sentence or not rule.tests or rule.needs[0].predicate != phrase.frame.key
            for rule in self._theory.concluding(sought)
        ):
            sought = Literal(phrase.frame.key, (ANY,) * phrase.frame.arity)
        twins = [twin for key, twin in self._tenses.get(self._timeless(sought), {}).items() if key != sought.predicate]
        if twins:
            twin = twins[0].at(sought.args)
            yield f"'{self._wording(sought)}' and '{self._wording(twin)}' differ in tense, and are kept apart"
        elif sought not in self._stated and not any(map(self._theory.concluding, (sought, sought.complement()))):
            wording, lacking = self._wording(sought), self._lacking(sought)
            if literal.args[0] == ANY and not lacking:  # "How old is Ann?" asks for "Ann's age"
                wording = self._writer.sought(literal) or wording
            others = (self._wording(one) for one in self._suggested if not lacking or self._lacking(one))
            yield f"nothing states or concludes {lacking}'{wording}'{_nearest(wording, others if suggest else ())}"
        if (
            isinstance(subject := literal.args[0], str)
            and subject not in self._named
            and subject not in self._theory.tabled.terms
        ):
            name = self._writer.term(subject)
            named = map(self._writer.term, self._named if suggest else ())
            yield f"nothing is stated about '{name}'{_nearest(name, named)}"

    def _wording(self, literal: Literal) -> str:
        phrase = self._vocabulary.phrase(literal.predicate)
        if phrase.part is not None and phrase.part.text and phrase.pieces == (Slot(),):
            return phrase.part.text
        return self._writer.wording(literal)

    def _lacking(self, literal: Literal) -> str:
        """What to say before a wording that has a place for a figure."""
        pieces = self._vocabulary.phrase(literal.predicate).pieces
        slot = next((piece for piece in pieces if isinstance(piece, Slot)), None)
        return "" if slot is None else "a date for " if slot.timed else "a figure for "

    def _timeless(self, literal: Literal) -> str:
        """The same for "lives in", "has lived in", "is living in" and "will live in"."""
        phrase = self._vocabulary.phrase(literal.predicate)
        first, *rest = phrase.units
        if phrase.part or phrase.operator not in ("be", "was", "do", "did", "will"):
            return phrase.key
        if phrase.operator == "will" and first == "be":
            return " ".join(["be", *rest])
        if phrase.operator in ("be", "was"):
            forms = lexicon.verb_forms(first) if " " not in first else {}
            ongoing = forms.get(Form.GERUND)
            return " ".join(["do", ongoing.key, *rest] if ongoing else ["be", first, *rest])
        return " ".join(["do", first, *rest])


def _of_anything(literal: Literal) -> Literal:
    objects = literal.pattern({}).args[1:]
    return Literal(literal.predicate, (ANY, *(ANY if is_value(term) else term for term in objects)))


def _nearest(wording: str, others: Iterable[str]) -> str:
    close = get_close_matches(wording, list(islice(others, _COMPARED)), n=1, cutoff=0.7)
    return f"; the nearest wording is '{close[0]}'" if close else ""
