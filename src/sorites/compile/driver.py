"""The whole way from sentences to a program. Each sentence is parsed once, with or without tables or refusals."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from typing import TYPE_CHECKING, NamedTuple

from sorites.compile.assumptions import with_assumptions
from sorites.compile.compiled import check_units, linked
from sorites.compile.converses import with_converses
from sorites.compile.policy.screening import with_provisions
from sorites.compile.reading import Reading
from sorites.compile.results import ConflictError, ConflictRefusal, SentenceReader, SentenceResult, refusal_of
from sorites.compile.stated import Stated, stated_by
from sorites.document.sentences import Sentence
from sorites.english.resolve.evidence import Sign
from sorites.errors import ReadError
from sorites.logic import World
from sorites.tables.records import Sources

if TYPE_CHECKING:
    from sorites.tables.layout import Table
    from sorites.tables.sheets import Sheet


class Compilation(NamedTuple):
    results: Sequence[SentenceResult]  # one for each sentence
    reading: Reading | None  # There is one only if no sentence is refused.

    def whole(self) -> Reading:
        """Returns the reading. Raises ReadError, with every sentence that is refused."""
        if self.reading is None:
            raise ReadError(result.refusal for result in self.results if result.refusal is not None)
        return self.reading


def compile_sentences(
    sentences: Sequence[Sentence],
    world: World,
    sheets: Sequence["Sheet"] = (),
    columns: Mapping[str, str] | None = None,
) -> Compilation:
    """Raises FileError for a table that cannot be matched to the rules."""
    return compile_with(SentenceReader(sentences, world, sheets), sheets, columns or {})


def compile_with(reader: SentenceReader, sheets: Sequence["Sheet"], columns: Mapping[str, str]) -> Compilation:
    """Does the same with a `reader` that may have been used already, for tables with the same headers."""
    sentences, world = reader.sentences, reader.world
    hints: frozenset[Sign] = frozenset()
    if sheets:  # The code for tables is imported only now, so that a rulebook with none starts sooner.
        from sorites.compile.with_tables import column_evidence, load_tables, with_records

        hints = column_evidence(reader.meanings(), sheets, columns)
    results = reader.results(hints)
    if any(result.refusal for result in results):
        return Compilation(results, None)
    stated = stated_by(results)
    tables: list[Table] = []
    try:
        stated = with_provisions(stated, sentences, reader.frames, world, reader.further(stated.meanings, hints))
        stated = with_converses(stated, results, reader.frames, world)
        if sheets:
            tables, records = load_tables(stated, sentences, world, sheets, columns)
            stated = with_records(stated, records)
        stated, sources = with_assumptions(stated), Sources(sentences, stated.records.tables)
        compiled = linked(stated, world)
        check_units(compiled, sources)
    except ConflictError as conflict:
        return _refusing(results, conflict, stated)
    return Compilation(results, Reading(sentences, sources, tables, stated, compiled, reader, hints))


def read_sentences(sentences: Sequence[Sentence], world: World) -> Reading:
    """Raises ReadError, with every sentence that cannot be read."""
    return compile_sentences(sentences, world).whole()


def reconsidered(reading: Reading, further: frozenset[Sign]) -> Reading:
    """Chooses again among the sentences' meanings, with `further` evidence. Raises ReadError."""
    from sorites.compile.with_tables import with_records

    hints = reading.hints | further
    results = reading.reader.results(hints)
    if any(result.refusal for result in results):
        return Compilation(results, None).whole()
    reader, stated = reading.reader, stated_by(results)
    try:
        read = reader.further(stated.meanings, hints)
        stated = with_provisions(stated, reading.sentences, reader.frames, reading.world, read)
        stated = with_converses(stated, results, reader.frames, reading.world)
        stated = with_assumptions(with_records(stated, reading.stated.records))
        compiled = linked(stated, reading.world)
        check_units(compiled, reading.sources)
    except ConflictError as conflict:
        return _refusing(results, conflict, reading.stated).whole()
    return replace(reading, stated=stated, compiled=compiled, hints=hints)


def _refusing(results: list[SentenceResult], conflict: ConflictError, stated: Stated) -> Compilation:
    """Refuses the sentence that is in conflict with the rest. Raises ReadError if it is a row of a table."""
    sources = Sources([result.sentence for result in results], stated.records.tables)
    source = sources[conflict.sentence - 1]
    refusal = ConflictRefusal(*astuple(refusal_of(source, conflict.trouble, conflict.reworded)))
    refusal.conflict, refusal.sources = conflict, [sources[number - 1].source for number in conflict.sentences]
    if conflict.sentence > len(results):
        raise ReadError([refusal])
    results[conflict.sentence - 1] = SentenceResult(source, None, refusal)
    return Compilation(results, None)
