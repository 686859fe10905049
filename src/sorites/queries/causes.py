"""Finds which edit of a policy causes each changed decision.

A cause is found by experiment, and not from the proofs, since a sentence also matters where it fails to apply. The
table is decided again with each edit alone made to the old version, and with each alone taken back from the new one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sorites.compile.versions import Versions
from sorites.document.sentences import Sentence
from sorites.errors import SoritesError
from sorites.queries.changes import Case, Change, is_different
from sorites.queries.decisions import Decision


class Trial(NamedTuple):
    edits: frozenset[int]  # their positions
    is_made: bool  # whether they alone are made, or they alone are left out


def trials(versions: Versions) -> list[Trial]:
    """Returns the experiments that tell the edits apart. One edit needs none."""
    groups = versions.groups()
    return [] if len(groups) < 2 else [Trial(group, is_made) for group in groups for is_made in (True, False)]


def blame(
    changes: Sequence[Change],
    versions: Versions,
    decide: Callable[[Sequence[Sentence]], Iterable[Decision]],
    planned: Iterable[Trial],
) -> None:
    """Gives each change its causes. `decide` decides the table under some sentences."""
    by_case = {(one.either.source, one.either.question): one for one in changes}
    everything, untried = frozenset(range(len(versions.edits))), set[int]()
    causes: dict[Case, set[int]] = {case: set() for case in by_case}

    @lru_cache(maxsize=2)  # With two edits, making one is leaving out the other.
    def decided_with(made: frozenset[int]) -> Mapping[Case, Decision] | None:
        try:
            decisions = decide(versions.with_edits(made))
            return {case: one for one in decisions if (case := (one.source, one.question)) in by_case}
        except SoritesError:  # This mixture of the two versions cannot be read.
            return None

    for edits, is_made in planned:
        if (decided := decided_with(edits if is_made else everything - edits)) is None:
            untried |= edits
            continue
        for case, change in by_case.items():
            if is_different(change.old if is_made else change.new, decided.get(case)):
                causes[case] |= edits
    # Where no edit does it alone, those that cannot be tried apart do it together.
    for case, change in by_case.items():
        change.causes = [versions.edits[position] for position in sorted(causes[case] or untried or everything)]
