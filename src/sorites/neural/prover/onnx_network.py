"""Runs the bundled model on ONNX Runtime, without PyTorch."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from safetensors.numpy import load_file

from sorites.neural.prover.layout import DECODER_GRAPH, ENCODER_GRAPH, WEIGHTS
from sorites.neural.prover.model import Card
from sorites.neural.prover.onnx_inputs import Weights, cache_names, decoder_tensors, encoder_tensors

Floats = NDArray[np.float32]


class _Session:
    """Runs one graph, with the tensors that it names."""

    def __init__(self, graph: Path, tensors: Weights) -> None:
        # ONNX Runtime may read these in place, so they must live as long as the session does.
        self._values = [onnxruntime.OrtValue.ortvalue_from_numpy(tensor) for tensor in tensors.values()]
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.add_external_initializers(list(tensors), self._values)
        options.log_severity_level = 3
        # The matrices are too small to share out well, and on a busy machine the threads wait for each other.
        options.intra_op_num_threads = 1
        # The graph is written with fused operators already, so optimising it would only slow the start.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def run(self, inputs: Weights) -> list[Floats]:
        return list(self._session.run(None, inputs))


class OnnxNetwork:
    """Takes one input at a time, on one core, and may be called from many threads.

    On a CPU a batch would only add padding, and would make an input's rounding depend on its neighbours.
    """

    def __init__(self, folder: Path, card: Card) -> None:
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        weights = load_file(folder / WEIGHTS)
        self.encoder = _Session(folder / ENCODER_GRAPH, encoder_tensors(weights))
        self.decoder = _Session(folder / DECODER_GRAPH, decoder_tensors(weights))
        table = "{}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
        self.encoder_bias = self._bias(weights[table.format("encoder")], card.input_tokens, both_ways=True)
        self.decoder_bias = self._bias(weights[table.format("decoder")], card.output_tokens, both_ways=False)

    def _bias(self, table: NDArray[Any], tokens: int, both_ways: bool) -> Floats:
        """Returns T5's relative position bias, which has a bucket for each near distance and ever wider ones beyond."""
        ahead = np.arange(1 - tokens, tokens)
        buckets = len(table) // 2 if both_ways else len(table)
        distance, near = np.abs(ahead), buckets // 2
        reach = np.log(self.config["relative_attention_max_distance"] / near)
        far = near + (np.log(np.maximum(distance, near) / near) / reach * (buckets - near) + 1e-6).astype(int)
        bucket = np.where(distance < near, distance, np.minimum(far, buckets - 1))
        if both_ways:
            bucket[ahead > 0] += buckets
        by_offset = np.ascontiguousarray(table[bucket].T, np.float32)
        if not both_ways:
            by_offset[:, ahead > 0] = -np.inf
        return sliding_window_view(by_offset, tokens, axis=1)[None, :, ::-1]  # [1, heads, from, to]

    def encode(self, inputs: Sequence[Sequence[int]]) -> "_OnnxDecoder":
        (ids,) = inputs
        return _OnnxDecoder(self, ids)


class _OnnxDecoder:
    def __init__(self, network: OnnxNetwork, ids: Sequence[int]) -> None:
        self._network, config = network, network.config
        bias = np.ascontiguousarray(network.encoder_bias[:, :, : len(ids), : len(ids)])
        answers, *memory = network.encoder.run({"ids": np.array([ids], np.int64), "bias": bias})
        self.classes = [int(answers[0, -1].argmax())]
        self.start: int = config["decoder_start_token_id"]
        self._memory = dict(zip(cache_names(config, "memory"), memory, strict=True))
        self._past_names = cache_names(config, "past")
        self._past = [part[:, :0] for part in memory]

    def advance(self, rows: Sequence[int], tokens: Sequence[Sequence[int]]) -> Floats:
        chosen, before = list(rows), self._past[0].shape[1]
        after = before + len(tokens[0])
        feed: dict[str, NDArray[Any]] = {
            "ids": np.array(tokens, np.int64),
            "bias": np.ascontiguousarray(self._network.decoder_bias[:, :, before:after, :after]),
            **{name: past[chosen] for name, past in zip(self._past_names, self._past, strict=True)},
        }
        scores, *self._past = self._network.decoder.run(feed | self._memory)
        return log_softmax(scores)


def log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))
