"""Counts a looped prover's right answers and valid proofs on each sampler's test split, at depths 0 to 6 and at 12.

It judges as `sorites audit` does, but fits no counting baseline, which at this size would take most of the time.
"""

import argparse

from sorites.logic import Answer
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import DEPTHS, SAMPLERS, Balance, Settings
from sorites.reasoners import choose_reasoner
from sorites.scoring.audit.items import PuzzleItem
from sorites.scoring.audit.trials import ask
from sorites.scoring.reasoner import Reasoner


def row(reasoner: Reasoner, name: str, depths: range, count: int) -> str:
    settings = Settings((name,), depths, Balance.BOTH)
    sampler = Sampler(settings, strict=False).within("test")
    outcomes = ask(
        reasoner, [PuzzleItem(one.puzzle, settings.chain_limit) for one in sampler.examples("looped", count)]
    )
    true = [one for one in outcomes if one.expected is Answer.TRUE]
    proved = sum(one.is_right and one.has_proof and not one.flaw for one in true)
    return f"{sum(one.is_right for one in outcomes):,} of {count:,} right; {proved:,} of {len(true):,} true ones proved"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prover", nargs="?", default="looped")
    reasoner = choose_reasoner(parser.parse_args().prover)
    for label, depths, count in (("0-6", DEPTHS, 2100), ("12", range(12, 13), 400)):
        for name in SAMPLERS:
            print(f"{name:8} depth {label:4} {row(reasoner, name, depths, count)}", flush=True)


if __name__ == "__main__":
    main()
