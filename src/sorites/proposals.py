"""Puts a question to a model, and what it proposes to the kernel."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from sorites.english.reading import Inquiry, Reading
from sorites.english.text.sentences import Sentence
from sorites.errors import LimitError, ProofError, ReadError
from sorites.logic import Answer, Literal, World
from sorites.proof.binding import BadStepError, check_tree
from sorites.proof.codec import encode
from sorites.proof.kernel import judge
from sorites.proof.steps import Proof
from sorites.proof.tree import Tree
from sorites.verdict import Verdict
from sorites.verdict.checked import Checked
from sorites.verdict.unchecked import Unchecked

if TYPE_CHECKING:
    from sorites.neural.classifier.inference import Classifier
    from sorites.reasoners import Model


class _Asked(NamedTuple):
    sentences: Sequence[str]
    question: str
    world: World


def review(
    prover: "Model",
    sentences: Sequence[Sentence],
    world: World,
    reading: Reading | ReadError,
    question: str,
    guessed: bool,
) -> Verdict:
    """Raises LimitError for input that the model was not made for."""
    inquiry = (Reading([], world) if isinstance(reading, ReadError) else reading).ask(question)
    if not inquiry.question.goal.args or not inquiry.question.goal.is_ground:
        raise LimitError("a neural prover takes one yes/no claim at a time")
    # The models are trained on statements, so a yes/no question is put as one.
    statement = inquiry.writer.question(inquiry.question)
    asked = _Asked([sentence.text for sentence in sentences], statement, world)
    (attempt,) = prover.attempt([asked])
    if (proposed := attempt.answer) is None:
        raise LimitError(attempt.refusal)
    if not prover.gives_proofs:
        return _classified(prover, asked, proposed, question, None if isinstance(reading, ReadError) else inquiry)
    tree, trace = attempt.stages[-1], tuple(map(encode, attempt.stages))

    def unchecked(account: Unchecked) -> Verdict:
        return Verdict(question, account.answer, Proof((), ()), False, account, trace)

    def rejected(reason: str, bad_step: Tree | None = None) -> Verdict:
        return unchecked(Unchecked(question, sentences, "rejected", reason, proposed, tree, bad_step))

    if attempt.fault:
        return rejected(f"The model did not finish its proof: {attempt.fault}.")
    if isinstance(reading, ReadError):
        first = reading.refusals[0]
        reason = f"The kernel has nothing to check it against, since line {first.line} is not read: {first.reason}."
        return unchecked(Unchecked(question, sentences, "unchecked", reason, proposed, tree))
    try:
        answer, proof = _checked(inquiry, tree)
    except ProofError as error:
        return rejected(f"{error}.", error.node if isinstance(error, BadStepError) else None)
    if answer is not proposed:
        return rejected(f"The proof does not support that answer: the kernel makes it {answer}.")
    return Verdict(question, answer, proof, True, Checked(inquiry, question, answer, proof, guessed, tree), trace)


def _classified(
    classifier: "Classifier", asked: _Asked, proposed: Answer, question: str, inquiry: Inquiry | None
) -> Verdict:
    """There is no proof to check, but an answer is rejected if the kernel accepts a proof of another."""
    account = Unchecked(question, (), "unchecked", "A classifier gives no proof.", proposed, None)
    if inquiry is not None:
        setting = inquiry.setting
        answer = judge(setting.theory, inquiry.question, setting.prover.prove(inquiry.question))
        if answer is not proposed:
            account = replace(account, status="rejected", reason=f"The exact prover's checked answer is {answer}.")
    layers = enumerate(classifier.proved_by_layer(asked), 1)
    trace = tuple(f"true after layer {layer}: {', '.join(words) or 'nothing'}" for layer, words in layers)
    return Verdict(question, account.answer, Proof((), ()), False, account, trace)


def _checked(inquiry: Inquiry, tree: Tree) -> tuple[Answer, Proof]:
    def describe(literal: Literal) -> str:
        return f"'{inquiry.writer.clause(literal)}'"

    return check_tree(inquiry.setting.theory, inquiry.question, tree, inquiry.setting.prover.certify, describe)
