"""Training examples for a classifier: a problem's tokens and its label, and no more."""

from array import array
from dataclasses import dataclass
from typing import Any

from sorites.logic import Answer
from sorites.neural.classifier.inference import Encoded, encode
from sorites.problems.problem import Asked
from sorites.problems.simplelogic.sampler import Sampler


@dataclass(frozen=True, slots=True)
class Labelled:
    encoded: Encoded
    label: bool

    def __len__(self) -> int:
        return len(self.encoded.ids)


def labelled(tokenizer: Any, asked: Asked, answer: Answer) -> Labelled:
    """Raises LimitError."""
    ids, context = encode(tokenizer, asked, tokenizer.model_max_length)
    return Labelled(Encoded(array("i", ids), context), answer is Answer.TRUE)  # the paper's set has 150M tokens


class SampledSource:
    """Endless fresh problems."""

    def __init__(self, sampler: Sampler, tokenizer: Any) -> None:
        self._sampler, self._tokenizer = sampler, tokenizer

    def examples(self, seed: int, block: int, count: int) -> list[Labelled]:
        drawn = self._sampler.examples(f"{seed}-{block}", count)
        return [labelled(self._tokenizer, one.puzzle, one.answer) for one in drawn]
