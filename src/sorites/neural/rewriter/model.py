"""Runs the rewriter's network on ONNX Runtime, and reads and writes its two files."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from sorites.errors import LimitError
from sorites.files import read_text, replacing, write_lines
from sorites.neural.folders import opening
from sorites.neural.rewriter.tags import Role, Tag, clauses, plainly
from sorites.neural.rewriter.words import Features, Word, features, split
from sorites.neural.stemming import stem

NETWORK = "rewriter.onnx"
WORDS = "rewriter.txt"
INPUT = "features"
MAX_WORDS = 128


@dataclass(frozen=True)
class Rewriter:
    """Holds a trained network as bytes, so that it can be sent to the processes that prepare training data."""

    network: bytes
    vocabulary: tuple[str, ...]

    @classmethod
    def load(cls, folder: Path) -> "Rewriter":
        with opening(folder):
            rewriter = cls((folder / NETWORK).read_bytes(), tuple(read_text(str(folder / WORDS)).split()))
            rewriter.rewrite(rewriter.vocabulary[-1], [])  # Files that do not fit each other fail here.
        return rewriter

    def save(self, folder: Path) -> None:
        with replacing(folder / NETWORK) as scratch:
            scratch.write_bytes(self.network)
        write_lines(str(folder / WORDS), self.vocabulary)

    @cached_property
    def _tokens(self) -> dict[str, int]:
        return {word: token for token, word in enumerate(self.vocabulary)}

    def rewrite(self, question: str, sentences: Sequence[str]) -> list[str]:
        """Returns the question and then each sentence in plain wording, which is empty if no conclusion is found."""
        worded = list(map(split, sentences))
        uses = Counter(root for words in worded for root in {stem(word.text) for word in words})
        recurring = {root for root, times in uses.items() if times > 1}
        return [self._plainly(split(question), uses), *(self._plainly(words, recurring) for words in worded)]

    def _plainly(self, words: list[Word], elsewhere: Container[str]) -> str:
        if len(words) > MAX_WORDS:
            raise LimitError(f"a sentence has {len(words)} tokens, and this model takes {MAX_WORDS} in one")
        tags = _tags(self.network, features(words, self._tokens, elsewhere))
        return plainly(clauses([word.text for word in words], tags))


@lru_cache(maxsize=4)
def _session(network: bytes) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # An error is raised as well, and is reported once by whoever catches it.
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


@lru_cache(maxsize=1 << 14)
def _tags(network: bytes, seen: Features) -> Sequence[Tag]:
    """Returns the tag of each word. Most sentences of a theory look alike to the network, so the cache often hits."""
    roles, pointers = _session(network).run(None, {INPUT: np.array([seen], np.int64)})
    return best_tags(roles[0], pointers[0])


def best_tags(roles: NDArray[np.float32], pointers: NDArray[np.float32]) -> list[Tag]:
    """Takes scores of the shapes [positions, roles] and [positions, pointers, positions], and drops the start's."""
    chosen = zip(roles.argmax(axis=-1).tolist(), pointers.argmax(axis=-1).tolist(), strict=True)
    return [Tag(Role(role), *positions) for role, positions in chosen][1:]
