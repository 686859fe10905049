"""From the "then" side of a sentence to the formula of the whole."""

from collections.abc import Iterator

from sorites.english.lexicon import words
from sorites.english.parse.statement import (
    DESCRIPTIONS,
    Clause,
    Clauses,
    Form,
    Junction,
    Knowledge,
    Mention,
    Predicates,
    Predication,
    Statement,
    leaves,
    mentions,
)
from sorites.english.phrases import Nominal, Phrase, Piece, Verb, Word, kind_phrases, relation
from sorites.english.resolve.conditions import AFFIRMED, DENIED, EITHER, Conditions
from sorites.english.resolve.evidence import Proviso, Seen, Sign
from sorites.english.resolve.literals import Literals
from sorites.english.resolve.persons import PERSONHOOD
from sorites.english.resolve.references import Rival
from sorites.english.resolve.terms import variable_for
from sorites.english.trouble import MisparseError, TroubleError
from sorites.logic import Literal, Rule
from sorites.logic.formulas import TRUE, Assertion, Conclusion, Formula, Implication, conjunction


class Conclusions:
    def __init__(self, statement: Statement, said: Literals) -> None:
        self._statement, self._said, self._conditions = statement, said, Conditions(said)

    def assertions(self) -> list[Assertion]:
        """Returns the facts that the statement gives, or else its one rule."""
        statement, conditions = self._statement, self._conditions
        condition = conditions.of(statement.conditions, None, EITHER if statement.both_ways else AFFIRMED)
        exception = None
        if statement.exceptions is not None:
            exception = conditions.of(statement.exceptions, None, EITHER if statement.both_ways else DENIED)
        conclusions = []
        for clause, claim in asserted_claims(statement.conclusions):
            for heads, objects in self._heads(clause, claim):
                subject = [*self._said.generic_kind(), *map(conditions.given, self._brought(clause, claim))]
                conclusions.append(Conclusion(tuple(heads), conjunction(subject), conjunction(objects)))
        for rival in self._said.references.rivals:
            self._guard_against(rival)
        unconditional = condition is TRUE and exception is None and not statement.both_ways
        if unconditional and all(one.subject is TRUE and one.objects is TRUE for one in conclusions):
            return [literal for one in conclusions for literal in one.literals]
        return [Implication(tuple(conclusions), condition, exception, statement.both_ways)]

    def check_bound(self, rule: Rule) -> None:
        """Raises TroubleError if a variable has lost its noun in `rule`, and so would range over everything."""
        if not (loose := rule.ranging):
            return
        for mention in (use.mention for use in self._said.references.uses):
            if variable_for(mention) in loose and (mention.nominal is None or not mention.nominal.is_anything):
                reason = f"it is not clear which conditions '{mention.text}' is part of"
                raise TroubleError(mention.offset, reason, "Split it into one rule for each alternative.")

    def _heads(self, clause: Clause, claim: Predication) -> Iterator[tuple[list[Literal], list[Formula]]]:
        """Yields what a claim concludes, with the conditions that its described objects bring."""
        if claim.speaks_of_knowledge and any(one.restricted for one in mentions(clause.predicates)):
            raise MisparseError  # it goes on with the relative clause before it
        if clause.known is not None or claim.speaks_of_knowledge:
            raise TroubleError(claim.offset, "what is known can only be a condition", "State the fact itself.")
        if claim.compared is not None:
            raise MisparseError
        if self._said.equated(claim, clause.subject) is not None:
            raise TroubleError(claim.offset, "it says that two things are one, or are not", "Use one name for each.")
        claim = claim._replace(pieces=tuple(self._folded(claim, piece) for piece in claim.pieces))
        opened = [one for one in claim.objects if self._said.is_variable(one, False)]
        for mention in opened:
            conditional = any(use.conditional for use in self._said.references.anaphors(mention))
            subject = clause.subject
            if mention.form is Form.EVERY and subject.form is Form.INDEFINITE and Word("by", "by") in claim.pieces:
                reason = f"'{subject.text}' may mean every one, or one for each"
                raise TroubleError(subject.offset, reason, "Put it actively: 'Every member holds a permit.'")
            permitted = claim.operator in ("may", "can") and mention.restricted and not mention.other
            open_ended = mention.form is Form.INDEFINITE and not (
                conditional or permitted or _is_sweeping(clause, claim)
            )
            if open_ended or (mention.form is Form.EVERY and claim.negated and clause.subject.form is not Form.NO):
                raise TroubleError(
                    mention.offset,
                    f"'{mention.text}' may mean each such thing, or only some one of them",
                    "Use 'any' for each one. For some one, say it in one phrase: 'needs a red label'.",
                )
        free_choice = [one for one in claim.objects if one not in opened and self._is_free_choice(claim, one)]
        # "Can open any door" gives both "can open a door" and, for each door, "can open it".
        for variables in [opened, opened + free_choice] if free_choice and not claim.negated else [opened]:
            phrase, args = self._said.phrase(claim, clause.subject, variables, stating=not claim.negated)
            heads = [
                head._replace(negated=claim.negated) for head in self._said.literals(phrase, args, not claim.negated)
            ]
            if claim.negated and (Seen.DENIED, phrase.key) in PERSONHOOD:
                self._said.signs.add((Seen.DENIED, phrase.key))
            if not claim.negated:
                self._note_stated(phrase, heads)
            elif phrase.shape in ("apply", "apply to") and clause.subject.name is not None:
                reason = "it may set aside another rule, and no other sentence speaks of what applies"
                rewrite = "Put the exception into the rule itself, with 'unless'."
                self._said.provided([(Seen.PREDICATE, phrase.shape)], True, claim.offset, reason, rewrite)
            self._check_generic(clause, claim, heads)
            yield heads, list(map(self._conditions.instance_of, variables))

    def _folded(self, claim: Predication, piece: Piece | Mention) -> Piece | Mention:
        """To have an account that is approved is to have an approved account."""
        if not isinstance(piece, Mention) or piece.form is not Form.INDEFINITE or piece.nominal is None:
            return piece
        _, *rest = leaves(piece.restriction)
        owned = (
            claim.operator == "do"
            and isinstance(claim.pieces[0], Verb)
            and claim.pieces[0].key in words.POSSESSING_VERBS
        )
        if (
            not owned
            or len(rest) != 1
            or rest[0].negated
            or rest[0].operator != "be"
            or self._said.references.anaphors(piece)
        ):
            return piece
        if (
            len(rest[0].pieces) != 1
            or not isinstance(quality := rest[0].pieces[0], Word)
            or rest[0].adverbs
            or rest[0].knowledge is Knowledge.NOT_KNOWN
        ):
            return piece
        nominal = piece.nominal._replace(modifiers=(quality._replace(adjective=True), *piece.nominal.modifiers))
        return piece._replace(nominal=nominal, restricted=False)

    def _is_free_choice(self, claim: Predication, one: Mention) -> bool:
        """Whoever may borrow a book, or books, may borrow any that the rulebook names."""
        if one.form is Form.ANY or one.nominal is None or claim.operator not in ("can", "may"):
            return one.form is Form.ANY
        general = one.form is Form.INDEFINITE or (one.form is Form.BARE and one.nominal.plural)
        return (
            general
            and claim.pieces[1] is one
            and isinstance(claim.pieces[0], Verb)
            and self._said.has_instances(one.nominal)
        )

    def _brought(self, clause: Clause, claim: Predication) -> list[Mention]:
        """Returns the noun phrases of the conclusions whose variables this claim or the conditions use."""
        references, found = self._said.references, {}
        used = {references.referent(one).offset for one in mentions(Clause(clause.subject, claim))}
        for other, its in asserted_claims(self._statement.conclusions):
            for top in filter(None, (other.subject, *its.objects, its.same_as)):
                inner = list(mentions(top))
                offsets = {one.offset for one in inner}
                anaphors = [
                    use for one in inner for use in references.anaphors(one) if use.mention.offset not in offsets
                ]
                needed = not used.isdisjoint(offsets) or any(use.conditional for use in anaphors)
                if needed and not (top in claim.objects and top.form in DESCRIPTIONS):
                    found[top.offset] = top
        return list(found.values())

    def _note_stated(self, phrase: Phrase, heads: list[Literal]) -> None:
        self._said.signs.update((Seen.STATED, key) for key in (phrase.shape, *(head.key for head in heads)))
        if phrase.operator == "be" and len(phrase.pieces) == 1 and isinstance(phrase.pieces[0], Word):
            self._said.signs.add((Seen.STATED, f"be {phrase.pieces[0].key.split()[-1]}"))  # hazardous waste is waste
        self._said.signs.add(
            (Seen.STATED, f"{'past' if phrase.operator in ('was', 'did') else 'present'} {phrase.shape}")
        )
        objects = [piece for piece in phrase.pieces if isinstance(piece, Nominal)]
        self._said.signs.update((Seen.DESCRIBED, nominal.head.key) for nominal in objects if nominal.modifiers)

    def _check_generic(self, clause: Clause, claim: Predication, heads: list[Literal]) -> None:
        """Tells "A dog is an animal", about every dog, from "A dog is barking", about one."""
        subject = clause.subject
        if subject.form not in (Form.INDEFINITE, Form.BARE) or subject.nominal is None:
            return
        if any(use.conditional for use in self._said.references.anaphors(subject)):
            return
        trouble = TroubleError(
            subject.offset,
            f"'{subject.text}' may mean every one, or only some",
            "Start with 'every' or 'all', or name the one that is meant.",
        )
        first = claim.pieces[0]
        ongoing = claim.operator == "be" and isinstance(first, Word) and first.key.endswith("ing")
        event = claim.operator in ("did", "was") or (ongoing and subject.form is Form.INDEFINITE)
        someone = subject.text.startswith("some")
        triggered = self._said.is_rule and subject.form is Form.INDEFINITE and claim.operator not in ("can", "may")
        if event and subject.offset == 0 and subject.form is Form.BARE and " " not in subject.text:
            raise MisparseError  # "Piers has" shows a name by its verb, and "Piers passed" only by its tense
        if not subject.restricted and (event or someone or (triggered and not claim.negated)):
            raise trouble
        for head in heads:
            sought: Sign = (Seen.SOUGHT, subject.nominal.head.key, head.key)
            if not subject.restricted:
                self._said.provisos.append(Proviso(frozenset([sought]), False, trouble))

    def _guard_against(self, rival: Rival) -> None:
        pronoun, candidate, claim = rival.pronoun, rival.candidate.mention, rival.candidate.claim
        said, holder = self._said, rival.candidate.subject
        assert holder is not None

        def unless(*signs: Sign, wanted: bool = False) -> None:
            reason = f"'{pronoun.mention.text}' may refer to '{candidate.text}' as well as to the subject"
            rewrite = "Repeat the noun: 'If a nurse assists a surgeon and the nurse is certified, ...'"
            said.provided(list(signs), wanted, pronoun.mention.offset, reason, rewrite)

        subject = next(
            (use.mention for use in said.references.uses if use.mention.owner is pronoun.mention), pronoun.mention
        )
        phrase = (
            said.phrase(pronoun.claim, subject, [])[0] if pronoun.claim.pieces and not pronoun.claim.same_as else None
        )
        place = 1 + pronoun.claim.objects.index(subject) if subject in pronoun.claim.objects else 0
        role = phrase.role(min(place, phrase.arity - 1)) if phrase else ""
        if subject.nominal is not None and phrase is not None and phrase.part is None:  # "its owner"
            role = relation(subject.nominal).role(1)
        if candidate.name is not None:
            unless((Seen.SAID, candidate.name.key, role))
            return
        assert candidate.nominal is not None
        noun = candidate.nominal.head.key
        named: list[Sign] = [(Seen.STATED, each.key) for each in kind_phrases(candidate.nominal)]
        # Where the pronoun is in another clause than the object, what the rulebook says of each kind may settle it.
        in_first = rival.candidate.in_subject and claim.offset < self._first_claim().offset < pronoun.mention.offset
        if candidate.form is Form.POSSESSED:
            unless((Seen.TRAIT, noun, role))
        elif pronoun.conditional and (in_first or not rival.candidate.conditional):
            unless((Seen.TRAIT, noun, role))
            unless((Seen.TRAIT, "thing", role), *named)
        elif candidate.restricted or candidate not in claim.objects:
            unless()
        else:
            unless(*named, (Seen.STATED, said.phrase(claim, holder, [candidate])[0].shape))
        if candidate.form is not Form.POSSESSED:
            unless((Seen.NAME, candidate.nominal.key))
        if pronoun.conditional and not candidate.nominal.modifiers:
            unless((Seen.DESCRIBED, noun))

    def _first_claim(self) -> Predication:
        return next(asserted_claims(self._statement.conclusions))[1]


def _is_sweeping(clause: Clause, claim: Predication) -> bool:
    """Under a denial, "a file that is secret" is any such file."""
    return claim.negated and (clause.subject.form is Form.NO or claim.operator not in ("do", "did"))


def asserted_claims(clauses: Clauses) -> Iterator[tuple[Clause, Predication]]:
    _refuse_alternatives(clauses)
    for clause in leaves(clauses):
        _refuse_alternatives(clause.predicates)
        for claim in leaves(clause.predicates):
            if claim.clause is not None:
                yield from asserted_claims(claim.clause)
            else:
                yield clause, claim


def _refuse_alternatives(formula: Clauses | Predicates) -> None:
    if isinstance(formula, Junction):
        if formula.either:
            raise TroubleError(
                formula.offset,
                "'or' does not say which alternative holds, so it can only join conditions",
                "State each that holds, or ask about each in turn.",
            )
        for part in formula.parts:
            _refuse_alternatives(part)
