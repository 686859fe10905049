"""Writes problems and proofs in the subword tokens of a pretrained model."""

import re
from collections.abc import Sequence
from typing import Any

from sorites.errors import LimitError
from sorites.neural.prover.text import SEPARATOR
from sorites.prooftree.tree import HYPOTHESIS, label_name


class SubwordText:
    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        self.end: int = tokenizer.eos_token_id
        self._spellings: dict[str, list[int]] = {}

    def _tokens(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True, verbose=False))

    def context(self, question: str, sentences: Sequence[str]) -> list[int]:
        parts = [f"{label_name(label)} {text}" for label, text in [(HYPOTHESIS, question), *enumerate(sentences, 1)]]
        tokens = self._tokens(" ".join([*parts, SEPARATOR]))
        if self.tokenizer.unk_token_id in tokens:  # Two names could then look the same.
            raise LimitError("it has characters that this model's tokenizer lacks")
        return tokens

    def spell(self, symbol: str) -> Sequence[int]:
        if symbol not in self._spellings:
            self._spellings[symbol] = self._tokens(f" {symbol}")
        return self._spellings[symbol]

    def symbols(self, tokens: Sequence[int]) -> list[str]:
        return re.findall(r"[()#&]|[^\s()#&]+", self.tokenizer.decode(list(tokens)))
