import math
import statistics
from collections import Counter
from functools import partial
from graphlib import TopologicalSorter
from random import Random

import clingo
import pytest
from support import plain_simplelogic as plain

from sorites.errors import SoritesError
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import SAMPLERS, SPLITS, Balance, Settings
from sorites.problems.simplelogic.words import ADJECTIVES
from sorites.scoring.exact import ExactReasoner
from sorites.scoring.metrics import score

KINDS = {name: Settings((name,)) for name in SAMPLERS} | {
    "rp released": Settings(("rp",), released=True),
    "lp released": Settings(("lp",), released=True),
    "rp binomial": Settings(("rp",), fact_p=0.2, rule_p=0.5),
}
every_kind = pytest.mark.parametrize("settings", KINDS.values(), ids=KINDS)


def drawn(*names, count=700, seed=0, **settings):
    return list(Sampler(Settings(names, **settings)).examples(seed, count))


def content(example):
    facts, rules, query = example.puzzle
    return frozenset(facts), tuple(sorted((tuple(sorted(body)), head) for body, head in rules)), query


@every_kind
def test_labels_agree_with_clingo(settings):
    examples, control = list(Sampler(settings).examples(1, 350)), clingo.Control(["--warn=none"])
    for number, (facts, rules, query) in enumerate(example.puzzle for example in examples):
        clauses = [f"{head}({number}) :- {', '.join(f'{one}({number})' for one in body)}." for body, head in rules]
        control.add(
            "".join([*clauses, *(f"{one}({number})." for one in facts), f"yes({number}) :- {query}({number})."])
        )
    control.ground()
    with control.solve(yield_=True) as models:
        proved = {atom.arguments[0].number for atom in next(iter(models)).symbols(atoms=True) if atom.name == "yes"}
    assert proved == {number for number, example in enumerate(examples) if example.label}
    assert 0 < len(proved) < len(examples)


@every_kind
def test_examples_are_balanced_and_within_simplelogic(settings):
    examples = list(Sampler(settings).examples(2, 140))
    assert Counter(example.depth for example in examples) == dict.fromkeys(range(7), 20)
    for example in examples:
        facts, rules, _ = example.puzzle
        assert plain.label_and_depth(example.puzzle, 7) == (example.label, example.depth)
        assert 5 <= len(set(example.predicates)) == len(example.predicates) <= 30
        assert set(example.puzzle.words) <= set(example.predicates) <= set(ADJECTIVES)
        assert len(rules) <= 4 * len(example.predicates) and len(set(facts)) == len(facts)
        assert all(1 <= len(set(body)) == len(body) <= 3 for body, _ in rules)


@every_kind
def test_the_exact_prover_gives_each_gold_proof_from_the_english(settings):
    problems = [one.problem("p", settings.chain_limit) for one in Sampler(settings).examples(3, 21)]
    total = score(zip(problems, ExactReasoner().attempt(problems), strict=True)).total
    assert total.right_answers == total.right_proofs == total.right_depths == 21


def features(example):
    (facts, rules, query), count = example.puzzle, len(example.predicates)
    true = plain.rounds(facts, rules)
    return [
        *(count, len(facts), len(rules), len(rules) ** 2, len(true), example.label, example.depth, query in facts),
        *(example.label * example.depth, sum(len(body) for body, _ in rules) - 2 * len(rules)),
        sum(head in body for body, head in rules),
        sum(head in true for _, head in rules) / max(1, len(rules)),
        sum(all(one in true for one in body) for body, _ in rules) / max(1, len(rules)),
        len(rules) - len({(frozenset(body), head) for body, head in rules}),
        sum(bool(rules) and rules[0][1] == head for _, head in rules),
        ADJECTIVES.index(query),
    ]


def largest_gap(ours, theirs):
    """In standard errors, between the means of any feature."""
    gaps = []
    for one, other in zip(*(zip(*map(features, side), strict=True) for side in (ours, theirs)), strict=True):
        error = math.sqrt(statistics.pvariance(one) / len(one) + statistics.pvariance(other) / len(other))
        gaps.append(abs(statistics.fmean(one) - statistics.fmean(other)) / (error or 1e-9))
    return max(gaps)


def plainly_drawn(algorithm, count):
    """To depth 3, past which the plain search for failing branches is slow."""
    rng = Random(0)
    return [example for _ in range(count) if (example := plain.draw(rng, algorithm, limit=4)).depth < 4]


def unbalanced(name, **settings):
    return drawn(name, count=6000, depths=range(4), balance=Balance.NONE, **settings)


@pytest.mark.parametrize(
    ("name", "settings", "algorithm"),
    [
        ("rp", {}, plain.rule_priority),
        ("rp", {"released": True}, plain.released_rule_priority),
        ("rp", {"fact_p": 0.4, "rule_p": 0.3}, partial(plain.rule_priority, fact_p=0.4, rule_p=0.3)),
        ("lp", {}, plain.label_priority),
        ("lp", {"released": True}, plain.released_label_priority),
        ("lp-star", {}, plain.label_priority_star),
    ],
)
def test_the_distribution_is_the_plain_transcriptions(name, settings, algorithm):
    assert largest_gap(unbalanced(name, **settings), plainly_drawn(algorithm, 2500)) < 4


def test_that_comparison_tells_like_samplers_apart():
    assert largest_gap(unbalanced("rp", released=True), plainly_drawn(plain.rule_priority, 300)) > 4


@pytest.mark.slow
def test_balancing_changes_nothing_within_a_depth():
    assert largest_gap(drawn("lp-star", count=3500), plain.balanced(Random(0), plain.label_priority_star, 60)) < 4


def proof_trees(puzzle, goal, branch=()):
    """Counted up to 2, with no goal repeated on a branch."""
    if goal in branch:
        return 0
    bodies = {frozenset(body) for body, head in puzzle.rules if head == goal}
    ways = sum(math.prod(proof_trees(puzzle, one, (*branch, goal)) for one in body) for body in bodies)
    return min(2, (goal in puzzle.facts) + ways)


def test_lp2_is_disjoint_cycles_with_one_proof():
    for example in drawn("lp2"):
        rules = example.puzzle.rules
        assert sorted(head for _, head in rules) == sorted(one for (one,), _ in rules) == sorted(example.predicates)
        assert all(one != head for (one,), head in rules)
        assert proof_trees(example.puzzle, example.puzzle.query) == example.label


def test_lp3_has_alternative_proofs():
    derived = [one.puzzle for one in drawn("lp3") if one.label and one.depth]
    assert len(derived) > 200
    assert all(proof_trees(puzzle, puzzle.query) == 2 for puzzle in derived)


def test_lp4_has_abundant_rules_and_no_cycle():
    for example in drawn("lp4"):
        graph = TopologicalSorter()
        for body, head in example.puzzle.rules:
            graph.add(head, *body)
        graph.prepare()  # raises CycleError
        assert len(example.puzzle.rules) >= 2 * len(example.predicates)


def shape(puzzle, word):
    """Of the rules above and below a word."""
    below = [sorted(shape(puzzle, one) for one in body) for body, head in puzzle.rules if head == word]
    return [[[sum(word in body for body, _ in puzzle.rules)]], below]


def test_lp5_has_a_false_twin_for_each_true_predicate():
    for example in drawn("lp5", count=140, predicates=range(6, 21)):
        puzzle, true = example.puzzle, plain.rounds(*example.puzzle[:2])
        sides = [[word for word in example.predicates if (word in true) == label] for label in (True, False)]
        assert sorted(repr(shape(puzzle, word)) for word in sides[0]) == sorted(
            repr(shape(puzzle, word)) for word in sides[1]
        )
        assert all(len({word in true for word in (*body, head)}) == 1 for body, head in puzzle.rules)


def test_lp6_has_a_unique_proof():
    assert all(proof_trees(one.puzzle, one.puzzle.query) == one.label for one in drawn("lp6"))


def test_asking_for_more_only_adds_to_the_end():
    assert drawn("rp", count=2000)[:905] == drawn("rp", count=905)


def test_seeds_share_nothing():
    seen = [content(one) for seed in range(4) for one in drawn("rp", seed=seed) if one.puzzle.size > 1]
    assert len(set(seen)) == len(seen)


def test_one_seed_shares_nothing_between_settings():
    usual = set(map(content, drawn("rp")))
    for settings in ({"depths": range(4, 7)}, {"balance": Balance.BOTH}):
        assert not any(content(one) in usual for one in drawn("rp", **settings) if one.puzzle.size > 1)


def test_splits_never_overlap_even_where_problems_must_recur():
    tiny = {"depths": range(2), "predicates": range(5, 6), "max_sentences": 2, "words": ADJECTIVES[:6]}
    seen = {split: set() for split in SPLITS}
    for name, seed in (("rp", 0), ("lp", 1)):
        for split in SPLITS:
            seen[split].update(map(content, Sampler(Settings((name,), **tiny)).within(split).examples(seed, 1000)))
    assert all(50 < len(problems) < 1800 for problems in seen.values())
    assert len(set().union(*seen.values())) == sum(map(len, seen.values()))


def test_a_mixture_is_balanced_for_each_sampler():
    examples = drawn("rp", "lp", "lp", count=420, balance=Balance.BOTH)
    counts = Counter((one.sampler, one.depth, one.label) for one in examples)
    assert len(counts) == 28
    assert all(count == {"rp": 10, "lp": 20}[name] for (name, *_), count in counts.items())


def test_a_depth_out_of_reach_is_refused_or_left_out():
    settings = Settings(("lp2",), balance=Balance.BOTH)
    with pytest.raises(SoritesError, match="lp2 does not reach depth 0, 1 with both labels"):
        Sampler(settings)
    assert Sampler(settings, strict=False).depths == [2, 3, 4, 5, 6]
