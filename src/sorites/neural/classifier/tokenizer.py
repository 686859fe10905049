"""Builds BERT's own tokenizer over a vocabulary of whole words."""

from collections.abc import Iterable
from typing import Any

from transformers import AddedToken, BertTokenizer

from sorites.errors import SoritesError

LONGEST = 1280  # 30 facts, 120 rules of three conditions and a query come to 1,207 such tokens
_SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")


def word_tokenizer(words: Iterable[str]) -> Any:
    tokens = list(dict.fromkeys([*_SPECIAL, *words]))
    vocabulary = {token: index for index, token in enumerate(tokens)}
    tokenizer: Any = BertTokenizer(vocab=vocabulary, strip_accents=False, model_max_length=LONGEST)
    # BERT would split "well-read" at its hyphen.
    split = [word for word in tokens if tokenizer.tokenize(word) != [word]]
    tokenizer.add_tokens([AddedToken(word, single_word=True, normalized=True) for word in split])
    for word in split:
        if tokenizer.encode(word, add_special_tokens=False) != [vocabulary[word]]:
            raise SoritesError(f"BERT's tokenizer cannot keep '{word}' as one word")
    return tokenizer
