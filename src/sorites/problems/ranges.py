"""Parses ranges of whole numbers, as a command line or a harness's settings give them."""

import re

from sorites.errors import SoritesError


def depth_range(text: str | int | None) -> range | None:
    return None if text is None else number_range(text)


def number_range(text: str | int) -> range:
    """Returns the range that a value such as 3 or "3-5" stands for, including both ends."""
    found = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", str(text).strip())
    if not found or not (numbers := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise SoritesError(f"give a number or a range of them, such as 5 or 5-8, and not '{text}'")
    return numbers
