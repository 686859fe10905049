"""Lets an interview ask for a count or a total outright, where the rulebook lists none of the things that it is of."""

from dataclasses import dataclass, field

from sorites.compile.questions import Query
from sorites.logic import Aggregate, Described, Literal, Positive, Rule, Theory, Variable
from sorites.logic.functions import Aggregation


@dataclass(frozen=True, eq=False)
class Total(Described):
    """Takes the place of an aggregate, as a figure that someone gives."""

    of: Aggregation = field(kw_only=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Total) and self.of == other.of

    def __hash__(self) -> int:
        return hash(self.of)


def is_over_things(function: Aggregation, theory: Theory) -> bool:
    """Returns whether its members are things that facts would name, and not the items of a list in the rule."""
    heads = (rule.head for rule in theory.written if rule.head.predicate == function.members)
    return any(isinstance(head.args[-function.width], Variable) for head in heads)


def with_totals_asked(query: Query) -> Query:
    theory, model = query.compiled.theory, query.compiled.prover.model
    totals: dict[Aggregation, Total] = {}
    for item in (item for rule in theory.written for item in rule.body if isinstance(item, Aggregate)):
        function, members = item.function, item.function.pattern(item.args[:-1])
        if (
            isinstance(members.predicate, Described)
            and is_over_things(function, theory)
            and not model.possible[members.signature]
        ):
            pieces = (*members.predicate.title, " is ", len(item.args) - 1)
            totals[function] = Total((), (), pieces=pieces, of=function)
    if not totals:
        return query

    def asking(rule: Rule) -> Rule:
        body = (
            Positive(Literal(totals[item.function], item.args))
            if isinstance(item, Aggregate) and item.function in totals
            else item
            for item in rule.body
        )
        return rule._replace(body=tuple(body))

    wider = Theory(map(asking, theory.written), theory.world, theory.entities, theory.tabled)
    return query._replace(compiled=query.compiled.with_theory(wider, query.compiled.vocabulary))
