"""Holds a problem as logic, which is stored beside the English so that grading parses no sentence."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

from sorites.errors import LimitError
from sorites.logic import Absent, BodyItem, Literal, Positive, Question, Rule, Theory, Variable, renamed
from sorites.problems.phrasebook import SLOT, Phrasebook

MAX_INSTANCES = 10_000

_OPEN_PLACE = Variable(SLOT)

Claim = tuple[Literal, bool]  # a literal, and whether it is provable


class Formal(NamedTuple):
    """Holds a problem's logic. Every variable of a rule is in its head, so a conclusion fixes all the conditions."""

    theory: Theory
    question: Question
    phrasebook: Phrasebook


def formalise(
    theory: Theory, question: Question, clause: Callable[[Literal], str], name: Callable[[str], str]
) -> Formal:
    """Returns the problem with each predicate replaced by its wording, and each entity by its name.

    `clause` words a literal, and must write a variable as its name.
    """
    names = {key: name(key) for key in sorted(theory.entities.union(map(str, question.goal.args)))}
    denials: dict[str, str] = {}
    wordings: dict[str, str] = {}

    def worded(literal: Literal) -> Literal:
        if literal.key not in wordings:
            blank = Literal(literal.predicate, (_OPEN_PLACE,) * len(literal.args))
            wordings[literal.key] = wording = clause(blank)
            denials[wording] = clause(blank.complement())
        args = tuple([names[term] if isinstance(term, str) else term for term in literal.args])
        return Literal(wordings[literal.key], args, literal.negated)

    def worded_item(item: BodyItem) -> BodyItem:
        return Absent(worded(item.literal)) if isinstance(item, Absent) else Positive(worded(item.literal))

    rules = [
        Rule(worded(rule.head), tuple(map(worded_item, rule.body)), rule.origin)
        for rule in _instances(theory.rules, list(names))
    ]
    question = question._replace(goal=worded(question.goal))
    phrasebook = Phrasebook(denials, list(names.values()))
    if len(denials) < len(wordings) or not phrasebook.is_unambiguous:
        raise LimitError("two of its claims or names are worded too much alike to tell apart in a reply")
    return Formal(Theory(rules, theory.world, phrasebook.names), question, phrasebook)


def _instances(rules: Iterable[Rule], entities: list[str]) -> Iterator[Rule]:
    """Yields `rules`, with each variable that is not in a rule's head replaced by every entity in turn."""
    budget = MAX_INSTANCES
    for rule in rules:
        used = (variable for item in rule.body for variable in item.literal.variables)
        inner = [variable for variable in dict.fromkeys(used) if variable not in rule.head.args]
        budget -= len(entities) ** len(inner)
        if budget < 0:
            raise LimitError(f"its rules have more than {MAX_INSTANCES:,} instances")
        for chosen in product(entities, repeat=len(inner)):
            yield rule._replace(body=renamed(rule.body, dict(zip(inner, chosen, strict=True))))
