"""Defines the samplers' settings. They are apart from the samplers so that checking them needs no compilation."""

from dataclasses import dataclass
from enum import StrEnum

from sorites.errors import SoritesError
from sorites.problems.simplelogic.words import ADJECTIVES

SAMPLERS = {
    "rp": "Rule-Priority: random rules and facts, which decide the labels.",
    "lp": "Label-Priority: random labels, and rules that keep to them.",
    "lp-star": "Label-Priority with alternative proofs and cycles.",
    "lp2": "Disjoint cycles.",
    "lp3": "Alternative proof trees.",
    "lp4": "Abundant rules, without cycles.",
    "lp5": "Symmetric labels.",
    "lp6": "A unique proof tree.",
}
SPLITS = ("train", "dev", "test")
PREDICATES = range(5, 31)
DEPTHS = range(7)
MAX_PREDICATES = PREDICATES[-1]
MAX_DEPTH = 14  # 30 predicates make at most 15 layers


class Balance(StrEnum):
    DEPTH = "depth"
    BOTH = "both"  # depths, and labels within each depth
    NONE = "none"


@dataclass(frozen=True)
class Settings:
    samplers: tuple[str, ...]  # in equal shares; one may be named several times
    depths: range = DEPTHS
    balance: Balance = Balance.DEPTH
    predicates: range = PREDICATES
    max_sentences: int | None = None
    released: bool = False
    fact_p: float | None = None
    rule_p: float | None = None
    words: tuple[str, ...] = ADJECTIVES

    def __post_init__(self) -> None:
        for name in self.samplers or ("",):
            if name not in SAMPLERS:
                raise SoritesError(f"there is no sampler '{name}'; choose from {', '.join(SAMPLERS)}")
        most = self.predicates[-1]
        if self.predicates[0] not in PREDICATES or most not in PREDICATES:
            raise SoritesError(f"a SimpleLogic problem has {PREDICATES[0]} to {MAX_PREDICATES} predicates")
        if len(self.words) < most:
            raise SoritesError(f"{len(self.words)} words are too few for problems of up to {most} predicates")
        if not isinstance(self.depths, range) or self.depths.step < 0:
            raise SoritesError("the depths are given as a range, such as range(7)")
        if not self.depths or not 0 <= self.depths[0] <= self.depths[-1] <= MAX_DEPTH:
            raise SoritesError(f"SimpleLogic's samplers reach depths from 0 to {MAX_DEPTH} at most")
        if self.max_sentences is not None and self.max_sentences < 1:
            raise SoritesError("the limit on sentences must be at least 1")
        chances = [chance for chance in (self.fact_p, self.rule_p) if chance is not None]
        if chances and "rp" not in self.samplers:
            raise SoritesError("--fact-p and --rule-p are settings of the rp sampler")
        if not all(0 <= chance <= 1 for chance in chances):
            raise SoritesError("--fact-p and --rule-p are probabilities, from 0 to 1")

    @property
    def chain_limit(self) -> int:
        """One past the deepest depth, so that a failing branch that is cut off is never kept."""
        return self.depths[-1] + 1
