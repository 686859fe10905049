"""Works out what each pronoun and each "the dish" stands for. Where that would be a guess, it refuses."""

from collections.abc import Iterator
from typing import NamedTuple

from sorites.english import words
from sorites.english.phrases import Word
from sorites.english.syntax.statement import (
    DESCRIPTIONS,
    Clauses,
    Form,
    Mention,
    Predicates,
    Predication,
    Statement,
    leaves,
)
from sorites.english.trouble import TroubleError

_CASES = {"him": "he", "her": "she", "them": "they"}


class Use(NamedTuple):
    """A mention where it stands. An object comes with the subject of its claim."""

    mention: Mention
    claim: Predication
    subject: Mention | None
    conditional: bool


class Rival(NamedTuple):
    """An object that a pronoun was not taken for. The reading holds only if the rulebook has no use for it."""

    pronoun: Use
    candidate: Use


class References:
    def __init__(self, statement: Statement) -> None:
        zones = [(statement.conclusions, False), (statement.conditions, True), (statement.exceptions, True)]
        found = [use for clauses, conditional in zones for use in _clause_uses(clauses, conditional)]
        self.uses = sorted({use.mention.offset: use for use in reversed(found)}.values(), key=_offset)
        self.antecedents: dict[int, Mention] = {}
        self.rivals: list[Rival] = []
        self._by_pronoun: dict[str, Mention] = {}
        for number, use in enumerate(self.uses):
            if (antecedent := self._resolve(use, self.uses[:number])) is not None:
                self.antecedents[use.mention.offset] = antecedent

    def referent(self, mention: Mention) -> Mention:
        return self.antecedents.get(mention.offset, mention)

    def anaphors(self, mention: Mention) -> list[Use]:
        return [use for use in self.uses if self.antecedents.get(use.mention.offset) == mention]

    def _resolve(self, use: Use, earlier: list[Use]) -> Mention | None:
        mention = use.mention
        if mention.form is Form.REFLEXIVE and use.subject is not None:
            return self.referent(use.subject)
        if mention.form is Form.PRONOUN:
            return None if _is_weather(use) else self._pronoun(use, earlier)
        if mention.form is Form.OWN:
            self._check_owner(use, earlier)
        elif mention.form in (Form.DEFINITE, Form.DEMONSTRATIVE, Form.NAME):
            return self._description(use, earlier)
        elif mention.form in DESCRIPTIONS and use.subject is None and mention.nominal is not None:
            twins = [old for old in earlier if old.subject is None and old.mention.nominal == mention.nominal]
            if any(old.mention.form in DESCRIPTIONS and old.conditional != use.conditional for old in twins):
                raise TroubleError(
                    mention.offset,
                    f"'{mention.text}' may be the one already mentioned, or another",
                    "Use 'it', 'they' or 'the ...' for the same one, and letters such as X and Y for two.",
                )
        return None

    def _description(self, use: Use, earlier: list[Use]) -> Mention | None:
        mention = use.mention
        if any(_describes(part, old.mention) for part in mention.parts for old in earlier):
            raise _unclear(mention)  # after "a dog", "the owner of the dog" is no name
        if mention.nominal is None or mention.form is Form.NAME:
            return None
        fitting = [old.mention for old in earlier if _describes(mention, old.mention)]
        if len(fitting) > 1:
            raise _unclear(mention)
        if not fitting and mention.form is Form.DEMONSTRATIVE and mention.nominal.head.key not in words.PERIODS:
            raise _unclear(mention)
        return fitting[0] if fitting else None

    def _pronoun(self, use: Use, earlier: list[Use]) -> Mention:
        pronoun = _CASES.get(use.mention.text, use.mention.text)
        barred = {_identity(other) for word, other in self._by_pronoun.items() if word != pronoun}
        if use.subject is not None:
            barred.add(_identity(self.referent(use.subject)))
        if pronoun in self._by_pronoun and _identity(self._by_pronoun[pronoun]) not in barred:
            return self._by_pronoun[pronoun]
        candidates: dict[str | int, Use] = {}
        for old in sorted(earlier, key=lambda old: old.subject is not None):
            referent = self.referent(old.mention)
            if _identity(referent) not in barred and (_agrees(pronoun, referent) or self._may_be_it(pronoun, old)):
                candidates.setdefault(_identity(referent), old._replace(mention=referent))
        chosen = self._choose(use, pronoun, list(candidates.values()))
        self._by_pronoun[pronoun] = chosen
        return chosen

    def _may_be_it(self, pronoun: str, old: Use) -> bool:
        """A patient may be an animal, and a client a program, if nothing else in the sentence could be "it"."""
        nominal = old.mention.nominal
        if pronoun != "it" or old.subject is not None or nominal is None or nominal.plural or nominal.is_anything:
            return False
        others = [use.mention for use in self.uses if use.subject is not None or use.mention.form is Form.PRONOUN]
        return all(other.text == "it" or (other.name is None and other.form is not Form.PRONOUN) for other in others)

    def _choose(self, use: Use, pronoun: str, candidates: list[Use]) -> Mention:
        """A subject pronoun carries on an earlier subject, and a rule's variable before a named thing."""
        subjects = [old for old in candidates if old.subject is None]
        variables = [old for old in subjects if _is_variable(old.mention)]
        pool = variables or subjects if use.subject is None else []
        if len(pool) != 1:
            countable = [old for old in candidates if old.mention.form is not Form.BARE or _is_plural(old.mention)]
            if len(countable) != 1:
                raise _unclear(use.mention)
            only = countable[0]
            personal = pronoun != "it" and only.mention.form in DESCRIPTIONS and only.subject is not None
            if personal and not (_is_plural(only.mention) or _is_person(only.mention)):
                raise _unclear(use.mention)
            return only.mention
        chosen = pool[0].mention
        for other in (old for old in candidates if old.subject is not None):
            named, indefinite = other.mention.name, other.mention.nominal
            if named is None:
                if other.mention.restricted or (indefinite is not None and indefinite.is_anything):
                    raise _unclear(use.mention)
                self.rivals.append(Rival(use, other))
            elif other.mention.form is Form.LETTER:
                raise _unclear(use.mention)
            elif not variables:
                if pronoun == "it" or chosen.form is not Form.NAME or other.mention.form is Form.NAME:
                    raise _unclear(use.mention)
            elif chosen.nominal is not None and not chosen.nominal.is_anything and pronoun == "it":
                self.rivals.append(Rival(use, other))
        return chosen

    def _check_owner(self, use: Use, earlier: list[Use]) -> None:
        """In "their dues" the owner is taken to be the clause's subject, so nothing else may be a likely one."""
        assert use.subject is not None
        owner = self.referent(use.subject)
        subjects = [self.referent(old.mention) for old in earlier if old.subject is None]
        others = [other for other in subjects if _identity(other) != _identity(owner)]
        singular = not _is_plural(owner) and any(_is_plural(other) for other in others)
        if (any(map(_is_variable, others)) and not _is_plural(owner)) or (singular and not _is_variable(owner)):
            raise _unclear(use.mention)


def _offset(use: Use) -> int:
    return use.mention.offset


def _clause_uses(clauses: Clauses | None, conditional: bool) -> Iterator[Use]:
    for clause in leaves(clauses) if clauses else ():
        yield Use(clause.subject, next(leaves(clause.predicates)), None, conditional)
        yield from _object_uses(clause.subject.restriction, clause.subject, True)
        yield from _object_uses(clause.predicates, clause.subject, conditional)


def _object_uses(predicates: Predicates | None, subject: Mention, conditional: bool) -> Iterator[Use]:
    for claim in leaves(predicates):
        for piece in claim.pieces:
            if isinstance(piece, Mention):
                yield Use(piece, claim, subject, conditional)
                yield from _object_uses(piece.restriction, piece, True)


def _identity(mention: Mention) -> str | int:
    return mention.name.key if mention.name else mention.offset


def _is_variable(mention: Mention) -> bool:
    return mention.form in DESCRIPTIONS or mention.form is Form.LETTER


def _is_plural(mention: Mention) -> bool:
    return (mention.nominal is not None and mention.nominal.plural) or mention.text.startswith("those ")


def _is_person(mention: Mention) -> bool:
    pronoun = mention.text.startswith(("no one", "whoever")) or mention.text.split()[0].endswith(("one", "body"))
    bare = mention.nominal is not None and mention.nominal.is_anything
    if mention.nominal is None or not all(word.adjective for word in mention.nominal.modifiers):
        return False  # a release candidate is no person
    return (bare and pronoun) or mention.nominal.head.key in words.PEOPLE


def _agrees(pronoun: str, mention: Mention) -> bool:
    if mention.form in (Form.PRONOUN, Form.OWN):
        return False
    if pronoun == "it":
        return not (_is_plural(mention) or _is_person(mention))
    if pronoun == "they" and _is_plural(mention):
        return True
    thing = mention.text.split()[0].endswith("thing") or (mention.form is Form.BARE and not _is_plural(mention))
    return not (thing or _is_plural(mention))


def _describes(definite: Mention, earlier: Mention) -> bool:
    wanted, given = definite.nominal, earlier.nominal
    if definite.form is Form.NAME:
        return False
    if earlier.form not in DESCRIPTIONS or wanted is None or given is None or wanted.plural != given.plural:
        return False
    if earlier.form is Form.BARE and not given.plural:
        return False
    same_noun = wanted.head.key == given.head.key or (wanted.is_anything and given.is_anything)
    return same_noun and {word.key for word in wanted.modifiers} <= {word.key for word in given.modifiers}


def _is_weather(use: Use) -> bool:
    """The "it" of "it is raining" stands for nothing."""
    first = use.claim.pieces[0]
    return use.mention.text == "it" and use.subject is None and isinstance(first, Word) and first.key in words.WEATHER


def _unclear(mention: Mention) -> TroubleError:
    return TroubleError(
        mention.offset,
        f"it is not clear what '{mention.text}' refers to",
        "Repeat the name or the noun: 'If a nurse is certified, then the nurse may sign.'",
    )
