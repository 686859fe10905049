"""Gathers all that a rulebook is read from: its text, further files of facts, tables and assumptions."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sorites.compile.stated import Stated
from sorites.compile.today import age_rule, as_date, assumed_today, needs_age
from sorites.document.sentences import Sentence
from sorites.document.structure import Document
from sorites.english.splitting import read_document, split
from sorites.errors import FileError, SoritesError
from sorites.files import HeldFile, name_of, read_bytes

if TYPE_CHECKING:
    from sorites.tables.sheets import Sheet
PathName = str | os.PathLike[str]
FactSources = Any  # paths and tables, whose types are those of libraries that need not be installed


@dataclass(frozen=True)
class Inputs:
    """All that a rulebook is read from."""

    rulebook: Document
    fact_files: Sequence[Document] = ()
    sheets: Sequence["Sheet"] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    assumptions: Sequence[Sentence] = ()
    with_rows: Sequence[Sentence] = ()  # the rulebook's sentences, if look-up tables from files stand among them
    today: date | None = None
    is_asked_age: bool = False  # whether a question needs an age, though no rule does

    @classmethod
    def gather(
        cls,
        text: str,
        facts: FactSources = (),
        columns: Mapping[str, str] | None = None,
        key: str | Iterable[str] = (),
        today: date | str | None = None,
        are_formulas: bool = False,
    ) -> "Inputs":
        """Reads the rulebook's `text`, and the `facts`, which are tables, and files of sentences or of tables."""
        if are_formulas:
            from sorites.formulas.parser import formula_lines

            if not (isinstance(facts, tuple | list) and not facts) or columns or key or today:
                raise SoritesError("formulas take no further files, tables or date")
            return cls.of(list(formula_lines(text)))
        rulebook = read_document(text)
        fact_files: list[Document] = []
        tables: list[Sheet] = []
        for found in _read_all(facts):
            if isinstance(found, Document):
                fact_files.append(found)
            else:
                tables.extend(found)
        with_rows: Sequence[Sentence] = ()
        if "table" in text.lower():
            from sorites.compile.named_tables import with_look_ups

            with_rows, tables = with_look_ups(rulebook.sentences, tables)
        if columns and not tables:
            raise SoritesError("the meaning of a column is given, and no table is")
        keyed = _keyed(tables, [key] if isinstance(key, str) else list(key))
        return cls(
            rulebook,
            fact_files,
            keyed,
            columns or {},
            with_rows=with_rows,
            today=None if today is None else as_date(today),
        )

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "Inputs":
        """Returns the inputs for a rulebook whose sentences are already apart."""
        return cls(Document.of(sentences))

    @cached_property
    def sentences(self) -> Sequence[Sentence]:
        """Returns the sentences of the rulebook and of the files of facts, the assumptions, and any rule for ages."""
        if self._age_rule and (self.is_asked_age or any(needs_age(one.text) for one in self._written)):
            return [*self._written, self._age_rule]
        return self._written

    @cached_property
    def _written(self) -> Sequence[Sentence]:
        facts = (sentence for document in self.fact_files for sentence in document.sentences)
        written = [*(self.with_rows or self.rulebook.sentences), *facts, *self.assumptions]
        return written if self.today is None else [*written, *assumed_today(self.today, written)]

    @cached_property
    def _age_rule(self) -> Sentence | None:
        return age_rule(self._written, self.sheets)

    def lack_age_for(self, question: str) -> bool:
        """Returns whether `question` needs an age that would follow from a date of birth, and no rule needs one."""
        return self._age_rule is not None and self.sentences[-1] != self._age_rule and needs_age(question)

    def notes(self, stated: Stated | None = None) -> Sequence[str]:
        """Returns a warning for each heading that may have been meant as more, and is not known to have had effect."""
        used = set(stated.limiting_headings if stated else ())
        used.update(
            one.text for number in (stated.repealed if stated else ()) for one in self.sentences[number - 1].headings
        )
        doubtful = sorted(
            (one.span.line, one.text) for one in self.rulebook.headings if one.is_doubtful and one.text not in used
        )
        return [f"line {line}: '{text}' is taken as a heading, and limits no rule" for line, text in doubtful]

    def assuming(self, assumptions: Iterable[str], are_formulas: bool = False) -> "Inputs":
        """Returns these inputs with further assumptions. One that holds no sentence is kept whole, to be refused."""
        assumed = list(self.assumptions)
        for assumption in assumptions:
            for text in [sentence.text for sentence in split(assumption) if not are_formulas] or [assumption]:
                assumed.append(Sentence(text, ((0, len(assumed) + 1, 1),), "assumption", is_assumed=True))
        return replace(self, assumptions=assumed)


def _keyed(tables: list["Sheet"], keys: list[str]) -> list["Sheet"]:
    """Any table may have a key's column. Row numbers are for the first table only, so that others can join it."""
    if not keys:
        return tables
    if not tables:
        raise SoritesError("a key is given, and no table is")
    from sorites.tables.sheets import ROW_KEY

    named = [key.strip() for key in keys if key.strip() != ROW_KEY]
    return [replace(tables[0], keys=[key.strip() for key in keys]), *(replace(one, keys=named) for one in tables[1:])]


def _read_all(facts: FactSources) -> Iterator[Document | Sequence["Sheet"]]:
    if isinstance(facts, tuple | list) and not facts:
        return
    from sorites.tables.frames import sources_in  # A rulebook with no further facts starts sooner without it.

    for source in sources_in([facts] if isinstance(facts, str | os.PathLike) else facts):
        yield read_facts(source) if isinstance(source, str | HeldFile) else [source]


def read_facts(source: str | HeldFile) -> Document | Sequence["Sheet"]:
    """Returns the sentences or the tables that a file holds."""
    from sorites.tables.sheets import shard_sheets, sheets

    path = name_of(source)
    is_folder = isinstance(source, str) and os.path.isdir(source)
    found = shard_sheets(path) if is_folder else sheets(path, read_bytes(source))
    if isinstance(found, str):
        document = read_document(found, f"{os.path.basename(path)}, line")
        if document.sentences:
            return document
    elif found:
        return found
    raise FileError(f"{path}: it holds no facts")
