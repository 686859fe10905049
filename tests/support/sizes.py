"""Shares a test between `make test`, which runs it at a quick size, and `make test-slow`, which runs it in full."""

import pytest


def sized(quick, full):
    """Runs a test twice, with each of these values as its argument `size`. Only the second run is marked slow."""
    runs = [pytest.param(quick, id="quick"), pytest.param(full, id="full", marks=pytest.mark.slow)]
    return pytest.mark.parametrize("size", runs)


def slow(*values, id=None):
    """Returns one case for `pytest.mark.parametrize` that is left to `make test-slow`."""
    return pytest.param(*values, id=id, marks=pytest.mark.slow)
