"""Finds where the sentences of a paragraph end, given that a line may wrap and a full stop may end an initial."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sorites.document.abbreviations import ABBREVIATIONS, TITLES
from sorites.document.headings import is_heading_line, is_title
from sorites.document.language import EnglishChecks
from sorites.document.limits import MAX_BREAKS, MAX_INITIALS, Excess, LayoutLimit
from sorites.document.paragraphs import CLOSE, ITEM, OPEN, JoinedText

_STOP = re.compile(r"""(?<![.!?])[.!?]+(?:["')]|~~)?(?= |$)""")
_OPENING_QUESTION = re.compile(r"(?:How|What|Who|Why) [\w' -]{1,60}\??|(?:\w+ing|[\w ]+:) [\w' -]{1,60}\?")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+")
_BRACKET = re.compile(f"{re.escape(OPEN + ITEM)}|{re.escape(CLOSE)}")
_QUOTED = re.compile(r"\{[^{}]*\}")  # a clause that is kept whole
_NUMBER_SIGNS = ("No.", "Nos.", "Op.")
_LOOKAHEAD = 7  # how many further boundaries are tried, to see whether a sentence starts at this one


class Boundary(NamedTuple):
    """An offset in a paragraph's text at which a sentence may end."""

    offset: int
    is_certain: bool


def possible_boundaries(paragraph: JoinedText) -> list[Boundary]:
    """Returns the ends of the paragraph's lines and its full stops, in order, except for those inside a list."""
    text = paragraph.text
    line_ends = {offset - 1 for offset, _, _ in paragraph.places[1:]}
    certain = dict.fromkeys(line_ends, False)
    for stop in _STOP.finditer(text):
        word = text[text.rfind(" ", 0, stop.start()) + 1 : stop.end()]
        is_personal_title = word[:-1].lower() in TITLES and word != "ms."  # which is milliseconds
        is_number_sign = word in _NUMBER_SIGNS and text[stop.end() + 1 : stop.end() + 2].isdigit()  # "Sonata No. 4"
        if not is_personal_title and not is_number_sign:
            certain[stop.end()] = not (_INITIALS.fullmatch(word) or word[:-1].lower() in ABBREVIATIONS)
    for start, end in _bracketed(text):
        for inside in range(start - 1, end + 1):
            certain.pop(inside, None)
        if text[start:end].rstrip(CLOSE).endswith(".") and text[end + 1 : end + 2].isupper():
            certain[end] = False
    for quotation in _QUOTED.finditer(text):
        for inside in range(*quotation.span()):
            certain.pop(inside, None)
    certain[len(text)] = True
    return [Boundary(offset, certain[offset]) for offset in sorted(certain)]


def starts_with_title(paragraph: JoinedText, boundaries: Sequence[Boundary], english: EnglishChecks) -> bool:
    """Returns whether the text before the paragraph's first boundary is a title that has no mark."""
    text, end = paragraph.text, boundaries[0].offset
    _, line, column = paragraph.places[0]
    stands_alone = end == len(text)
    if line == 1 and stands_alone and _OPENING_QUESTION.fullmatch(text):
        return not english.reads(text)
    is_fragment = column > 1 and not text[:1].isupper()  # such as an item of a list
    if is_fragment or text[end + 1 : end + 2].islower():
        return False
    title = text[:end]
    if not stands_alone:
        title = title.removesuffix(".")
    if not is_title(title, english, stands_alone):
        return False
    if english.mistakes_title(text[:end]) or (
        not stands_alone and is_heading_line(text[:end], text[end + 1 :], english)
    ):
        return True
    return not any(english.reads(text[: boundary.offset]) for boundary in boundaries[:3])


def sentence_bounds(
    text: str, start: int, boundaries: Sequence[Boundary], english: EnglishChecks
) -> Iterator[tuple[int, int, Excess | None]]:
    """Yields the offsets between which each sentence of `text` lies, from `start` on, and where it passes a limit.

    A sentence that passes a limit runs on to the next certain boundary, so that no piece of it is read alone.
    """
    opened, excess = 0, None
    for index, (end, is_certain) in enumerate(boundaries):
        if end <= start or (excess and not is_certain):
            continue
        stretch = text[start:end]
        if not is_certain and not _ends_here(text, start, end, boundaries[index + 1 : index + 1 + _LOOKAHEAD], english):
            limit = _limit_passed(stretch, index - opened)
            if limit is None:
                continue
            if not _has_whole_sentence(text, boundaries[index - _LOOKAHEAD : index + 1], english):
                excess, first = Excess(end, limit), boundaries[opened].offset
                if first > start and text[first + 1].isupper() and english.reads(whole := text[start:first].strip()):
                    yield (
                        first - len(whole),
                        first,
                        None,
                    )  # It only lacks its full stop, and is no part of the long one.
                    start = first
                continue
        if stretch.strip():
            yield end - len(stretch.lstrip()), start + len(stretch.rstrip()), excess
        start, opened, excess = end, index + 1, None


def _limit_passed(stretch: str, breaks: int) -> LayoutLimit | None:
    """Returns the limit that a sentence would pass by going on, when it has `breaks` before the end of `stretch`."""
    if breaks >= MAX_BREAKS:
        return LayoutLimit.BREAKS
    if breaks >= MAX_INITIALS and stretch.count(". ") >= MAX_INITIALS > len(stretch) // 8:
        return LayoutLimit.INITIALS
    return None


def _has_whole_sentence(text: str, boundaries: Sequence[Boundary], english: EnglishChecks) -> bool:
    """Returns whether a sentence with no full stop lies between two neighbouring `boundaries`.

    If so, the lines before it are no long sentence. They ran together because an earlier one cannot be read.
    """
    stretches = (text[one.offset : two.offset].strip() for one, two in pairwise(boundaries))
    return any(english.reads(stretch) for stretch in stretches if not stretch.endswith("."))


def _ends_here(text: str, start: int, end: int, later: Sequence[Boundary], english: EnglishChecks) -> bool:
    """Returns whether the grammar shows that a sentence ends at `end`, where punctuation leaves that open."""
    if not english.reads(text[start:end].strip()):
        return False
    for following, is_certain in later:
        if english.reads(text[end:following].strip()):
            return True
        if is_certain:
            # If neither way reads, it ends here, so that the refusal points at the sentence that is at fault.
            return not english.reads(text[start:following].strip())
    return False


def _bracketed(text: str) -> Iterator[tuple[int, int]]:
    """Yields the bounds of each outermost list in `text`. An author may write one in brackets, as a proof does."""
    depth = start = 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] != CLOSE:
            if depth == 0:
                start = bracket.start()
            depth += 1
        elif depth > 0:
            depth -= 1
            if depth == 0:
                yield start, bracket.end()
