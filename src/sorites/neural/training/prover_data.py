"""Makes training examples for a prover. A proof becomes one example for each of its stages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count, islice, pairwise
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
        proofs = _fitting(self._samples(f"train-{seed}-{block}"), self._form, self._hinted)
        return list(islice(chain.from_iterable(proofs), count))

    def _samples(self, name: str) -> Iterator[Sample]:
        return (self._sampler.sample(f"{name}-{number}") for number in count())


class MixedSource:
    """Draws examples from many kinds of theory. It skips most stages, so that a batch holds more theories."""

    def __init__(self, mixture: Mixture, form: Format, hinted: bool) -> None:
        self._mixture, self._form, self._hinted = mixture, form, hinted
        self.examples(0, 0, 1)  # One draw now refuses a depth that cannot fit, before any worker starts.

    def examples(self, seed: int, block: int, count: int) -> list[ProverExample]:
        name = f"train-{seed}-{block}"
        rng = Random(f"stages {name}")
        proofs = _fitting(self._samples(name), self._form, self._hinted)
        return list(islice(chain.from_iterable(_some_stages(rng, stages) for stages in proofs), count))

    def _samples(self, name: str) -> Iterator[Sample]:
        for number in count():
            yield from self._mixture.samples(f"{name}-{number}")


def _some_stages(rng: Random, stages: Sequence[ProverExample]) -> Iterator[ProverExample]:
    """Yields stages at random. The last only copies the tree, which is soon learnt, so it is the rarest."""
    return (one for one in stages if rng.random() < (0.05 if one is stages[-1] else 0.15))


def _fitting(samples: Iterable[Sample], form: Format, hinted: bool) -> Iterator[list[ProverExample]]:
    """Yields the stages of each proof that fits the model. Raises LimitError if none does for a long time."""
    barren = 0
    for sample in samples:
        proofs = sample_examples(sample, form, hinted)
        barren = 0 if proofs else barren + 1
        if barren >= _PATIENCE:
            raise LimitError("generated problems of this depth do not fit; raise --max-sentences or --max-tokens")
        yield from proofs
