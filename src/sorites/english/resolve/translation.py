"""Resolves a Statement to its formula, and lowers that to rules, by which meanings are told apart and weighed.

Of the rest of the rulebook, it knows only what it asks about.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sorites.english.glosses import Gloss
from sorites.english.parse.statement import DESCRIPTIONS, Junction, Statement, leaves
from sorites.english.phrases import Entry, Phrase
from sorites.english.resolve.asking import asks_who, question_parts
from sorites.english.resolve.conclusions import Conclusions
from sorites.english.resolve.evidence import Consultation, Proviso, Seen, Sign
from sorites.english.resolve.literals import Literals
from sorites.english.trouble import TroubleError
from sorites.logic import Body, Literal, Predicate, Question, Rule, Term, Variable, World
from sorites.logic.formulas import Assertion, QuestionPart
from sorites.lowering.alternatives import LoweringError, with_standard_variables
from sorites.lowering.rules import lower_assertions, lower_question


class Meaning(NamedTuple):
    """One way of reading a sentence."""

    formulas: tuple[Assertion | QuestionPart, ...]
    rules: tuple[Rule, ...]  # the formulas, lowered for one world
    entries: tuple[Entry, ...]  # the words that it uses
    signs: frozenset[Sign]
    provisos: tuple[Proviso, ...]
    ambiguities: tuple[Rule, ...] = ()  # what it may also mean
    question: Question | None = None  # One that asks who or what has ANY in its goal.
    asks_who: bool = False
    gloss: Gloss | None = None  # A sentence that only says what a word means has this, and no rules.
    doubt: TroubleError | None = None  # If this meaning is chosen, the sentence is refused.


NO_MEANING = Meaning((), (), (), frozenset(), ())


def merged(meanings: Iterable[Meaning]) -> Meaning:
    """Returns the meaning of a sentence that says all of these."""
    whole = NO_MEANING
    for one in meanings:
        whole = Meaning(
            whole.formulas + one.formulas,
            whole.rules + one.rules,
            whole.entries + one.entries,
            whole.signs | one.signs,
            whole.provisos + one.provisos,
            whole.ambiguities + one.ambiguities,
        )
    return whole


def statement_meaning(statement: Statement, world: World, consultation: Consultation) -> Meaning:
    """Raises TroubleError for what lies outside the logic."""
    formulas: list[Assertion] = []
    rules: list[Rule] = []
    ambiguities: list[Rule] = []
    parts: list[Literals] = []
    for each in _apart(statement):
        parts.append(said := Literals(each, consultation, asked=False))
        conclusions = Conclusions(each, said)
        formulas += (assertions := conclusions.assertions())
        try:
            lowered = lower_assertions(assertions, world)
        except LoweringError as error:
            raise TroubleError(0, error.reason, error.rewrite) from None
        for rule in lowered.rules:
            conclusions.check_bound(rule)
        said.keep_used([*lowered.rules, *lowered.definitions, *lowered.ambiguities])
        rules += [*lowered.rules, *lowered.definitions]
        ambiguities += lowered.ambiguities
    entries = tuple(entry for part in parts for entry in part.entries)
    signs = frozenset(sign for part in parts for sign in part.signs).union(_signs_of(rules, entries))
    provisos = tuple(proviso for part in parts for proviso in part.provisos)
    standard = _distinct(map(with_standard_variables, rules))
    return Meaning(tuple(formulas), standard, entries, signs, provisos, tuple(ambiguities))


def question_meaning(statement: Statement, world: World, consultation: Consultation) -> Meaning:
    """Raises TroubleError for what lies outside the logic."""
    said = Literals(statement, consultation, asked=True)
    parts = question_parts(statement, said)
    try:
        question, lowered = lower_question(parts, world)
    except LoweringError as error:
        raise TroubleError(0, error.reason, error.rewrite) from None
    rules, ambiguities = _distinct([*lowered.rules, *lowered.definitions]), tuple(lowered.ambiguities)
    said.keep_used([Rule(question.goal), *rules, *ambiguities])
    entries, signs, provisos = tuple(said.entries), frozenset(said.signs), tuple(said.provisos)
    return Meaning(tuple(parts), rules, entries, signs, provisos, ambiguities, question, asks_who(statement))


def _distinct(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    first: dict[tuple[Literal, Body], Rule] = {}
    for rule in rules:
        first.setdefault((rule.head, rule.body), rule)
    return tuple(first.values())


def _signs_of(rules: list[Rule], entries: Iterable[Entry]) -> Iterator[Sign]:
    """Yields the names in facts, and what rules conclude and expect of each kind of thing."""
    phrases: dict[Predicate, Phrase] = {entry.key: entry for entry in entries if isinstance(entry, Phrase)}
    for rule in rules:
        if not rule.body:
            yield from ((Seen.FACT, term) for term in rule.head.args if isinstance(term, str))
            continue
        nouns: dict[Term, list[str]] = {}
        for subgoal in rule.positive:
            if subgoal.predicate in phrases and (kind := phrases[subgoal.predicate].kind) is not None:
                nouns.setdefault(subgoal.args[0], []).append(kind.head.key)
        for literal in rule.literals:
            if literal.predicate in phrases:
                seen = Seen.TRAIT if literal is rule.head else Seen.EXPECTED
                yield from _roles(seen, literal, phrases[literal.predicate], nouns)


def _roles(seen: Seen, literal: Literal, phrase: Phrase, nouns: dict[Term, list[str]]) -> Iterator[Sign]:
    for place, term in enumerate(literal.args):
        for noun in nouns.get(term, ["thing"] if isinstance(term, Variable) else []):
            yield seen, noun, phrase.role(place)


def _apart(statement: Statement) -> list[Statement]:
    """In "Cats and dogs may enter if they are small", "they" is each kind in turn."""
    conclusions = statement.conclusions
    if isinstance(conclusions, Junction) and not conclusions.either:
        clauses = list(leaves(conclusions))
        shared = len({tuple(claim.pieces for claim in leaves(clause.predicates)) for clause in clauses}) == 1
        if shared and all(clause.subject.form in DESCRIPTIONS for clause in clauses):
            return [statement._replace(conclusions=clause) for clause in clauses]
    return [statement]
