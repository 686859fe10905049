"""Reduces words to the crude stems that the bundled models were trained with, and which therefore must not change."""

import re
from functools import lru_cache

_SPELT_OUT = {"cannot": "can not", "can't": "can not", "n't": " not"}


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    if word in ("has", "does"):
        return "have" if word == "has" else "do"
    word = re.sub(r"(?<=..[^s])s$", "", word)
    return re.sub(r"(ch|sh|ss|[xzo])e$", r"\1", re.sub(r"ie$", "y", word))


def spelt_out(text: str) -> str:
    """Returns `text` with "not" as a word of its own."""
    text = text.replace("’", "'")
    for contraction, spelt in _SPELT_OUT.items():
        text = re.sub(contraction, spelt, text, flags=re.IGNORECASE)
    return text
