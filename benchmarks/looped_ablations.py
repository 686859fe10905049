"""Trains the looped network whole, and without each of its four differences from BERT, and tests each under shift.

Every run has the schedule of `sorites train classifier --preset looped`, and is tested as its last step left it.
"""

import argparse
import copy
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from torch import Tensor, nn

from sorites.neural.looped.network import WIDTH
from sorites.neural.looped.text import encode
from sorites.neural.training.loop import Run
from sorites.neural.training.looped_data import LoopedExample, LoopedSource
from sorites.neural.training.looped_module import Batch, Block, LoopedModule
from sorites.neural.training.looped_task import LOOPED, LoopedTask
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import DEPTHS, SAMPLERS, Balance, Settings
from sorites.problems.simplelogic.words import ADJECTIVES

TEST_ROUNDS = 24  # A fixed number is used, since an ablated network need never rest.
LAYERS = 12  # as in BERT-base, and the most rounds that the whole network has in training
PLACES = 512
TOGETHER = 100  # test problems


class SeesOrder(LoopedModule):
    """Adds an embedding of the sentence's place in the text to each mention."""

    def __init__(self) -> None:
        super().__init__()
        self.place = nn.Embedding(PLACES, WIDTH)

    def embedded(self, batch: Batch) -> Tensor:
        places = np.concatenate([problem.mentions.sentence for problem in batch.problems])
        embeddings: Tensor = self.place(torch.tensor(places, device=self.start.device))
        return super().embedded(batch) + embeddings


class SeesNames(LoopedModule):
    """Gives each adjective an embedding. Its mentions still share a state, since nothing else joins sentences."""

    def __init__(self) -> None:
        super().__init__()
        self.name = nn.Embedding(len(ADJECTIVES), WIDTH)
        self._numbers = {word: number for number, word in enumerate(ADJECTIVES)}

    def embedded(self, batch: Batch) -> Tensor:
        names = [self._numbers[word] for problem in batch.problems for word in problem.words]
        return super().embedded(batch) + batch.words.spread(self.name(torch.tensor(names, device=self.start.device)))


class Averages(LoopedModule):
    """Pools by the mean."""

    pooling = "mean"


class Unshared(LoopedModule):
    """Runs a fixed number of layers, each with its own weights. They all start as copies of one block."""

    def __init__(self) -> None:
        super().__init__()
        self.later = nn.ModuleList(copy.deepcopy(self.block) for _ in range(LAYERS - 1))

    def blocks(self, rounds: int) -> Sequence[Block]:
        return [module for module in self.modules() if isinstance(module, Block)]


VARIANTS = {"whole": LoopedModule, "order": SeesOrder, "names": SeesNames, "mean": Averages, "unshared": Unshared}


class AblatedTask(LoopedTask):
    """Validates in PyTorch and exports nothing, since the NumPy network has no ablations."""

    def attempt(self, items: Sequence[LoopedExample]) -> list[bool]:
        return right_answers(self.module.network, items)

    def export(self, folder: Path) -> None:
        pass


@torch.no_grad()
def right_answers(network: LoopedModule, examples: Sequence[LoopedExample]) -> list[bool]:
    answers = []
    for start in range(0, len(examples), TOGETHER):
        scores = network([one.encoded for one in examples[start : start + TOGETHER]], TEST_ROUNDS)
        answers += (scores > 0).tolist()
    return [answer == one.label for answer, one in zip(answers, examples, strict=True)]


def drawn(name: str, depths: range, split: str, count: int) -> list[LoopedExample]:
    sampler = Sampler(Settings((name,), depths, Balance.BOTH), strict=False).within(split)
    return [LoopedExample(encode(one.puzzle), one.label) for one in sampler.examples("ablations", count)]


def trained(variant: str, seed: int, steps: int) -> LoopedModule:
    torch.manual_seed(seed)
    network = VARIANTS[variant]()
    task = AblatedTask(network, LoopedSource(Sampler(Settings(("rp",)))), drawn("rp", DEPTHS, "dev", 14))
    with TemporaryDirectory() as folder:
        for _ in Run(task, replace(LOOPED, steps=steps, seed=seed), Path(folder), {}).train():
            pass
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", action="append", choices=VARIANTS, help="Repeatable. Default: all five.")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--steps", type=int, default=LOOPED.steps)
    parser.add_argument("--count", type=int, default=700, help="Problems in each test set.")
    options = parser.parse_args()

    tests = {name: drawn(name, DEPTHS, "test", options.count) for name in SAMPLERS}
    tests["depth 12"] = drawn("lp", range(12, 13), "test", options.count)
    print(f"{'% right':10}{'seed':>5}" + "".join(f"{name:>10}" for name in tests))
    for seed in range(options.seeds):
        for variant in options.variant or VARIANTS:
            network = trained(variant, seed, options.steps)
            shares = [100 * np.mean(right_answers(network, examples)) for examples in tests.values()]
            print(f"{variant:10}{seed:5}" + "".join(f"{share:10.1f}" for share in shares), flush=True)


if __name__ == "__main__":
    main()
