"""A reader that is not sure of itself puts sentences into English that the grammar reads, and shows what it did."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sorites.compile.driver import read_sentences
from sorites.compile.reading import Reading
from sorites.document.sentences import Sentence
from sorites.errors import ReadError
from sorites.logic import World
from sorites.printable import printable_line

if TYPE_CHECKING:
    from sorites.compile.withheld import Withheld


class Guessed(NamedTuple):
    """A sentence as it was written, and as it was taken."""

    line: int
    text: str
    reading: str
    confidence: float | None  # a language model gives none
    ignored: tuple[str, ...]  # words such as "some" and "usually", which the reading leaves out

    @property
    def caution(self) -> str:
        ignored = f", that ignores {', '.join(map(repr, self.ignored))}" if self.ignored else ""
        if self.confidence is None:
            return f"a model's rewrite{ignored}"
        return f"a guess, with confidence {min(self.confidence, 0.99):.2f}{ignored}"  # never rounded up to 1


class Rewording(NamedTuple):
    written: Sentence
    guess: Guessed | None = None  # without one, the grammar reads the sentence itself
    parts: tuple[str, ...] = ()  # the sentences of the guess, if it may have several
    withheld: "Withheld | None" = None  # if the reader is too unsure of it
    warning: str = ""

    @property
    def sentences(self) -> list[Sentence]:
        if self.guess is None:
            return [self.written]
        texts = self.parts or [self.guess.reading]
        return [self.written._replace(text=text, places=self.written.places[:1], label="", lists=()) for text in texts]


class Guesser(Protocol):
    def joined(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """With each sentence that only carries on from the one before it made part of that one."""

    def reword(self, sentences: Sequence[Sentence], world: World) -> list[Rewording]:
        """One for each sentence. Raises ReadError, with each that it can neither read nor withhold."""


def read_with(guesser: Guesser | None, sentences: Sequence[Sentence], world: World) -> tuple[Reading, list[Rewording]]:
    """The reading's sentences are those of the rewordings, in order."""
    if guesser is None:
        return read_sentences(sentences, world), []
    rewordings = guesser.reword(sentences, world)
    taken = [part.blank() if one.withheld else part for one in rewordings for part in one.sentences]
    try:
        reading = read_sentences(taken, world)
    except ReadError as error:
        written = {
            part.text: f"in this guess at '{one.written.text}', "
            for one in rewordings
            if one.guess
            for part in one.sentences
        }
        raise ReadError(
            replace(one, reason=written.get(one.sentence, "") + one.reason) for one in error.refusals
        ) from None
    return replace(reading, withheld=[one.withheld for one in rewordings if one.withheld]), rewordings


def for_review(rewordings: Sequence[Rewording]) -> Iterator[str]:
    """The rulebook as it was taken, with each original in a comment above its rewrite. The grammar alone reads it."""
    for rewording in rewordings:
        if guess := rewording.guess:
            yield from (f"// {printable_line(rewording.written.source)}: {guess.text}", f"// {guess.caution}:")
        elif rewording.withheld:
            yield f"// {printable_line(rewording.written.source)} was not read; put it plainly:"
        yield from (sentence.text for sentence in rewording.sentences)
