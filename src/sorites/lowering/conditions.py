"""Lowers a condition to alternatives. Negation is pushed down to the literals, or stops at a defined predicate."""

from collections.abc import Collection
from typing import NamedTuple, assert_never

from sorites.logic import (
    OPPOSITES,
    Absent,
    Compare,
    Defined,
    Literal,
    Positive,
    Rule,
    Term,
    Variable,
    World,
    renamed,
    renamed_rule,
)
from sorites.logic.formulas import (
    TRUE,
    And,
    Disproved,
    Exists,
    ForAll,
    Formula,
    NoneOf,
    Not,
    Or,
    Polar,
    Presupposing,
    Unless,
    subformulas,
)
from sorites.lowering.alternatives import ALWAYS, NEVER, Alternatives, all_of, any_of, just, variables_in


class Standing(NamedTuple):
    """How a formula has to stand. With both set, it is enough that nothing disproves it."""

    negated: bool  # It is the formula's negation that counts.
    absent: bool  # What counts has to be unprovable, and not provable.

    @property
    def is_denial(self) -> bool:
        return self.negated != self.absent


PROVED = Standing(negated=False, absent=False)
UNPROVED = Standing(negated=False, absent=True)
DISPROVED = Standing(negated=True, absent=False)


class Lowering:
    """Lowers the conditions of one sentence, and keeps the rules of the predicates that it has to define."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.definitions: list[Rule] = []
        self.ambiguities: list[Rule] = []  # what the sentence may also mean

    def lower(self, formula: Formula, standing: Standing = PROVED) -> Alternatives:
        """Returns the ways in which `formula` can stand as is asked."""
        match formula:
            case Literal():
                literal = formula.complement() if standing.negated else formula
                return just(Absent(literal) if standing.absent else Positive(literal))
            case Compare(comparator, left, right):
                return just(Compare(OPPOSITES[comparator], left, right) if standing.is_denial else formula)
            case And() | Or():
                return self._junction(formula, standing)
            case Not() | NoneOf() | Disproved() | Unless():
                return self._negation(formula, standing)
            case Exists():
                return self._exists(formula, standing)
            case ForAll(variables, restriction, body):
                counterexample = Exists(variables, Presupposing(restriction, Unless(body), TRUE))
                return self.lower(Not(counterexample), standing)
            case Presupposing(before, body, after):
                claim = self.lower(body, standing)
                return all_of([self.lower(before), claim, self.lower(after)])
            case Polar(affirmed, denied):
                if standing == UNPROVED and affirmed == TRUE:
                    return NEVER  # The "thing" of "those who ..." holds of everything.
                return self.lower(affirmed if standing == PROVED else denied, standing)
        assert_never(formula)

    def _junction(self, formula: And | Or, standing: Standing) -> Alternatives:
        """A denial turns "and" into "or", and "or" into "and"."""
        if not formula.parts and standing == PROVED and isinstance(formula, And):
            return ALWAYS
        parts = [self.lower(part, standing) for part in formula.parts]
        return all_of(parts) if isinstance(formula, And) != standing.is_denial else any_of(parts)

    def _negation(self, formula: Not | NoneOf | Disproved | Unless, standing: Standing) -> Alternatives:
        if isinstance(formula, Not) and self.world is World.CLOSED:
            return self.lower(formula.body, Standing(standing.negated, not standing.absent))
        if isinstance(formula, Not | Disproved):
            return self.lower(formula.body, Standing(not standing.negated, standing.absent))
        if standing != PROVED:
            return self.lower(formula.body)
        unproved = self.lower(formula.body, UNPROVED)
        if isinstance(formula, Unless) or self.world is World.CLOSED:
            return unproved
        return self._ambiguous(self.lower(formula.body, DISPROVED), unproved)

    def _exists(self, formula: Exists, standing: Standing) -> Alternatives:
        if standing == PROVED or (standing == DISPROVED and formula.definite):
            return self.lower(formula.body, standing)
        own = _quantified(formula)
        if standing.negated and standing.absent:
            return just(Absent(self.define(self.lower(formula, DISPROVED), own)))
        none_is_known = just(Absent(self.define(self.lower(formula.body), own)))
        if standing == UNPROVED or self.world is World.CLOSED:
            return none_is_known
        # That there is no such thing cannot be proved in an open world, but a part that is about none can be disproved.
        parts = formula.body.parts if isinstance(formula.body, And) else ()
        apart = [part for part in parts if own.isdisjoint(_mentioned(part))]
        return self._ambiguous(any_of([self.lower(part, DISPROVED) for part in apart]), none_is_known)

    def _ambiguous(self, sure: Alternatives, doubtful: Alternatives) -> Alternatives:
        """Is met by `sure`. Where only `doubtful` is met, a question that depends on it is refused."""
        return just(Positive(self.define(doubtful, (), sure)))

    def define(
        self, alternatives: Alternatives, own: Collection[Variable], sure: Alternatives | None = None
    ) -> Literal:
        """Returns a literal that holds if one of the alternatives does, for some values of its `own` variables.

        If `sure` alternatives are given, they are what makes it hold, and the others are only ambiguities.
        """
        variables = variables_in(one.items for one in alternatives)
        outer = [variable for variable in variables if variable not in own]
        parameters = tuple(Variable(f"P{number}") for number in range(len(outer)))
        inner = [variable for variable in variables if variable in own]
        names: dict[Term, Term] = {one: Variable(f"T{number or ''}") for number, one in enumerate(inner)}
        names.update(zip(outer, parameters, strict=True))
        bodies = tuple(renamed(one.items, names) for one in alternatives)
        head = Literal(Defined(parameters, bodies, ambiguous=sure is not None), tuple(outer))

        def rules(ways: Alternatives) -> list[Rule]:
            return [renamed_rule(one.concluding(head), names) for one in ways]

        self.definitions += rules(alternatives if sure is None else sure)
        if sure is not None:
            self.ambiguities += rules(alternatives)
        return head


def _quantified(formula: Formula) -> set[Variable]:
    """Returns the variables that the formula, or anything inside it, quantifies."""
    return {one for part in subformulas(formula) if isinstance(part, Exists | ForAll) for one in part.variables}


def _mentioned(formula: Formula) -> set[Variable]:
    literals = [part for part in subformulas(formula) if isinstance(part, Literal)]
    return _quantified(formula).union(*(literal.variables for literal in literals))
