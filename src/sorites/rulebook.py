"""The way in: read a rulebook, and ask it questions."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from sorites.analysis.consequences import Consequence, consequences
from sorites.analysis.decisions import Decision, decisions, inquiries, why_not
from sorites.analysis.missing import Missing, missing
from sorites.analysis.reasons import Reason
from sorites.english.guesses import Guessed, Guesser, Rewording, read_with
from sorites.english.reading import ASSUMPTION, Inquiry, Reading, split
from sorites.english.text.lines import Line
from sorites.english.text.sentences import Sentence
from sorites.english.writer import Writer
from sorites.errors import FileError, LimitError, ReadError, SoritesError
from sorites.files import read_bytes
from sorites.integrations.llm.endpoint import Endpoint
from sorites.logic import World
from sorites.proposals import review
from sorites.reasoners import choose_prover, choose_reader
from sorites.tables.layout import Table
from sorites.tables.reading import read_with_tables
from sorites.tables.sheets import Sheet, sheets
from sorites.verdict import Verdict, exact_verdict

if TYPE_CHECKING:
    from sorites.reasoners import Model

PathName = str | os.PathLike[str]


@dataclass(frozen=True)
class Material:
    """All that a rulebook is read from."""

    sentences: Sequence[Sentence]
    sheets: Sequence[Sheet] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()

    @classmethod
    def gather(cls, text: str, facts: Iterable[PathName] = (), columns: Mapping[str, str] | None = None) -> "Material":
        skipped: list[Line] = []
        sentences, tables = split(text, skipped=skipped), []
        for path in (os.fspath(one) for one in ([facts] if isinstance(facts, str | os.PathLike) else facts)):
            found = sheets(path, read_bytes(path))
            further = split(found, f"{os.path.basename(path)}, line") if isinstance(found, str) else []
            if not (further if isinstance(found, str) else found):
                raise FileError(f"{path}: it holds no facts")
            sentences += further
            tables += [] if isinstance(found, str) else found
        if columns and not tables:
            raise SoritesError("the meaning of a column is given, and no table is")
        notes = [
            f"line {line.number}: '{line.text}' is taken as a heading, and limits no rule" for line in sorted(skipped)
        ]
        return cls(sentences, tables, columns or {}, notes)

    def assuming(self, assumptions: Iterable[str]) -> "Material":
        sentences = list(self.sentences)
        for sentence in (sentence for text in assumptions for sentence in split(text) or [Sentence(text, ())]):
            number = 1 + sum(old.origin == ASSUMPTION for old in sentences)
            sentences.append(Sentence(sentence.text, ((0, number, 1),), ASSUMPTION))
        return replace(self, sentences=sentences)


class Rulebook:
    """Made by `read`. It is solved once, at the first question."""

    def __init__(
        self, sentences: Material | Sequence[Sentence], world: World, prover: "Model | None", reader: Guesser | None
    ) -> None:
        material = sentences if isinstance(sentences, Material) else Material(sentences)
        self._material, self._world, self._prover, self._reader = material, world, prover, reader
        self._sentences = material.sentences if reader is None else reader.joined(material.sentences)
        self._rewordings: list[Rewording] = []
        self._tables: list[Table] = []
        self._reading: Reading | ReadError
        if material.sheets and (prover is not None or reader is not None):
            raise LimitError(
                "a neural prover or reader takes no tables; --save-rewrites gives a rulebook that needs no reader"
            )
        try:
            if material.sheets:
                self._reading, self._tables = read_with_tables(
                    self._sentences, world, material.sheets, material.columns
                )
            else:
                self._reading, self._rewordings = read_with(reader, self._sentences, world)
        except ReadError as error:
            if prover is None:
                raise
            self._reading = error  # a neural prover needs no reading, but then nothing can check it
        # How the reader took each sentence that it reworded.
        self.guesses: list[Guessed] = [one.guess for one in self._rewordings if one.guess]

    def __repr__(self) -> str:
        return f"<Rulebook of {len(self._sentences)} sentences, {self._world} world>"

    @cached_property
    def warnings(self) -> list[str]:
        """What may not have been read as it was meant, and conditions that nothing states or concludes."""
        return [*notes_on(self), *([] if isinstance(self._reading, ReadError) else self._reading.warnings())]

    def prove(self, question: str) -> Verdict:
        """Takes a statement or a question. Raises ReadError if it cannot be read one way."""
        if self._prover is not None:
            # It cites sentences by number, so it is given the rewrites if they are more than their originals.
            taken = [part for one in self._rewordings for part in one.sentences]
            sentences = taken if len(taken) > len(self._sentences) else self._sentences
            return review(self._prover, sentences, self._world, self._reading, question, bool(self.guesses))
        return exact_verdict(reading_of(self).ask(question), question, bool(self.guesses))

    def assuming(self, *sentences: str) -> "Rulebook":
        """The same, with further sentences. They take the place of facts that say otherwise."""
        return Rulebook(self._material.assuming(sentences), self._world, self._prover, self._reader)

    def why_not(self, question: str) -> list[Reason]:
        """For each rule that could have concluded it, the conditions that fail. Empty if it is proved."""
        return why_not(self._about_named(question))

    def missing(self, question: str) -> Missing:
        """The smallest sets of further facts that would make it true."""
        return missing(self._about_named(question))

    def consequences(self) -> Iterator[Consequence]:
        return consequences(reading_of(self))

    def decide(self, *claims: str, workers: int = 1) -> Iterator[Decision]:
        """Answers each claim, such as "is eligible", for each row of the tables."""
        if not self._tables:
            raise SoritesError("there is no table to decide on; give one with --facts")
        return decisions(reading_of(self), inquiries(reading_of(self), claims), workers)

    def _about_named(self, question: str) -> Inquiry:
        inquiry = reading_of(self).ask(question)
        if not inquiry.question.goal.is_ground:
            raise LimitError("'why not' and 'what is missing' take a yes/no question, such as 'Is Ann eligible?'")
        return inquiry


def reading_of(book: Rulebook) -> Reading:
    if isinstance(book._reading, ReadError):
        raise book._reading
    return book._reading


def rewordings_of(book: Rulebook) -> list[Rewording]:
    """Each sentence as it was written, and as it was taken."""
    return book._rewordings or list(map(Rewording, book._sentences))


def tables_of(book: Rulebook) -> list[Table]:
    return book._tables


def notes_on(book: Rulebook) -> list[str]:
    notes = [*book._material.notes, *(f"{table.sheet.label}: {note}" for table in book._tables for note in table.notes)]
    if isinstance(reading := book._reading, Reading):
        for rule in reading.set_aside:
            clause = Writer(reading.setting.vocabulary).clause(rule.head)
            notes.append(f"{reading.sources[rule.sentence - 1].source}: an assumption takes the place of '{clause}'")
    return notes


def read(
    text: str,
    world: str = "closed",
    *,
    prover: PathName = "exact",
    reader: PathName | Endpoint = "grammar",
    facts: Iterable[PathName] = (),
    columns: Mapping[str, str] | None = None,
) -> Rulebook:
    """Raises ReadError, which lists every sentence that cannot be read. `facts` are files of sentences, or tables."""
    if world not in list(World):
        raise SoritesError(f"the world is 'closed' or 'open', not {world!r}")
    material = Material.gather(text, facts, columns)
    guesser = choose_reader(reader if isinstance(reader, Endpoint) else os.fspath(reader))
    return Rulebook(material, World(world), choose_prover(os.fspath(prover)), guesser)
