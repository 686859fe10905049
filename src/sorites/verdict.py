"""An answer, with its proof in the forms that people and programs take it in."""

from dataclasses import dataclass, field
from typing import Any

from sorites.english.explanation import Explanation
from sorites.english.reading import Inquiry
from sorites.logic import WORDING, Answer
from sorites.proof.codec import encode
from sorites.proof.steps import Derivation, Proof, Step

JSON_VERSION = 1
MAX_TREE_NODES = 100_000  # written as a tree, a proof that reuses lemmas can be exponentially long


@dataclass(frozen=True)
class Verdict:
    question: str
    answer: Answer
    proof: Proof
    checked: bool
    _inquiry: Inquiry = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        raise TypeError("a verdict has four answers; compare verdict.answer with 'true' or 'false'")

    def __str__(self) -> str:
        return "\n".join(line.text for line in self._explanation().lines())

    def _explanation(self) -> Explanation:
        return Explanation(self._inquiry, self.question, self.answer, self.proof, self.checked)

    @property
    def warnings(self) -> list[str]:
        """Wording in the question that nothing meets, and premises that the rulebook also contradicts."""
        model, writer = self._inquiry.setting.prover.model, self._inquiry.writer
        proved = {step.literal: None for step in self.proof.steps if isinstance(step, Derivation)}
        contested = [one for one in proved if model.is_true(one) and model.is_true(one.complement())]
        notes = [f"the rulebook proves both '{writer.clause(one)}' and its negation" for one in contested]
        return [*self._inquiry.warnings(), *([] if self.answer is Answer.CONTRADICTORY else notes)]

    @property
    def proof_text(self) -> str | None:
        """Such as `(hypothesis(sent2(sent1)))`. None for an undefined goal, and past the limits on size."""
        tree = self._inquiry.setting.prover.tree(self._inquiry.question, self.proof)
        return encode(tree) if tree is not None and tree.size <= MAX_TREE_NODES else None

    def as_dict(self) -> dict[str, Any]:
        """What `sorites prove --json` prints."""
        explanation = self._explanation()
        return {
            "version": JSON_VERSION,
            "question": self.question,
            "answer": self.answer.value,
            "checked": self.checked,
            "proof": [self._step(step, explanation) for step in self.proof.steps],
            "conclusions": list(self.proof.conclusions),
            "proof_text": self.proof_text,
            "cycle": [self._inquiry.sentences[number - 1].line for number in explanation.cycle()],
            "warnings": self.warnings,
        }

    def _step(self, step: Step, explanation: Explanation) -> dict[str, Any]:
        fields: dict[str, Any] = {"text": explanation.claim(step), "tentative": step.tentative}
        if isinstance(step, Derivation):
            kind = "wording" if step.sentence == WORDING else "rule" if step.premises else "fact"
            return {"kind": kind, **fields, **self._source(step.sentence), "premises": list(step.premises)}
        obstacles = [{**self._source(sentence), "step": cited} for sentence, cited in step.obstacles]
        return {"kind": "unprovable", **fields, **self._source(WORDING), "premises": [], "obstacles": obstacles}

    def _source(self, sentence: int) -> dict[str, int | None]:
        if sentence == WORDING:
            return {"sentence": None, "line": None}
        return {"sentence": sentence, "line": self._inquiry.sentences[sentence - 1].line}
