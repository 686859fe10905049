"""Compares two versions of a policy on the same tables."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from sorites.compile.inputs import Inputs
from sorites.compile.questions import Query
from sorites.compile.reading import Reading
from sorites.compile.versions import Versions
from sorites.document.sentences import Sentence
from sorites.errors import SoritesError, UnusedMeaningError
from sorites.logic import World
from sorites.queries.causes import Trial, blame, trials
from sorites.queries.changes import PolicyChanges, compared
from sorites.queries.claims import conclusions, held_to_one_value, queries_for
from sorites.queries.decisions import Decision, each_decision
from sorites.queries.outcomes import question_of
from sorites.rulebook import Rulebook, batches_of, has_tables, overview_of, own_sentences, with_sentences


def compare(
    old: Rulebook,
    new: Rulebook,
    *claims: str,
    workers: int = 1,
    progress: Callable[[list[Trial]], Iterable[Trial]] | None = None,
) -> PolicyChanges:
    """Returns whose decision or amount differs between two rulebooks that were read with the same facts, and why.

    With no `claims`, it compares all that either version decides by default.
    """
    if not (has_tables(old) and has_tables(new)):
        raise SoritesError("there is no table to compare them on; give one with --facts")
    questions = _questions(old, new, claims)

    def select(reading: Reading, _: Sequence[str]) -> list[Query]:
        """Returns those of the questions that one version decides, each once."""
        if claims:
            asked = queries_for(reading, known) if (known := [one for one in claims if _asked(reading, one)]) else []
        else:
            asked = [query for query, _ in conclusions(reading, amounts_as_figures=True)]
        found = {question_of(query): query for query in asked}
        return [found[one] if claims else held_to_one_value(found[one]) for one in found if claims or one in questions]

    def decided(book: Rulebook) -> Iterator[Decision]:
        if select(overview_of(book, claims), claims):
            yield from each_decision(batches_of(book, claims, select), workers)

    def decided_under(sentences: Sequence[Sentence]) -> Iterator[Decision]:
        return decided(with_sentences(new, sentences))

    versions = Versions(own_sentences(old), own_sentences(new))
    found = compared(decided(old), decided(new), versions.edits)
    found.totals = {one: found.totals[one] for one in (*questions, *found.totals) if one in found.totals}
    planned = trials(versions) if found.changes else []
    blame(found.changes, versions, decided_under, progress(planned) if progress else planned)
    return found


def read_version(given: Inputs, world: World, optional: Collection[str]) -> tuple[Rulebook, list[str]]:
    """Also returns those of the `optional` columns that it left out, since it has no use for their meanings."""
    left_out: list[str] = []
    while True:
        try:
            columns = {**given.columns, **dict.fromkeys(left_out, "")}
            return Rulebook(replace(given, columns=columns), world, None, None), left_out
        except UnusedMeaningError as error:
            unused = [one for one in optional if one.strip().casefold() == error.header.casefold()]
            if set(unused) <= set(left_out):
                raise
            left_out += unused


def _asked(reading: Reading, claim: str) -> list[Query]:
    """Returns the query for `claim`, or none if this version cannot decide it."""
    with suppress(SoritesError):
        return queries_for(reading, [claim])
    return []


def _questions(old: Rulebook, new: Rulebook, claims: Sequence[str]) -> list[str]:
    """Raises SoritesError for a claim that neither version can decide."""
    before, after = overview_of(old, claims), overview_of(new, claims)
    asked = [query for claim in claims for query in _asked(before, claim) or queries_for(after, [claim])]
    for reading in () if claims else (before, after):
        asked += [query for query, is_default in conclusions(reading, amounts_as_figures=True) if is_default]
    if not asked:
        raise SoritesError("say what is to be compared, as in 'is eligible'")
    return list(dict.fromkeys(map(question_of, asked)))
