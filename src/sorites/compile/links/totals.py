"""Finds those whose amounts, each stated with words of its own, may be meant to be added up."""

from decimal import Decimal

from sorites.compile.links.collector import Links
from sorites.english.arguments import slots
from sorites.english.phrases import Bound, Phrase
from sorites.logic import Term, Value, compares


def subjects_of_telling_totals(links: Links, phrase: Phrase) -> list[Term]:
    """Returns those for whom the bound of `phrase` is met by their total and by no one amount, or the reverse.

    Whoever spent $300 in May and $400 in June may or may not have "spent over $500".
    """
    if phrase.arity != 1 or len(phrase.pieces) != 2 or phrase.operator == "be":
        return []
    (bound,) = phrase.bounds
    found = []
    for subject, amounts in _amounts(links, phrase, bound.limits[0].value.dimension).items():
        total = Value(sum((one.decimal for one in amounts), Decimal(0)), amounts[0].dimension, "")
        if _meets(total, bound) != any(_meets(one, bound) for one in amounts):
            found.append(subject)
    return found


def _amounts(links: Links, phrase: Phrase, dimension: str) -> dict[Term, list[Value]]:
    """Returns the amounts that sentences give with the verb of `phrase`, under their subjects."""
    found: dict[Term, list[Value]] = {}
    for stated in links.written.values():
        is_alike = stated.units[:2] == phrase.frame.units and stated.operator == phrase.operator and not stated.part
        if is_alike and slots(stated)[:1] == [1] and stated.key not in links.tabled:
            for subject, amount, *_ in sorted(links.facts.get(stated.key, ()), key=str):
                if isinstance(amount, Value) and amount.dimension == dimension:
                    found.setdefault(subject, []).append(amount)
    return found


def _meets(value: Value, bound: Bound) -> bool:
    return all(compares(limit.relation, value, limit.value) for limit in bound.limits)
