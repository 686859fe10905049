"""Settles how the sentences about one conclusion bear on each other, where a later one seems to overrule an earlier."""

import re
from collections.abc import Sequence

from sorites.prose import words
from sorites.prose.conditions import Claim, all_of, any_of, claims_in, denial
from sorites.prose.layout import Passage
from sorites.prose.outcomes import Mood
from sorites.prose.provisions import Force, Provision, excepted

_STILL = re.compile(r"\b(?:can|may|might|could|will|must|are|is|you) still\b")
_CONTRAST = re.compile(r"(?i)(?:however|but)\b")
_NOT_EXEMPT = re.compile(r"\bnot (?:be )?(?:exempt|excused)")
_AS_DUTY = re.compile(r" must (?:do this$|be subject to )")  # how the conclusion "is not exempt" is worded
_OTHERWISE_EXEMPT = Claim("the conditions for an exemption are otherwise met")


def in_precedence(provisions: Sequence[Provision]) -> list[Provision]:
    """Returns the provisions, which are in the order of the text, as they are in the light of each other."""
    settled: list[Provision] = []
    for provision in provisions:
        if provision.force is not Force.GRANT:
            settled.append(_for_its_grant(provision, provisions))
        elif _is_lost_exemption(provision):
            settled = _with_lost_exemption(settled, provision)
        elif provision.outcome.mood is Mood.DUTY:
            settled = _with_duty(settled, provision)
        elif _STILL.search(provision.outcome.text):
            settled = _with_reassurance(settled, provision)
        else:
            settled = _after_bars(settled, provision)
    return settled


def doubts_about(provision: Provision) -> list[str]:
    """Returns the claims that may be needed to settle how a provision is meant."""
    return [_stands_alone(provision), _binds_all(provision)]


def _stands_alone(provision: Provision) -> str:
    return f"the rule at {provision.passage.where} is meant to hold in spite of those before it"


def _binds_all(provision: Provision) -> str:
    return f"the requirement at {provision.passage.where} is meant for every way to qualify"


def _for_its_grant(limit: Provision, provisions: Sequence[Provision]) -> Provision:
    """A "You must" right after one grant may or may not bind those who qualify by another."""
    others = [one.condition for one in provisions if one.force is Force.GRANT and one.passage != limit.follows]
    if limit.follows is None or not others:
        return limit
    spared = all_of(denial(Claim(_binds_all(limit))), any_of(*others))
    return limit._replace(condition=any_of(limit.condition, spared))


def _after_bars(earlier: list[Provision], grant: Provision) -> list[Provision]:
    """A rule that comes after its opposite in one section may be an exception to it, though no word says so."""
    if grant.condition == all_of():
        return [*earlier, grant]
    prevailing = all_of(grant.condition, Claim(_stands_alone(grant)))
    opposed = (
        excepted(one, prevailing) if one.force is Force.BAR and _is_before(one.passage, grant.passage) else one
        for one in earlier
    )
    return [*opposed, grant]


def _is_before(one: Passage, other: Passage) -> bool:
    return one != other and one.headings == other.headings


def _is_lost_exemption(provision: Provision) -> bool:
    return bool(_AS_DUTY.search(provision.outcome.text) and _NOT_EXEMPT.search(words.spelt_out(provision.passage.text)))


def _with_lost_exemption(earlier: list[Provision], provision: Provision) -> list[Provision]:
    """A sentence such as "You are not exempt if" narrows an exemption. It does not exempt everyone else."""
    narrowed = [_overruled(one, provision) if one.force is Force.BAR else one for one in earlier]
    if not any(one.force is Force.GRANT for one in earlier):
        return [*narrowed, provision, provision._replace(condition=denial(_OTHERWISE_EXEMPT))]
    return narrowed if narrowed != earlier else [*earlier, provision]


def _with_duty(earlier: list[Provision], provision: Provision) -> list[Provision]:
    """A duty such as "You must still file if" holds in spite of the exemption before it."""
    is_marked = _STILL.search(provision.outcome.text) or _CONTRAST.match(provision.passage.text)
    if is_marked and _follows_limit(earlier, provision):
        return [*earlier[:-1], _overruled(earlier[-1], provision), provision]
    return _after_bars(earlier, provision)


def _with_reassurance(earlier: list[Provision], provision: Provision) -> list[Provision]:
    """A "can still" may prevail over the sentences before it, or may only say that something is no bar."""
    prevailing = provision
    # "If you have no receipt, you can still ..." names the case that it prevails in.
    said = {claim.text for one in earlier[-1:] for claim in claims_in(one.condition)}
    if said.isdisjoint(claim.text for claim in claims_in(provision.condition)):
        prevailing = provision._replace(condition=all_of(provision.condition, Claim(_stands_alone(provision))))
    grant = prevailing if any(one.force is Force.GRANT for one in earlier) else provision
    if _follows_limit(earlier, provision):
        return [*earlier[:-1], _overruled(earlier[-1], prevailing), grant]
    return [*earlier, grant]


def _follows_limit(earlier: list[Provision], provision: Provision) -> bool:
    if not earlier or earlier[-1].force is Force.GRANT:
        return False
    return earlier[-1].passage.headings == provision.passage.headings


def _overruled(limit: Provision, exception: Provision) -> Provision:
    # Whom something is for is a requirement too, and this exception waives it.
    narrowed = excepted(limit._replace(is_scope=False), exception.condition)
    return narrowed._replace(is_scope=limit.is_scope, limited_by=(*limit.limited_by, exception.passage))
