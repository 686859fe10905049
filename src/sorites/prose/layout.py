"""Cuts a published text into passages. A passage is a sentence, with the list that it leads into."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sorites.document.abbreviations import ABBREVIATIONS, TITLES
from sorites.document.limits import MAX_LIST_DEPTH
from sorites.document.lines import plain
from sorites.document.markdown import LineRole, MarkdownLine, inline_text, is_emphasised, read_blocks
from sorites.document.markers import LineAbove, leading_marker
from sorites.prose import words
from sorites.prose.clauses import clause_of

_STOP = re.compile(r"""(?<![.!?])[.!?]+["']?(?= +["'_]?[A-Z\d_])""")
_SHORTENED = re.compile(r"(?i)(?:\w\.)+|(?:no|nos|etc|vs|approx|sec)\.")
_NESTED_STARS = re.compile(r"\*(\*+) ")  # Some sites write the depth of an item as "**".
_LEADS_IN = re.compile(r"(?i):$|\b(?:following|below|as follows)\b|[^.!?]$|^(?:which|who|what)\b.*\?$")
_OPEN_HEADING = re.compile(r"(?i)\b(?:if|if you|must|unless)\W*$")
# A title that says by itself what the list below it is for.
LIST_TITLE = re.compile(
    r"(?i)(?:who (?:is|can|cannot|can't|qualifies|does not|doesn't)\b[\w' ]{0,30}|(?:not |in)eligible(?: \w+)?"
    r"|(?:\w+ )?eligibility(?: criteria| requirements| conditions)?"
    r"|(?:\w+ )?(?:requirements|exclusions|exceptions?))\??"
)
# A title or a lead-in with one of these rules on the things that it lists.
RULING_WORDS = re.compile(
    r"(?i)\b(?:(?:in)?eligib|qualif|accept|allow|permit|cover|availab|entitle|exempt|exclu|waive|bann|prohibit|report"
    r"|declar|requir|criteri|taxable|approved|ignore|count|fund|support|subject to|open to|leaves? out"
    r"|must|ha(?:ve|s) to|(?:can|cannot|not|may|means?|needs?|who|claim)\b)"
)
_OWN_RULE = re.compile(r"(?i)\b(?:if|can|cannot|may|eligible)\b")
_WRAPPED = 60  # characters; a shorter line was not broken for lack of room
_LONGEST_TITLE = 8  # words
_PLAIN_LEVEL, _CAPTION_LEVEL = 7, 8  # below Markdown's six


class Title(NamedTuple):
    text: str
    line: int
    level: int


class Passage(NamedTuple):
    text: str
    line: int
    headings: tuple[Title, ...]  # from the outermost in
    items: tuple["Passage", ...] = ()
    asides: tuple["Passage", ...] = ()  # the further sentences of an item
    is_row: bool = False  # of a table
    place: int = 0  # among the sentences that start on its line
    paragraph: int = 0  # the line on which its paragraph starts

    @property
    def where(self) -> str:
        """Several sentences may share a line, so this has its place among them."""
        return f"sentence {self.place + 1} of line {self.line}" if self.place else f"line {self.line}"

    @property
    def whole_text(self) -> str:
        """The sentence with its list, on one line."""
        items = "; ".join(item.whole_text.rstrip(".;,") for item in self.items)
        return f"{self.text} ({items})" if items else self.text

    def all_asides(self) -> Iterator["Passage"]:
        for item in self.items:
            yield from item.asides
            yield from item.all_asides()


@dataclass
class _Block:
    """Holds a paragraph or an item while its lines are gathered."""

    lines: list[tuple[int, str]]
    headings: tuple[Title, ...]
    indent: int = -1  # of an item's marker
    style: str = ""
    is_row: bool = False
    items: list["_Block"] = field(default_factory=list)

    @property
    def last(self) -> str:
        return self.lines[-1][1]


def passages_of(text: str) -> list[Passage]:
    source = [plain(line.expandtabs(4)) for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n")]
    lines, tables = read_blocks(source)
    rows = {row[0].span.line: " | ".join(cell.text for cell in row) for table in tables for row in table.rows}
    tabled = {number for table in tables for number in range(table.span.line, table.span.end_line + 1)}
    outline = _Outline()
    for number, line in enumerate(lines, 1):
        if number in rows:
            outline.add_row(number, inline_text(rows[number]))
        elif number not in tabled:
            outline.add(number, line, _next_text(lines, number))
    return [passage for block in outline.blocks for passage in _passages(block)]


def _next_text(lines: Sequence[MarkdownLine], number: int) -> str:
    return next((line.text.strip() for line in lines[number : number + 2] if line.text.strip()), "")


class _Outline:
    def __init__(self) -> None:
        self.blocks: list[_Block] = []
        self._headings: tuple[Title, ...] = ()
        self._open: list[_Block] = []  # the paragraph or item that may take items, and those that it is in
        self._title: Title | None = None  # the latest heading, until something stands under it
        self._unbroken: _Block | None = None  # the block that the line above belongs to

    def add_row(self, number: int, text: str) -> None:
        self.blocks.append(_Block([(number, text)], self._headings, is_row=True))
        self._open, self._unbroken = [], None

    def add(self, number: int, line: MarkdownLine, following: str) -> None:
        written = line.text.strip()
        if not written or line.role is LineRole.SEPARATOR or not any(map(str.isalnum, written)):
            self._unbroken = None
            return
        indent = len(line.text) - len(line.text.lstrip())
        if stars := _NESTED_STARS.match(written):
            indent, written = indent + 2 * len(stars[1]), f"* {written[stars.end() :]}"
        above = LineAbove(
            self._unbroken.last if self._unbroken else "", "", bool(self._open[-1:] and self._open[-1].style)
        )
        marker = None if line.level else leading_marker(written, number, 1, above)
        text = " ".join(inline_text(written[len(marker.text) :] if marker else written).split())
        if marker:
            self._add_item(_Block([(number, text)], self._headings, indent, marker.style))
        elif self._unbroken and not line.level and _goes_on(self._unbroken, text, indent):
            self._unbroken.lines.append((number, text))
        elif (level := line.level or _level_of(written, text, following)) and not _OPEN_HEADING.search(text):
            title = Title(re.sub(r"^\d+(?:\.\d+)*\.? +", "", text).rstrip(":"), number, level)
            self._headings = (*(one for one in self._headings if one.level < level), title)
            self._open, self._unbroken, self._title = [], None, title
        else:
            self._title = None
            self._unbroken = _Block([(number, text)], self._headings)
            self.blocks.append(self._unbroken)
            self._open = [self._unbroken]

    def _add_item(self, item: _Block) -> None:
        while self._open and not self._takes(item):
            self._open.pop()
        if not self._open and self._title and _is_title_of(self._title.text, item.last):
            self._open = [_Block([(self._title.line, f"{self._title.text.rstrip('?')}:")], self._headings)]
            self.blocks += self._open
        self._title = None
        (self._open[-1].items if self._open else self.blocks).append(item)
        self._open.append(item)
        self._unbroken = item

    def _takes(self, item: _Block) -> bool:
        """Returns whether `item` belongs in the list of the innermost open block."""
        parent = self._open[-1]
        if not parent.style:
            return True
        if len(self._open) > MAX_LIST_DEPTH:
            return False
        if item.indent > parent.indent + 1:
            return True
        is_new_style = all(item.style != one.style for one in self._open)
        return item.indent >= parent.indent and is_new_style and (parent.last.endswith(":") or bool(parent.items))


def _is_title_of(title: str, item: str) -> bool:
    """Returns whether a heading says what the list below it is for, whose first item is then no rule by itself."""
    if _OWN_RULE.search(item):
        return False
    is_ruling = RULING_WORDS.search(words.spelt_out(title)) and clause_of(words.spelt_out(item)) is None
    return bool(LIST_TITLE.fullmatch(title) or (is_ruling and not item.endswith(":")))


def _goes_on(block: _Block, text: str, indent: int) -> bool:
    """Returns whether a line is the rest of the one above it."""
    if text[:1].islower() or (block.style and indent > block.indent):
        return True
    return len(block.last) > _WRAPPED and block.last[-1] not in ".:!?)" and not block.style


def _level_of(written: str, text: str, following: str) -> int:
    """Returns the level of a heading that has no mark of its own, or 0 for a line that is none."""
    if len(text.split()) > _LONGEST_TITLE or text.endswith((".", ";", ",")):
        return 0
    is_clause = clause_of(words.spelt_out(text.rstrip(":"))) is not None
    if is_emphasised(written) and not text.endswith(":"):
        return _PLAIN_LEVEL
    if is_clause or (leading_marker(following, 1, 1, LineAbove("", "", False)) and text.endswith(":")):
        return 0
    return _CAPTION_LEVEL if text.endswith(":") else _PLAIN_LEVEL if following else 0


def _passages(block: _Block) -> list[Passage]:
    """Returns a paragraph's sentences. If none leads into its items, they follow as paragraphs."""
    if block.is_row:
        return [Passage(block.last, block.lines[0][0], block.headings, is_row=True)]
    sentences = _sentences(block)
    if not block.items:
        return sentences
    if not _LEADS_IN.search(sentences[-1].text):
        return [*sentences, *(passage for item in block.items for passage in _passages(item))]
    return [*sentences[:-1], sentences[-1]._replace(items=tuple(map(_item, block.items)))]


def _item(block: _Block) -> Passage:
    first, *asides = _passages(block)
    if asides and len(first.text.split()) == 1 and not first.items:  # "Age. You are under 17." has a run-in heading.
        first, *asides = asides
    return first._replace(asides=tuple(asides))


def _sentences(block: _Block) -> list[Passage]:
    text = " ".join(part for _, part in block.lines)
    ends = [stop.end() for stop in _STOP.finditer(words.masked(text)) if not _is_shortened(text, stop.end())]
    lines, passages = iter(block.lines), list[Passage]()
    line, line_end = 0, -1
    for start, end in zip([0, *(end + 1 for end in ends)], [*ends, len(text)], strict=True):
        while line_end < start:
            line, part = next(lines)
            line_end += len(part) + 1
        place = passages[-1].place + 1 if passages and passages[-1].line == line else 0
        passages.append(
            Passage(text[start:end].strip(), line, block.headings, place=place, paragraph=block.lines[0][0])
        )
    return passages


def _is_shortened(text: str, end: int) -> bool:
    word = text[text.rfind(" ", 0, end) + 1 : end]
    is_initial = _SHORTENED.fullmatch(word) is not None and not word[:-1].isdigit() and word not in ("a.m.", "p.m.")
    return is_initial or word[:-1].lower() in TITLES | ABBREVIATIONS
