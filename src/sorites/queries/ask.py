"""Answers one question with the exact prover."""

from sorites.compile.questions import Query
from sorites.compile.today import TODAY
from sorites.engine.model import Model
from sorites.english.phrases import SLOT
from sorites.explain.checked import explain_checked
from sorites.explain.verdict import Verdict
from sorites.logic import ANY, Question

_PLACE_ENDINGS = (("in", SLOT), ("at", SLOT))


def exact_verdict(query: Query, text: str, guessed: bool) -> Verdict:
    """The answer is the kernel's own: the prover only proposes the steps."""
    checked = query.compiled.prover.answer(_with_domain(query) if query.asks_who else query.question)
    return Verdict(explain_checked(checked, query, text, guessed), query)


def _with_domain(query: Query) -> Question:
    """Returns the question, put only about what "who" may stand for.

    "You can vote unless you are banned" holds of everything that is named, vans and towns included. Such a thing is
    left out if it is an answer only because a variable ranges over it, and never if facts about it make it one.
    """
    question, model = query.question, query.compiled.prover.model
    goal = question.goal
    if not model.depends_on_entities or goal.args[0] != ANY:
        return question
    objects = _mere_objects(query)
    candidates = [name for name in objects if model.is_possible(goal.at((name, *goal.args[1:])))]
    if not candidates:
        return question
    narrower = Model(model.theory, domain=model.theory.entities - objects)
    excluded = [name for name in candidates if not narrower.is_possible(goal.at((name, *goal.args[1:])))]
    return question._replace(excluded=frozenset(excluded))


def _mere_objects(query: Query) -> set[str]:
    """Returns the things that are never a subject, and look like no person: "the grant", or "lives in Leeds"."""
    vocabulary = query.vocabulary
    things = {key for key, name in vocabulary.names.items() if name.text.startswith("the ") or key == TODAY}
    subjects = set()
    for rule in query.compiled.theory.rules:
        for literal in rule.literals:
            if (phrase := vocabulary.find(literal.predicate)) is None:
                continue
            if phrase.part is None or phrase.part.text:  # "Today is 1 May" makes no person of today.
                subjects.add(literal.args[0])
            if phrase.units[-2:] in _PLACE_ENDINGS and isinstance(place := literal.args[-1], str):
                things.add(place)
    return {thing for thing in things if thing not in subjects}
