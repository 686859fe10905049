"""Reads and writes the folder of a looped network, which holds its card and its weights."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from sorites.errors import FileError
from sorites.files import replacing
from sorites.neural.folders import BUNDLED, opening, read_card, write_card
from sorites.neural.looped.network import SHAPES, Floats, LoopedNetwork

BUNDLED_LOOPED = BUNDLED / "looped"
KIND = "looped"
WEIGHTS = "weights.safetensors"


def load_network(folder: Path) -> LoopedNetwork:
    read_card(folder, KIND)
    with opening(folder):
        weights = {name: value.astype(np.float32) for name, value in load_file(folder / WEIGHTS).items()}
    if {name: value.shape for name, value in weights.items()} != SHAPES:
        raise FileError(f"{folder}: its {WEIGHTS} belongs to another model")
    if not all(np.isfinite(value).all() for value in weights.values()):
        raise FileError(f"{folder}: its {WEIGHTS} holds values that are not numbers")
    return LoopedNetwork(weights)


def save_network(folder: Path, weights: Mapping[str, Floats]) -> None:
    with replacing(folder / WEIGHTS) as scratch:
        scratch.write_bytes(save(dict(weights)))
    write_card(folder, KIND, {})
