"""Applies the provisions of a rulebook, in the order in which they build on each other."""

from collections.abc import Collection, Mapping, Sequence

from sorites.compile.policy.defeaters import Draft, Policy
from sorites.compile.policy.exceptions import apply_exclusion, apply_override, apply_subject_to, apply_worded_exceptions
from sorites.compile.policy.requirements import apply_only_those, apply_requirement, suggest_sufficient
from sorites.compile.policy.scope import apply_headings
from sorites.compile.results import ConflictError
from sorites.compile.stated import Stated
from sorites.english.frames.provisions import (
    PLACEHOLDER,
    Converse,
    Exclusion,
    Extension,
    Frame,
    OnlyThose,
    Override,
    Provision,
    Repeal,
    Requirement,
    SubjectTo,
)
from sorites.english.frames.rewording import capitalised
from sorites.english.trouble import TroubleError
from sorites.logic import Positive, Rule


def apply_provisions(policy: Policy, frames: Mapping[int, Frame], excepting: Collection[str]) -> Stated:
    """`excepting` are the predicates that may make an exception by their own words."""
    repealed = _repeal(policy, frames)
    provisions = {number: frame.provisions for number, frame in frames.items() if number not in repealed}
    for number, its in provisions.items():
        for provision in its:
            if isinstance(provision, Requirement | OnlyThose) and not provision.is_implied:
                suggest_sufficient(policy, number, provision)
            elif isinstance(provision, Converse):
                _add_converses(policy, number)
            elif isinstance(provision, Extension):
                _extend(policy, number, provision, provisions)
    own: dict[int, list[Draft]] = {}
    for draft in policy.drafts:
        if draft.advice is None and (draft.rule.head.predicate in excepting or draft.rule.sentence in provisions):
            own.setdefault(draft.rule.sentence, []).append(draft)
    for number in sorted({*provisions, *own}):
        worded = [one for one in own.get(number, []) if one.rule.head.predicate in excepting]
        _apply_sentence(policy, number, provisions.get(number, ()), own.get(number, []), worded)
    applied = set(policy.defeated)
    for number, its in reversed(provisions.items()):  # A rule that gives way is narrowed before it prevails.
        for provision in its:
            if isinstance(provision, SubjectTo):
                apply_subject_to(policy, number, provision, applied)
    headings = apply_headings(policy, provisions)
    return policy.finished()._replace(repealed=frozenset(repealed), limiting_headings=frozenset(headings))


def _repeal(policy: Policy, frames: Mapping[int, Frame]) -> set[int]:
    """Takes out the rules that are repealed, and returns the numbers of their sentences."""
    repealed: set[int] = set()
    for number, frame in frames.items():
        for provision in frame.provisions:
            if isinstance(provision, Repeal):
                cited = [one for label in provision.cites for one in policy.labels.sentences_of(label)]
                repealed.update(cited if provision.cites else [number])
    policy.drafts = [draft for draft in policy.drafts if draft.rule.sentence not in repealed]
    return repealed


def _apply_sentence(
    policy: Policy, number: int, provisions: Sequence[Provision], own: Sequence[Draft], worded: Sequence[Draft]
) -> None:
    # Where other rules ask for what the sentence states, they say themselves what follows from it.
    is_plain = any(draft.rule.head.predicate in policy.sought for draft in own)
    is_applied = False
    for provision in provisions:
        if not isinstance(provision, Requirement | OnlyThose | Exclusion):
            continue
        if not provision.is_implied or not (is_plain or is_applied):
            is_applied |= _apply(policy, number, provision)
    is_only_implied = bool(provisions) and all(getattr(one, "is_implied", False) for one in provisions)
    if is_only_implied and not is_applied and not own:
        raise ConflictError(
            number, TroubleError(0, "it limits something that no rule grants", "Use that rule's own words.")
        )
    is_applied = is_applied or apply_worded_exceptions(policy, number, worded)
    for provision in provisions:
        if isinstance(provision, Override) and (provision.cites or not is_applied):
            apply_override(policy, number, provision)


def _apply(policy: Policy, number: int, provision: Requirement | OnlyThose | Exclusion) -> bool:
    if isinstance(provision, Requirement):
        return apply_requirement(policy, number, provision)
    if isinstance(provision, OnlyThose):
        return apply_only_those(policy, number, provision)
    return apply_exclusion(policy, number, provision)


def _extend(policy: Policy, number: int, extension: Extension, framed: Mapping[int, Sequence[Provision]]) -> None:
    """Raises ConflictError unless each extended rule says no more of its subject than what kind it is."""
    text = f"{capitalised(extension.who)} {PLACEHOLDER}"
    if isinstance(meaning := policy.read(text), TroubleError):
        raise ConflictError(number, meaning, text)
    drafts = policy.cited(extension.cites, number) if extension.cites else policy.of_sentences([number - 1])
    rules = [draft.rule for draft in drafts]
    own = (one for rule in rules for one in framed.get(rule.sentence, ()))
    is_clear = all(isinstance(one, Requirement) and one.is_duty for one in own)
    is_clear = is_clear and all(len(rule.body) == len(policy.kinds(rule)) == 1 for rule in rules)
    if not rules or not is_clear:
        reason = "it extends a rule, and it is not clear which of that rule's conditions go with it"
        raise ConflictError(number, TroubleError(0, reason, "Write the rule out again for them."))
    for described in policy.adopt(meaning, number):
        for head in dict.fromkeys(rule.head for rule in rules):
            if head.variables[1:]:
                raise ConflictError(number, TroubleError(0, "it extends a rule about several things", "Write it out."))
            policy.add(Rule(head.at((described.head.args[0], *head.args[1:])), described.body), number)


def _add_converses(policy: Policy, number: int) -> None:
    for draft in policy.of_sentences([number]):
        if (converse := _converse(policy, draft.rule)) is None:
            reason = "it is not clear what 'vice versa' turns round"
            offset = policy.sentences[number - 1].text.lower().find("vice")
            raise ConflictError(number, TroubleError(offset, reason, "Write the other way as a sentence of its own."))
        policy.add(converse, number)


def _converse(policy: Policy, rule: Rule) -> Rule | None:
    """Returns the rule with its one condition and its conclusion exchanged, or a fact with its two things exchanged."""
    if not rule.body:
        is_pair = len(rule.head.args) == 2 and all(isinstance(term, str) for term in rule.head.args)
        return Rule(rule.head.at(rule.head.args[::-1])) if is_pair else None
    nouns = {kind.key for kind in policy.kinds(rule)} if len(rule.body) > 1 else set()
    conditions = [item for item in rule.body if item.literal.predicate not in nouns]
    if len(conditions) != 1 or not isinstance(condition := conditions[0], Positive):
        return None
    if policy.vocabulary.find(condition.literal.predicate) is None:
        return None
    if set(condition.literal.variables) != set(rule.head.variables):
        return None
    return Rule(condition.literal, tuple(Positive(rule.head) if item == condition else item for item in rule.body))
