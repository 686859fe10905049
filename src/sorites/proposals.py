"""Puts a question to a model, and what it proposes to the kernel."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from sorites.compile.driver import read_sentences
from sorites.compile.questions import Query, query_for
from sorites.compile.reading import Reading
from sorites.document.sentences import Sentence
from sorites.errors import LimitError, ProofError, ReadError
from sorites.explain.checked import explain_checked
from sorites.explain.explanation import Authorship, Proposal
from sorites.explain.unchecked import explain_unchecked
from sorites.explain.verdict import MAX_TREE_NODES, Verdict
from sorites.kernel import CheckedAnswer
from sorites.logic import Answer, Literal, World
from sorites.prooftree.binding import BadStepError, check_tree
from sorites.prooftree.codec import encode
from sorites.prooftree.tree import FAIL, NAF, Tree

if TYPE_CHECKING:
    from sorites.neural.classifier.inference import Classifier
    from sorites.reasoners import Model


class _Task(NamedTuple):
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
    """Returns the verdict on what `prover` proposes. Raises LimitError for input that the model was not made for."""
    query = query_for(read_sentences([], world) if isinstance(reading, ReadError) else reading, question)
    if not query.question.goal.args or not query.question.goal.is_ground:
        raise LimitError("a neural prover takes one yes/no claim at a time")
    # The models are trained on statements, so a yes/no question is put as one.
    statement = query.writer.question(query.question)
    asked = _Task([sentence.text for sentence in sentences], statement, world)
    (attempt,) = prover.attempt([asked])
    if (proposed := attempt.answer) is None:
        raise LimitError(attempt.refusal)
    if not prover.gives_proofs:
        return _classified(prover, asked, proposed, question, None if isinstance(reading, ReadError) else query)
    tree = attempt.stages[-1]
    trace = tuple(encode(stage) for stage in attempt.stages if stage.size <= MAX_TREE_NODES)

    def unchecked(reason: str, is_rejected: bool = True, bad_step: Tree | None = None) -> Verdict:
        explanation = explain_unchecked(question, Proposal(proposed, reason, is_rejected), tree, sentences, bad_step)
        return Verdict(explanation, None, tree, trace, attempt.rewritten)

    if attempt.fault:
        return unchecked(f"The model did not finish its proof: {attempt.fault}.")
    if isinstance(reading, ReadError):
        first = reading.refusals[0]
        reason = f"The kernel has nothing to check it against, since line {first.line} is not read: {first.reason}."
        return unchecked(reason, is_rejected=False)
    try:
        checked = _checked(query, tree)
    except ProofError as error:
        return unchecked(f"{error}.", bad_step=error.node if isinstance(error, BadStepError) else None)
    if checked.answer is not proposed:
        return unchecked(f"The proof does not support that answer: the kernel makes it {checked.answer}.")
    explanation = replace(explain_checked(checked, query, question, guessed), authorship=_authorship(tree))
    return Verdict(explanation, query, tree, trace, attempt.rewritten)


def _authorship(tree: Tree) -> Authorship:
    labels = {node.label for node in tree.nodes()}
    if FAIL in labels:
        return Authorship.ENGINE
    return Authorship.BOTH if NAF in labels else Authorship.MODEL


def _classified(
    classifier: "Classifier", asked: _Task, proposed: Answer, question: str, query: Query | None
) -> Verdict:
    """Returns the verdict on a classifier's answer, which is rejected if the kernel accepts a proof of another."""
    proposal = Proposal(proposed, "A classifier gives no proof.", is_rejected=False)
    if query is not None and (answer := query.compiled.prover.answer(query.question).answer) is not proposed:
        proposal = Proposal(proposed, f"The exact prover's checked answer is {answer}.", is_rejected=True)
    layers = enumerate(classifier.proved_by_layer(asked), 1)
    trace = tuple(f"true after layer {layer}: {', '.join(words) or 'nothing'}" for layer, words in layers)
    return Verdict(explain_unchecked(question, proposal, None, ()), trace=trace)


def _checked(query: Query, tree: Tree) -> CheckedAnswer:
    def describe(literal: Literal) -> str:
        return f"'{query.writer.clause(literal)}'"

    return check_tree(query.compiled.theory, query.question, tree, query.compiled.prover.certify, describe)
