"""Finds the asides that may change an answer without naming its thing, because they name no thing at all."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from sorites.compile.bearing import hints
from sorites.compile.bearing.holdings import Aside, Holdings
from sorites.compile.bearing.topics import ADVERSE, Senses, Topic, has_word, is_adverse, is_blanket, senses_in
from sorites.compile.bearing.uses import Wanted, of_anything
from sorites.compile.policy.things import is_duty, is_grant
from sorites.english.arguments import slots
from sorites.english.figure_phrases import has_one_value
from sorites.english.lexicon import adjectives, senses, words
from sorites.english.phrases import Phrase
from sorites.logic import WORDING, Literal, Value
from sorites.logic.values import compares


class Stray(NamedTuple):
    aside: Aside
    reaches: Callable[[str, Senses], bool]  # whether it bears on a subject, whose proof has used some words
    doubted: bool | None = True  # whether the answers that it bears on are the true ones; None, if all are


def strays_for(phrase: Phrase, topic: Topic, wanted: Wanted, held: Holdings) -> Iterator[Stray]:
    """Yields the strays for a question that has this `phrase` and `topic`, and depends on what is `wanted`."""
    ruling = (rule.sentence for one in wanted.patterns for rule in held.uses.rules.get(one.signature, ()))
    if not (numbers := set(ruling) - {WORDING}):
        return
    first = min(numbers)
    for aside in (one for one in held.asides if not wanted.covers(one.rule.head)):
        if aside.rule.sentence > first or not aside.rule.body:
            yield from _vague(aside, phrase, topic, held)
        yield from _requiring(aside, phrase, topic, held)
        if lacks := hints.lacks_named(aside, held):
            yield Stray(aside, partial(_is_lacking, lacks))
        if kinds := hints.kinds_named(aside, held):
            yield Stray(aside, partial(hints.is_idly, kinds, held), doubted=None)
        if aside.rule.sentence - 1 in numbers and (named := hints.things_named(aside, held)):
            yield Stray(aside, partial(hints.is_idly, named, held))
        has_ended = hints.ends_rules(aside, held) or (is_grant(phrase) and hints.is_too_late(aside, held))
        if has_ended and not _is_anchored(aside, topic, held):
            yield Stray(aside, lambda _subject, _used: True)
        if _has_departed(aside) or (aside.rule.sentence - 1 in numbers and hints.sets_apart(aside, phrase, held)):
            yield Stray(aside, partial(_is_proved, aside, held))
    yield from _other_figures(phrase, held)
    for aside in hints.totals_given(wanted, held):
        yield Stray(aside, partial(_is_proved, aside, held), doubted=None)


def _vague(aside: Aside, phrase: Phrase, topic: Topic, held: Holdings) -> Iterator[Stray]:
    """Yields the aside if it may be an exception that does not say to what."""
    is_proved, concerns = partial(_is_proved, aside, held), partial(_concerns, aside, held)
    if _spares(aside):
        yield Stray(aside, concerns if _is_impersonal(aside, held) else is_proved, not aside.rule.head.negated)
    elif _is_bare_denial(aside, phrase, topic):
        yield Stray(aside, is_proved)
    elif _is_about_a_rule(aside, topic, held):
        yield Stray(aside, concerns, doubted=None)
    elif _releases_or_turns_away(aside, phrase, held) and not _is_anchored(aside, topic, held):
        yield Stray(aside, concerns)


def _releases_or_turns_away(aside: Aside, phrase: Phrase, held: Holdings) -> bool:
    return _may_release(aside, phrase) or (is_grant(phrase) and _turns_away(aside, held))


def _requiring(aside: Aside, phrase: Phrase, topic: Topic, held: Holdings) -> Iterator[Stray]:
    """Yields the aside if it may be a requirement that does not say for what."""
    if is_grant(phrase) and _is_essential(aside, held):
        yield Stray(aside, lambda _subject, _used: True)
    elif held.uses.idle_facts and _is_limit(aside, topic, held):
        yield Stray(aside, partial(_has_idle_figure, aside, held))
    elif is_grant(phrase) and (undone := _undone(aside, held)):
        yield Stray(aside, partial(_has_not_done, aside, held, undone))


def _other_figures(phrase: Phrase, held: Holdings) -> Iterator[Stray]:
    """Yields the rules that give the question's figure, if they differ: "Members pay £10. Students pay £5."."""
    if has_one_value(phrase.frame) or len(slots(phrase.frame)) != 1 or phrase.frame.arity != 2:
        return
    giving = [one for one in held.asides if one.rule.body and one.phrase.frame.key == phrase.frame.key]
    giving = [one for one in giving if held.dimensions([one.rule.head]) and not one.rule.head.negated]
    for aside in giving:
        earlier = [one for one in giving if one.rule.sentence < aside.rule.sentence]
        if rivals := [one for one in earlier if of_anything(one.rule.head) != of_anything(aside.rule.head)]:
            yield Stray(aside, partial(_gives_both, aside, rivals, held))


def _gives_both(aside: Aside, rivals: list[Aside], held: Holdings, subject: str, _used: Senses) -> bool:
    return held.is_said_of(aside, subject) and any(held.is_said_of(one, subject) for one in rivals)


def _is_impersonal(aside: Aside, held: Holdings) -> bool:
    """Returns whether its subject is such as "we" or "an exception", and not someone whom a rule may be about."""
    if (name := held.name(aside.rule.head.args[0])) is not None:
        return not name.proper and not name.owned
    return not any(words.may_be_person(noun) for noun in held.nouns(aside)) and bool(held.nouns(aside))


def _spares(aside: Aside) -> bool:
    """Returns whether it makes an exception and names no thing: "has opted out", "We make an exception for ..."."""
    claimed = aside.topic.claimed
    if not aside.said.isdisjoint(senses_in(["exception", "exemption", "dispensation"])):
        return "from" not in aside.phrase.units
    is_bare = aside.phrase.part is None and aside.phrase.arity == 1 and has_word(aside.phrase, senses.SPARING)
    return is_bare and claimed <= senses_in([*senses.SPARING, "go", "let", "opt", "leave"])


def _is_bare_denial(aside: Aside, phrase: Phrase, topic: Topic) -> bool:
    """Returns whether a rule withholds something and does not say what: "don't have to", "are turned away"."""
    claimed, head = aside.topic.claimed, aside.rule.head
    if not aside.rule.body or aside.phrase.part is not None:
        return False
    if head.negated and (claimed < topic.said or (is_duty(phrase) and claimed <= senses_in([*senses.PAYING]))):
        return aside.phrase.arity == 1 or claimed < topic.said
    if not is_adverse(head, aside.phrase) or has_word(phrase, ADVERSE):
        return False
    is_modal = phrase.operator not in ("be", "was", "do", "did")
    vague = senses_in([*senses.COUNTING, *senses.REACHING, *(senses.ADMITTING if is_modal else ())])
    if head.negated:
        return claimed - topic.said <= vague
    return (
        is_grant(phrase)
        and has_word(aside.phrase, senses.REBUFFING)
        and claimed <= vague | senses_in([*senses.REBUFFING])
    )


def _turns_away(aside: Aside, held: Holdings) -> bool:
    """Returns whether it is such as "We do not admit children", which says whom and not to what."""
    is_refusal = aside.rule.head.negated and aside.phrase.units[0] in senses.ADMITTING | senses.REACHING
    if aside.rule.body and not held.model.sure[aside.rule.head.signature]:  # "A conviction rules a member out."
        is_of_those_ruled = all(noun.head in held.asked for noun in aside.topic.objects)
        is_refusal |= is_of_those_ruled and is_adverse(aside.rule.head, aside.phrase) and aside.phrase.operator == "do"
    return is_refusal and _is_impersonal(aside, held)


def _may_release(aside: Aside, phrase: Phrase) -> bool:
    """Returns whether it makes something optional where a duty is asked about, or free where a payment is."""
    if has_word(aside.phrase, senses.OPTIONAL):
        return is_duty(phrase)
    return has_word(aside.phrase, senses.COSTLESS) and has_word(phrase, senses.PAYING)


def _is_essential(aside: Aside, held: Holdings) -> bool:
    """Returns whether it is such as "Booking is essential", which does not say for what."""
    head = aside.rule.head
    is_bare = not head.negated and len(aside.topic.claimed) == 1
    is_bare = is_bare and (isinstance(head.args[0], str) or not held.model.sure[head.signature])
    return is_bare and has_word(aside.phrase, senses.DEPENDING | {"compulsory", "mandatory", "obligatory"})


def _is_lacking(lacks: list[Literal], subject: str, _used: Senses) -> bool:
    return any(one.args[0] == subject for one in lacks)


def _has_departed(aside: Aside) -> bool:
    """Returns whether it is a fact such as "has resigned", after which its subject may not be what it was."""
    is_fact = not aside.rule.body and not aside.rule.head.negated and aside.phrase.operator in ("did", "was")
    is_bare = all(noun.head in senses_in([*senses.FOR_NOW]) for noun in aside.topic.objects)
    return is_fact and is_bare and has_word(aside.phrase, senses.DEPARTING)


def against_object(goal: Literal, held: Holdings) -> Iterator[Aside]:
    """Yields the rules that say something adverse of the goal's object: "Atlases are not for loan"."""
    for aside in held.asides if is_grant(held.vocabulary.phrase(goal.predicate)) else ():
        head = aside.rule.head
        is_denial = head.negated or not aside.topic.claimed.isdisjoint(held.said(goal))
        if not aside.rule.body or len(head.args) != 1 or not is_denial or not is_adverse(head, aside.phrase):
            continue
        is_other_verb = aside.phrase.units[0] == "be" and aside.topic.claimed.isdisjoint(held.said(goal))
        if not is_other_verb and any(held.model.is_true(head.at((term,))) for term in goal.args[1:]):
            yield aside


def _is_about_a_rule(aside: Aside, topic: Topic, held: Holdings) -> bool:
    """Returns whether its subject is such as "the offer" or "the ban", which no rule concludes anything about."""
    name = held.name(aside.rule.head.args[0])
    nouns = held.nouns(aside) if name is None else [] if name.owned else name.key.split()[-1:]
    return not senses.RULE_NOUNS.isdisjoint(nouns) and not _is_anchored(aside, topic, held)


def _is_anchored(aside: Aside, topic: Topic, held: Holdings) -> bool:
    """Returns whether its subject is the thing of some other rule than the question's."""
    others = (one for one in held.asides if one.rule.body and one.rule.sentence != aside.rule.sentence)
    things = {noun.head for one in others for noun in one.topic.objects} - {noun.head for noun in topic.objects}
    return any(noun.head in things for noun in aside.topic.subjects)


def _is_limit(aside: Aside, topic: Topic, held: Holdings) -> bool:
    """Returns whether it may say how far a figure can go: "Claims are capped at £250", "The limit is 30"."""
    rule, phrase = aside.rule, aside.phrase
    if not held.dimensions(rule.literals):
        return False
    if (name := held.name(rule.head.args[0])) is not None:
        limit, _, thing = name.key.partition(" for ")
        is_of_another = bool(thing) and senses_in(thing.split()).isdisjoint(topic.said)
        is_own = not senses.LIMITING_FIGURES.isdisjoint(limit.split()) or bool(topic.verb & senses_in(limit.split()))
        return is_own and not (name.owned or is_of_another or (name.proper and " " in name.key))
    if not aside.said.isdisjoint(senses_in([*senses.LIMITS])):
        return True
    if not held.dimensions([rule.head]):
        return False
    if phrase.operator in words.PROHIBITING_MODALS and any(not bound.exact for bound in phrase.bounds):
        return True
    return is_adverse(rule.head, phrase) and phrase.operator not in ("do", "did")


def _undone(aside: Aside, held: Holdings) -> list[Literal]:
    """Returns each fact that somebody lacks what the aside asks for: "has no permit", for "We insist on a permit"."""
    head = aside.rule.head
    is_owed = bool(aside.rule.body) and is_duty(aside.phrase) and aside.phrase.operator != "did"
    name = held.name(head.args[0])
    is_of_someone = name is not None and (name.proper or name.owned) and len(aside.phrase.units) > 1
    if head.negated or is_of_someone or not (is_owed or has_word(aside.phrase, senses.ASKING)):
        return []
    asked = aside.topic.claimed if aside.rule.body else aside.topic.said
    asked -= senses_in([*senses.ASKING, *senses.BEFOREHAND, "we", "you"])
    return [fact for fact, lacked in held.lacks if lacked - senses_in([*senses.ASKING]) == asked and asked]


def _is_proved(aside: Aside, held: Holdings, subject: str, _used: Senses) -> bool:
    return held.is_said_of(aside, subject)


def _concerns(aside: Aside, held: Holdings, subject: str, used: Senses) -> bool:
    if held.is_said_of(aside, subject):
        return True
    named = frozenset(word for noun in aside.topic.subjects for word in (noun.head, *noun.modifiers))
    if aside.rule.body and aside.phrase.operator == "do" and held.shares(named - used, subject, negated=False):
        return True
    rest = aside.said - named
    if is_adverse(aside.rule.head, aside.phrase) and is_blanket(rest):
        return True
    is_about_things = not isinstance(aside.rule.head.args[0], str) and not aside.topic.objects
    return not is_about_things and held.shares(rest - used, subject)


def _has_idle_figure(aside: Aside, held: Holdings, subject: str, _used: Senses) -> bool:
    if held.dimensions(aside.rule.literals).isdisjoint(held.dimensions(held.idle_facts(subject))):
        return False
    is_of_limit = any(senses_in([*senses.LIMITS]) & held.said(one) for one in aside.rule.positive)
    if is_of_limit or not aside.rule.body or held.is_said_of(aside, subject):
        return True
    figures = [term for fact in held.idle_facts(subject) for term in fact.args if isinstance(term, Value)]
    limits = [limit for bound in aside.phrase.bounds for limit in bound.limits]
    alike = ((figure, *limit) for figure in figures for limit in limits if figure.dimension == limit.value.dimension)
    is_broken = any(compares(way, figure, limit) == aside.rule.head.negated for figure, way, limit in alike)
    return is_broken and _is_of_nobody(aside, held)


def _is_of_nobody(aside: Aside, held: Holdings) -> bool:
    """Returns whether it is a duty of some kind that nobody is said to be. "Donors" may be whoever would give blood."""
    is_asked = is_duty(aside.phrase) or has_word(aside.phrase, senses.ASKING)
    return (
        is_asked
        and adjectives.OWN_ROLES.isdisjoint(held.nouns(aside))
        and not held.model.sure[aside.rule.head.signature]
    )


def _has_not_done(aside: Aside, held: Holdings, undone: list[Literal], subject: str, _used: Senses) -> bool:
    is_asked_of_them = not aside.rule.body or held.is_said_of(aside, subject) or _is_of_nobody(aside, held)
    return is_asked_of_them and any(one.args[0] == subject for one in undone)
