"""Everything that a rulebook's rules conclude. The kernel checks each."""

from collections.abc import Iterator
from typing import NamedTuple

from sorites.compile.lone_figures import lone_figures
from sorites.compile.reading import Reading
from sorites.engine.model import Model
from sorites.english.figure_phrases import has_one_value, is_stage
from sorites.english.writer import Writer
from sorites.explain.doubts import name_of
from sorites.kernel.steps import Derivation
from sorites.logic import ANY, UNKNOWN_VALUE, WORDING, Answer, Literal, Predicate, Term, Value
from sorites.logic.values import UnknownValue

_BATCH = 500  # goals in one proof


class Consequence(NamedTuple):
    text: str
    answer: Answer | None  # true, or contradictory; unknown if it is undecided; None if it hangs on some wording
    source: str


def consequences(reading: Reading) -> Iterator[Consequence]:
    """All that the rules conclude, less what is stated outright."""
    compiled = reading.compiled
    model, writer = compiled.prover.model, Writer(compiled.vocabulary, reading.world)
    concluded = [rule.head.signature for rule in reading.stated.rules if rule.body or not rule.head.is_ground]
    stated = {rule.head for rule in compiled.theory.rules if not rule.body and rule.sentence != WORDING}
    lone = lone_figures(compiled.vocabulary)
    for predicate, arity, negated in dict.fromkeys(concluded):
        phrase = compiled.vocabulary.find(predicate)
        if phrase is None or is_stage(phrase):
            continue
        rivals = _with_rivals(model, predicate) if compiled.checker and has_one_value(phrase) else set()
        rows = sorted(model.possible[predicate, arity, negated])
        if compiled.checker and phrase.part and phrase.part.text:  # Today has no unknown age.
            rows = [row for row in rows if row[0] not in lone]
        goals = [goal for row in rows if (goal := Literal(predicate, row, negated)) not in stated]
        for batch in (goals[start : start + _BATCH] for start in range(0, len(goals), _BATCH)):
            checked = compiled.prover.answer_each(batch)
            proof = checked[0].proof
            steps = (proof.steps[index] for index in proof.conclusions)
            sentences = {step.literal: step.sentence for step in steps if isinstance(step, Derivation)}
            for goal, answer in ((one.question.goal, one.answer) for one in checked):
                source = reading.sources[sentences[goal] - 1].source if sentences[goal] != WORDING else "the wording"
                is_ambiguous = compiled.ambiguity_about(goal, writer) is not None
                if answer is Answer.TRUE and any(isinstance(term, UnknownValue) for term in goal.args):
                    answer = Answer.UNKNOWN
                elif answer is Answer.TRUE and rivals and goal.args[0] in rivals:
                    answer = Answer.CONTRADICTORY
                if answer is not Answer.FALSE:
                    yield Consequence(_sentence(goal, writer), None if is_ambiguous else answer, source)


def _with_rivals(model: Model, figure: Predicate) -> set[Term]:
    """Returns the things for which the figure has more than one amount."""
    amounts: dict[Term, set[object]] = {}
    for thing, value in model.sure[figure, 2, False]:
        if type(value) is Value:
            amounts.setdefault(thing, set()).add(value.amount)
    return {thing for thing, its in amounts.items() if len(its) > 1}


def _sentence(goal: Literal, writer: Writer) -> str:
    if UNKNOWN_VALUE not in goal.args:
        return writer.sentence(goal)
    return (
        f"Not known: {name_of(goal.at(tuple(ANY if term == UNKNOWN_VALUE else term for term in goal.args)), writer)}."
    )
