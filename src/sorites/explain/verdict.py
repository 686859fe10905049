"""An answer, with its proof in the forms that people and programs take it in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sorites.compile.questions import Query
from sorites.errors import SoritesError
from sorites.explain import text
from sorites.explain.checked import warnings_about
from sorites.explain.clashes import clash_warnings
from sorites.explain.explanation import Explanation, Proposal
from sorites.explain.fields import fields_of
from sorites.explain.figures import FigureValue
from sorites.explain.open_unknowns import classical_warnings
from sorites.kernel import CheckedAnswer
from sorites.kernel.steps import Proof
from sorites.logic import Answer
from sorites.prooftree.benchmark import benchmark_tree
from sorites.prooftree.codec import encode
from sorites.prooftree.tree import Tree

JSON_VERSION = 1
MAX_TREE_NODES = 100_000  # Written as a tree, a proof that reuses lemmas can be exponentially long.


@dataclass(frozen=True)
class Verdict:
    """It is `checked` only if its explanation holds the kernel's own answer. No caller can say that it is."""

    question: str = field(init=False)
    answer: Answer = field(init=False)
    proof: Proof = field(init=False)  # the steps that the kernel accepted; none if it is not checked, or is classical
    checked: bool = field(init=False)
    answers: list[str] | None = field(init=False, hash=False)  # to a question that asks who, which or what
    _explanation: Explanation = field(repr=False, compare=False)
    _query: Query | None = field(default=None, repr=False, compare=False)
    _proposed: Tree | None = field(default=None, repr=False, compare=False)  # by a model
    trace: tuple[str, ...] = field(default=(), repr=False)  # a model's work, step by step
    _rewritten: Sequence[str] = field(default=(), repr=False, compare=False)  # what a model was given, if not the text

    def __post_init__(self) -> None:
        explanation, evidence = self._explanation, self._explanation.evidence
        vars(self).update(
            question=explanation.question,
            answer=explanation.answer,
            proof=evidence.proof if isinstance(evidence, CheckedAnswer) else Proof((), ()),
            checked=not isinstance(evidence, Proposal),
            answers=explanation.listing.proved if explanation.listing else None,
        )

    def __bool__(self) -> bool:
        raise TypeError("a verdict has four answers; compare verdict.answer with 'true' or 'false'")

    def __str__(self) -> str:
        return self.text()

    def text(self, depth: int | None = None) -> str:
        """Returns what `sorites prove` prints. With a `depth`, the proof is folded below that many levels."""
        if depth is not None and depth < 0:
            raise SoritesError("the depth of a proof cannot be negative")
        return "\n".join(line.text for line in text.lines(self._explanation, depth))

    @property
    def value(self) -> FigureValue | None:
        """The figure that was asked for, if the answer is `true`."""
        return self._explanation.value

    @property
    def warnings(self) -> list[str]:
        """Wording that nothing meets, sentences that may bear on the answer, and premises that are contradicted."""
        evidence = self._explanation.evidence
        if self._explanation.document is not None:
            return list(self._explanation.document.warnings)
        if not isinstance(evidence, CheckedAnswer) or self._query is None:
            return []
        return [
            *warnings_about(evidence, self._query),
            *clash_warnings(evidence, self._query),
            *classical_warnings(evidence),
        ]

    @property
    def proof_text(self) -> str | None:
        """Such as `(hypothesis(sent2(sent1)))`. None for a list or an undefined goal, and past the limits on size."""
        tree = self._proposed
        if tree is None and self._query is not None and self.answers is None:
            tree = benchmark_tree(self._query.compiled.prover.model, self._query.question, self.proof)
        return encode(tree) if tree is not None and tree.size <= MAX_TREE_NODES else None

    def as_dict(self) -> dict[str, Any]:
        """Returns what `sorites prove --json` prints."""
        return {
            "version": JSON_VERSION,
            "question": self.question,
            "answer": self.answer.value,
            "checked": self.checked,
            **fields_of(self._explanation),
            "proof_text": self.proof_text,
            "warnings": self.warnings,
            "trace": list(self.trace),
        }


def explanation_of(verdict: Verdict) -> Explanation:
    return verdict._explanation


def rewritten_of(verdict: Verdict) -> Sequence[str]:
    return verdict._rewritten
