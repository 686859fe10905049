"""Makes the rules of a calculating sentence: conditions, lowered as any others are, and then the working."""

from collections.abc import Sequence

from sorites.english.calculation.state import State
from sorites.english.lexicon.units import PLAIN
from sorites.english.trouble import TroubleError
from sorites.logic import BodyItem, Compute, Described, Literal, Positive, Rule, Term, Variable, renamed
from sorites.logic.expressions import Expression, Operation, variables_of
from sorites.logic.formulas import Conclusion, Formula, Implication
from sorites.logic.functions import Calculation
from sorites.lowering.alternatives import LoweringError
from sorites.lowering.rules import lower_assertions

Way = tuple[Formula, Sequence[BodyItem]]  # some conditions, and the items that follow them


def as_term(state: State, expression: Expression, always: bool = False) -> Term:
    """Returns a term for the expression's value, and adds the item that works it out. Its units are settled later."""
    if not isinstance(expression, Operation) and not (always and isinstance(expression, Variable)):
        return expression
    inputs, result = tuple(dict.fromkeys(variables_of(expression))), state.variable()
    state.items.append(Compute(Calculation(inputs, expression, PLAIN, expression), (*inputs, result)))
    state.calculates = True
    return result


def rules_for(state: State, conclusion: Conclusion, condition: Formula, items: Sequence[BodyItem]) -> list[Rule]:
    implication = Implication((conclusion,), condition)
    try:
        lowered = lower_assertions([implication], state.world)
    except LoweringError as error:
        raise TroubleError(0, error.reason, error.rewrite) from None
    state.formulas.append(implication)
    state.rules += lowered.definitions
    state.ambiguities += lowered.ambiguities
    return [rule._replace(body=tuple(dict.fromkeys([*rule.body, *items]))) for rule in lowered.rules]


def define(state: State, parameters: Sequence[Term], text: str, ways: Sequence[Way]) -> Literal:
    """Returns a literal that is worded as `text`, and holds of the parameters in each of the ways."""
    draft = Conclusion((Literal("", ()),))
    rules = [rule for condition, items in ways for rule in rules_for(state, draft, condition, items)]
    del state.formulas[-len(ways) :]
    head = Literal(described(state, parameters, text, rules), tuple(parameters))
    state.rules += [rule._replace(head=head) for rule in rules]
    return head


def described(state: State, parameters: Sequence[Term], text: str, rules: Sequence[Rule]) -> Described:
    names = tuple(Variable(f"P{number}") for number in range(len(parameters)))
    terms: dict[Term, Term] = {
        old: new for old, new in zip(parameters, names, strict=True) if isinstance(old, Variable)
    }
    kinds = [Positive(kind) for thing in state.things if thing.term in parameters for kind in thing.kinds]
    bodies = tuple(renamed(rule.body, terms) for rule in rules)
    return Described(names, bodies, pieces=state.pieces(text, parameters), domain=renamed(kinds, terms))
