"""Generates fresh problems from a sampler's name, in the mixes that the command gives by default."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from sorites.errors import SoritesError
from sorites.logic import World
from sorites.problems.samplers.dials import dials_for
from sorites.problems.simplelogic.settings import SAMPLERS, Balance, Settings

if TYPE_CHECKING:
    from sorites.problems.dataset import Stream

SIMPLELOGIC_DEPTHS = range(1, 7)  # Depth 0 is left out, since there the proof is a copy of the question.


def generate(
    sampler: str = "ruletaker",
    count: int = 1000,
    *,
    seed: int = 0,
    depths: range | None = None,
    world: str = "closed",
    level: str | None = None,
    distractors: range | None = None,
    branching: range | None = None,
    entities: range | None = None,
    splits: range | None = None,
) -> Iterator[dict[str, Any]]:
    """Returns the rows that `sorites generate` writes."""
    from sorites.problems.dataset import Dataset

    if not isinstance(count, int) or count < 0:
        raise SoritesError(f"the count is a whole number of problems, not {count!r}")
    dials = {"distractors": distractors, "branching": branching, "entities": entities, "splits": splits}
    return iter(Dataset(stream_of(sampler, seed, depths, world, level, **dials), count))


def stream_of(
    sampler: str, seed: int, depths: range | None, world: str, level: str | None = None, **dials: range | None
) -> "Stream":
    """Returns the stream that `sorites generate` draws from when it is given only these options."""
    from sorites.problems.samplers.stream import BalancedStream

    if world not in list(World) and not world == sampler == "classical":
        raise SoritesError(f"the world is 'closed' or 'open', not {world!r}")
    if depths is not None and not (isinstance(depths, range) and depths and depths.step == 1 and depths[0] >= 0):
        raise SoritesError("the depths are given as a range, such as range(1, 6)")
    if sampler == "classical":
        from sorites.problems.samplers.classical import ClassicalSampler

        return BalancedStream(ClassicalSampler(dials_for(level, depth=depths, **dials)), seed)
    if sampler == "ruletaker":
        from sorites.problems.samplers.lanes import LaneSampler

        if dials.get("splits") is not None:
            raise SoritesError("only classical problems have case splits")
        return BalancedStream(LaneSampler(dials_for(level, depth=depths, **dials), World(world)), seed)
    if sampler not in SAMPLERS:
        raise SoritesError(f"there is no sampler '{sampler}'; choose from ruletaker, classical, {', '.join(SAMPLERS)}")
    if world != World.CLOSED:
        raise SoritesError("SimpleLogic's world is closed")
    if level is not None or any(one is not None for one in dials.values()):
        raise SoritesError("levels and their dials are for the samplers 'ruletaker' and 'classical'")
    from sorites.problems.simplelogic.sampler import Sampler
    from sorites.problems.simplelogic.stream import SimpleLogicStream

    settings = Settings((sampler,), depths or SIMPLELOGIC_DEPTHS, Balance.BOTH)
    return SimpleLogicStream(Sampler(settings, strict=depths is not None), seed)
