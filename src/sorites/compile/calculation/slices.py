"""Parts a rule into the conditions under which it applies, and the working that gives its figure."""

from collections.abc import Sequence
from dataclasses import replace

from sorites.document.sentences import Sentence
from sorites.logic import Aggregate, Body, BodyItem, Compare, Compute, Positive, Rule, Term, Variable
from sorites.logic.functions import Calculation


def numeric_variables(rule: Rule) -> set[Term]:
    """Returns the variables that a calculation takes, or that any function gives."""
    found: set[Term] = set()
    for item in rule.functions:
        found.update(item.args if isinstance(item, Compute) else item.args[-1:])
    return {term for term in found if isinstance(term, Variable)}


def conditions_of(rule: Rule) -> Body:
    """Returns the body without the items that serve only to give the head its value."""
    unneeded = numeric_variables(rule).difference(*(one.literal.args for one in rule.body if isinstance(one, Compare)))
    for function in reversed(rule.functions):
        if function.args[-1] not in unneeded:
            unneeded -= set(function.args)
    kept = []
    for item in rule.body:
        own = item.args[-1:] if isinstance(item, Compute | Aggregate) else item.literal.args
        if not isinstance(item, Positive | Compute | Aggregate) or unneeded.isdisjoint(own):
            kept.append(item)
    return tuple(kept)


def with_sources(rule: Rule, sentences: Sequence[Sentence]) -> Rule:
    """Returns the rule with its sentence's line on each function, for the message if a result is out of range."""
    if not rule.functions or not 0 < rule.sentence <= len(sentences):
        return rule
    source = sentences[rule.sentence - 1].source
    return rule._replace(body=tuple(_with_source(item, source) for item in rule.body))


def _with_source(item: BodyItem, source: str) -> BodyItem:
    if isinstance(item, Aggregate):
        return Aggregate(replace(item.function, source=source), item.args)
    if isinstance(item, Compute) and isinstance(item.function, Calculation):
        return Compute(replace(item.function, source=source), item.args)
    return item
