"""Picks the rows of a large table that a digest needs: those of the survey, and those that something names."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from sorites.compile.digest import Digest, DigestInputs, possible_names
from sorites.compile.questions import Query, query_for
from sorites.compile.reading import Reading
from sorites.compile.results import SentenceReader
from sorites.compile.with_tables import column_evidence, tentative_tables
from sorites.document.sentences import Sentence
from sorites.errors import NotIndependentError, SoritesError
from sorites.logic import Answering, World
from sorites.tables.records import Sources
from sorites.tables.sheets import Sheet
from sorites.tables.survey import HEAD, Survey

_MOST_NAMED = 2000  # rows


class LargeTable:
    """A table that has been surveyed for a rulebook. Raises NotIndependentError, and whatever reading one raises."""

    def __init__(self, sentences: Sequence[Sentence], world: World, sheet: Sheet, columns: Mapping[str, str]) -> None:
        if sheet.merged:
            raise NotIndependentError("it has merged cells")
        top = sheet.with_rows(dict(zip(sheet.numbers, sheet.rows[:HEAD], strict=False)))
        self._reader = SentenceReader(sentences, world, [top])
        results = self._reader.results(column_evidence(self._reader.meanings(), [top], columns))
        (head,), _ = tentative_tables([one.meaning for one in results if one.meaning is not None], [top], columns)
        self.sheet, self._survey = sheet, Survey(sheet, head)
        self._inputs = DigestInputs(sentences, world, top, columns)
        self.digest = self._digest_with(frozenset())

    def _digest_with(self, named: frozenset[int]) -> Digest:
        if len(named) > _MOST_NAMED:
            raise NotIndependentError("too many of its rows are named by sentences or by other rows")
        digest = Digest(self._inputs._replace(sheet=self._survey.sheet(named), named=named), self._reader)
        self._survey.check(digest.table)
        # An empty cell that refers to rows names them all, and is refused whichever are named.
        if not any(digest.table.empty(column.place) for column in digest.referring_columns):
            loosely = digest.names_in_cells(digest.referring_columns)
            if (
                not (
                    called := self._survey.rows_called(digest.table, digest.names_in(digest.reading.compiled), loosely)
                )
                <= named
            ):
                return self._digest_with(named | called)
        digest.check_table()
        digest.check_rules(digest.reading.compiled)
        return digest

    def digest_for(self, questions: Iterable[str], afresh: bool = False) -> Digest:
        """Returns a digest with each row that the `questions` may name. It is the caller's own if `afresh`."""
        named = self.digest.inputs.named
        called = self._survey.rows_called(
            self.digest.table, [key for question in questions for key in possible_names(question)]
        )
        return self.digest if called <= named and not afresh else self._digest_with(named | called)

    def digest_with_row(self, claims: Iterable[str], number: int) -> Digest:
        """Returns a digest for the `claims` that also has the row with this `number`."""
        return self._digest_with(self.digest_for(claims).inputs.named | {number})

    def check(self, digest: Digest, asked: Collection[Query]) -> None:
        """Raises NotIndependentError unless `digest` has every row that the answers about a row may depend on."""
        names = {term for query in asked for term in query.question.goal.args if isinstance(term, str)}
        for compiled in {id(query.compiled.as_written): query.compiled.as_written for query in asked}.values():
            names |= digest.names_in(compiled)
            if compiled is not digest.reading.compiled:
                digest.check_rules(compiled)
        if not self._survey.rows_called(digest.table, names) <= digest.inputs.named:
            raise NotIndependentError("the question names one of its rows")

    def query_for(self, question: str) -> Query | None:
        """Returns a question about rows that it names, as put to a digest, or None if it needs the whole table."""
        try:
            digest = self.digest_for([question], afresh=True)
            query = query_for(self._renumbered(digest), question)
            self.check(digest, [query])
        except SoritesError:  # The whole table has the names to suggest.
            return None
        goal = query.question.goal
        asks_for_figure = isinstance(goal.predicate, Answering) and len(goal.variables) == 1
        return query if goal.is_ground or asks_for_figure else None

    def _renumbered(self, digest: Digest) -> Reading:
        """Returns the reading of `digest`, changed so that proofs cite its rows by their numbers in the whole table."""
        rows, numbers = digest.rows, self._survey.numbers
        sentences = (rows.first + numbers.searchsorted(rows.numbers)).tolist()
        for columns in digest.reading.stated.records.facts.values():
            columns.sentences = [sentences[sentence - rows.first] for sentence in columns.sentences]
        whole = rows._replace(numbers=numbers.tolist())
        return replace(digest.reading, sources=Sources(digest.reading.sentences, [whole]))
