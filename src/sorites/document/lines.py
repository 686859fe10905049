"""Parts each line of a document into its marker, label, heading and running text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sorites.document.comments import with_repeals_kept, without_block_comments, without_line_comment
from sorites.document.headings import LOWEST_LEVEL, Heading, HeadingKind, is_title, marked_heading
from sorites.document.labels import Label, leading_label
from sorites.document.language import EnglishChecks
from sorites.document.markdown import LineRole, MarkdownLine, MarkdownTable, inline_text, is_emphasised, read_blocks
from sorites.document.markers import LineAbove, ListMarker, leading_marker
from sorites.document.spans import Span

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2212", "-")
    | dict.fromkeys("\ufeff\u200b\u2060\u00ad", None)
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # left in text that was saved from a terminal
_ODD_SPACE = re.compile(r"[^\S ]")
_ORNAMENT = re.compile(r"[-=*_ ]{3,}")  # a rule drawn in plain text, such as "=====" or "-*-*-"
_CLAIM = re.compile(r"(?i)\b(is|are|has|have|may|must|can|cannot|if|only|no|not)\b")
_SIGNPOST = re.compile(r"(?i)the following (?:rules|facts) (?:apply|hold)|the (?:rules|facts) are(?: as follows)?")
_RUN_IN = re.compile(r"(?!The )([A-Z][\w -]{2,40}): +(?=[A-Z]\w* )")


class TextLine(NamedTuple):
    """A line's running text, and what was taken off its front. A line with no text parts paragraphs."""

    number: int
    text: str = ""
    column: int = 1  # of the text
    indent: int = 0
    marker: ListMarker | None = None
    label: Label | None = None
    heading: Heading | None = None  # if the line opens a section
    run_in: Heading | None = None

    @property
    def is_marked(self) -> bool:
        """Returns whether the line starts something new, so that it cannot be the rest of the line above."""
        return self.marker is not None or self.label is not None or self.run_in is not None

    @property
    def style(self) -> str:
        """Returns the style of the line's marker, or an empty string."""
        if self.marker is None:
            return ""
        return self.marker.style

    @property
    def ordinal(self) -> str:
        """Returns the ordinal of the line's marker, or an empty string."""
        if self.marker is None:
            return ""
        return self.marker.ordinal

    @property
    def span(self) -> Span:
        """Returns the span of the whole line, from its marker or label to the end of its text."""
        return Span(self.number, self.indent + 1, self.number, self.column + len(self.text))


def plain(text: str) -> str:
    """Returns `text` with typographic quotes, hyphens and spaces in their plain forms."""
    if text.isascii() and text.isprintable():
        return text
    return _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", _COLOUR.sub("", text)).translate(_PLAIN))


def read_lines(text: str, english: EnglishChecks) -> tuple[list[TextLine], list[MarkdownTable]]:
    """Returns the lines of `text` and its tables. A line that is only a comment is left out, and so cuts no list."""
    text = with_repeals_kept(text.replace("\r\n", "\n").replace("\r", "\n"))
    blocks, tables = read_blocks([plain(_with_tabs_expanded(one)) for one in without_block_comments(text).split("\n")])
    return list(_with_captions(_text_lines(text.split("\n"), blocks), english)), tables


def _with_tabs_expanded(line: str) -> str:
    if line.startswith((" ", "\t")):
        return line.expandtabs(4)
    return line


def _text_lines(written: Sequence[str], blocks: Sequence[MarkdownLine]) -> Iterator[TextLine]:
    above = TextLine(0)
    for number, (source, block) in enumerate(zip(written, blocks, strict=True), 1):
        line: TextLine | None = TextLine(number)
        if source.strip():
            line = _text_line(number, block, above)
        if line is not None:
            above = line
            yield line


def _text_line(number: int, block: MarkdownLine, above: TextLine) -> TextLine | None:
    """Returns what a line that is not blank holds, or None if it holds only a comment."""
    if block.role is LineRole.HASHED:
        return _heading_line(number, inline_text(block.text), HeadingKind.HASHED, block.level)
    if block.role is LineRole.SEPARATOR or _ORNAMENT.fullmatch(block.text.strip()):
        return TextLine(number)
    content = inline_text(without_line_comment(block.text)).rstrip()
    if not content:
        return _comment_line(number, block.text)
    if not content.endswith((".", ":", ";", ",")):
        emphasised = block.role is not LineRole.QUOTED and is_emphasised(block.text.strip())
        is_claim = emphasised and _CLAIM.search(block.text) is not None
        if block.role is LineRole.UNDERLINED and not above.text and not is_claim:
            return _heading_line(number, content, HeadingKind.UNDERLINED, block.level)
        if emphasised and not is_claim:
            return _heading_line(number, content, HeadingKind.EMPHASISED, LOWEST_LEVEL)
    return _running_line(number, content, above)


def _comment_line(number: int, text: str) -> TextLine | None:
    """Returns a line that parts paragraphs for a banner of hashes or a block comment, and None for other comments."""
    if text.lstrip().startswith("#"):
        return _heading_line(number, text.rstrip("# ").replace("#", " "), HeadingKind.HASHED, LOWEST_LEVEL)
    if _ORNAMENT.fullmatch(text):
        return TextLine(number)
    return None


def _heading_line(number: int, content: str, kind: HeadingKind, level: int) -> TextLine:
    text, column = _skip(content.rstrip(), 1, 0)
    if not text:
        return TextLine(number)
    return TextLine(number, heading=marked_heading(text, number, column, kind, level))


def _running_line(number: int, content: str, above: TextLine) -> TextLine:
    text, column = _skip(content, 1, 0)
    indent = column - 1
    if marker := leading_marker(text, number, column, LineAbove(above.text, above.ordinal, above.is_marked)):
        text, column = _skip(text, column, len(marker.text))
    if label := leading_label(text, number, column):
        text, column = _skip(text, column, len(label.text))
    if label and not text:
        return TextLine(number, text, column, indent, marker, label, _caption(label.text, label.span, label))
    return TextLine(number, text, column, indent, marker, label)


def _skip(text: str, column: int, count: int) -> tuple[str, int]:
    """Returns `text` without its first `count` characters and the spaces after them, and the column of what is left."""
    rest = text[count:].lstrip()
    return rest, column + len(text) - len(rest)


def _caption(text: str, span: Span, label: Label | None) -> Heading:
    return Heading(text.removesuffix(":"), span, HeadingKind.CAPTION, label=label)


def _with_captions(lines: Iterable[TextLine], english: EnglishChecks) -> Iterator[TextLine]:
    """Takes a line such as "Facts:", and the "Merit:" before a sentence, as headings, except inside a sentence."""
    between_sentences = True
    for line in lines:
        is_caption = between_sentences and _is_caption(line.text, english)
        if between_sentences or line.is_marked:
            line = _without_run_in(line, english)
        if is_caption:
            heading = _caption(line.text, Span.of(line.text, line.number, line.column), line.label)
            line = TextLine(line.number, heading=heading, run_in=line.run_in)
        yield line
        between_sentences = not line.text or line.text.endswith(".")


def _is_caption(text: str, english: EnglishChecks) -> bool:
    return text.endswith(":") and (is_title(text, english) or _SIGNPOST.fullmatch(text[:-1]) is not None)


def _without_run_in(line: TextLine, english: EnglishChecks) -> TextLine:
    found = _RUN_IN.match(line.text)
    if found is None or not is_title(found[1], english):
        return line
    if not all(map(english.is_word, re.findall(r"[a-z]{4,}", found[1].lower()))):
        return line  # it may be the name of a speaker
    heading = Heading(found[1], Span.of(found[1], line.number, line.column), HeadingKind.RUN_IN)
    return line._replace(text=line.text[found.end() :], column=line.column + found.end(), run_in=heading)
