"""Reads noun phrases, and what is said of a subject."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from sorites.english.classical import atoms
from sorites.english.classical.atoms import ANYTHING, Setting, Subject, is_known
from sorites.english.classical.coordination import Coordination, Unit
from sorites.english.classical.tokens import (
    ANY_AS_SOME,
    AUXILIARIES,
    COPULAS,
    PREPOSITIONS,
    QUANTIFIERS,
    THEY,
    Meanings,
    Words,
    after,
    around,
    is_logical,
    without_comma,
)
from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import Lemma, VerbForm
from sorites.english.lexicon.words import CLASSES, FUNCTION_WORDS
from sorites.logic import Variable
from sorites.logic.first_order import Compound, Connective, Proposition, Quantified, joined, negation

_BE = Lemma("be", "be")
_LONGEST_OBJECT = 4  # words, where several share a verb
_OBJECT_VARIABLES = {"X": "Y", "Y": "Z", "Z": "W"}
_DETERMINERS = {"every": "every", "each": "every", "all": "every", "any": "any", "no": "no", "some": "some"}
_DETERMINERS |= {"a": "a", "an": "a"}
_PRONOUNS = {
    **dict.fromkeys(CLASSES["EVERYONE"], "every"),
    **dict.fromkeys(CLASSES["ANYONE"], "any"),
    **dict.fromkeys(CLASSES["SOMEONE"], "some"),
    **dict.fromkeys(CLASSES["NOBODY"], "no"),
}


class NounPhrase(NamedTuple):
    force: str  # "every", "any", "no", "some" or "a"
    variable: Variable
    restriction: Proposition

    def saying(self, body: Proposition, force: str | None = None) -> Proposition:
        force = force or self.force
        if force in ("some", "a"):
            return Quantified(False, self.variable, joined(Connective.AND, [self.restriction, body]))
        body = negation(body) if force == "no" else body
        if self.restriction != ANYTHING:
            body = Compound(Connective.IMPLIES, (self.restriction, body))
        return Quantified(True, self.variable, body)


class Phrases:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._predicates: dict[tuple[Subject, bool], Coordination] = {}

    def coordination(self, unit: Unit) -> Coordination:
        return Coordination(unit, self.setting.conventions)

    def noun_phrases(self, words: Words, variable: Variable) -> Iterator[tuple[NounPhrase, bool]]:
        """Yields each reading of a phrase that starts with a quantifier, and whether it is plural."""
        if words[0] in ("whoever", "whatever"):
            words = ("everyone", "who", *words[1:])
        if words[0] in QUANTIFIERS:
            force, words, numbers = _PRONOUNS[words[0]], ("a", "thing", *words[1:]), [False]
        elif words[0] in _DETERMINERS:
            force = _DETERMINERS[words[0]]
            numbers = [False, True] if words[0] in ("no", "some", "any") else [words[0] == "all"]
        else:
            return
        for is_plural in numbers:
            for restriction in self.nominal(words[1:], is_plural, variable):
                yield NounPhrase(force, variable, restriction), is_plural

    def nominal(self, words: Words, is_plural: bool, subject: Subject) -> Meanings:
        """Reads "close friend of Ann who swims"."""
        if relative := min(around(words, "who", "that", "which"), key=lambda parts: len(parts[0]), default=None):
            if words[len(relative[0])] == ",":
                return set()  # "Cats, which purr," says that they all do.
            kinds = self.nominal(relative[0], is_plural, subject)
            clauses = self.predicate(relative[1], is_plural, subject) if kinds else set()
            return {joined(Connective.AND, [kind, clause]) for kind in kinds for clause in clauses}
        if not words or words[-1] in PREPOSITIONS:
            return set()
        if words[0] == "not" and len(words) == 3:  # as in "all not tall people"
            pairs = product(self._quality(words[:2], False, subject), self.nominal(words[2:], is_plural, subject))
            return {joined(Connective.AND, pair) for pair in pairs}
        place = atoms.head_place(words)
        if place == len(words) - 1:
            kind = atoms.kind_of(words, is_plural, subject)
            return set() if kind is None else {kind}
        noun = atoms.noun_lemma(words[place].lower(), is_plural)
        if noun is None:
            return set()
        described = (*words[:place], noun.text, *words[place + 1 :])
        return self._with_object(_BE, (inflection.indefinite_article(described[0]), *described), subject)

    def predicate(self, words: Words, is_plural: bool, subject: Subject) -> Meanings:
        """Reads one or more verb phrases whose verbs agree with the subject."""
        if not words:
            return set()
        if (subject, is_plural) not in self._predicates:
            self._predicates[subject, is_plural] = self.coordination(
                lambda part, is_first: self._verb_phrase(part, is_first, is_plural, subject)
            )
        found = self._predicates[subject, is_plural].read(words)
        if not found and words[1:2] == ("either",) and words[0] in COPULAS:  # as in "is either tall or has a ladder"
            return self._predicates[subject, is_plural].read(("either", words[0], *words[2:]))
        if not found and words[0] == "either" and len(words) > 2:  # as in "either has a cat or a dog"
            return self._predicates[subject, is_plural].read((words[1], "either", *words[2:]))
        return found

    def _verb_phrase(self, words: Words, is_first: bool, is_plural: bool, subject: Subject) -> Meanings:
        verb, rest = words[0], without_comma(words[1:])
        if verb == ("are" if is_plural else "is"):
            return self.complement(rest, is_plural, subject)
        if verb == "never" and rest:
            return set(map(negation, self._verb_phrase(rest, True, is_plural, subject)))
        if verb in ("was", "were"):
            return self._after_auxiliary(rest, lambda part, _: self._past("was", part, subject))
        if verb == ("have" if is_plural else "has") and _is_perfect(rest):
            return self._after_auxiliary(rest, lambda part, _: self._past("has", part, subject))
        if verb in CLASSES["MODAL"] or verb in ("did", "do" if is_plural else "does"):
            is_dropped = verb in ("can", "will") and self.setting.conventions.ignores_modals
            modal = "" if is_dropped or verb in ("do", "does") else verb
            if modal in ("may", "must", "shall", "should") and not {"not", "or", "nor"}.isdisjoint(rest):
                return set()  # "Must not go" is not the denial of "must go", and "may go or stay" allows both.
            return self._after_auxiliary(rest, lambda part, first: self._infinitive(modal, part, first, subject))
        forms = inflection.verb_forms(verb)
        if verb in AUXILIARIES or not verb.islower() or not _may_start(words, is_first) or self._has_clause(words[:2]):
            return set()
        if (present := forms.get(VerbForm.BASE if is_plural else VerbForm.THIRD)) is not None:
            return self._with_objects(present, rest, subject) if verb in ("has", "have") or _is_open(verb) else set()
        # In "every cat owned by Ann", the participle is no main verb.
        may_be_main = isinstance(subject, str) or (bool(rest) and rest[0] not in PREPOSITIONS)
        if VerbForm.PAST in forms and is_known(verb, "verb") and may_be_main and "by" not in rest[:1]:
            past = forms[VerbForm.PAST]
            return self._with_object(Lemma(f"did {past.key}", f"did {past.text}"), rest, subject)
        return set()

    def _has_clause(self, words: Words) -> bool:
        """Returns whether a kind of the text comes before a verb, as in "Ann is tall or cats purr"."""
        for word, following in pairwise(words):
            noun = inflection.plural_noun(word) if word.endswith("s") else None
            if noun and noun.key in self.setting.kinds and following in inflection.lemmas(following).get("verb", ()):
                return True
        return False

    def _after_auxiliary(self, words: Words, unit: Unit) -> Meanings:
        coordination = self.coordination(unit)
        if (rest := after(words, "not", "never")) is None:
            return coordination.read(words)
        if not {"some", *CLASSES["SOMEONE"]}.isdisjoint(rest):
            return set()  # "Does not like someone" may be about one person, or about all.
        return coordination.denied(tuple(ANY_AS_SOME.get(word, word) for word in rest))

    def _past(self, auxiliary: str, words: Words, subject: Subject) -> Meanings:
        """What was so is kept whole, since it says nothing of what is so now."""
        is_whole = _is_perfect(words) if auxiliary == "has" else not _is_verb_phrase(words, is_plural=False)
        return self._with_object(Lemma(auxiliary, auxiliary), words, subject) if is_whole else set()

    def _infinitive(self, modal: str, words: Words, is_first: bool, subject: Subject) -> Meanings:
        if words[0] == "be" and not modal:
            return self.complement(words[1:], False, subject)
        verb = inflection.verb_forms(words[0]).get(VerbForm.BASE)
        if verb is None or not _may_start(words, is_first) or not (words[0] in ("be", "have") or _is_open(words[0])):
            return set()
        lemma = Lemma(f"{modal} {verb.key}".strip(), f"{modal} {verb.text}".strip())
        return self._with_object(lemma, words[1:], subject)

    def complement(self, words: Words, is_plural: bool, subject: Subject) -> Meanings:
        """Reads what follows "is" or "are"."""
        coordination = self.coordination(lambda part, _: self._quality(part, is_plural, subject))
        return coordination.read(words)

    def _quality(self, words: Words, is_plural: bool, subject: Subject) -> Meanings:
        if rest := after(words, "not", "never"):
            return set(map(negation, self._quality(rest, is_plural, subject)))
        if rest := after(words, "a", "an"):
            return self.nominal(rest, False, subject)
        if len(words) == 1 and is_known(words[0], "adj") and words[0] not in FUNCTION_WORDS:
            return {atoms.quality(words[0], subject)}  # Alone, even "likely" or "sufficient" has nothing to govern.
        if words[0] == "the" or not words[0].islower() or _is_verb_phrase(words, is_plural):
            return set()  # "Ann is the winner" says that two names stand for one individual.
        if PREPOSITIONS.isdisjoint(words) and self._has_clause(words):
            return set()
        head = words[atoms.head_place(words)]
        if not is_known(head, "adj"):
            if is_plural and head.endswith(("s", "people", "men", "children")):
                return self.nominal(words, True, subject)
            if is_known(head, "noun") and words[atoms.head_place(words) + 1 :][:1] == ("of",):  # "is captain of B"
                return self.nominal(words, False, subject)
        is_noun = is_known(words[0], "noun") and not is_known(words[0], "adj") and not words[0].endswith(("ed", "ing"))
        if is_noun and len(words) > 1 and words[0] not in PREPOSITIONS and words[1] not in PREPOSITIONS:
            return set()  # In "Is every red car fast?", "car fast" is no quality.
        return self._with_object(_BE, words, subject)

    def _with_objects(self, verb: Lemma, words: Words, subject: Subject) -> Meanings:
        """Reads "has a cat or a dog". Each later object has to show that it is one, by an article or a capital."""

        def one_object(part: Words, _: bool) -> Meanings:
            is_first = part == words[: len(part)] or (
                words[0] in ("either", "both") and part == words[1 : len(part) + 1]
            )
            is_clear = part[0] in ("a", "an", "the") or atoms.name_of(part) is not None
            is_short = len(part) <= _LONGEST_OBJECT and PREPOSITIONS.isdisjoint(part)
            return self._with_object(verb, part, subject) if is_short and (is_first or is_clear) else set()

        return self._with_object(verb, words, subject) or self.coordination(one_object).read(words)

    def _with_object(self, verb: Lemma, words: Words, subject: Subject) -> Meanings:
        """Reads a verb and all that follows it. A last phrase that stands for individuals is a second argument."""
        for place in range(len(words)):
            if verb == _BE and (not place or words[place - 1] not in PREPOSITIONS):
                continue
            before, last = words[:place], words[place:]
            if len(last) == 1 and last[0] in CLASSES["THEM"]:
                return set() if subject == THEY else self._atom(verb, before, (subject, THEY))
            if len(last) == 1 and last[0] in CLASSES["SELF"]:
                return self._atom(verb, before, (subject, subject))
            if (name := atoms.name_of(last)) and not (before and before[-1] in ("a", "an")):
                return self._atom(verb, before, (subject, name))
            if self._is_quantified(last):
                return self._quantified_object(verb, before, last, subject)
        if words and (noun := inflection.plural_noun(words[-1])) and noun.key in self.setting.kinds and verb != _BE:
            return set()  # "Likes cats" may be about every cat, or about some.
        return self._atom(verb, words, (subject,))

    def _is_quantified(self, words: Words) -> bool:
        """ "Has a hat" is kept whole, unless the text says something about hats."""
        if words[0] not in ("a", "an"):
            return words[0] in QUANTIFIERS or words[0] in _DETERMINERS
        has_relative = not CLASSES["WHO"].isdisjoint(words)
        return has_relative or inflection.singular_noun(words[-1]).key in self.setting.kinds

    def _quantified_object(self, verb: Lemma, before: Words, last: Words, subject: Subject) -> Meanings:
        name = _OBJECT_VARIABLES.get(subject.name) if isinstance(subject, Variable) else "Y"
        if name is None:
            return set()
        relations = self._atom(verb, before, (subject, Variable(name)))
        phrases = [phrase for phrase, _ in self.noun_phrases(last, Variable(name)) if phrase.force != "any"]
        return {phrase.saying(relation) for phrase in phrases for relation in relations}

    def _atom(self, verb: Lemma, words: Words, args: tuple[Subject, ...]) -> Meanings:
        atom = atoms.atom(verb, words, args, self.setting)
        return set() if atom is None else {atom}


def _is_perfect(words: Words) -> bool:
    """Returns whether what follows "has" starts with a participle, perhaps after "not"."""
    first = (after(words, "not", "never") or words or ("",))[0]
    forms = inflection.verb_forms(first) if is_known(first, "verb") else {}
    return VerbForm.PARTICIPLE in forms and VerbForm.BASE not in forms


def _is_open(word: str) -> bool:
    """Returns whether a word may be a verb that carries no logic."""
    is_listed = is_known(word, "verb") or not inflection.lemmas(word)
    return is_listed and not is_logical(word) and word not in PREPOSITIONS | {"a", "an", "the"} | CLASSES["OWN"]


def _may_start(words: Words, is_first: bool) -> bool:
    """After "and" or "or", a verb that is also a noun or an adjective may only go on with the object before it."""
    if is_first:
        return True
    if not is_known(words[0], "verb"):
        return False
    if is_known(words[0], "adj"):
        return _has_clear_object(words)
    return not is_known(words[0], "noun") or (len(words) > 1 and words[1] not in PREPOSITIONS)


def _has_clear_object(words: Words) -> bool:
    return len(words) > 1 and (words[1][0].isupper() or words[1] in {"the", *_DETERMINERS, *CLASSES["THEM"]})


def _is_verb_phrase(words: Words, is_plural: bool) -> bool:
    """Returns whether what follows "is tall and" has a verb of its own."""
    if atoms.is_third_person(words[0]):
        return not is_plural
    forms = inflection.verb_forms(words[0]) if is_known(words[0], "verb") else {}
    is_base = VerbForm.BASE in forms and VerbForm.PARTICIPLE not in forms
    return is_base and (_has_clear_object(words) or not is_known(words[0], "adj"))
