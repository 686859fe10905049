"""The way in: read a rulebook, and ask it questions."""

from sorites.english.reading import Reading, split
from sorites.errors import SoritesError
from sorites.logic import World
from sorites.proof.kernel import judge
from sorites.verdict import Verdict


class Rulebook:
    """Made by `read`. It is solved once, at the first question."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading

    def __repr__(self) -> str:
        return f"<Rulebook of {len(self._reading.sentences)} sentences, {self._reading.world} world>"

    @property
    def warnings(self) -> list[str]:
        """Conditions that nothing states or concludes, with the nearest wording that does occur."""
        return self._reading.warnings()

    def prove(self, question: str) -> Verdict:
        """Takes a statement or a yes/no question. Raises ReadError if it cannot be read one way."""
        inquiry = self._reading.ask(question)
        proof = inquiry.setting.prover.prove(inquiry.question)
        # The answer is the kernel's own: the prover only proposes the steps.
        answer = judge(inquiry.setting.theory, inquiry.question, proof)
        return Verdict(question, answer, proof, checked=True, _inquiry=inquiry)


def read(text: str, world: str = "closed") -> Rulebook:
    """Raises ReadError, which lists every sentence that cannot be read."""
    if world not in list(World):
        raise SoritesError(f"the world is 'closed' or 'open', not {world!r}")
    return Rulebook(Reading(split(text), World(world)))
