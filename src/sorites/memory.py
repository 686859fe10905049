"""Solving makes millions of tuples and no cycles, so a process of our own seldom looks for any."""

import gc


def collect_seldom() -> None:
    gc.set_threshold(2_000_000, 10, 10)
