"""Runs the learned reader's network on one sentence at a time."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sorites.errors import LimitError
from sorites.neural.folders import opening, read_card
from sorites.neural.reader.tags import MAX_TOKENS, Guess, Tags, encode
from sorites.problems.paraphrases import Template

NETWORK = "tagger.onnx"
TOKENIZER = "tokenizer.json"
INPUTS = ["ids", "capitals"]
_TEMPERATURE = 2  # the network is too sure of roles for the rest of a rulebook to count; chosen on dev

Network = Callable[[NDArray[np.int64], NDArray[np.int64]], Sequence[NDArray[np.float32]]]


class Tagger:
    def __init__(self, tokenizer: Tokenizer, network: Network) -> None:
        self._tokenizer, self._network = tokenizer, network

    @classmethod
    def load(cls, folder: Path) -> "Tagger":
        read_card(folder, "reader")
        onnxruntime.disable_telemetry_events()
        with opening(folder):
            session = onnxruntime.InferenceSession(folder / NETWORK, providers=["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        return cls(tokenizer, lambda *inputs: session.run(None, dict(zip(INPUTS, inputs, strict=True))))

    def tag(self, sentence: str) -> Tags:
        words, ids, capitals, starts = encode(self._tokenizer, sentence)
        if len(ids) > MAX_TOKENS:
            raise LimitError(f"it has {len(ids)} tokens, and the learned reader takes {MAX_TOKENS}")
        kinds, roles, denials = self._network(np.array([ids], np.int64), np.array([capitals], np.int64))
        return Tags(
            words, _softmax(kinds[0]), _softmax(roles[0, starts] / _TEMPERATURE), _softmax(denials[0, starts])[:, 1]
        )


def _softmax(scores: NDArray[np.floating]) -> NDArray[np.float64]:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True), dtype=np.float64)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def is_right(guess: Guess | None, gold: Template) -> bool:
    if guess is None or (guess.name, guess.denied) != (gold.name, gold.denied):
        return False
    same_conclusion = bool(gold.name) or guess.attributes[-1] == gold.attributes[-1]
    return same_conclusion and set(guess.attributes) == set(gold.attributes)
