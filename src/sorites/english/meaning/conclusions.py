"""From the "then" side of a sentence to whole rules."""

from collections.abc import Iterator

from sorites.english.meaning.conditions import Bodies, Conditions, all_of
from sorites.english.meaning.evidence import Proviso, Seen, Sign
from sorites.english.meaning.literals import Literals
from sorites.english.meaning.references import Rival
from sorites.english.phrases import Nominal, Phrase, Word, kind_phrases
from sorites.english.syntax.statement import (
    DESCRIPTIONS,
    Clause,
    Clauses,
    Form,
    Junction,
    Mention,
    Predicates,
    Predication,
    Statement,
    leaves,
)
from sorites.english.trouble import MisparseError, TroubleError
from sorites.logic import Literal, Rule, World


class Conclusions:
    def __init__(self, statement: Statement, literals: Literals, world: World) -> None:
        self._statement, self._said = statement, literals
        self._conditions = Conditions(literals, world)

    def rules(self) -> list[Rule]:
        statement = self._statement
        shared = [
            self._conditions.of_clauses(statement.conditions, False),
            self._conditions.of_clauses(statement.exceptions, True),
        ]
        rules = []
        for clause, claim in asserted_claims(statement.conclusions):
            subject = self._said.references.referent(clause.subject)
            concluded = any(use.mention == subject and not use.conditional for use in self._said.references.uses)
            own = [self._conditions.met(subject.restriction, self._said.term(subject))] if concluded else []
            for heads, further in self._heads(clause, claim):
                for body in all_of([*own, *shared, *further]):
                    rules += [Rule(head, tuple(dict.fromkeys(body))) for head in heads]
        for rival in self._said.references.rivals:
            self._guard_against(rival)
        return rules

    def _heads(self, clause: Clause, claim: Predication) -> Iterator[tuple[list[Literal], list[Bodies]]]:
        """What a claim concludes, with the conditions that the conclusion's own noun phrases bring."""
        if clause.known is not None or claim.unknown:
            raise TroubleError(claim.offset, "what is known can only be a condition", "State the fact itself.")
        opened = [one for one in claim.objects if self._said.is_variable(one, False)]
        for mention in opened:
            conditional = any(use.conditional for use in self._said.references.anaphors(mention))
            if (mention.form is Form.INDEFINITE and not conditional) or (mention.form is Form.EVERY and claim.negated):
                raise TroubleError(
                    mention.offset,
                    f"'{mention.text}' may mean each such thing, or only some one of them",
                    "Use 'any' for each one. For some one, say it in one phrase: 'needs a red label'.",
                )
        term = self._said.term(clause.subject)
        free_choice = [one for one in claim.objects if one.form is Form.ANY and one not in opened]
        # "Can open any door" gives both "can open a door" and, for each door, "can open it".
        for variables in [opened, opened + free_choice] if free_choice and not claim.negated else [opened]:
            phrase, args = self._said.phrase(claim, term, variables)
            heads = [
                head._replace(negated=claim.negated) for head in self._said.literals(phrase, args, not claim.negated)
            ]
            if not claim.negated:
                self._note_stated(phrase, heads)
            self._check_generic(clause, claim, heads)
            elsewhere = self._concluded_elsewhere(clause.subject, claim)
            yield (
                heads,
                [
                    *map(self._conditions.instance_of, variables),
                    *(self._conditions.met(one.restriction, self._said.term(one)) for one in elsewhere),
                ],
            )

    def _concluded_elsewhere(self, subject: Mention, claim: Predication) -> list[Mention]:
        """Descriptions that other conclusions introduce, and that this claim or the conditions pick up."""
        references = self._said.references
        picked = [references.referent(one) for one in claim.objects]
        return [
            use.mention
            for use in references.uses
            if not use.conditional
            and use.mention.form in DESCRIPTIONS
            and use.mention not in (references.referent(subject), *claim.objects)
            and (use.mention in picked or any(anaphor.conditional for anaphor in references.anaphors(use.mention)))
        ]

    def _note_stated(self, phrase: Phrase, heads: list[Literal]) -> None:
        self._said.signs.update((Seen.STATED, head.predicate) for head in heads)
        if phrase.operator == "be" and len(phrase.pieces) == 1 and isinstance(phrase.pieces[0], Word):
            self._said.signs.add((Seen.STATED, f"be {phrase.pieces[0].key.split()[-1]}"))  # hazardous waste is waste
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
            sought: Sign = (Seen.SOUGHT, subject.nominal.head.key, head.predicate)
            if not subject.restricted:
                self._said.provisos.append(Proviso(frozenset([sought]), False, trouble))

    def _guard_against(self, rival: Rival) -> None:
        pronoun, (candidate, claim, _, _) = rival
        reason = f"'{pronoun.mention.text}' may refer to '{candidate.text}' as well as to the subject"
        rewrite = "Repeat the noun: 'If a nurse assists a surgeon and the nurse is certified, ...'"
        if candidate.name is not None:
            said = self._said.phrase(pronoun.claim, "", [])[0].key
            self._said.provided([(Seen.SAID, candidate.name.key, said)], False, pronoun.mention.offset, reason, rewrite)
        elif candidate.nominal is not None:
            frame = self._said.phrase(claim, "", [candidate])[0].key
            named: list[Sign] = [(Seen.STATED, each.key) for each in kind_phrases(candidate.nominal)]
            self._said.provided([*named, (Seen.STATED, frame)], False, pronoun.mention.offset, reason, rewrite)
            self._said.provided([(Seen.NAME, candidate.nominal.key)], False, pronoun.mention.offset, reason, rewrite)
            if pronoun.conditional and not candidate.nominal.modifiers:
                described: Sign = (Seen.DESCRIBED, candidate.nominal.head.key)
                self._said.provided([described], False, pronoun.mention.offset, reason, rewrite)


def asserted_claims(clauses: Clauses) -> Iterator[tuple[Clause, Predication]]:
    _refuse_alternatives(clauses)
    for clause in leaves(clauses):
        _refuse_alternatives(clause.predicates)
        for claim in leaves(clause.predicates):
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
