"""Refuses a sentence that says how large a figure is, in words that were read as a plain claim.

"The fee is prorated" would else be one more fact about the fee, and the fee would be given in full.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from sorites.english.calculation.glossary import Glossary, singular
from sorites.english.calculation.state import AmbiguityError
from sorites.english.lexicon import inflection
from sorites.english.phrases import Bound, Kind, Name, Phrase, Slot
from sorites.english.resolve.translation import Meaning
from sorites.english.spelling import all_words
from sorites.logic import Literal, Rule, Value, Variable

_CHANGING = frozenset(
    "abate add adjust average cap compound cut decrease deduct discount divide double drop exceed exclude extend"
    " forward halve increase index limit lower multiply offset postpone pro-rate prorate raise reduce rise round"
    " scale shorten split spread subtract total treble triple uplift waive"
    " higher greater larger smaller maximum minimum".split()
)
_FOLDING = re.compile(r"(?<= is )the (number|sum|total|average) of\b")
_OF_A_PAIR = re.compile(r"(?:Any two|Two) (?:different |distinct )?[a-z-]+s [^,]+ if (?:they|both)\b")
_UNNAMED = frozenset("bigger greater higher larger lesser lower smaller earlier later".split())
_MOST_AMOUNTS = 8  # that are compared in pairs
_REWRITE = "Say how it is worked out, with 'plus', 'minus', 'times', 'divided by' or 'capped at'."


def unworked(text: str, meaning: Meaning, glossary: Glossary) -> AmbiguityError | None:
    phrases = _phrases_of(meaning)
    claims = (
        _unworked_claim(text, literal, rule, phrases, glossary)
        for rule in meaning.rules
        for literal in (rule.head, *rule.conditions)
    )
    return _unworked_sentence(text, meaning, phrases) or next(filter(None, claims), None)


def _two_amounts(meaning: Meaning) -> str:
    """Returns the "fee" of "a booking's fee is $15 and its tips", where one rule gives a figure two amounts at once."""
    phrases, giving = _phrases_of(meaning), defaultdict[str, list[Rule]](list)
    for rule in meaning.rules:
        phrase = phrases.get(str(rule.head.predicate))
        if phrase is not None and phrase.part is not None and phrase.operator == "be" and not rule.head.negated:
            giving[phrase.part.key].append(rule)
    for figure, rules in giving.items():
        for flat, other in permutations(rules[:_MOST_AMOUNTS], 2):
            is_flat = isinstance(flat.head.args[-1], Value) and bool(flat.head.variables)
            is_amount = _gives_amount(other.head, phrases[str(other.head.predicate)])
            # Two flat amounts for two kinds of thing are two cases.
            is_at_once = (
                flat.body == other.body if isinstance(other.head.args[-1], Value) else {*flat.body} <= {*other.body}
            )
            if is_flat and is_amount and is_at_once and flat.head != other.head:
                return figure
    return ""


def _gives_amount(head: Literal, phrase: Phrase) -> bool:
    """The main grammar reads "its fee is its tips" as a relation between a thing and itself."""
    return len(head.args) > 1 and (isinstance(phrase.pieces[0], Slot) or head.args[0] == head.args[1])


def _phrases_of(meaning: Meaning) -> dict[str, Phrase]:
    return {entry.key: entry for entry in meaning.entries if isinstance(entry, Phrase)}


def _unworked_sentence(text: str, meaning: Meaning, phrases: dict[str, Phrase]) -> AmbiguityError | None:
    rules = meaning.rules
    if vague := next((one.key for one in meaning.entries if isinstance(one, Name) and one.key in _UNNAMED), ""):
        reason = f"it is not clear which figure 'the {vague}' stands for"
        return AmbiguityError(max(0, text.lower().find(vague)), reason, "Name the figure, or write 'the greater of'.")
    if any(phrase.part and phrase.part.key.startswith(("only to ", "only for ", "to ")) for phrase in phrases.values()):
        reason = "it says whom a figure is for, in a wording that is not known"
        return AmbiguityError(0, reason, "Put that into the rule that gives the figure, with 'if'.")
    folding = _FOLDING.search(text)
    if folding and not any(rule.functions for rule in rules) and _has_noun(phrases, folding[1]):
        reason = f"'{folding[0]}' works something out, in a wording that is not known"
        return AmbiguityError(folding.start(), reason, "Write, say, 'the number of orders that the customer placed'.")
    if _OF_A_PAIR.match(text) and not any(len(set(rule.head.variables)) > 1 for rule in rules):
        reason = "it is about two things together, and is read only in the form 'Two pupils are classmates if ...'"
        return AmbiguityError(0, reason, "Relate one to the other: 'A doctor shares care with another doctor if ...'.")
    if " and " in text and (figure := _two_amounts(meaning)):
        return AmbiguityError(
            text.rfind(" and ") + 1, f"'and' gives the {figure} two amounts", "Write 'plus' for a sum."
        )
    return None


def _unworked_claim(
    text: str, literal: Literal, rule: Rule, phrases: dict[str, Phrase], glossary: Glossary
) -> AmbiguityError | None:
    phrase = phrases.get(literal.predicate) if isinstance(literal.predicate, str) else None
    if phrase is None:
        return None
    is_head = literal is rule.head
    if is_head and (other := _is_share_of(phrase, glossary)):
        reason = f"it works something out from the {other}, in a wording that is not known"
        return AmbiguityError(max(0, text.lower().rfind(other)), reason, _REWRITE)
    if _only_states_or_compares(phrase) or not (word := _changing_word(phrase)):
        return None
    place = max(0, text.lower().find(word[:4]))
    if is_head and (other := _figure_named_in(phrase, glossary)):
        reason = f"'{word}' works something out from the {other}, in a wording that is not known"
        return AmbiguityError(place, reason, _REWRITE)
    figure = next((one for one in _subjects(literal, phrase, rule, phrases) if _is_worked_out(one, glossary)), "")
    if figure and (is_head or phrase.key not in glossary.stated):
        reason = f"'{word}' says something about the size of the {figure}, and cannot be worked out here"
        return AmbiguityError(place, reason, _REWRITE)
    return None


def _has_noun(phrases: dict[str, Phrase], noun: str) -> bool:
    firsts = (phrase.pieces[0] for phrase in phrases.values())
    return any(isinstance(first, Kind) and first.nominal.head.key == noun for first in firsts)


def _only_states_or_compares(phrase: Phrase) -> bool:
    return phrase.operator == "be" and isinstance(phrase.pieces[0], Slot | Bound)


def _subjects(literal: Literal, phrase: Phrase, rule: Rule, phrases: dict[str, Phrase]) -> Iterator[str]:
    """Yields the keys of what the claim may be about: "its fee", "the fee" or "a fee"."""
    if phrase.part is not None:
        yield phrase.part.key
    elif isinstance(subject := literal.args[0], Variable):
        kinds = (phrases.get(str(one.predicate)) for one in rule.positive if one.args == (subject,))
        yield from (kind.kind.head.key for kind in kinds if kind is not None and kind.kind is not None)
    else:
        yield str(subject)


def _figure_named_in(phrase: Phrase, glossary: Glossary) -> str:
    """Returns the "price" of "its fee is the price scaled up"."""
    if phrase.part is None or phrase.operator != "be":
        return ""
    said = f" {' '.join(map(singular, all_words(phrase)))} "
    return next((key for key in glossary.figures if key != phrase.part.key and f" {key} " in said), "")


def _is_share_of(phrase: Phrase, glossary: Glossary) -> str:
    """Returns the "return" of "the tax is 20% of the return", where rules give a return."""
    is_share = phrase.operator == "be" and isinstance(phrase.pieces[0], Slot) and phrase.units[1:2] == ("of",)
    return _figure_named_in(phrase, glossary) if is_share else ""


def _is_worked_out(key: str, glossary: Glossary) -> bool:
    return key in glossary.figures and key not in glossary.instances


def _changing_word(phrase: Phrase) -> str:
    own = set(phrase.part.key.split()) if phrase.part else set()
    for word in (word for word in all_words(phrase) if singular(word) not in own):
        if not _CHANGING.isdisjoint([word, *inflection.lemmas(word).get("verb", ())]):
            return word
    return ""
