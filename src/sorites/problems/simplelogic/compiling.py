"""Compiles the samplers with Numba, and keeps its cache from outliving the sources."""

from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from types import FunctionType
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    # Numba checks only the function's own file, though it compiles in the helpers and constants of others. It names
    # its cache files after the function, so a copy that is named after all the sources gets files of its own.
    named = FunctionType(function.__code__, function.__globals__, function.__name__, function.__defaults__)
    named.__qualname__ = f"{function.__qualname__}_{_digest()}"
    try:
        return cast(F, numba.njit(cache=True)(named))
    except RuntimeError:  # There is nowhere to write the cache.
        return cast(F, numba.njit(named))


@cache
def _digest() -> str:
    """Returns a hash of this package's sources. Compiled code uses nothing from the rest of Sorites."""
    sources = sorted((one.name, one.read_bytes()) for one in files(__package__).iterdir() if one.name.endswith(".py"))
    return blake2b(repr(sources).encode(), digest_size=6).hexdigest()
