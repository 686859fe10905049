"""Fits a run to its machine: the precision, the number of workers, and what to say when memory runs out."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from sorites.errors import SoritesError
from sorites.neural.training.precision import Precision
from sorites.neural.training.task import Schedule
from sorites.parallel import cores

_MOST_WORKERS = 8
# cuDNN's attention is left out. It plans anew for each shape, and every token of a validation has a new one.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


def uses_bf16(precision: Precision, device: torch.device) -> bool:
    """Raises SoritesError if bf16 is asked for on a GPU that lacks it. A CPU that lacks it is only slow."""
    if device.type != "cuda":
        return precision is Precision.BF16
    is_supported = torch.cuda.is_bf16_supported(including_emulation=False)
    if precision is Precision.BF16 and not is_supported:
        raise SoritesError("this GPU has no bf16; use --precision fp32")
    return is_supported and precision is not Precision.FP32


@contextmanager
def arithmetic(device: torch.device, is_bf16: bool) -> Iterator[None]:
    """Chooses the precision and the kernels of a forward pass."""
    with torch.autocast(device.type, torch.bfloat16, enabled=is_bf16), sdpa_kernel(_ATTENTION):
        yield


def default_workers(device: torch.device, processes: int) -> int:
    """Returns how many workers keep a GPU fed. On a CPU they would only take cores from the model."""
    return max(1, min(_MOST_WORKERS, cores() // processes - 1)) if device.type == "cuda" else 0


@contextmanager
def within_memory(schedule: Schedule, processes: int) -> Iterator[None]:
    """Turns a lack of memory into a SoritesError that names the next --accumulate to try."""
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        # PyTorch's allocator for the CPU raises a plain RuntimeError.
        if not isinstance(error, torch.OutOfMemoryError | MemoryError) and "DefaultCPUAllocator" not in str(error):
            raise
        share = schedule.batch_size // processes
        larger = next((count for count in range(schedule.accumulate + 1, share + 1) if share % count == 0), None)
        if larger is None:
            raise SoritesError(
                "out of memory, even with one example at a time; use a smaller model or shorter problems"
            ) from error
        raise SoritesError(
            f"out of memory; the same command with --accumulate {larger} needs less, and resumes the run"
        ) from error
