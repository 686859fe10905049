"""Finds the asides that their place or their company gives away, whatever their own words are.

A rulebook has a reason to say that Ann has no permit. If no rule uses that fact, and the only other sentence about
permits feeds nothing either, that sentence is most likely a requirement in words that are not known here.
"""

from collections.abc import Iterator

from sorites.compile.bearing.holdings import Aside, Holdings
from sorites.compile.bearing.topics import ADVERSE, Senses, has_word, is_adverse, senses_in
from sorites.compile.bearing.uses import Wanted
from sorites.compile.policy.things import is_duty, is_grant
from sorites.english.lexicon import adjectives, senses, words
from sorites.english.phrases import Phrase
from sorites.logic import Literal, Value
from sorites.logic.functions import Fold
from sorites.logic.rules import Aggregate

_DEADLINES = ("deadline", "closing date", "cut-off", "cutoff")
_INTAKES = ("applications", "bookings", "enrollment", "enrolment", "entries", "nominations", "registration")


def lacks_named(aside: Aside, held: Holdings) -> list[Literal]:
    """Returns the unused denials whose thing the aside speaks of, where it is about nobody in particular."""
    if not held.lacks or _is_about_someone(aside, held):
        return []
    if has_word(aside.phrase, senses.ADVISING | senses.OPTIONAL) or (
        aside.rule.head.negated and has_word(aside.phrase, senses.ASKING | senses.DEPENDING)
    ):
        return []
    return [fact for fact, lacked in held.lacks if lacked <= aside.said and fact != aside.rule.head]


def _is_about_someone(aside: Aside, held: Holdings) -> bool:
    """Returns whether it is a fact about a name, or an ordinary rule that asks nothing of anyone."""
    head = aside.rule.head
    if (name := held.name(head.args[0])) is not None:
        return name.proper or name.owned is not None
    if not adjectives.OWN_ROLES.isdisjoint(held.nouns(aside)) and not held.model.sure[head.signature]:
        return True
    if has_word(aside.phrase, senses.ASKING) and not head.negated:
        return aside.phrase.operator == "do" and bool(held.model.sure[head.signature])
    is_of_people = not held.nouns(aside) or any(map(words.may_be_person, held.nouns(aside)))
    is_ordinary = is_of_people or not _is_described(aside, held)
    is_owed = is_duty(aside.phrase) and aside.phrase.operator != "did" and not head.negated
    return bool(held.model.sure[head.signature]) or (is_ordinary and not is_owed)


def _is_described(aside: Aside, held: Holdings) -> bool:
    """Returns whether its conditions are no more than a noun with its adjectives, as "a valid licence" is."""
    phrases = [held.vocabulary.find(one.predicate) for one in aside.rule.positive]
    is_plain = all(one and one.operator == "be" and not one.bounds for one in phrases)
    return is_plain and len(phrases) == len(aside.rule.body)


def sets_apart(aside: Aside, asked: Phrase, held: Holdings) -> bool:
    """Returns whether a rule only says that its subjects fare otherwise: "are ruled out", "are off the hook"."""
    phrase = aside.phrase
    if not aside.rule.body or aside.rule.head.negated or phrase.part is not None or has_word(asked, ADVERSE):
        return False
    if is_grant(asked) and phrase.units[0] == asked.units[0] and has_word(phrase, senses.MERELY):
        return True
    if any(noun.head not in senses_in([*senses.OF_IDIOMS]) for noun in aside.topic.objects):
        return False
    if phrase.operator == "be" and phrase.units == ("different",) and not held.nouns(aside):
        return False  # With no kind of thing to set apart, it is one quality among others.
    if has_word(phrase, senses.OTHERWISE) or (is_duty(asked) and has_word(phrase, senses.RELEASING)):
        return True
    has_own_verb = phrase.operator != "be" and phrase.units[0] not in senses.WAYS_OF_HAVING
    is_undergone = asked.operator == phrase.operator == "be" and asked.units[0].endswith("ed")
    is_against = is_adverse(aside.rule.head, phrase) or has_word(phrase, senses.TURNING)
    return not has_own_verb and (is_grant(asked) or is_undergone) and is_against


def kinds_named(aside: Aside, held: Holdings) -> Senses:
    """Returns the words of a notice that names no thing of its own, such as "Access is blocked for novices"."""
    name = held.name(aside.rule.head.args[0])
    if name is None or name.owned or aside.rule.body:
        return frozenset()
    subject = name.key.split()[-1]
    if subject in senses.NOTICE_SUBJECTS:
        return aside.said
    is_fragment = subject.endswith("s") and aside.phrase.operator == "did" and len(aside.phrase.units) == 1
    return senses_in([subject]) if is_fragment else frozenset()


def is_idly(said: Senses, held: Holdings, subject: str, _used: Senses) -> bool:
    """Returns whether a fact that no rule uses calls `subject` by some of the words."""
    facts = (one for one in held.idle_facts(subject) if not one.negated)
    return any((its := held.said(fact)) and its <= said for fact in facts)


def things_named(aside: Aside, held: Holdings) -> Senses:
    """Returns the words of a remark that is proved of nobody, such as "A conviction stands in the way"."""
    phrase, head = aside.phrase, aside.rule.head
    if _is_about_someone(aside, held) or held.dimensions([head]) or phrase.operator not in ("be", "do", "did"):
        return frozenset()
    is_kindly = has_word(phrase, senses.OFFERING | senses.ADVISING | senses.OPTIONAL) and not is_adverse(head, phrase)
    if is_kindly or is_grant(phrase) or any(map(words.may_be_person, held.nouns(aside))):
        return frozenset()
    if aside.rule.body:
        return frozenset(word for noun in aside.topic.subjects for word in (noun.head, *noun.modifiers))
    return (
        aside.topic.claimed
        if is_adverse(head, phrase) or has_word(phrase, senses.TURNING | senses.REBUFFING)
        else frozenset()
    )


def ends_rules(aside: Aside, held: Holdings) -> bool:
    """Returns whether it is a fact such as "The council has ended the scheme", which does not say for whom."""
    has_closed = aside.phrase.operator == "did" and aside.phrase.units[0] in ("close", "finish")
    if (
        aside.rule.body
        or not (has_closed or is_adverse(aside.rule.head, aside.phrase))
        or {"for", "to"} & set(aside.phrase.units)
    ):
        return False
    names = (name for name in map(held.name, aside.rule.head.args) if name and not name.proper and not name.owned)
    nouns = {name.key.split()[-1] for name in names} - {"ban", "bar", "exclusion", "prohibition", "restriction"}
    ruled = {noun for noun in nouns if senses_in([noun]) & held.asked}
    return not (nouns - ruled).isdisjoint({*senses.RULE_NOUNS, *words.PROVISIONS, "policy", "trial"})


def is_too_late(aside: Aside, held: Holdings) -> bool:
    """Returns whether it is a fact such as "The deadline has passed" or "Applications closed on 1 March"."""
    name, phrase = held.name(aside.rule.head.args[0]), aside.phrase
    if aside.rule.head.negated or {"for", "to"} & set(phrase.units):
        return False
    if name is None:  # "Applications are closed" reads as a rule about each application.
        is_of_intakes = any(f"{noun}s" in _INTAKES for noun in held.nouns(aside)) and len(aside.rule.body) == 1
        return is_of_intakes and phrase.units == ("closed",)
    if aside.rule.body or name.owned:
        return False
    if name.key.endswith(_DEADLINES):
        return phrase.operator in ("did", "was") and phrase.units[0] not in ("extend", "extended", "met", "move")
    is_closed = phrase.units[0] == "closed" or (phrase.operator == "did" and phrase.units[0] in ("close", "end"))
    return is_closed and name.key.endswith(_INTAKES)


def totals_given(wanted: Wanted, held: Holdings) -> Iterator[Aside]:
    """Yields the facts such as "has 20 members", where the answer rests on counting the members that are named."""
    rules = (rule for one in wanted.patterns for rule in held.uses.rules.get(one.signature, ()))
    folds = {item.function for rule in rules for item in rule.body if isinstance(item, Aggregate)}
    members = {fold.members for fold in folds if fold.fold is Fold.COUNT}
    listing = (rule for (key, _, _), its in held.uses.rules.items() if key in members for rule in its)
    counted = frozenset[str]().union(*(held.said(one) for rule in listing for one in rule.positive))
    for aside in held.asides if counted else ():
        nouns = [term.dimension for term in aside.rule.head.args if isinstance(term, Value)]
        if not aside.rule.body and senses_in(nouns) & counted:
            yield aside
