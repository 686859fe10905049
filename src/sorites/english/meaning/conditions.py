"""From the "if" side of a sentence to the bodies of rules: one body for each alternative."""

from itertools import product

from sorites.english.meaning.evidence import Seen
from sorites.english.meaning.literals import Literals
from sorites.english.phrases import kind_phrases
from sorites.english.syntax.statement import (
    DESCRIPTIONS,
    Clause,
    Clauses,
    Form,
    Junction,
    Mention,
    Predicates,
    Predication,
)
from sorites.english.trouble import TroubleError
from sorites.logic import Condition, Term, World

MAX_RULES = 1024  # from one sentence

Bodies = list[tuple[Condition, ...]]  # alternatives, of which one must be met
_ALWAYS: Bodies = [()]


def all_of(parts: list[Bodies]) -> Bodies:
    bodies = _ALWAYS
    for part in parts:
        if len(bodies) * len(part) > MAX_RULES:
            raise TroubleError(0, f"its alternatives make more than {MAX_RULES} rules", "Split it.")
        bodies = [body + more for body, more in product(bodies, part)]
    return bodies


def _combined(junction: Junction[Clause] | Junction[Predication], parts: list[Bodies], inverted: bool) -> Bodies:
    return [body for part in parts for body in part] if junction.either != inverted else all_of(parts)


class Conditions:
    def __init__(self, literals: Literals, world: World) -> None:
        self._said, self._world = literals, world

    def of_clauses(self, clauses: Clauses | None, inverted: bool) -> Bodies:
        if clauses is None:
            return _ALWAYS
        if isinstance(clauses, Junction):
            return _combined(clauses, [self.of_clauses(part, inverted) for part in clauses.parts], inverted)
        subject, doubted = clauses.subject, inverted != (clauses.known is False)
        term = self._said.term(subject)
        met = self.met(clauses.predicates, term, doubted, literally=clauses.known is not None)
        if subject.form not in DESCRIPTIONS:
            return met
        carried = any(not use.conditional for use in self._said.references.anaphors(subject))
        if doubted or subject.form in (Form.NO, Form.EVERY) or (subject.form is Form.BARE and not carried):
            raise TroubleError(
                subject.offset,
                "a condition about all or none of a kind is not read",
                "Name the exception, then rule it out: 'If a door is open, then the site is unsafe.'"
                " 'If the site is not unsafe, then ...'",
            )
        if not carried and subject.nominal is not None and not subject.nominal.is_anything:
            sought = [literal.predicate for body in met for literal, _ in body]
            self._said.signs.update((Seen.SOUGHT, subject.nominal.head.key, predicate) for predicate in sought)
        return all_of([self.met(subject.restriction, term), met])

    def met(
        self, predicates: Predicates | None, subject: Term, inverted: bool = False, literally: bool = False
    ) -> Bodies:
        """The ways for `predicates` to hold of `subject` or, if `inverted`, not to be known to."""
        if predicates is None:
            return _ALWAYS
        if isinstance(predicates, Junction):
            parts = [self.met(part, subject, inverted, literally) for part in predicates.parts]
            return _combined(predicates, parts, inverted)
        claim = predicates
        explicit = literally or claim.unknown or self._world is World.OPEN or claim.is_prohibition
        negated = claim.negated and explicit
        absent = ((claim.negated and not explicit) or claim.unknown) != inverted
        affirmed = not (negated or absent)
        opened = [one for one in claim.objects if self._said.is_variable(one, affirmed)]
        for mention in opened:
            if not affirmed or mention.form is Form.EVERY:
                raise TroubleError(
                    mention.offset,
                    "a condition about all or none of a kind is not read",
                    "Name the exception, then rule it out: 'Anyone who has a bill that is unpaid is a debtor.'"
                    " 'Anyone who is not a debtor ...'",
                )
        literals = self._said.literals(*self._said.phrase(claim, subject, opened), affirmed)
        if claim.guessed and literals:
            self._said.provided(
                [(Seen.STATED, literals[-1].predicate)],
                True,
                claim.offset,
                "it is not clear what is meant here, as no fact or conclusion uses the same words",
                "Spell it out with 'who' or 'that', in the words of the facts: 'Every visitor who has a badge ...'",
            )
        own = tuple(Condition(literal._replace(negated=negated), absent) for literal in literals)
        return all_of([[own], *map(self.instance_of, opened)])

    def instance_of(self, mention: Mention) -> Bodies:
        """The conditions on an object that is a variable."""
        assert mention.nominal is not None
        if self._said.references.anaphors(mention) and (kinds := kind_phrases(mention.nominal)):
            self._said.provided(
                [(Seen.STATED, kinds[-1].key)],
                True,
                mention.offset,
                f"the rule follows '{mention.text}' as a particular thing, and nothing is said to be one",
                "Name each one ('T1 is a ticket. Ann has T1.'), or say it in one phrase ('has a valid ticket').",
            )
        return self.met(mention.restriction, self._said.term(mention))
