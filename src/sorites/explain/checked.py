"""Makes the explanation of an answer that the kernel has checked."""

from collections.abc import Sequence

from sorites.compile.questions import Query
from sorites.compile.today import NEEDS_TODAY
from sorites.engine.graph import components
from sorites.explain.cautions import Cautions
from sorites.explain.doubts import asks_age_of_born, divides_by_zero, doubts_about
from sorites.explain.explanation import Explanation, Listing
from sorites.explain.figures import value_of
from sorites.explain.steps import StepNodes, is_defeated
from sorites.explain.worked_steps import nodes_for
from sorites.kernel import CheckedAnswer
from sorites.kernel.steps import Derivation, LowerBound, Proof, Refutation
from sorites.logic import ANY, WORDING, Answer, Answering, EmptyCell, FigureGiven, Row, SeveralFigures, Unsaid, World


def explain_checked(checked: CheckedAnswer, query: Query, question: str, is_guessed: bool) -> Explanation:
    proof, sources = checked.proof, query.sources
    cited = {step.sentence for step in proof.steps if isinstance(step, Derivation)} - {WORDING}
    cycle = _negative_cycle(proof) if checked.answer is Answer.UNKNOWN else []
    asks_for_figure = isinstance(checked.question.goal.predicate, Answering)
    nodes = nodes_for(query, checked)
    roots = figure_roots(nodes, proof.conclusions)[::-1] if asks_for_figure else _roots(checked)
    return Explanation(
        question,
        checked,
        nodes,
        proof.conclusions,
        roots if checked.rows is None else roots[::-1],
        _basis(checked),
        None if checked.rows is None else _listing(checked.rows, query),
        [sources[number - 1] for number in sorted(cited) if sources[number - 1].is_assumed],
        [sources[number - 1] for number in cycle],
        is_guessed,
        asks_for_figure,
        value_of(checked, query),
    )


def _listing(rows: Sequence[tuple[Row, Answer]], query: Query) -> Listing:
    names: dict[Answer, list[str]] = {answer: [] for answer in Answer}
    writer, place = query.writer, query.question.goal.args.index(ANY)
    for row, answer in rows:
        names[answer].append(writer.term(row[place]))
    return Listing(names[Answer.TRUE], names[Answer.UNKNOWN], names[Answer.CONTRADICTORY])


def _roots(checked: CheckedAnswer) -> list[int]:
    """Returns the conclusions that explain the answer, last first."""
    steps, conclusions = checked.proof.steps, checked.proof.conclusions[::-1]
    derived = [index for index in conclusions if isinstance(steps[index], Derivation | LowerBound)]
    if proved := [index for index in derived if not steps[index].tentative]:
        is_single = checked.rows is None  # For one answer, the rule that was defeated is shown too.
        return proved + [index for index in conclusions if is_single and is_defeated(steps[index], steps)]
    if checked.answer is not Answer.UNKNOWN:
        return [conclusions[0]]
    undefined = {steps[index].literal for index in derived}
    return [one for one in conclusions if isinstance(steps[one], Derivation) or steps[one].literal not in undefined]


def figure_roots(nodes: StepNodes, conclusions: Sequence[int]) -> list[int]:
    """Returns the steps that give the figure. That it is exact, and the only one, goes without saying."""
    steps = nodes.steps
    derived = [steps[index] for index in conclusions if isinstance(steps[index], Derivation)]
    sure = [step for step in derived if not step.tentative]
    roots: list[int] = []
    for step in sure or derived:
        first = steps[step.premises[0]]
        is_rival = isinstance(first.literal.predicate, SeveralFigures)
        roots += first.premises[:2] if is_rival else step.premises[:1]
    roots = list(dict.fromkeys(map(nodes.shown_for, roots)))
    if sure:  # The least and the greatest are enough to show that there is more than one.
        return roots[:: len(roots) - 1] if len(roots) > 2 else roots
    return [root for root in roots if not nodes[root].is_unknown_figure] or roots


def _basis(checked: CheckedAnswer) -> str:
    answer, steps = checked.answer, checked.proof.steps
    conclusions = [steps[index] for index in checked.proof.conclusions]
    if answer is Answer.CONTRADICTORY:
        return "both it and its negation are proved" if checked.rows is None else "it turns on a figure with two values"
    if any(isinstance(step, Derivation) and not step.tentative for step in conclusions):
        return "proved" if answer is Answer.TRUE else "proved false"
    if answer is Answer.UNKNOWN and any(step.tentative for step in conclusions):
        if any(isinstance(step.literal.predicate, EmptyCell) for step in steps):
            return "an empty cell leaves it undecided"
        if any(divides_by_zero(step.literal) for step in steps):
            return "a division by zero leaves it undecided"
        if any(isinstance(step, Refutation) and isinstance(step.literal.predicate, FigureGiven) for step in steps):
            return "a figure that is not given leaves it undecided"
        if any(isinstance(step.literal.predicate, Unsaid) for step in steps):
            return "a condition that is not known leaves it undecided"
        return "a cycle through negation leaves it undecided"
    if checked.theory.world is World.OPEN:
        return "neither it nor its negation is provable"
    return "not provable" if answer is Answer.FALSE else "the opposite is not provable"


def _negative_cycle(proof: Proof) -> list[int]:
    """Returns the sentences of the proof's cycles through negation."""
    steps, found = proof.steps, set()
    for members in map(set, components(proof.conclusions, lambda index: steps[index].premises)):
        if len(members) == 1 or not any(isinstance(steps[index], Derivation) for index in members):
            continue
        for step in (steps[index] for index in members):
            if isinstance(step, Derivation):
                found.add(step.sentence)
            elif isinstance(step, Refutation):
                found.update(sentence for sentence, cited in step.obstacles if cited in members)
    return sorted(found - {WORDING})


def warnings_about(checked: CheckedAnswer, query: Query) -> list[str]:
    """Returns the wording that nothing meets, what may bear on the answer, and premises that are also contradicted."""
    warnings = [miss.message for miss in query.near_misses()]
    if checked.answer is Answer.CONTRADICTORY:
        return warnings
    warnings += Cautions(query, checked.proof).about(query.question.goal)
    model, writer = query.compiled.prover.model, query.writer
    goal, is_unknown = query.question.goal, checked.answer is Answer.UNKNOWN
    if (query.calculates and is_unknown and doubts_about(goal, model).need_today) or asks_age_of_born(goal, model):
        warnings.append(NEEDS_TODAY)
    for literal in dict.fromkeys(step.literal for step in checked.proof.steps if isinstance(step, Derivation)):
        if model.is_true(literal.complement()) and model.is_true(literal):
            warnings.append(f"the rulebook proves both '{writer.clause(literal)}' and its negation")
    return list(dict.fromkeys(warnings))
