"""Wraps a user's Python function as a reasoner."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sorites.errors import ProofError, SoritesError
from sorites.logic import Answer
from sorites.problems.problem import Problem
from sorites.prooftree.codec import decode
from sorites.scoring.reasoner import Attempt

Function = Callable[[list[str], str], Any]


class FunctionReasoner:
    """Calls `function(sentences, question)`, which returns an answer, an answer and a proof text, or None to refuse."""

    def __init__(self, function: Function) -> None:
        self._function, self._has_replied = function, False

    def attempt(self, problems: Sequence[Problem]) -> Iterator[Attempt]:
        for problem in problems:
            try:
                reply = self._function(list(problem.sentences), problem.question)
            except Exception as error:  # One failed call should not cost a long run.
                yield Attempt(None, refusal=f"it raised {type(error).__name__}: {error}")
            else:
                yield self._understood(reply)

    def _understood(self, reply: Any) -> Attempt:
        if attempt := _attempt(reply):
            self._has_replied = True
            return attempt
        complaint = (
            f"the function returned {reply!r:.80}; it must return True, False, None, or an answer and a proof text"
        )
        if not self._has_replied:  # With no good reply yet, the function itself is at fault.
            raise SoritesError(complaint)
        return Attempt(None, refusal=complaint)


def _attempt(reply: Any) -> Attempt | None:
    said, proof = reply if isinstance(reply, tuple) and len(reply) == 2 else (reply, None)
    if said is None:
        return Attempt(None, refusal="it returned None")
    # The answer is read from its text, which is the same for Python's and NumPy's booleans.
    text = str(said.item() if getattr(said, "ndim", None) == 0 else said).strip().lower()
    text = {"1": "true", "0": "false"}.get(text, text)
    if text not in list(Answer) or not isinstance(proof, str | None):
        return None
    try:
        return Attempt(Answer(text), None if proof is None else decode(proof))
    except ProofError as error:
        return Attempt(Answer(text), fault=str(error))
