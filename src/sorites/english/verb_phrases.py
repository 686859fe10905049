"""Spells out a predicate as a verb phrase that agrees with its subject."""

from typing import NamedTuple

from sorites.english.lexicon import inflection, quantities
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.phrases import Bound, Kind, Nominal, Phrase, Piece, Slot, Verb, is_argument
from sorites.logic import Value

_AMOUNTS = {"<": "less than", "<=": "at most", ">": "more than", ">=": "at least", "=": "equal to", "!=": "other than"}
_TIMES = _AMOUNTS | {"<": "before", "<=": "no later than", ">": "after", ">=": "no earlier than"}


class Agreement(NamedTuple):
    """What a verb phrase has to know of its subject."""

    plural: bool = False
    possessive: str = ""  # "her", "his" or "its", if the text has shown which
    is_you: bool = False  # It takes a plural's verbs, and is one person.


def verb_phrase(phrase: Phrase, subject: Agreement, negated: bool) -> list[str | Piece]:
    """Returns its words, with a piece at the place of each argument."""
    plural = subject.plural
    if phrase.part is not None and phrase.part.text:
        text = phrase.part.text
        plural = text.endswith("s") and not text.endswith(("ss", "us", "is")) and " of " not in text
    parts = [
        piece if is_argument(piece) else _piece(piece, subject._replace(plural=plural), negated)
        for piece in phrase.pieces
    ]
    auxiliary, form = _auxiliary(phrase, plural, negated)
    # After a modal, "be" or "have" comes before the adverbs' place; a main verb comes after it.
    if isinstance(first := phrase.pieces[0], Verb):
        parts[0] = inflection.conjugate(first.text, form)
    return [*auxiliary, *(adverb.text for adverb in phrase.adverbs), *parts]


def is_time(value: Value) -> bool:
    return value.dimension in (quantities.DATE, quantities.CLOCK)


def comparative(comparator: str, of_times: bool) -> str:
    """Returns words such as "at least", or "no earlier than"."""
    return (_TIMES if of_times else _AMOUNTS)[comparator]


def timed(value: Value) -> str:
    return f"{'at' if value.dimension == quantities.CLOCK else 'on'} {value.text}"


def _bound(bound: Bound) -> str:
    if (exact := bound.exact) is not None:
        return timed(exact) if bound.slot.timed else exact.text
    if bound.reversible:
        relation, rank = bound.limits[0]
        height = "higher" if relation in (">", ">=") else "lower"
        return f"{rank.text} or {height}" if relation in (">=", "<=") else f"{height} than {rank.text}"
    (_, low), (_, high) = bound.limits[0], bound.limits[-1]
    if len(bound.limits) == 2 and low.text == high.text:
        return f"in {low.text}"
    if len(bound.limits) == 2 and (bound.limits[0].relation, bound.limits[1].relation) == (">=", "<="):
        return f"between {low.text} and {high.text}" + ("" if bound.vague else " inclusive")
    return " and ".join(f"{comparative(one, is_time(low))} {value.text}" for one, value in bound.limits)


def awkwardness(phrase: Phrase) -> float:
    """Returns a score that is least for a spelling that shows the singular, and whether it takes an article."""
    nominals = [piece.nominal if isinstance(piece, Kind) else piece for piece in phrase.pieces]
    score = 0.0
    for nominal in nominals:
        if isinstance(nominal, Nominal):
            score += nominal.plural + 2 * (nominal.determiner == "any")
            score -= 0.5 if nominal.possessive else 0  # Only a rule's own spelling has one.
    return score


def _auxiliary(phrase: Phrase, plural: bool, negated: bool) -> tuple[list[str], VerbForm]:
    """Returns the words before the main verb, and the form that the verb then takes."""
    denial = ["not"] if negated else []
    if phrase.perfect:
        been = ["been"] if phrase.operator == "was" else []
        return ["have" if plural else "has", *denial, *been], VerbForm.PARTICIPLE
    match phrase.operator:
        case "be":
            return ["are" if plural else "is", *denial], VerbForm.BASE
        case "was":
            return ["were" if plural else "was", *denial], VerbForm.BASE
        case "do" if negated:
            return ["do" if plural else "does", "not"], VerbForm.BASE
        case "do":
            return [], VerbForm.BASE if plural else VerbForm.THIRD
        case "did":
            return (["did", "not"], VerbForm.BASE) if negated else ([], VerbForm.PAST)
        case "can" if negated:
            return ["cannot"], VerbForm.BASE
        case modal:
            return [modal, *denial], VerbForm.BASE


def _piece(piece: Piece, subject: Agreement, negated: bool) -> str:
    if isinstance(piece, Bound | Slot):
        return _bound(piece) if isinstance(piece, Bound) else piece.key
    if isinstance(piece, Kind):
        are_several = subject.plural and not subject.is_you
        return _nominal(piece.nominal, are_several, "" if are_several else "a")
    if not isinstance(piece, Nominal):
        return piece.text
    determiner = piece.determiner
    if determiner == "their":
        determiner = "your" if subject.is_you else subject.possessive or piece.possessive or determiner
    if determiner == "any" and not negated:
        determiner = "" if piece.plural else "a"
    if piece.is_anything and not piece.modifiers and determiner in ("a", "any"):
        return ("any" if negated else "some") + ("thing" if piece.head.key == "thing" else "one")
    return _nominal(piece, piece.plural, determiner)


def _nominal(nominal: Nominal, plural: bool, determiner: str) -> str:
    head = inflection.pluralise(nominal.head.text) if plural else nominal.head.text
    text = " ".join([*(word.text for word in nominal.modifiers), head])
    return f"{inflection.indefinite_article(text) if determiner == 'a' else determiner} {text}".lstrip()
