"""Answers what the layout of a document needs to know about the words of its titles and headings."""

import re

from sorites.english.candidates import parse
from sorites.english.lexicon import inflection, words
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.lexicon.nouns import IN_TITLES
from sorites.english.phrases import Phrase, Verb
from sorites.english.trouble import TroubleError
from sorites.logic import World

# The last noun of a title may have a phrase or a year after it, and never an object.
_TITLE = re.compile(r"\S.*? (?P<noun>[A-Za-z]+s)(?: (?:for|of|and|on|in|&) .*[^.!?]| \(?\d{4}.*[^.!?]| \d{4})?")
_LIST_OF = re.compile(r"(?i)^(?:(?:a |the )?list of |the |our |all )+")
_NAMES_ONLY = ("names", "people", "examples", "topics", "sections")


def mistakes_title(text: str) -> bool:
    """Returns whether `text` has no full stop, and would be read with a noun such as "rules" as its verb."""
    found = _TITLE.fullmatch(text)
    if found is None or (noun := found["noun"].lower()) not in IN_TITLES:
        return False
    outcome = parse(text, World.CLOSED).outcome
    verb = inflection.verb_forms(noun).get(VerbForm.THIRD)
    if isinstance(outcome, TroubleError) or verb is None:
        return False
    starts = [entry.pieces[0] for entry in outcome[0].meaning.entries if isinstance(entry, Phrase)]
    return Verb(*verb) in starts


def predicate_for(heading: str) -> str:
    """Returns what `heading` says of each name in a list under it, or an empty string if that is not clear.

    "Banned" gives "is banned", "Banned members" gives "is a banned member", and "Waiting list" gives "is on the
    waiting list".
    """
    text = _LIST_OF.sub("", heading).lower()
    said = text.split()
    if not said or text in _NAMES_ONLY or not {"and", "or", "&"}.isdisjoint(said):
        return ""
    *modifiers, last = said
    is_verb = "verb" in inflection.lemmas(last) and last.removesuffix("s") not in words.PEOPLE
    if last in IN_TITLES or (modifiers and is_verb and last.endswith("s") and not _is_participle(said[0])):
        return ""  # "Library rules" is a title, and "Ann likes" starts a sentence.
    if said[0] in ("cannot", *words.CLASSES["MODAL"]):
        return text
    if last == "list" and modifiers:
        return f"is {modifiers[0]}" if len(modifiers) == 1 and _is_participle(modifiers[0]) else f"is on the {text}"
    has_function_word = any(word in words.FUNCTION_WORDS for word in said)
    singular = inflection.plural_noun(last)
    if singular is not None and (singular.text != last or last == "staff") and not has_function_word:
        noun = " ".join([*modifiers, singular.text])
        return f"is {'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    if said[0] == "not" or said[0] in words.CLASSES["PREP"]:
        return f"is {text}"
    is_quality = _is_participle(said[0]) or "adj" in inflection.lemmas(said[0])
    return f"is {text}" if is_quality and (has_function_word or not modifiers) else ""


def _is_participle(word: str) -> bool:
    forms = inflection.verb_forms(word)
    return VerbForm.PARTICIPLE in forms and VerbForm.BASE not in forms
