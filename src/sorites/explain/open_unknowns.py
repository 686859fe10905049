"""Tells when an open-world `unknown` is settled by classical logic, as it may be by contraposition."""

from sorites.errors import LimitError
from sorites.kernel import CheckedAnswer
from sorites.logic import Answer, Literal, Rule, Variable, World
from sorites.logic.first_order import Atom, Compound, Connective, Proposition, for_all, joined, negation

_MOST_THINGS, _MOST_RULES = 30, 300  # A warning is not worth a long search.


def classical_warnings(checked: CheckedAnswer) -> list[str]:
    """Rules that compare, calculate or rest on an absence are left out, which can only hide a consequence."""
    theory, goal = checked.theory, checked.question.goal
    if theory.world is not World.OPEN or checked.answer is not Answer.UNKNOWN or not goal.is_ground:
        return []
    if len(theory.entities) > _MOST_THINGS or len(theory.rules) > _MOST_RULES or not _is_plain(goal):
        return []
    from sorites.engine.classical.search import entailment  # Only this warning needs the SAT solver.

    rules = (rule for rule in theory.rules if len(rule.positive) == len(rule.body))
    premises = [_as_formula(rule) for rule in rules if all(map(_is_plain, (rule.head, *rule.positive)))]
    try:
        answer = entailment(premises, _claim(goal.complement() if checked.question.denied else goal)).answer
    except LimitError:
        return []
    if answer not in (Answer.TRUE, Answer.FALSE):
        return []
    return [f"rules run only forwards in the open world; classical logic makes it {answer} (see --world classical)"]


def _is_plain(literal: Literal) -> bool:
    is_worded = type(literal.predicate) is str
    return is_worded and all(isinstance(term, str | Variable) for term in literal.args)


def _claim(literal: Literal) -> Proposition:
    atom = Atom(literal.key, tuple(term for term in literal.args if isinstance(term, str | Variable)))
    return negation(atom) if literal.negated else atom


def _as_formula(rule: Rule) -> Proposition:
    formula = _claim(rule.head)
    if rule.positive:
        formula = Compound(Connective.IMPLIES, (joined(Connective.AND, map(_claim, rule.positive)), formula))
    return for_all(dict.fromkeys(one for literal in (rule.head, *rule.positive) for one in literal.variables), formula)
