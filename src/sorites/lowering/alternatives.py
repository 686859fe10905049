"""Conditions multiplied out into disjunctive normal form. Each alternative becomes the body of one rule."""

from collections.abc import Iterable
from typing import NamedTuple

from sorites.errors import LimitError
from sorites.logic import Body, BodyItem, Choice, Literal, Rule, Term, Variable, renamed_rule

MAX_RULES = 1024  # from one sentence
VARIABLE_LETTERS = "XYZWVU"


class LoweringError(LimitError):
    """A formula that no set of rules can stand for, with what to write instead."""

    def __init__(self, reason: str, rewrite: str) -> None:
        super().__init__(reason, rewrite)
        self.reason, self.rewrite = reason, rewrite


class Alternative(NamedTuple):
    items: Body
    choices: tuple[Choice, ...] = ()

    def concluding(self, head: Literal) -> Rule:
        return Rule(head, tuple(dict.fromkeys(self.items)), choices=self.choices)


Alternatives = list[Alternative]  # One of them has to be met.
ALWAYS: Alternatives = [Alternative(())]
NEVER: Alternatives = []


def just(*items: BodyItem) -> Alternatives:
    return [Alternative(items)]


def all_of(parts: Iterable[Alternatives]) -> Alternatives:
    product = ALWAYS
    for part in parts:
        if len(product) * len(part) > MAX_RULES:
            raise LoweringError(f"its alternatives make more than {MAX_RULES} rules", "Split it.")
        if product is ALWAYS:
            product = part
        elif part is not ALWAYS:
            product = [Alternative(one.items + two.items, one.choices + two.choices) for one in product for two in part]
    return product


def any_of(parts: list[Alternatives]) -> Alternatives:
    """Each alternative remembers the ones that it was chosen from."""
    union: Alternatives = []
    for place, part in enumerate(parts):
        others = tuple(one.items for rival in (*parts[:place], *parts[place + 1 :]) for one in rival)
        for one in part:
            union.append(Alternative(one.items, (*one.choices, Choice(one.items, others))) if others else one)
    return union


def variables_in(bodies: Iterable[Body]) -> list[Variable]:
    return list(dict.fromkeys(variable for body in bodies for item in body for variable in item.literal.variables))


def with_standard_variables(rule: Rule) -> Rule:
    """Renames variables X, Y, Z, ... in order of appearance, so that equal rules compare equal."""
    found = [*variables_in([rule.body]), *rule.head.variables]
    for choice in rule.choices:
        found += variables_in(choice.others)
    if not found:
        return rule
    letters = [*VARIABLE_LETTERS, *(f"X{number}" for number in range(len(found)))]
    names: dict[Term, Term] = dict(zip(dict.fromkeys(found), map(Variable, letters), strict=False))
    return renamed_rule(rule, names)
