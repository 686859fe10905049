"""Makes the garbage collector run seldom in our own processes, since solving makes many tuples and no cycles."""

import gc


def collect_seldom() -> None:
    gc.set_threshold(2_000_000, 10, 10)
