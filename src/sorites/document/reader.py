"""Reads a text as a Document: first its lines, then its paragraphs and their sentences, then its sections."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from sorites.document.boundaries import possible_boundaries, sentence_bounds, starts_with_title
from sorites.document.headings import Heading, HeadingKind, is_heading_line
from sorites.document.labels import Label
from sorites.document.language import EnglishChecks
from sorites.document.limits import Excess
from sorites.document.lines import TextLine, read_lines
from sorites.document.lists import ItemList, ListItem, nested_lists
from sorites.document.markdown import MarkdownTable, inline_text
from sorites.document.paragraphs import JoinedText, join_paragraphs, own_text
from sorites.document.rosters import with_rosters_read
from sorites.document.sentences import Sentence, TableRow
from sorites.document.spans import Excerpt, Span
from sorites.document.structure import Document, DocumentSection, Paragraph


def read_structure(text: str, english: EnglishChecks, origin: str = "") -> Document:
    """Returns the Document for `text`. Each of its sentences is given `origin`."""
    lines, tables = read_lines(text, english)
    tabled = {number for table in tables for number in range(table.span.line, table.span.end_line + 1)}
    lines = [TextLine(line.number) if line.number in tabled else line for line in lines] if tabled else lines
    lines = list(_parted_before_titles(with_rosters_read(lines, english), english))
    headings = [line.heading for line in lines if line.heading]
    blocks: list[Heading | JoinedText | MarkdownTable] = [*headings, *join_paragraphs(lines), *tables]
    outline = _Outline()
    for block in sorted(blocks, key=lambda block: block.span.line):
        if isinstance(block, Heading):
            outline.open(block)
        elif isinstance(block, MarkdownTable):
            outline.current.tables.append(block)
            outline.current.add(Paragraph(_rows(block, outline.headings, origin), block.span), ())
        elif title := _add_paragraph(outline, block, english, origin):
            headings.append(title)
    headings.extend(line.run_in for line in lines if line.run_in)
    headings.sort(key=lambda heading: heading.span)
    return Document(outline.finish(), tuple(headings), _labels(lines, headings))


def _rows(table: MarkdownTable, headings: tuple[Heading, ...], origin: str) -> tuple[Sentence, ...]:
    """Returns a sentence for each row, so that a proof can cite it."""
    header, sentences = tuple(inline_text(cell.text) for cell in table.header), list[Sentence]()
    for cells in table.rows:
        row = TableRow(header, tuple(inline_text(cell.text) for cell in cells), is_first=not sentences)
        sentences.append(
            Sentence(row.text, ((0, cells[0].span.line, table.span.column),), origin, "", headings, row=row)
        )
    return tuple(sentences)


def _parted_before_titles(lines: Sequence[TextLine], english: EnglishChecks) -> Iterator[TextLine]:
    """Yields `lines`, with a blank one before each title that comes straight after a sentence."""
    for above, line, below in zip([TextLine(0), *lines], lines, [*lines[1:], TextLine(0)], strict=False):
        is_between = above.text.endswith(".") and line.text and not line.is_marked and not below.is_marked
        if is_between and line.text[0].isupper() and is_heading_line(line.text, below.text, english):
            yield TextLine(line.number)
        yield line


@dataclass
class _OpenSection:
    """A section while it is being read."""

    heading: Heading | None
    paragraphs: list[Paragraph] = field(default_factory=list)
    lists: list[ItemList] = field(default_factory=list)
    tables: list[MarkdownTable] = field(default_factory=list)
    sections: list[DocumentSection] = field(default_factory=list)
    items: list[ListItem] = field(default_factory=list)  # the latest paragraphs, for as long as each has a marker

    def add(self, paragraph: Paragraph, lines: Sequence[TextLine]) -> None:
        self.paragraphs.append(paragraph)
        lists = tuple(found for sentence in paragraph.sentences for found in sentence.lists)
        if paragraph.marker is None:
            self._end_items()
            self.lists.extend(lists)
        else:
            text = own_text(lines)
            self.items.append(
                ListItem(paragraph.marker, text, paragraph.span, paragraph.label, paragraph.heading, lists)
            )

    def close(self) -> DocumentSection:
        self._end_items()
        span = Span(1, 1, 1, 1)
        if self.heading is not None:
            span = self.heading.span
        spans = [span, *(parts[-1].span for parts in (self.paragraphs, self.tables, self.sections) if parts)]
        span = span.through(max(spans, key=lambda one: (one.end_line, one.end_column)))
        return DocumentSection(
            self.heading, span, tuple(self.paragraphs), tuple(self.lists), tuple(self.tables), tuple(self.sections)
        )

    def _end_items(self) -> None:
        self.lists.extend(nested_lists(self.items))
        self.items = []


class _Outline:
    """The sections that are open at one point of the text, from the whole document inwards."""

    def __init__(self) -> None:
        self._open = [_OpenSection(None)]

    @property
    def current(self) -> _OpenSection:
        return self._open[-1]

    @property
    def headings(self) -> tuple[Heading, ...]:
        return tuple(section.heading for section in self._open if section.heading)

    def open(self, heading: Heading) -> None:
        self._close_from(heading.level)
        self._open.append(_OpenSection(heading))

    def finish(self) -> DocumentSection:
        self._close_from(1)
        return self.current.close()

    def _close_from(self, level: int) -> None:
        while self.current.heading is not None and self.current.heading.level >= level:
            closed = self._open.pop().close()
            self.current.sections.append(closed)


def _add_paragraph(outline: _Outline, joined: JoinedText, english: EnglishChecks, origin: str) -> Heading | None:
    """Cuts a paragraph into sentences and adds it to `outline`. Returns the title that it starts with, if any."""
    first = joined.lines[0]
    boundaries = possible_boundaries(joined)
    title, start = None, 0
    if starts_with_title(joined, boundaries, english):
        start = boundaries[0].offset
        title = _title(joined, start)
    bounds = sentence_bounds(joined.text, start, boundaries, english)
    whole = Sentence(joined.text, joined.places, origin)
    if first.label:
        whole = whole._replace(label=first.label.name)
    if first.marker and not first.marker.is_bullet:
        whole = whole._replace(marker=first.marker.text.split()[0].strip(".()"))

    if title and title.kind is HeadingKind.TITLE:  # the rest of the paragraph is the first of the title's section
        outline.open(title)
        if sentences := _sentences(whole._replace(headings=outline.headings), bounds, joined):
            outline.current.add(Paragraph(sentences, sentences[0].span.through(joined.span)), joined.lines[1:])
    else:
        run_ins = [heading for heading in (first.run_in, title) if heading]
        sentences = _sentences(whole._replace(headings=(*outline.headings, *run_ins)), bounds, joined)
        paragraph = Paragraph(sentences, joined.span, first.marker, first.label, first.run_in or title)
        outline.current.add(paragraph, joined.lines)
    return title


def _title(joined: JoinedText, end: int) -> Heading:
    """Returns the title that ends at offset `end`. It opens a section if it fills its line and has no bullet."""
    first = joined.lines[0]
    kind = HeadingKind.TITLE
    if end < len(first.text) or (first.marker and first.marker.is_bullet):
        kind = HeadingKind.RUN_IN
    text = joined.text[:end]
    return Heading(text, Span.of(text, first.number, first.column), kind, label=first.label)


def _sentences(
    whole: Sentence, bounds: Iterable[tuple[int, int, Excess | None]], joined: JoinedText
) -> tuple[Sentence, ...]:
    """Returns the parts of a `whole` paragraph, each with its lists. A lead-in starts no earlier than its sentence."""
    waiting = deque(joined.lists)
    sentences = []
    for start, end, overrun in bounds:
        sentence = whole.part(start, end)
        excess = overrun
        if joined.excesses:
            excess = next((one for one in joined.excesses if start <= one.offset < end), overrun)
        if excess:
            sentence = sentence._replace(excess=excess._replace(offset=excess.offset - start))
        own = []
        lead_in_from = start
        while waiting and waiting[0].start < end:
            placed = waiting.popleft()
            lead_in = whole.part(lead_in_from, placed.start)
            own.append(placed.content._replace(lead_in=Excerpt(lead_in.text, lead_in.span)))
            lead_in_from = placed.end + 1
        if own:
            sentence = sentence._replace(lists=tuple(own))
        sentences.append(sentence)
    return tuple(sentences)


def _labels(lines: Iterable[TextLine], headings: Iterable[Heading]) -> tuple[Label, ...]:
    labels = {line.label for line in lines if line.label} | {heading.label for heading in headings if heading.label}
    return tuple(sorted(labels, key=lambda label: label.span))
