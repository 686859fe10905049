"""The account of a proof that the kernel accepted."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from sorites.english.explanation import Explanation, Line
from sorites.english.reading import Inquiry
from sorites.logic import WORDING, Answer
from sorites.proof.codec import encode
from sorites.proof.steps import Comparison, Derivation, Proof, Step
from sorites.proof.tree import Tree

MAX_TREE_NODES = 100_000  # written as a tree, a proof that reuses lemmas can be exponentially long


class Checked:
    def __init__(
        self, inquiry: Inquiry, question: str, answer: Answer, proof: Proof, guessed: bool, proposed: Tree | None = None
    ) -> None:
        self._inquiry, self._answer, self._proof = inquiry, answer, proof
        self.status, self._proposed = "guessed" if guessed else "checked", proposed
        standing = "checked only against the guessed reading" if guessed else "checked"
        self._explanation = Explanation(inquiry, question, answer, proof, standing)

    def lines(self) -> Iterator[Line]:
        return self._explanation.lines()

    @property
    def warnings(self) -> list[str]:
        model, writer = self._inquiry.setting.prover.model, self._inquiry.writer
        proved = {step.literal: None for step in self._proof.steps if isinstance(step, Derivation)}
        contested = [one for one in proved if model.is_true(one) and model.is_true(one.complement())]
        notes = [f"the rulebook proves both '{writer.clause(one)}' and its negation" for one in contested]
        return [*self._inquiry.warnings(), *([] if self._answer is Answer.CONTRADICTORY else notes)]

    @property
    def proof_text(self) -> str | None:
        tree = self._proposed or self._inquiry.setting.prover.tree(self._inquiry.question, self._proof)
        return encode(tree) if tree is not None and tree.size <= MAX_TREE_NODES else None

    def fields(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "proof": list(map(self._step, self._proof.steps)),
            "conclusions": list(self._proof.conclusions),
            "assumptions": [self._inquiry.sentences[number - 1].text for number in self._assumed],
            "cycle": [self._inquiry.sentences[number - 1].line for number in self._explanation.cycle()],
        }

    def _step(self, step: Step) -> dict[str, Any]:
        fields: dict[str, Any] = {"text": self._explanation.claim(step), "tentative": step.tentative}
        if isinstance(step, Comparison):
            return {"kind": "comparison", **fields, **self._source(WORDING), "premises": []}
        if isinstance(step, Derivation):
            kind = "wording" if step.sentence == WORDING else "rule" if step.premises else "fact"
            kind = "assumption" if kind == "fact" and step.sentence in self._assumed else kind
            return {"kind": kind, **fields, **self._source(step.sentence), "premises": list(step.premises)}
        obstacles = [{**self._source(sentence), "step": cited} for sentence, cited in step.obstacles]
        return {"kind": "unprovable", **fields, **self._source(WORDING), "premises": [], "obstacles": obstacles}

    @cached_property
    def _assumed(self) -> list[int]:
        return self._explanation.assumptions()

    def _source(self, number: int) -> dict[str, int | str | None]:
        if number == WORDING:
            return {"sentence": None, "line": None, "source": None}
        sentence = self._inquiry.sentences[number - 1]
        return {"sentence": number, "line": sentence.line, "source": sentence.source}


class Listed(Checked):
    """Of a question that asks who, which or what."""

    def __init__(
        self,
        inquiry: Inquiry,
        question: str,
        answer: Answer,
        proof: Proof,
        guessed: bool,
        names: dict[Answer, list[str]],
    ) -> None:
        super().__init__(inquiry, question, answer, proof, guessed)
        self._names = names

    def lines(self) -> Iterator[Line]:
        parts = [", ".join(self._names[Answer.TRUE]) or ("none" if self._answer is Answer.FALSE else "none is proved")]
        for answer, label in ((Answer.UNKNOWN, "undecided"), (Answer.CONTRADICTORY, "contradictory")):
            parts += [f"{label}: {', '.join(self._names[answer])}"] if self._names[answer] else []
        return self._explanation.lines("; ".join(parts))

    @property
    def proof_text(self) -> None:
        return None

    def fields(self) -> dict[str, Any]:
        others = {"undecided": self._names[Answer.UNKNOWN], "contradictory": self._names[Answer.CONTRADICTORY]}
        return others | super().fields()
