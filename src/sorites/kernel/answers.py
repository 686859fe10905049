"""Turns a proof whose steps all follow into a checked answer. Nothing else can make one."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field

from sorites.errors import ProofError
from sorites.kernel.bounds import is_listed
from sorites.kernel.checks import check
from sorites.kernel.steps import Derivation, LowerBound, Proof, Refutation, Step
from sorites.logic import Answer, Literal, Question, Row, Theory, World

_SEAL = object()


@dataclass(frozen=True, slots=True)
class CheckedAnswer:
    """The answer that `proof` establishes for `question` in `theory`. It cannot be changed, or copied with changes."""

    seal: InitVar[object]
    theory: Theory = field(repr=False, compare=False)
    question: Question
    answer: Answer
    proof: Proof
    rows: tuple[tuple[Row, Answer], ...] | None  # If the goal has ANY in it, no other instance is provable.

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only the kernel makes a checked answer")


def judge(theory: Theory, question: Question, proof: Proof) -> CheckedAnswer:
    """Raises ProofError if a step is wrong or the question is left open."""
    return judge_each(theory, [question], proof)[0]


def judge_each(theory: Theory, questions: Sequence[Question], proof: Proof) -> list[CheckedAnswer]:
    """Answers several questions from one proof, whose steps are checked once."""
    check(theory, proof.steps)
    conclusions = _Conclusions(theory, proof)
    checked = []
    for question in questions:
        if question.goal.is_ground:
            answer, rows = conclusions.answer(question), None
        else:
            rows = conclusions.rows(question)
            answer = _answer_of_list({its for _, its in rows}, theory.world)
        checked.append(CheckedAnswer(_SEAL, theory, question, answer, proof, rows))
    return checked


def _answer_of_list(answers: set[Answer], world: World) -> Answer:
    """Returns the answer to whether there is any such thing."""
    for answer in (Answer.TRUE, Answer.CONTRADICTORY, Answer.UNKNOWN):
        if answer in answers:
            return answer
    return Answer.FALSE if world is World.CLOSED else Answer.UNKNOWN


class _Conclusions:
    """What the concluding steps of a checked proof say about each literal."""

    def __init__(self, theory: Theory, proof: Proof) -> None:
        self._theory = theory
        self._true: set[Literal] = set()
        self._not_false: set[Literal] = set()
        self._only_rows: dict[Literal, frozenset[Row]] = {}
        self._not_true: set[Literal] = set()
        self._true_rows: list[LowerBound] = []
        for index in proof.conclusions:
            if not 0 <= index < len(proof.steps):
                raise ProofError(f"the proof has no step {index}")
            self._note(proof.steps[index])

    def _note(self, step: Step) -> None:
        if isinstance(step, Derivation):
            (self._not_false if step.tentative else self._true).add(step.literal)
        elif isinstance(step, Refutation) and not step.tentative:
            self._only_rows[step.literal] = step.exceptions
        elif isinstance(step, Refutation) and not step.exceptions:
            self._not_true.add(step.literal)
        elif isinstance(step, LowerBound) and not step.tentative:
            self._true_rows.append(step)

    def _is_true(self, literal: Literal) -> bool:
        return literal in self._true or any(is_listed(bound, literal) for bound in self._true_rows)

    def _is_false(self, literal: Literal) -> bool:
        return self._only_rows.get(literal) == frozenset() or not self._theory.concluding(literal)

    def _is_unproved(self, literal: Literal) -> bool:
        return literal in self._not_true or self._is_false(literal)

    def answer(self, question: Question) -> Answer:
        """Both the goal and its negation have to be settled, since a rulebook may prove both."""
        goal, contrary = question.goal, question.goal.complement()
        if goal.is_comparison:
            raise ProofError("a comparison cannot be a question's goal")
        is_proved, is_disproved = self._is_true(goal), self._is_true(contrary)
        if is_proved and is_disproved:
            return Answer.CONTRADICTORY
        if is_proved and self._is_unproved(contrary):
            return question.answer(True)
        if is_disproved and self._is_unproved(goal):
            return question.answer(False)
        if self._is_unproved(goal) and self._is_unproved(contrary):
            if self._theory.world is World.OPEN or goal in self._not_false:
                return Answer.UNKNOWN
            if self._is_false(goal):
                return question.answer(False)
        raise ProofError("the proof does not settle the question")

    def rows(self, question: Question) -> tuple[tuple[Row, Answer], ...]:
        """Returns the answer for each instance in the question's domain that the proof does not rule out."""
        goal = question.goal
        if question.denied or goal != goal.pattern({}):
            raise ProofError("a list can be asked only of a goal that is not denied, and whose open places are ANY")
        if goal not in self._only_rows:
            raise ProofError("the proof does not show that its list is complete")
        admitted = sorted(filter(question.admits, self._only_rows[goal]))
        return tuple([(row, self.answer(Question(goal.at(row)))) for row in admitted])
