"""Lowers what a sentence asserts, or what a question asks, to rules for one world."""

from collections.abc import Sequence
from typing import NamedTuple

from sorites.logic import ANY, Absent, Defined, Literal, Positive, Question, Rule, World
from sorites.logic.formulas import Asked, Assertion, Implication, QuestionPart
from sorites.lowering.alternatives import Alternatives, LoweringError, all_of, any_of, variables_in
from sorites.lowering.conditions import DISPROVED, UNPROVED, Lowering


class Lowered(NamedTuple):
    rules: list[Rule]  # those that conclude what the sentence does
    definitions: list[Rule]  # those of the defined predicates that the others use
    ambiguities: list[Rule]  # what the sentence may also mean


def lower_assertions(assertions: Sequence[Assertion], world: World) -> Lowered:
    """Raises LoweringError."""
    lowering, rules = Lowering(world), list[Rule]()
    for assertion in assertions:
        if isinstance(assertion, Literal):
            rules.append(Rule(assertion))
        else:
            rules += _rules_of(assertion, lowering)
    return Lowered(rules, lowering.definitions, lowering.ambiguities)


def _rules_of(implication: Implication, lowering: Lowering) -> list[Rule]:
    shared = lowering.lower(implication.condition)
    if implication.exception is not None:
        shared = all_of([shared, lowering.lower(implication.exception, UNPROVED)])
    rules: list[Rule] = []
    for conclusion in implication.conclusions:
        objects, subject = lowering.lower(conclusion.objects), lowering.lower(conclusion.subject)
        for alternative in all_of([subject, shared, objects]):
            rules += map(alternative.concluding, conclusion.literals)
        if implication.both_ways:
            given = all_of([subject, objects])
            lowering.ambiguities += _backwards(conclusion.literals, given, shared, lowering)
            if lowering.world is World.OPEN:
                rules += _denials(implication, conclusion.literals, given, lowering)
    return rules


def converses(implication: Implication) -> list[Rule]:
    """Returns open-world rules from the conclusion of an "if and only if" back to each condition that it needs.

    One part of a conclusion shows nothing, and nor does one instance of "likes every cat", so those get no rules.
    """
    if len(implication.conclusions) != 1:
        return []
    lowering, (conclusion,) = Lowering(World.OPEN), implication.conclusions
    first, *others = [one.items for one in lowering.lower(implication.condition)] or [()]
    needed = [item.literal for item in first if isinstance(item, Positive) and all(item in one for one in others)]
    concluded = {variable for literal in conclusion.literals for variable in literal.variables}
    if not all(concluded.issubset(variables_in([one])) for one in (first, *others)):
        return []
    rules = []
    for given in all_of([lowering.lower(conclusion.subject), lowering.lower(conclusion.objects)]):
        body = (*given.items, *map(Positive, conclusion.literals))
        bound = set(variables_in([body]))
        rules += [Rule(one, body) for one in needed if _is_worded(one) and bound.issuperset(one.variables)]
    return rules


def _is_worded(literal: Literal) -> bool:
    return not literal.is_comparison and not isinstance(literal.predicate, Defined)


def _backwards(heads: Sequence[Literal], given: Alternatives, shared: Alternatives, lowering: Lowering) -> list[Rule]:
    """Returns what "only if" suggests where the conclusion holds and the conditions are not shown.

    These are ambiguities, which decide nothing where the `converses` have already shown the conditions.
    """
    outer = {*variables_in(one.items for one in given), *(variable for head in heads for variable in head.variables)}
    inner = [variable for variable in variables_in(one.items for one in shared) if variable not in outer]
    met = lowering.define(shared, inner)
    unmet = [(*one.items, *map(Positive, heads), Absent(met)) for one in given]
    suggested = []
    for item in dict.fromkeys(item for one in shared for item in one.items):
        literal = item.literal
        if outer.issuperset(literal.variables) and _is_worded(literal):
            suggested.append(literal.complement() if isinstance(item, Absent) else literal)
    suggested += [head.complement() for head in heads]
    return [Rule(head, body) for head in suggested for body in unmet]


def _denials(implication: Implication, heads: Sequence[Literal], given: Alternatives, lowering: Lowering) -> list[Rule]:
    """Returns what "only if" adds in an open world: the conclusion is false where the conditions are."""
    if len(heads) > 1 or len(implication.conclusions) > 1:
        raise LoweringError("'only if' would deny several things together", "Conclude one thing at a time.")
    failing = [lowering.lower(implication.condition, DISPROVED)]
    if implication.exception is not None:
        failing.append(lowering.lower(implication.exception))
    return [one.concluding(heads[0].complement()) for one in all_of([given, any_of(failing)])]


def lower_question(parts: Sequence[QuestionPart], world: World) -> tuple[Question, Lowered]:
    """Returns one goal for all that is asked, and the rules that it needs. Raises LoweringError."""
    lowering = Lowering(world)
    questions = [part if isinstance(part, Question) else Question(_goal(part, lowering)) for part in parts]
    if len(questions) == 1:
        return questions[0], Lowered([], lowering.definitions, lowering.ambiguities)
    if any(one.denied or one.goal.negated for one in questions):
        raise LoweringError("it asks several things, and denies some", "Ask them one at a time.")
    body = tuple(Positive(one.goal) for one in questions)
    goal = Literal(Defined((), (body,)), ())
    rules = [Rule(goal, body), *_contradicted(goal, [one.goal for one in questions])]
    return Question(goal), Lowered(rules, lowering.definitions, lowering.ambiguities)


def _goal(asked: Asked, lowering: Lowering) -> Literal:
    goal = _literal_for(asked, lowering.lower(asked.formula), lowering)
    if asked.contrary is not None and lowering.world is World.OPEN:
        contrary = lowering.lower(asked.contrary)
        lowering.definitions += [one.concluding(goal.complement()) for one in contrary]
    return goal


def _literal_for(asked: Asked, alternatives: Alternatives, lowering: Lowering) -> Literal:
    own = [variable for variable in variables_in(one.items for one in alternatives) if variable != asked.sought]
    # With one alternative and nothing to be found but what is sought, the question is a plain conjunction.
    items = alternatives[0].items if len(alternatives) == 1 and not own else ()
    open_places = 0 if asked.sought is None else 1
    if len(items) == 1 and isinstance(items[0], Positive) and len(items[0].literal.variables) == open_places:
        return items[0].literal.pattern({})
    goal = lowering.define(alternatives, own)
    if asked.sought is not None and not goal.args:
        raise LoweringError("it asks nothing about anything", "Ask, say, 'Who is eligible?'")
    lowering.definitions += _contradicted(goal, [item.literal for item in items if isinstance(item, Positive)])
    return goal.at((ANY,) * len(goal.args))


def _contradicted(goal: Literal, parts: Sequence[Literal]) -> list[Rule]:
    """Returns the rules by which a conjunction is disproved if any of its parts is."""
    return [Rule(goal.complement(), (Positive(part.complement()),)) for part in parts]
