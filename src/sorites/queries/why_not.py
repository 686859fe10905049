"""Says why a claim is not proved."""

from sorites.compile.questions import Query
from sorites.explain.checked import figure_roots
from sorites.explain.explanation import NodeKind
from sorites.explain.reasons import Reason, reasons_behind
from sorites.explain.worked_steps import nodes_for
from sorites.logic import Answer, Answering


def why_not(query: Query) -> list[Reason]:
    """Returns, for each rule that could have given the goal or one of its conditions, every condition that fails."""
    goal, prover = query.question.goal, query.compiled.prover
    if isinstance(goal.predicate, Answering):
        return _why_unknown(query)
    if prover.model.is_true(goal):
        return []
    (checked,) = prover.answer_each([goal], thorough=True)
    nodes, is_false = nodes_for(query, checked), not prover.model.is_possible(goal)
    reasons: list[Reason] = []
    for index in checked.proof.conclusions:
        if nodes[index].kind is not NodeKind.UNPROVABLE or (is_false and nodes[index].step.literal == goal):
            earlier = list(reasons)
            reasons += [one for one in reasons_behind(nodes, index) if one not in earlier]
    return reasons


def _why_unknown(query: Query) -> list[Reason]:
    checked = query.compiled.prover.answer(query.question)
    if checked.answer is not Answer.UNKNOWN:
        return []
    nodes, reasons = nodes_for(query, checked), list[Reason]()
    for root in figure_roots(nodes, checked.proof.conclusions):
        reasons += [one for one in reasons_behind(nodes, root) if one not in reasons]
    return reasons
