"""Writes problems and proofs as a model's tokens."""

import re
from collections.abc import Sequence
from typing import Protocol

from sorites.english.lexicon import inflection
from sorites.errors import LimitError
from sorites.neural.rewriter.model import Rewriter
from sorites.neural.rewriter.tags import PLAIN_WORDS
from sorites.neural.stemming import spelt_out, stem
from sorites.prooftree.tree import HYPOTHESIS, label_name

SEPARATOR = "[SEP]"
VOCABULARY = "vocab.txt"


class Text(Protocol):
    @property
    def end(self) -> int:
        """The token that ends an input or an output."""

    def context(self, question: str, sentences: Sequence[str]) -> list[int]:
        """Returns the tokens of all that comes before the proof. Raises LimitError if the model cannot take them."""

    def spell(self, symbol: str) -> Sequence[int]:
        """Returns the tokens of one symbol of a proof."""

    def symbols(self, tokens: Sequence[int]) -> list[str]: ...


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[.,]", spelt_out(text.lower()))


def stems(text: str) -> list[str]:
    return [stem(word) for word in _words(text)]


class WordText:
    """Gives each word one token. Words outside the vocabulary become w1, w2, ... in order of first appearance.

    With `irregular_plurals`, a plural such as "mice" takes the token of its singular, if the problem has that too.
    With a `rewriter`, each sentence is first put into plain wording, in which every name and predicate is a stand-in.
    """

    def __init__(
        self, vocabulary: Sequence[str], irregular_plurals: bool = False, rewriter: Rewriter | None = None
    ) -> None:
        self.vocabulary, self.irregular_plurals, self.rewriter = vocabulary, irregular_plurals, rewriter
        self._numbers = {token: number for number, token in enumerate(vocabulary)}
        self._words = PLAIN_WORDS if rewriter else frozenset(vocabulary[self._numbers["."] :])
        self.stand_ins = [self._numbers[token] for token in vocabulary if re.fullmatch(r"w\d+", token)]
        self.markers = [self._numbers[token] for token in vocabulary if re.fullmatch(r"sent\d+", token)]
        self.end = self._numbers["</s>"]

    def context(self, question: str, sentences: Sequence[str]) -> list[int]:
        if len(sentences) > len(self.markers):
            raise LimitError(f"there are {len(sentences)} sentences, and this model takes {len(self.markers)}")
        if self.rewriter:
            question, *sentences = self.rewriter.rewrite(question, sentences)
        numbers = self.numbering(question, sentences)
        tokens = []
        for label, text in [(HYPOTHESIS, question), *enumerate(sentences, 1)]:
            tokens += [self._numbers[label_name(label)], *map(numbers.__getitem__, stems(text))]
        return [*tokens, self._numbers[SEPARATOR]]

    def numbering(self, question: str, sentences: Sequence[str]) -> dict[str, int]:
        """Returns the token of each stem in a problem."""
        words = dict.fromkeys(word for text in (question, *sentences) for word in _words(text))
        singulars = self._singulars(list(words)) if self.irregular_plurals else {}
        found = dict.fromkeys(singulars.get(root, root) for root in map(stem, words))
        # The stemmer leaves "wumpu" of "wumpus" and "wumpuse" of "wumpuses".
        unknown = {root: re.sub(r"(?<=.u)se?$", "", root) for root in found if root not in self._words}
        distinct = list(dict.fromkeys(unknown.values()))
        if len(distinct) > len(self.stand_ins):
            limit = len(self.stand_ins)
            raise LimitError(f"{len(distinct)} words are outside this model's vocabulary, and it takes {limit} such")
        stand_ins = dict(zip(distinct, self.stand_ins, strict=False))
        numbers = {root: stand_ins[unknown[root]] if root in unknown else self._numbers[root] for root in found}
        return numbers | {plural: numbers[singular] for plural, singular in singulars.items()}

    def _singulars(self, words: Sequence[str]) -> dict[str, str]:
        """Maps the stem of each irregular plural among `words` to that of its singular, if that is there too."""
        present, singulars = set(words), {}
        for word in words:
            singular = inflection.plural_noun(word)
            if singular is None or singular.text not in present:
                continue
            pair = stem(word), stem(singular.text)
            if pair[0] != pair[1] and not self._words.issuperset(pair):  # The model knows "people" and "person".
                singulars[pair[0]] = pair[1]
        return {plural: singular for plural, singular in singulars.items() if singular not in singulars}

    def spell(self, symbol: str) -> Sequence[int]:
        return [self._numbers[symbol]]

    def symbols(self, tokens: Sequence[int]) -> list[str]:
        return [self.vocabulary[token] for token in tokens]
