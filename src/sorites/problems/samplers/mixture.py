"""Draws theories of many shapes and wordings, so that a prover learns new ones and keeps those that it has.

Of SimpleLogic's samplers only RP is here. The others are kept for the audit, where they are a shift in distribution.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from random import Random
from typing import NamedTuple

from sorites.engine.prover import Prover
from sorites.logic import FromSentence, Literal, Positive, Question, Rule, Theory, World
from sorites.problems.paraphrases import NoisySplicer, Paraphrases
from sorites.problems.problem import Problem
from sorites.problems.samplers.climbing import climbed, undermined
from sorites.problems.samplers.dials import Dials
from sorites.problems.samplers.everyday import Everyday, Idiomatic
from sorites.problems.samplers.lanes import Lanes
from sorites.problems.samplers.ruletaker import Goal, Sample, WordedTheory, goals_by_depth, put_in_order
from sorites.problems.samplers.theories import SOMEONE, Features, SentenceSampler, drawn_words
from sorites.problems.samplers.vocabulary import FavouringSupply, WordClass, WordSupply
from sorites.problems.samplers.wording import Templates, Wording
from sorites.problems.simplelogic.puzzle import Example
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import Balance, Settings
from sorites.prooftree.tree import chain_tree

# The bundled prover has tokens for these, and must learn that they can be predicates like any other word.
_RULETAKER_WORDS = {
    WordClass.ADJECTIVE: "big blue cold green kind nice red rough round young",
    WordClass.VERB: "like see",
}
# These either have tokens because paraphrases use them as padding, or have irregular plurals.
AWKWARD_WORDS = {
    WordClass.ADJECTIVE: "big blue certain cold fit fun green human in kind known likely little nice on pretty red rosy"
    " round sure true young",
    WordClass.KIND: "boy child fellow goose guy human kid man mouse stranger wolf woman",
    WordClass.VERB: "describe find have help know like love make manage meet notice play see tell touch wear work",
    WordClass.ANIMAL: "body dress edge eye face family figure hand heart kid man part shirt side stranger sun",
}
_MOST_SENTENCES = 32  # of an RP problem
_RP_THEORIES = 6  # Each has one question, and a theory of another kind has about this many.


class Shares(NamedTuple):
    """Holds the weights with which each kind of theory is drawn."""

    ruletaker: float  # in RuleTaker's sizes and words
    everyday: float  # of any size and shape, and mostly in everyday wording
    lanes: float  # as `sorites generate ruletaker` shapes them
    paraphrased: float
    simple_logic: float


class _Drawn(NamedTuple):
    rules: list[Rule]
    words: WordSupply
    wording: Wording


@dataclass(frozen=True)
class Mixture:
    shares: Shares
    depths: range = range(8)
    splicer: NoisySplicer | None = None  # Without one, theories like ParaRules' are in everyday wording.

    def problems(self, seed: str) -> Iterator[Problem]:
        for number in count():
            yield from (problem for sample in self.samples(f"{seed}-{number}") for problem, _ in sample.questions)

    def samples(self, name: str) -> list[Sample]:
        """Returns a few questions, about one theory or several of one kind. `name` is the seed."""
        rng = Random(f"mixture {name}")
        kinds: list[Callable[[Random], _Drawn] | None]
        kinds = [self._ruletaker, self._everyday, self._lanes, self._paraphrased, None]
        (draw,) = rng.choices(kinds, self.shares)
        if draw is None:
            return self._simple_logic(rng, name)
        rules, words, wording = draw(rng)
        worded = WordedTheory(name, wording, rules, World.CLOSED)
        return [Sample(worded.prover, words.parts, worded.questions(rng, self._goals(rng, worded.prover, words)))]

    def _goals(self, rng: Random, prover: Prover, words: WordSupply) -> list[Goal]:
        proved, failed = goals_by_depth(rng, prover, self.depths)
        goals = [*proved.values(), *failed.values()]
        if 0 in self.depths and rng.random() < 0.15:  # People also ask about what a rulebook never mentions.
            unmentioned = words.fresh(rng.choice([WordClass.ADJECTIVE, WordClass.KIND]))
            goals.append((Literal(unmentioned, (rng.choice(sorted(prover.theory.entities)),)), chain_tree([])))
        return rng.sample(goals, len(goals))

    def _depth(self, rng: Random, usual: Sequence[int]) -> int:
        return max(self.depths[0], min(rng.choice(usual), self.depths[-1]))

    def _ruletaker(self, rng: Random) -> _Drawn:
        relations, negation = rng.random() < 0.55, rng.random() < 0.55
        features = Features(World.CLOSED, relations, negation, lengths=(2, 3), roaming=0.05 * relations)
        words = FavouringSupply(rng, _RULETAKER_WORDS, rng.choice([0.2, 0.7, 0.7, 1]))
        predicates = range(5, 6) if relations else range(7, 8)
        sentences = SentenceSampler(rng, features, *drawn_words(rng, words, features, range(4, 5), predicates))
        depth = self._depth(rng, [3, 5, 5, 5, 5, 6])
        rules = climbed(rng, sentences, rng.randint(7, 17), max(depth, rng.choice([6, 7, 8, 8, 9, 9, 9])), depth)
        if rng.random() < 0.4:
            rules = undermined(rules)
        rng.shuffle(rules)
        rules.sort(key=_by_subject)
        return _Drawn(rules, words, Idiomatic(rng, words.parts, varied=False, share_idioms=rng.choice([0, 0, 0.1])))

    def _everyday(self, rng: Random) -> _Drawn:
        named = rng.choice([0, 0, 0.15, 0.15, 0.5, 1])
        features = Features(
            World.CLOSED,
            relations=rng.random() < 0.45,
            negation=rng.random() < 0.6,
            kinds=rng.random() < 0.8,
            lengths=rng.choice([(2,), (2, 2, 3), (2, 2, 3, 3, 4), (2, 2, 3, 3, 4), (2, 3, 3, 4, 4, 5)]),
            share_named=named,
            roaming=named / 2,
        )
        words = FavouringSupply(rng, AWKWARD_WORDS, rng.choice([0, 0.15, 0.4]))
        depth = self._depth(rng, [1, 1, 2, 3, 3, 4, 5, 5, 6, 7])
        predicates = range(depth + 2, 2 * depth + 6)
        entities = range(1 + features.relations, rng.choice([3, 5, 7]))
        sentences = SentenceSampler(rng, features, *drawn_words(rng, words, features, entities, predicates))
        count = rng.randint(max(depth, 1), min(3 * depth + 3, 18))
        rules = climbed(rng, sentences, rng.randint(1, count + 2), count, depth)
        if rng.random() < 0.3:
            rules = undermined(rules)
        put_in_order(rng, rules)
        idioms = rng.choice([0, 0, 0.3, 0.5])
        if rng.random() < 0.2 + 0.4 * named:
            return _Drawn(rules, words, Idiomatic(rng, words.parts, varied=False, share_idioms=idioms))
        return _Drawn(rules, words, Everyday(rng, words.parts, idioms))

    def _lanes(self, rng: Random) -> _Drawn:
        features = Features(World.CLOSED, rng.random() < 0.5, rng.random() < 0.5, kinds=rng.random() < 0.8)
        words = FavouringSupply(rng, AWKWARD_WORDS, rng.choice([0, 0, 0.15]))
        dials = Dials(distractors=range(4, 15), entities=range(2, 5))
        rules = Lanes(rng, words, features, dials, self._depth(rng, [2, 3, 4, 4, 5, 5, 5, 6]), 2).rules()
        put_in_order(rng, rules)
        is_everyday = rng.random() < 0.4
        wording = Everyday(rng, words.parts, 0) if is_everyday else Templates(rng, words.parts, features.kinds)
        return _Drawn(rules, words, wording)

    def _paraphrased(self, rng: Random) -> _Drawn:
        features = Features(World.CLOSED, lengths=(2, 3, 3, 3, 3, 4, 4, 4, 4, 4), share_named=0)
        attributes = {WordClass.ADJECTIVE: " ".join(self.splicer.attributes if self.splicer else ())}
        words = FavouringSupply(rng, attributes, rng.choice([1, 1, 1, 0.4]))
        names = [words.fresh(WordClass.NAME) for _ in range(rng.choice([2, 3, 3, 4, 4, 4]))]
        claims = [Literal(words.fresh(WordClass.ADJECTIVE), (SOMEONE,)) for _ in range(10)]
        sentences = SentenceSampler(rng, features, names, claims)
        rules = climbed(rng, sentences, 5 * len(names), 7, self._depth(rng, [2, 3, 3, 3, 4]))
        if self.splicer is None:
            rules.sort(key=_by_subject)
            return _Drawn(rules, words, Everyday(rng, words.parts, 0, share_joined=1))
        plain = Templates(rng, words.parts, varied=False)
        return _Drawn(rules, words, Paraphrases(rng, self.splicer, plain, shuffled=rng.random() < 0.6))

    @cached_property
    def _rule_priority(self) -> list[Sampler]:
        """The paper's RP, and the one that its authors released."""
        depths = range(min(self.depths[0], 6), min(self.depths[-1], 6) + 1)
        return [
            Sampler(Settings(("rp",), depths, Balance.BOTH, max_sentences=_MOST_SENTENCES, released=released), False)
            for released in (False, True)
        ]

    def _simple_logic(self, rng: Random, name: str) -> list[Sample]:
        sampler = rng.choice(self._rule_priority).within("train")
        examples = list(sampler.examples(name, 2 * len(sampler.depths)))[:_RP_THEORIES]
        limit = sampler.settings.chain_limit
        return [_as_sample(one, one.problem(f"rp-{name}-{number}", limit)) for number, one in enumerate(examples)]


def _by_subject(rule: Rule) -> tuple[bool, str]:
    """Orders the facts by their subjects, and puts the rules after them."""
    return bool(rule.body), "" if rule.body else str(rule.head.args[0])


def _as_sample(example: Example, problem: Problem) -> Sample:
    """Returns a SimpleLogic problem with its logic, from which hints can be made."""
    rules = []
    for number, (conditions, conclusion) in enumerate(example.puzzle.clauses, 1):
        subject = (SOMEONE if conditions else "Alice",)
        body = tuple(Positive(Literal(condition, subject)) for condition in conditions)
        rules.append(Rule(Literal(conclusion, subject), body)._replace(origin=FromSentence(number)))
    question = Question(Literal(example.puzzle.query, ("Alice",)), denied=False)
    parts = dict.fromkeys(example.puzzle.words, WordClass.ADJECTIVE) | {"Alice": WordClass.NAME}
    return Sample(Prover(Theory(rules, World.CLOSED)), parts, [(problem, question)])
