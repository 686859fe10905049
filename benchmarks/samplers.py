"""Times the compiled SimpleLogic samplers against a plain-Python transcription, on one core, in one run.

Both make examples that are balanced over depths 0 to 6, and write them as JSON in the authors' layout.
"""

import json
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random

from sorites.memory import collect_seldom
from sorites.problems.simplelogic.puzzle import Example
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import Settings

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import plain_simplelogic as plain

ROWS = {
    "rp": (Settings(("rp",)), plain.rule_priority),
    "rp --released": (Settings(("rp",), released=True), plain.released_rule_priority),
    "lp": (Settings(("lp",)), plain.label_priority),
    "lp --released": (Settings(("lp",), released=True), plain.released_label_priority),
    "lp-star": (Settings(("lp-star",)), plain.label_priority_star),
}


def rate(make: Callable[[], Iterable[Example]]) -> float:
    started = time.process_time()
    count = sum(1 for example in make() if json.dumps(example.as_authors()))
    return count / (time.process_time() - started)


def main() -> None:
    collect_seldom()  # The command makes the same setting.
    print(f"{'examples a second':20}{'plain':>8}{'compiled':>10}{'ratio':>8}")
    for name, (settings, algorithm) in ROWS.items():
        sampler = Sampler(settings)  # This compiles the sampler, outside the timing.
        slow = rate(partial(plain.balanced, Random(0), algorithm, 100))
        fast = rate(partial(sampler.examples, 0, 35_000))
        print(f"{name:20}{slow:8,.0f}{fast:10,.0f}{fast / slow:8,.0f}")


if __name__ == "__main__":
    main()
