"""Lists the wordings that give one and the same figure, such as "X's weight is 3 kg" and "X weighs 3 kg"."""

import re

from sorites.english.lexicon import inflection
from sorites.english.patterns import pattern
from sorites.english.phrases import Nominal, Phrase, Slot
from sorites.logic import Comparator


def figure_of(part: str) -> Phrase:
    """Returns the phrase that gives a figure for `part` of its subject, as "X's weight is 3 kg" does."""
    return pattern("be <figure>", part)


BIRTH = (figure_of("date of birth"), figure_of("birth date"), pattern("was born <time>"))

# The phrases in each row give one figure.
ALIKE: tuple[tuple[Phrase, ...], ...] = (
    (figure_of("weight"), pattern("do weigh <figure>"), pattern("be <figure> heavy")),
    (figure_of("price"), pattern("do cost <figure>"), pattern("be priced at <figure>")),
    (figure_of("cost"), pattern("do cost <figure>")),
    (figure_of("value"), pattern("be worth <figure>"), pattern("be valued at <figure>")),
    (figure_of("score"), pattern("did score <figure>")),
    (figure_of("height"), pattern("be <figure> tall"), pattern("be <figure> high")),
    (figure_of("length"), pattern("be <figure> long")),
    (figure_of("width"), pattern("be <figure> wide")),
    (figure_of("depth"), pattern("be <figure> deep")),
    (figure_of("duration"), pattern("do last <figure>")),
    (figure_of("due date"), pattern("be due <time>")),
    BIRTH,
    (figure_of("expiry date"), figure_of("expiration date"), pattern("do expire <time>")),
)

# "Is older than" and the like each compare one figure of two things.
COMPARATIVES = {
    "older": (figure_of("age"), Comparator.GREATER),
    "younger": (figure_of("age"), Comparator.LESS),
    "taller": (figure_of("height"), Comparator.GREATER),
    "heavier": (figure_of("weight"), Comparator.GREATER),
    "lighter": (figure_of("weight"), Comparator.LESS),
    "longer": (figure_of("length"), Comparator.GREATER),
    "cheaper": (figure_of("price"), Comparator.LESS),
}


# "Has a loan of $500" is read as "X's loan is $500", and one may have several of each of these.
_REPEATABLE = frozenset(
    "absence award bid bill booking claim contribution debt deposit donation expense fine gift grant instalment"
    " installment invoice loan mortgage offer order payment purchase receipt repayment sale shift"
    " transaction transfer trip visit withdrawal".split()
)
_ONCE = frozenset(phrase.key for row in ALIKE for phrase in row if phrase.operator != "did")


def has_one_value(frame: Phrase) -> bool:
    """Returns whether a thing has only one such figure, as it has one age, and may make many payments."""
    if frame.key in _ONCE:
        return True
    if frame.part is None or frame.operator != "be" or frame.pieces != (Slot(),):
        return False
    return not frame.part.text or frame.part.key.split()[-1] not in _REPEATABLE


def is_stage(frame: Phrase) -> bool:
    """Returns whether it is a figure as it stands before some adjustment, which no sentence names."""
    return frame.part is not None and _STAGE.search(frame.part.text) is not None


_STAGE = re.compile(r" (?:before any adjustment|after adjustment \d+)$")

# To have, get or earn a figure is for it to be one's own.
_LIGHT_VERBS = frozenset(
    "accrue allow award carry collect earn entitle gain get give grant have hold receive score win".split()
)


def is_light_verb(word: str) -> bool:
    return not _LIGHT_VERBS.isdisjoint(inflection.lemmas(word).get("verb", ()))


def figure_named_by(phrase: Phrase) -> str | None:
    """Returns the "discount" of "gets a discount of $4", and the "axle" of "has 5 axles"."""
    *rest, last = phrase.pieces
    if (
        phrase.part is None
        and len(rest) == 3
        and rest[1] == Slot()
        and rest[2].key == "of"
        and isinstance(last, Nominal)
    ):
        return last.key if phrase.arity == 2 and is_light_verb(rest[0].key) else None  # "has 2 years of service"
    if phrase.part is not None or phrase.arity != 2 or not isinstance(last, Slot) or last.timed:
        return None
    if last.counted:
        return last.counted
    if len(rest) > 2 and rest[-1].key == "of" and isinstance(rest[-2], Nominal):
        return rest[-2]._replace(determiner="").key
    return None


def alike(phrase: Phrase) -> list[Phrase]:
    """Returns the phrases of every row of ALIKE that has `phrase`."""
    found: list[Phrase] = []
    for row in ALIKE:
        if any(one.key == phrase.key for one in row):
            found += row
    return found
