"""Samples problems of classical logic, with solutions.

Each is labelled from its English, by the product's own reader, solver and kernel. A second solver labels the clauses
that the English was written from, and the two must agree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from pysat.solvers import Cadical153

from sorites.english.splitting import numbered
from sorites.errors import LimitError, SoritesError
from sorites.logic import Answer, World
from sorites.problems.clausal import Clausal
from sorites.problems.exercise.rows import Worked
from sorites.problems.own_format import CLASSICAL
from sorites.problems.problem import Problem
from sorites.problems.samplers.cases import LANES, CaseTheory, Link, Split, Statement, statement_key
from sorites.problems.samplers.clause_wording import ClauseWording
from sorites.problems.samplers.dials import Dials
from sorites.queries.classical import ClassicalText

VERSION = 1  # raised whenever a seed comes to give other problems


@dataclass(frozen=True)
class ClassicalSampler:
    dials: Dials

    def __post_init__(self) -> None:
        if self.dials.depth[0] < 1:
            raise SoritesError("a classical problem has a depth of at least 1")

    @property
    def answers(self) -> list[Answer]:
        return [Answer.TRUE, Answer.FALSE, Answer.UNKNOWN]

    @property
    def settings(self) -> dict[str, Any]:
        return {"name": CLASSICAL, "version": VERSION, **self.dials.as_dict(), "world": CLASSICAL}

    def questions(self, name: str, depth: int) -> list[Worked]:
        rng = Random(f"classical {name}")
        theory = CaseTheory(rng, self.dials, depth)
        wording = ClauseWording(rng, theory.variables, theory.entities)
        statements = rng.sample(theory.statements, len(theory.statements))
        if rng.random() < 0.7:
            statements.sort(key=lambda one: one.entity is None)
        sentences = tuple(map(wording.sentence, statements))
        text = ClassicalText(numbered(sentences), are_formulas=False)
        premises = [(None if one.entity is None else wording.names[one.entity], one.clauses) for one in statements]
        lane = rng.randrange(LANES)
        goal = rng.choice([1, -1]) * theory.end_of(lane)
        found = []
        for number, own in enumerate(rng.sample(range(LANES), LANES), 1):
            entity = rng.choice(range(own, theory.entities, LANES))
            links, question = theory.links_to(lane, entity), f"{wording.claim(entity, goal)}."
            milestones = [link.conclusion for link in links or ()]
            logic = Clausal(premises, wording.names[entity], goal, wording.wordings, wording.names, milestones)
            answer = _label(text, question, logic)
            writer = _SolutionWriter(statements, wording, entity)
            lines = writer.proof(links) if links else writer.cases(theory.model(entity), goal)
            problem = Problem(
                f"classical-{name}-{number}", sentences, question, World.OPEN, answer, depth, is_classical=True
            )
            found.append(Worked(problem, "\n".join(["Proof:", *lines, f"Answer: {answer}"]), logic._asdict()))
        return found


def _label(text: ClassicalText, question: str, logic: Clausal) -> Answer:
    try:
        answer = text.checked(question).answer
    except LimitError as error:
        raise SoritesError(f"these dials make problems too large to label: {error}") from error
    with Cadical153(bootstrap_with=[clause for _, clause in logic.about_subject()]) as solver:
        can_hold, can_fail = solver.solve([logic.goal]), solver.solve([-logic.goal])
    agreed = {Answer.TRUE: (True, False), Answer.FALSE: (False, True), Answer.UNKNOWN: (True, True)}
    assert agreed.get(answer) == (can_hold, can_fail), f"the two solvers disagree on '{question}'"
    return answer


class _SolutionWriter:
    def __init__(self, statements: Sequence[Statement], wording: ClauseWording, entity: int) -> None:
        self._wording, self._entity = wording, entity
        self._numbers = {statement_key(one): number for number, one in enumerate(statements, 1)}
        self._used = {abs(literal) for one in statements for clause in one.clauses for literal in clause}

    def cases(self, model: set[int], goal: int) -> Iterator[str]:
        for side in (goal, -goal):
            true = sorted(self._said(literal) for literal in {*model, side} if literal in self._used)
            yield f"Case: {'; '.join(true) or 'nothing'}"

    def proof(self, links: Sequence[Link]) -> Iterator[str]:
        for conclusion, cases in links:
            if isinstance(cases, Statement):
                yield self._step(cases, conclusion)
            else:
                yield from self._by_contradiction(-conclusion, cases)

    def _by_contradiction(self, supposed: int, cases: Split | Statement) -> Iterator[str]:
        yield f"Suppose {self._said(supposed)}"
        yield from (f"  {line}" for line in self._contradiction(cases))
        yield f"So {self._said(-supposed)}"

    def _contradiction(self, cases: Split | Statement) -> Iterator[str]:
        if isinstance(cases, Statement):
            yield self._step(cases, None)
            return
        if isinstance(cases.if_so, Statement):
            yield self._step(cases.if_so, -cases.case)
        else:
            yield from self._by_contradiction(cases.case, cases.if_so)
        yield from self._contradiction(cases.if_not)

    def _step(self, statement: Statement, conclusion: int | None) -> str:
        premises = (self._premise(-literal) for literal in statement.clauses[0] if literal != conclusion)
        result = "contradiction" if conclusion is None else self._said(conclusion)
        return f"{' & '.join([f'sent{self._numbers[statement_key(statement)]}', *premises])} -> {result}"

    def _premise(self, literal: int) -> str:
        fact = self._numbers.get(statement_key(Statement(self._entity, ((literal,),))))
        return f"sent{fact}" if fact else self._said(literal)

    def _said(self, literal: int) -> str:
        return self._wording.claim(self._entity, literal)
