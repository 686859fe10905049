"""Edits that change a word or two: a hedge, a vague quantity, a joining word, a date."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sorites.english.lexicon import inflection, quantities
from sorites.english.rewrites.edits import RefusedText, Rewrite, spliced
from sorites.english.trouble import Cause


class _Swap(NamedTuple):
    pattern: str
    new: str
    effect: str = ""  # on the meaning, if there is one


_ALWAYS = ", so it holds without exception"
_EVERY = ", so it covers every one"
_CERTAIN = ", so it is certain"
_UNTIMED = ", so the order in time is lost"
_CLAUSE = r"(?= (?:he|she|it|they|you|(?:the|their|its|his|her|your) [\w' ]+? (?:is|are|has|have))\b)"
_SWAPS = (
    _Swap(r"(?:, )?(?:in general|as a rule|by default|in most cases|on the whole),?", "", _ALWAYS),
    _Swap(r"(?:, )?(?:usually|(?<!ing )normally|generally|typically|ordinarily)(?:,| speaking,)?", "", _ALWAYS),
    _Swap(r"often|frequently|sometimes|occasionally|mostly|mainly|tend to", "", _ALWAYS),
    _Swap(r"(?:almost|nearly)(?= (?:all|every|always|no))", "", _ALWAYS),
    _Swap(r"(?:probably|possibly|perhaps|maybe|presumably|apparently|reportedly|allegedly|supposedly),?", "", _CERTAIN),
    _Swap(r"approximately", "", ", so the figure is exact"),
    _Swap(r"rarely|seldom|hardly ever", "never", _ALWAYS),
    _Swap(r"seems(?: to be)?(?! to)", "is", _CERTAIN),
    _Swap(r"seem(?: to be)?(?! to)", "are", _CERTAIN),
    _Swap(r"(?:is|are) likely to|might|would(?! have| like| love)", "will", _CERTAIN),
    _Swap(r"(?:is|are) unlikely to", "will not", _CERTAIN),
    _Swap(r"could(?! have)", "can"),
    _Swap(r"^(?:most|many|some|several|various|a few)(?: of the)?(?!.*(?: not\b|n't|cannot))", "all", _EVERY),
    _Swap(r"^(?:few|none of the)", "no", ", so it holds of none"),
    _Swap(r"(?<= )some(?= [a-z]+[^s\W]\b)", "a"),
    _Swap(r"and/or", "or"),
    _Swap(r"in the event that|as soon as|assuming(?: that)?|on the condition that", "if"),
    _Swap(r"save (?:where|when|if)", "unless"),
    _Swap(rf"(?<!, )(?:after|while|whilst){_CLAUSE}", "if", _UNTIMED),
    _Swap(rf"(?:until|till){_CLAUSE}", "unless", _UNTIMED),
    _Swap(r"(?<=has )since|(?<=have )since", ""),
    _Swap(r"(?:, )?(?:of course|by definition|in fact|in addition|furthermore|moreover|please note(?: that)?),?", ""),
    _Swap(r"[®™*]+", ""),
    _Swap(r"^an?(?= .* (?:if|when|unless) )", "every", _EVERY),
)
_NUMERIC_DATE = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(\d{4})")
_SHOULD = re.compile(r"Should (you|they|(?:an?|the|any) [\w -]+?|[A-Z]\w+) (not )?(be|have) ")
_SHOULD_ACT = re.compile(r"Should (you|they|(?:an?|the|any) \w+|[A-Z]\w+) (?!not )([a-z]+)\b")


def swapped_words(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields the sentence with the refused words dropped or replaced.

    Where nothing parsed, the offset is only where the parser stopped, so the words may stand anywhere.
    """
    for swap in _SWAPS:
        for found in re.finditer(rf"(?i)(?:(?<!\w)|(?=\W))(?:{swap.pattern})(?![\w-])", refused.text):
            if refused.cause is Cause.UNPARSED or found.start() <= refused.offset < found.end():
                old = found[0].strip(" ,")
                change = f"puts '{swap.new}' for '{old}'" if swap.new else f"drops '{old}'"
                yield Rewrite((spliced(refused.text, *found.span(), swap.new),), change + swap.effect)
                return


def dates_both_ways(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields the sentence with dates such as 03/04/2031 written out: all with the day first, and all with the month."""
    if not _NUMERIC_DATE.match(refused.text, refused.offset):
        return
    for first, day, month in (("day", 1, 3), ("month", 3, 1)):
        text = refused.text
        for date in reversed(list(_NUMERIC_DATE.finditer(text))):
            if 1 <= int(date[month]) <= 12:
                name = quantities.MONTH_NAMES[int(date[month]) - 1].capitalize()
                text = spliced(text, *date.span(), f"{int(date[day])} {name} {date[4]}")
        if text != refused.text:
            yield Rewrite((text,), f"takes the {first} first")


def should_as_if(refused: RefusedText) -> Iterator[Rewrite]:
    """Yields "If a player is late, ..." for "Should a player be late, ..."."""
    if refused.cause is not Cause.UNPARSED:
        return
    if found := _SHOULD.match(refused.text):
        subject, denial, verb = found[1], found[2] or "", found[3]
    elif (found := _SHOULD_ACT.match(refused.text)) and "verb" in inflection.lemmas(found[2]):
        subject, denial, verb = found[1], "", found[2]
    else:
        return
    if subject not in ("you", "they"):
        verb = third_person(verb)
    elif verb == "be":
        verb = "are"
    opening = f"If {subject} {verb} {denial}"
    yield Rewrite((spliced(refused.text, 0, found.end(), opening),), "puts 'If' for 'Should'")


def third_person(verb: str) -> str:
    """Returns the form of `verb` that goes with a singular subject."""
    irregular = {"be": "is", "are": "is", "were": "was", "have": "has", "do": "does", "don't": "doesn't"}
    return irregular.get(verb) or inflection.conjugate(verb, inflection.VerbForm.THIRD)
