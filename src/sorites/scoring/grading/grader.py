"""Computes the reward for one completion."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sorites.errors import ProofError
from sorites.logic import Answer, Literal, World
from sorites.problems.clausal import Clausal
from sorites.problems.exercise.classical_lines import ClassicalLineReader
from sorites.problems.exercise.lines import FailLine, LineReader, last_proof, last_tree
from sorites.problems.exercise.reply import Reply, Status, has_reasoning_apart, read_reply, text_of
from sorites.problems.exercise.rubric import Rubric, rubric_of
from sorites.problems.formal import Claim, Formal
from sorites.prooftree.binding import BadStepError, check_tree
from sorites.prooftree.codec import decode
from sorites.prooftree.tree import Tree, label_name
from sorites.scoring.grading.argument import Argument, BadLineError
from sorites.scoring.grading.cases import CaseChecker
from sorites.scoring.grading.evidence import EngineEvidence
from sorites.scoring.grading.progress import progress
from sorites.scoring.grading.suppositions import ClassicalArgument

VERSION = 3  # Inspect's task has it, and it is raised whenever the problems or a reply's reward change.
FOR_THE_ANSWER = 0.1
FOR_PROGRESS = 0.4  # at most, so that finishing a proof always pays


class Grade(NamedTuple):
    reward: float
    status: str
    answer: str | None
    answer_correct: bool
    proof_valid: bool  # for the answer that it gives
    steps: int
    unused_steps: int
    bad_step: str | None
    reason: str | None  # why the reply has no answer, or its proof is not valid

    def metrics(self) -> dict[str, float]:
        """Returns the figures that are worth averaging over many grades."""
        flags = {"answer_correct": self.answer_correct, "proof_valid": self.proof_valid, "unanswered": not self.answer}
        return {"reward": self.reward, **{name: float(flag) for name, flag in flags.items()}}


class Review(NamedTuple):
    """Holds the assessment of a reply's proof, which does not depend on what the right answer is."""

    steps: int
    unused_steps: int = 0
    bad_step: str | None = None
    reason: str | None = None


def grade(
    problem: str | Mapping[str, Any], completion: Any, *, thinking: bool = False, partial_credit: bool = False
) -> Grade:
    """Grades `completion`, which is text or chat messages, on `problem`, a generated row or its `problem` string.

    Set `thinking` if the prompt ends in an open <think>. With `partial_credit`, a right answer whose proof is not valid
    earns something for its valid steps towards the goal. Raises SoritesError for a bad problem, and never for a reply.
    """
    reply = read_reply(text_of(completion), thinking and not has_reasoning_apart(completion))
    return grade_reply(rubric_of(problem), reply, partial_credit)


def grade_reply(rubric: Rubric, reply: Reply, partial_credit: bool = False) -> Grade:
    if reply.answer is None:
        return Grade(0.0, reply.status.value, None, False, False, 0, 0, None, reply.reason)
    found = review(rubric.formal, reply.answer, reply.text)
    correct, valid = reply.answer is rubric.answer, found.reason is None
    reward = FOR_THE_ANSWER if correct else 0.0
    if correct and valid:
        reward += (1 - FOR_THE_ANSWER) * (1 - found.unused_steps / found.steps)
    elif correct and partial_credit:
        reward += FOR_PROGRESS * progress(rubric.formal, reply.answer, reply.text)
    return Grade(round(reward, 6), Status.ANSWERED.value, reply.answer.value, correct, valid, *found)


def review(logic: Formal | Clausal, answer: Answer, text: str) -> Review:
    return _review_forward(logic, answer, text) if isinstance(logic, Formal) else _review_classical(logic, answer, text)


def _review_classical(logic: Clausal, answer: Answer, text: str) -> Review:
    phrasebook, goal = logic.phrasebook(), logic.claim(-logic.goal if answer is Answer.FALSE else logic.goal)
    reader, steps = ClassicalLineReader(phrasebook, goal), 0
    try:
        if answer is Answer.UNKNOWN:
            cases = reader.cases(last_proof(text), logic.subject)
            if not (steps := len(cases)):
                return Review(0, reason="it gives no case")
            outcomes = set(map(CaseChecker(logic).outcome, cases))
            if len(outcomes) < 2:
                return Review(
                    steps, reason=f"it gives no case in which the question {'fails' if any(outcomes) else 'holds'}"
                )
            return Review(steps, steps - 2)
        lines = reader.steps(last_proof(text))
        if not (steps := len(lines)):
            return Review(0, reason="it has no proof")
        argument = ClassicalArgument(logic, phrasebook)
        for line in lines:
            argument.add(line)
        used = argument.lines_used([goal])
        return Review(argument.lines, argument.lines - used)
    except BadLineError as error:
        return Review(steps, 0, error.text[:500], str(error))
    except ProofError as error:
        return Review(max(steps, 1), reason=str(error))


def _review_forward(formal: Formal, answer: Answer, text: str) -> Review:
    steps = 0
    try:
        text = last_proof(text)
        tree = last_tree(text)
        if tree is not None and "FAIL" not in tree:
            steps = tree.count("(") - 1
            check_tree_for(formal, answer, decode(tree))
            return Review(steps)
        goal, holds = formal.question.goal, formal.question.answer(True) is answer
        lines = LineReader(formal.phrasebook, goal if holds else goal.complement()).read(text)
        if not (steps := len(lines)):
            chain = "one failure chain shows nothing; give a FAIL line for each claim that fails"
            return Review(0, reason="it has no proof") if tree is None else Review(1, reason=chain)
        roots = _roots(formal, answer, {line.claim for line in lines if isinstance(line, FailLine)})
        argument = Argument(formal, lines, EngineEvidence(formal.theory) if roots[0][1] else None)
        return Review(steps, steps - argument.lines_used(roots))
    except BadLineError as error:
        return Review(steps, 0, error.text[:500], str(error))
    except BadStepError as error:
        return Review(steps, 0, label_name(error.node.label), error.reason)
    except ProofError as error:
        return Review(max(steps, 1), reason=str(error))


def _roots(formal: Formal, answer: Answer, failing: set[Literal | None]) -> list[Claim]:
    """Returns the claims that a proof of `answer` has to show."""
    goal, is_open = formal.question.goal, formal.theory.world is World.OPEN
    if answer is Answer.UNKNOWN:
        if not is_open:
            raise ProofError("in a closed world, a claim that cannot be proved is false and not unknown")
        return [(goal, False), (goal.complement(), False)]
    if answer is formal.question.answer(True):
        return [(goal, True)]
    return [(goal, False)] if goal in failing and not is_open else [(goal.complement(), True)]


def check_tree_for(formal: Formal, answer: Answer, tree: Tree) -> None:
    theory, question, phrasebook = formal
    certify = EngineEvidence(theory).certify
    supported = check_tree(theory, question, tree, certify, lambda one: f"'{phrasebook.write(one)}'").answer
    if supported is not answer:
        raise ProofError(f"the proof supports the answer {supported}")
