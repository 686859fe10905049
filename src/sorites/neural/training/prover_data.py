"""Makes training examples for a prover. A proof becomes one example for each of its stages."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice, pairwise
from random import Random
from zlib import crc32

from sorites.errors import LimitError
from sorites.neural.prover.model import ANSWERS, Format
from sorites.neural.prover.text import WordText
from sorites.neural.training.epochs import Epochs
from sorites.neural.training.hints import Hinter, Hints
from sorites.problems.problem import Problem
from sorites.problems.samplers.mixture import Mixture
from sorites.problems.samplers.ruletaker import RuleTakerSampler, Sample
from sorites.prooftree.tree import Tree

_PATIENCE = 200  # theories in a row that may give no example


@dataclass(frozen=True)
class ProverExample:
    context: list[int]  # shared by the stages of one proof
    stage: Tree
    before: list[int]
    after: list[int]
    answer: int
    hints: Hints | None = None

    def __len__(self) -> int:
        return len(self.context) + len(self.before)

    def checksum(self, so_far: int) -> int:
        return crc32(repr((self.context, self.after, self.answer)).encode(), so_far)


def taught_proof(problem: Problem) -> Tree:
    """Returns the shallowest gold proof of `problem`, and of equally shallow ones the smallest."""
    return min(problem.proofs, key=lambda proof: (proof.height, proof.size))


def stage_examples(problem: Problem, form: Format) -> list[ProverExample]:
    """Returns an example for each stage of the problem's proof, or raises LimitError if it does not fit the model.

    The last example leaves the tree as it is, which teaches the model to stop.
    """
    context = form.context(problem.question, problem.sentences, problem.world)
    tree = taught_proof(problem)
    if tree.size > form.card.output_tokens or len(form.output(tree)) > form.card.output_tokens:
        raise LimitError(f"its proof is longer than this model's {form.card.output_tokens} tokens")
    form.input(context, tree)
    answer = ANSWERS.index(problem.answer)
    return [
        ProverExample(context, before, form.output(before), form.output(after), answer)
        for before, after in pairwise([*form.card.scheme.stages(tree), tree])
    ]


def sample_examples(sample: Sample, form: Format, hinted: bool) -> list[list[ProverExample]]:
    """Returns the examples for each question about a generated theory, leaving out those that do not fit the model."""
    proofs = []
    for problem, (goal, _, _) in sample.questions:
        with suppress(LimitError):
            examples = stage_examples(problem, form)
            if hinted and isinstance(form.text, WordText):
                hinter = Hinter(sample.prover.model, problem, goal, form.text, form.card.scheme)
                examples = [replace(one, hints=hinter.hints(one.stage)) for one in examples]
            proofs.append(examples)
    return proofs


class FileSource(Epochs[ProverExample]):
    def __init__(self, problems: Sequence[Problem], form: Format) -> None:
        examples: list[ProverExample] = []
        self.left_out: list[str] = []
        for problem in problems:
            try:
                examples += stage_examples(problem, form)
            except LimitError as error:
                self.left_out.append(f"{problem.id}: {error}")
        if not examples:
            raise LimitError(f"no problem fits the model; {self.left_out[0]}")
        super().__init__(examples)


class GeneratedSource:
    """Draws examples from freshly generated theories, so that none is repeated."""

    def __init__(self, sampler: RuleTakerSampler, form: Format, hinted: bool) -> None:
        self._sampler, self._form, self._hinted = sampler, form, hinted
        self.examples(0, 0, 1)  # One draw now refuses a depth that cannot fit, before any worker starts.

    def examples(self, seed: int, block: int, count: int) -> list[ProverExample]:
        stream = self._stream(f"train-{seed}-{block}")
        return [next(stream) for _ in range(count)]

    def _stream(self, name: str) -> Iterator[ProverExample]:
        barren = 0
        for number in count():
            proofs = sample_examples(self._sampler.sample(f"{name}-{number}"), self._form, self._hinted)
            barren = 0 if proofs else barren + 1
            if barren >= _PATIENCE:
                raise LimitError("generated problems of this depth do not fit; raise --max-sentences or --max-tokens")
            for examples in proofs:
                yield from examples


class MixedSource:
    """Draws examples in many wordings. It takes few from each theory, since it is the wording that is to be learnt."""

    def __init__(self, mixture: Mixture, form: Format) -> None:
        self._mixture, self._form = mixture, form

    def examples(self, seed: int, block: int, count: int) -> list[ProverExample]:
        return list(islice(self._stream(f"train-{seed}-{block}"), count))

    def _stream(self, name: str) -> Iterator[ProverExample]:
        rng, barren = Random(f"stages {name}"), 0
        for problem in self._mixture.problems(name):
            try:
                examples = stage_examples(problem, self._form)
            except LimitError:
                barren += 1
                if barren >= _PATIENCE:
                    raise
            else:
                barren = 0
                yield rng.choice(examples)
