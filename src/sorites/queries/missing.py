"""What is missing: the smallest sets of further facts that would make a question true."""

from collections.abc import Iterator

from sorites.compile.assumptions import Overridden
from sorites.compile.questions import Query
from sorites.engine.abduction import FactSet, Goal, propose
from sorites.engine.model import Model
from sorites.engine.prover import Prover
from sorites.english.arguments import framed, general, slots
from sorites.english.phrases import Kind, Phrase
from sorites.english.writer import Writer
from sorites.explain.doubts import doubts_about, name_of
from sorites.explain.further import Suggestion, Suggestions
from sorites.logic import (
    ANY,
    WORDING,
    Absent,
    Answer,
    Answering,
    EmptyCell,
    FromLink,
    Literal,
    Positive,
    Rule,
    Theory,
    World,
)
from sorites.queries.obstacles import obstacles_to

MAX_SETS = 20
_TRIED = 40  # facts that may change a figure; each takes a solving of the rulebook
_LARGE = 500  # With more things than this, none is tried.
ANYONE = "something else"  # stands for a thing that the rulebook does not name


def missing(query: Query) -> Suggestions:
    """The kernel checks that each set makes the question true."""
    goal, denied, model = query.question.goal, query.question.denied, query.compiled.prover.model
    theory, figures = model.theory, _needed_figures(query)
    if isinstance(goal.predicate, Answering):
        is_known = bool(model.sure[goal.signature].matching(goal.args))
        return Suggestions(
            [Suggestion([], True)] if is_known else [], True, () if is_known else figures, asks_for_figure=True
        )
    wanted: Goal = Positive(goal)
    if denied:
        wanted = Positive(goal.complement()) if theory.world is World.OPEN else Absent(goal)
    restated = set(_restatements(theory, wanted.literal))

    def may_assume(fact: Literal) -> bool:
        known = query.vocabulary.find(fact.predicate)
        if not known or {fact, fact.complement()} & restated or slots(known) or fact.predicate not in written:
            return False
        if _is_reflexive(fact) and fact.predicate not in reflexive:
            return False  # Nobody is their own father, unless the rulebook has such a case.
        if isinstance(known.pieces[0], Kind) and _closes_circle(fact, model):
            return False
        frame = _frame(known, fact) if known.bounds else None  # a figure that is known is not missing
        return frame is None or not model.sure[frame.signature].matching(frame.args)

    literals = [one for rule in theory.sampled if not isinstance(rule.origin, FromLink) for one in rule.literals]
    written = {literal.predicate for literal in literals}
    reflexive = {literal.predicate for literal in literals if _is_reflexive(literal)}
    proposed, complete = propose(model, wanted, may_assume, ANYONE)
    if query.calculates and not model.is_true(goal) and not figures:
        # The search follows no fact that would change a figure, so some of those are simply tried.
        singles = [frozenset([fact]) for fact in _conditions_on(goal, model) if may_assume(fact)]
        proposed, complete = sorted(dict.fromkeys([*proposed, *singles[:_TRIED]]), key=len), False
    found: list[FactSet] = []
    for facts in proposed:
        if len(found) == MAX_SETS:
            complete = False
            break
        if any(smaller <= facts for smaller in found):
            continue
        if _suffices(query, facts):
            found.append(facts)
        else:
            complete = False
    suggestions = [_suggestion(facts, query.writer) for facts in found]
    is_true = found == [frozenset()]
    return Suggestions(suggestions, complete, figures, obstacles=() if is_true else obstacles_to(query))


def _is_reflexive(literal: Literal) -> bool:
    return len(set(literal.args)) < len(literal.args)


def _closes_circle(fact: Literal, model: Model) -> bool:
    """Returns whether a role would be held in a circle through three or more things, as by one's own grandparent."""
    if len(fact.args) != 2:
        return False
    rows, (start, end) = model.sure[fact.signature], fact.args
    reached = {row[1] for row in rows.matching((end, ANY))} - {start}
    pending = list(reached)
    while pending:
        further = {row[1] for row in rows.matching((pending.pop(), ANY))} - reached
        reached |= further
        pending += further
    return start in reached


def _conditions_on(goal: Literal, model: Model) -> list[Literal]:
    """Returns what any rule may ask of the things that `goal` names, where that is not so yet."""
    if len(model.theory.entities) > _LARGE:
        return []
    asked = (one for rule in model.theory.written for one in rule.conditions if len(one.args) == 1)
    facts = dict.fromkeys(one.at((term,)) for one in asked for term in goal.args if isinstance(term, str))
    return [fact for fact in facts if not model.is_true(fact) and not model.is_true(fact.complement())]


def _needed_figures(query: Query) -> list[str]:
    goal, model, writer = query.question.goal, query.compiled.prover.model, query.writer
    if not query.calculates or model.is_true(goal):
        return []
    doubts = doubts_about(goal, model)
    cells = [
        f"the '{one.predicate.column}' cell of {writer.term(one.args[0])}"
        for one in doubts.cells
        if isinstance(one.predicate, EmptyCell)
    ]
    return list(dict.fromkeys([*cells, *(name_of(pattern, writer) for pattern in doubts.absent)]))


def _suggestion(facts: FactSet, writer: Writer) -> Suggestion:
    return Suggestion(sorted(map(writer.sentence, facts)), all(ANYONE not in fact.args for fact in facts))


def _frame(phrase: Phrase, fact: Literal) -> Literal:
    """Returns the pattern that gives the figure that `fact` sets a bound on."""
    return framed(phrase).pattern(general(phrase).match(fact.args, {}) or {})


def _restatements(theory: Theory, goal: Literal) -> Iterator[Literal]:
    """Yields the goal, and what says the same in the other voice."""
    yield goal
    for rule in theory.concluding(goal):
        if rule.sentence == WORDING and len(rule.body) == 1 and (binding := rule.head.match(goal.args, {})) is not None:
            yield rule.body[0].literal.pattern(binding)


def _suffices(query: Query, facts: FactSet) -> bool:
    theory, supposed = query.compiled.theory, [Rule(fact) for fact in sorted(facts)]
    filled = Overridden(supposed, query.vocabulary)
    kept = theory.tabled.without(
        rule for rule in filled.among(theory.tabled) if isinstance(rule.head.predicate, EmptyCell)
    )
    wider = Theory([*theory.written, *supposed], theory.world, theory.entities, kept)
    return Prover(wider).answer(query.question).answer is Answer.TRUE
