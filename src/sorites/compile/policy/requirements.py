"""Applies requirements. One limits every rule that grants its thing, and proves nothing itself."""

from collections.abc import Sequence

from sorites.compile.policy.defeaters import Defeater, Draft, Policy
from sorites.compile.policy.targets import (
    Targets,
    are_askers,
    concluding,
    doubt_about,
    granted_to,
    is_unspecific,
    just_before,
    naming,
)
from sorites.compile.policy.things import is_about_doing, stem, stems_of
from sorites.compile.results import ConflictError
from sorites.english.frames.provisions import PLACEHOLDER, OnlyThose, Requirement
from sorites.english.frames.rewording import capitalised
from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.lexicon.words import Advice
from sorites.english.phrases import Phrase, Word, kind_phrases
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import TroubleError
from sorites.logic import (
    Absent,
    Body,
    Comparator,
    Compare,
    Defeat,
    Defined,
    Literal,
    Positive,
    Rule,
    Term,
    Variable,
    World,
    renamed,
)

_NOTHING_GRANTED = "it limits something, and no rule says who has that"


def suggest_sufficient(policy: Policy, sentence: int, provision: Requirement | OnlyThose) -> None:
    """Where no rule grants a requirement's thing, refuses to say "false" of someone who meets every requirement."""
    text = provision.sufficient if isinstance(provision, OnlyThose) else _read_condition(policy, provision, "if")[0]
    if PLACEHOLDER in text or not isinstance(meaning := policy.read(text), Meaning):
        return
    source = policy.sentences[sentence - 1].source
    reason = f"every stated requirement is met ({source}), and no rule says that this is enough"
    advice = Advice(reason, f'If it is, add: "{capitalised(text)}."')
    rules = policy.learn(meaning)
    if any(one.advice is None for rule in rules for one in concluding(policy, sentence, rule.head)):
        return
    for rule in policy.adopt(meaning, sentence):
        policy.add(rule, sentence, advice)
        if isinstance(provision, Requirement) and provision.is_infinitive:
            policy.add(rule._replace(head=_without_can(policy, rule.head)), sentence, advice)


def _without_can(policy: Policy, head: Literal) -> Literal:
    """Returns "qualifies" for the "can qualify" that stands for "to qualify"."""
    phrase = policy.vocabulary.phrase(head.predicate)
    if phrase.units[0] == "be" and phrase.pieces[1:]:
        plain = Phrase("be", phrase.pieces[1:], phrase.adverbs)
    else:
        plain = Phrase("do", phrase.pieces, phrase.adverbs)
    policy.vocabulary.add(plain)
    return Literal(plain.key, head.args)


def _read_condition(policy: Policy, requirement: Requirement, link: str) -> tuple[str, Meaning | TroubleError]:
    """Returns the first way of putting the requirement that reads, or else the first way and why it does not."""
    conditions = requirement.conditions
    if requirement.granted.lower().startswith("you "):  # Any other pronoun would be taken for one of its objects.
        conditions = tuple(one for one in conditions if one.startswith("you")) or conditions
    texts = [f"{capitalised(requirement.granted)} {link} {condition}" for condition in conditions]
    for text in texts:
        if isinstance(meaning := policy.read(text), Meaning):
            return text, meaning
    return texts[0], policy.read(texts[0])


def apply_requirement(policy: Policy, sentence: int, requirement: Requirement) -> bool:
    """Returns whether it is about any rule. Raises ConflictError if it has to be read, and cannot be."""
    if requirement.is_implied:
        return _apply_implied(policy, sentence, requirement)
    text, unmet = _read_condition(policy, requirement, "unless")
    if isinstance(unmet, TroubleError):
        raise ConflictError(sentence, unmet, text)
    rules = policy.adopt(unmet, sentence)
    for head in dict.fromkeys(rule.head for rule in rules):
        own = [rule for rule in rules if rule.head == head]
        targets = Targets([*concluding(policy, sentence, head), *_suggested(policy, sentence, head)])
        if is_unspecific(policy.thing(head)) and all(one.advice for one in targets.drafts):
            nameless = granted_to(policy, sentence, policy.kinds(own[0]))
            _defeat(policy, sentence, requirement, own, nameless)
        _defeat(policy, sentence, requirement, own, targets)
    return True


def _suggested(policy: Policy, sentence: int, head: Literal) -> list[Draft]:
    return [
        one
        for one in policy.general()
        if one.rule.sentence == sentence and policy.thing(one.rule.head) == policy.thing(head)
    ]


def _apply_implied(policy: Policy, sentence: int, requirement: Requirement) -> bool:
    subject = policy.read(requirement.granted)
    if isinstance(subject, TroubleError) or not subject.rules or subject.rules[0].head.is_ground:
        return False
    phrases = {entry.key: entry for entry in subject.entries if isinstance(entry, Phrase)}
    kinds = [phrase for phrase in phrases.values() if phrase.kind is not None][:1]
    thing = stems_of(requirement.thing)
    named = [one for one in naming(policy, sentence, thing, duties=False) if is_about_doing(policy.phrase(one), thing)]
    if requirement.thing and not named and not (thing and is_unspecific(thing)):
        return False
    # What follows for those who have something is no condition of their having it.
    presupposed = policy.behind(one.rule for one in policy.of_sentences([sentence]))
    targets = Targets(named, are_of_anyone=are_askers(policy, kinds)) if named else granted_to(policy, sentence, kinds)
    if not targets.drafts or any(one.rule.head.predicate in presupposed for one in targets.drafts):
        return False
    _, unmet = _read_condition(policy, requirement, "unless")
    if not named and _may_be_a_duty(policy, requirement, unmet):
        is_conditional = any(len(rule.body) > 1 for rule in subject.rules) or " if " in requirement.conditions[0]
        if is_conditional or not _is_applied_for(policy, targets.drafts, kinds):
            return False
        targets = targets._replace(is_sure=False)
    if isinstance(unmet, TroubleError):  # Nothing shows that it is met.
        unmet, targets = subject, targets._replace(is_sure=False)
    rules = policy.adopt(unmet, sentence)
    # What voters must be is required of anyone who would vote, whether or not they are said to be a voter.
    vacuous = {kind.key for kind in kinds if targets.are_of_anyone}
    rules = [
        rule._replace(body=tuple(one for one in rule.body if one.literal.predicate not in vacuous)) for rule in rules
    ]
    _defeat(policy, sentence, requirement, rules, targets)
    return True


def _may_be_a_duty(policy: Policy, requirement: Requirement, unmet: Meaning | TroubleError) -> bool:
    """Whether it may tell its subject to do something, as "must be weighed" does, and no fact is in those words."""
    if requirement.is_duty or isinstance(unmet, TroubleError):
        return requirement.is_duty
    for phrase in (entry for entry in unmet.entries if isinstance(entry, Phrase) and entry.operator == "be"):
        first = phrase.pieces[0]
        is_passive = isinstance(first, Word) and VerbForm.PARTICIPLE in inflection.verb_forms(first.key.split()[-1])
        if is_passive and not phrase.bounds and phrase.key not in policy.concluded:
            return True
    return False


def _is_applied_for(policy: Policy, targets: Sequence[Draft], kinds: Sequence[Phrase]) -> bool:
    is_applicant = any(kind.kind and is_unspecific(frozenset([stem(kind.kind.head.key)])) for kind in kinds)
    return is_applicant or all(is_unspecific(policy.thing(one.rule.head)) for one in targets)


def _defeat(policy: Policy, sentence: int, requirement: Requirement, unmet: Sequence[Rule], targets: Targets) -> None:
    """In an open world, a requirement that is not known to be met only keeps its thing from being proved."""
    if not targets.drafts:
        return
    advice = doubt_about(policy, sentence, targets, "Say what it is required for: '... only if ...'.")
    is_closed = policy.world is World.CLOSED
    policy.apply(Defeater(Defeat.REQUIREMENT, sentence, unmet, targets.drafts, is_closed, advice))
    if not is_closed and advice is None:
        _, both_ways = _read_condition(policy, requirement, "if and only if")
        if isinstance(both_ways, Meaning):
            disproved = [
                rule for rule in policy.adopt(both_ways._replace(ambiguities=()), sentence) if rule.head.negated
            ]
            policy.apply(Defeater(Defeat.DISPROOF, sentence, disproved, targets.drafts, denies=True))


def apply_only_those(policy: Policy, sentence: int, provision: OnlyThose) -> bool:
    """Returns whether it is about any rule. Raises ConflictError if it has to be applied, and cannot be."""
    meaning = policy.read(provision.sufficient)
    if isinstance(meaning, TroubleError):
        if provision.is_implied:
            return False
        raise ConflictError(sentence, meaning, provision.sufficient)
    if PLACEHOLDER not in provision.sufficient:
        rules = policy.adopt(meaning, sentence)
        for head in {rule.head.pattern({}).at(rule.head.pattern({}).args[1:]): rule.head for rule in rules}.values():
            anyone = head.at((Variable("X"), *head.args[1:])) if head.is_ground else head
            targets = Targets([*concluding(policy, sentence, anyone), *_suggested(policy, sentence, anyone)])
            own = [rule for rule in rules if policy.thing(rule.head) == policy.thing(head)]
            _keep_to(policy, sentence, own, targets, denies=True)
        return True
    targets = _restricted(policy, sentence, provision)
    if not targets.drafts:
        if provision.is_implied:
            return False
        raise ConflictError(sentence, TroubleError(0, _NOTHING_GRANTED, "Say who has it: 'Members can vote.'"))
    _keep_to(policy, sentence, policy.adopt(meaning, sentence), targets, denies=bool(provision.thing))
    return True


def _restricted(policy: Policy, sentence: int, provision: OnlyThose) -> Targets:
    if provision.cites:
        return Targets(policy.cited(provision.cites, sentence))
    if not provision.thing:
        return Targets(just_before(policy, sentence, skip_exceptions=False))
    thing = stems_of(provision.thing)
    named = naming(policy, sentence, thing, duties=False) or naming(policy, sentence, thing, duties=None)
    if named or (provision.is_implied and not is_unspecific(thing)):
        return Targets(named)
    nameless = granted_to(policy, sentence, [])
    return nameless._replace(is_sure=nameless.is_sure and is_unspecific(thing))


def _keep_to(policy: Policy, sentence: int, sufficient: Sequence[Rule], targets: Targets, denies: bool) -> None:
    """Defeats the targets wherever none of the `sufficient` rules applies."""
    first = sufficient[0].head
    parameters = tuple(Variable(f"P{place}") for place in range(len(first.args)))
    head = first.at(
        (
            parameters[0],
            *(
                one if isinstance(term, Variable) else term
                for one, term in zip(parameters[1:], first.args[1:], strict=True)
            ),
        )
    )
    described: Body = ()
    bodies = []
    for rule in sufficient:
        names: dict[Term, Term] = {
            term: one for term, one in zip(rule.head.args, head.args, strict=True) if isinstance(term, Variable)
        }
        body = renamed(rule.body, names)
        if not isinstance(subject := rule.head.args[0], Variable):  # "Only Ann may sign."
            body += (Compare(Comparator.EQUAL, parameters[0], subject),)
        # "Only managers can approve large claims" says nothing of other claims.
        described = tuple(
            one for one in body if one.literal.variables and set(one.literal.variables) <= set(head.args[1:])
        )
        bodies.append(tuple(one for one in body if one not in described))
    allowed = _one_of(policy, sentence, bodies, tuple(head.variables))
    advice = doubt_about(policy, sentence, targets, "Say what is restricted: 'Only members can vote.'")
    unmet, is_closed = Rule(head, (*described, *map(Absent, allowed))), policy.world is World.CLOSED
    policy.apply(Defeater(Defeat.REQUIREMENT, sentence, [unmet], targets.drafts, denies and is_closed, advice))
    if denies and not is_closed and advice is None and not any(isinstance(one.predicate, Defined) for one in allowed):
        disproved = Rule(head, (*described, *(Positive(one.complement()) for one in allowed)))
        policy.apply(Defeater(Defeat.DISPROOF, sentence, [disproved], targets.drafts, denies=True))
    elif denies and not is_closed and advice is None and len(bodies) == 1:
        disproofs = [Rule(head, (*described, Positive(one))) for one in _denials(policy, bodies[0], head)]
        policy.apply(Defeater(Defeat.DISPROOF, sentence, disproofs, targets.drafts, denies=True))


def _denials(policy: Policy, body: Body, head: Literal) -> list[Literal]:
    """Returns what would each disprove `body`: the denial of a part, or one such as "is not a licensed plumber"."""
    parts = [one.literal for one in body if isinstance(one, Positive) and set(one.literal.variables) <= set(head.args)]
    keys = {one.predicate for one in parts if one.args == head.args[:1] and not one.negated}
    kinds = (spellings[0] for spellings in policy.vocabulary.spellings.values())
    wholes = [
        one
        for one in kinds
        if one.kind and one.kind.modifiers and {part.key for part in kind_phrases(one.kind)} <= keys
    ]
    return [*(one.complement() for one in parts), *(Literal(one.key, head.args[:1], True) for one in wholes)]


def _one_of(policy: Policy, sentence: int, bodies: list[Body], parameters: tuple[Variable, ...]) -> list[Literal]:
    """Returns literals of which one holds exactly where one of the bodies does."""
    plain = [body[0].literal for body in bodies if len(body) == 1 and isinstance(body[0], Positive)]
    if len(plain) == len(bodies) and all(set(literal.variables) <= set(parameters) for literal in plain):
        return plain
    defined = Literal(Defined(parameters, tuple(bodies)), parameters)
    for body in bodies:
        policy.add(Rule(defined, body), sentence)
    return [defined]
