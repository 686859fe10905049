"""The way in: read a rulebook, and ask it questions."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sorites.english.guesses import Guessed, Guesser, read_with
from sorites.english.reading import Reading, split
from sorites.english.sentences import Sentence
from sorites.errors import ReadError, SoritesError
from sorites.logic import World
from sorites.proof.kernel import judge
from sorites.proposals import review
from sorites.reasoners import choose_prover, choose_reader
from sorites.verdict import Verdict
from sorites.verdict.checked import Checked

if TYPE_CHECKING:
    from sorites.reasoners import Model


class Rulebook:
    """Made by `read`. It is solved once, at the first question."""

    def __init__(
        self, sentences: Sequence[Sentence], world: World, prover: "Model | None", reader: Guesser | None
    ) -> None:
        self._sentences = sentences if reader is None else reader.joined(sentences)
        self._world, self._prover = world, prover
        self.guesses: list[Guessed] = []  # how the learned reader took each sentence that it reworded
        self._reading: Reading | ReadError
        try:
            self._reading, self.guesses = read_with(reader, self._sentences, world)
        except ReadError as error:
            if prover is None:
                raise
            self._reading = error  # a neural prover needs no reading, but then nothing can check it

    def __repr__(self) -> str:
        return f"<Rulebook of {len(self._sentences)} sentences, {self._world} world>"

    @property
    def warnings(self) -> list[str]:
        """Conditions that nothing states or concludes, with the nearest wording that does occur."""
        return [] if isinstance(self._reading, ReadError) else self._reading.warnings()

    def prove(self, question: str) -> Verdict:
        """Takes a statement or a yes/no question. Raises ReadError if it cannot be read one way."""
        if self._prover is not None:
            return review(self._prover, self._sentences, self._world, self._reading, question, bool(self.guesses))
        assert isinstance(self._reading, Reading)
        inquiry = self._reading.ask(question)
        proof = inquiry.setting.prover.prove(inquiry.question)
        # The answer is the kernel's own: the prover only proposes the steps.
        answer = judge(inquiry.setting.theory, inquiry.question, proof)
        return Verdict(question, answer, proof, True, Checked(inquiry, question, answer, proof, bool(self.guesses)))


def read(
    text: str,
    world: str = "closed",
    *,
    prover: str | os.PathLike[str] = "exact",
    reader: str | os.PathLike[str] = "grammar",
) -> Rulebook:
    """Raises ReadError, which lists every sentence that cannot be read."""
    if world not in list(World):
        raise SoritesError(f"the world is 'closed' or 'open', not {world!r}")
    return Rulebook(split(text), World(world), choose_prover(os.fspath(prover)), choose_reader(os.fspath(reader)))
