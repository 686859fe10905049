"""Generates fresh problems from a sampler's name, in the mixes that the command gives by default."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from sorites.errors import SoritesError
from sorites.logic import World
from sorites.problems.simplelogic.settings import SAMPLERS, Balance, Settings

if TYPE_CHECKING:
    from sorites.problems.dataset import Stream

# Depth 0 is left out, since there the proof is a copy of the question.
RULETAKER_DEPTHS = range(1, 6)
SIMPLELOGIC_DEPTHS = range(1, 7)


def generate(
    sampler: str = "ruletaker", count: int = 1000, *, seed: int = 0, depths: range | None = None, world: str = "closed"
) -> Iterator[dict[str, Any]]:
    """Returns the rows that `sorites generate` writes."""
    from sorites.problems.dataset import Dataset

    if not isinstance(count, int) or count < 0:
        raise SoritesError(f"the count is a whole number of problems, not {count!r}")
    return iter(Dataset(stream_of(sampler, seed, depths, world), count))


def stream_of(sampler: str, seed: int, depths: range | None, world: str) -> "Stream":
    """Returns the stream that `sorites generate` draws from when it is given only these options."""
    if world not in list(World):
        raise SoritesError(f"the world is 'closed' or 'open', not {world!r}")
    if depths is not None and not (isinstance(depths, range) and depths and depths.step == 1 and depths[0] >= 0):
        raise SoritesError("the depths are given as a range, such as range(1, 6)")
    if sampler == "ruletaker":
        from sorites.problems.samplers.ruletaker import RuleTakerSampler
        from sorites.problems.samplers.stream import RuleTakerStream

        return RuleTakerStream(RuleTakerSampler(depths or RULETAKER_DEPTHS, world=World(world)), seed)
    if sampler not in SAMPLERS:
        raise SoritesError(f"there is no sampler '{sampler}'; choose from ruletaker, {', '.join(SAMPLERS)}")
    if world != World.CLOSED:
        raise SoritesError("SimpleLogic's world is closed")
    from sorites.problems.simplelogic.sampler import Sampler
    from sorites.problems.simplelogic.stream import SimpleLogicStream

    settings = Settings((sampler,), depths or SIMPLELOGIC_DEPTHS, Balance.BOTH)
    return SimpleLogicStream(Sampler(settings, strict=depths is not None), seed)
