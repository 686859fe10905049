"""Turns the statement of a question into its formula."""

from sorites.english.parse.statement import (
    DESCRIPTIONS,
    Clause,
    Form,
    Junction,
    Predication,
    Statement,
    leaves,
    mentions,
)
from sorites.english.resolve.conclusions import asserted_claims
from sorites.english.resolve.conditions import Conditions
from sorites.english.resolve.literals import Literals
from sorites.english.trouble import TroubleError
from sorites.logic import Question
from sorites.logic.formulas import Asked, QuestionPart


def question_parts(statement: Statement, said: Literals) -> list[QuestionPart]:
    """Raises TroubleError for a question that is outside the logic."""
    conditions, asked = Conditions(said), statement.conclusions
    if isinstance(asked, Clause) and asked.subject.form is Form.ASKED:
        return [Asked(conditions.of(asked), said.term(asked.subject))]
    if _is_mutual(statement):
        return [Asked(conditions.of(asked))]
    return [_part(clause, said.as_comparison(claim), said) for clause, claim in asserted_claims(asked)]


def asks_who(statement: Statement) -> bool:
    """Whether it asks who, and not which or what."""
    return any(
        one.form is Form.ASKED and one.text.lower() in ("who", "whom") for one in mentions(statement.conclusions)
    )


def _is_mutual(statement: Statement) -> bool:
    """Whether it holds either way round, as "Are Ann and Bob cousins?" does."""
    ways = statement.conclusions.parts[0] if isinstance(statement.conclusions, Junction) else None
    clauses = list(leaves(ways)) if isinstance(ways, Junction) and ways.either else []
    return len(clauses) == 2 and clauses[0].subject in mentions(clauses[1].predicates)


def _part(clause: Clause, claim: Predication, said: Literals) -> QuestionPart:
    subject, whole = clause.subject, Clause(clause.subject, claim)
    is_vague = subject.form in DESCRIPTIONS and not (subject.form is Form.ANY or subject.text.startswith("some"))
    is_complex = claim.compared or any(map(said.introduces, mentions(whole))) or said.equated(claim, subject)
    if is_vague or clause.known is not None or claim.speaks_of_knowledge or (is_complex and claim.negated):
        raise TroubleError(
            subject.offset if is_vague else claim.offset,
            "a question has to be about things that are named, or ask who or which",
            "Ask 'Is Dana an employee?' or 'Which employees are eligible?'",
        )
    if not is_complex:
        (goal,) = said.literals(*said.phrase(claim, subject, []), affirmed=False)
        return Question(goal.complement()) if claim.is_prohibition else Question(goal, claim.negated)
    conditions = Conditions(said)
    formula = conditions.of(whole)
    if claim.compared or claim.same_as:
        return Asked(formula, contrary=conditions.of(Clause(subject, claim._replace(negated=True))))
    return Asked(formula)
