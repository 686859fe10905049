"""Counts successes, and gives their share a confidence interval."""

import math
from collections.abc import Iterable
from typing import NamedTuple

Z95, Z99 = 1.96, 2.576


class Share(NamedTuple):
    right: int
    of: int

    @classmethod
    def among(cls, outcomes: Iterable[bool]) -> "Share":
        listed = list(outcomes)
        return cls(sum(listed), len(listed))

    @property
    def rate(self) -> float:
        return self.right / self.of

    @property
    def missed(self) -> int:
        return self.of - self.right

    def interval(self, z: float = Z95) -> tuple[float, float]:
        """Returns the Wilson score interval, which stays sound near 0 and 1."""
        if not self.of:
            return 0, 1
        centre, spread = self.right + z * z / 2, z * math.sqrt(self.right * self.missed / self.of + z * z / 4)
        low, high = ((centre + sign * spread) / (self.of + z * z) for sign in (-1, 1))
        return low if self.right else 0, high if self.missed else 1

    def is_clearly_below(self, other: "Share") -> bool:
        """Returns whether this share's interval is wholly below the other's, at 99% since many pairs are compared."""
        return self.interval(Z99)[1] < other.interval(Z99)[0]

    def __str__(self) -> str:
        if not self.of:
            return "-"
        return f"{min(self.rate, 0.99) if self.missed else 1:.0%}"  # A miss is never rounded up to 100%.

    def as_dict(self) -> dict[str, float | None]:
        low, high = self.interval()
        return {"right": self.right, "of": self.of, "rate": self.rate if self.of else None, "low": low, "high": high}
