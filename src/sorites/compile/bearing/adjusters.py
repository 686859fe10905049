"""Refuses a figure that a nearby sentence seems to change, in words that were read as a claim of their own.

After a rule for a fee, "Urgent orders pay an extra $10" is one more thing that is true of urgent orders. It feeds
nothing, and the fee would be given without it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sorites.compile.bearing.uses import Uses, Wanted, of_anything
from sorites.document.sentences import Sentence
from sorites.engine.model import Model
from sorites.english.arguments import slots
from sorites.english.figure_phrases import figure_named_by
from sorites.english.phrases import Slot, Vocabulary
from sorites.english.trouble import TroubleError
from sorites.logic import WORDING, Predicate, Rule

_REACH = 3  # sentences after a figure's rule, within which one need not name the figure
_QUOTED = 120  # characters of a sentence
_CHANGES = "discount|reduction|rebate|deductible|excess|surcharge|loading|uplift"
_CHANGING = re.compile(
    r"(?i)\b(?:extra|additional|further|surcharge|supplement|top-up) (?:\w+ )?(?:of )?[$£€]?\d"
    r"|\d\S* (?:extra|off|(?:more|less)(?! than))\b"
    r"|\b(?:is|are) (?:added|deducted|subtracted|taken off|waived|ignored|disregarded)\b"
    r"|\b(?:is|are) (?:only (?:paid|payable|due|awarded)|(?:paid|payable|due|awarded) only)\b"
    r"|\b(?:charged|pays?|costs?|gets?|paid) (?:double|twice|half|treble|triple|nothing)\b|\bhalf[ -]price\b"
    r"|\b(?:an?|the) (?:\w+ )?(?:minimum|maximum|cap|ceiling|floor|limit)(?: \w+)? (?:of|is) [$£€]?\d"
    rf"|\d%? (?:\w+ )?(?:{_CHANGES})\b|\b(?:{_CHANGES}) of [$£€]?\d"
    r"|\b(?:no|not|never)\b.* (?:pays?|charged|costs?) (?:more|less) than"
)
# These set a price of their own for some, and so bear only on a figure that is a price.
_PRICING = re.compile(
    r"(?i)(?<!-)(?<!\ba )\bfree\b(?! (?:to|from|of (?!charge)))|\b(?:pays?|charged) (?:only |just )?[$£€]\d"
)
_LET_OFF = re.compile(
    r"\b(?:exempt from|excused from|not (?:have to )?pay) (?:the|an?|any) ([\w -]+)|\b(\w+)[- ](?:exempt|free)\b"
)
_PRICES = frozenset("charge cost fare fee postage price rent toll".split())
_PAYS = ("pay", Slot().key)
_PAYMENT = "payment"  # what a figure is called that is only said to be paid


class Adjuster(NamedTuple):
    rule: Rule
    figure: Predicate
    name: str


def adjusters_of(uses: Uses, model: Model, vocabulary: Vocabulary, sources: Sequence[Sentence]) -> list[Adjuster]:
    texts = ((rule, sources[rule.sentence - 1].text.lower()) for rule in uses.idle)
    telling = [(rule, text) for rule, text in texts if _is_telling(rule, text)]
    found = []
    for figure, name in _figures(uses, vocabulary) if telling else ():
        for rule, text in telling:
            is_applied = rule.sentence in uses.defeating or rule.head.predicate == figure.head.predicate
            # "Ships free if its price is over $100" follows from the price, and does not set it.
            is_priced = _is_price(name) and not uses.behind(rule.positive).covers(of_anything(figure.head))
            is_changing = not is_applied and _seems_to_change(text, name, rule.sentence - figure.sentence, is_priced)
            if is_changing and not _stands_alone(rule, figure, model, vocabulary):
                found.append(Adjuster(rule, figure.head.predicate, name))
    return found


def _is_telling(rule: Rule, text: str) -> bool:
    """That one customer pays $10 is a fact about them. That seniors do is a price."""
    is_pricing = _PRICING.search(text) and (rule.body or "free" in text)
    return bool(is_pricing or _CHANGING.search(text) or _LET_OFF.search(text))


def _is_price(name: str) -> bool:
    return name.split()[-1] in _PRICES or name == _PAYMENT


def _seems_to_change(text: str, name: str, distance: int, is_priced: bool) -> bool:
    """`distance` is the number of sentences from the rule that gives the figure `name`, which may be a price."""
    if any((found[1] or found[2]).startswith(name) for found in _LET_OFF.finditer(text)):
        return distance != 0
    is_near = 0 < distance <= _REACH or (distance != 0 and f"the {name}" in text)
    return is_near and bool(_CHANGING.search(text) or (is_priced and _PRICING.search(text)))


def _figures(uses: Uses, vocabulary: Vocabulary) -> Iterator[tuple[Rule, str]]:
    """Yields each rule that gives a named figure, with that name."""
    for rule in (rule for group in uses.rules.values() for rule in group if rule.sentence != WORDING):
        phrase = vocabulary.find(rule.head.predicate)
        if phrase is None or not slots(phrase):
            continue
        if phrase.part is not None:
            yield rule, phrase.part.key
        elif name := _PAYMENT if phrase.units == _PAYS else figure_named_by(phrase):
            yield rule, name


def _stands_alone(rule: Rule, figure: Rule, model: Model, vocabulary: Vocabulary) -> bool:
    """Returns whether the rule gives its things a figure of their own, or is about them and holds of none."""
    phrase = vocabulary.find(rule.head.predicate)
    if phrase is not None and phrase.part is not None and slots(phrase) and rule.head.args[0] != phrase.part.key:
        return True
    kinds = {one.predicate for one in figure.positive if one.args == figure.head.args[:1]}
    is_about_them = any(one.predicate in kinds and one.args == rule.head.args[:1] for one in rule.positive)
    return is_about_them and not model.possible[rule.head.signature]


def unadjusted(wanted: Wanted, adjusters: Sequence[Adjuster], sources: Sequence[Sentence]) -> TroubleError | None:
    """Returns why an answer that rests on the `wanted` is refused, if it is."""
    needed = {pattern.predicate for pattern in wanted.patterns}
    for rule, figure, name in adjusters:
        if figure in needed and not wanted.covers(of_anything(rule.head)):
            written = sources[rule.sentence - 1]
            reason = f'the answer depends on whether {written.source} ("{written.text[:_QUOTED]}") changes the {name}'
            return TroubleError(0, reason, f"If it does, write 'If ..., the {name} is increased by', or 'capped at'.")
    return None
