"""Pads batches and chooses the device for PyTorch."""

from collections.abc import Sequence

import torch

# A GPU's kernels are fastest at such widths, and few widths keep its memory from fragmenting. A CPU gains nothing.
MULTIPLES = {"cuda": 64}


def padded(rows: Sequence[Sequence[int]], filler: int, device: torch.device, width: int = 0) -> torch.Tensor:
    """Returns the rows as one tensor, which is as wide as the longest of them or as `width`, whichever is more."""
    width = max(width, *map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)


def aligned(rows: Sequence[Sequence[int]], filler: int, device: torch.device, positions: int | None) -> torch.Tensor:
    """Pads the rows to a width that suits `device`, but not past the `positions` that the model has, if it says."""
    multiple = MULTIPLES.get(device.type, 1)
    width = -(-max(map(len, rows)) // multiple) * multiple
    return padded(rows, filler, device, min(width, positions or width))


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
