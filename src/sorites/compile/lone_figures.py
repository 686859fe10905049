"""Keeps a figure that belongs to nothing, such as today's date or the standard price, from being counted as a thing."""

from collections.abc import Sequence

from sorites.compile.today import TODAY
from sorites.english.phrases import Vocabulary
from sorites.logic import Comparator, Compare, Described, Rule, Variable


def lone_figures(vocabulary: Vocabulary) -> set[str]:
    """Returns the keys of the names that stand for such figures."""
    parts = (spellings[0].part for spellings in vocabulary.spellings.values())
    keys = {TODAY, *(part.key for part in parts if part is not None and not part.text)}
    return {key for key in keys if key in vocabulary.names}


def uncounted(rule: Rule, names: Sequence[str]) -> Rule:
    """Returns the rule for the members of an aggregate with none of `names` among them, and any other as it is."""
    if not isinstance(members := rule.head.predicate, Described) or not members.title:
        return rule
    things = dict.fromkeys(term for term in rule.head.args[:-1] if isinstance(term, Variable))
    tests = (Compare(Comparator.UNEQUAL, thing, name) for thing in things for name in names)
    return rule._replace(body=(*rule.body, *tests))
