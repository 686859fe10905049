"""An answer, with its proof in the forms that people and programs take it in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from sorites.english.explanation import Line
from sorites.logic import Answer
from sorites.proof.steps import Proof

JSON_VERSION = 1


class Account(Protocol):
    """How a verdict was reached: by a proof that the kernel accepted, or on a model's word."""

    @property
    def warnings(self) -> list[str]: ...
    @property
    def proof_text(self) -> str | None: ...
    def lines(self) -> Iterator[Line]: ...
    def fields(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Verdict:
    question: str
    answer: Answer
    proof: Proof  # the steps that the kernel accepted; none if it is not checked
    checked: bool
    _account: Account = field(repr=False, compare=False)
    trace: tuple[str, ...] = field(default=(), repr=False)  # a model's work, step by step

    def __bool__(self) -> bool:
        raise TypeError("a verdict has four answers; compare verdict.answer with 'true' or 'false'")

    def __str__(self) -> str:
        return "\n".join(line.text for line in explain(self))

    @property
    def warnings(self) -> list[str]:
        """Wording in the question that nothing meets, and premises that the rulebook also contradicts."""
        return self._account.warnings

    @property
    def proof_text(self) -> str | None:
        """Such as `(hypothesis(sent2(sent1)))`. None for an undefined goal, and past the limits on size."""
        return self._account.proof_text

    def as_dict(self) -> dict[str, Any]:
        """What `sorites prove --json` prints."""
        return {
            "version": JSON_VERSION,
            "question": self.question,
            "answer": self.answer.value,
            "checked": self.checked,
            **self._account.fields(),
            "proof_text": self.proof_text,
            "warnings": self.warnings,
            "trace": list(self.trace),
        }


def explain(verdict: Verdict) -> Iterator[Line]:
    return verdict._account.lines()
