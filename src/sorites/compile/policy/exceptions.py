"""Applies marked exceptions, exemptions and prohibitions. Each defeats the rules that it names or can be about."""

import re
from collections.abc import Collection, Sequence

from sorites.compile.policy.defeaters import Defeater, Draft, Policy
from sorites.compile.policy.targets import (
    Targets,
    concluding,
    doubt_about,
    granted_to,
    grants,
    is_unspecific,
    just_before,
    naming,
)
from sorites.compile.policy.things import is_duty, is_grant, stems_of
from sorites.compile.results import ConflictError
from sorites.english.frames.provisions import PLACEHOLDER, Exclusion, Override, SubjectTo
from sorites.english.frames.rewording import capitalised
from sorites.english.lexicon import inflection
from sorites.english.phrases import Slot
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import TroubleError
from sorites.logic import Defeat, Defeated, Literal, Rule, Variable

# The conclusions that make exceptions by their own words, as they are written of any subject.
_EXEMPT = re.compile(r"is (?:exempt|exempted|excused|released|relieved)(?: from (?P<thing>.+))?")
_BARRED = re.compile(
    r"(?:is|was|has been) (?:(?:barred|banned|prohibited|disqualified|excluded|forbidden|blocked|precluded|prevented"
    r"|suspended) (?:from|to)|ineligible (?:for|to)|denied|refused|unable to) (?P<thing>.+)"
    r"|(?:loses|forfeits) (?P<lost>.+)"
    r"|is (?:excluded|excepted|ineligible|disqualified|barred)"
)
# These do so only where they are denied.
_OBLIGED = re.compile(r"(?:needs to|has to|is (?:required|obliged|liable) (?:to|for)|needs(?= ))(?: (?P<thing>.+))?")
_ENTITLED = re.compile(
    r"(?:is (?:eligible|entitled|allowed|permitted|able)|qualifies)(?: (?:for|to|in) (?P<thing>.+))?"
)
_WHICH_RULE = "Put it into the rule that it is about, with 'unless', or cite that rule by its label."
_NO_RULE = TroubleError(
    0,
    "it makes an exception, and no earlier rule says anything that it could be an exception to",
    "Leave out the words that mark it as one, or cite the rule: 'Despite rule 2, ...'",
)


def apply_worded_exceptions(policy: Policy, sentence: int, own: Sequence[Draft]) -> bool:
    """Applies a sentence that concludes "is exempt from the levy", or the like. Returns whether it was one."""
    is_applied = False
    for head in dict.fromkeys(one.rule.head.pattern({}) for one in own):
        if head.predicate in policy.sought:  # The rules say themselves what follows from it.
            continue
        targets, denies = _worded_targets(policy, sentence, head)
        if targets.drafts:
            rules = [one.rule for one in own if one.rule.head.pattern({}) == head]
            advice = doubt_about(policy, sentence, targets, _WHICH_RULE)
            policy.apply(Defeater(Defeat.EXCEPTION, sentence, rules, targets.drafts, denies, advice))
            is_applied = True
    return is_applied


def _worded_targets(policy: Policy, sentence: int, head: Literal) -> tuple[Targets, bool]:
    """Returns the rules that a conclusion sets aside, and whether it makes theirs false."""
    wording = policy.wording(head).casefold()
    if exempting := (_OBLIGED if head.negated else _EXEMPT).fullmatch(wording):
        thing = stems_of(exempting["thing"] or "")
        if thing:
            named = naming(policy, sentence, thing, duties=True) or naming(policy, sentence, thing, duties=None)
            return Targets(_other_than(head, named)), False
        duties = [one for one in _earlier(grants(policy, sentence), sentence) if is_duty(policy.phrase(one))]
        return Targets([] if exempting["thing"] else duties, _conclude_one_thing(policy, duties)), False
    barring = (_ENTITLED if head.negated else _BARRED).fullmatch(wording)
    if barring is None:
        return Targets([]), False
    words = barring["thing"] or barring.groupdict().get("lost") or ""
    thing = stems_of(words or "eligible")
    named = naming(policy, sentence, thing, duties=False)
    if len(head.args) == 2:  # To be banned from the sauna is to be banned from it where any room may be used.
        named += [one for one in grants(policy, sentence) if _grants_any_object(policy, one)]
    if named or not is_unspecific(thing) or not thing:
        return Targets(_other_than(head, named)), True
    if head.predicate in (one.rule.head.predicate for one in grants(policy, sentence)):
        return Targets([]), False
    earlier = _earlier(granted_to(policy, sentence, []).drafts, sentence)
    if not earlier and "exc" in wording:  # One may be excluded from a duty too.
        earlier = _earlier(grants(policy, sentence), sentence)
    return Targets(earlier, _conclude_one_thing(policy, earlier)), False


def _grants_any_object(policy: Policy, draft: Draft) -> bool:
    objects = draft.rule.head.args[1:]
    return len(objects) == 1 and isinstance(objects[0], Variable) and is_grant(policy.phrase(draft))


def _earlier(drafts: Sequence[Draft], sentence: int) -> list[Draft]:
    return [one for one in drafts if one.rule.sentence < sentence]


def _other_than(head: Literal, drafts: Sequence[Draft]) -> list[Draft]:
    """A denial in a rule's own words is an unmarked clash, which neither of them wins."""
    return [one for one in drafts if one.rule.head.predicate != head.predicate]


def _conclude_one_thing(policy: Policy, drafts: Sequence[Draft]) -> bool:
    return len({policy.thing(one.rule.head) for one in drafts}) <= 1


def apply_exclusion(policy: Policy, sentence: int, exclusion: Exclusion) -> bool:
    """Returns whether it is about any rule. Raises ConflictError if it has to be applied, and cannot be."""
    targets = _excluded_from(policy, sentence, exclusion)
    if not targets.drafts:
        if exclusion.is_implied:
            return False
        raise ConflictError(sentence, _NO_RULE)
    readings = [[f"{capitalised(who)} {PLACEHOLDER}"] for who in exclusion.who]
    if exclusion.condition:
        readings.append(_conditional(policy, exclusion.condition, targets.drafts))
    rules: list[Rule] = []
    for texts in readings:
        meaning = next((one for one in map(policy.read, texts) if isinstance(one, Meaning)), policy.read(texts[0]))
        if isinstance(meaning, TroubleError):
            raise ConflictError(sentence, meaning, texts[0])
        rules += policy.adopt(meaning, sentence)
    advice = doubt_about(policy, sentence, targets, _WHICH_RULE)
    policy.apply(Defeater(Defeat.EXCEPTION, sentence, rules, targets.drafts, exclusion.denies, advice))
    return True


def _excluded_from(policy: Policy, sentence: int, exclusion: Exclusion) -> Targets:
    if exclusion.cites:
        return Targets(policy.cited(exclusion.cites, sentence))
    if exclusion.thing:
        thing = stems_of(exclusion.thing)
        named = naming(policy, sentence, thing, duties=None)
        return granted_to(policy, sentence, []) if not named and thing and is_unspecific(thing) else Targets(named)
    if exclusion.is_implied:
        return granted_to(policy, sentence, [])
    return Targets(just_before(policy, sentence, skip_exceptions=not exclusion.of_previous))


def _conditional(policy: Policy, condition: str, targets: Sequence[Draft]) -> list[str]:
    """Returns ways to read a condition, whose "they" or "the member" is the subject of the rule that it limits."""
    nouns = [kind.kind.head.text for one in targets for kind in policy.kinds(one.rule) if kind.kind is not None]
    subjects = [f"{inflection.indefinite_article(noun)} {noun}" for noun in nouns if f"the {noun}" in condition.lower()]
    own = ["you"] if re.search(r"(?i)\byour?\b", condition) else ["things", "anything", "anyone"]
    return [f"{capitalised(subject)} {PLACEHOLDER} if {condition}" for subject in (*subjects[:1], *own)]


def apply_override(policy: Policy, sentence: int, override: Override) -> None:
    """Raises ConflictError if there is nothing for the sentence to override."""
    own = [one.rule for one in policy.of_sentences([sentence]) if one.advice is None]
    cited = policy.cited(override.cites, sentence)
    is_applied = False
    for head in dict.fromkeys(rule.head for rule in own):
        if override.cites:
            targets = [one for one in _opposed(policy, sentence, head) if one in cited] or cited
        elif override.replaces is not None:
            targets = _replaced(policy, sentence, head, override.replaces)
        else:
            targets = _earlier(_opposed(policy, sentence, head), sentence)
        if targets:
            rules = [rule for rule in own if rule.head == head]
            if override.replaces is not None and head.args[1:] and not head.variables[1:]:  # It is another thing.
                rules = [rule._replace(head=head.at(head.args[:1])) for rule in rules]
            _override(policy, sentence, rules, targets)
            is_applied = True
    # What is said of all the same people as an earlier rule is no exception to it, and only a contrast.
    earlier = {one.rule.body for one in _earlier(policy.general(), sentence)}
    is_contrast = override == Override() and bool(own) and all(rule.body in earlier for rule in own)
    if not is_applied and not override.may_add and not is_contrast:
        raise ConflictError(sentence, _NO_RULE)


def apply_subject_to(policy: Policy, sentence: int, provision: SubjectTo, applied: Collection[int]) -> None:
    """A cited requirement or exemption is `applied` already. Any other cited rule prevails where it differs."""
    own = policy.of_sentences([sentence])
    for cited in policy.cited(provision.cites, sentence):
        if not isinstance(cited.rule.head.predicate, Defeated) and cited.rule.sentence not in applied:
            opposed = [one for one in _opposed(policy, cited.rule.sentence, cited.rule.head) if one in own]
            if opposed:
                _override(policy, cited.rule.sentence, [cited.finished()], opposed)


def _override(policy: Policy, sentence: int, rules: Sequence[Rule], targets: Sequence[Draft]) -> None:
    """Another figure takes the place of a rule's own, so only the subjects of the two have to be the same."""
    head = rules[0].head
    if _gives_figure(policy, head):
        rules = [rule._replace(head=rule.head.at(rule.head.args[:1])) for rule in rules]
    policy.apply(Defeater(Defeat.EXCEPTION, sentence, rules, targets))


def _gives_figure(policy: Policy, head: Literal) -> bool:
    phrase = policy.vocabulary.find(head.predicate)
    return phrase is not None and len(head.args) == 2 and any(isinstance(piece, Slot) for piece in phrase.pieces)


def _opposed(policy: Policy, sentence: int, head: Literal) -> list[Draft]:
    """Returns the rules that deny `head` or give it another figure, and the defeaters of any that conclude it."""
    if policy.vocabulary.find(head.predicate) is None:
        return []
    anyone = head.at((Variable("X"), *head.args[1:]))
    opposed = concluding(policy, sentence, anyone.complement())
    if _gives_figure(policy, head) and not head.negated:
        return [one for one in grants(policy, sentence) if one.rule.head.predicate == head.predicate]
    agreeing = set(concluding(policy, sentence, anyone))
    defeating = [
        number for number, targets in policy.defeated.items() if number != sentence and agreeing.intersection(targets)
    ]
    return list(dict.fromkeys([*opposed, *policy.of_sentences(defeating)]))


def _replaced(policy: Policy, sentence: int, head: Literal, words: str) -> list[Draft]:
    """Returns the rules for what "instead of" names, or else those of the nearest sentence with the same verb."""
    if named := naming(policy, sentence, stems_of(words), duties=None):
        return named
    verb = policy.vocabulary.phrase(head.predicate).units[0]
    earlier = _earlier(grants(policy, sentence), sentence)
    alike = [
        one
        for one in earlier
        if policy.phrase(one).units[0] == verb
        and policy.phrase(one).part == policy.vocabulary.phrase(head.predicate).part
    ]
    nearest = max((one.rule.sentence for one in alike), default=0)
    return [one for one in alike if one.rule.sentence == nearest]
