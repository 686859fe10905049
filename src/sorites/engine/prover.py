"""Solves a theory once, and proposes a proof for each question."""

from collections.abc import Iterable, Sequence

from sorites.engine.certificate import BY_SENTENCE, Certifier, Claim, Rank
from sorites.engine.model import Model
from sorites.engine.relation import WIDE
from sorites.kernel import CheckedAnswer, judge, judge_each
from sorites.kernel.steps import Proof
from sorites.logic import Literal, Question, Theory

_EXAMPLES = 5


class Prover:
    def __init__(self, theory: Theory, rank: Rank = BY_SENTENCE) -> None:
        self.theory = theory
        self.model = Model(theory)
        self._certifier = Certifier(self.model, rank=rank)

    def covers(self, goal: Literal) -> bool:
        """Returns whether the model still holds once the entities of `goal` are added to the theory."""
        return not self.model.depends_on_entities or self.theory.constants.issuperset(goal.args)

    def prove(self, question: Question) -> Proof:
        """Returns a proof of the status of the goal and of its negation. Whichever decides the answer comes last."""
        if not question.goal.is_ground:
            return self._certifier.proof(self._listing(question, self._certifier, may_abridge=True))
        return self.certify(self._sides(question.goal))

    def answer(self, question: Question) -> CheckedAnswer:
        """Proposes a proof, and returns what the kernel makes of it."""
        return judge(self.theory, question, self.prove(question))

    def answer_each(self, goals: Sequence[Literal], thorough: bool = False) -> list[CheckedAnswer]:
        """Returns the checked answers to many ground goals, from one proof for them all."""
        return judge_each(self.theory, list(map(Question, goals)), self.prove_each(goals, thorough))

    def prove_each(self, goals: Iterable[Literal], thorough: bool = False) -> Proof:
        """Returns one proof for many ground goals. If `thorough`, it has every condition that fails."""
        certifier = Certifier(self.model, thorough)
        sides = [side for goal in goals for side in self._sides(goal)]
        return certifier.proof([claim for side in sides for claim in certifier.standing(side)])

    def list_each(self, patterns: Sequence[Literal]) -> list[CheckedAnswer]:
        """Returns the checked list of the instances of each of many patterns, from one proof for them all."""
        certifier, questions = Certifier(self.model), list(map(Question, patterns))
        claims = [claim for question in questions for claim in self._listing(question, certifier)]
        return judge_each(self.theory, questions, certifier.proof(claims))

    def _listing(self, question: Question, certifier: Certifier, may_abridge: bool = False) -> list[Claim]:
        """Returns the claims that settle each row that may answer `question`, and that no other row does.

        If it `may_abridge` a long list, one bound proves the true rows, and only the first few have steps too.
        """
        pattern = question.goal
        rows = sorted(filter(question.admits, self.model.possible[pattern.signature].matching(pattern.args)))
        sides = [side for row in rows for side in self._sides(pattern.at(row))]
        together = []
        if may_abridge and len(rows) > WIDE and (all_true := certifier.all_true(pattern)) is not None:
            true = [pattern.at(row) for row in rows if row in self.model.sure[pattern.signature]]
            if spared := set(true[_EXAMPLES:]):
                sides, together = [side for side in sides if side not in spared], [all_true]
        return [certifier.bound(pattern), *(claim for side in sides for claim in certifier.standing(side)), *together]

    def _sides(self, goal: Literal) -> list[Literal]:
        contrary = goal.complement()
        sides = [contrary, goal] if self.theory.concluding(contrary) else [goal]
        if self.model.is_true(contrary) and not self.model.is_true(goal):
            sides = [goal, contrary] if self.theory.concluding(goal) else [contrary]
        return sides

    def certify(self, literals: Iterable[Literal]) -> Proof:
        """Returns one proof of whether each of the ground `literals` is true, false or undefined."""
        return self._certifier.proof([claim for literal in literals for claim in self._certifier.standing(literal)])
