"""Facts that come from tables, as the reader takes them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sorites.document.sentences import Sentence
from sorites.english.phrases import Entry, Name
from sorites.english.resolve.evidence import Sign
from sorites.logic import Rule, Unknown
from sorites.logic.facts import NO_FACTS, Facts


class Rows(NamedTuple):
    """The rows of one table. Proofs cite each as a sentence, numbered on from the rulebook's last."""

    keys: Sequence[str]  # of the things that they are about
    first: int  # the first one's number as a sentence
    kind: str  # the predicate that holds of them all
    origin: str  # such as "people.csv, row"
    numbers: Sequence[int]  # in the file


class Sources(Sequence[Sentence]):
    """What the steps of proofs cite: the sentences, and then the rows."""

    def __init__(self, sentences: Sequence[Sentence], tables: Sequence[Rows]) -> None:
        self._sentences, self._tables = sentences, tables

    def __len__(self) -> int:
        return len(self._sentences) + sum(len(rows.numbers) for rows in self._tables)

    def __getitem__(self, index: Any) -> Any:
        for rows in reversed(self._tables):
            if index + 1 >= rows.first:
                return Sentence("", ((0, rows.numbers[index + 1 - rows.first], 1),), rows.origin)
        return self._sentences[index]


class Records(NamedTuple):
    """All that the tables of a rulebook say."""

    tables: Sequence[Rows] = ()
    facts: Facts = NO_FACTS
    unknowns: Sequence[Unknown] = ()  # what empty cells may have said
    samples: Sequence[Rule] = ()  # enough of the facts to show what kinds there are
    entries: Sequence[Entry] = ()
    names: Mapping[str, Name] = {}  # too many to be searched for near misses
    aliases: Mapping[str, str] = {}  # from another name for a row to its key; empty where two rows share it
    signs: frozenset[Sign] = frozenset()
