"""Refuses a sentence that says how large a figure is, in words that were read as a plain claim.

"The fee is prorated" would else be one more fact about the fee, and the fee would be given in full.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from sorites.english.calculation.glossary import Glossary, singular
from sorites.english.calculation.state import AmbiguityError
from sorites.english.lexicon import inflection
from sorites.english.phrases import Bound, Entry, Kind, Name, Phrase, Slot
from sorites.english.spelling import all_words
from sorites.logic import Literal, Rule, Variable

_CHANGING = frozenset(
    "abate add adjust average cap compound cut decrease deduct discount divide double drop exceed exclude extend"
    " forward halve increase index limit lower multiply offset postpone pro-rate prorate raise reduce rise round"
    " scale shorten split spread subtract total treble triple uplift waive"
    " higher greater larger smaller maximum minimum".split()
)
_FOLDING = re.compile(r"(?<= is )the (number|sum|total|average) of\b")
_OF_A_PAIR = re.compile(r"(?:Any two|Two) (?:different |distinct )?[a-z-]+s [^,]+ if (?:they|both)\b")
_UNNAMED = frozenset("bigger greater higher larger lesser lower smaller earlier later".split())
_REWRITE = "Say how it is worked out, with 'plus', 'minus', 'times', 'divided by' or 'capped at'."


def unworked(text: str, entries: Collection[Entry], rules: Sequence[Rule], glossary: Glossary) -> AmbiguityError | None:
    phrases = {entry.key: entry for entry in entries if isinstance(entry, Phrase)}
    if vague := next((one.key for one in entries if isinstance(one, Name) and one.key in _UNNAMED), ""):
        reason = f"it is not clear which figure 'the {vague}' stands for"
        return AmbiguityError(max(0, text.lower().find(vague)), reason, "Name the figure, or write 'the greater of'.")
    if (
        (folding := _FOLDING.search(text))
        and not any(rule.functions for rule in rules)
        and _has_noun(phrases, folding[1])
    ):
        reason = f"'{folding[0]}' works something out, in a wording that is not known"
        return AmbiguityError(folding.start(), reason, "Write, say, 'the number of orders that the customer placed'.")
    if _OF_A_PAIR.match(text) and not any(len(set(rule.head.variables)) > 1 for rule in rules):
        reason = "it is about two things together, and is read only in the form 'Two pupils are classmates if ...'"
        return AmbiguityError(0, reason, "Relate one to the other: 'A doctor shares care with another doctor if ...'.")
    for rule in rules:
        for literal in (rule.head, *rule.conditions):
            phrase = phrases.get(literal.predicate) if isinstance(literal.predicate, str) else None
            if phrase is not None and literal is rule.head and (other := _is_share_of(phrase, glossary)):
                reason = f"it works something out from the {other}, in a wording that is not known"
                return AmbiguityError(max(0, text.lower().rfind(other)), reason, _REWRITE)
            if phrase is None or _only_states_or_compares(phrase):
                continue
            if (
                literal is rule.head
                and (other := _figure_named_in(phrase, glossary))
                and (word := _changing_word(phrase))
            ):
                reason = f"'{word}' works something out from the {other}, in a wording that is not known"
                return AmbiguityError(max(0, text.lower().find(word[:4])), reason, _REWRITE)
            figure = next(
                (one for one in _subjects(literal, phrase, rule, phrases) if _is_worked_out(one, glossary)), ""
            )
            if (
                figure
                and (word := _changing_word(phrase))
                and (literal is rule.head or phrase.key not in glossary.stated)
            ):
                reason = f"'{word}' says something about the size of the {figure}, and cannot be worked out here"
                return AmbiguityError(max(0, text.lower().find(word[:4])), reason, _REWRITE)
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
