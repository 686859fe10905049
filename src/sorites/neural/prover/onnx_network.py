"""Runs the bundled model on ONNX Runtime, without PyTorch."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors.numpy import load_file

from sorites.neural.prover.model import Card
from sorites.neural.prover.onnx_graphs import cache_names, decoder_graph, encoder_graph

WEIGHTS = "weights.safetensors"

Floats = NDArray[np.float32]


def _session(graph: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")  # the two sessions take turns at the cores
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class OnnxNetwork:
    def __init__(self, folder: Path, card: Card) -> None:
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        weights = load_file(folder / WEIGHTS)
        self.encoder = _session(encoder_graph(self.config, weights))
        self.decoder = _session(decoder_graph(self.config, weights))
        table = "{}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
        self.encoder_bias = self._bias(weights[table.format("encoder")], card.input_tokens, both_ways=True)
        self.decoder_bias = self._bias(weights[table.format("decoder")], card.output_tokens, both_ways=False)

    def _bias(self, table: NDArray[Any], tokens: int, both_ways: bool) -> Floats:
        """T5's relative positions: a bucket for each near distance, and ever wider ones for the far."""
        ahead = np.arange(tokens)[None, :] - np.arange(tokens)[:, None]
        buckets = len(table) // 2 if both_ways else len(table)
        distance, near = np.abs(ahead), buckets // 2
        reach = np.log(self.config["relative_attention_max_distance"] / near)
        far = near + (np.log(np.maximum(distance, near) / near) / reach * (buckets - near) + 1e-6).astype(int)
        bucket = np.where(distance < near, distance, np.minimum(far, buckets - 1)) + buckets * (ahead > 0) * both_ways
        return np.ascontiguousarray(table[bucket].transpose(2, 0, 1)[None], np.float32)

    def encode(self, inputs: Sequence[Sequence[int]]) -> "_Decoder":
        return _Decoder(self, inputs)


class _Decoder:
    def __init__(self, network: OnnxNetwork, inputs: Sequence[Sequence[int]]) -> None:
        self._network, config = network, network.config
        batch, heads, longest, size = len(inputs), config["num_heads"], max(map(len, inputs)), config["d_kv"]
        memory = {name: np.zeros((batch, heads, longest, size), np.float32) for name in cache_names(config, "memory")}
        padding = np.zeros((batch, 1, 1, longest), np.float32)
        self.classes = []
        # On a CPU, one input fills the cores, and a batch would only add padding.
        for row, ids in enumerate(inputs):
            bias = np.ascontiguousarray(network.encoder_bias[:, :, : len(ids), : len(ids)])
            answers, *found = network.encoder.run(None, {"ids": np.array([ids], np.int64), "bias": bias})
            self.classes.append(int(answers[0, -1].argmax()))
            padding[row, ..., len(ids) :] = -np.inf
            for whole, part in zip(memory.values(), found, strict=True):
                whole[row, :, : len(ids)] = part[0]
        self._memory = {**memory, "padding": padding}
        self._owners = np.arange(batch)
        self._past = [np.zeros((batch, heads, 0, size), np.float32) for _ in memory]

    def advance(self, rows: Sequence[int], tokens: Sequence[int] | None) -> Floats:
        config, chosen, written = self._network.config, list(rows), self._past[0].shape[2]
        if not np.array_equal(self._owners[chosen], self._owners):
            self._owners = self._owners[chosen]
            self._memory = {name: value[chosen] for name, value in self._memory.items()}
        feed = {
            "ids": np.array(tokens or [config["decoder_start_token_id"]] * len(chosen), np.int64)[:, None],
            "bias": np.ascontiguousarray(self._network.decoder_bias[:, :, written : written + 1, : written + 1]),
            **{name: past[chosen] for name, past in zip(cache_names(config, "past"), self._past, strict=True)},
        }
        scores, *self._past = self._network.decoder.run(None, feed | self._memory)
        return np.asarray(scores[:, 0])
