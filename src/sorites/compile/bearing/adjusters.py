"""Refuses a figure that a nearby sentence seems to change, in words that were read as a claim of their own.

After a rule for a fee, "Urgent orders pay an extra $10" is one more thing that is true of urgent orders. It feeds
nothing, and the fee would be given without it.
"""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from sorites.compile.bearing.uses import Uses, Wanted, of_anything
from sorites.document.sentences import Sentence
from sorites.engine.model import Model
from sorites.english.arguments import slots
from sorites.english.figure_phrases import figure_named_by
from sorites.english.phrases import Slot, Vocabulary
from sorites.english.trouble import TroubleError
from sorites.logic import WORDING, Predicate, Rule, Term

_REACH = 3  # sentences after a figure's rule, within which one need not name the figure
_QUOTED = 120  # characters of a sentence
_CHANGING = re.compile(
    r"(?i)\b(?:extra|additional|further|surcharge|supplement|top-up) (?:\w+ )?(?:of )?[$£€]?\d"
    r"|\d\S* (?:extra|off|(?:more|less)(?! than))\b"
    r"|\b(?:is|are) (?:added|deducted|subtracted|taken off|waived|ignored|disregarded)\b"
    r"|\b(?:charged|pays?|costs?|gets?|paid) (?:double|twice|half|treble|triple|nothing)\b|\bhalf[ -]price\b"
    r"|\b(?:an?|the) (?:minimum|maximum|cap|ceiling|floor) (?:of|is) [$£€]?\d"
    r"|\b(?:no|not|never)\b.* (?:pays?|charged|costs?) (?:more|less) than"
)
_FREE = re.compile(r"(?i)\b(?:is|are) free\b(?! to)")
_LET_OFF = re.compile(r"\b(?:exempt from|excused from|not (?:have to )?pay) (?:the|an?|any) ([\w -]+)")
_CHANGES = "discount|reduction|rebate|deductible|excess|surcharge|loading|uplift"
# These are common in sentences about other things, so they count only against a sum of money that they do not test.
_OF_MONEY = re.compile(
    rf"\d%? (?:\w+ )?(?:{_CHANGES})\b|\b(?:{_CHANGES}) of [$£€]?\d"
    r"|\b(?:an?|the) (?:\w+ )?(?:minimum|maximum|cap|ceiling|floor|limit)(?: \w+)? (?:of|is) [$£€]\d"
)
_OF_PRICE = re.compile(
    r"\b(?:in|for|travels?|go|goes|rides?|ships?|parks?|enters?|stays?|admitted|delivered|shipped) free\b"
    r"|\b(?:pays?|charged) (?:only |just )?[$£€][\d,.]*\d(?:\.?$| if | instead)"
)
_WAIVING = re.compile(r"\bfree (\w+)|\b(\w+)[- ](?=(?:exempt|free)\b)")  # "free shipping", "tax-exempt"
# In "A 20% surcharge applies to drivers", the subject is the surcharge, so the rule holds of nothing that is named.
_CHANGE_AS_SUBJECT = re.compile(rf"(?:an?|the) (?:\S+ ){{0,2}}(?:{_CHANGES}|minimum|maximum|cap|limit)\b")
_PAYS = ("pay", Slot().key)
_PAYMENT = "payment"  # what a figure is called that is only said to be paid
_PRICES = frozenset({*"charge cost fare fee postage price rent toll".split(), _PAYMENT})
_SUMS = _PRICES | {
    *"amount bill due duty fine payout premium refund reimbursement subscription tax total tuition".split()
}


class Adjuster(NamedTuple):
    rule: Rule
    figure: Predicate
    name: str
    spared: Container[Term] = ()  # those on whose figures it casts no doubt


def adjusters_of(uses: Uses, model: Model, vocabulary: Vocabulary, sources: Sequence[Sentence]) -> list[Adjuster]:
    texts = ((rule, sources[rule.sentence - 1].text.lower()) for rule in uses.idle)
    patterns = (_CHANGING, _FREE, _LET_OFF, _OF_MONEY, _OF_PRICE, _WAIVING)
    telling = [(rule, text) for rule, text in texts if any(one.search(text) for one in patterns)]
    found = []
    for figure, name in _figures(uses, vocabulary) if telling else ():
        for rule, text in telling:
            distance = rule.sentence - figure.sentence
            is_applied = rule.sentence in uses.defeating or rule.head.predicate == figure.head.predicate
            if is_applied or not distance or _stands_alone(rule, figure, model, vocabulary):
                continue
            is_near = 0 < distance <= _REACH or f"the {name}" in text
            if _seems_to_change(text, name, is_near):
                is_narrow = vocabulary.phrase(figure.head.predicate).part is None
            elif is_near and _may_reprice(rule, text, name) and not _tests(rule, figure, uses):
                is_narrow = not _CHANGE_AS_SUBJECT.match(text)
            else:
                continue
            if not is_narrow or not rule.body:
                found.append(Adjuster(rule, figure.head.predicate, name))
            elif model.possible[rule.head.signature]:
                found.append(Adjuster(rule, figure.head.predicate, name, _spared(rule, figure, model, vocabulary)))
    return found


def _seems_to_change(text: str, name: str, is_near: bool) -> bool:
    if any(found[1].startswith(name) for found in _LET_OFF.finditer(text)):
        return True
    return is_near and bool(_CHANGING.search(text) or (_FREE.search(text) and name.split()[-1] in _PRICES))


def _may_reprice(rule: Rule, text: str, name: str) -> bool:
    """That one customer pays $10 is a fact about them. That seniors do is a price."""
    noun = name.split()[-1]
    if noun in _SUMS and any((found[1] or found[2]) in name.split() for found in _WAIVING.finditer(text)):
        return True
    is_price = noun in _PRICES and bool(rule.body) and _OF_PRICE.search(text)
    return bool(is_price or (noun in _SUMS and _OF_MONEY.search(text)))


def _tests(rule: Rule, figure: Rule, uses: Uses) -> bool:
    """Returns whether the rule follows from the figure, as "ships free if its price is over $100" does."""
    return uses.behind(rule.positive).covers(of_anything(figure.head))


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


def _spared(rule: Rule, figure: Rule, model: Model, vocabulary: Vocabulary) -> Container[Term]:
    """Returns those who have the figure and of whom the rule does not hold.

    A discount for a customer may be meant for their orders. So where things are related, and it holds of one that has
    no such figure, nobody is spared.
    """
    reached, owners = ({row[0] for row in model.possible[one.head.signature] if row} for one in (rule, figure))
    phrases = (spellings[0] for spellings in vocabulary.spellings.values())
    has_relations = any(phrase.arity - len(slots(phrase)) > 1 for phrase in phrases)
    return () if has_relations and not reached <= owners else owners - reached


def unadjusted(wanted: Wanted, adjusters: Sequence[Adjuster], sources: Sequence[Sentence]) -> TroubleError | None:
    """Returns why an answer that rests on the `wanted` is refused, if it is."""
    needed = {pattern.predicate for pattern in wanted.patterns}
    for rule, figure, name, _ in adjusters:
        if figure in needed and not wanted.covers(of_anything(rule.head)):
            written = sources[rule.sentence - 1]
            reason = f'the answer depends on whether {written.source} ("{written.text[:_QUOTED]}") changes the {name}'
            return TroubleError(0, reason, f"If it does, write 'If ..., the {name} is increased by', or 'capped at'.")
    return None
