"""Defines the Document: a tree of sections that hold paragraphs, lists and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sorites.document.headings import Heading
from sorites.document.labels import Label
from sorites.document.lists import ItemList
from sorites.document.markdown import MarkdownTable
from sorites.document.markers import ListMarker
from sorites.document.sentences import Sentence
from sorites.document.spans import Span


class Paragraph(NamedTuple):
    """Sentences that run on from one another, and what stands before the first of them."""

    sentences: tuple[Sentence, ...]
    span: Span
    marker: ListMarker | None = None  # if it is an item of a list that has no lead-in
    label: Label | None = None
    heading: Heading | None = None  # a run-in heading


class DocumentSection(NamedTuple):
    """A heading and all that stands under it, up to the next heading of the same level or a higher one.

    Every sentence is in one of the paragraphs. The lists and tables show how some of that same text is laid out,
    so each row of a table is also a sentence.
    """

    heading: Heading | None  # None for the whole document
    span: Span
    paragraphs: tuple[Paragraph, ...] = ()
    lists: tuple[ItemList, ...] = ()  # the outermost ones
    tables: tuple[MarkdownTable, ...] = ()
    sections: tuple["DocumentSection", ...] = ()

    def walk(self) -> Iterator["DocumentSection"]:
        """Yields this section and all that are inside it, in the order of the text."""
        yield self
        for section in self.sections:
            yield from section.walk()


@dataclass(frozen=True)
class Document:
    """The structure of one text. No later stage needs the text itself."""

    root: DocumentSection
    headings: tuple[Heading, ...] = ()  # of sections, paragraphs and items, in the order of the text
    labels: tuple[Label, ...] = ()  # of headings, paragraphs and items, in the order of the text

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "Document":
        """Returns a document with no headings, in which each of `sentences` is a paragraph."""
        paragraphs = tuple(Paragraph((sentence,), sentence.span) for sentence in sentences)
        span = Span(1, 1, 1, 1)
        if paragraphs:
            span = span.through(paragraphs[-1].span)
        return cls(DocumentSection(None, span, paragraphs))

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        paragraphs = (paragraph for section in self.root.walk() for paragraph in section.paragraphs)
        return tuple(sentence for paragraph in paragraphs for sentence in paragraph.sentences)

    @property
    def lists(self) -> tuple[ItemList, ...]:
        """Returns the outermost lists of every section."""
        return tuple(found for section in self.root.walk() for found in section.lists)

    @property
    def tables(self) -> tuple[MarkdownTable, ...]:
        return tuple(table for section in self.root.walk() for table in section.tables)
