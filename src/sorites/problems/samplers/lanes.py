"""Draws RuleTaker-like theories in which no count of words or sentences tells the answer.

A theory has a few lanes, which are chains of rules that are drawn alike. Each entity has the fact that starts one lane,
and so reaches the end of that lane and of no other. A question about a lane's end is asked of one entity from each
lane, so every subject and every claim is as likely to go with one answer as with another.
"""

from dataclasses import dataclass
from random import Random
from typing import Any

from sorites.engine.prover import Prover
from sorites.logic import Absent, Answer, BodyItem, FromSentence, Literal, Positive, Question, Rule, Term, Theory, World
from sorites.problems.exercise.rows import Worked, worked
from sorites.problems.exercise.solution import proof_for
from sorites.problems.formal import formalise
from sorites.problems.problem import Problem
from sorites.problems.samplers.dials import Dials, entity_counts
from sorites.problems.samplers.ruletaker import put_in_order, with_signs_drawn
from sorites.problems.samplers.theories import SOMEONE, Features, about, drawn_words
from sorites.problems.samplers.vocabulary import WordSupply
from sorites.problems.samplers.wording import Templates
from sorites.prooftree.failure_chain import failure_chain
from sorites.prooftree.tree import Tree, chain_tree, derivation_tree

VERSION = 3  # raised whenever a seed comes to give other problems
_LOADED = ("avoid",)  # A reader may fairly take "avoids the otter" to bear on "protects the otter".
_CHAIN_BUDGET = 3000  # rule instances; the search for a gold failure chain is exponential in the branching


@dataclass(frozen=True)
class LaneSampler:
    """An option left at None is drawn anew for each theory."""

    dials: Dials
    world: World = World.CLOSED
    relations: bool | None = None
    negation: bool | None = None
    varied: bool | None = None

    @property
    def answers(self) -> list[Answer]:
        return [Answer.TRUE, Answer.FALSE, *[Answer.UNKNOWN] * (self.world is World.OPEN)]

    @property
    def lanes(self) -> int:
        """A third lane is needed where a claim can be proved, disproved, or neither."""
        return 3 if self.world is World.OPEN and self.negation is not False else 2

    @property
    def settings(self) -> dict[str, Any]:
        dials = {name: values for name, values in self.dials.as_dict().items() if name != "splits"}
        wording = {None: "mixed", True: "varied", False: "plain"}[self.varied]
        features = {"world": self.world.value, "relations": self.relations, "negation": self.negation}
        return {"name": "ruletaker", "version": VERSION, **dials, **features, "wording": wording}

    def questions(self, name: str, depth: int) -> list[Worked]:
        rng = Random(f"lanes {name}")
        relations, negation, varied = (
            rng.random() < 0.5 if option is None else option for option in (self.relations, self.negation, self.varied)
        )
        words = WordSupply(rng, share_invented=rng.choice([0, 0, 0.3, 1]), shunned=_LOADED)
        lanes = Lanes(rng, words, Features(self.world, relations, negation, varied), self.dials, depth, self.lanes)
        rules = with_signs_drawn(rng, lanes.rules()) if self.lanes == 3 else lanes.rules()
        put_in_order(rng, rules)
        templates = Templates(rng, words.parts, varied)
        sentences = tuple(text for text, _ in templates.sentences(rules))
        prover = Prover(Theory([one._replace(origin=FromSentence(n)) for n, one in enumerate(rules, 1)], self.world))
        found = []
        for number, (answer, question) in enumerate(self._one_for_each_answer(rng, prover, lanes.goals()).items(), 1):
            text = templates.statement(question.goal.complement() if question.denied else question.goal)
            proofs = _gold(prover, question.goal)
            problem = Problem(
                f"ruletaker-{name}-{number}", sentences, text, self.world, answer, depth, proofs, True, True
            )
            formal = formalise(prover.theory, question, templates.clause, templates.name)
            found.append(worked(problem, formal, proof_for(formal)))
        return found

    def _one_for_each_answer(self, rng: Random, prover: Prover, goals: list[Literal]) -> dict[Answer, Question]:
        """The questions all have "not", or all lack it, unless an answer can be had only the other way."""
        denied = rng.random() < 0.5
        chosen: dict[Answer, Question] = {}
        for question in (Question(goal, denied=sign) for sign in (denied, not denied) for goal in goals):
            chosen.setdefault(prover.answer(question).answer, question)
        return {answer: chosen[answer] for answer in rng.sample(self.answers, len(self.answers))}


def _gold(prover: Prover, goal: Literal) -> tuple[Tree, ...]:
    proved = [side for side in (goal, goal.complement()) if prover.model.is_true(side)]
    if proved:
        tree = derivation_tree(prover.certify(proved))
        return (tree,) if tree else ()
    chain = failure_chain(prover.model, goal, _CHAIN_BUDGET)
    return () if chain is None else (chain_tree(chain),)


class Lanes:
    """Draws the facts and rules of one theory."""

    def __init__(self, rng: Random, words: WordSupply, features: Features, dials: Dials, depth: int, lanes: int):
        self._rng, self._features, self._dials, self._depth = rng, features, dials, depth
        self._distractors = rng.choice(dials.distractors)
        spare = 3 + self._distractors // 3
        wanted = lanes * (depth + 1) + 3 + spare
        self._entities, claims = drawn_words(
            rng, words, features, entity_counts(dials, lanes), range(wanted, wanted + 1)
        )
        self._lanes = [[claims.pop() for _ in range(depth + 1)] for _ in range(lanes)]
        self._given, self._lacking = [claims.pop(), claims.pop()], claims.pop()  # Everyone has these, and no one that.
        # A spare claim is concluded with one sign only, so nothing can clash.
        self._spare = [one.complement() if self._denies(0.2) else one for one in claims[:spare]]

    def goals(self) -> list[Literal]:
        """Returns the end of one lane, said of an entity from each lane."""
        claim, count = self._rng.choice(self._lanes)[-1], len(self._lanes)
        return [about(claim, self._rng.choice(self._entities[lane::count])) for lane in range(count)]

    def rules(self) -> list[Rule]:
        rules = [Rule(about(claim, entity)) for claim in self._given for entity in self._entities]
        for number, lane in enumerate(self._lanes):
            for level, claim in enumerate(lane):
                rules += self._concluding(claim, number, level)
            if len(self._lanes) == 3:  # Each lane also disproves the end of the one before it.
                rules += self._concluding(self._lanes[number - 1][-1].complement(), number, self._depth)
        distinct = {(rule.head, frozenset(rule.body)): rule for rule in rules}
        size = len(distinct) + self._distractors
        while len(distinct) < size:
            rule = self._distractor()
            distinct.setdefault((rule.head, frozenset(rule.body)), rule)
        return list(distinct.values())

    def _concluding(self, head: Literal, lane: int, level: int) -> list[Rule]:
        """Returns facts or rules that make `head` hold of the entities in `lane`, and of no others."""
        rng = self._rng
        if level == 0:
            return [Rule(about(head, entity)) for entity in self._entities[lane :: len(self._lanes)]]
        # There is always a condition that holds, so a refutation cannot blame one without looking.
        bodies = [[Positive(self._lanes[lane][level - 1]), *rng.sample(self._sides(), rng.choice([1, 1, 1, 2]))]]
        for _ in range(rng.choice(self._dials.branching) - 1):
            source = rng.randrange(len(self._lanes))
            bodies.append([Positive(self._lanes[source][level - 1]), rng.choice(self._blockers(source, level))])
            if rng.random() < 0.25:
                bodies[-1].append(rng.choice([one for one in self._sides() if one.literal != bodies[-1][1].literal]))
        return [Rule(head, tuple(rng.sample(body, len(body)))) for body in bodies]

    def _sides(self) -> list[BodyItem]:
        """Returns conditions that every entity meets."""
        absent = [Absent(self._lacking)] if self._has_absences else []
        return [*map(Positive, self._given), *absent]

    def _blockers(self, lane: int, level: int) -> list[BodyItem]:
        """Returns conditions below `level` that the entities in `lane` do not meet."""
        others = [claim for number, one in enumerate(self._lanes) if number != lane for claim in one[:level]]
        held = [*self._given, *self._lanes[lane][: level - 1]] if self._has_absences else []
        return [*map(Positive, [self._lacking, *others]), *map(Absent, held)]

    @property
    def _has_absences(self) -> bool:
        return self._features.negation and self._features.world is World.CLOSED

    def _denies(self, chance: float) -> bool:
        return self._features.negation and self._rng.random() < chance

    def _distractor(self) -> Rule:
        """Returns a fact or a rule that concludes a spare claim. It uses only earlier ones, so there is no cycle."""
        rng = self._rng
        place = rng.randrange(len(self._spare))
        if rng.random() < 0.4:
            return Rule(about(self._spare[place], rng.choice(self._entities)))
        earlier = [one._replace(negated=False) for one in self._spare[:place]]
        claims = [*earlier, *self._given, *(claim for lane in self._lanes for claim in lane)]
        subject: Term
        first = subject = rng.choice(self._entities) if rng.random() < 0.15 else SOMEONE
        body: list[BodyItem] = []
        for claim in rng.sample(claims, rng.choice([1, 1, 2, 2, 3])):
            literal = about(claim, subject)
            body.append(self._features.denial(literal) if self._denies(0.3 if body else 0.1) else Positive(literal))
            # An object may become the next subject, as in "If something chases the otter and the otter is red".
            subject = literal.args[-1] if len(literal.args) == 2 and rng.random() < 0.4 else first
        return Rule(about(self._spare[place], subject), tuple(body))
