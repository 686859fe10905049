"""From a Statement to rules, or to a question. Of the rest of the rulebook, it knows only what it asks about."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sorites.english.meaning.bodies import Bodies, renamed_rule, variables_in
from sorites.english.meaning.conclusions import Conclusions, asserted_claims
from sorites.english.meaning.conditions import Conditions
from sorites.english.meaning.evidence import Consultation, Proviso, Seen, Sign
from sorites.english.meaning.literals import Literals
from sorites.english.meaning.terms import VARIABLE_LETTERS
from sorites.english.phrases import Definition, Entry, Phrase
from sorites.english.syntax.statement import DESCRIPTIONS, Clause, Form, Junction, Statement, leaves, mentions
from sorites.english.syntax.values import replace
from sorites.english.trouble import TroubleError
from sorites.logic import ANY, Condition, Literal, Question, Rule, Term, Variable, World


class Meaning(NamedTuple):
    rules: tuple[Rule, ...]
    entries: tuple[Entry, ...]
    signs: frozenset[Sign]
    provisos: tuple[Proviso, ...]
    question: Question | None = None  # one that asks who or what has ANY in its goal
    doubts: tuple[Rule, ...] = ()  # what it may also mean


def statement_meaning(statement: Statement, world: World, consultation: Consultation) -> Meaning:
    """Raises TroubleError for what lies outside the logic."""
    rules: list[Rule] = []
    doubts: list[Rule] = []
    parts = []
    for each in _apart(statement):
        parts.append(Literals(each, consultation, asked=False))
        conclusions = Conclusions(each, parts[-1], world)
        rules += [*conclusions.rules(), *conclusions.definitions.rules]
        doubts += conclusions.definitions.doubts
    entries = tuple(entry for part in parts for entry in part.entries)
    return Meaning(
        tuple(dict.fromkeys(map(with_standard_variables, rules))),
        entries,
        frozenset(sign for part in parts for sign in part.signs).union(_signs_of(rules, entries)),
        tuple(proviso for part in parts for proviso in part.provisos),
        doubts=tuple(doubts),
    )


def _signs_of(rules: list[Rule], entries: Iterable[Entry]) -> Iterator[Sign]:
    """The names in facts, and what rules conclude of each kind of thing."""
    phrases = {entry.key: entry for entry in entries if isinstance(entry, Phrase)}
    for rule in rules:
        if not rule.body:
            yield from ((Seen.FACT, term) for term in rule.head.args if isinstance(term, str))
            continue
        kinds = ((need.args[0], phrases[need.predicate].kind) for need in rule.needs if need.predicate in phrases)
        nouns = [(term, kind.head.key) for term, kind in kinds if kind is not None]
        for literal in (literal for literal in rule.literals if literal.predicate in phrases):
            seen = Seen.TRAIT if literal is rule.head else Seen.EXPECTED
            for place, term in enumerate(literal.args):
                own = [noun for its, noun in nouns if its == term] or ([] if isinstance(term, str) else ["thing"])
                yield from ((seen, noun, phrases[literal.predicate].role(place)) for noun in own)


def question_meaning(statement: Statement, text: str, world: World, consultation: Consultation) -> Meaning:
    said = Literals(statement, consultation, asked=True)
    conditions = Conditions(said, world)
    rules: list[Rule] = []
    if isinstance(clause := statement.conclusions, Clause) and clause.subject.form is Form.ASKED:
        question = Question(_goal(conditions.of(clause), said.term(clause.subject), conditions))
    elif _is_mutual(statement):
        question = Question(_goal(conditions.of(statement.conclusions), None, conditions))
    elif len(questions := list(_questions(statement, said, conditions, world))) > 1:
        if any(denied or goal.negated for goal, denied in questions):
            raise TroubleError(0, "it asks several things, and denies some", "Ask them one at a time.")
        question, parts = Question(Literal(text, ())), tuple(Condition(goal) for goal, _ in questions)
        said.entries.append(Definition(text, (), (parts,)))  # so that it is written as a claim, and not as it was asked
        rules = [Rule(question.goal, parts)]
        rules += [Rule(question.goal.complement(), (Condition(goal.complement()),)) for goal, _ in questions]
    else:
        (question,) = questions
    defined = conditions.definitions
    entries, signs, provisos = tuple(said.entries), frozenset(said.signs), tuple(said.provisos)
    return Meaning((*rules, *defined.rules), entries, signs, provisos, question, tuple(defined.doubts))


def _is_mutual(statement: Statement) -> bool:
    """As "Are Ann and Bob cousins?" is, which holds either way round."""
    ways = statement.conclusions.parts[0] if isinstance(statement.conclusions, Junction) else None
    clauses = list(leaves(ways)) if isinstance(ways, Junction) and ways.either else []
    return len(clauses) == 2 and clauses[0].subject in mentions(clauses[1].predicates)


def _goal(bodies: Bodies, asked: Term | None, conditions: Conditions) -> Literal:
    """One literal for all that a question asks. A part of it that is contradicted makes it so too."""
    own = [variable for variable in variables_in(bodies) if variable != asked]
    if len(bodies) == len(bodies[0]) == 1 and not own and not bodies[0][0].absent:
        literal = bodies[0][0].literal
        if not literal.is_test and len(literal.variables) == (asked is not None):
            return literal.pattern({})
    goal = conditions.definitions.define(bodies, own)
    if asked is not None and not goal.args:
        raise TroubleError(0, "it asks nothing about anything", "Ask, say, 'Who is eligible?'")
    if len(bodies) == 1 and not own:
        parts = [literal for literal, absent in bodies[0] if not absent and not literal.is_test]
        conditions.definitions.rules += [Rule(goal.complement(), (Condition(part.complement()),)) for part in parts]
    return goal.at((ANY,) * len(goal.args))


def with_standard_variables(rule: Rule) -> Rule:
    """Renames variables X, Y, Z, ... in order of appearance, so that equal rules compare equal."""
    found = dict.fromkeys(v for literal in (*rule.literals[1:], rule.head) for v in literal.variables)
    if not found:
        return rule
    letters = [*VARIABLE_LETTERS, *(f"X{number}" for number in range(len(found)))]
    names: dict[Term, Term] = {variable: Variable(name) for variable, name in zip(found, letters, strict=False)}
    return renamed_rule(rule, names)


def _apart(statement: Statement) -> list[Statement]:
    """In "Cats and dogs may enter if they are small", "they" is each kind in turn."""
    conclusions = statement.conclusions
    if isinstance(conclusions, Junction) and not conclusions.either:
        clauses = list(leaves(conclusions))
        shared = len({tuple(claim.pieces for claim in leaves(clause.predicates)) for clause in clauses}) == 1
        if shared and all(clause.subject.form in DESCRIPTIONS for clause in clauses):
            return [replace(statement, conclusions=clause) for clause in clauses]
    return [statement]


def _questions(statement: Statement, said: Literals, conditions: Conditions, world: World) -> Iterator[Question]:
    for clause, claim in asserted_claims(statement.conclusions):
        claim = said.as_comparison(claim)
        subject, whole = clause.subject, Clause(clause.subject, claim)
        vague = subject.form in DESCRIPTIONS and not (subject.form is Form.ANY or subject.text.startswith("some"))
        complex_ = claim.compared or any(map(said.introduces, mentions(whole))) or said.equated(claim, subject)
        if vague or clause.known is not None or claim.literally or (complex_ and claim.negated):
            raise TroubleError(
                subject.offset if vague else claim.offset,
                "a question has to be about things that are named, or ask who or which",
                "Ask 'Is Dana an employee?' or 'Which employees are eligible?'",
            )
        if complex_:
            goal = _goal(conditions.of(whole), None, conditions)
            if world is World.OPEN and (claim.compared or claim.same_as):
                contrary = conditions.of(Clause(subject, replace(claim, negated=True)))
                conditions.definitions.rules += [Rule(goal.complement(), body) for body in contrary]
            yield Question(goal)
            continue
        (goal,) = said.literals(*said.phrase(claim, subject, []), affirmed=False)
        yield Question(goal.complement()) if claim.is_prohibition else Question(goal, claim.negated)
