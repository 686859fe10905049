"""Turns the tags of a sentence's words into a guess at its reading."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sorites.english.lexicon.words import FUNCTION_WORDS

MAX_TOKENS = 128
_ASIDE_RECURS = 0.05  # how often a word that is only an aside is also another sentence's attribute
_CERTAIN = 1e12  # odds that outweigh any probability that the tagger gives


class SentenceKind(IntEnum):
    FACTS = 0
    RULE = 1
    OTHER = 2  # a relation, an alternative, a number: anything but attributes


class WordRole(IntEnum):
    NONE = 0
    NAME = 1
    ATTRIBUTE = 2  # stated of the name, or a condition of the rule
    CONCLUSION = 3


class EncodedSentence(NamedTuple):
    words: list[str]
    ids: list[int]
    capitals: list[int]  # given as token types, since the encoder sees only lower case
    starts: list[int]  # each word's first token


class Tags(NamedTuple):
    """Holds the probabilities of each kind of sentence, of each word's roles, and that each word is denied."""

    words: Sequence[str]
    kinds: NDArray[np.float64]
    roles: NDArray[np.float64]
    denials: NDArray[np.float64]
    reverses_conclusion: bool = False  # whether the words were tagged in place of a sentence about nobody


class Guess(NamedTuple):
    """Holds attributes of `name` or, without a name, the conditions of a rule and then its conclusion.

    This is what the tagger makes of a sentence. A `Template` is a sentence with its gold reading, to learn from.
    """

    name: str
    attributes: tuple[str, ...]
    denied: frozenset[str]
    confidence: float

    @property
    def english(self) -> str:
        """The guess as a sentence that the grammar reads."""
        claims = [f"not {word}" if word in self.denied else word for word in self.attributes]
        if self.name:
            return f"{self.name} is {' and is '.join(claims)}."
        return f"If someone is {' and is '.join(claims[:-1])}, then they are {claims[-1]}."


def encode(tokenizer: Tokenizer, sentence: str) -> EncodedSentence:
    # "Well-read" stays one attribute, though the tokenizer splits it.
    words = re.findall(r"[^\W_]+(?:-[^\W_]+)*|\S", sentence)
    encoding = tokenizer.encode(words, is_pretokenized=True)
    owners = encoding.word_ids
    kept = sorted({owner for owner in owners if owner is not None})
    capitals = [int(owner is not None and words[owner][0].isupper()) for owner in owners]
    return EncodedSentence(
        [words[owner] for owner in kept], encoding.ids, capitals, [owners.index(owner) for owner in kept]
    )


def best_guess(tags: Tags, odds: Callable[[str], float] = lambda _: 1.0) -> Guess | None:
    """Returns the likeliest well-formed reading, if any. `odds` weighs each word's claim to be an attribute."""
    places: dict[str, list[int]] = {}
    for place, word in enumerate(tags.words):
        places.setdefault(word.lower(), []).append(place)
    kind = SentenceKind.FACTS if tags.kinds[SentenceKind.FACTS] > tags.kinds[SentenceKind.RULE] else SentenceKind.RULE
    pivot = WordRole.NAME if kind is SentenceKind.FACTS else WordRole.CONCLUSION
    # A word has one role, however often it occurs.
    weights = {
        word: tags.roles[found].mean(axis=0) * [1, 1, odds(word), odds(word)]
        for word, found in places.items()
        if word[0].isalpha() and word not in FUNCTION_WORDS
    }
    plain = {word: weight[WordRole.NONE] + weight[WordRole.ATTRIBUTE] for word, weight in weights.items()}
    # Exactly one word is the name or the conclusion, so the words compete for that role.
    claims = {
        word: weight[pivot] / plain[word]
        for word, weight in weights.items()
        if kind is SentenceKind.RULE or tags.words[places[word][0]][0].isupper()
    }
    if not claims:
        return None
    chosen = max(claims, key=claims.__getitem__)
    stated = {word: weight[WordRole.ATTRIBUTE] / plain[word] for word, weight in weights.items() if word != chosen}
    others = [word for word, chance in stated.items() if chance > 0.5]
    if not others:
        return None
    attributes = tuple(others if kind is SentenceKind.FACTS else [*others, chosen])
    denials = {word: tags.denials[places[word]].mean() for word in attributes}
    if tags.reverses_conclusion and kind is SentenceKind.RULE:
        denials[chosen] = 1 - denials[chosen]
    choices = [max(chance, 1 - chance) for chance in (*stated.values(), *denials.values())]
    confidence = tags.kinds[kind] * claims[chosen] / sum(claims.values()) * np.prod(choices)
    name = tags.words[places[chosen][0]] if kind is SentenceKind.FACTS else ""
    return Guess(name, attributes, frozenset(word for word in denials if denials[word] > 0.5), float(confidence))


def guess_among(tags: Tags, vocabulary: Collection[str]) -> Guess | None:
    """Returns the likeliest reading whose attributes are just those words of `vocabulary` that the sentence has."""
    guess = best_guess(tags, lambda word: _CERTAIN if word in vocabulary else 0)
    if guess is None or guess.name:
        return guess
    # "Big, kind people are wealthy" must not turn into a rule from big to kind because "wealthy" is not listed.
    concluding = tags.roles[:, WordRole.CONCLUSION]
    listed = max(chance for word, chance in zip(tags.words, concluding, strict=True) if word.lower() in vocabulary)
    return guess._replace(confidence=guess.confidence * float(listed / max(concluding.max(), 0.5)))


def guesses_in_context(sentences: Sequence[Tags]) -> list[Guess | None]:
    """Returns a guess for each sentence, taking a word that no other sentence uses as less likely to be an attribute.

    How much that counts depends on how much this rulebook does reuse them.
    """
    alone = [set(guess.attributes) if guess else set() for guess in map(best_guess, sentences)]
    uses = Counter(word for attributes in alone for word in attributes)
    unique = (sum(count == 1 for count in uses.values()) + 1) / (uses.total() + 2)

    def reconsidered(tags: Tags, own: set[str]) -> Guess | None:
        def odds(word: str) -> float:
            recurs = uses[word] > (word in own)
            return (1 - unique) / _ASIDE_RECURS if recurs else unique / (1 - _ASIDE_RECURS)

        return best_guess(tags, odds)

    return list(map(reconsidered, sentences, alone))
