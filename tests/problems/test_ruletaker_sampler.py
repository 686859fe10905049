import json
from collections import Counter
from itertools import islice

import pytest
from support.command import sorites
from support.programs import reference_for

from sorites import generate
from sorites.logic import World
from sorites.problems.formats import load
from sorites.problems.paraphrases import Splicer, Template
from sorites.problems.samplers.ruletaker import RuleTakerSampler
from sorites.scoring.exact import ExactReasoner


def some(count, seed=0, **options):
    return list(islice(RuleTakerSampler(**options).problems(seed), count))


@pytest.mark.parametrize("world", World)
def test_the_english_gives_the_gold_answer_and_proof(world):
    problems = some(600, world=world)
    for problem, attempt in zip(problems, ExactReasoner().attempt(problems), strict=True):
        assert (attempt.answer, attempt.tree) == (problem.answer, problem.proofs[0]), problem


@pytest.mark.parametrize("world", World)
def test_labels_and_depths_agree_with_naive_grounding(world):
    for number in range(30):
        sample = RuleTakerSampler(world=world).sample(str(number))
        reference = reference_for(sample.prover.theory)
        sure = reference.true
        for problem, (goal, _, _) in sample.questions:
            expected = reference.answer(goal)
            if " not " in problem.question:
                expected = {"true": "false", "false": "true"}.get(expected, expected)
            assert problem.answer == expected
            assert sure.get(goal, sure.get(goal.complement(), problem.depth)) == problem.depth


@pytest.mark.parametrize("depth", [0, 1, 7, 20, 60])
def test_any_depth_is_reached(depth):
    problems = some(6, depths=range(depth, depth + 1))
    assert {attempt.tree.height - 1 for attempt in ExactReasoner().attempt(problems)} == {depth}


def test_neither_depth_nor_polarity_gives_the_label_away():
    problems = some(1500)
    counts = Counter((problem.depth, " not " in problem.question, problem.answer) for problem in problems)
    assert len(counts) == 6 * 2 * 2
    assert min(counts.values()) > 0.6 * len(problems) / len(counts)


def test_features_can_be_turned_off_and_on():
    def text(**options):
        return " ".join(sentence for problem in some(100, **options) for sentence in problem.sentences)

    def arities(**options):
        theories = [RuleTakerSampler(**options).sample(str(number)).prover.theory for number in range(5)]
        return {len(rule.head.args) for theory in theories for rule in theory.rules}

    assert (" not " in text(negation=False), " not " in text(negation=True)) == (False, True)
    assert ("Every " in text(varied=False), "Every " in text(varied=True)) == (False, True)
    assert (arities(relations=False), arities(relations=True)) == ({1}, {1, 2})


def test_paraphrases_word_some_theories_and_keep_their_logic():
    splicer = Splicer(
        [
            Template("Zed seems calm, and wise too.", "Zed", ("calm", "wise")),
            Template("A calm soul turns wise.", "", ("calm", "wise")),
        ]
    )
    worded = 0
    for number in range(20):
        sample = RuleTakerSampler(splicer=splicer).sample(str(number))
        for rule in sample.prover.theory.rules:
            text = sample.questions[0][0].sentences[rule.sentence - 1]
            if " soul " in text:
                worded += 1
                assert text.endswith(f" {rule.positive[0].predicate} soul turns {rule.head.predicate}.")
            if " seems " in text:
                assert text.startswith((f"{rule.head.args[0]} ", f"The {rule.head.args[0]} "))
                assert rule.head.predicate in text
    assert worded > 10


def test_seeds_share_no_theory():
    first, second = ({problem.sentences for problem in some(200, seed)} for seed in (1, 2))
    assert first.isdisjoint(second)


def test_the_command_writes_the_same_file_each_time(tmp_path):
    for name in ("a.jsonl.gz", "b.jsonl.gz"):
        assert sorites("generate", "ruletaker", "-n", 40, "--seed", 3, "-o", tmp_path / name).returncode == 0
    assert (tmp_path / "a.jsonl.gz").read_bytes() == (tmp_path / "b.jsonl.gz").read_bytes()
    written = [(problem.id, problem.question) for problem in load(str(tmp_path / "a.jsonl.gz"))]
    assert written == [(row["id"], row["question"]) for row in generate("ruletaker", 40, seed=3)]
    assert json.loads(sorites("eval", tmp_path / "a.jsonl.gz", "--json").stdout)["proof_accuracy"] == 1


@pytest.mark.parametrize("arguments", [("--depth", "5-2"), ("-o", "missing/x.jsonl"), ("-o", "."), ("-o", "x.csv")])
def test_a_bad_request_writes_nothing(tmp_path, arguments):
    result = sorites("generate", "ruletaker", "-n", 2, *arguments, cwd=tmp_path)
    assert (result.returncode, "Traceback" in result.stderr, list(tmp_path.iterdir())) == (2, False, [])


def test_a_row_says_which_world_it_was_drawn_for():
    closed, opened = (next(generate(count=1, depths=range(1, 2), world=world)) for world in ("closed", "open"))
    assert closed["generator"]["world"] == "closed"
    assert opened["generator"] == closed["generator"] | {"world": "open"}
