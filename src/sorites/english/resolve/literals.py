"""From the claims of one sentence to literals."""

from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from sorites.english.lexicon import numbering, quantities, words
from sorites.english.parse.statement import DESCRIPTIONS, Form, Mention, Phrasing, Predication
from sorites.english.phrases import (
    AGE,
    HOLE,
    Bound,
    Kind,
    Limit,
    Name,
    Nominal,
    Phrase,
    Piece,
    Slot,
    Verb,
    Word,
    as_part,
    being,
    interned,
    kind_phrases,
    relation,
)
from sorites.english.resolve.agreement import is_figure
from sorites.english.resolve.evidence import Seen, Sign
from sorites.english.resolve.persons import PERSONHOOD, names_person
from sorites.english.resolve.terms import Terms, described, possessive_of
from sorites.english.trouble import MisparseError, TroubleError
from sorites.logic import Comparator, Compare, Literal, Rule, Term, Value, Variable
from sorites.lowering.alternatives import VARIABLE_LETTERS

_WEIGHT = Word("weight", "weight")

Said = tuple[Phrase, tuple[Term, ...]]


class Literals(Terms):
    def phrase(self, claim: Predication, subject: Mention, opened: list[Mention], stating: bool = False) -> Said:
        """A figure that is being stated is an argument. Any other is part of the predicate."""
        subject = self.references.referent(subject)
        part = claim.part
        if self.folds(subject, claim):
            assert subject.owner is not None and subject.nominal is not None
            if claim.same_as is not None:
                return relation(subject.nominal), (self.term(claim.same_as), self.term(subject.owner))
            part, subject = as_part(subject.nominal), subject.owner
        elif is_figure(claim):
            part = self._implied_part(claim, subject)
        pieces: list[Piece] = []
        args = [self.term(subject)]
        for piece in claim.pieces:
            if isinstance(piece, Bound):
                piece = _as_measure(piece, part) if part and len(claim.pieces) == 1 else piece
                if stating and piece.exact is not None:
                    args.append(piece.exact)
                pieces.append(piece.slot if stating and piece.exact is not None else piece)
            elif isinstance(piece, Slot):
                args.append(figure_in(claim))
                pieces.append(Slot() if part and len(claim.pieces) == 1 else piece)
            elif not isinstance(piece, Mention):
                pieces.append(piece)
            elif piece in opened or not (piece.form in DESCRIPTIONS or self.is_own(piece)):
                pieces.append(HOLE)
                args.append(self.term(piece))
            else:
                pieces.append(self._described(piece))
        for thing, word in pairwise(claim.pieces):  # "a tenant of X" is one phrase, if tenants are said to be X's
            if (
                isinstance(thing, Mention)
                and thing in opened
                and word == Word("of", "of")
                and not thing.restricted
                and thing.nominal
                and self.is_related(thing.nominal)
            ):
                raise MisparseError
        phrase = Phrase(claim.operator, tuple(pieces), claim.adverbs, claim.phrasing is Phrasing.PERFECT, part)
        phrase = phrase if phrase.bounds else interned(phrase)  # equal amounts may be written differently
        self._check_identity(claim, phrase, args)
        self._check_counting(claim, phrase)
        return phrase, tuple(args)

    def _described(self, mention: Mention) -> Nominal:
        """The "her" of "has paid her dues" is kept with the name that it is said of, or else with the rule's words."""
        nominal = described(mention)
        if mention.form is not Form.POSSESSED or mention.owner is None:
            return nominal
        self.note_pronoun(mention.owner)
        return nominal if self.name(mention.owner) else nominal._replace(possessive=possessive_of(mention.owner))

    def _implied_part(self, claim: Predication, subject: Mention) -> Word | None:
        """Returns what a bare figure such as "is 18" measures."""
        name, first = self.name(subject), claim.pieces[0]
        if name is not None and (subject.form is Form.DEFINITE or name.key == "today") and words.names_figure(name.key):
            return Word(name.key, "")
        implied = {quantities.PLAIN: AGE, "kg": _WEIGHT, "lb": _WEIGHT}
        part = implied.get(first.limits[0].value.dimension) if isinstance(first, Bound) else None
        noun = subject.nominal.head.key if name is None and subject.nominal else ""
        if part == AGE and noun in numbering.IN_SERIES:
            reason = f"the figure may be the {noun}'s number, and is not taken for its age"
            raise TroubleError(claim.offset, reason, "Name the figure, as in 'whose number is', or add 'years old'.")
        return part

    def in_tenses(self, claim: Predication) -> list[Predication]:
        """Returns a participle that has no "is" or "was" in each tense that the rulebook states it in."""
        plain = claim._replace(phrasing=Phrasing.GUESSED)
        shape = Phrase("be", tuple(one for one in claim.pieces if not isinstance(one, Mention)), claim.adverbs).shape
        stated = [self._consultation.shows((Seen.STATED, f"{tense} {shape}")) for tense in ("present", "past")]
        forms = [plain, plain._replace(operator="was")]
        return [form for form, is_stated in zip(forms, stated, strict=True) if is_stated] or [plain]

    def measure(self, claim: Predication, variable: Variable) -> Said:
        """Gives `variable` what the claim compares with: "its limit", "the deadline", or what Y costs."""
        assert claim.compared is not None
        mention = self.references.referent(claim.compared[1])
        if mention.form is not Form.POSSESSED and not (mention.nominal and words.names_figure(mention.nominal.key)):
            phrase, args = self.phrase(claim, mention, [])
            return phrase, tuple(variable if term == figure_in(claim) else term for term in args)
        if mention.form is Form.POSSESSED:
            assert mention.owner is not None and mention.nominal is not None
            return Phrase("be", (Slot(),), part=as_part(mention.nominal)), (self.term(mention.owner), variable)
        if (name := self.name(mention)) is None:
            raise TroubleError(mention.offset, f"'{mention.text}' is no figure", "Compare with 'the limit of X'.")
        return Phrase("be", (Slot(),), part=Word(name.key, "")), (self.term(mention), variable)

    def equated(self, claim: Predication, subject: Mention) -> Compare | None:
        """Returns the comparison that "X is Y" makes, unless it is an ordinary claim, as "X is French" is."""
        if claim.same_as is None or self.folds(self.references.referent(subject), claim):
            return None
        other = self.references.referent(claim.same_as)
        if subject.form is Form.ASKED and not subject.restricted and other.form is Form.NAME:
            raise TroubleError(claim.offset, "it asks for a description", "Ask, say, 'Is Ann a nurse?'")
        explicit = claim.pieces[0].key == "the same" if isinstance(claim.pieces[0], Word) else False
        if not (explicit or self.name(other) is None or (self.name(subject) is None and self.is_known(other))):
            return None
        if claim.is_guessed and (name := self.name(other)) is not None and name.owned is None:
            reason = f"'{other.text}' is made an exception, and nothing else is said of it"
            self.provided([(Seen.NAME, name.key)], True, other.offset, reason, "Use 'unless', with a whole clause.")
        return Compare(Comparator.EQUAL, self.term(subject), self.term(other))

    def _check_identity(self, claim: Predication, phrase: Phrase, args: list[Term]) -> None:
        """The logic cannot make two names one, as "Clark is Superman" and "Ann is the manager" would."""
        first = phrase.pieces[0]
        reason, rewrite = "it says that two names are one thing", "Use one name throughout."
        if isinstance(first, Word) and len(phrase.pieces) == 1 and not first.text.islower():
            if self.is_rule and first.text in (*VARIABLE_LETTERS, *self.letters):
                raise TroubleError(claim.offset, reason, rewrite)
            self.provided([(Seen.SUBJECT, first.key)], False, claim.offset, reason, rewrite)
        if isinstance(first, Word) and first.key == "the same":
            raise TroubleError(claim.offset, reason, rewrite)
        if isinstance(first, Kind) and first.nominal.determiner == "role" and phrase.units[1:] != ("of", HOLE.key):
            key = " ".join((first.nominal.key, *(phrase.units[1:] if phrase.units[1:2] == ("of",) else ())))
            self.provided([(Seen.NAME, key)], False, claim.offset, reason, rewrite)

    def _check_counting(self, claim: Predication, phrase: Phrase) -> None:
        """Where warnings are named one by one, "at least 2 warnings" asks for them to be counted."""
        for noun in (bound.slot.counted for bound in phrase.bounds if bound.slot.counted):
            if not self._consultation.shows((Seen.STATED, phrase.frame.key)):
                self.provided([(Seen.STATED, f"be a {noun}")], False, claim.offset, *words.QUANTITY)

    def literals(self, phrase: Phrase, args: tuple[Term, ...], affirmed: bool, optional: bool = False) -> list[Literal]:
        """An affirmed "is a full-time employee" is two literals. Denied, it has to stay one.

        The words of `optional` literals count as used only if lowering keeps them.
        """
        phrases, signs = (_split_up if phrase.bounds else _split_up_once)(phrase, args, affirmed)
        self.entries += phrases
        if optional:
            self.optional.append(({each.key for each in phrases}, signs))
        else:
            self.signs |= signs
        return [Literal(each.key, args) for each in phrases]

    def personhood(self, phrase: Phrase, args: tuple[Term, ...]) -> list[Literal]:
        """Returns the literals whose denial keeps a thing from being what `phrase` says, if it says "is a person"."""
        if phrase.kind is None or not names_person(phrase.kind):
            return []
        denied = [wording for sign, wording in PERSONHOOD.items() if self._consultation.is_told(sign)]
        self.entries += denied
        return [Literal(wording.key, args) for wording in denied]

    def keep_used(self, rules: list[Rule]) -> None:
        """Forgets the words of each optional literal that is in none of `rules`."""
        if not self.optional:
            return
        used = {literal.predicate for rule in rules for literal in rule.literals}
        unused: set[str] = set()
        for keys, signs in self.optional:
            if used.issuperset(keys):
                self.signs |= signs
            unused.update(key for key in keys if key not in used)
        self.entries = [entry for entry in self.entries if isinstance(entry, Name) or entry.key not in unused]

    def generic_kind(self) -> list[Literal]:
        if self.generic is None or self.generic.nominal is None:
            return []
        return self.literals(being(Kind(self.generic.nominal)), (Variable(self.generic.key),), affirmed=True)


def _split_up(phrase: Phrase, args: tuple[Term, ...], affirmed: bool) -> tuple[tuple[Phrase, ...], frozenset[Sign]]:
    """Returns the predicates that a phrase makes, and the signs that they give."""
    phrases = [phrase]
    if (kind := phrase.kind) is not None and (kind.modifiers or not kind.determiner):
        parts = kind_phrases(kind)
        phrases = parts if affirmed or len(parts) == 1 else phrases
    signs: set[Sign] = set()
    if len(phrases) > 1 and phrases[-1].kind is not None:
        signs.update((Seen.MODIFIED, adjective.key, phrases[-1].key) for adjective in phrases[:-1])
    for each in phrases:
        signs.update([(Seen.PREDICATE, each.key), (Seen.PREDICATE, each.key if each.shape == "have" else each.shape)])
        signs.update([(Seen.PREDICATE, each.frame.key)] if each.bounds else [])
        if (
            isinstance(verb := each.pieces[0], Verb)
            and verb.key != "have"
            and any(one == HOLE or isinstance(one, Nominal) for one in each.pieces[1:2])
        ):
            signs.add((Seen.PREDICATE, f"{verb.key} something"))  # it takes an object
        signs.update((Seen.SAID, arg, each.role(place)) for place, arg in enumerate(args) if isinstance(arg, str))
        if isinstance(args[0], str):
            signs.update([(Seen.SUBJECT, args[0]), (Seen.SAID, args[0], each.key)])
    return tuple(phrases), frozenset(signs)


_split_up_once = lru_cache(maxsize=1 << 14)(_split_up)


def figure_in(claim: Predication) -> Variable:
    """Returns the variable for the figure that a claim compares with another."""
    assert claim.compared is not None
    return Variable(f"#{claim.compared[1].offset}")


def _as_measure(bound: Bound, part: Word) -> Bound:
    def converted(value: Value) -> Value:
        if part.key == AGE.key or (not part.text and part.key.endswith(" age")):
            return quantities.in_years(value)
        if (dimension := numbering.dimension_of(part.key)) is not None:
            return numbering.renumbered(value, dimension)
        if part.key.split()[0] == "year" or part.key.split()[-1] == "year":
            return Value(Decimal(value.text), "", value.text) if value.text.isdigit() else value
        return value

    return replace(
        bound, limits=tuple(Limit(relation, converted(value)) for relation, value in bound.limits), slot=Slot()
    )
