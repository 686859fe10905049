"""Finds the subject and the verb of a clause, so as to affirm it or ask it without understanding the rest."""

import re
from itertools import pairwise
from typing import NamedTuple

from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.prose import words
from sorites.prose.words import ADVERBS, AUXILIARIES, DETERMINERS, PREPOSITIONS, PRONOUNS, bare

_FINITE = {VerbForm.BASE, VerbForm.THIRD, VerbForm.PAST}
_NO_SUBJECT = PREPOSITIONS | AUXILIARIES | words.SUBORDINATORS - {"that"}
_LONGEST_INVERTED = 9  # words in a subject; a question about a longer one is put as "Is it true that ...?"
# In "not A and B" or "not A until B", what is denied is unclear or is not the whole.
_LIMITS_DENIAL = re.compile(r"\b(?:because|and|but|until|unless|only|not|no|never|if|except)\b|;")
_FIRST_PERSON = {"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "am": "are"}
_FIRST_PERSON |= {"we": "you", "our": "your"}


class Clause(NamedTuple):
    subject: str
    predicate: str  # from the finite verb on, or from an adverb before it

    @property
    def text(self) -> str:
        return f"{self.subject} {self.predicate}"

    @property
    def verb(self) -> str:
        return next((bare(word) for word in self.predicate.split() if bare(word) not in ADVERBS), "")


def clause_of(text: str) -> Clause | None:
    """Returns `text` parted before its main verb, or None if it does not seem to have one."""
    tokens = words.tokens(text)
    place = _verb_place(tokens)
    if place is None:
        return None
    while place > 1 and bare(tokens[place - 1]) in ADVERBS | {"no"}:
        place -= 1
    return Clause(" ".join(tokens[:place]).rstrip(","), " ".join(tokens[place:]))


def _verb_place(tokens: list[str]) -> int | None:
    plain = [bare(token) for token in tokens]
    if len(plain) < 2 or (plain[0] in _NO_SUBJECT and plain[:2] != ["up", "to"]):
        return None
    if plain[0] in PRONOUNS and plain[1] not in ("or", "and"):
        place = next((place for place in range(1, len(plain)) if plain[place] not in ADVERBS | {"no"}), 1)
        return place if plain[place] in AUXILIARIES or words.verb_forms(tokens[place]) & _FINITE else None
    guess, awaits_own_verb, place = None, False, 1
    while place < len(plain):
        word, is_auxiliary = plain[place], plain[place] in AUXILIARIES and tokens[place].islower()
        is_verb = (is_auxiliary and plain[place - 1] != "to") or _may_be_finite(tokens, place)
        if word in words.RELATIVES or word in PRONOUNS or word in words.SUBORDINATORS:
            if guess is not None:
                return guess
            awaits_own_verb = True
        elif is_verb and awaits_own_verb:  # It belongs to a clause inside the subject, as do the verbs right after it.
            while place + 1 < len(plain) and is_auxiliary and _goes_on_verb(tokens[place + 1]):
                place += 1
            awaits_own_verb = False
        elif is_auxiliary and is_verb and _word_before(plain, place) not in ("and", "or"):
            return place
        elif is_verb and not is_auxiliary and (guess is None or not words.is_surely_verb(tokens[guess])):
            guess = place if guess is None or _is_present(tokens[place]) else guess
        place += 1
    return guess


def _word_before(plain: list[str], place: int) -> str:
    return next((word for word in plain[place - 1 :: -1] if word not in ADVERBS), "")


def _goes_on_verb(token: str) -> bool:
    is_verb = bool(words.verb_forms(token) - {VerbForm.THIRD}) and bare(token) not in AUXILIARIES
    return is_verb or bare(token) in ADVERBS or bare(token) == "have"


def _is_present(token: str) -> bool:
    return words.is_surely_verb(token) and VerbForm.PAST not in words.verb_forms(token)


def _may_be_finite(tokens: list[str], place: int) -> bool:
    """Returns whether the word at `place` may be a main verb that agrees with what is before it."""
    before = next((bare(token) for token in tokens[place - 1 :: -1] if bare(token) not in ADVERBS), "")
    after = bare(tokens[place + 1]) if place + 1 < len(tokens) else ""
    if not words.is_likely_verb(tokens[place]) or tokens[place] == "aged" or after in ("of", *AUXILIARIES):
        return False
    if before in DETERMINERS - {"this", "that"} or before in PREPOSITIONS or before in ("and", "or") or "'" in before:
        return False
    forms, is_sure = words.verb_forms(tokens[place]), words.is_surely_verb(tokens[place])
    if before in words.RELATIVES or before in PRONOUNS:
        return bool(forms & _FINITE)
    is_joined = not {"and", "or"}.isdisjoint(map(bare, tokens[:place]))
    if VerbForm.PAST in forms and VerbForm.BASE not in forms:
        return VerbForm.PARTICIPLE not in forms or after not in ("by", "to", "as", "with", "for", "in", "at", "under")
    if VerbForm.THIRD in forms:
        return not words.is_plural(before) and (is_sure or not after.isalpha() or after in DETERMINERS | PREPOSITIONS)
    is_plural = is_joined or (words.is_plural(tokens[0]) and (after in DETERMINERS or tokens[place] == "qualify"))
    return VerbForm.BASE in forms and (words.is_plural(before) or (is_plural and is_sure))


def is_third_person(subject: str) -> bool:
    """Returns whether a verb takes -s after `subject`."""
    head = re.split(rf" (?:{'|'.join(PREPOSITIONS | words.RELATIVES)}) ", words.masked(subject).lower())[0].split()
    head = [word for word in head if word.strip("_")] or [""]
    return head[0] not in ("i", "you", "we", "they") and "and" not in head and not words.is_plural(head[-1])


def finite(subject: str, infinitive: str) -> str:
    """Returns the clause which says of `subject` what follows a "must", such as "be over 18"."""
    first, _, rest = words.lowered(infinitive).partition(" ")
    is_third = is_third_person(subject)
    if first == "not":
        if rest.startswith("be "):
            return f"{subject} {'is' if is_third else 'are'} not {rest[3:]}"
        return f"{subject} {'does' if is_third else 'do'} not {rest}"
    if first in ADVERBS and rest:
        return finite(subject, rest)
    if first == "be":
        first = "is" if is_third else "are"
    elif is_third and VerbForm.BASE in words.verb_forms(first):
        first = inflection.conjugate(first, VerbForm.THIRD)
    return f"{subject} {first} {rest}".strip()


def affirmed(text: str) -> tuple[str, bool]:
    """Returns a clause without the "not" of its main verb, and whether it had one that could safely be taken off."""
    clause = clause_of(text)
    if clause is None:
        return text, False
    verb, _, rest = clause.predicate.replace("cannot ", "can not ", 1).partition(" not ")
    if verb not in AUXILIARIES or not rest or _LIMITS_DENIAL.search(words.masked(rest)):
        return text, False
    if verb not in ("do", "does", "did"):
        return f"{clause.subject} {verb} {rest}", True
    first, *others = rest.split(" ")
    if any(one == "or" and words.is_surely_verb(two) for one, two in pairwise(others[1:])):
        return text, False  # In "do not have a car or want a lift", the second verb may not be denied.
    while first in ADVERBS and others:
        first, *others = others
    if verb != "do" and re.search(r"\bor\b", rest):  # A later verb might have to change its form too.
        return f"{clause.subject} {verb} {rest}", True
    form = {"do": VerbForm.BASE, "does": VerbForm.THIRD, "did": VerbForm.PAST}[verb]
    return " ".join([clause.subject, inflection.conjugate(first, form), *others]), True


def as_question(text: str) -> str:
    """Returns the yes/no question for a clause."""
    clause = clause_of(text)
    if clause is None or len(words.tokens(clause.subject)) > _LONGEST_INVERTED or " not " in words.masked(f"{text} "):
        return f"Is it true that {text}?"
    tokens = clause.predicate.split(" ")
    place = [bare(token) for token in tokens].index(clause.verb) if clause.verb else 0
    verb, before, after = bare(tokens[place]), tokens[:place], tokens[place + 1 :]
    if verb == "cannot" or re.search(r"\b(?:and|or|but) (?:you|your \w+|they|it) (?:is|are|has|have|was|were)\b", text):
        return f"Is it true that {text}?"
    beside = [two for one, two in pairwise(after) if one in ("and", "or", "but")]
    if any(two in AUXILIARIES - {"have"} or (verb in ("was", "were") and _is_past_action(two)) for two in beside):
        return f"Is it true that {text}?"
    if verb in AUXILIARIES and (verb not in ("has", "have", "had", "do", "does", "did") or _helps(verb, after)):
        return " ".join([verb.capitalize(), clause.subject, *before, *after]) + "?"
    forms = words.verb_forms(verb)
    if VerbForm.BASE in forms and not is_third_person(clause.subject):
        helper, base = "Do", verb
    elif VerbForm.THIRD in forms:
        helper, base = (
            "Do" if clause.subject.startswith("you ") else "Does",
            inflection.verb_forms(verb)[VerbForm.THIRD].text,
        )
    elif VerbForm.PAST in forms:
        helper, base = "Did", words.verb_lemma(verb)
    else:
        return f"Is it true that {text}?"
    if helper != "Do" and any(one in ("and", "or") and words.verb_forms(two) & forms for one, two in pairwise(after)):
        return f"Is it true that {text}?"
    return " ".join([helper, clause.subject, *before, base + tokens[place][len(verb) :], *after]) + "?"


def _is_past_action(token: str) -> bool:
    return VerbForm.PAST in words.verb_forms(token) and "adj" not in inflection.lemmas(token)


def _helps(verb: str, after: list[str]) -> bool:
    """Returns whether a form of "have" or "do" has a main verb after it."""
    following = next((token for token in after if bare(token) not in ADVERBS), "")
    wanted = VerbForm.PARTICIPLE if verb.startswith("h") else VerbForm.BASE
    if following in ("limited", "restricted", "reduced", "combined", "fixed"):
        return False
    return wanted in words.verb_forms(following) and (verb.startswith("d") or "adj" not in inflection.lemmas(following))


def addressed(text: str) -> str:
    """Returns what someone says of themselves as it is said to them: "I was in my car" is "you were in your car"."""
    text = re.sub(r"(?i)\bI was\b", "you were", re.sub(r"(?i)\bwas I\b", "were you", words.spelt_out(text)))
    return re.sub(
        r"\b(?:I|[Aa]m|[Mm](?:e|y|ine|yself)|[Ww]e|[Oo]ur|i)\b", lambda one: _FIRST_PERSON[one[0].lower()], text
    )
