"""Holds what an audit is asked to cover. It is checked here, before anything slow is loaded."""

from collections.abc import Sequence
from dataclasses import dataclass

from sorites.errors import SoritesError
from sorites.problems.samplers.dials import dials_for
from sorites.problems.simplelogic.settings import DEPTHS, SAMPLERS, Balance, Settings
from sorites.problems.simplelogic.words import ADJECTIVES

OTHER_SAMPLERS = ("ruletaker", "ruletaker-open", "classical")


@dataclass(frozen=True)
class Plan:
    named: Sequence[str] | None = None  # samplers; with none, and no files, all of SimpleLogic's
    files: Sequence[str] = ()
    depths: range = DEPTHS
    count: int = 20  # for each sampler and depth
    seed: int = 0
    limit: int | None = None  # on the problems of each file
    max_sentences: int | None = None
    released: bool = False
    words: tuple[str, ...] = ADJECTIVES

    def __post_init__(self) -> None:
        known = (*SAMPLERS, *OTHER_SAMPLERS)
        for name in self.samplers or ([] if self.files else [""]):
            if name not in known:
                raise SoritesError(f"there is no sampler '{name}'; choose from {', '.join(known)}")
        if self.count < 2 or self.count % 2:
            raise SoritesError("the count for each sampler and depth must be even, since half are true")
        if self.limit is not None and (self.limit < 1 or not self.files):
            raise SoritesError("a limit is a number of problems to take from each file; use the count for a sampler")
        if self.settings is None:
            dials_for(depth=self.depths)

    @property
    def samplers(self) -> list[str]:
        if self.named is None:
            return [] if self.files else list(SAMPLERS)
        return list(dict.fromkeys(self.named))

    @property
    def settings(self) -> Settings | None:
        """The settings of SimpleLogic's samplers, if any is asked for."""
        if not (names := tuple(name for name in self.samplers if name in SAMPLERS)):
            return None
        return Settings(
            names, self.depths, Balance.BOTH, max_sentences=self.max_sentences, released=self.released, words=self.words
        )
