"""Puts questions to some things, and words the reasons for each answer or figure. The kernel checks every one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sorites.compile.questions import Query
from sorites.explain.cautions import Cautions
from sorites.explain.checked import figure_roots
from sorites.explain.doubts import causes, doubts_about
from sorites.explain.figures import sole_value
from sorites.explain.reasons import summary, worked_sum
from sorites.explain.steps import StepNodes
from sorites.explain.worked_steps import nodes_for
from sorites.kernel import CheckedAnswer
from sorites.kernel.steps import Derivation
from sorites.logic import ANY, Answer, Literal, Value
from sorites.queries.claims import asks_for_figure

IN_ONE_PROOF = 500  # things

Part = tuple[Query, Sequence[str]]  # a question, and the keys of the things that it is put to


class Outcome(NamedTuple):
    checked: CheckedAnswer
    reason: str
    warnings: Sequence[str] = ()
    is_refused: bool = False  # It hangs on how some wording is meant.

    @property
    def answer(self) -> Answer | None:
        return None if self.is_refused else self.checked.answer

    @property
    def value(self) -> Value | None:
        return None if self.is_refused else sole_value(self.checked)


def question_of(query: Query) -> str:
    """Returns the claim, or the name of the figure."""
    return query.writer.wording(query.question.goal)


def outcomes(parts: Sequence[Part]) -> list[list[Outcome]]:
    """Returns, for each of the `parts`, the outcome for each of its things."""
    figures = _worked_out([part for part in parts if asks_for_figure(part[0])])
    found = []
    for query, keys in parts:
        own = figures if asks_for_figure(query) else _decided(query, keys)
        found.append([next(own) for _ in keys])
    return found


def _worked_out(parts: Sequence[Part]) -> Iterator[Outcome]:
    """Yields each query's figure for each of its things. One proof has them all, since one figure rests on another."""
    asked = [(query, query.question.goal.at((key, ANY))) for query, keys in parts for key in keys]
    first = parts[0][0]
    answers = first.compiled.prover.list_each([goal for _, goal in asked])
    nodes, writer = nodes_for(first, answers[0]), first.writer
    about: dict[Literal, list[int]] = {}
    for index in answers[0].proof.conclusions:
        literal = nodes.steps[index].literal
        about.setdefault(Literal(literal.predicate, (literal.args[0], ANY)), []).append(index)
    cautions = {query.question.goal.predicate: Cautions(query, answers[0].proof) for query, _ in parts}
    unsettled: dict[Literal, list[Literal]] = {}
    for (query, goal), checked in zip(asked, answers, strict=True):
        if (trouble := query.trouble_about(goal, writer)) is not None:
            yield Outcome(checked, f"{trouble.reason}. {trouble.rewrite}", is_refused=True)
            continue
        reason, warnings = "", cautions[goal.predicate].about(goal, about[goal])
        if checked.answer is Answer.UNKNOWN:
            reason = "; ".join(causes(doubts_about(goal, nodes.model, unsettled), nodes.model, writer))
        reason = reason or worked_sum(nodes, figure_roots(nodes, about[goal]))
        yield Outcome(checked, reason, warnings)


def _decided(query: Query, keys: Sequence[str]) -> Iterator[Outcome]:
    """Yields the answer, the reasons and the warnings for each of the things that `keys` name."""
    pattern, compiled, writer = query.question.goal, query.compiled, query.writer
    goals = [pattern.at(tuple(key if term == ANY else term for term in pattern.args)) for key in keys]
    answers = compiled.prover.answer_each(goals, thorough=True)
    nodes = nodes_for(query, answers[0])
    cautions = Cautions(query, answers[0].proof)
    about: dict[Literal, list[int]] = {}
    for index in answers[0].proof.conclusions:
        about.setdefault(nodes.steps[index].literal, []).append(index)
    for goal, checked in zip(goals, answers, strict=True):
        if (trouble := query.trouble_about(goal, writer)) is not None:
            yield Outcome(checked, f"{trouble.reason}. {trouble.rewrite}", is_refused=True)
        else:
            about_goal, about_negation = about.get(goal, []), about.get(goal.complement(), [])
            roots = _deciding(nodes, about_goal, about_negation)
            reason = ". ".join(summary(nodes, root) for root in roots)
            yield Outcome(checked, reason, cautions.about(goal, roots, [*about_goal, *about_negation]))


def _deciding(nodes: StepNodes, about_goal: list[int], about_negation: list[int]) -> list[int]:
    """Returns, of the conclusions about a goal and its negation, those that explain the answer."""
    derived = [index for index in (*about_goal, *about_negation) if isinstance(nodes.steps[index], Derivation)]
    firm = [index for index in derived if not nodes.steps[index].tentative]
    return firm or derived or about_goal
