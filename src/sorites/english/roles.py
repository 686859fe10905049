"""Who does what in a wording, so that "sold Ann the van" and "was sold to Ann for $5" can be matched."""

from functools import lru_cache
from typing import NamedTuple

from sorites.english.lexicon import inflection, words
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.phrases import HOLE, Bound, Kind, Nominal, Phrase, Slot, Verb, Word, is_argument

SUBJECT, OBJECT, RECIPIENT, AMOUNT, TIME = "subject", "object", "to", "amount", "time"
_PARTICLES = ("out", "off", "up", "down", "away")
MONEY_WORDS = ("money", "amount", "sum")
_TENSES = {"be": "do", "was": "did"}

Filler = int | Nominal  # the position of an argument, or a thing that the wording describes


class Cast(NamedTuple):
    verb: tuple[str, ...]  # the part that it is said of, the verb, and any words that go with it
    tense: str
    roles: dict[str, Filler]  # by the names above, or by preposition
    counted: str = ""  # what its amount counts

    def filler(self, role: str, is_described: bool = False) -> Filler | None:
        """The one object of "paid Ann" may be the recipient of "paid $5 to Ann"."""
        is_paid = role == OBJECT and not isinstance(self.roles.get(OBJECT), int) and AMOUNT in self.roles
        return self.roles.get(RECIPIENT if is_paid and not is_described and RECIPIENT in self.roles else role)

    def describes(self, nominal: Nominal, role: str) -> bool:
        """Returns whether its words for a role, or its amount of "money" or "pallets", are what `nominal` asks for."""
        if isinstance(own := self.roles.get(role), Nominal):
            return own.key == nominal.key or (nominal.is_anything and not nominal.modifiers)
        is_amount = nominal.key == self.counted if self.counted else nominal.key in MONEY_WORDS
        return role == OBJECT and AMOUNT in self.roles and is_amount


@lru_cache(maxsize=1 << 14)
def cast_of(phrase: Phrase) -> Cast | None:
    """Returns None for a wording that has no verb of its own, has a bound, or has one role twice."""
    first, *rest = phrase.pieces
    if isinstance(first, Slot) and len(rest) == 1 and isinstance(rest[0], Word):
        first, rest = rest[0], [first]  # "5 days late" has the roles of "late by 5 days".
    if isinstance(first, Word) and first != HOLE:
        main, *others = first.key.split()
        participle = inflection.verb_forms(main).get(VerbForm.PARTICIPLE)
        is_passive, verb = participle is not None, participle.key if participle else main
        rest = [*(Word(word, word) for word in others), *rest]
    elif isinstance(first, Verb):
        is_passive, verb = False, first.key
    else:
        return None
    if any(isinstance(piece, Bound | Kind | Verb) for piece in rest):
        return None
    name = [phrase.part.key if phrase.part else "", verb, *(adverb.key for adverb in phrase.adverbs)]
    filled: list[tuple[str, Filler]] = []
    preposition, position, counted = "", 0, ""
    for piece in rest:
        position += is_argument(piece)
        if isinstance(piece, Slot):
            counted = piece.counted or counted
            if preposition in _PARTICLES:
                name, preposition = [*name, preposition], ""
            filled.append((TIME if piece.timed else AMOUNT if preposition else "", position))
        elif piece == HOLE or isinstance(piece, Nominal):
            if preposition == "out":  # Without "of", it goes with the verb.
                name, preposition = [*name, preposition], ""
            filled.append((preposition or OBJECT, piece if isinstance(piece, Nominal) else position))
        elif piece.key in words.CLASSES["PREP"] or piece.key == "of":
            name += [preposition] if preposition else []
            preposition = piece.key
            continue
        else:
            name += filter(None, (preposition, piece.key))
        preposition = ""
    roles = _named(filled, is_passive)
    tense = _TENSES.get(phrase.operator, phrase.operator)
    return None if roles is None else Cast((*name, *filter(None, [preposition])), tense, roles, counted)


def _named(filled: list[tuple[str, Filler]], is_passive: bool) -> dict[str, Filler] | None:
    """An amount with no preposition has the role "" so far. Of two with none, the first is the recipient."""
    names = [name for name, _ in filled]
    has_agent = "by" in names
    if is_passive and (has_agent or "" not in names):
        filled = [(OBJECT, 0), *((SUBJECT if name == "by" else name, filler) for name, filler in filled)]
    else:
        filled = [(SUBJECT, 0), *filled]
    bare = [place for place, (name, _) in enumerate(filled) if name in (OBJECT, "")]
    if len(bare) == 2 and filled[bare[0]][0] == OBJECT:
        filled[bare[0]] = RECIPIENT, filled[bare[0]][1]
    roles = {name or AMOUNT: filler for name, filler in filled}
    return roles if len(roles) == len(filled) else None
