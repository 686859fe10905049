"""From the claims of one sentence to literals, noting the words used and what the reading expects."""

from collections import Counter
from dataclasses import replace

from sorites.english.meaning.evidence import Proviso, Seen, Sign
from sorites.english.meaning.references import References
from sorites.english.phrases import HOLE, Kind, Name, Nominal, Phrase, Piece, Word, kind_phrases
from sorites.english.syntax.statement import (
    DESCRIPTIONS,
    Form,
    Mention,
    Predication,
    Statement,
)
from sorites.english.trouble import TroubleError
from sorites.logic import Literal, Term, Variable

VARIABLE_LETTERS = "XYZWVU"  # other letters are variables only where a sentence repeats them

_WEATHER = Name("it", "it")


class Literals:
    def __init__(self, statement: Statement) -> None:
        self.references = References(statement)
        self.is_rule = statement.general or not (statement.conditions is None and statement.exceptions is None)
        mentions = [use.mention for use in self.references.uses]
        self._letters = Counter(mention.text for mention in mentions if mention.form is Form.LETTER)
        self.entries: list[Phrase | Name] = []
        self.signs: set[Sign] = set()
        self.provisos: list[Proviso] = []

    def provided(self, signs: list[Sign], wanted: bool, offset: int, reason: str, rewrite: str) -> None:
        self.provisos.append(Proviso(frozenset(signs), wanted, TroubleError(offset, reason, rewrite)))

    def term(self, mention: Mention) -> Term:
        mention = self.references.referent(mention)
        lettered = mention.form is Form.LETTER and (mention.text in VARIABLE_LETTERS or self._letters[mention.text] > 1)
        if lettered and self.is_rule:
            reason = f"{mention.text} reads as a variable here, and as a name elsewhere"
            self.provided([(Seen.NAME, mention.text.lower())], False, mention.offset, reason, "Rename one.")
            return Variable(mention.text)
        name = _WEATHER if mention.form is Form.PRONOUN else mention.name
        if name is None:
            return Variable(f"@{mention.offset}")
        self.entries.append(name)
        self.signs.add((Seen.NAME, name.key))
        return name.key

    def is_variable(self, mention: Mention, affirmed_condition: bool) -> bool:
        """Whether an object is an argument. Otherwise it is part of the predicate, as in "needs a red label"."""
        if mention.form not in DESCRIPTIONS:
            return False
        assert mention.nominal is not None
        unspecified = affirmed_condition and mention.nominal.is_anything and not mention.nominal.modifiers
        tracked = mention.restricted or bool(self.references.anaphors(mention))
        return tracked or unspecified or mention.form is Form.EVERY

    def phrase(self, claim: Predication, subject: Term, opened: list[Mention]) -> tuple[Phrase, tuple[Term, ...]]:
        pieces: list[Piece] = []
        args = [subject]
        for piece in claim.pieces:
            if not isinstance(piece, Mention):
                pieces.append(piece)
            elif piece in opened or piece.form not in (*DESCRIPTIONS, Form.OWN):
                pieces.append(HOLE)
                args.append(self.term(piece))
            else:
                pieces.append(_described(piece))
        phrase = Phrase(claim.operator, tuple(pieces), claim.adverbs, claim.perfect)
        self._check_identity(claim, phrase, args)
        return phrase, tuple(args)

    def _check_identity(self, claim: Predication, phrase: Phrase, args: list[Term]) -> None:
        """The logic cannot make two names one, as "Clark is Superman" and "Ann is the manager" would."""
        first = phrase.pieces[0]
        reason, rewrite = "it says that two names are one thing", "Use one name throughout."
        if isinstance(first, Word) and len(phrase.pieces) == 1 and not first.text.islower():
            if self.is_rule and first.text in (*VARIABLE_LETTERS, *self._letters):
                raise TroubleError(claim.offset, "whether two things are the same is not read", "Leave the test out.")
            self.provided([(Seen.SUBJECT, first.key)], False, claim.offset, reason, rewrite)
        if isinstance(first, Kind) and first.nominal.determiner == "role":
            owner = f" of {args[1]}" if phrase.units[1:] == ("of", HOLE.key) else ""
            self.provided([(Seen.NAME, first.nominal.key + owner)], False, claim.offset, reason, rewrite)

    def literals(self, phrase: Phrase, args: tuple[Term, ...], affirmed: bool) -> list[Literal]:
        """An affirmed "is a full-time employee" is two literals. Denied, it has to stay one."""
        phrases = [phrase]
        if (kind := phrase.kind) is not None and (kind.modifiers or not kind.determiner):
            parts = kind_phrases(kind)
            phrases = parts if affirmed or len(parts) == 1 else phrases
        self.entries += phrases
        self.signs.update((Seen.PREDICATE, each.key) for each in phrases)
        if isinstance(args[0], str):
            self.signs.update([(Seen.SUBJECT, args[0]), *((Seen.SAID, args[0], each.key) for each in phrases)])
        return [Literal(each.key, args) for each in phrases]


def _described(mention: Mention) -> Nominal:
    assert mention.nominal is not None
    determiner = {Form.INDEFINITE: "a", Form.ANY: "any", Form.OWN: "their"}.get(mention.form, "")
    return replace(mention.nominal, determiner=determiner)
