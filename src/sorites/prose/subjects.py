"""Turns the subject of a rule, such as "drivers who are under 18", into conditions on the person who asks."""

import re

from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.lexicon.words import PEOPLE, may_be_person
from sorites.prose import words
from sorites.prose.words import bare

# These name whoever a text is for, and so set no condition.
_READER = re.compile(
    r"(?i)you|they|he or she|anyone|anybody|everyone|someone|those|(?:all )?people"
    r"|(?:(?:an?|the|all|any|each|every) )?(?:eligible )?(?:applicant|claimant|candidate|person|individual)s?"
)
_QUANTIFIER = re.compile(r"(?i)^(?:all|any|each|every|an?|the)(?: of the)? ")
_GROUPS = frozenset({"staff", "personnel"})  # nouns for several people that have no plural ending
_MORE_PEOPLE = _GROUPS | frozenset(
    "apprentice child woman man veteran refugee spouse relative national citizen family household dad mum youth intern"
    " individual people person couple business company organisation organization"
    " institution charity partnership government nonprofit entity tribe cooperative corporation firm".split()
)
_NO_PEOPLE = frozenset(
    "present disaster consent percent content incident accident variant tenor tier fee center centre"
    " cover good aid chapter number offer order transfer grant plant event computer matter sector factor".split()
)
_LONGEST_KIND = 7  # words up to its noun
_THEIRS = {"they": "you", "them": "you", "their": "your", "theirs": "yours", "themselves": "yourself"}


def is_reader(subject: str) -> bool:
    return _READER.fullmatch(subject.strip()) is not None


def as_you(text: str) -> str:
    """Returns a clause about "they" or "the applicant" as one about "you"."""
    text = re.sub(r"(?i)\b(?:the |an )?(?:applicant|claimant)'s\b|\bhis or her\b", "your", text)
    text = re.sub(r"(?i)\b(?:they|(?<!for )them|theirs?|themselves)\b", lambda one: _THEIRS[one[0].lower()], text)
    found = re.match(r"(?i)(?:(?:the|an) (?:applicant|claimant|person)|he or she) (\w+)", text)
    if found is None and re.fullmatch(rf"(?i)the (?:applicant|claimant|person) {words.LIST}", text):
        return f"you {words.LIST}"
    if found is None or VerbForm.THIRD not in words.verb_forms(found[1]):
        return text
    return f"you {plural_verb(found[1])}{text[found.end() :]}"


def plural_verb(verb: str) -> str:
    if verb in ("is", "was"):
        return "are" if verb == "is" else "were"
    word = verb.rstrip(",;:.")
    lemma = inflection.verb_forms(word).get(VerbForm.THIRD) if words.verb_forms(word) else None
    return verb if lemma is None else lemma.text + verb[len(word) :]


def for_you(predicate: str) -> str:
    """Returns a predicate whose verbs agree with "you": the first, and those that surely stand beside it."""
    tokens = predicate.split(" ")
    for place, token in enumerate(tokens):
        is_first = words.ADVERBS.issuperset(tokens[:place])
        if is_first or (tokens[place - 1] in ("and", "or") and (place == 2 or token in ("is", "has"))):
            tokens[place] = plural_verb(token)
        elif token in words.RELATIVES:
            break
    return " ".join(tokens)


def _head_place(tokens: list[str]) -> int:
    """Returns the place of the noun that a phrase is about, which is the last word before whatever describes it."""
    if bare(tokens[0]) in ("anyone", "anybody", "everyone", "someone", "those"):
        return 0
    for place, token in enumerate(tokens[:-1]):
        following, forms = bare(tokens[place + 1]), words.verb_forms(tokens[place + 1])
        is_participle = bool(forms & {VerbForm.GERUND, VerbForm.PARTICIPLE}) and VerbForm.BASE not in forms
        is_noun = words.is_plural(token) or _names_person(token)
        if (
            following in words.PREPOSITIONS
            or following in words.RELATIVES
            or following == "worth"
            or token.endswith(",")
        ):
            return place
        is_modifier = token.endswith("'") or inflection.lemmas(following).keys() == {"noun"}  # "Seniors Energy Card"
        if is_noun and words.is_plural(token) and _names_person(token) and not is_modifier:
            return place
        if is_noun and (is_participle or following in ("and", "or", "aged", "eligible") or following[:1] == "("):
            return place
    return len(tokens) - 1


def _names_person(token: str) -> bool:
    noun = (inflection.plural_noun(bare(token)) if words.is_plural(token) else None) or inflection.Lemma(
        "", bare(token)
    )
    is_person = noun.text in PEOPLE or noun.text in _MORE_PEOPLE or may_be_person(noun.text)
    if (parts := inflection.lemmas(noun.text)) and "noun" not in parts and noun.text not in PEOPLE:
        return False
    is_adjective = noun.text.endswith("er") and "adj" in inflection.lemmas(noun.text)
    return is_person and noun.text not in _NO_PEOPLE and not is_adjective


def is_person(phrase: str) -> bool:
    tokens = words.tokens(phrase)
    if len(tokens) > 1 and tokens[0].lower().endswith("ing") and bare(tokens[1]) in {*words.DETERMINERS, "or", "and"}:
        return False  # It names an action, as "employing a carer" does.
    return bool(tokens) and (
        is_reader(tokens[0]) or "who" in map(bare, tokens) or _names_person(tokens[_head_place(tokens)])
    )


def has_person_as_head(phrase: str) -> bool:
    tokens = words.tokens(phrase)
    place = _head_place(tokens)
    return place < _LONGEST_KIND and (is_reader(tokens[place]) or _names_person(tokens[place]))


def action_after(phrase: str) -> str | None:
    """Returns the "repair their homes" of "homeowners to repair their homes", or None if no action follows the kind."""
    tokens = words.tokens(phrase)
    for place in range(1, min(len(tokens) - 1, _LONGEST_KIND + 1)):
        if bare(tokens[place]) in words.RELATIVES or bare(tokens[place]) in words.PREPOSITIONS - {"to"}:
            return None
        start = place + (tokens[place] == "to")
        is_verb = VerbForm.BASE in words.verb_forms(tokens[start]) and (
            start > place or words.is_surely_verb(tokens[start])
        )
        if is_verb and words.is_plural(tokens[place - 1]) and _names_person(tokens[place - 1]):
            return " ".join(tokens[start:])
    return None


def is_plural_person(phrase: str) -> bool:
    tokens = words.tokens(phrase)
    place = _head_place(tokens)
    is_short = place < 3 and all(
        bare(token) not in words.RELATIVES and not words.is_surely_verb(token) for token in tokens[:place]
    )
    return is_short and words.is_plural(tokens[place]) and _names_person(tokens[place])


def is_generic(subject: str) -> bool:
    """Returns whether a subject stands for all of a kind, as "pregnant women" and "any driver" do."""
    tokens = words.tokens(subject)
    first = bare(tokens[0])
    if first in ("some", "most", "many", "certain", "other", "your", "our", "these", "this", "we", "it", "there"):
        return False
    if first in ("then", "instead", "neither") or not {"other", "else"}.isdisjoint(map(bare, tokens[:2])):
        return False  # Who they are depends on what was said before.
    if first in ("all", "any", "each", "every", "anyone", "anybody", "everyone", "those"):
        return True
    if first in ("a", "an", "the"):
        return is_person(subject) and (first != "the" or len(tokens) > 2)
    head = tokens[_head_place(tokens)]
    return words.is_plural(head) or bare(head) in _GROUPS


def may_be_asker(subject: str) -> bool:
    """Returns whether whoever asks may be one of this kind. They are not "the person who minds your child"."""
    return is_generic(subject) and is_person(subject) and not re.search(r"\byour?\b", subject)


def sets_condition(subject: str) -> bool:
    """Returns whether a subject limits its sentence to some people, or to some things of a kind."""
    if not is_generic(subject) or re.search(r" - |: ", words.masked(subject)):
        return False
    return is_person(subject) or len(_QUANTIFIER.sub("", subject).split()) > 1


def membership(phrase: str) -> str:
    """Returns the clause which says that the case at hand is one of those that `phrase` describes."""
    phrase = words.lowered(phrase.strip(" ,;."))
    if not is_person(phrase) or re.match(r"those \w+(?:ed|de|en) (?:to|by|on|in|for)\b", phrase):
        return f"this is about {re.sub(r'^(?:all|any|each|every) ', '', phrase)}"
    if re.match(r"(?:your|their) ", phrase):
        return f"this is about {phrase}"
    tokens = words.tokens(_QUANTIFIER.sub("", phrase))
    place = _head_place(tokens)
    head, rest = tokens[place], tokens[place + 1 :]
    if place == 0 and is_reader(head) and rest and rest[0] not in ("and", "or"):
        is_participle = bare(rest[0]) not in ("with", "without", "who")
        return f"you are {' '.join(rest)}" if is_participle else f"you are someone {' '.join(rest)}"
    if bare(head) in _GROUPS:
        return f"you are {' '.join(tokens)}"
    if not words.is_plural(head):
        return f"you are {phrase}" if re.match(r"(?:an?|the) ", phrase) else _one(tokens)
    others = [token for token in rest if words.is_plural(token) and _names_person(token)]
    if (
        others
        or head.endswith(",")
        or {"who", "that"} & set(rest)
        or rest[:1] in (["and"], ["or"])
        or "certain" in tokens
    ):
        return f"you are among {' '.join(tokens)}"
    singular = inflection.plural_noun(bare(head))
    assert singular is not None
    noun = singular.text.capitalize() if head[0].isupper() else singular.text
    return _one([*tokens[:place], noun, *rest])


def _one(tokens: list[str]) -> str:
    text = " ".join(tokens)
    return f"you are {inflection.indefinite_article(text)} {text}"
