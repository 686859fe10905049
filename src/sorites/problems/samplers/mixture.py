"""Draws problems in many wordings, so that a prover learns new ones and keeps those that it has.

Of SimpleLogic's samplers only RP is here. The others are kept for the audit, where they are a shift in distribution.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from random import Random
from typing import NamedTuple

from sorites.logic import Literal, Positive, Rule, Theory
from sorites.problems.paraphrases import Splicer
from sorites.problems.problem import Problem
from sorites.problems.samplers.everyday import Everyday, Reworded
from sorites.problems.samplers.ruletaker import RuleTakerSampler, Sample
from sorites.problems.samplers.vocabulary import WordClass
from sorites.problems.samplers.wording import as_written
from sorites.problems.simplelogic.puzzle import Example
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import Balance, Settings

# Everyday nouns whose plurals are irregular, or that a paraphrase may use for no more than "someone".
_AWKWARD_KINDS = ("man", "woman", "child", "human", "kid", "mouse", "goose", "wolf", "boy", "stranger")
_QUESTIONS_A_THEORY = 3
_MOST_SENTENCES = 32


class Twin(NamedTuple):
    """Holds a problem, and the plain wording of each of its sentences."""

    problem: Problem
    sentences: list[Reworded]


class Shares(NamedTuple):
    """Holds the weights with which each kind of theory is drawn."""

    everyday: float
    familiar: float
    paraphrased: float
    simple_logic: float


@dataclass(frozen=True)
class Mixture:
    shares: Shares
    depths: range = range(6)
    splicer: Splicer | None = None  # Without one, there are no paraphrases.

    @cached_property
    def _rule_priority(self) -> Sampler:
        return Sampler(Settings(("rp",), balance=Balance.BOTH, max_sentences=_MOST_SENTENCES), strict=False)

    def problems(self, seed: str) -> Iterator[Problem]:
        for number in count():
            yield from (twin.problem for twin in self.sample(f"{seed}-{number}"))

    def sample(self, name: str) -> list[Twin]:
        """Returns a few problems of one kind. `name` is the seed."""
        rng = Random(f"mixture {name}")
        shares = self.shares if self.splicer else self.shares._replace(paraphrased=0)
        (kind,) = rng.choices(shares._fields, shares)
        if kind == "simple_logic":
            limit, cells = self._rule_priority.settings.chain_limit, 2 * len(self._rule_priority.depths)
            examples = rng.sample(list(self._rule_priority.examples(name, cells)), _QUESTIONS_A_THEORY)
            return [_with_subjects(one, one.problem(f"rp-{name}-{n}", limit)) for n, one in enumerate(examples)]
        if kind == "paraphrased":
            sample = RuleTakerSampler(self.depths, varied=False, splicer=self.splicer, share_spliced=1).sample(name)
            problems = [problem for problem, _ in sample.questions[:_QUESTIONS_A_THEORY]]
            return [Twin(one, [Reworded(text, text) for text in one.sentences]) for one in problems]
        is_everyday = kind == "everyday"
        return _reworded(rng, RuleTakerSampler(self.depths, varied=is_everyday).sample(name), is_everyday)


def _with_subjects(example: Example, problem: Problem) -> Twin:
    """Returns a SimpleLogic problem beside rules that say whom they are about."""
    sentences = []
    for text, (conditions, conclusion) in zip(problem.sentences, example.puzzle.clauses, strict=True):
        plain = f"If something is {' and '.join(conditions)} then it is {conclusion}." if conditions else text
        sentences.append(Reworded(text, plain, " ".join([*conditions, conclusion])))
    return Twin(problem, sentences)


def _reworded(rng: Random, sample: Sample, is_everyday: bool) -> list[Twin]:
    kinds = [word for word, part in sample.parts.items() if part is WordClass.KIND and rng.random() < 0.15]
    renaming = dict(zip(kinds, rng.sample(_AWKWARD_KINDS, len(_AWKWARD_KINDS)), strict=False))
    parts = {renaming.get(word, word): part for word, part in sample.parts.items()}
    rules = _renamed_rules(sample.prover.theory, renaming)
    twins = []
    for problem, question in sample.questions[:_QUESTIONS_A_THEORY]:
        wording = Everyday(rng, parts, idiomatic=rng.random() < (0.2 if is_everyday else 0.4))
        sentences = [wording.reworded(rule) if is_everyday else wording.familiar(rule) for rule in rules]
        goal = _renamed(question.goal, renaming)
        asked = wording.statement(goal.complement() if question.denied else goal)
        twins.append(
            Twin(replace(problem, sentences=tuple(one.everyday for one in sentences), question=asked), sentences)
        )
    return twins


def _renamed(literal: Literal, renaming: Mapping[str, str]) -> Literal:
    return literal._replace(predicate=renaming.get(literal.key, literal.key))


def _renamed_rules(theory: Theory, renaming: Mapping[str, str]) -> list[Rule]:
    """Returns the theory's rules as they are written, in order, with some predicates renamed."""
    rules = []
    for rule in sorted(theory.rules, key=lambda rule: rule.sentence):
        body = tuple(Positive(_renamed(as_written(item), renaming)) for item in rule.body)
        rules.append(Rule(_renamed(rule.head, renaming), body))
    return rules
