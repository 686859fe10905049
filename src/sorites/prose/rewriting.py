"""Writes a matter's provisions as sentences of a strict rulebook, with the clauses that are kept whole in braces."""

from collections.abc import Iterator
from typing import NamedTuple

from sorites.english.quoting import braced, is_ordinary
from sorites.prose.conditions import Claim, Condition, Group, Joint, denial
from sorites.prose.matching import Matter
from sorites.prose.provisions import Force, Provision

# Requirements prove nothing, so where no sentence grants the matter, this is a further condition that stays unknown.
ENOUGH = "nothing more is needed than the text states"


class Rewrite(NamedTuple):
    text: str
    provision: Provision


def any_is_enough(group: Group) -> str:
    """Returns the claim that settles a list which does not say whether all of its items must hold."""
    return f"it is enough for just one item of the list at line {group.list_line} to hold"


def written(claim: Claim) -> str:
    """Returns the affirmative of a claim, in braces unless the grammar reads it."""
    return claim.text if is_ordinary(claim.text) else braced(claim.text)


def rewrites(matter: Matter) -> list[Rewrite]:
    """Returns rules that conclude the matter's outcome, and those for the conditions that they name."""
    limits = [one for one in matter.provisions if one.force is not Force.GRANT]
    names = [_limit_name(one) for one in limits]
    gates = [f"{'not ' * (one.force is Force.BAR)}{braced(name)}" for one, name in zip(limits, names, strict=True)]
    found = []
    for grant in (one for one in matter.provisions if one.force is Force.GRANT):
        found += [Rewrite(text, grant) for text in _rules(matter.outcome.text, grant.condition, gates)]
    if not matter.is_granted:
        found.append(Rewrite(_rule(matter.outcome.text, [*gates, braced(ENOUGH)]), limits[0]))
    for limit, name in zip(limits, names, strict=True):
        found += [Rewrite(text, limit) for text in _rules(name, limit.condition, [])]
    return list({rewrite.text: rewrite for rewrite in found}.values())


def _limit_name(provision: Provision) -> str:
    place = provision.passage.where
    return f"{place} rules it out" if provision.force is Force.BAR else f"the requirement of {place} is met"


def _rule(conclusion: str, conditions: list[str]) -> str:
    head = braced(conclusion[0].upper() + conclusion[1:])
    return f"{head} if {' and '.join(dict.fromkeys(conditions))}." if conditions else f"{head}."


def _rules(conclusion: str, condition: Condition, further: list[str]) -> Iterator[str]:
    """Yields a rule for each way to meet `condition`, and then the rules for its inner groups."""
    inner: list[str] = []
    for parts in _ways(condition):
        yield _rule(conclusion, [*(_operand(part, inner) for part in parts), *further])
    yield from inner


def _ways(condition: Condition) -> list[tuple[Condition, ...]]:
    if isinstance(condition, Claim) or condition.is_denied:
        return [(condition,)]
    if condition.joint is Joint.ALL:
        return [condition.parts]
    if condition.joint is Joint.ANY:
        return [way for part in condition.parts for way in _ways(part)]
    return [condition.parts, *((part, Claim(any_is_enough(condition))) for part in condition.parts)]


def _operand(condition: Condition, inner: list[str]) -> str:
    if isinstance(condition, Claim):
        text = written(condition)
    else:
        whole = Group(condition.joint, condition.parts, condition.list_line)
        inner += _rules(_name(whole), whole, [])
        text = braced(_name(whole))
    return f"not {text}" if condition.is_denied else text


def _name(condition: Condition) -> str:
    if isinstance(condition, Claim):
        return f"it is not so that {condition.text}" if condition.is_denied else condition.text
    if not condition.parts:
        name = "the rule applies"
    elif condition.list_line:
        name = f"the list at line {condition.list_line} is met"
    elif condition.joint is Joint.ANY and len(condition.parts) == 2 and condition.parts[0].is_denied:
        name = f"if {_name(denial(condition.parts[0]))}, then {_name(condition.parts[1])}"
    else:
        name = (", and " if condition.joint is Joint.ALL else ", or ").join(
            _name(part) if isinstance(part, Claim) else f"({_name(part)})" for part in condition.parts
        )
    return f"it is not so that {name}" if condition.is_denied else name
