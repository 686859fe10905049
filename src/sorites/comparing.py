"""Compares two versions of a policy on the same tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from sorites.compile.versions import Versions
from sorites.document.sentences import Sentence
from sorites.errors import SoritesError
from sorites.queries.changes import PolicyChanges, blame, compared, trials
from sorites.queries.decisions import Batches, Decision, each_decision
from sorites.rulebook import Rulebook, batches_of, own_sentences, with_sentences

Trials = list[tuple[int, bool]]


def compare(
    old: Rulebook,
    new: Rulebook,
    *claims: str,
    workers: int = 1,
    progress: Callable[[Trials], Iterable[tuple[int, bool]]] = iter,
) -> PolicyChanges:
    """Returns whose decision or amount differs between two rulebooks that were read with the same facts, and why.

    With no `claims`, it compares all that either version decides by default.
    """
    for claim in claims:
        if not _can_decide(old, claim):
            batches_of(new, [claim])  # This raises the error, if neither version can decide it.
    questions = claims or list(dict.fromkeys(one for book in (old, new) for one in batches_of(book, ()).questions))
    versions = Versions(own_sentences(old), own_sentences(new))

    def decided(book: Rulebook) -> Iterator[Decision]:
        for batches in _deciding(book, questions, by_default=not claims):
            yield from each_decision(batches, workers)

    def decided_under(sentences: Sequence[Sentence]) -> Iterator[Decision]:
        return decided(with_sentences(new, sentences))

    found = compared(decided(old), decided(new), versions.edits)
    found.totals = {one: found.totals[one] for one in (*questions, *found.totals) if one in found.totals}
    blame(found.changes, versions, decided_under, progress(trials(versions)))
    return found


def _can_decide(book: Rulebook, claim: str) -> bool:
    with suppress(SoritesError):
        batches_of(book, [claim])
        return True
    return False


def _deciding(book: Rulebook, questions: Sequence[str], by_default: bool) -> list[Batches]:
    """Returns the batches for those of the `questions` that this version can decide."""
    found = [batches_of(book, ())] if by_default else []
    further = [one for one in questions if not (found and one in found[0].questions) and _can_decide(book, one)]
    return [*found, batches_of(book, further)] if further else found
