"""Which earlier noun phrases a pronoun or a description can stand for, by their words alone."""

from sorites.english.lexicon import words
from sorites.english.parse.statement import (
    DESCRIPTIONS,
    Form,
    Mention,
    Predication,
    mentions,
)
from sorites.english.phrases import Bound, Piece, Slot, Verb, Word
from sorites.english.resolve.uses import Use

_ALSO_THINGS = ("candidate", "client", "driver", "guard", "manager", "parent", "player", "worker")


def identity(mention: Mention) -> str | int:
    return mention.name.key if mention.name else mention.offset


def noun_of(mention: Mention) -> str:
    return "" if mention.nominal is None else "thing" if mention.nominal.is_anything else mention.nominal.head.key


def is_antecedent(mention: Mention) -> bool:
    return mention.form in DESCRIPTIONS and (mention.form is not Form.BARE or is_plural(mention))


def is_variable(mention: Mention) -> bool:
    if mention.form is Form.POSSESSED and mention.owner is not None:
        return mention.owner.form is not Form.NAME
    return mention.form in (*DESCRIPTIONS, Form.LETTER)


def is_plural(mention: Mention) -> bool:
    return (mention.nominal is not None and mention.nominal.plural) or mention.text.startswith("those ")


def is_person(mention: Mention) -> bool:
    pronoun = mention.text.startswith(("no one", "whoever")) or mention.text.split()[0].endswith(("one", "body"))
    bare = mention.nominal is not None and mention.nominal.is_anything
    if mention.nominal is None:
        return False
    if mention.nominal.head.key in _ALSO_THINGS and not all(word.adjective for word in mention.nominal.modifiers):
        return False  # a release candidate is no person
    return (bare and pronoun) or mention.nominal.head.key in words.PEOPLE


def may_be_person(mention: Mention) -> bool:
    return is_person(mention) or (mention.nominal is not None and words.may_be_person(mention.nominal.head.key))


def is_figure(claim: Predication) -> bool:
    """Whether it says no more than how much its subject is."""
    alone = len(claim.pieces) == 1 and isinstance(claim.pieces[0], Bound | Slot)
    return alone and claim.operator in ("be", "was") and claim.part is None


def is_spent(old: Use, pronoun: Use) -> bool:
    """Nothing goes on to speak of the "income" of "its income is $5", or of the "Y" that only names a role."""
    if old.mention.form is Form.POSSESSED:
        compared = old.claim.compared is not None and old.claim.compared[1] is old.mention
        measured = old.subject is None and is_figure(old.claim) and (pronoun.owning or not is_figure(pronoun.claim))
        return compared or measured or pronoun.mention in mentions(old.mention)
    return old.claim.same_as is old.mention and old.mention.form is not Form.LETTER


def likeliest(pronoun: str, candidates: list[Use]) -> list[Use]:
    """One who is "he", "she" or "they" is not a grant or an account, if there is anyone else."""
    if pronoun == "it":
        return candidates

    def may_stay(old: Use) -> bool:
        leading = old.subject is None and old.mention.form is not Form.POSSESSED
        plural = is_plural(old.mention) and pronoun == "they"
        return leading or plural or old.mention.nominal is None or may_be_person(old.mention)

    return list(filter(may_stay, candidates)) or candidates


def agrees(pronoun: str, mention: Mention) -> bool:
    if mention.form in (Form.PRONOUN, Form.YOU, Form.GAP, Form.IMPLIED) or mention.text == "we":
        return False
    if pronoun == "it":
        return not (is_plural(mention) or is_person(mention))
    if pronoun == "they" and is_plural(mention):
        return True
    thing = mention.text.split()[0].endswith("thing") or (mention.form is Form.BARE and not is_plural(mention))
    return not (thing or is_plural(mention))


def describes(definite: Mention, earlier: Mention, any_number: bool = False) -> bool:
    wanted, given = definite.nominal, earlier.nominal
    if definite.form is Form.NAME or wanted is None or given is None:
        return False
    if not (is_antecedent(earlier) or earlier.form in (Form.POSSESSED, Form.LETTER)):
        return False
    if wanted.plural != given.plural and not (any_number and given.plural):
        return False
    further = {word.key for word in wanted.modifiers} - {word.key for word in given.modifiers}
    return noun_of(definite) == noun_of(earlier) and not further


def is_weather(use: Use) -> bool:
    """The "it" of "it is raining" stands for nothing."""
    first = _said_of_it(use)
    if isinstance(first, Verb):
        return first.key in words.WEATHER_VERBS
    return isinstance(first, Word) and first.key in words.WEATHER


def may_be_weather(use: Use) -> bool:
    """The "it" of "it is cold" or "it is winter" stands for nothing, if there is nothing for it to stand for."""
    first = _said_of_it(use)
    if isinstance(first, Verb):
        return first.key in ("freeze", "pour") and len(use.claim.pieces) == 1
    return isinstance(first, Word) and first.key in words.SURROUNDINGS


def _said_of_it(use: Use) -> Piece | Mention | None:
    """Returns the first piece of a claim whose subject is "it"."""
    if use.mention.text == "it" and use.subject is None and use.claim.pieces and not use.owning:
        return use.claim.pieces[0]
    return None
