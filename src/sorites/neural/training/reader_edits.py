"""Turns one paraphrase into other examples for the learned reader."""

import re
from collections.abc import Sequence
from functools import cache
from random import Random
from zlib import crc32

from sorites.english.lexicon import inflection
from sorites.english.lexicon.words import FUNCTION_WORDS, REFUSED
from sorites.problems.paraphrases import Template
from sorites.problems.samplers.vocabulary import EVERYDAY, WordClass, invented

_DENIALS = (*["not"] * 6, "never", "never", "no longer", "not at all", "not very", "anything but", "far from")
_CONTRACTIONS = {"is": "isn't", "are": "aren't", "will": "won't", "can": "cannot", "was": "wasn't", "does": "doesn't"}
# Each turns an attribute into something that a list of attributes cannot say.
_SPOILERS = (
    *("{0} or {1}", "{1} or {0}", "either {0} or {1}", "{0} unless {1}", "{0} only if {1}", "{0} except when {1}"),
    *("more {0} than {2}", "over {3} and {0}", "{0} unless they are {1}"),
)
_OPENERS = ("Not all", "Few", "Only", "It is false that", "It is not true that", "Nobody knows whether")
_BEYOND = (
    "{name} has a {noun}.",
    "{name} is a {noun}.",
    "{name} can {verb}.",
    "{name} is a {adj} {noun}.",
    "{name} and {other} are {adj}.",
    "{name} is {adj} and {other} is {quality}.",
    "{name} {other} is {adj}.",
    "The {noun} is {adj}.",
    "Every {noun} can {verb}.",
    "Every {adj} {noun} is {quality}.",
    "{nouns} must {verb}.",
    "{nouns} that are {adj} are {quality}.",
    "Anyone who has a {noun} is {adj}.",
    "No {noun} may {verb}.",
    "Anyone who is {adj} may {verb} the {noun}.",
    "A {noun} is {adj} if it is {quality}.",
    "{nouns} are {adj}.",
    "If someone is {adj} and can {verb}, they are {quality}.",
    "{name} is {number} years old.",
    "{noun} {verb} {adj}",
    "If {name} is {adj}, then {other} is {quality}.",
    "{name} is {adj} if {other} has a {noun}.",
)


def _is_held_out(word: str) -> bool:
    return crc32(word.lower().encode()) % 5 == 0


@cache
def common_words(part: str, held_out: bool = False) -> list[str]:
    """Returns the training or the held-out words of one part of speech.

    An adjective is included only if it is no other part of speech, or has a comparative, as "warm" does.
    """
    closed = FUNCTION_WORDS.union(REFUSED)
    words = [word for word in inflection.listed(part) if 2 < len(word) < 11 and word not in closed]
    if part == "adj":
        words = [word for word in words if len(inflection.lemmas(word)) == 1 or inflection.compares(word)]
    return [word for word in words if _is_held_out(word) == held_out]


def with_other_words(rng: Random, template: Template, held_out: bool, share: float = 1.0) -> Template:
    """Returns `template` with a new name and about `share` of its attributes new, from held-out words if `held_out`."""
    taken = set(re.findall(r"\w+", template.text.lower()))

    def fresh(part: WordClass, listed: Sequence[str], listed_share: float) -> str:
        while True:
            word = rng.choice(listed) if rng.random() < listed_share else invented(rng, part, rng.randint(1, 2))
            if word.lower() not in taken and _is_held_out(word) == held_out:
                taken.add(word.lower())
                return word

    adjectives = common_words("adj", held_out)
    words = {one: fresh(WordClass.ADJECTIVE, adjectives, 0.9) for one in template.attributes if rng.random() < share}
    if template.name:
        words[template.name.lower()] = fresh(WordClass.NAME, EVERYDAY[WordClass.NAME].split(), 0.7)
    return template.renamed(words)


def with_denial(rng: Random, template: Template) -> Template:
    """Returns `template` with one attribute denied, if one follows a verb and does not start a list."""
    attributes, verbs = "|".join(template.attributes), "|".join(_CONTRACTIONS)
    if rng.random() < 0.15:  # This "not" denies nothing.
        pair = rf"\b(is|are) ({attributes})(,| and) ({attributes})\b"
        return template._replace(text=re.sub(pair, r"\1 not only \2 but \4", template.text, count=1))
    found = [
        match
        for match in re.finditer(rf"\b({verbs}|but)((?: be| also| feel| look| seem)*) ({attributes})\b", template.text)
        if len(re.findall(rf"(?i)\b{match[3]}\b", template.text)) == 1
        if not re.match(rf",? (and |or )?({attributes})\b", template.text[match.end() :])
    ]
    if not found:
        return template
    match = rng.choice(found)
    verb = _CONTRACTIONS.get(match[1]) if rng.random() < 0.4 else None
    verb = verb or f"{match[1]} {rng.choice(_DENIALS[:8] if match[2] else _DENIALS)}"
    text = template.text[: match.start()] + verb + template.text[match.end(1) :]
    return template._replace(text=text, denied=frozenset([match[3]]))


def spoiled(rng: Random, template: Template) -> str:
    if rng.random() < 0.25 and not template.name:
        return f"{rng.choice(_OPENERS)} {re.sub(r'^(An?|All|Every|Any) ', '', template.text).lower()}"
    word, other, name = rng.choice(template.attributes), rng.choice(common_words("adj")), _name(rng)
    replacement = rng.choice(_SPOILERS).format(word, other, name, rng.randint(2, 99))
    return re.sub(rf"(?i)\b{re.escape(word)}\b", replacement, template.text, count=1)


def beyond_attributes(rng: Random, template: Template) -> str:
    """Returns an everyday sentence that uses the template's attributes, but that only the grammar should read."""
    adj, quality = [*template.attributes, rng.choice(common_words("adj"))][:2]
    noun, verb = rng.choice(common_words("noun")), rng.choice(common_words("verb"))
    words = {"adj": adj, "quality": quality, "noun": noun, "nouns": inflection.pluralise(noun)}
    name, number = template.name or _name(rng), rng.randint(2, 99)
    text = rng.choice(_BEYOND).format(name=name, other=_name(rng), verb=verb, number=number, **words)
    return text[0].upper() + text[1:]


def _name(rng: Random) -> str:
    return rng.choice([name for name in EVERYDAY[WordClass.NAME].split() if not _is_held_out(name)])
