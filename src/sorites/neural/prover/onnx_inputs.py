"""Prepares what the bundled prover's graphs are given: their weights, and the names of their caches.

The graphs hold no weights. They name tensors that are made here from the safetensors, which PyTorch also loads, so the
package ships the weights once.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Weights = Mapping[str, NDArray[Any]]

# Without VNNI, x86 adds pairs of byte products in 16 bits. 2 * 255 * 64 is the most that does not saturate.
_LARGEST_WEIGHT = 64
# The keys and values that the decoder attends to depend on the input alone, so the encoder's graph computes them once.
_MEMORY = ("EncDecAttention.k.weight", "EncDecAttention.v.weight")


def cache_names(config: Mapping[str, Any], prefix: str) -> list[str]:
    """Returns the names of the keys and the values of each decoder block."""
    return [f"{prefix}.{block}.{part}" for block in range(config["num_decoder_layers"]) for part in "kv"]


def encoder_tensors(weights: Weights) -> Weights:
    """Returns the tensors that the encoder's graph names."""
    layers = [name for name in weights if name.startswith("encoder.") or name.endswith(_MEMORY)]
    return {
        **_layer_tensors(weights, layers),
        "shared.weight": _floats(weights["shared.weight"]),
        "answer.transposed": _floats(weights["answer.weight"].T),
        "answer.bias": _floats(weights["answer.bias"]),
    }


def decoder_tensors(weights: Weights) -> Weights:
    """Returns the tensors that the decoder's graph names."""
    layers = [name for name in weights if name.startswith("decoder.") and not name.endswith(_MEMORY)]
    return {
        **_layer_tensors(weights, layers),
        "shared.weight": _floats(weights["shared.weight"]),
        "shared.transposed": _floats(weights["shared.weight"].T),
    }


def _layer_tensors(weights: Weights, names: list[str]) -> Weights:
    """Rounds each linear layer to 8 bits, with a scale for each of its outputs. A norm stays in floating point."""
    tensors: dict[str, NDArray[Any]] = {}
    for name in names:
        layer = name.removesuffix(".weight")
        if layer.endswith("relative_attention_bias"):
            continue  # The position bias is an input of the graph, since its size depends on the text.
        values = _floats(weights[name])
        if layer.endswith("layer_norm"):
            tensors[name] = values
            continue
        scales = np.abs(values).max(axis=1) / np.float32(_LARGEST_WEIGHT)
        rounded = np.rint(values / scales[:, None]).astype(np.int8)
        tensors[f"{layer}.rounded"] = np.ascontiguousarray(rounded.T)
        tensors[f"{layer}.scales"] = scales
    return tensors


def _floats(values: NDArray[Any]) -> NDArray[np.float32]:
    return np.ascontiguousarray(values, np.float32)
