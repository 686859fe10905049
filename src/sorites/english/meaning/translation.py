"""From a Statement to rules, or to a question. The result depends on the sentence and the world, and nothing else."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sorites.english.meaning.conclusions import Conclusions, asserted_claims
from sorites.english.meaning.evidence import Proviso, Sign
from sorites.english.meaning.literals import VARIABLE_LETTERS, Literals
from sorites.english.phrases import Name, Phrase
from sorites.english.syntax.statement import (
    DESCRIPTIONS,
    Junction,
    Statement,
    leaves,
)
from sorites.english.trouble import TroubleError
from sorites.logic import Condition, Literal, Question, Rule, Term, Variable, World


class Meaning(NamedTuple):
    rules: tuple[Rule, ...]
    entries: tuple[Phrase | Name, ...]
    signs: frozenset[Sign]
    provisos: tuple[Proviso, ...]
    question: Question | None = None


def statement_meaning(statement: Statement, world: World) -> Meaning:
    """Raises TroubleError for what lies outside the logic."""
    rules: list[Rule] = []
    parts = []
    for each in _apart(statement):
        parts.append(Literals(each))
        rules += Conclusions(each, parts[-1], world).rules()
    return Meaning(
        tuple(dict.fromkeys(map(with_standard_variables, rules))),
        tuple(entry for part in parts for entry in part.entries),
        frozenset(sign for part in parts for sign in part.signs),
        tuple(proviso for part in parts for proviso in part.provisos),
    )


def question_meaning(statement: Statement, text: str) -> Meaning:
    said = Literals(statement)
    questions = list(_questions(statement, said))
    rules: tuple[Rule, ...] = ()
    if len(questions) > 1:
        if any(denied or goal.negated for goal, denied in questions):
            raise TroubleError(0, "it asks several things, and denies some", "Ask them one at a time.")
        whole = Literal(text, ())
        rules = (
            Rule(whole, tuple(Condition(goal) for goal, _ in questions)),
            *(Rule(whole.complement(), (Condition(goal.complement()),)) for goal, _ in questions),
        )
        questions = [Question(whole)]
    entries, signs = tuple(said.entries), frozenset(said.signs)
    return Meaning(rules, entries, signs, tuple(said.provisos), questions[0])


def with_standard_variables(rule: Rule) -> Rule:
    """Renames variables X, Y, Z, ... in order of appearance, so that equal rules compare equal."""
    found = dict.fromkeys(v for literal in (*rule.literals[1:], rule.head) for v in literal.variables)
    names = [*VARIABLE_LETTERS, *(f"X{number}" for number in range(len(found)))]
    renamed: dict[Term, Term] = {variable: Variable(name) for variable, name in zip(found, names, strict=False)}

    def rename(literal: Literal) -> Literal:
        return literal.at(tuple(renamed.get(term, term) for term in literal.args))

    body = tuple(Condition(rename(literal), absent) for literal, absent in rule.body)
    return Rule(rename(rule.head), body, rule.sentence)


def _apart(statement: Statement) -> list[Statement]:
    """In "Cats and dogs may enter if they are small", "they" is each kind in turn."""
    conclusions = statement.conclusions
    if isinstance(conclusions, Junction) and not conclusions.either:
        clauses = list(leaves(conclusions))
        shared = len({clause.predicates for clause in clauses}) == 1
        if shared and all(clause.subject.form in DESCRIPTIONS for clause in clauses):
            return [replace(statement, conclusions=clause) for clause in clauses]
    return [statement]


def _questions(statement: Statement, said: Literals) -> Iterator[Question]:
    for clause, claim in asserted_claims(statement.conclusions):
        general = [one for one in claim.objects if said.is_variable(one, False)]
        general += [clause.subject] if clause.subject.form in DESCRIPTIONS else []
        if general or clause.known is not None or claim.unknown:
            raise TroubleError(
                general[0].offset if general else claim.offset,
                "a question has to be about things that are named",
                "Ask about one of them: 'Is Dana an employee?'",
            )
        (goal,) = said.literals(*said.phrase(claim, said.term(clause.subject), []), affirmed=False)
        yield Question(goal.complement()) if claim.is_prohibition else Question(goal, claim.negated)
