"""Gives "otherwise" and "any other" their meaning: no other rule for that figure applies."""

from collections.abc import Sequence

from sorites.compile.calculation.slices import conditions_of
from sorites.logic import WORDING, Absent, Covered, Defeated, Literal, Predicate, Rule


def with_fallbacks(rules: Sequence[Rule]) -> list[Rule]:
    """Of several rules that say "otherwise", each gives way to the earlier ones."""
    ranks: dict[Predicate, list[int]] = {}
    for rule in rules:
        if (marker := _marker(rule)) is not None and rule.sentence not in ranks.setdefault(marker.of, []):
            ranks[marker.of].append(rule.sentence)
    found = [_ranked(rule, ranks) for rule in rules]
    # An exception sets other rules aside whether or not its own figure can be worked out.
    found = [
        rule._replace(body=conditions_of(rule)) if isinstance(rule.head.predicate, Defeated) else rule for rule in found
    ]
    for rule in list(found):
        head, own = rule.head, _marker(rule)
        if head.predicate in ranks and not head.negated and rule.sentence != WORDING:
            body = tuple(item for item in conditions_of(rule) if item.literal.predicate != own)
            for rank in range(0 if own is None else own.rank + 1, len(ranks[head.predicate])):
                covered = Literal(Covered(head.predicate, rank), (head.args[0], *head.args[2:]))
                found.append(Rule(covered, body, rule.origin))
    return found


def _marker(rule: Rule) -> Covered | None:
    return next((one.predicate for one in rule.negative if isinstance(one.predicate, Covered)), None)


def _ranked(rule: Rule, ranks: dict[Predicate, list[int]]) -> Rule:
    if (marker := _marker(rule)) is None:
        return rule
    ranked = Covered(marker.of, ranks[marker.of].index(rule.sentence))
    body = [
        Absent(Literal(ranked, item.literal.args)) if item.literal.predicate == marker else item for item in rule.body
    ]
    return rule._replace(body=tuple(body))
