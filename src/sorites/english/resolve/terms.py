"""What each noun phrase of a sentence is in the logic: a name, a variable, or part of a predicate."""

from collections import Counter

from sorites.english.lexicon import senses, words
from sorites.english.parse.statement import DESCRIPTIONS, Form, Mention, Predication, Statement, leaves
from sorites.english.patterns import plain_word
from sorites.english.phrases import Bound, Entry, Kind, Name, Nominal, Phrase, Slot, as_part, being, relation
from sorites.english.resolve.agreement import is_figure
from sorites.english.resolve.evidence import Consultation, Proviso, Seen, Sign
from sorites.english.resolve.references import References
from sorites.english.trouble import MisparseError, TroubleError
from sorites.logic import Comparator, Term, Variable
from sorites.lowering.alternatives import VARIABLE_LETTERS

WEATHER = Name("it", "it")
_PERSONAL = {"you": "your", "we": "our", "they": "their", "it": "its"}
_POSSESSIVES = {"she": "her", "her": "her", "he": "his", "him": "his", "it": "its"}
YOU = Name("you", "you", plural=True)


class Terms:
    """Notes the words that are used, and what the reading expects of the rest of the rulebook."""

    def __init__(self, statement: Statement, consultation: Consultation, asked: bool) -> None:
        self.references, self._consultation = References(statement, consultation), consultation
        self.is_rule = statement.general or not (statement.conditions is None and statement.exceptions is None)
        mentions = [use.mention for use in self.references.uses]
        self.letters = Counter(mention.text for mention in mentions if mention.form is Form.LETTER)
        concluded = [claim for clause in leaves(statement.conclusions) for claim in leaves(clause.predicates)]
        ordering = any(claim.operator in words.CLASSES["MODAL"] for claim in concluded)
        self._you_are_anyone = self.is_rule or (ordering and not asked)
        self.entries: list[Entry] = []
        self.signs: set[Sign] = set()
        self.provisos: list[Proviso] = []
        self.optional: list[
            tuple[set[str], frozenset[Sign]]
        ] = []  # predicates that lowering may drop, with their signs
        self.generic = self._generic(statement) if self.is_rule else None

    def provided(self, signs: list[Sign], wanted: bool, offset: int, reason: str, rewrite: str) -> None:
        self.provisos.append(Proviso(frozenset(signs), wanted, TroubleError(offset, reason, rewrite)))

    def _generic(self, statement: Statement) -> Name | None:
        """In "The applicant is eligible if they ...", where others are applicants and no fact is about this one."""
        name = next(leaves(statement.conclusions)).subject.name
        if name is None or name.nominal is None or name.proper or not name.text.startswith("the "):
            return None
        sought = (self.references.referent(use.mention).name for use in self.references.uses if use.conditional)
        if name not in sought or not self._consultation.shows((Seen.STATED, being(Kind(name.nominal)).key)):
            return None
        return None if self._consultation.shows((Seen.FACT, name.key)) else name

    def term(self, mention: Mention) -> Term:
        self.note_pronoun(mention)
        mention = self.references.referent(mention)
        if self.is_lettered(mention):
            reason = f"{mention.text} reads as a variable here, and as a name elsewhere"
            self.provided([(Seen.NAME, mention.text.lower())], False, mention.offset, reason, "Rename one.")
            return Variable(mention.text)
        name = self.name(mention)
        if name is None:
            if mention.name is not None:
                return Variable(mention.name.key)
            return Variable("you") if mention.form is Form.YOU else variable_for(mention)
        if name.owned is not None and mention.owner is not None:
            self.term(mention.owner)
            self.signs.update((seen, relation(name.owned[0]).key) for seen in (Seen.PREDICATE, Seen.OWNED))
        if self.is_rule and mention.offset == 0 and name.key.endswith("s") and name.key[:-1] in words.PEOPLE:
            raise MisparseError  # "Members" is no name
        self.entries.append(name)
        self.signs.add((Seen.NAME, name.key))
        return name.key

    def note_pronoun(self, mention: Mention) -> None:
        """Notes that a name is a "she", a "he" or an "it", if `mention` is such a pronoun for one."""
        if (its := possessive_of(mention)) and (name := self.name(mention)) is not None:
            self.entries.append(name._replace(possessive=its))

    def check_unowned(self, mention: Mention) -> None:
        """In "unless the account is locked", where facts speak only of Ann's account and Bob's, whose is it?"""
        if mention.form is not Form.DEFINITE or mention.nominal is None or (name := self.name(mention)) is None:
            return
        figure = Phrase("be", (Slot(),), part=as_part(mention.nominal))
        owned = any(
            self._consultation.shows((Seen.PREDICATE, key)) for key in (relation(mention.nominal).key, figure.key)
        )
        owned = owned or self._consultation.shows((Seen.DESCRIBED, mention.nominal.key))
        if owned and not self._consultation.shows((Seen.FACT, name.key)):
            noun = as_part(mention.nominal).text
            raise TroubleError(
                mention.offset, f"it does not say whose {noun} is meant", f"Write 'their {noun}' or 'its {noun}'."
            )

    def is_lettered(self, mention: Mention) -> bool:
        """Whether it is a variable. Any letter but the usual few is one only where the sentence repeats it."""
        if mention.form is not Form.LETTER:
            return False
        used = mention.text in VARIABLE_LETTERS or self.letters[mention.text] > 1 or mention.nominal is not None
        general = self.letters[mention.text] > 1 and any(use.mention.restricted for use in self.references.uses)
        return used and (self.is_rule or (general and mention.text in VARIABLE_LETTERS))

    def name(self, mention: Mention) -> Name | None:
        """Returns the name that a noun phrase stands for, or None for a variable."""
        mention = self.references.referent(mention)
        if mention.form is Form.YOU:
            return None if self._you_are_anyone else YOU
        if mention.form is Form.POSSESSED:
            assert mention.owner is not None and mention.nominal is not None
            if (owner := self.name(mention.owner)) is None:
                return None
            noun = as_part(mention.nominal)
            text = f"the {noun.text} of {owner.text}" if mention.definite else f"{possessive(owner)} {noun.text}"
            return Name(f"{noun.key} of {owner.key}", text, mention.nominal.plural, owned=(mention.nominal, owner.key))
        if self.is_lettered(mention) or (self.generic is not None and mention.name == self.generic):
            return None
        return WEATHER if mention.form is Form.PRONOUN else mention.name

    def has_instances(self, noun: Nominal) -> bool:
        """Whether the rulebook names things of this kind, or says whose they are."""
        noun = noun.split()[1]
        keys = (relation(noun).key, being(Kind(noun)).key)
        return any(self._consultation.shows((Seen.STATED, key)) for key in keys)

    def is_related(self, noun: Nominal) -> bool:
        """Whether the rulebook says whose some such thing is. A daughter may be meant as a child, so she counts."""
        noun = noun.split()[1]
        narrower = [Nominal((), plain_word(word)) for word, wider in senses.KIN.items() if wider == noun.key]
        signs = [(seen, relation(one).key) for one in (noun, *narrower) for seen in (Seen.STATED, Seen.OWNED)]
        return any(map(self._consultation.shows, signs))

    def is_known(self, mention: Mention) -> bool:
        return mention.name is not None and self._consultation.shows((Seen.SUBJECT, mention.name.key))

    def folds(self, mention: Mention, claim: Predication) -> bool:
        """Whether a claim about "X's licence" becomes a predicate of X, and so needs no licence to be named."""
        if mention.form is not Form.POSSESSED:
            return False
        assert mention.nominal is not None
        if _gives_age(mention.nominal, claim):
            return False
        if is_figure(claim) or claim.same_as is not None:
            return True
        return self.name(mention) is None and not self.is_followed(mention)

    def is_followed(self, mention: Mention) -> bool:
        """Whether a possessive with a variable for its owner needs a variable of its own."""
        assert mention.nominal is not None
        uses = [self.references.use(mention), *self.references.anaphors(mention)]
        objects = [
            use
            for use in uses
            if use.subject is not None and not _is_measured(self.as_comparison(use.claim), use.mention)
        ]
        if any(use.owning for use in uses) or (objects and not self.is_own(mention)):
            return True
        claims = self.references.claims_about(mention)
        if any(_gives_age(mention.nominal, claim) for claim in claims):
            return True
        plain = [claim for claim in claims if not is_figure(claim) and claim.same_as is None]
        return bool(plain) and self.has_instances(mention.nominal)

    def as_comparison(self, claim: Predication) -> Predication:
        """ "X's date is the same as Y's date" is about figures, if dates are given as such."""
        other = claim.same_as
        if other is None or other.form is not Form.POSSESSED or other.nominal is None:
            return claim
        if not self._consultation.shows((Seen.STATED, Phrase("be", (Slot(),), part=as_part(other.nominal)).shape)):
            return claim
        return claim._replace(pieces=(Slot(),), same_as=None, compared=(Comparator.EQUAL, other))

    def is_own(self, mention: Mention) -> bool:
        """Whether it is the object of "pays their dues", where no dues are named."""
        if mention.form is not Form.POSSESSED or mention.owner is None or mention.nominal is None:
            return False
        use, referent = self.references.use(mention), self.references.referent
        if use.subject is None or use.owning or self.references.anaphors(mention) or use.claim.same_as is mention:
            return False
        owner, subject = referent(mention.owner), referent(use.subject)
        pronominal = mention.owner.form in (Form.PRONOUN, Form.YOU)
        same = owner.offset == subject.offset or owner.form is subject.form is Form.YOU
        return pronominal and same and not self.has_instances(mention.nominal)

    def is_variable(self, mention: Mention, affirmed_condition: bool) -> bool:
        """Whether a described object is an argument. Otherwise it is part of the predicate: "needs a red label"."""
        if mention.form not in DESCRIPTIONS:
            return False
        assert mention.nominal is not None
        unspecified = affirmed_condition and mention.nominal.is_anything and not mention.nominal.modifiers
        others = (use.mention for use in self.references.uses if use.mention.other)
        contrasted = mention.other or any(mention in self.references.distinct_from(other) for other in others)
        tracked = mention.restricted or contrasted or bool(self.references.anaphors(mention))
        return tracked or unspecified or mention.form is Form.EVERY

    def introduces(self, mention: Mention) -> bool:
        """Whether a variable starts here. A letter has no one place to start."""
        if mention.form is Form.POSSESSED:
            return self.name(mention) is None and self.is_followed(mention)
        use = self.references.use(mention)
        standing_alone = use.subject is None or use.owning or use.claim.same_as is mention
        return mention.form in DESCRIPTIONS and (standing_alone or self.is_variable(mention, False))


def variable_for(mention: Mention) -> Variable:
    """Returns the variable that a description starts. No word of the sentence can have its name."""
    return Variable(f"@{mention.offset}")


def possessive(name: Name) -> str:
    if name.key in _PERSONAL:
        return _PERSONAL[name.key]
    return name.text + ("'" if name.plural and name.text.endswith("s") else "'s")


def possessive_of(mention: Mention) -> str:
    """Returns "her", "his" or "its" if the mention is a pronoun that shows which, and else nothing."""
    return _POSSESSIVES.get(mention.text.lower(), "") if mention.form is Form.PRONOUN else ""


def described(mention: Mention) -> Nominal:
    assert mention.nominal is not None
    determiner = {Form.INDEFINITE: "a", Form.ANY: "any", Form.POSSESSED: "their"}.get(mention.form, "")
    return mention.nominal._replace(determiner=determiner)


def _is_measured(claim: Predication, mention: Mention) -> bool:
    return claim.compared is not None and claim.compared[1] is mention


def _gives_age(noun: Nominal, claim: Predication) -> bool:
    """As "whose partner is 65" does, or gives some other measure of the thing that is owned."""
    first = claim.pieces[0] if claim.pieces else None
    bare = isinstance(first, Bound) and is_figure(claim) and not first.limits[0].value.dimension
    return claim.part is not None or (bare and noun.head.key in words.PEOPLE)
