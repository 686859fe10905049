"""The way in: read a rulebook, and ask it questions.

What only one kind of question needs is imported when that is asked, so that a plain one is answered sooner.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from sorites.compile.driver import compile_sentences
from sorites.compile.guesses import Guessed, Guesser, Rewording, read_with
from sorites.compile.inputs import FactSources, Inputs, PathName
from sorites.compile.questions import Query, query_for
from sorites.compile.reading import Reading
from sorites.document.sentences import Sentence
from sorites.document.structure import Document
from sorites.english.writer import Writer
from sorites.errors import LimitError, NotIndependentError, ReadError, SoritesError
from sorites.explain.further import Missing, Suggestions
from sorites.explain.reasons import Reason
from sorites.explain.verdict import Verdict
from sorites.integrations.llm.endpoint import Endpoint
from sorites.logic import Answering, World
from sorites.queries.ask import exact_verdict
from sorites.reasoners import DOCUMENT, FORMULAS, choose_prover, choose_reader, read_published

if TYPE_CHECKING:
    import pyarrow

    from sorites.compile.large_table import LargeTable
    from sorites.prose.review import SentenceStatus
    from sorites.queries.consequences import Consequence
    from sorites.queries.decisions import Batches, Decision
    from sorites.queries.documents import PublishedText
    from sorites.queries.interview.replies import Replies
    from sorites.queries.interview.steps import Step
    from sorites.queries.shapes.batches import IndependentRows
    from sorites.queries.shapes.cases import Decider
    from sorites.reasoners import Model
    from sorites.tables.layout import Table
    from sorites.tables.sheets import Sheet

Selection = Callable[[Reading, Sequence[str]], list[Query]]

CLASSICAL = "classical"
DISPLACED = ": an assumption takes the place of "
_ONLY_PROVES = "the classical world only proves yes/no questions; this needs the closed or the open world"
_WORTH_BATCHING = 500  # rows; fewer are decided sooner one by one
_SLOW_TO_READ = 20_000  # rows; a table of fewer is always read whole
_DIGESTS = 8  # questions, after which it pays to read and solve a whole table once


class Rulebook:
    """Made by `read`. It is solved once, at the first question."""

    def __init__(
        self,
        sentences: Inputs | Sequence[Sentence],
        world: World,
        prover: "Model | None",
        reader: Guesser | None,
        document: "PublishedText | None" = None,
    ) -> None:
        """With a `document`, that holds the rules, and the `sentences` are only further facts."""
        inputs = sentences if isinstance(sentences, Inputs) else Inputs.of(sentences)
        self._inputs, self._world, self._prover, self._reader = inputs, world, prover, reader
        self._sentences = inputs.sentences if reader is None else reader.joined(inputs.sentences)
        self._rewordings: list[Rewording] = []
        self._taken: Reading | ReadError | None = None  # It is None while a digest does for a large table.
        self._digests_left = _DIGESTS
        if inputs.sheets and (prover is not None or reader is not None):
            raise LimitError(
                "a neural prover or reader takes no tables; --save-rewrites gives a rulebook that needs no reader"
            )
        self._document = document
        if document is not None and (inputs.sheets or prover is not None or world is not World.CLOSED):
            raise LimitError(
                "a document takes no tables, other prover or other world; --save-rewrites gives a rulebook that does"
            )
        try:
            if document is not None:
                document.check_facts(self._sentences)
            elif not inputs.sheets:
                self._taken, self._rewordings = read_with(reader, self._sentences, world)
            elif len(inputs.sheets[0].rows) < _SLOW_TO_READ or isinstance(self._large, SoritesError):
                reading_of(self)
            if prover is not None:  # A model may cite any sentence, so its proofs are checked only against them all.
                whole_reading_of(self)
        except ReadError as error:
            if prover is None:
                raise
            self._rewordings = []
            self._taken = error  # a neural prover needs no reading, but then nothing can check it
        # How the reader took each sentence that it reworded.
        self.guesses: list[Guessed] = [one.guess for one in self._rewordings if one.guess]

    def __repr__(self) -> str:
        count = len(self._sentences) + (len(self._document.readings) if self._document else 0)
        return f"<Rulebook of {count} sentences, {self._world} world>"

    @property
    def _reading(self) -> Reading | ReadError:
        if self._taken is None and self._document is not None:
            self._taken = self._document.whole_reading(self._sentences)
        if self._taken is None:
            inputs = self._inputs
            self._taken = compile_sentences(self._sentences, self._world, inputs.sheets, inputs.columns).whole()
        return self._taken

    @cached_property
    def _large(self) -> "LargeTable | SoritesError":
        """The one table, if its rows can each be decided on their own, or else why not."""
        from sorites.compile.large_table import LargeTable

        sheet, *others = self._inputs.sheets
        if others:
            return NotIndependentError("there are several tables")
        try:
            return LargeTable(self._sentences, self._world, sheet, self._inputs.columns)
        except SoritesError as error:  # If it is a fault in the input, reading the whole table finds it again.
            return error.with_traceback(None)

    @property
    def _overview(self) -> Reading | ReadError:
        """A reading that has all the warnings, though perhaps not all the rows."""
        return (
            self._large.digest.reading
            if self._taken is None and not isinstance(self._large, SoritesError)
            else self._reading
        )

    @cached_property
    def warnings(self) -> list[str]:
        """What may not have been read as it was meant, and conditions that nothing states or concludes."""
        if self._document is not None:
            return []  # Each answer names the unread sentences that may bear on it.
        return [*notes_on(self), *([] if isinstance(reading := self._overview, ReadError) else reading.warnings())]

    def prove(self, question: str) -> Verdict:
        """Takes a statement or a question. Raises ReadError if it cannot be read one way."""
        if self._document is not None:
            return self._document.verdict(question, self._sentences)
        if self._prover is not None:
            from sorites.proposals import review

            # It cites sentences by number, so it is given the rewrites if they are more than their originals.
            taken = [part for one in self._rewordings for part in one.sentences]
            sentences = taken if len(taken) > len(self._sentences) else self._sentences
            return review(self._prover, sentences, self._world, self._reading, question, bool(self.guesses))
        return exact_verdict(self._query_of_digest(question) or self._query(question), question, bool(self.guesses))

    def assuming(self, *sentences: str) -> "Rulebook":
        """Returns this rulebook with further sentences. They take the place of facts that say otherwise."""
        return Rulebook(self._inputs.assuming(sentences), self._world, self._prover, self._reader, self._document)

    def interview(self, question: str, replies: "Replies" = ()) -> "Step":
        """Returns the next thing to ask, given the `replies` so far, or the verdict once nothing more can matter.

        The replies map each question's text to "yes", "no", a figure, a date or "don't know". They may also be pairs.
        """
        from sorites.queries.interview.replies import as_replies
        from sorites.queries.interview.steps import strict_step

        if self._document is not None:
            return self._document.step(question, self._sentences, as_replies(replies))
        if self._prover is not None:
            raise LimitError("an interview needs the exact prover")

        def query_with(statements: Sequence[Sentence]) -> Query:
            inputs = replace(self._inputs, assumptions=[*self._inputs.assumptions, *statements])
            book = Rulebook(inputs, self._world, None, self._reader) if statements else self
            return query_for(whole_reading_of(book._for(question)), question, cautious=False)

        return strict_step(query_with, question, as_replies(replies), bool(self.guesses))

    @property
    def statuses(self) -> list["SentenceStatus"]:
        """What the document reader made of each sentence. Any other reader has none."""
        return self._document.statuses() if self._document else []

    def why_not(self, question: str) -> list[Reason]:
        """Returns, for each rule that could have concluded it, the conditions that fail. None do if it is proved."""
        from sorites.queries.why_not import why_not

        return why_not(self._about_named(question))

    def missing(self, question: str) -> Missing:
        """Returns the smallest sets of further facts that would make it true, and the figures that it needs."""
        return suggestions_for(self, question).as_missing()

    def consequences(self) -> Iterator["Consequence"]:
        from sorites.queries.consequences import consequences

        return consequences(whole_reading_of(self))

    def decide(self, *claims: str, workers: int = 1) -> Iterator["Decision"]:
        """Answers each claim, such as "is eligible", or works out each figure, such as "net pay", for each row."""
        from sorites.queries.decisions import each_decision

        return each_decision(batches_of(self, claims), workers)

    def decide_table(self, *claims: str, workers: int = 1) -> "pyarrow.Table":
        """Returns what `decide` yields, as an Arrow table."""
        import pyarrow

        from sorites.queries.arrow_decisions import as_arrow
        from sorites.queries.decisions import rendered

        return pyarrow.concat_tables(rendered(batches_of(self, claims), as_arrow, workers))

    def decider(self, *claims: str, columns: Mapping[str, str] | None = None) -> "Decider":
        """Returns what decides the `claims` for one case after another, and works out little anew for each."""
        from sorites.queries.shapes.cases import Decider

        if self._prover is not None or self._reader is not None or self._document is not None:
            raise LimitError("a neural prover or reader takes no tables, and so no cases")

        def inputs_with(sheet: "Sheet") -> Inputs:
            inputs = self._inputs
            inputs = replace(inputs, sheets=[sheet, *inputs.sheets], columns={**inputs.columns, **(columns or {})})
            return replace(inputs, is_asked_age=any(map(inputs.lack_age_for, claims)))

        def decide_whole(inputs: Inputs) -> list["Decision"]:
            source = f"{inputs.sheets[0].label}, record 1"
            return [one for one in Rulebook(inputs, self._world, None, None).decide(*claims) if one.source == source]

        return Decider(inputs_with, self._world, claims, decide_whole)

    def _for(self, *questions: str) -> "Rulebook":
        return self._with_ages if any(map(self._inputs.lack_age_for, questions)) else self

    @cached_property
    def _with_ages(self) -> "Rulebook":
        return Rulebook(replace(self._inputs, is_asked_age=True), self._world, self._prover, self._reader)

    def _query_of_digest(self, question: str) -> Query | None:
        """Returns a question about rows that it names, as put to those rows alone, or None if it needs them all."""
        if self._taken is not None or not self._digests_left or self._inputs.lack_age_for(question):
            return None
        self._digests_left -= 1
        return None if isinstance(self._large, SoritesError) else self._large.query_for(question)

    def _query(self, question: str) -> Query:
        if self._document is not None:
            return self._document.standing_query(question, self._sentences)
        return query_for(reading_of(self._for(question)), question)

    def _about_named(self, question: str) -> Query:
        query = self._query(question)
        if not query.question.goal.is_ground and not isinstance(query.question.goal.predicate, Answering):
            raise LimitError("'why not' and 'what is missing' take a yes/no question, such as 'Is Ann eligible?'")
        return query


class ClassicalRulebook(Rulebook):
    """A rulebook in the classical world. It answers yes/no questions, and has none of what needs rules."""

    def __init__(self, inputs: Inputs, are_formulas: bool) -> None:
        from sorites.queries.classical import ClassicalText

        if inputs.sheets or inputs.today:
            raise LimitError("the classical world takes no tables and no date")
        self._inputs, self._sentences = inputs, inputs.sentences
        self._prover = self._reader = self._document = None
        self._rewordings, self.guesses, self.warnings = [], [], []
        self._text = ClassicalText(self._sentences, are_formulas)

    def __repr__(self) -> str:
        return f"<Rulebook of {len(self._sentences)} sentences, {CLASSICAL} world>"

    def prove(self, question: str) -> Verdict:
        """Raises LimitError if the search finds neither a proof nor a model."""
        return self._text.verdict(question)

    def assuming(self, *sentences: str) -> "Rulebook":
        """Returns this rulebook with further sentences. They displace nothing, so they may contradict it."""
        return ClassicalRulebook(self._inputs.assuming(sentences, self._text.are_formulas), self._text.are_formulas)

    @property
    def _reading(self) -> Reading | ReadError:
        raise LimitError(_ONLY_PROVES)

    def interview(self, question: str, replies: "Replies" = ()) -> "Step":
        raise LimitError(_ONLY_PROVES)

    def decider(self, *claims: str, columns: Mapping[str, str] | None = None) -> "Decider":
        raise LimitError(_ONLY_PROVES)


def classical_rulebook(inputs: Inputs, world: str, has_model: bool, reader: object) -> Rulebook:
    """Formulas are always classical, so they need no word about the world."""
    if has_model or reader not in ("grammar", FORMULAS):
        raise SoritesError("the classical world takes the exact prover, and the grammar or formulas as its reader")
    if world == World.OPEN:
        raise SoritesError("formulas are read in the classical world, and not the open one")
    return ClassicalRulebook(inputs, are_formulas=reader == FORMULAS)


def classical_readings_of(book: Rulebook) -> list[tuple[Sentence, str]] | None:
    """Returns each sentence with its formula in words, or None if the rulebook is not classical."""
    if not isinstance(book, ClassicalRulebook):
        return None
    return list(zip(book._sentences, book._text.readings(), strict=True))


def batches_of(book: Rulebook, claims: Sequence[str], select: Selection | None = None) -> "Batches":
    """`select` makes the queries for the `claims`, if they are not to be those of `decide`."""
    from sorites.queries.claims import queries_for
    from sorites.queries.decisions import WholeTables

    if not has_tables(book):
        raise SoritesError("there is no table to decide on; give one with --facts")
    if len(book._inputs.sheets[0].rows) >= _WORTH_BATCHING:
        with suppress(SoritesError):  # If it is a fault in a claim, it is found again.
            return independent_rows_of(book, claims, select)
    reading = reading_of(book._for(*claims))
    return WholeTables(reading, (select or queries_for)(reading, claims))


def independent_rows_of(book: Rulebook, claims: Sequence[str], select: Selection | None = None) -> "IndependentRows":
    """Raises NotIndependentError if the rows cannot each be decided on their own."""
    from sorites.queries.claims import queries_for
    from sorites.queries.shapes.batches import IndependentRows

    if isinstance(large := book._for(*claims)._large, SoritesError):
        raise large
    digest = large.digest_for(claims)
    asked = (select or queries_for)(digest.reading, claims)
    large.check(digest, asked)
    return IndependentRows(large.sheet, digest, asked)


def overview_of(book: Rulebook, claims: Sequence[str]) -> Reading:
    """Returns a reading that shows whether the `claims` can be decided, without reading a large table whole."""
    book = book._for(*claims)
    if book._taken is None and not isinstance(book._large, SoritesError):
        with suppress(SoritesError):
            return book._large.digest_for(claims).reading
    return reading_of(book)


def reading_with_row(book: Rulebook, claims: Sequence[str], number: int) -> Reading:
    """Returns a reading that decides the `claims` for the row with this `number`. It may lack the other rows."""
    from sorites.queries.claims import queries_for

    book = book._for(*claims)
    if book._taken is None and not isinstance(large := book._large, SoritesError) and number in large.sheet.numbers:
        with suppress(SoritesError):
            digest = large.digest_with_row(claims, number)
            large.check(digest, queries_for(digest.reading, claims))
            return digest.reading
    return reading_of(book)


def method_of(book: Rulebook) -> str:
    """Returns how the rulebook is read and proved, for a proof that is kept apart from it."""
    if isinstance(book, ClassicalRulebook):
        return "Classical logic. Proofs by a SAT solver."
    read_as = "Read as a published document" if book._document else f"{book._world.capitalize()} world"
    return f"{read_as}. Answers by {'the exact prover' if book._prover is None else 'a neural model'}."


def document_of(book: Rulebook) -> "PublishedText | None":
    return book._document


def has_tables(book: Rulebook) -> bool:
    return bool(book._inputs.sheets)


def own_sentences(book: Rulebook) -> Sequence[Sentence]:
    """Returns the sentences of the rulebook itself, with the rows of its look-up tables."""
    return book._inputs.with_rows or book._inputs.rulebook.sentences


def with_sentences(book: Rulebook, sentences: Sequence[Sentence]) -> Rulebook:
    """Returns a rulebook of other `sentences`, with the same facts and tables."""
    return Rulebook(replace(book._inputs, rulebook=Document.of(sentences), with_rows=()), book._world, None, None)


def suggestions_for(book: Rulebook, question: str) -> Suggestions:
    from sorites.queries.missing import missing

    return missing(book._about_named(question))


def reading_of(book: Rulebook) -> Reading:
    if isinstance(book._reading, ReadError):
        raise book._reading
    return book._reading


def whole_reading_of(book: Rulebook) -> Reading:
    """Raises ReadError if a reader withheld any sentence."""
    reading = reading_of(book)
    if reading.withheld:
        raise ReadError(one.refusal for one in reading.withheld)
    return reading


def rewordings_of(book: Rulebook) -> list[Rewording]:
    """Returns each sentence as it was written, and as it was taken."""
    return book._rewordings or list(map(Rewording, book._sentences))


def tables_of(book: Rulebook) -> Sequence["Table"]:
    return book._reading.tables if isinstance(book._reading, Reading) else ()


def displaced_in(reading: Reading) -> list[str]:
    writer = Writer(reading.compiled.vocabulary)
    return [
        f"{reading.sources[rule.sentence - 1].source}{DISPLACED}'{writer.clause(rule.head)}'"
        for rule in reading.stated.set_aside
    ]


def notes_on(book: Rulebook) -> list[str]:
    reading = book._overview
    notes = list(book._inputs.notes(reading.stated if isinstance(reading, Reading) else None))
    if isinstance(reading, Reading):
        notes += [f"{table.sheet.label}: {note}" for table in reading.tables for note in table.notes]
        notes += displaced_in(reading)
    notes += [f"{one.written.source}: {one.warning}" for one in book._rewordings if one.warning]
    return notes


def read(
    text: str,
    world: str = "closed",
    *,
    prover: PathName = "exact",
    reader: PathName | Endpoint = "grammar",
    facts: FactSources = (),
    columns: Mapping[str, str] | None = None,
    key: str | Iterable[str] = (),
    today: date | str | None = None,
    vocabulary: PathName | Iterable[str] | None = None,
    rewriter: Endpoint | None = None,
) -> Rulebook:
    """Raises ReadError, which lists every sentence that cannot be read.

    `facts` are files of sentences or of tables, data frames, Arrow tables or lists of dicts, in a list or by name.
    `key` is the column that identifies a row of a table, or "row".
    `today` takes the place of the rulebook's own date. The clock is never read.
    `vocabulary` tells the learned reader which attributes the rulebook is about: a file's path, or a list of words.
    `rewriter` is a language model that takes over the sentences which the document reader leaves unread.
    """
    if world not in (*World, CLASSICAL):
        raise SoritesError(f"the world is 'closed', 'open' or 'classical', not {world!r}")
    if world == CLASSICAL or reader == FORMULAS:
        inputs = Inputs.gather(text, facts, columns, key, today, are_formulas=reader == FORMULAS)
        return classical_rulebook(inputs, world, prover != "exact" or bool(rewriter or vocabulary), reader)
    if reader == DOCUMENT:
        given = Inputs.gather("", facts, columns, key, today)
        return Rulebook(
            given, World(world), choose_prover(os.fspath(prover)), None, read_published(text, rewriter, vocabulary)
        )
    if rewriter is not None:
        raise SoritesError("a rewriter is for the document reader; add reader='document'")
    inputs = Inputs.gather(text, facts, columns, key, today)
    guesser = choose_reader(reader if isinstance(reader, Endpoint) else os.fspath(reader), vocabulary=vocabulary)
    return Rulebook(inputs, World(world), choose_prover(os.fspath(prover)), guesser)
