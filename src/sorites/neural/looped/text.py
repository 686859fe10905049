"""Turns a problem's English into the looped network's input, and refuses English that the network never learned."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorites.english.lexicon.words import FUNCTION_WORDS, REFUSED
from sorites.errors import LimitError
from sorites.logic import World
from sorites.problems.problem import ProblemStatement
from sorites.problems.simplelogic.puzzle import WORD

Indices = NDArray[np.int64]

# These are the only tokens with embeddings. Stored weights depend on their order.
TOKENS = ("alice", "is", "if", "and", ",", ".", "?")
_TOKEN_NUMBERS = {token: number for number, token in enumerate(TOKENS)}
_TOKEN = re.compile(rf"{WORD}|\S")
# A sentence's form has `_` for each word that is not in TOKENS. It only decides what is refused.
_FACT = "alice is _ ."
_FORMS = re.compile(r"alice is _ \.|if _( and _)* , _ \.")
_QUOTED = 80  # characters


class Mentions(NamedTuple):
    """Lists each place where a content word stands, in the order of the text.

    The question is put about every word, as a further sentence each, so that no word's state depends on being asked.
    """

    word: Indices
    sentence: Indices  # from 0
    before: Indices  # the token on its left
    after: Indices


class Encoded(NamedTuple):
    words: Sequence[str]  # by number; the network does not see them
    mentions: Mentions
    query: int


def encode(asked: ProblemStatement) -> Encoded:
    """Returns the network's input for a problem. Raises LimitError for one that is not in SimpleLogic's English."""
    if asked.world is not World.CLOSED:
        raise LimitError("the looped prover takes only the closed world")
    sentences = [_tokens(text) for text in asked.sentences]
    for text, tokens in zip(asked.sentences, sentences, strict=True):
        if not _FORMS.fullmatch(_form(tokens)):
            raise LimitError(f"the looped prover reads only 'Alice is A.' and 'If A and B, C.', and not {_quote(text)}")
    question = _tokens(asked.question)
    if _form(question) != _FACT:
        raise LimitError(f"the looped prover answers only whether 'Alice is A.', and not {_quote(asked.question)}")
    words = list(dict.fromkeys(_content(token for tokens in (question, *sentences) for token in tokens)))
    for word in words:
        if word in FUNCTION_WORDS or word in REFUSED or word.isdigit():
            raise LimitError(f"the looped prover takes every word for a plain adjective, and '{word}' is not one")
    questions = [["alice", "is", word, "?"] for word in words]
    return Encoded(words, _mentions([*sentences, *questions], words), query=0)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def _content(tokens: Iterable[str]) -> list[str]:
    return [token for token in tokens if token not in _TOKEN_NUMBERS]


def _form(tokens: Sequence[str]) -> str:
    # A stray mark becomes `#`, which no form has.
    return " ".join([token if token in _TOKEN_NUMBERS else "_" if token[0].isalnum() else "#" for token in tokens])


def _quote(text: str) -> str:
    return f"'{text}'" if len(text) <= _QUOTED else f"'{text[:_QUOTED]}...'"


def _mentions(sentences: Sequence[Sequence[str]], words: Sequence[str]) -> Mentions:
    numbers = {word: number for number, word in enumerate(words)}
    rows = [
        (numbers[token], sentence, _TOKEN_NUMBERS[tokens[place - 1]], _TOKEN_NUMBERS[tokens[place + 1]])
        for sentence, tokens in enumerate(sentences)
        for place, token in enumerate(tokens)
        if token in numbers
    ]
    return Mentions(*np.array(rows, np.int64).T)
