"""The learned reader: the tagger's guesses, held to a threshold."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from sorites.english.guesses import Guessed, Rewording
from sorites.english.reading import is_sentence
from sorites.english.sentences import Sentence
from sorites.errors import FileError, LimitError, ReadError, Refusal
from sorites.neural.folders import BUNDLED, CARD
from sorites.neural.reader.tagger import Tagger
from sorites.neural.reader.tags import Kind, best_guess, guesses_in_context

MIN_CONFIDENCE = 0.25

_PRONOUN = re.compile(r"(?i)\b(he|she|his|him|her|himself|herself)\b")
_ADVICE = "Put it plainly: 'Bob is big and is kind.' 'If someone is big and is kind, then they are nice.'"


class LearnedReader:
    def __init__(self, tagger: Tagger, min_confidence: float = MIN_CONFIDENCE) -> None:
        self._tag, self._min_confidence = lru_cache(maxsize=1 << 16)(tagger.tag), min_confidence

    @classmethod
    def load(cls, name: str, min_confidence: float | None = None) -> "LearnedReader":
        folder = BUNDLED / "reader" if name == "learned" else Path(name)
        if not (folder / CARD).is_file():
            raise FileError(f"{name}: a reader is 'grammar', 'learned', or a folder from `sorites train reader`")
        return cls(Tagger.load(folder), MIN_CONFIDENCE if min_confidence is None else min_confidence)

    def joined(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """As in "Bob is big. He is kind too.", on one line."""
        passages: list[Sentence] = []
        for sentence in sentences:
            if passages and self._carries_on(passages[-1], sentence):
                passages[-1] = passages[-1]._replace(text=f"{passages[-1].text} {sentence.text}")
            else:
                passages.append(sentence)
        return passages

    def _carries_on(self, before: Sentence, sentence: Sentence) -> bool:
        if before.places[-1][1] != sentence.line or not _PRONOUN.search(sentence.text):
            return False
        try:
            earlier, own = (best_guess(self._tag(one.text)) for one in (before, sentence))
        except LimitError:
            return False
        if earlier is None or not earlier.name:
            return False
        return own is None or own.confidence < 0.5 or own.name == earlier.name

    def reword(self, sentences: Sequence[Sentence]) -> list[Rewording]:
        tagged, rewordings, refusals = {}, [], []
        for sentence in sentences:
            try:
                tagged[sentence] = self._tag(sentence.text)
            except LimitError as error:
                refusals.append(_refusal(sentence, str(error)))
        guesses = dict(zip(tagged, guesses_in_context(list(tagged.values())), strict=True))
        for sentence in filter(tagged.__contains__, sentences):
            guess = guesses[sentence]
            declined = guess is None or tagged[sentence].kinds.argmax() == Kind.OTHER
            if declined and is_sentence(sentence.text):
                rewordings.append(Rewording(sentence))
            elif guess is None:
                refusals.append(_refusal(sentence, "neither the learned reader nor the grammar can read it"))
            elif guess.confidence < self._min_confidence:
                doubt = f"has confidence {guess.confidence:.2f}, and it needs {self._min_confidence:.2f}"
                refusals.append(_refusal(sentence, f"the learned reader's best guess, '{guess.english}', {doubt}"))
            else:
                guessed = Guessed(sentence.line, sentence.text, guess.english, guess.confidence)
                rewordings.append(Rewording(sentence, guessed))
        if refusals:
            raise ReadError(sorted(refusals, key=lambda refusal: (refusal.line, refusal.column)))
        return rewordings


def _refusal(sentence: Sentence, reason: str) -> Refusal:
    return Refusal(sentence.text, *sentence.place(0), 0, reason, _ADVICE)
