"""Draws random theories that are sure to hold a proof, and a failure chain, of a given depth.

Both are planted first, so nothing is searched for and nothing can hang. A Markov chain then redraws one sentence at a
time, keeping each change that leaves the two depths as they are, until the planted shape no longer stands out.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from sorites.engine.model import Model
from sorites.logic import Absent, BodyItem, Literal, Positive, Rule, Term, Theory, Variable, World
from sorites.problems.samplers.vocabulary import WordClass, WordSupply
from sorites.prooftree.failure_chain import failure_chain

SOMEONE = Variable("X")
MOVES = 60


class Features(NamedTuple):
    world: World
    relations: bool = False
    negation: bool = False
    kinds: bool = False  # "is a poet", as well as "is tall"
    lengths: tuple[int, ...] = (2, 2, 2, 3, 3, 3, 4)  # of a rule, in literals; each entry is as likely
    share_named: float = 0.15  # of rules that are about one entity, and not about everyone
    roaming: float = 0  # the chance that a rule turns to an entity that it has not mentioned

    def denial(self, claim: Literal) -> BodyItem:
        return Absent(claim) if self.world is World.CLOSED else Positive(claim.complement())


class Size(NamedTuple):
    """Holds the ranges from which the size of each theory is drawn."""

    entities: range = range(2, 5)
    distractors: range = range(3, 13)  # sentences besides the planted ones
    spare_predicates: range = range(3, 5)  # besides one for each level of the planted proof; at least 3


def short_chain(model: Model, goal: Literal) -> list[int] | None:
    """Returns the failure chain of `goal`, or None if a small budget does not find it."""
    return failure_chain(model, goal, budget=300 + 4 * len(model.theory.rules))


def proof_depth(model: Model, goal: Literal) -> int | None:
    return model.sure[goal.signature][goal.row] if model.is_true(goal) else None


def drawn_words(
    rng: Random, words: WordSupply, features: Features, entities: range, predicates: range
) -> tuple[list[str], list[Literal]]:
    """Returns some entities, and the claims that can be made of someone, in a random order."""
    animal_chance = 0.8 if features.relations else 0.1
    part = WordClass.ANIMAL if rng.random() < animal_chance else WordClass.NAME
    names = [words.fresh(part) for _ in range(rng.choice(entities))]
    verbs = [words.fresh(WordClass.VERB) for _ in range(3 if features.relations else 0)]
    claims = [
        Literal(
            words.fresh(WordClass.KIND if features.kinds and rng.random() < 0.4 else WordClass.ADJECTIVE), (SOMEONE,)
        )
        for _ in range(rng.choice(predicates))
    ]
    claims += [Literal(verb, (SOMEONE, name)) for verb in verbs for name in names]
    rng.shuffle(claims)
    return names, claims


class SentenceSampler:
    """Draws facts and rules at random, from some entities and claims."""

    def __init__(self, rng: Random, features: Features, entities: list[str], claims: list[Literal]) -> None:
        self._rng, self._features, self.entities, self._claims = rng, features, entities, claims

    def fact(self) -> Rule:
        subject = self._rng.choice(self.entities)
        claim = about(self._rng.choice(self._claims), subject)
        return Rule(claim.complement() if self._denies(0.12) else claim)

    def rule(self) -> Rule:
        rng, features = self._rng, self._features
        subject: Term
        first = subject = rng.choice(self.entities) if rng.random() < features.share_named else SOMEONE
        body: list[BodyItem] = []
        claims = rng.sample(self._claims, min(rng.choice(features.lengths), len(self._claims)))
        for claim in claims[1:]:
            literal = about(claim, subject)
            is_negative = self._denies(0.3 if body else 0.1)
            body.append(features.denial(literal) if is_negative else Positive(literal))
            # An object may become the next subject, as in "If something chases the otter and the otter is red".
            subject = literal.args[-1] if len(literal.args) == 2 and rng.random() < 0.4 else first
            if features.roaming and rng.random() < features.roaming:
                subject = rng.choice(self.entities)
        head = about(claims[0], subject)
        return Rule(head.complement() if self._denies(0.12) else head, tuple(body))

    def _denies(self, chance: float) -> bool:
        return self._features.negation and self._rng.random() < chance


class TheorySampler(SentenceSampler):
    def __init__(self, rng: Random, words: WordSupply, features: Features, depth: int, size: Size) -> None:
        self._depth, self._size = depth, size
        predicates = range(depth + size.spare_predicates.start, depth + size.spare_predicates.stop)
        super().__init__(rng, features, *drawn_words(rng, words, features, size.entities, predicates))

    def rules(self) -> list[Rule]:
        """Returns the facts and rules of a theory that has no contradiction and nothing undefined."""
        rng = self._rng
        rules, proved, failing = self._planted()
        size = len(rules) + rng.choice(self._size.distractors)
        for _ in range(MOVES):
            place = len(rules) if len(rules) < size else rng.randrange(size)
            ruling = bool(rules[place].body) if place < len(rules) else rng.random() < 0.4
            drawn = self.rule() if ruling else self.fact()
            changed = [*rules[:place], drawn, *rules[place + 1 :]]
            if not is_among(drawn, rules) and self._holds(changed, proved, failing):
                rules = changed
        return rules

    def _planted(self) -> tuple[list[Rule], Literal, Literal]:
        """Returns a theory with one chain of rules, a goal that it proves and a goal that fails.

        The goals are about two entities that differ only in the fact that starts the chain.
        """
        rng, twins = self._rng, self._rng.sample(self.entities, 2)
        chain, (*given, denied) = self._claims[: self._depth + 1], self._claims[self._depth + 1 : self._depth + 4]
        rules = [Rule(about(chain[0], twins[0]))]
        rules += [Rule(about(claim, twin)) for claim in given for twin in twins]
        sides: list[BodyItem] = list(map(Positive, given))
        if self._features.negation:
            sides.append(self._features.denial(denied))
            if self._features.world is World.OPEN:
                rules += [Rule(about(denied, twin).complement()) for twin in twins]
        for level in range(self._depth):
            body: list[BodyItem] = [Positive(chain[level])]
            if rng.random() < 0.5:
                body.insert(rng.randint(0, 1), rng.choice(sides))
            rules.append(Rule(chain[level + 1], tuple(body)))
        return rules, about(chain[-1], twins[0]), about(chain[-1], twins[1])

    def _holds(self, rules: Sequence[Rule], proved: Literal, failing: Literal) -> bool:
        model = Model(Theory(rules, self._features.world))
        if proof_depth(model, proved) != self._depth or model.is_true(failing) or model.is_true(failing.complement()):
            return False
        chain = short_chain(model, failing) if is_settled(model) else None
        return chain is not None and len(chain) == self._depth


def is_settled(model: Model) -> bool:
    """Returns whether a theory has no contradiction and leaves nothing undefined."""
    for (predicate, arity, negated), relation in model.sure.items():
        opposite = model.sure.get((predicate, arity, False)) if negated else None
        if model.possible[predicate, arity, negated] is not relation:
            return False
        if opposite is not None and not relation.keys().isdisjoint(opposite):
            return False
    return True


def about(claim: Literal, subject: Term) -> Literal:
    return claim.at((subject, *claim.args[1:]))


def is_among(rule: Rule, rules: Sequence[Rule]) -> bool:
    return any(rule.head == other.head and set(rule.body) == set(other.body) for other in rules)
