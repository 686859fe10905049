"""Finds the conclusions that feed nothing and share words with a question: "loses their vote", for "can vote"."""

from collections.abc import Iterator
from typing import NamedTuple

from sorites.compile.bearing.gists import Gist, sense_of
from sorites.compile.bearing.nearness import withholds

_ENTITLING = ("get", "qualify", "receive")
_PLACING = ("at", "by", "from", "in", "on", "on-site", "onsite", "remotely", "indoors", "outdoors", "abroad")
_QUALIFY = sense_of(("qualify",))


class Rival(NamedTuple):
    given: Gist
    sought: Gist
    is_against: bool  # It casts doubt on `sought` where that is proved. Any other does so where it is not.


def rivals_of(sought: Gist, idle: list[Gist], is_goal: bool) -> Iterator[Rival]:
    """Yields those of the `idle` claims that may deny `sought` or, if it is the goal, may grant it."""
    for given in idle:
        shared = given.sense & sought.sense
        if not shared or given.literal.predicate == sought.literal.predicate or _are_siblings(given, sought):
            continue
        if is_goal and _must_do_otherwise(given, sought):
            yield Rival(given, sought, is_against=True)
            continue
        is_about_it = sought.sense <= given.sense or bool(shared & sought.objects) or shared == given.sense
        if not is_about_it:
            continue
        if _is_negative(given) != _is_negative(sought):
            yield Rival(given, sought, is_against=True)
        elif is_goal and given.mode == "must" != sought.mode:
            if sought.sense < given.sense:  # "Must register to vote" may be a requirement.
                yield Rival(given, sought, is_against=True)
        elif is_goal and (given.mode == "must") == (sought.mode == "must"):
            yield Rival(given, sought, is_against=False)


def entitlements_to(figure: Gist, idle: list[Gist]) -> Iterator[Gist]:
    """Yields the `idle` claims such as "is eligible for a bonus", without which the bonus may not be due at all."""
    for given in idle:
        is_entitling = given.mode == "may" or given.phrase.units[0] in _ENTITLING
        is_about_it = bool(given.sense) and given.sense - _QUALIFY == figure.sense
        if is_entitling and is_about_it and not _is_negative(given) and given.phrase.arity == 1:
            yield given


def _must_do_otherwise(given: Gist, sought: Gist) -> bool:
    """Returns whether a duty such as "must work on site" may leave no room for "may work from home"."""
    if (given.mode, sought.mode) != ("must", "may") or _is_negative(given) or _is_negative(sought):
        return False
    duty, permission = given.phrase.units, sought.phrase.units
    are_placed = all(len(units) > 1 and units[1] in _PLACING for units in (duty, permission))
    return duty[0] == permission[0] and are_placed and not given.sense <= sought.sense


def _is_negative(gist: Gist) -> bool:
    return gist.literal.negated != withholds(gist)


def _are_siblings(one: Gist, other: Gist) -> bool:
    """Returns whether the two say the same of different things, as "gets a red card" and "gets a gold card" do."""
    is_same_start = (one.phrase.operator, one.phrase.pieces[0].key) == (
        other.phrase.operator,
        other.phrase.pieces[0].key,
    )
    return is_same_start and bool(one.sense - other.sense) and bool(other.sense - one.sense)
