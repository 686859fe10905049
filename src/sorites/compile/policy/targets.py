"""Finds the rules that a provision is about, where it does not cite them."""

from collections.abc import Sequence
from typing import NamedTuple

from sorites.compile.policy.defeaters import Draft, Policy
from sorites.compile.policy.things import UNSPECIFIC, Stems, is_about_doing, is_duty, is_grant, stem
from sorites.english.arguments import slots
from sorites.english.lexicon.words import Advice
from sorites.english.phrases import Phrase
from sorites.logic import Literal


class Targets(NamedTuple):
    drafts: Sequence[Draft]
    is_sure: bool = True
    are_of_anyone: bool = False  # The noun that led to them, such as "voters", only says who would have their thing.


def grants(policy: Policy, sentence: int) -> list[Draft]:
    """Returns the rules of other sentences that conclude something, and do not deny it."""
    return [one for one in policy.general() if one.rule.sentence != sentence and not one.rule.head.negated]


def concluding(policy: Policy, sentence: int, head: Literal) -> list[Draft]:
    """Returns the rules that conclude `head`, in its own words or in others for the same permission."""
    phrase, thing, found = policy.vocabulary.phrase(head.predicate), policy.thing(head), []
    open_thing = policy.thing(head.at(head.pattern({}).args[:1] * len(head.args)))
    for draft in policy.general():
        its, its_phrase = draft.rule.head, policy.phrase(draft)
        if draft.rule.sentence == sentence or its.negated != head.negated:
            continue
        if its.predicate == head.predicate:
            if its.match(head.pattern({}).args, {}) is not None:
                found.append(draft)
        elif thing and is_duty(phrase) == is_duty(its_phrase) and (is_grant(phrase) or is_grant(its_phrase)):
            its_thing = policy.thing(its)
            if thing == its_thing or (thing == open_thing and thing < its_thing and is_about_doing(its_phrase, thing)):
                found.append(draft)
    return found


def naming(policy: Policy, sentence: int, thing: Stems, duties: bool | None) -> list[Draft]:
    """Returns the rules whose conclusions have all the words of `thing`. They are `duties` or not, if that is given."""
    found = [one for one in grants(policy, sentence) if thing and thing <= policy.thing(one.rule.head)]
    found = [one for one in found if not _is_another_figure(policy.phrase(one), thing)]
    return [one for one in found if duties is None or is_duty(policy.phrase(one)) == duties]


def _is_another_figure(phrase: Phrase, thing: Stems) -> bool:
    """What is required for a stall is not required for the stall rent."""
    noun = phrase.part.key.split()[-1] if phrase.part is not None and slots(phrase) else ""
    return noun not in ("", "amount") and stem(noun) not in thing


def granted_to(policy: Policy, sentence: int, kinds: Sequence[Phrase]) -> Targets:
    """Returns what the rulebook grants things of these kinds, or anyone if there are none. It is sure of one thing."""
    offered = [one for one in grants(policy, sentence) if one.advice is None and is_grant(policy.phrase(one))]
    agents = {stem(kind.kind.head.key) for kind in kinds if kind.kind is not None}
    # What is required of voters is required for the vote.
    if doing := [
        one for one in offered if agents and agents <= policy.thing(one.rule.head) and _does(policy, one, agents)
    ]:
        return Targets(doing, are_of_anyone=True)
    keys = {kind.key for kind in kinds}
    own = [one for one in offered if keys.intersection(kind.key for kind in policy.kinds(one.rule))]
    if keys and not own:
        is_anyone = are_askers(policy, kinds)
        own = (
            offered if is_anyone else [one for one in offered if not policy.kinds(one.rule) and _is_final(policy, one)]
        )
        return Targets(own, is_anyone and _are_one(policy, own), is_anyone)
    own = own or offered
    return Targets(own, _are_one(policy, own))


_ASKERS = frozenset(map(stem, "applicant candidate claimant entrant participant recipient".split()))


def are_askers(policy: Policy, kinds: Sequence[Phrase]) -> bool:
    """Whether they are applicants or the like, and nothing is said to be one, so that whoever asks is one."""
    return all(kind.kind and stem(kind.kind.head.key) in _ASKERS and kind.key not in policy.concluded for kind in kinds)


def _does(policy: Policy, draft: Draft, agents: set[str]) -> bool:
    return any(stem(unit) in agents for unit in policy.phrase(draft).units[:1])


def _is_final(policy: Policy, draft: Draft) -> bool:
    return draft.rule.head.predicate not in policy.sought


def _are_one(policy: Policy, drafts: Sequence[Draft]) -> bool:
    """Whether they all grant one thing, or else what follows from it."""
    concluded = {one.rule.head.predicate for one in drafts}
    first = [one for one in drafts if concluded.isdisjoint(literal.predicate for literal in one.rule.positive)]
    return len({policy.thing(one.rule.head) for one in first or drafts}) <= 1


def is_unspecific(thing: Stems) -> bool:
    return thing <= UNSPECIFIC


def just_before(policy: Policy, sentence: int, skip_exceptions: bool) -> list[Draft]:
    """Returns the rules of the nearest earlier sentence that has any, if no heading comes between."""
    ruling = {one.rule.sentence for one in policy.general()} | policy.defeated.keys()
    if skip_exceptions:
        ruling -= policy.defeated.keys()
    earlier = max((number for number in ruling if number < sentence), default=None)
    if earlier is None or policy.sentences[earlier - 1].origin != policy.sentences[sentence - 1].origin:
        return []
    return policy.of_sentences([earlier])


def doubt_about(policy: Policy, sentence: int, targets: Targets, rewrite: str) -> Advice | None:
    """Returns why a question is refused if it depends on what the sentence is about, unless that is sure."""
    if targets.is_sure:
        return None
    wordings = list(dict.fromkeys(f"'{policy.wording(one.rule.head)}'" for one in targets.drafts))[:3]
    written = policy.sentences[sentence - 1]
    reason = f'the answer depends on whether {written.source} ("{written.text[:120]}") limits {" or ".join(wordings)}'
    return Advice(reason, rewrite)
