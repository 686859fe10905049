"""Asks markdown-it-py for a text's headings, quotes, rules, fences, tables, emphasis and links.

A rulebook is plain text first, so some of the library's rules are off. Indented and fenced text is read like any other,
and `<`, `&` and a backslash are ordinary characters. Paragraphs and lists are left to `paragraphs`, because one list
may mix Markdown's markers with "(a)" and "(ii)". The library is slow to import, so it only gets lines that have marks.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, partial
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, NamedTuple

from sorites.document.spans import Excerpt, Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

_BlockRule = Callable[["StateBlock", int, int, bool], bool]

_MAX_QUOTE_DEPTH = 16  # further marks stay in the text, for the library drops what is nested 20 deep
_SHORTEST_UNDERLINE = 3
_MAY_BE_BLOCK = re.compile(r" *(?:[#>=`~_]|[-*](?! +\w))|.*\|")
_MAY_BE_INLINE = re.compile(r"[*_].*[*_]|\]\(")
_COMPARISON = re.compile(r">=|>[ =]*[$£€]?\d+\b(?![.)] \w)")  # "> 50" at the start of a wrapped line is no quote
_LANGUAGE_NAME = re.compile(r"[\w+#-]*")
_EMPHASIS_TAGS = ("em", "strong")


class LineRole(Enum):
    """What Markdown makes of a line."""

    TEXT = auto()
    QUOTED = auto()
    HASHED = auto()  # a heading such as "## Fees"
    UNDERLINED = auto()  # a heading with "===" or "---" below it
    SEPARATOR = auto()  # a thematic break, a fence or an underline


class MarkdownLine(NamedTuple):
    """A line with spaces in place of the marks that it starts with, so that its words keep their columns."""

    text: str
    role: LineRole = LineRole.TEXT
    level: int = 0  # of a heading


class MarkdownTable(NamedTuple):
    """A table of cells parted by "|". Every row has as many cells as the header."""

    header: tuple[Excerpt, ...]
    rows: tuple[tuple[Excerpt, ...], ...]
    span: Span


def read_blocks(lines: Sequence[str]) -> tuple[list[MarkdownLine], list[MarkdownTable]]:
    """Returns what Markdown makes of each of `lines`, and the tables among them. A table's lines stay as text."""
    found = list(map(MarkdownLine, lines))
    tables: list[MarkdownTable] = []
    for first, end in _marked_stretches(lines):
        stretch = lines[first:end]
        tokens: list[Token] = []
        _parser().block.parse("".join(map(_as_source, stretch)), _parser(), {}, tokens)
        for index, line in _roles(tokens, stretch):
            found[first + index] = line
        tables.extend(_tables(tokens, stretch, first + 1))
    return found, tables


def inline_text(text: str) -> str:
    """Returns `text` without its marks of emphasis, and with each link's words in place of the link."""
    if not _MAY_BE_INLINE.search(text):
        return text
    tokens = _inline_tokens(text)
    parts = [token.content for token in tokens]
    for opening, closing in _emphases(tokens):
        if _touches_word(tokens, opening, closing):  # "2*3*4" is not 234
            parts[opening] = parts[closing] = tokens[opening].markup
    return "".join(parts)


def is_emphasised(text: str) -> bool:
    """Returns whether the whole of `text` is in bold or italics, with no further emphasis inside it."""
    if not text.startswith(("*", "_")) or not text.endswith(text[0]):
        return False
    tokens = _inline_tokens(text)
    marks = [token.markup for token in tokens if token.tag in _EMPHASIS_TAGS]
    at_the_edges = len(text) - len(text.strip(text[0]))
    return (0, len(tokens) - 1) in _emphases(tokens) and "".join(marks) == text[0] * at_the_edges


@cache
def _parser() -> "MarkdownIt":
    """Returns the library's parser, set to take each line on its own, so that no block swallows the text below it."""
    from markdown_it import MarkdownIt, rules_block

    parser = MarkdownIt("zero")
    parser.enable(["blockquote", "fence", "heading", "hr", "lheading", "table", "emphasis", "link"])
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # only a link's words are kept
    rules = parser.block.ruler
    rules.at("blockquote", partial(_quote, rules_block.blockquote), {"alt": ["blockquote"]})
    rules.at("fence", partial(_within, 1, rules_block.fence), {"alt": ["blockquote"]})
    rules.at("lheading", partial(_within, 2, rules_block.lheading))
    rules.at("paragraph", _text_line)
    return parser


def _within(count: int, rule: _BlockRule, state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Applies one of the library's rules to no more than `count` lines."""
    return rule(state, start, min(start + count, end), silent)


def _quote(rule: _BlockRule, state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    if state.level >= _MAX_QUOTE_DEPTH or _COMPARISON.match(state.src, state.bMarks[start] + state.tShift[start]):
        return False
    return _within(1, rule, state, start, end, silent)


def _text_line(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    token = state.push("text_line", "", 0)
    token.map = [start, start + 1]
    token.content = state.src[state.bMarks[start] + state.tShift[start] : state.eMarks[start]]
    state.line = start + 1
    return True


def _marked_stretches(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yields the bounds of each run of lines that may be marked, with the line above, which they may underline."""
    marked = {index for index, line in enumerate(lines) if _MAY_BE_BLOCK.match(line)}
    wanted = sorted(marked | {index - 1 for index in marked if index})
    for _, run in groupby(enumerate(wanted), key=lambda pair: pair[1] - pair[0]):
        indices = [index for _, index in run]
        yield indices[0], indices[-1] + 1


def _as_source(line: str) -> str:
    """Returns a line as the library is given it: with no indent, and with "=-=-=" as a plain underline."""
    line = line.strip()
    if not line.strip("=-"):
        line = line[:1] * len(line)
    return line + "\n"


def _roles(tokens: "Sequence[Token]", lines: Sequence[str]) -> Iterator[tuple[int, MarkdownLine]]:
    """Yields the index and role of each line that is more than text. What is in a quote comes after the quote."""
    for position, token in enumerate(tokens):
        if token.map is None:
            continue
        index = token.map[0]
        line = lines[index].rstrip()
        if token.type == "blockquote_open":
            yield index, MarkdownLine("", LineRole.QUOTED)
        elif token.type == "text_line" and token.level:
            yield index, MarkdownLine(token.content.rjust(len(line)), LineRole.QUOTED)
        elif token.type == "hr" or (token.type == "fence" and _LANGUAGE_NAME.fullmatch(token.info.strip())):
            yield index, MarkdownLine("", LineRole.SEPARATOR)
        elif token.type == "fence":
            yield index, MarkdownLine(line)
        elif token.type == "heading_open" and token.markup.startswith("#"):
            words = tokens[position + 1].content
            indent = line.find(words, line.index("#") + len(token.markup))
            yield index, MarkdownLine(" " * indent + words, LineRole.HASHED, len(token.markup))
        elif token.type == "heading_open" and len(lines[index + 1].strip()) >= _SHORTEST_UNDERLINE:
            yield index, MarkdownLine(line, LineRole.UNDERLINED, int(token.tag.removeprefix("h")))
            yield index + 1, MarkdownLine("", LineRole.SEPARATOR)


def _tables(tokens: "Sequence[Token]", lines: Sequence[str], first_number: int) -> Iterator[MarkdownTable]:
    """Yields the tables among `lines`, whose numbers start at `first_number`. A line with no "|" ends a table."""
    rows: dict[int, list[str]] = {}
    for token in tokens:
        if token.type == "table_open":
            rows = {}
        elif token.type == "inline" and token.map:
            rows.setdefault(token.map[0], []).append(token.content)
        elif token.type == "table_close":
            indices = list(takewhile(lambda index: "|" in lines[index], rows))
            header, *body = (tuple(_cells(rows[index], lines[index], first_number + index)) for index in indices)
            top, bottom = indices[0], max(indices[-1], indices[0] + 1)
            column = len(lines[top]) - len(lines[top].lstrip()) + 1
            span = Span(first_number + top, column, first_number + bottom, len(lines[bottom].rstrip()) + 1)
            yield MarkdownTable(header, tuple(body), span)


def _cells(contents: Sequence[str], line: str, number: int) -> Iterator[Excerpt]:
    """Yields the cells of one row with their spans, which the library does not give."""
    line = line.rstrip()
    start = 0
    if line.lstrip().startswith("|"):
        start = line.index("|") + 1
    for content in contents:
        written = content.replace("|", r"\|")
        start = max(start, line.find(written, start))
        yield Excerpt(inline_text(content), Span.of(written, number, start + 1))
        start = line.find("|", start + len(written)) + 1 or len(line)


def _inline_tokens(text: str) -> "list[Token]":
    tokens = _parser().inline.parse(text, _parser(), {}, [])
    return [token for token in tokens if token.content or token.nesting]


def _emphases(tokens: "Sequence[Token]") -> Iterator[tuple[int, int]]:
    """Yields the positions of the two tokens that open and close each emphasis."""
    opened = []
    for position, token in enumerate(tokens):
        if token.tag in _EMPHASIS_TAGS and token.nesting > 0:
            opened.append(position)
        elif token.tag in _EMPHASIS_TAGS:
            yield opened.pop(), position


def _touches_word(tokens: "Sequence[Token]", opening: int, closing: int) -> bool:
    """Returns whether a letter or digit stands right before or right after an emphasis."""
    if opening > 0 and tokens[opening - 1].content[-1:].isalnum():
        return True
    return closing + 1 < len(tokens) and tokens[closing + 1].content[:1].isalnum()
