"""Edits that take a sentence apart: they split it, lift a remark out of it, or keep only what it reports."""

import re
from collections.abc import Iterator

from sorites.english.lexicon import inflection, words
from sorites.english.parse.reported import REPORTING
from sorites.english.rewrites.edits import RefusedText, Rewrite, as_sentence, spliced, uncapitalised
from sorites.english.trouble import Cause

# To split a sentence that has one of these would change what the condition or the exception reaches.
_LIMITING = re.compile(r"(?i)\b(?:if|unless|when|whenever|where|provided|except|long as|only|either)\b")
_BREAK = re.compile(
    r"; (?:and |but )?|, (?:although|though|whereas|while|so) |,? because "
    r"|, (?:and|but) (?=(?:[\w'-]+ ){1,4}(?:is|are|was|were|has|have|can|may|will)\b)"
)
_BRACKETED = re.compile(r" \(([^()]+)\)")
_REMARK = re.compile(
    r"(?P<subject>[^,]{1,40}), (?:(?:who|which) (?P<claim>[^,]+)|(?:also )?(?P<kind>[^,]+)), (?P<rest>.+)"
)
_DESCRIBING = re.compile(r"(?:an?|the|\w+ed|\d+) ")
_GENERAL = re.compile(r"(?i)(?:an?|all|any\w*|each|every\w*|no\w*|some\w*|you|in|for|to|as|by)\b")
_DISBELIEVING = ("denied", "denies", "doubted", "doubts", "feared", "fears", "hoped", "hopes")
_ACCORDING = re.compile(r"(According to [^,]+), ")
_TAG = re.compile(r", ((?:[\w']+ ){1,2}\w+)\.?$")
_REPORT = re.compile(r"(\w+) (?:that )?")


def split_in_two(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields the sentence as two, cut at the joining word that is refused, or at one that may have kept it unread."""
    text = refused.text
    if "[" in text or _LIMITING.search(text):
        return
    for found in _BREAK.finditer(text):
        if refused.cause in (Cause.UNPARSED, Cause.TWO_WAYS) or found.start() < refused.offset < found.end():
            sentences = as_sentence(text[: found.start()]), as_sentence(text[found.end() :])
            yield Rewrite(sentences, f"splits it at '{found[0].strip(' ,')}', so each part holds by itself")
            return


def remark_lifted_out(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields "Pepper is a dog. Pepper is ill." for "Pepper, also a dog, is ill."."""
    found = _REMARK.fullmatch(refused.text)
    if refused.cause is not Cause.UNPARSED or not found or _GENERAL.match(found["subject"]):
        return
    if _LIMITING.search(refused.text) or not (found["claim"] or _DESCRIBING.match(found["kind"])):
        return
    subject, claim = found["subject"], found["claim"] or f"is {found['kind']}"
    if len(subject.split()) <= 4 and not any(map(_breaks_a_name, subject.split()[1:])):
        sentences = as_sentence(f"{subject} {claim}"), as_sentence(f"{subject} {found['rest']}")
        yield Rewrite(sentences, "makes the remark a sentence of its own")


def _breaks_a_name(word: str) -> bool:
    return word in words.FUNCTION_WORDS or set(inflection.lemmas(word)) == {"verb"}


def brackets_dropped(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields the sentence without its first remark in brackets, unless that may hold a condition or a figure."""
    found = _BRACKETED.search(refused.text)
    if refused.cause is not Cause.UNPARSED or not found or any(map(str.isdigit, found[1])):
        return
    logical = {"and", "or", "but", "no", "not", *words.REFUSED}
    if not _LIMITING.search(found[1]) and logical.isdisjoint(found[1].lower().split()):
        yield Rewrite((spliced(refused.text, *found.span(), ""),), f"leaves out '{found[1]}'")


def report_stated(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields what a sentence reports, as a statement of the rulebook's own."""
    text = refused.text
    if refused.cause is not Cause.REPORTED or _LIMITING.search(text[: refused.offset]):
        return
    verb = _REPORT.match(text, refused.offset)
    if found := _ACCORDING.match(text):
        source, said = found[1], text[found.end() :]
    elif verb and verb[1] in REPORTING and _is_simple_subject(text[: refused.offset]):
        source, said = text[: verb.end(1)], text[verb.end() :]
    elif (found := _TAG.search(text)) and found.start() < refused.offset:
        source, said = found[1], text[: found.start()]
    else:
        return
    if not source.endswith(_DISBELIEVING):
        yield Rewrite((as_sentence(said),), f"drops '{uncapitalised(source)}', so it is stated as true")


def _is_simple_subject(text: str) -> bool:
    """Returns whether `text` is a short subject with no denial, quantifier or relative clause."""
    rest = text.split()[1:]
    return len(rest) < 3 and not _GENERAL.match(text) and words.FUNCTION_WORDS.isdisjoint(rest) and "," not in text
