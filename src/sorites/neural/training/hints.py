"""Makes hints, which are extra training targets that show a new model what to compute on its way to a proof."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorites.engine.model import Model
from sorites.english.lexicon import inflection
from sorites.logic import Absent, Binding, Literal, Rule, Term
from sorites.neural.prover.scheme import Scheme
from sorites.neural.prover.text import WordText, stems
from sorites.problems.problem import Problem
from sorites.problems.samplers.theories import SOMEONE, proof_depth
from sorites.prooftree.tree import Tree, label_name

ROLES = 6
_FACT, _CONDITION, _CONCLUSION = range(0, ROLES, 2)  # A denied literal's role is one more.
NEVER = 999
_TRAILING_CONDITIONS = re.compile(r" (if|when|whenever|provided that) ")

Rows = NDArray[np.int16]  # A batch has tens of thousands of rows, which as tuples would keep a GPU waiting.


class Hints(NamedTuple):
    """Holds rows of targets. Each row starts with a position in the input, and gives words as their tokens."""

    literals: Rows  # role, subject, object
    truths: Rows  # an entity, and the round of reasoning after which the literal holds of it
    goals: Rows  # the subject, predicate and object that a node of the proof concludes


def _rows(rows: Sequence[tuple[int, ...]], columns: int) -> Rows:
    return np.array(rows, np.int16).reshape(-1, columns)


class Hinter:
    def __init__(self, model: Model, problem: Problem, goal: Literal, text: WordText, scheme: Scheme) -> None:
        self._model, self._scheme = model, scheme
        self._goal = goal.complement() if model.is_true(goal.complement()) else goal
        self._numbers = text.numbering(problem.question, problem.sentences)
        self._context = text.context(problem.question, problem.sentences)
        self._entities = sorted(model.theory.entities)
        self._tokens: dict[Term, int] = {}
        self._literals: list[tuple[int, ...]] = []
        self._truths: list[tuple[int, ...]] = []
        for number, sentence in enumerate(problem.sentences, 1):
            (marker,) = text.spell(label_name(number))
            start = self._context.index(marker)
            free = list(range(start + 1, start + 1 + len(stems(sentence))))
            for rule in self._rules(number):
                self._mark(rule, free, conclusion_first=bool(_TRAILING_CONDITIONS.search(sentence)))
        self._reading = _rows(self._literals, 4), _rows(self._truths, 3)

    def _rules(self, sentence: int) -> list[Rule]:
        return [rule for rule in self._model.theory.rules if rule.sentence == sentence]

    def _token(self, word: Term) -> int:
        """Returns the token of `word`, or 0 if it is a variable or is not in the problem."""
        if word not in self._tokens:
            forms = (word, inflection.pluralise(word), f"{word}s") if isinstance(word, str) else ()
            found = (self._numbers[stem] for form in forms for stem in stems(form) if stem in self._numbers)
            self._tokens[word] = next(found, 0)
        return self._tokens[word]

    def _triple(self, literal: Literal) -> tuple[int, int, int]:
        subject, thing, *_ = *literal.args, SOMEONE
        return self._token(subject), self._token(literal.key), self._token(thing)

    def _mark(self, rule: Rule, free: list[int], conclusion_first: bool) -> None:
        parts = [(item.literal, _CONDITION + (isinstance(item, Absent) or item.literal.negated)) for item in rule.body]
        head_role = (_CONCLUSION if rule.body else _FACT) + rule.head.negated
        parts.insert(0 if conclusion_first else len(parts), (rule.head, head_role))
        for literal, role in parts:
            subject, predicate, thing = self._triple(literal)
            place = next((place for place in free if self._context[place] == predicate), None)
            if place is None:
                continue
            free.remove(place)
            self._literals.append((place, role, subject, thing))
            for entity in self._entities:
                binding = {SOMEONE: entity}
                ground, concluded = literal.pattern(binding), role >= _CONCLUSION
                depth = self._firing(rule, binding) if concluded else proof_depth(self._model, ground)
                if depth is None or not (concluded or ground.args[0] == entity):
                    depth = NEVER
                elif not concluded:  # A round first passes conclusions to the conditions, and then fires the rules.
                    depth += 1
                self._truths.append((place, self._token(entity), depth))

    def _firing(self, rule: Rule, binding: Binding) -> int | None:
        depths = [proof_depth(self._model, subgoal.pattern(binding)) for subgoal in rule.positive]
        if None in depths or any(self._model.is_true(literal.pattern(binding)) for literal in rule.negative):
            return None
        return 1 + max(filter(None, depths), default=0)

    def hints(self, stage: Tree) -> Hints:
        places = [place for place, symbol in enumerate(self._scheme.write(stage)) if symbol.startswith("sent")]
        goals = (goal for child in stage.children for goal in self._goals(child, self._goal))
        rows = [(len(self._context) + at, *self._triple(goal)) for at, goal in zip(places, goals, strict=True) if goal]
        return Hints(*self._reading, _rows(rows, 4))

    def _goals(self, node: Tree, goal: Literal | None) -> Iterator[Literal | None]:
        """Yields the goal that each sentence in the tree is there to conclude, in the order of the text."""
        if node.label < 0:
            return
        yield goal
        positive = self._subgoals(node, goal) if goal else []
        for child in node.children:
            subgoal = next((subgoal for subgoal in positive if self._concluding(child.label, subgoal)), None)
            positive = [other for other in positive if other != subgoal]
            yield from self._goals(child, subgoal)

    def _concluding(self, sentence: int, goal: Literal) -> list[Rule]:
        return [rule for rule in self._model.theory.concluding(goal) if rule.sentence == sentence]

    def _subgoals(self, node: Tree, goal: Literal) -> list[Literal]:
        """Returns the positive literals of the node's rule that prove `goal` or, if it is unprovable, that fail."""
        holds = self._model.is_true(goal)
        subgoals = []
        for rule in self._concluding(node.label, goal):
            for entity in self._entities:
                binding = rule.head.match(goal.args, {SOMEONE: entity})
                if binding is None or (holds and not self._firing(rule, binding)):
                    continue
                positive = [literal.pattern(binding) for literal in rule.positive]
                subgoals += [literal for literal in positive if self._model.is_true(literal) == holds]
        return subgoals
