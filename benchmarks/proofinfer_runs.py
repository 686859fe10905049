"""Trains and scores the small provers behind ProofInfer's Tables 2, 3 and 6, all on the same budget."""

from dataclasses import replace
from functools import cache
from itertools import chain, count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import torch
from measuring import DATA

from sorites.neural.prover.inference import Decoding, NeuralProver
from sorites.neural.prover.loading import load_prover
from sorites.neural.prover.model import Card, Format
from sorites.neural.prover.scheme import Notation, Scheme
from sorites.neural.prover.text import WordText
from sorites.neural.prover.torch_network import TorchNetwork
from sorites.neural.training import mini
from sorites.neural.training.epochs import Epochs
from sorites.neural.training.hint_heads import LogicHints, SentenceHints
from sorites.neural.training.loop import Run
from sorites.neural.training.prover_data import sample_examples
from sorites.neural.training.prover_setup import MINI
from sorites.neural.training.prover_task import ProverTask
from sorites.problems.formats import load
from sorites.problems.problem import Problem, sample
from sorites.problems.samplers.ruletaker import RuleTakerSampler, Sample
from sorites.problems.samplers.theories import Size
from sorites.prooftree import polish
from sorites.scoring.metrics import score

BIRDS_ELECTRICITY = DATA / "ruletaker/birds-electricity/meta-test.jsonl.gz"
LEARNING_RATE = 3e-3
SMALL = Size(entities=range(2, 3), distractors=range(1, 3), spare_predicates=range(3, 4))
# As in the paper, nothing constrains the text. The search is greedy, since a beam of 5 would cost more than training.
DECODING = Decoding(constrained=False, max_steps=16, batch_size=250)
SET_SIZE = 1000  # the most questions from one set of Birds-Electricity


class Budget(NamedTuple):
    deepest: int
    questions: int
    test_size: int
    steps: int
    batch: int
    width: int
    repeats: int

    def scaled(self, scale: float) -> "Budget":
        return self._replace(
            questions=max(8, round(self.questions * scale)),
            test_size=max(4, round(self.test_size * min(1, scale))),
            steps=max(1, round(self.steps * scale)),
        )


BUDGETS = {
    "cpu": Budget(deepest=3, questions=14_000, test_size=1000, steps=1200, batch=32, width=48, repeats=2),
    "gpu": Budget(deepest=5, questions=21_000, test_size=1000, steps=1500, batch=128, width=128, repeats=5),
}


def sampler(depth: int) -> RuleTakerSampler:
    return RuleTakerSampler(range(depth + 1), relations=False, varied=False, size=SMALL)


@cache
def theories(depth: int, questions: int) -> list[Sample]:
    """Returns as many training theories as have `questions` questions. A smaller set starts every larger one."""
    drawn: list[Sample] = []
    for number in count():
        drawn.append(sampler(depth).sample(f"train-{number}"))
        questions -= len(drawn[-1].questions)
        if questions <= 0:
            break
    return drawn


def run(scheme: Scheme, depth: int, share: float, seed: int, budget: Budget) -> dict[str, list[int]]:
    """Trains on `share` of the questions up to `depth`, and returns the right and total answers and proofs on test."""
    words = mini.new_text()
    if scheme.notation is Notation.POLISH:
        words = WordText([*words.vocabulary, polish.APPLY, polish.BOTH])
    form = Format(words, Card(scheme, output_tokens=64))
    questions, width, steps = max(1, round(share * budget.questions)), budget.width, budget.steps
    proofs = chain.from_iterable(sample_examples(one, form, hinted=True) for one in theories(depth, questions))
    examples = list(chain.from_iterable(islice(proofs, questions)))

    torch.manual_seed(seed)
    network = TorchNetwork(mini.new_generator(words, width, budget.repeats), torch.nn.Linear(width, 2))
    heads = [SentenceHints(width, words.markers), LogicHints(width, len(words.vocabulary))]
    # The last step's model is tested, so validation is only what the training loop needs to run.
    validation = list(islice(sampler(depth).problems("validation"), 2))
    task = ProverTask(network, form, Epochs(examples), validation, DECODING, False, heads)
    schedule = replace(MINI, steps=steps, batch_size=budget.batch, learning_rate=LEARNING_RATE, warmup=30, seed=seed)
    with TemporaryDirectory() as folder:
        for _ in Run(task, replace(schedule, validate_every=steps), Path(folder), {}).train(workers=0):
            pass

    test = list(islice(sampler(budget.deepest).problems("test"), budget.test_size))
    return scores(NeuralProver(network, form, DECODING), test)


def out_of_domain(name: str, scale: float) -> dict[str, list[int]]:
    """Scores the bundled prover on one set of Birds-Electricity, whose theories are too large for the small ones."""
    whole = [problem for problem in load(str(BIRDS_ELECTRICITY)) if name in problem.id]
    return scores(load_prover("neural", Decoding()), sample(whole, max(2, round(SET_SIZE * scale)), 0))


def scores(prover: NeuralProver, test: list[Problem]) -> dict[str, list[int]]:
    total = score(zip(test, prover.attempt(test), strict=True)).total
    return {"answers": [total.right_answers, len(test)], "proofs": [total.right_proofs, len(test)]}
