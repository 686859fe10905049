"""Leaves open what someone could state and has not, so that it is unknown and never false by default."""

from collections.abc import Iterable, Sequence

from sorites.logic import FromLink, Literal, Positive, Quoted, Rule, Unknown, Unsaid
from sorites.logic.unknown import rules_for

_ORIGIN = FromLink("not said")
_NOT_SAID = "nobody has said"


def left_open(literals: Iterable[Literal], reason: str) -> list[Rule]:
    """Returns the rules that make each of `literals` unknown. Its explanation gives the `reason`."""
    because = Literal(Unsaid(reason), ())
    unknowns = [Unknown(Rule(literal, (Positive(because),), _ORIGIN)) for literal in literals]
    return [Rule(because, (), _ORIGIN), *rules_for(unknowns)] if unknowns else []


def is_open_quotation(rule: Rule) -> bool:
    return rule.origin == _ORIGIN and Literal(Unsaid(_NOT_SAID), ()) in rule.literals


def open_quotations(rules: Sequence[Rule]) -> list[Rule]:
    """Returns the rules that leave open each quoted condition which nothing states, denies or concludes."""
    used = [item.literal for rule in rules for item in rule.body if isinstance(item.literal.predicate, Quoted)]
    if not used:
        return []
    settled = {rule.head.predicate for rule in rules}
    return left_open(dict.fromkeys(one for one in used if one.predicate not in settled), _NOT_SAID)
