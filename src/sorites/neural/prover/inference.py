"""Runs the paper's iterative hierarchical inference (section 3): a tree goes in, and comes out a layer deeper."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sorites.errors import LimitError, ProofError
from sorites.logic import Answer
from sorites.neural.prover.model import ANSWERS, Format, Network
from sorites.neural.prover.scheme import SEED, Growth
from sorites.neural.prover.search import search
from sorites.parallel import lazy_map
from sorites.problems.problem import ProblemStatement
from sorites.prooftree.tree import Tree
from sorites.scoring.reasoner import Attempt


class Decoding(NamedTuple):
    beams: int = 1
    max_steps: int = 64
    constrained: bool = True
    batch_size: int = 16
    threads: int = 1  # each proves questions of its own
    classify_finished: bool = True  # whether a tree that cannot grow gets one more pass, for the classifier alone


@dataclass
class _Growing:
    """Holds the state of an attempt that is under way."""

    sentences: int
    context: list[int] = field(default_factory=list)
    rewritten: Sequence[str] = ()
    stages: list[Tree] = field(default_factory=lambda: [SEED])
    answer: Answer = Answer.UNKNOWN  # the classifier's; unknown if the model has none
    fault: str = ""  # why the last stage is not a finished tree
    refusal: str = ""  # the limit that the input passed

    def finished(self) -> Attempt:
        if self.refusal:
            return Attempt(None, refusal=self.refusal, stages=self.stages)
        tree = None if self.fault else self.stages[-1]
        return Attempt(self.answer, tree, fault=self.fault, stages=self.stages, rewritten=self.rewritten)


class NeuralProver:
    """Proposes proofs from the English alone, with no help from the grammar, the engine or the kernel."""

    gives_proofs: Literal[True] = True

    def __init__(self, network: Network, form: Format, decoding: Decoding) -> None:
        self._network, self._form, self._decoding = network, form, decoding

    def attempt(self, problems: Sequence[ProblemStatement]) -> Iterator[Attempt]:
        batch, threads = self._decoding.batch_size, self._decoding.threads
        # A group is a few batches, so that each batch can hold inputs of like length.
        size = 4 * batch if batch > 1 else 1
        groups = (problems[start : start + size] for start in range(0, len(problems), size))
        if threads == 1:
            for group in groups:
                yield from self._grown(group)
            return
        with ThreadPoolExecutor(threads) as pool:
            # Only a few are queued, or an interrupted run would first finish them all.
            for attempts in lazy_map(pool, self._grown, groups, 4 * threads):
                yield from attempts

    def _grown(self, problems: Sequence[ProblemStatement]) -> list[Attempt]:
        attempts = [_Growing(len(asked.sentences)) for asked in problems]
        for asked, one in zip(problems, attempts, strict=True):
            try:
                one.context = self._form.context(asked.question, asked.sentences, asked.world)
                one.rewritten = self._form.rewritten(asked.question, asked.sentences)
            except LimitError as error:
                one.refusal = str(error)
        growing = [one for one in attempts if not one.refusal]
        size = self._decoding.batch_size
        while growing:
            inputs = sorted(self._inputs(growing), key=lambda pair: len(pair[1]))
            growing = [one for start in range(0, len(inputs), size) for one in self._grow(inputs[start : start + size])]
        return [one.finished() for one in attempts]

    def _inputs(self, growing: Sequence[_Growing]) -> Iterator[tuple[_Growing, list[int]]]:
        for one in growing:
            try:
                yield one, self._form.input(one.context, one.stages[-1])
            except LimitError as error:
                one.refusal = str(error)

    def _grow(self, batch: Sequence[tuple[_Growing, list[int]]]) -> Iterator[_Growing]:
        """Grows each attempt in `batch` by one step, and yields those that need another."""
        text, card, decoding = self._form.text, self._form.card, self._decoding
        decoder = self._network.encode([tokens for _, tokens in batch])
        states = [
            frozenset([(*card.scheme.successors(one.stages[-1], one.sentences), text.end)])
            if decoding.constrained
            else None
            for one, _ in batch
        ]
        outputs = search(decoder, text, states, decoding.beams, card.output_tokens)
        for row, ((one, _), output) in enumerate(zip(batch, outputs, strict=True)):
            if decoder.classes is not None:
                one.answer = ANSWERS[decoder.classes[row]]
            if self._takes(one, output):
                yield one

    def _takes(self, one: _Growing, output: Sequence[int] | None) -> bool:
        """Adds the output to the stages, unless it ends the growth, and says whether another pass is needed."""
        card, decoding, stages = self._form.card, self._decoding, one.stages
        if card.scheme.growth is Growth.WHOLE and len(stages) > 1:
            return False  # This pass only showed the classifier the finished tree.
        if output is None:
            one.fault = f"its text ran past the model's {card.output_tokens} tokens"
            return False
        try:
            tree = card.scheme.parse(self._form.text.symbols(output))
        except ProofError as error:
            one.fault = f"it is malformed ({error})"
            return False
        if tree == stages[-1]:
            return False
        if len(stages) > decoding.max_steps or tree in stages:
            one.fault = f"it was still changing after {len(stages) - 1} steps"
            return False
        stages.append(tree)
        return decoding.classify_finished or not decoding.constrained or card.scheme.may_grow(tree)
