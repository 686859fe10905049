"""Writes problems and proofs as a model's tokens."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from sorites.english.lexicon import inflection
from sorites.errors import LimitError
from sorites.prooftree.tree import HYPOTHESIS, label_name

SEPARATOR = "[SEP]"
VOCABULARY = "vocab.txt"

_SPELT_OUT = {"cannot": "can not", "can't": "can not", "n't": " not"}


class Text(Protocol):
    @property
    def end(self) -> int:
        """The token that ends an input or an output."""

    def context(self, question: str, sentences: Sequence[str]) -> list[int]:
        """Returns the tokens of all that comes before the proof. Raises LimitError if the model cannot take them."""

    def spell(self, symbol: str) -> Sequence[int]:
        """Returns the tokens of one symbol of a proof."""

    def symbols(self, tokens: Sequence[int]) -> list[str]: ...


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    """Returns a crude stem of `word`. It must not change, since the bundled model was trained with it."""
    if word in ("has", "does"):
        return "have" if word == "has" else "do"
    word = re.sub(r"(?<=..[^s])s$", "", word)
    return re.sub(r"(ch|sh|ss|[xzo])e$", r"\1", re.sub(r"ie$", "y", word))


def _words(text: str) -> list[str]:
    text = text.lower().replace("’", "'")
    for contraction, spelt in _SPELT_OUT.items():
        text = text.replace(contraction, spelt)
    return re.findall(r"[^\W_]+|[.,]", text)


def stems(text: str) -> list[str]:
    return [_stem(word) for word in _words(text)]


class WordText:
    """Gives each word one token. Words outside the vocabulary become w1, w2, ... in order of first appearance.

    With `irregular_plurals`, a plural such as "mice" takes the token of its singular, if the problem has that too.
    """

    def __init__(self, vocabulary: Sequence[str], irregular_plurals: bool = False) -> None:
        self.vocabulary, self.irregular_plurals = vocabulary, irregular_plurals
        self._numbers = {token: number for number, token in enumerate(vocabulary)}
        self._words = frozenset(vocabulary[self._numbers["."] :])
        self.stand_ins = [self._numbers[token] for token in vocabulary if re.fullmatch(r"w\d+", token)]
        self.markers = [self._numbers[token] for token in vocabulary if re.fullmatch(r"sent\d+", token)]
        self.end = self._numbers["</s>"]

    def context(self, question: str, sentences: Sequence[str]) -> list[int]:
        if len(sentences) > len(self.markers):
            raise LimitError(f"there are {len(sentences)} sentences, and this model takes {len(self.markers)}")
        numbers = self.numbering(question, sentences)
        tokens = []
        for label, text in [(HYPOTHESIS, question), *enumerate(sentences, 1)]:
            tokens += [self._numbers[label_name(label)], *map(numbers.__getitem__, stems(text))]
        return [*tokens, self._numbers[SEPARATOR]]

    def numbering(self, question: str, sentences: Sequence[str]) -> dict[str, int]:
        """Returns the token of each stem in a problem."""
        words = dict.fromkeys(word for text in (question, *sentences) for word in _words(text))
        singulars = self._singulars(list(words)) if self.irregular_plurals else {}
        found = dict.fromkeys(singulars.get(stem, stem) for stem in map(_stem, words))
        # The stemmer leaves "wumpu" of "wumpus" and "wumpuse" of "wumpuses".
        unknown = {stem: re.sub(r"(?<=.u)se?$", "", stem) for stem in found if stem not in self._words}
        distinct = list(dict.fromkeys(unknown.values()))
        if len(distinct) > len(self.stand_ins):
            limit = len(self.stand_ins)
            raise LimitError(f"{len(distinct)} words are outside this model's vocabulary, and it takes {limit} such")
        stand_ins = dict(zip(distinct, self.stand_ins, strict=False))
        numbers = {stem: stand_ins[unknown[stem]] if stem in unknown else self._numbers[stem] for stem in found}
        return numbers | {plural: numbers[singular] for plural, singular in singulars.items()}

    def _singulars(self, words: Sequence[str]) -> dict[str, str]:
        """Maps the stem of each irregular plural among `words` to that of its singular, if that is there too."""
        present, singulars = set(words), {}
        for word in words:
            singular = inflection.plural_noun(word)
            if singular is None or singular.text not in present:
                continue
            pair = _stem(word), _stem(singular.text)
            if pair[0] != pair[1] and not self._words.issuperset(pair):  # The model knows "people" and "person".
                singulars[pair[0]] = pair[1]
        return {plural: singular for plural, singular in singulars.items() if singular not in singulars}

    def spell(self, symbol: str) -> Sequence[int]:
        return [self._numbers[symbol]]

    def symbols(self, tokens: Sequence[int]) -> list[str]:
        return [self.vocabulary[token] for token in tokens]
