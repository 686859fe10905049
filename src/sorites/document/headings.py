"""Defines headings, and tells a title that has no mark from a sentence."""

import re
from enum import Enum, auto
from typing import NamedTuple

from sorites.document.labels import Label, leading_label
from sorites.document.language import EnglishChecks
from sorites.document.spans import Span

LOWEST_LEVEL = 7  # the level of a heading that shows none, which is below Markdown's six

_MAX_TITLE_WORDS = 8
_LONGEST_ACRONYM = 4
_TITLE_WORD = re.compile(r"[^\s,:()–—&]+")
_NOT_IN_TITLES = re.compile(r"[.;!?]$|[|\[]")
_LINKING_WORDS = frozenset({"and", "of", "the"})
_ALLOWED_IF_ALONE = _LINKING_WORDS | {"for", "on", "in", "to", "conditions", "criteria", "requirements"}
# A line with one of these may say what the lines below it mean, so it is not skipped as a title.
_TELLING_WORDS = frozenset(
    "claim conditions criteria draft example exception exceptions exclusions exemptions false myth proposal query"
    " question requirements".split()
)
_LIMITING = re.compile(
    r"(?i)^\W*(?:if|when|unless|except)\b"
    r"|\b(?:myths|only|repealed|rejected|deprecated|obsolete|superseded|no longer|(?:under|over) \d+)\b"
)


class HeadingKind(Enum):
    """How a heading is shown to be one."""

    HASHED = auto()  # "## Fees"
    UNDERLINED = auto()
    EMPHASISED = auto()  # a whole line in bold or italics
    CAPTION = auto()  # "Facts:" or "Rule 4:" on a line of its own
    TITLE = auto()  # a line with no mark and no verb
    RUN_IN = auto()  # "Merit:" before a sentence, which heads its own paragraph or item and opens no section


class Heading(NamedTuple):
    """Words that head a section or a paragraph, and are not read as a sentence."""

    text: str
    span: Span
    kind: HeadingKind
    level: int = LOWEST_LEVEL
    label: Label | None = None  # the "Rule 4:" of "## Rule 4: Fees"

    @property
    def is_doubtful(self) -> bool:
        """Returns whether it may be meant as more than a heading: it has no mark, or it looks like a condition."""
        if self.kind in (HeadingKind.TITLE, HeadingKind.RUN_IN):
            return True
        return self.kind is not HeadingKind.CAPTION and _LIMITING.search(self.text) is not None


def marked_heading(text: str, line: int, column: int, kind: HeadingKind, level: int) -> Heading:
    """Returns the heading that Markdown marks at `line` and `column`, with any label that it starts with."""
    span = Span.of(text, line, column)
    label = leading_label(text, line, column)
    if label is None and leading_label(f"{text}:", line, column):  # in a heading, "Rule 4" needs no colon
        label = Label(text, span)
    return Heading(text, span, kind, level, label)


def is_title(text: str, english: EnglishChecks, stands_alone: bool = False) -> bool:
    """Returns whether `text` is a few words with no verb and no logic in them, such as "Household allowance".

    More words are allowed if it `stands_alone`, for then no list or sentence hangs from it.
    """
    words = _TITLE_WORD.findall(text.casefold())
    if not 0 < len(words) <= _MAX_TITLE_WORDS or _NOT_IN_TITLES.search(text):
        return False
    allowed = _LINKING_WORDS
    if stands_alone and words[0] != "for":
        allowed = _ALLOWED_IF_ALONE
    if any(word in _TELLING_WORDS or english.carries_logic(word) for word in words if word not in allowed):
        return False
    return not any(_is_finite_verb(word, english) for word in words)


def is_heading_line(text: str, following: str, english: EnglishChecks) -> bool:
    """Returns whether a line is a title even if it would read as the start of the `following` one.

    "HEALTH AND SAFETY" above "Welders must ..." is no list of names. Nor is "Parking" the start of "Parking Staff".
    """
    words = _TITLE_WORD.findall(text.casefold())
    if not following[:1].isupper() or text.endswith(",") or not is_title(text, english) or words[-1] in _LINKING_WORDS:
        return False
    is_shouted = text.isupper() and len(text) > _LONGEST_ACRONYM and not following.split()[0][1:].isupper()
    return is_shouted or all(word in _LINKING_WORDS or english.is_word(word) for word in words)


def _is_finite_verb(word: str, english: EnglishChecks) -> bool:
    return word.endswith(("n't", "cannot")) or (word.endswith("s") and english.is_only_verb(word))
