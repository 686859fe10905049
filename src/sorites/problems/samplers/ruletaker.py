"""Samples RuleTaker-like problems to train provers on, with gold proofs from the exact prover.

Its theories have cycles and many questions each, which suits learning to write proofs. Counts of facts hint at their
answers, so problems that are exported or graded come from `lanes` instead.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import NamedTuple

from sorites.engine.prover import Prover
from sorites.logic import FromSentence, Literal, Positive, Question, Rule, Theory, World
from sorites.problems.paraphrases import Paraphrases, Splicer
from sorites.problems.problem import Problem
from sorites.problems.samplers.theories import Features, Size, TheorySampler, proof_depth, short_chain
from sorites.problems.samplers.vocabulary import WordClass, WordSupply
from sorites.problems.samplers.wording import Templates, Wording
from sorites.prooftree.tree import Tree, chain_tree, derivation_tree

_NODES_A_LEVEL = 20  # written as a tree, a proof that reuses lemmas can be exponentially long
_SHARE_SPLICED = 0.45  # of theories, if there is a splicer

Goal = tuple[Literal, Tree]  # a claim, with its proof or its failure chain


class Sample(NamedTuple):
    """Holds the questions about one theory, in English and as logic, with the theory's prover and words."""

    prover: Prover
    parts: Mapping[str, WordClass]
    questions: list[tuple[Problem, Question]]


@dataclass(frozen=True)
class RuleTakerSampler:
    """Samples theories and questions about them. An option left at None is drawn anew for each theory."""

    depths: range = range(6)
    relations: bool | None = None
    negation: bool | None = None
    varied: bool | None = None
    world: World = World.CLOSED
    splicer: Splicer | None = None  # if given, it words some of the theories
    size: Size = field(default_factory=Size)

    def problems(self, seed: int | str) -> Iterator[Problem]:
        for number in count():
            yield from (problem for problem, _ in self.sample(f"{seed}-{number}").questions)

    def sample(self, name: str) -> Sample:
        """Returns a theory with provable and unprovable questions of the depths that it reaches. `name` is the seed."""
        rng = Random(f"ruletaker {name}")
        relations, negation, varied = (
            rng.random() < 0.5 if option is None else option for option in (self.relations, self.negation, self.varied)
        )
        splicer = self.splicer if self.splicer and rng.random() < _SHARE_SPLICED else None
        features = Features(self.world) if splicer else Features(self.world, relations, negation, kinds=varied)
        words = WordSupply(rng, share_invented=rng.choice([0, 0, 0.3, 1]))
        rules = TheorySampler(rng, words, features, self.depths[-1], self.size).rules()
        if self.world is World.OPEN and self.negation is not False:
            rules = with_signs_drawn(rng, rules)
        put_in_order(rng, rules)
        templates = Templates(rng, words.parts, varied)
        wording: Wording = Paraphrases(rng, splicer, templates) if splicer else templates
        worded = WordedTheory(name, wording, rules, self.world)
        proved, failed = goals_by_depth(rng, worded.prover, self.depths)
        # Goals are chosen in pairs, so that a problem's depth says nothing of whether it is provable.
        chosen = [found[depth] for depth in proved if depth in failed for found in (proved, failed)]
        if self.world is World.OPEN:  # Here, pairing would favour the claims that are proved without "not".
            chosen = [*proved.values(), *failed.values()]
        return Sample(worded.prover, words.parts, worded.questions(rng, rng.sample(chosen, len(chosen))))


class WordedTheory:
    """Holds a theory in English, with a prover that cites its sentences."""

    def __init__(self, name: str, wording: Wording, rules: Sequence[Rule], world: World) -> None:
        self._name, self._wording, self._world = name, wording, world
        written = wording.sentences(rules)
        numbered = [
            rule._replace(origin=FromSentence(number)) for number, (_, said) in enumerate(written, 1) for rule in said
        ]
        self.prover, self._sentences = Prover(Theory(numbered, world)), tuple(text for text, _ in written)

    def questions(self, rng: Random, goals: Sequence[Goal]) -> list[tuple[Problem, Question]]:
        """Returns a question for each goal, which half of the time denies it."""
        questions = []
        for number, (goal, tree) in enumerate(goals, 1):
            question = Question(goal, denied=rng.random() < 0.5)
            answer, name = self.prover.answer(question).answer, f"ruletaker-{self._name}-{number}"
            text = self._wording.statement(goal.complement() if question.denied else goal)
            problem = Problem(name, self._sentences, text, self._world, answer, tree.height - 1, (tree,), True, True)
            questions.append((problem, question))
        return questions


def put_in_order(rng: Random, rules: list[Rule]) -> None:
    """Shuffles a theory, and more often than not then puts its facts first."""
    rng.shuffle(rules)
    if rng.random() < 0.7:
        rules.sort(key=lambda rule: bool(rule.body))


def goals_by_depth(rng: Random, prover: Prover, depths: range) -> tuple[dict[int, Goal], dict[int, Goal]]:
    """Returns a goal that is proved at each depth that has one, and likewise a goal that fails."""
    model, theory = prover.model, prover.theory
    claims = {literal.at(literal.args[1:])._replace(negated=False) for r in theory.rules for literal in r.literals}
    goals = [claim.at((entity, *claim.args)) for claim in sorted(claims) for entity in sorted(theory.entities)]
    rng.shuffle(goals)
    proved: dict[int, Goal] = {}
    failed: dict[int, Goal] = {}
    for goal in goals:
        side = goal.complement() if model.is_true(goal.complement()) else goal
        depth = proof_depth(model, side)
        if depth is None:
            chain = short_chain(model, goal) if len(failed) < len(depths) else None
            if chain is not None and len(chain) in depths:
                failed.setdefault(len(chain), (goal, chain_tree(chain)))
        elif depth in depths and depth not in proved:
            tree = derivation_tree(prover.certify([side]))
            if tree is not None and tree.size <= _NODES_A_LEVEL * (depth + 1):
                proved[depth] = goal, tree
    return proved, failed


def with_signs_drawn(rng: Random, rules: list[Rule]) -> list[Rule]:
    """Swaps about half of the predicates with their negations, so that a question with "not" can be true."""
    predicates = sorted({literal.key for rule in rules for literal in rule.literals})
    traded = {predicate for predicate in predicates if rng.random() < 0.5}

    def signed(literal: Literal) -> Literal:
        return literal.complement() if literal.predicate in traded else literal

    return [Rule(signed(rule.head), tuple(Positive(signed(one.literal)) for one in rule.body)) for rule in rules]
