"""Edits that put, in place of a doubtful pronoun, each noun phrase that it may stand for."""

import re
from collections.abc import Iterator

from sorites.english.candidates import chart_parse
from sorites.english.lexicon import inflection, words
from sorites.english.parse.builder import Builder
from sorites.english.parse.statement import DESCRIPTIONS, Form, Mention, mentions
from sorites.english.resolve.agreement import agrees, is_person, is_plural, may_be_person
from sorites.english.rewrites.edits import RefusedText, Rewrite, spliced
from sorites.english.rewrites.wording import third_person
from sorites.english.trouble import Cause, MisparseError, TroubleError

_PRONOUN = re.compile(r"(?i)(?:he or she|he|she|it|they|him|her|them|his|its|their)(?![\w'])")
_SUBJECT_CASE = {"him": "he", "his": "he", "her": "she", "its": "it", "them": "they", "their": "they"}
_NEXT_WORD = re.compile(r" ([\w']+)")


def pronoun_replaced(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields the sentence with each noun that fits the pronoun at its offset, or failing that each name before it."""
    found = _PRONOUN.match(refused.text, refused.offset)
    if not found or refused.cause is not Cause.OTHER:
        return
    text, pronoun = refused.text, _subject_case(found[0])
    uses = list(_PRONOUN.finditer(text, refused.offset))
    alike = [use for use in uses if _subject_case(use[0]) == pronoun and (use is uses[0] or pronoun in ("he", "she"))]
    earlier = [one for one in _mentions_in(text) if one.offset < refused.offset and not _is_owner(one, text)]
    fitting = [one for one in earlier if _fits(pronoun, one)]
    if not earlier and pronoun in ("he", "she") and alike == uses:
        fitting = [one for one in _mentions_in(refused.previous) if one.name and _fits(pronoun, one)]
    for phrase, mention in {_phrase_for(one): one for one in fitting}.items():
        replaced = text
        for use in reversed(alike):
            replaced = _replaced(replaced, use, phrase, is_plural(mention))
        yield Rewrite((replaced,), f"takes '{found[0]}' for {phrase}", "" if mention.name else phrase)


def _subject_case(pronoun: str) -> str:
    word = pronoun.lower().split()[0]
    return _SUBJECT_CASE.get(word, word)


def _is_owner(mention: Mention, text: str) -> bool:
    """Returns whether `mention` is a possessive, as "members" is in "members' boats"."""
    return text.startswith("'", mention.offset + len(mention.text))


def _mentions_in(text: str) -> list[Mention]:
    """Returns the noun phrases of the cheapest parse of `text` that can be built, from left to right."""
    try:
        tokens, parses = chart_parse(text)
    except TroubleError:
        return []
    for _, nodes in sorted(parses.found, key=lambda parse: parse[0]):
        try:
            statement = Builder(tokens).statement(nodes)
        except (MisparseError, TroubleError):
            continue
        parts = (statement.conclusions, statement.conditions, statement.exceptions)
        return sorted((one for part in parts for one in mentions(part)), key=lambda one: one.offset)
    return []


def _fits(pronoun: str, mention: Mention) -> bool:
    if mention.form in (Form.NAME, Form.DEFINITE) and mention.nominal is None:
        return pronoun != "they" and mention.name is not None
    if mention.form not in (*DESCRIPTIONS, Form.NAME, Form.DEFINITE) or mention.nominal is None:
        return False
    if mention.nominal.is_anything or (mention.form is Form.BARE and not is_plural(mention)):
        return False
    is_personal = may_be_person(mention) if mention.name is None else is_person(mention)
    return agrees(pronoun, mention) and (pronoun == "it" or is_plural(mention) or is_personal)


def _phrase_for(mention: Mention) -> str:
    """Returns the words that refer back to `mention`: its name, or "the" with its noun."""
    if mention.name is not None:
        return mention.name.text
    assert mention.nominal is not None
    noun = mention.nominal.head.text
    if mention.other:
        noun = f"other {noun}"
    return f"the {inflection.pluralise(noun) if is_plural(mention) else noun}"


def _replaced(text: str, pronoun: re.Match[str], phrase: str, plural: bool) -> str:
    """Returns `text` with `phrase` for the pronoun, in the same case, and with the verb after it made to agree."""
    word, end = pronoun[0].lower(), pronoun.end()
    after = _NEXT_WORD.match(text, end)
    following = after[1] if after else ""
    if word in ("his", "its", "their") or (word == "her" and following and following not in words.FUNCTION_WORDS):
        phrase += "'" if plural and phrase.endswith("s") else "'s"
    elif word == "they" and not plural and after and _takes_s(following):
        phrase, end = f"{phrase} {third_person(following)}", after.end()
    return spliced(text, pronoun.start(), end, phrase)


def _takes_s(verb: str) -> bool:
    if verb in ("are", "were", "don't"):
        return True
    return verb not in words.CLASSES["MODAL"] and verb in inflection.lemmas(verb).get("verb", [])
