"""Recognises the sentences that are about words: "'Own' means 'have'." and "Being married to someone is mutual."."""

import re
from typing import NamedTuple

from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm

_STARTS = ("'", '"', "‘", "“", "The word", "The term", "The phrase")
_QUOTED = r"""['"‘“]([^\W\d]+(?:[ -][^\W\d]+){0,3})[.,]?['"’”]"""
_LEAD = r"(?:the (?:word|term|phrase)s? )?"
_SAME = r"the same(?: thing)?"
_MEANS = rf"(?:means|(?:means|is|has) {_SAME}(?: meaning)? as|is (?:another word|a synonym|short) for|is a synonym of)"
_GLOSSES = (  # They are large and seldom needed, so they are compiled at their first use.
    rf"(?i){_LEAD}{_QUOTED} {_MEANS} {_QUOTED}\.?",
    rf"(?i){_LEAD}{_QUOTED} and {_QUOTED} (?:(?:mean|are) {_SAME}|are synonyms)\.?",
)
_MUTUAL = re.compile(
    r"(?i)(?P<verb>[a-z]+ing) (?P<before>(?:[a-z-]+ )*?)(?:someone|somebody|something)(?P<after>(?:'s)?(?: [a-z-]+)*?)"
    r" is (?:mutual|symmetric|symmetrical|reciprocal)\.?"
)


class Gloss(NamedTuple):
    """Two wordings that the rulebook says mean the same, in lower case."""

    one: str
    other: str


def gloss_in(text: str) -> Gloss | None:
    """Returns the two wordings, if all that `text` says is that they mean the same."""
    if text.startswith(_STARTS):
        for form in _GLOSSES:
            if found := re.fullmatch(form, text):
                return Gloss(found[1].lower(), found[2].lower())
    return None


def mutual_rule(text: str) -> str | None:
    """Returns the rule that a sentence such as "Working with someone is mutual." stands for, or None."""
    if " some" not in text or not (found := _MUTUAL.fullmatch(text)):
        return None
    if found["verb"].lower() == "being":
        verb = "is"
    elif lemma := inflection.verb_forms(found["verb"].lower()).get(VerbForm.GERUND):
        verb = inflection.conjugate(lemma.text, VerbForm.THIRD)
    else:
        return None
    before, after = f"{verb} {found['before']}", found["after"]
    return f"If X {before}Y{after}, then Y {before}X{after}."
