"""Defines the dials that make generated problems harder, and the named levels that set them all."""

from typing import NamedTuple

from sorites.errors import SoritesError


class Dials(NamedTuple):
    """Holds the ranges from which each theory's shape is drawn."""

    depth: range = range(1, 6)  # Depth 0 is left out, since there the proof is a copy of the question.
    distractors: range = range(2, 9)  # sentences that no proof or refutation of the question needs
    branching: range = range(1, 3)  # ways to conclude each claim, of which all but one are dead ends
    entities: range = range(2, 4)
    splits: range = range(3)  # suppositions in a classical solution

    def as_dict(self) -> dict[str, str]:
        return {name: f"{values[0]}-{values[-1]}" for name, values in self._asdict().items()}


LEVELS = {
    "easy": Dials(range(1, 3), range(5), range(1, 2), range(2, 4), range(1)),
    "medium": Dials(range(3, 6), range(5, 16), range(2, 3), range(3, 5), range(1, 3)),
    "hard": Dials(range(6, 10), range(20, 31), range(2, 4), range(4, 6), range(4, 9)),
    "expert": Dials(range(12, 16), range(40, 61), range(3, 4), range(5, 7), range(14, 21)),
    "extreme": Dials(range(22, 26), range(80, 101), range(4, 5), range(5, 7), range(40, 49)),
}
_LIMITS = Dials(range(1001), range(2001), range(1, 21), range(2, 51), range(257))


def dials_for(level: str | None = None, **given: range | None) -> Dials:
    """Returns the dials of `level`, or the default ones, with any that are `given` in their place."""
    if level is not None and level not in LEVELS:
        raise SoritesError(f"there is no level '{level}'; choose from {', '.join(LEVELS)}")
    chosen = {name: values for name, values in given.items() if values is not None}
    for name, values in chosen.items():
        allowed = getattr(_LIMITS, name)
        if not (isinstance(values, range) and values and values.step == 1):
            raise SoritesError(f"the {name} must be given as a range, such as range(2, 6)")
        if values[0] not in allowed or values[-1] not in allowed:
            raise SoritesError(f"the {name} must be from {allowed[0]} to {allowed[-1]:,}")
    return (LEVELS[level] if level else Dials())._replace(**chosen)


def entity_counts(dials: Dials, lanes: int) -> range:
    """Returns the numbers of entities that `dials` allow, given that each lane needs one of its own."""
    if dials.entities[-1] < lanes:
        raise SoritesError(f"these problems need at least {lanes} entities, one for each answer")
    return range(max(lanes, dials.entities[0]), dials.entities.stop)
