"""Pairs a claim with an aside that names its thing, as "The vault is closed to interns" does "can open the vault"."""

from collections.abc import Iterator
from typing import NamedTuple

from sorites.compile.bearing import topics
from sorites.compile.bearing.holdings import Aside, Holdings
from sorites.compile.bearing.topics import Senses, Topic, has_word, is_adverse, is_blanket, topic_of
from sorites.compile.bearing.uses import Wanted
from sorites.compile.policy.things import is_duty, is_grant
from sorites.english.lexicon import inflection, senses, words
from sorites.english.phrases import HOLE, Kind, Phrase, Vocabulary
from sorites.logic import WORDING, Literal, Rule, Variable


class Pair(NamedTuple):
    claim: Literal
    phrase: Phrase
    topic: Topic
    is_concluded: bool  # A rule concludes the claim, or it is the question. Any other is only a condition.
    aside: Aside
    is_of_thing: bool  # The thing is the aside's subject.
    is_of_cause: bool  # Its subject is one that acts on others: "We waive the fee", "A late return voids the deposit".


def pairs_for(goal: Literal, wanted: Wanted, held: Holdings, vocabulary: Vocabulary) -> Iterator[Pair]:
    """Yields the pairs for all that is `wanted` for `goal`."""
    idle = [one for one in held.asides if not wanted.covers(one.rule.head)]
    for claim in wanted.patterns if idle else ():
        if claim.negated or (phrase := vocabulary.find(claim.predicate)) is None:
            continue
        topic = topic_of(Rule(claim), vocabulary)
        rules = held.uses.rules.get(claim.signature, ())
        is_concluded = claim.predicate == goal.predicate or any(rule.sentence != WORDING for rule in rules)
        for aside in idle:
            is_of_thing = topics.is_subject_of(topic, aside.topic)
            if is_of_thing or topics.is_object_of(topic, aside.topic):
                pair = Pair(claim, phrase, topic, is_concluded, aside, is_of_thing, _is_of_cause(aside, held))
                if _may_matter(pair) and not _is_apart(pair) and not _is_plainly_apart(pair):
                    yield pair


def _is_of_cause(aside: Aside, held: Holdings) -> bool:
    rule = aside.rule
    if aside.phrase.operator not in ("do", "did", "will") and not has_word(
        aside.phrase, senses.DEPENDING | topics.ADVERSE
    ):
        return False
    if (name := held.name(rule.head.args[0])) is not None:
        is_for_others = not {"for", "to", "from"}.isdisjoint(aside.phrase.units)
        return not name.owned and (not name.proper or is_for_others or has_word(aside.phrase, senses.VOIDS))
    is_of_people = not held.nouns(aside) or any(map(words.may_be_person, held.nouns(aside)))
    return not is_of_people and not held.model.sure[rule.head.signature]


def _may_matter(pair: Pair) -> bool:
    """Returns False where the aside is plainly one more rule about the same thing."""
    head, phrase = pair.aside.rule.head, pair.aside.phrase
    if is_adverse(head, phrase):
        return pair.is_of_thing or not topics.has_own_action(phrase, pair.topic)
    if not pair.is_concluded:
        return False
    is_ruling = bool(pair.aside.rule.body) and not head.negated and _has_unknown_effect(pair)
    return pair.is_of_thing or pair.is_of_cause or is_ruling


def _is_apart(pair: Pair) -> bool:
    """Returns whether the claim only says whom the aside is about, or is a figure or another tense of the aside."""
    rule = pair.aside.rule
    if any(one.predicate == pair.claim.predicate for one in rule.conditions) and not pair.is_of_thing:
        return True
    if isinstance(rule.head.args[0], Variable) and isinstance(pair.phrase.pieces[0], Kind):
        return True
    is_only_undone = pair.aside.phrase.operator in ("do", "did") and pair.phrase.operator not in ("do", "did")
    if rule.head.negated and is_only_undone and pair.topic.verb and pair.aside.topic.claimed == pair.topic.claimed:
        return pair.aside.topic.verb == pair.topic.verb  # Not to wear a hat has no bearing on whether one must.
    is_retold = rule.head.negated and pair.aside.topic.verb == pair.topic.verb and not pair.topic.objects
    return not pair.is_concluded and (bool(pair.phrase.bounds) or is_retold)


def _is_plainly_apart(pair: Pair) -> bool:
    """Returns whether the claim is such as "greets the cat", and the aside only "visits the cat" or "is lovable"."""
    aside = pair.aside.phrase
    if pair.phrase.operator != "do" or pair.phrase.pieces[-1] != HOLE or len(pair.phrase.pieces) > 3:
        return False
    word, is_quality = aside.units[0], aside.operator == "be" and len(aside.pieces) == 1
    if is_quality and pair.aside.rule.body and pair.aside.rule.head.is_ground:
        return True  # It is one more result about one named thing, as in "then the circuit is dead".
    if is_quality and word.endswith("ble") and word not in topics.ADVERSE:
        is_made_up = topics.telling([word]) == [word] and not inflection.lemmas(word)
        return is_made_up or not is_adverse(pair.aside.rule.head, aside)
    return topics.is_bare(aside) or (aside.operator == "do" and aside.pieces[1:] == (HOLE,))


def _has_unknown_effect(pair: Pair) -> bool:
    """Returns False for an aside that only adds to a claim: a permission, a duty, or one with "available"."""
    phrase = pair.aside.phrase
    if pair.is_of_cause and is_duty(pair.phrase):  # Somebody else may do the duty.
        return True
    if is_duty(phrase) or phrase.operator in ("can", "may"):
        return is_duty(pair.phrase) and has_word(phrase, senses.SPARING)
    return is_duty(pair.phrase) or not (is_grant(phrase) or has_word(phrase, senses.OFFERING))


def may_limit(pair: Pair, subject: str, used: Senses, held: Holdings) -> bool:
    """Returns whether the aside may take the claim away from `subject`. The proof has `used` some words already."""
    aside, phrase = pair.aside, pair.aside.phrase
    is_against = is_adverse(aside.rule.head, phrase)
    if held.is_said_of(aside, subject):
        if is_against:
            return not topics.has_own_action(phrase, pair.topic) and not has_word(pair.phrase, topics.ADVERSE)
        if aside.rule.head.negated or not pair.is_concluded or not aside.rule.body:
            return False
        return _has_unknown_effect(pair) and not aside.topic.verb <= pair.topic.said
    if _is_of_another(pair, held):
        return False
    rest = aside.said - pair.topic.said - used
    if pair.is_concluded and not aside.rule.head.negated and has_word(phrase, senses.DEPENDING):
        return not held.shares(rest, subject, negated=False)
    if (
        is_against
        and pair.is_of_cause
        and not aside.rule.body
        and not aside.rule.head.negated
        and is_blanket(aside.topic.claimed - pair.topic.said)
    ):
        return True
    if is_against and pair.is_of_thing and is_blanket(rest):
        return not topics.has_own_action(phrase, pair.topic) or phrase.units[0] in senses.COUNTING
    if not is_against and not (pair.is_concluded and _has_unknown_effect(pair)):
        return False
    if is_against and not rest.isdisjoint(held.present):
        return True  # "The pool is closed on Mondays", and today is Monday.
    figures = held.dimensions([aside.rule.head]) if is_against else set()
    return held.shares(rest, subject) or not figures.isdisjoint(held.dimensions(held.idle_facts(subject)))


def may_grant(pair: Pair, subject: str, used: Senses, held: Holdings) -> bool:
    """Returns whether the aside may give `subject` the claim, as "The pool is open to guests" may."""
    aside = pair.aside
    if is_adverse(aside.rule.head, aside.phrase) or _is_of_another(pair, held):
        return False
    if has_word(aside.phrase, senses.DEPENDING) or is_duty(aside.phrase):
        return False
    is_object = bool(aside.rule.body) and aside.phrase.arity > 1 and held.is_said_of(aside, subject)
    return is_object or held.shares(aside.said - pair.topic.said - used, subject, negated=False)


def _is_of_another(pair: Pair, held: Holdings) -> bool:
    """Returns whether the aside is about people or their things, and so says nothing where it is not proved."""
    name = held.name(pair.aside.rule.head.args[0])
    if name is not None and name.owned:
        return True
    return not pair.is_of_thing and not pair.is_of_cause
