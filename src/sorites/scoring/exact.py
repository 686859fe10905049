"""Wraps the exact prover as a reasoner."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from sorites.compile.guesses import Guesser, read_with
from sorites.compile.questions import query_for
from sorites.compile.reading import Reading
from sorites.english.splitting import numbered
from sorites.errors import LimitError, ReadError
from sorites.logic import Answer
from sorites.problems.problem import Problem
from sorites.prooftree.benchmark import benchmark_tree
from sorites.prooftree.tree import renumbered
from sorites.scoring.metrics import Report, score
from sorites.scoring.reasoner import Attempt


class ExactReasoner:
    """Reads with `guesser`, if there is one, and the grammar, and then proves. The kernel checks every answer."""

    def __init__(self, guesser: Guesser | None = None) -> None:
        self._guesser = guesser

    def attempt(self, problems: Sequence[Problem]) -> Iterator[Attempt]:
        for (sentences, world, is_classical), group in groupby(
            problems, attrgetter("sentences", "world", "is_classical")
        ):
            sharing = list(group)
            if is_classical:
                yield from map(_classical_attempt, sharing)
                continue
            try:
                reading, _ = read_with(self._guesser, numbered(sentences), world)
            except ReadError as error:
                refused = _refused(error)
                yield from (refused for _ in sharing)
            else:
                yield from (_attempt(reading, problem) for problem in sharing)


def exact_report(problems: Sequence[Problem]) -> Report:
    return score(zip(problems, ExactReasoner().attempt(problems), strict=True))


def _attempt(reading: Reading, problem: Problem) -> Attempt:
    try:
        query = query_for(reading, problem.question)
    except ReadError as error:
        return _refused(error)
    question, compiled = query.question, query.compiled
    if not question.goal.is_ground:
        return Attempt(None, refusal="it is not a yes/no question")
    checked = compiled.prover.answer(question)
    answer, proof = checked.answer, checked.proof
    undefined = answer is Answer.UNKNOWN and any(proof.steps[index].tentative for index in proof.conclusions)
    # A failure chain can take long to find, so it is sought only where something will score it.
    scored = problem.proofs or problem.depth_is_of_proof
    tree = benchmark_tree(compiled.prover.model, question, proof, problem.chain_limit) if scored else None
    if tree is not None and len(reading.sentences) != len(problem.sentences):  # A rewrite may be several sentences.
        tree = renumbered(tree, [sentence.line for sentence in reading.sentences])
    return Attempt(answer, tree, undefined=undefined)


def _classical_attempt(problem: Problem) -> Attempt:
    from sorites.queries.classical import ClassicalText  # Only these problems need the SAT solver.

    try:
        return Attempt(ClassicalText(numbered(problem.sentences), are_formulas=False).checked(problem.question).answer)
    except ReadError as error:
        return _refused(error)
    except LimitError as error:
        return Attempt(None, refusal=str(error))


def _refused(error: ReadError) -> Attempt:
    return Attempt(None, refusal=str(error.refusals[0]))
