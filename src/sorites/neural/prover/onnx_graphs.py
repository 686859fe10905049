"""The bundled T5 as two ONNX graphs, built from its safetensors so that the weights are shipped once."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[Any]]


class _Graph:
    """A value is its name. A block that repeats shares its weights by naming them again."""

    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        self._config, self._weights = config, weights
        self._nodes: list[Any] = []
        self._constants: dict[str, Any] = {}

    def op(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, name: str, value: NDArray[Any]) -> str:
        if name not in self._constants:
            self._constants[name] = numpy_helper.from_array(value, name)
        return name

    def weight(self, name: str) -> str:
        return self.constant(name, self._weights[name].astype(np.float32))

    def linear(self, value: str, layer: str) -> str:
        matrix = self._weights[f"{layer}.weight"]
        return self.op("MatMul", value, self.constant(f"{layer}.transposed", matrix.T.astype(np.float32)))

    def norm(self, value: str, layer: str) -> str:
        epsilon = self._config["layer_norm_epsilon"]
        return self.op("RMSNormalization", value, self.weight(f"{layer}.weight"), epsilon=epsilon)

    def heads(self, value: str, layer: str, name: str = "") -> str:
        """From [batch, tokens, width] to [batch, heads, tokens, size]."""
        shape = self.constant("split", np.array([0, 0, self._config["num_heads"], -1], np.int64))
        return self.op("Transpose", self.op("Reshape", self.linear(value, layer), shape), perm=[0, 2, 1, 3], name=name)

    def attend(self, state: str, queries: str, keys: str, values: str, bias: str, layer: str) -> str:
        """T5 does not scale its scores."""
        scores = self.op("MatMul", queries, self.op("Transpose", keys, perm=[0, 1, 3, 2]))
        mixed = self.op("MatMul", self.op("Softmax", self.op("Add", scores, bias)), values)
        shape = self.constant("merge", np.array([0, 0, -1], np.int64))
        merged = self.op("Reshape", self.op("Transpose", mixed, perm=[0, 2, 1, 3]), shape)
        return self.op("Add", state, self.linear(merged, f"{layer}.o"))

    def feed_forward(self, state: str, layer: str) -> str:
        hidden = self.op("Relu", self.linear(self.norm(state, f"{layer}.layer_norm"), f"{layer}.DenseReluDense.wi"))
        return self.op("Add", state, self.linear(hidden, f"{layer}.DenseReluDense.wo"))

    def serialised(self, inputs: Sequence[str], outputs: Sequence[str]) -> bytes:
        def declared(name: str) -> Any:
            return helper.make_tensor_value_info(name, TensorProto.INT64 if name == "ids" else TensorProto.FLOAT, None)

        graph = helper.make_graph(
            self._nodes, "t5", [*map(declared, inputs)], [*map(declared, outputs)], [*self._constants.values()]
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 23)], ir_version=10)
        return bytes(model.SerializeToString())


def cache_names(config: Mapping[str, Any], prefix: str) -> list[str]:
    return [f"{prefix}.{block}.{part}" for block in range(config["num_decoder_layers"]) for part in "kv"]


def encoder_graph(config: Mapping[str, Any], weights: Weights) -> bytes:
    """Takes ids and a position bias. Gives the classifier's scores at each token, and what the decoder attends to."""
    graph = _Graph(config, weights)
    state = graph.op("Gather", graph.weight("shared.weight"), "ids")
    for block in config["encoder_block_source"]:
        layer = f"encoder.block.{block}.layer"
        normed, attention = graph.norm(state, f"{layer}.0.layer_norm"), f"{layer}.0.SelfAttention"
        queries, keys, values = (graph.heads(normed, f"{attention}.{part}") for part in "qkv")
        state = graph.feed_forward(graph.attend(state, queries, keys, values, "bias", attention), f"{layer}.1")
    state = graph.norm(state, "encoder.final_layer_norm")
    graph.op("Add", graph.linear(state, "answer"), graph.weight("answer.bias"), name="answers")
    for block in range(config["num_decoder_layers"]):
        for part in "kv":
            graph.heads(state, f"decoder.block.{block}.layer.1.EncDecAttention.{part}", f"memory.{block}.{part}")
    return graph.serialised(["ids", "bias"], ["answers", *cache_names(config, "memory")])


def decoder_graph(config: Mapping[str, Any], weights: Weights) -> bytes:
    """Takes one more token, and gives the scores of the next."""
    graph = _Graph(config, weights)
    state = graph.op("Gather", graph.weight("shared.weight"), "ids")
    for block in range(config["num_decoder_layers"]):
        layer = f"decoder.block.{block}.layer"
        normed, attention = graph.norm(state, f"{layer}.0.layer_norm"), f"{layer}.0.SelfAttention"
        queries, *latest = (graph.heads(normed, f"{attention}.{part}") for part in "qkv")
        keys, values = (
            graph.op("Concat", f"past.{block}.{part}", value, axis=2, name=f"present.{block}.{part}")
            for part, value in zip("kv", latest, strict=True)
        )
        state = graph.attend(state, queries, keys, values, "bias", attention)
        attention = f"{layer}.1.EncDecAttention"
        queries = graph.heads(graph.norm(state, f"{layer}.1.layer_norm"), f"{attention}.q")
        state = graph.attend(state, queries, f"memory.{block}.k", f"memory.{block}.v", "padding", attention)
        state = graph.feed_forward(state, f"{layer}.2")
    scale = graph.constant("scale", np.array(config["d_model"] ** -0.5, np.float32))
    scores = graph.linear(graph.op("Mul", graph.norm(state, "decoder.final_layer_norm"), scale), "shared")
    inputs = ["ids", "bias", "padding", *cache_names(config, "memory"), *cache_names(config, "past")]
    return graph.serialised(inputs, [scores, *cache_names(config, "present")])
