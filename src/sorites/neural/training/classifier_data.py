"""Makes training examples for a classifier, which hold only a problem's tokens and its label."""

import math
from array import array
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from sorites.errors import SoritesError
from sorites.logic import Answer
from sorites.neural.classifier.inference import EncodedPuzzle, encode
from sorites.problems.problem import ProblemStatement
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import Balance, Settings

_LESSONS = ((7, 2), (12, 3), (20, 4))  # the most sentences, and the greatest depth
_LESSON_SHARE = 0.2  # of a run


@dataclass(frozen=True, slots=True)
class Labelled:
    encoded: EncodedPuzzle
    label: bool

    def __len__(self) -> int:
        return len(self.encoded.ids)

    def checksum(self, so_far: int) -> int:
        return crc32(array("i", self.encoded.ids), so_far ^ self.label)


def labelled(tokenizer: Any, asked: ProblemStatement, answer: Answer) -> Labelled:
    """Returns a problem as a training example. Raises LimitError if the tokenizer cannot take it."""
    ids, context = encode(tokenizer, asked, tokenizer.model_max_length)
    # An array is compact, and the paper's data set has 150M tokens.
    return Labelled(EncodedPuzzle(array("i", ids), context), answer is Answer.TRUE)


class SampledSource:
    """Draws fresh problems as a curriculum: a lesson from each sampler in turn, and then only the last sampler."""

    def __init__(self, samplers: Sequence[Sampler], run_length: int, tokenizer: Any) -> None:
        self._lesson = max(1, round(_LESSON_SHARE * run_length))
        self._samplers, self._tokenizer = [sampler.within("train") for sampler in samplers], tokenizer

    def examples(self, seed: int, block: int, count: int) -> list[Labelled]:
        sampler = self._samplers[min(block * count // self._lesson, len(self._samplers) - 1)]
        return [labelled(self._tokenizer, one.puzzle, one.answer) for one in sampler.examples(f"{seed}-{block}", count)]


def easier_lessons(settings: Settings) -> list[Sampler]:
    """Returns samplers of short problems with balanced labels.

    A small model that starts on long problems learns to count, and gets no further.
    """
    lessons = []
    for sentences, depth in _LESSONS:
        if sentences < (settings.max_sentences or math.inf):
            easier = replace(settings, max_sentences=sentences, depths=range(depth + 1), balance=Balance.BOTH)
            with suppress(SoritesError):  # Some samplers make nothing so short.
                lessons.append(Sampler(easier, strict=False))
    return lessons
