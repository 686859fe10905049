"""The kinds of fault that `sorites check` reports."""

from enum import StrEnum


class Fault(StrEnum):
    CONTRADICTION = "contradiction"
    CYCLE = "cycle"
    IMPOSSIBLE = "impossible"
    UNMET = "unmet"
    NEAR_DUPLICATE = "near-duplicate"
    EXPECTATION = "expectation"
    OVERLAP = "overlap"
    GAP = "gap"
    UNITS = "units"
    TWO_VALUES = "two-values"
    NO_VALUE = "no-value"
