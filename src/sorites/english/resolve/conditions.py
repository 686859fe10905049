"""Turns the "if" side of a sentence into a formula."""

from collections.abc import Iterator
from enum import Enum, auto

from sorites.english.parse.statement import (
    DESCRIPTIONS,
    Clause,
    Form,
    Junction,
    Knowledge,
    Mention,
    Phrasing,
    Predication,
    leaves,
)
from sorites.english.phrases import Kind, Nominal, Phrase, being, kind_phrases, relation
from sorites.english.resolve import provisos
from sorites.english.resolve.evidence import Seen
from sorites.english.resolve.literals import Literals, figure_in
from sorites.english.resolve.scope import Syntax, own_variables, uses_any
from sorites.english.trouble import TroubleError
from sorites.logic import Comparator, Compare, Literal, Variable
from sorites.logic.formulas import (
    TRUE,
    And,
    Disproved,
    Exists,
    ForAll,
    Formula,
    NoneOf,
    Not,
    Or,
    Polar,
    Presupposing,
    Unless,
    children,
    conjunction,
)


class Polarity(Enum):
    """Whether a part of a sentence will have to hold, or to fail. Some claims are worded differently for each."""

    AFFIRMED = auto()
    DENIED = auto()
    EITHER = auto()  # It depends on the world, or the rule runs both ways.

    @property
    def flipped(self) -> "Polarity":
        if self is Polarity.EITHER:
            return self
        return Polarity.DENIED if self is Polarity.AFFIRMED else Polarity.AFFIRMED


AFFIRMED, DENIED, EITHER = Polarity


class Conditions:
    def __init__(self, said: Literals) -> None:
        self._said = said

    def of(
        self, syntax: Syntax | None, subject: Mention | None = None, polarity: Polarity = AFFIRMED, known: bool = False
    ) -> Formula:
        """Returns the formula of some clauses, or of some predicates of `subject`. They may follow "it is `known`"."""
        if syntax is None:
            return TRUE
        alternatives = isinstance(syntax, Junction) and syntax.either and not syntax.denial
        if polarity is not AFFIRMED and not alternatives:
            own = own_variables(self._said, syntax, strict=polarity is DENIED)
            if own:
                return Exists(own, self._quantified(syntax, subject, own, known))
        if isinstance(syntax, Junction):
            return self._junction(syntax, subject, polarity, known)
        if isinstance(syntax, Clause):
            return self._clause(syntax, polarity)
        if syntax.clause is not None:
            return self.of(syntax.clause, None, polarity)
        assert subject is not None
        if known and not syntax.speaks_of_knowledge:
            syntax = syntax._replace(knowledge=Knowledge.KNOWN)
        return self._claim(syntax, subject, polarity)

    def _quantified(self, syntax: Syntax, subject: Mention | None, own: frozenset[Variable], known: bool) -> Formula:
        """Returns what a quantifier governs. Only a part that has none of its variables can be denied by itself."""
        if not isinstance(syntax, Junction) or syntax.denial:
            return _indivisible(self.of(syntax, subject, AFFIRMED, known))
        parts = []
        for part in syntax.parts:
            polarity = AFFIRMED if uses_any(self._said, part, own) else EITHER
            parts.append(self.of(part, subject, polarity, known))
        return And(tuple(parts))

    def _junction(
        self,
        junction: Junction[Clause] | Junction[Predication],
        subject: Mention | None,
        polarity: Polarity,
        known: bool,
    ) -> Formula:
        if junction.denial:
            denied = self.of(junction._replace(denial=""), subject, polarity.flipped)
            return Unless(denied) if junction.denial == "except" else NoneOf(denied)
        parts = tuple([self.of(part, subject, polarity, known) for part in junction.parts])
        return Or(parts) if junction.either else And(parts)

    # Noun phrases

    def given(self, mention: Mention) -> Formula:
        """Returns what a noun phrase itself says of its variables, where they start."""
        said = self._said
        if mention.form is Form.POSSESSED:
            assert mention.owner is not None and mention.nominal is not None
            provisos.check_attachment(said, mention)
            if not said.introduces(mention):
                return self.given(mention.owner)
            args = (said.term(mention), said.term(mention.owner))
            owned = said.literals(relation(mention.nominal), args, affirmed=True)
            return conjunction([self.given(mention.owner), *owned])
        if mention.restriction is None:
            return TRUE
        others = said.references.distinct_from(mention) if mention.other else []
        distinct = [Compare(Comparator.UNEQUAL, said.term(mention), said.term(other)) for other in others]
        return conjunction([self.of(mention.restriction, mention), *distinct])

    def instance_of(self, mention: Mention) -> Formula:
        """Does the same for an object, which may have been meant as part of the predicate."""
        followed = self._said.references.anaphors(mention) or mention.other or mention.form is Form.EVERY
        if followed and mention.form in DESCRIPTIONS and not mention.definite:
            provisos.require_instances(self._said, mention)
        return self.given(mention)

    # Clauses

    def _clause(self, clause: Clause, polarity: Polarity) -> Formula:
        subject, said, known = clause.subject, self._said, clause.known is not None
        if clause.known is False:
            return Unless(self.of(clause._replace(known=True), None, polarity.flipped))
        if subject.form is Form.NO:
            example = Presupposing(self.given(subject), self.of(clause.predicates, subject, AFFIRMED, known), TRUE)
            return Not(Exists(own_variables(said, clause), example))
        if subject.form is Form.EVERY:
            return self._universal(clause)
        said.check_unowned(subject)
        claimed = self.of(clause.predicates, subject, polarity, known)
        provisos.check_number(said, subject)
        if subject.nominal is not None and provisos.is_any_one(said, subject):
            said.signs.update((Seen.SOUGHT, subject.nominal.head.key, one.key) for one in _claimed_outright(claimed))
        return _presupposing(self.given(subject), claimed, TRUE)

    def _universal(self, clause: Clause) -> Formula:
        subject = clause.subject
        if any(claim.negated for claim in leaves(clause.predicates)):
            raise TroubleError(subject.offset, "'all ... not' may mean none, or not all", "Use 'none of' or 'any of'.")
        provisos.require_instances(self._said, subject)
        claimed = self.of(clause.predicates, subject, DENIED, clause.known is not None)
        restriction = self.given(subject)
        return ForAll(own_variables(self._said, clause), restriction, claimed)

    # Claims

    def _claim(self, claim: Predication, subject: Mention, polarity: Polarity) -> Formula:
        """Returns the formula of one verb phrase, with the "not" and the "known" that it has."""
        said = self._said
        if claim.phrasing is Phrasing.TENSELESS:
            tenses = tuple([self._claim(one, subject, polarity) for one in said.in_tenses(claim)])
            return And(tenses) if claim.negated else Or(tenses)
        claim = said.as_comparison(claim)
        if (identity := said.equated(claim, subject)) is not None:
            return self._identity(claim, identity)
        unknown = claim.knowledge is Knowledge.NOT_KNOWN
        if not claim.negated and not unknown:
            return self._bare_claim(claim, subject, polarity)
        formula = self._under_negation(claim, subject, polarity.flipped if unknown else polarity)
        if claim.negated:
            formula = Disproved(formula) if claim.speaks_of_knowledge or claim.is_prohibition else Not(formula)
        return Unless(formula) if unknown else formula

    def _under_negation(self, claim: Predication, subject: Mention, polarity: Polarity) -> Formula:
        """Returns what a claim's own negation governs. `polarity` is that of the claim with its "not"."""
        said = self._said
        if own := own_variables(said, claim):
            definite = all(one.form is Form.POSSESSED or one.definite for one in claim.objects if said.introduces(one))
            inner = EITHER if definite and claim.negated else AFFIRMED
            return Exists(own, _indivisible(self._bare_claim(claim._replace(negated=False), subject, inner)), definite)
        if claim.negated:
            polarity = DENIED if polarity is AFFIRMED else EITHER
        return self._bare_claim(claim, subject, polarity)

    def _identity(self, claim: Predication, identity: Compare) -> Formula:
        """Whether two things are one is never open, so its denial is the same in either world."""
        assert claim.same_as is not None
        if not claim.negated and claim.knowledge is not Knowledge.NOT_KNOWN:
            return _presupposing(self.given(claim.same_as), identity, TRUE)
        if own := own_variables(self._said, claim.same_as):
            return Unless(Exists(own, Presupposing(self.given(claim.same_as), identity, TRUE)))
        return _presupposing(
            self.given(claim.same_as), Compare(Comparator.UNEQUAL, identity.left, identity.right), TRUE
        )

    def _bare_claim(self, claim: Predication, subject: Mention, polarity: Polarity) -> Formula:
        """Returns the formula of a verb phrase, leaving aside any "not"."""
        if every := [one for one in claim.objects if one.form is Form.EVERY]:
            return self._of_every(claim, subject, every[0])
        if polarity is not EITHER:
            return self._worded(claim, subject, affirmed=polarity is AFFIRMED, optional=False)
        affirmed = self._worded(claim, subject, affirmed=True, optional=True)
        denied = self._worded(claim, subject, affirmed=False, optional=True)
        return affirmed if affirmed == denied else Polar(affirmed, denied)

    def _of_every(self, claim: Predication, subject: Mention, every: Mention) -> Formula:
        said = self._said
        if claim.negated or claim.compared or sum(map(said.introduces, claim.objects)) > 1:
            raise TroubleError(every.offset, f"the reach of '{every.text}' is not clear", "Split it into two rules.")
        (literal,) = said.literals(*said.phrase(claim, subject, [every]), affirmed=False)
        restriction = self.instance_of(every)
        return ForAll(own_variables(said, claim), restriction, literal)

    def _worded(self, claim: Predication, subject: Mention, affirmed: bool, optional: bool) -> Formula:
        """Returns the form in which a claim is met, or is denied. Lowering may drop an `optional` one."""
        said = self._said
        opened = [one for one in claim.objects if said.is_variable(one, affirmed)]
        phrase, args = said.phrase(claim, subject, opened)
        if not affirmed and _holds_of_everything(phrase):
            return Polar(TRUE, *said.literals(phrase, args, affirmed, optional=True))
        literals = said.literals(phrase, args, affirmed, optional)
        if claim.is_guessed and literals:
            provisos.require_wording(said, claim, subject, phrase)
        brought = [self.instance_of(one) for one in claim.objects if one in opened or one.form not in DESCRIPTIONS]
        if affirmed:
            brought += [Unless(Disproved(literal)) for literal in said.personhood(phrase, args)]
        if claim.same_as is not None:
            brought.append(self.given(claim.same_as))
        if claim.compared is not None:
            return self._comparison(claim, conjunction([*literals, *brought]))
        formula = _presupposing(TRUE, conjunction([*literals]), conjunction(brought))
        if affirmed and opened and opened[0].nominal is not None and provisos.is_had(said, opened[0]):
            return Or((self._as_related(formula, literals[0], opened[0].nominal), formula))
        return formula

    def _as_related(self, formula: Formula, having: Literal, noun: Nominal) -> Formula:
        """Returns "has a child who ..." as it is met where facts say "Cy is Ann's child"."""
        (owner, thing), bare_noun = having.args, noun.split()[1]
        (related,) = self._said.literals(relation(bare_noun), (thing, owner), affirmed=True)
        return And((related, _without(formula, (having, Literal(being(Kind(bare_noun)).key, (thing,))))))

    def _comparison(self, claim: Predication, measured: Formula) -> Formula:
        """Returns "exceeds its limit", where `measured` gives the subject's own figure."""
        assert claim.compared is not None
        said, (comparator, other) = self._said, claim.compared
        said.check_unowned(other)
        own, theirs = figure_in(claim), Variable(f"{figure_in(claim).name}'")
        phrase, args = said.measure(claim, theirs)
        said.provided(
            [(Seen.STATED, phrase.shape)],
            True,
            other.offset,
            f"it compares with '{other.text}', and nothing gives that a figure",
            "State it: 'The deadline is 3 April 2031.' 'The limit of Card 1 is $500.'",
        )
        figures = conjunction([measured, self.given(other), *said.literals(phrase, args, affirmed=True)])
        compared = Presupposing(figures, Compare(comparator, own, theirs), TRUE)
        return Exists(frozenset([own, theirs]), compared, definite=True)


def _presupposing(before: Formula, body: Formula, after: Formula) -> Formula:
    return body if before is TRUE and after is TRUE else Presupposing(before, body, after)


def _indivisible(formula: Formula) -> Formula:
    """Keeps the conjuncts of one claim from being taken for separate claims, which could be disproved one by one."""
    return Presupposing(TRUE, formula, TRUE) if isinstance(formula, And) else formula


def _holds_of_everything(phrase: Phrase) -> bool:
    return phrase.kind is not None and not kind_phrases(phrase.kind) and not phrase.kind.determiner


def _claimed_outright(formula: Formula) -> Iterator[Literal]:
    """Yields the literals of a formula, but for those that a quantifier hides."""
    if isinstance(formula, Literal):
        yield formula
    elif not isinstance(formula, Exists | ForAll):
        for child in children(formula):
            yield from _claimed_outright(child)


def _without(formula: Formula, literals: tuple[Literal, ...]) -> Formula:
    """Returns the formula with TRUE wherever it requires one of `literals`."""
    match formula:
        case Literal() if formula in literals:
            return TRUE
        case And(parts) | Or(parts):
            return type(formula)(tuple(_without(part, literals) for part in parts))
        case Presupposing():
            return Presupposing(*(_without(part, literals) for part in children(formula)))
    return formula
