"""Builds the bundled T5's two ONNX graphs, which are committed beside its weights.

Run `python -m sorites.neural.prover.onnx_graphs` after changing this file, the shapes of the weights or config.json.
Nothing imports this module at run time: `onnx` is not in the base install, and is slow to import.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper
from safetensors.numpy import load_file

from sorites.files import replacing
from sorites.neural.prover.layout import BUNDLED_PROVER, DECODER_GRAPH, ENCODER_GRAPH, WEIGHTS
from sorites.neural.prover.onnx_inputs import Weights, cache_names, decoder_tensors, encoder_tensors

# These are fixed, or a newer `onnx` would write graphs that the oldest supported ONNX Runtime refuses.
_IR_VERSION = 10
_OPSETS = {"": 23, "com.microsoft": 1}


class _Graph:
    """Collects the nodes of one graph. A value is its name, and has the shape [rows, tokens, width]."""

    def __init__(self, config: Mapping[str, Any], tensors: Weights) -> None:
        self._config = config
        self._nodes: list[NodeProto] = []
        self._initializers = [_placeholder(name, tensors[name]) for name in sorted(tensors)]

    def op(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        """Adds a node and returns its output. `kind` is an operator, after its domain if that is not the standard."""
        name = name or f"value{len(self._nodes)}"
        domain, _, operator = kind.rpartition(".")
        self._nodes.append(helper.make_node(operator, inputs, [name], domain=domain, **attributes))
        return name

    def constant(self, name: str, value: NDArray[Any]) -> str:
        """Stores a small value in the graph itself."""
        self._initializers.append(numpy_helper.from_array(value, name))
        return name

    def linear(self, value: str, layer: str, name: str = "") -> str:
        """Applies an 8-bit linear layer. Its input is rounded as it comes, with no calibration."""
        return self.op("com.microsoft.DynamicQuantizeMatMul", value, f"{layer}.rounded", f"{layer}.scales", name=name)

    def scores(self, value: str, layer: str) -> str:
        """Applies a linear layer that is not rounded: it is cheap, and its error would fall straight on the choice."""
        return self.op("MatMul", value, f"{layer}.transposed")

    def norm(self, value: str, layer: str) -> str:
        epsilon = self._config["layer_norm_epsilon"]
        return self.op("RMSNormalization", value, f"{layer}.weight", epsilon=epsilon)

    def attend(self, queries: str, keys: str, values: str, *bias: str) -> str:
        """Adds multi-head attention. The scores are not scaled, since T5 does not scale them."""
        heads = self._config["num_heads"]
        return self.op("Attention", queries, keys, values, *bias, q_num_heads=heads, kv_num_heads=heads, scale=1.0)

    def added(self, state: str, value: str, layer: str) -> str:
        return self.op("Add", state, self.linear(value, layer))

    def feed_forward(self, state: str, layer: str) -> str:
        hidden = self.op("Relu", self.linear(self.norm(state, f"{layer}.layer_norm"), f"{layer}.DenseReluDense.wi"))
        return self.added(state, hidden, f"{layer}.DenseReluDense.wo")

    def model(self, inputs: Sequence[str], outputs: Sequence[str]) -> ModelProto:
        graph = helper.make_graph(self._nodes, "graph", _declared(inputs), _declared(outputs), self._initializers)
        opsets = [helper.make_opsetid(domain, version) for domain, version in _OPSETS.items()]
        return helper.make_model(graph, ir_version=_IR_VERSION, opset_imports=opsets)


def _placeholder(name: str, value: NDArray[Any]) -> TensorProto:
    """Declares a tensor's type and shape. Its data is handed to ONNX Runtime in memory, so no file is opened."""
    element = helper.np_dtype_to_tensor_dtype(value.dtype)
    tensor = TensorProto(name=name, data_type=element, dims=value.shape, data_location=TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value="supplied-at-load")
    return tensor


def _declared(names: Sequence[str]) -> list[ValueInfoProto]:
    """Declares a graph's inputs or outputs, which may have any shape."""
    elements = {"ids": TensorProto.INT64}
    return [helper.make_tensor_value_info(name, elements.get(name, TensorProto.FLOAT), None) for name in names]


def encoder_graph(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    """Returns the graph from ids and a position bias to the classifier's scores and what the decoder attends to."""
    graph = _Graph(config, encoder_tensors(weights))
    state = graph.op("Gather", "shared.weight", "ids")
    for block in config["encoder_block_source"]:
        layer = f"encoder.block.{block}.layer"
        normed, attention = graph.norm(state, f"{layer}.0.layer_norm"), f"{layer}.0.SelfAttention"
        queries, keys, values = (graph.linear(normed, f"{attention}.{part}") for part in "qkv")
        state = graph.added(state, graph.attend(queries, keys, values, "bias"), f"{attention}.o")
        state = graph.feed_forward(state, f"{layer}.1")
    state = graph.norm(state, "encoder.final_layer_norm")
    answers = graph.op("Add", graph.scores(state, "answer"), "answer.bias")
    for block in range(config["num_decoder_layers"]):
        for part in "kv":
            graph.linear(state, f"decoder.block.{block}.layer.1.EncDecAttention.{part}", f"memory.{block}.{part}")
    return graph.model(["ids", "bias"], [answers, *cache_names(config, "memory")])


def decoder_graph(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    """Returns the graph that takes more tokens for each beam of one input, and scores what may follow each token."""
    graph = _Graph(config, decoder_tensors(weights))
    state = graph.op("Gather", "shared.weight", "ids")
    one_row = graph.constant("one_row", np.array([1, -1, 0], np.int64))
    for block in range(config["num_decoder_layers"]):
        layer = f"decoder.block.{block}.layer"
        normed, attention = graph.norm(state, f"{layer}.0.layer_norm"), f"{layer}.0.SelfAttention"
        queries, *latest = (graph.linear(normed, f"{attention}.{part}") for part in "qkv")
        keys, values = (
            graph.op("Concat", f"past.{block}.{part}", value, axis=1, name=f"present.{block}.{part}")
            for part, value in zip("kv", latest, strict=True)
        )
        state = graph.added(state, graph.attend(queries, keys, values, "bias"), f"{attention}.o")
        attention = f"{layer}.1.EncDecAttention"
        queries = graph.linear(graph.norm(state, f"{layer}.1.layer_norm"), f"{attention}.q")
        # As one row, the beams share the input's keys and values, and need no copies of them.
        mixed = graph.attend(graph.op("Reshape", queries, one_row), f"memory.{block}.k", f"memory.{block}.v")
        state = graph.added(state, graph.op("Reshape", mixed, graph.op("Shape", queries)), f"{attention}.o")
        state = graph.feed_forward(state, f"{layer}.2")
    scale = graph.constant("scale", np.array(config["d_model"] ** -0.5, np.float32))
    scores = graph.scores(graph.op("Mul", graph.norm(state, "decoder.final_layer_norm"), scale), "shared")
    inputs = ["ids", "bias", *cache_names(config, "memory"), *cache_names(config, "past")]
    return graph.model(inputs, [scores, *cache_names(config, "present")])


def graphs(folder: Path) -> dict[str, ModelProto]:
    """Returns the graphs for the model in `folder`, by the names of their files."""
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    weights = load_file(folder / WEIGHTS)
    return {ENCODER_GRAPH: encoder_graph(config, weights), DECODER_GRAPH: decoder_graph(config, weights)}


def write_graphs(folder: Path) -> None:
    for name, model in graphs(folder).items():
        with replacing(folder / name) as scratch:
            scratch.write_bytes(model.SerializeToString())


if __name__ == "__main__":
    write_graphs(BUNDLED_PROVER)
