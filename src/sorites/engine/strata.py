"""Stratifies a predicate that negates itself only in name, as when "qualifies for A" rests on "not ... for B"."""

from sorites.engine.clause import CompiledRule
from sorites.engine.fixpoint import Group
from sorites.engine.graph import components
from sorites.logic import Literal, Theory


def stratified(group: Group) -> list[Group] | None:
    """Returns groups of which none negates itself or a later one, or None if the cycle through negation is real."""
    theory = Theory(clause.rule for clause in group.clauses)
    compiled = {id(clause.rule): clause for clause in group.clauses}

    def successors(node: CompiledRule | Literal) -> list[CompiledRule] | list[Literal]:
        if isinstance(node, CompiledRule):
            return [item.literal.pattern({}) for item in node.rule.body if item.literal.signature in group.members]
        return [compiled[id(rule)] for rule in theory.concluding(node)]

    strata = []
    for nodes in components(list[CompiledRule | Literal](group.clauses), successors):
        clauses, within = [node for node in nodes if isinstance(node, CompiledRule)], set(nodes)
        if any(absent_goal.pattern({}) in within for clause in clauses for absent_goal in clause.rule.negative):
            return None
        if clauses:
            strata.append(Group({clause.head for clause in clauses if len(nodes) > 1}, clauses))
    return strata
