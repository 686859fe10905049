"""An answer, with its proof in the forms that people and programs take it in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from sorites.english.explanation import Line
from sorites.english.reading import Inquiry
from sorites.logic import ANY, Answer, Term, World
from sorites.proof.kernel import judge, judge_pattern
from sorites.proof.steps import Proof
from sorites.verdict.checked import Checked, Listed

JSON_VERSION = 1


class Account(Protocol):
    """How a verdict was reached: by a proof that the kernel accepted, or on a model's word."""

    @property
    def status(self) -> str: ...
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
    answers: list[str] | None = field(default=None, hash=False)  # to a question that asks who, which or what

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
            **({} if self.answers is None else {"answers": self.answers}),
            **self._account.fields(),
            "proof_text": self.proof_text,
            "warnings": self.warnings,
            "trace": list(self.trace),
        }


def exact_verdict(inquiry: Inquiry, question: str, guessed: bool) -> Verdict:
    """The answer is the kernel's own: the prover only proposes the steps."""
    (goal, _), theory, prover = inquiry.question, inquiry.setting.theory, inquiry.setting.prover
    if goal.is_ground:
        proof = prover.prove(inquiry.question)
        answer = judge(theory, inquiry.question, proof)
        return Verdict(question, answer, proof, True, Checked(inquiry, question, answer, proof, guessed))
    proof = prover.enumerate(goal)
    names: dict[Answer, list[str]] = {answer: [] for answer in Answer}
    unwanted = _mere_objects(inquiry) if prover.model.depends_on_entities else set()
    writer, place = inquiry.writer, goal.args.index(ANY)
    for row, its_answer in judge_pattern(theory, goal, proof).items():
        names[its_answer] += [writer.term(row[place])] if row[place] not in unwanted else []
    unsettled = Answer.UNKNOWN if names[Answer.UNKNOWN] or theory.world is World.OPEN else Answer.FALSE
    answer = next((one for one in (Answer.TRUE, Answer.CONTRADICTORY) if names[one]), unsettled)
    account = Listed(inquiry, question, answer, proof, guessed, names)
    return Verdict(question, answer, proof, True, account, answers=names[Answer.TRUE])


def _mere_objects(inquiry: Inquiry) -> set[Term]:
    """Not "the grant" or the Leeds of "lives in Leeds", when it is asked who is not eligible."""
    goal, theory, vocabulary = inquiry.question.goal, inquiry.setting.theory, inquiry.vocabulary
    if goal.args[0] != ANY:
        return set()
    literals = [
        literal for rule in theory.rules for literal in rule.literals if literal.predicate in vocabulary.spellings
    ]
    subjects = {literal.args[0] for literal in literals}
    places = {one.args[-1] for one in literals if one.predicate.endswith((" in {}", " at {}"))}
    return (places | {key for key, name in vocabulary.names.items() if name.text.startswith("the ")}) - subjects


def status_of(verdict: Verdict) -> str:
    return verdict._account.status


def explain(verdict: Verdict) -> Iterator[Line]:
    return verdict._account.lines()
