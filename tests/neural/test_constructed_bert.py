import json
import shutil
from dataclasses import replace

import pytest
import torch
from support.command import invoke
from transformers import AutoTokenizer, BertConfig, BertForSequenceClassification

import sorites
from sorites.logic import World
from sorites.neural.classifier.construction import signatures
from sorites.neural.classifier.inference import Classifier
from sorites.problems.simplelogic.puzzle import Puzzle
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import SAMPLERS, Balance, Settings
from sorites.problems.simplelogic.words import ADJECTIVES


def constructed(factory, *options):
    folder = factory.mktemp("bert") / "model"
    invoke("construct", "-o", folder, *options)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    yield from constructed(tmp_path_factory)


@pytest.fixture(scope="module")
def shallow(tmp_path_factory):
    """Four layers, with some more words."""
    words = tmp_path_factory.mktemp("words") / "words.txt"
    words.write_text("\n".join([*ADJECTIVES, "well-read", "naïve", "红", "大"]))
    yield from constructed(tmp_path_factory, "--layers", 4, "--seed", 5, "--vocab", words)


def chain(depth):
    rules = [([ADJECTIVES[step]], ADJECTIVES[step + 1]) for step in reversed(range(depth))]
    return Puzzle([ADJECTIVES[0]], rules, ADJECTIVES[depth])


def answers(folder, puzzles):
    return [attempt.answer for attempt in Classifier.load(folder).attempt(puzzles)]


def test_stock_transformers_runs_it_from_plain_text(base):
    model, tokenizer = BertForSequenceClassification.from_pretrained(base), AutoTokenizer.from_pretrained(base)
    shape = "hidden_size num_hidden_layers num_attention_heads intermediate_size hidden_act layer_norm_eps".split()
    assert all(getattr(model.config, name) == getattr(BertConfig(), name) for name in shape)
    text = "If bold and sly, witty. Alice is bold. If bold, sly. witty and grim, vain."
    for query, label in (("witty", "true"), ("vain", "false"), ("neat", "false")):
        for parts in ([text, f"Alice is {query}."], [f"{text} Query: Alice is {query}?"]):
            with torch.no_grad():
                chances = model(**tokenizer(*parts, return_tensors="pt")).logits[0].softmax(0)
            assert chances[model.config.label2id[label]] > 0.999


@pytest.mark.slow
def test_it_solves_every_sampler_at_depth_ten(base):
    settings = [Settings((name,), range(10, 11), Balance.BOTH) for name in SAMPLERS if name != "rp"]
    settings.append(Settings(("rp",), range(10, 11), Balance.BOTH, fact_p=0.05))
    examples = [example for one in settings for example in Sampler(one).examples(0, 2)]
    assert answers(base, [one.puzzle for one in examples]) == [one.answer for one in examples]


def test_n_layers_solve_depth_n_minus_two_and_no_more(base, shallow):
    assert answers(base, [chain(10), chain(11)]) == ["true", "false"]
    assert answers(shallow, [chain(depth) for depth in range(5)]) == ["true"] * 3 + ["false"] * 2


def test_eval_scores_it_without_proofs(shallow, tmp_path):
    mixed = [part for name in SAMPLERS for part in ("--mix", name)]
    invoke("generate", "rp", *mixed, "-n", 54, "--depth", "0-2", "--max-sentences", 40, "-o", tmp_path / "a.jsonl")
    report = json.loads(invoke("eval", tmp_path / "a.jsonl", "--prover", shallow, "--json").stdout)
    assert (report["questions"], report["answer_accuracy"], report["proof_accuracy"]) == (54, 1, None)


def test_the_longest_problem_fits_and_the_shortest_is_answered(shallow):
    facts, (hidden, derived, other) = ADJECTIVES[:30], ADJECTIVES[30:33]
    blocked = [([facts[0], hidden, facts[1]], other)] * 119
    longest = Puzzle(facts, [*blocked, (facts[-3:], derived)], derived)
    puzzles = [longest, longest._replace(query=other), Puzzle([], [], hidden), Puzzle([], [([other], other)], other)]
    assert answers(shallow, puzzles) == ["true", "false", "false", "false"]


def test_the_trace_shows_what_each_layer_has_proved(shallow, tmp_path):
    (tmp_path / "book.txt").write_text(
        "If well-read, naïve. If bold, well-read. Alice is bold. If naïve, sly.", "utf-8"
    )
    questions = ["Is Alice naïve?", "Alice is sly."]
    result = invoke("prove", tmp_path / "book.txt", *questions, "--prover", shallow, "--json")
    right, too_deep = map(json.loads, result.stdout.splitlines())
    assert right["trace"][:3] == [
        "true after layer 1: bold",
        "true after layer 2: bold, well-read",
        "true after layer 3: bold, well-read, naïve",
    ]
    assert (right["answer"], right["status"], right["checked"], right["proof"]) == ("true", "unchecked", False, [])
    assert (too_deep["answer"], too_deep["status"], too_deep["proposed_answer"]) == ("unknown", "rejected", "false")
    assert "A classifier gives no proof" in str(sorites.read("Alice is sly.", prover=shallow).prove("Alice is sly."))


def test_what_it_cannot_read_is_refused(shallow):
    plain = chain(1).problem("p", "true", 1, 2)
    refused = {
        "'purple' is not in this model's vocabulary": replace(plain, question="Alice is purple."),
        "'红大' is not in": replace(plain, sentences=("Alice is 红大.",)),
        "'bold-sly' is not in": replace(plain, sentences=("Alice is bold-sly.",)),
        "1,287 tokens, and this model takes 1,280": replace(plain, sentences=("Alice is bold.",) * 320),
        "not 'If bold and sly and neat and vain, grim.'": replace(
            plain, sentences=("If bold and sly and neat and vain, grim.",)
        ),
        "not 'Alice is bold and sly.'": replace(plain, sentences=("Alice is bold and sly.",)),
        "not 'If and, bold.'": replace(plain, sentences=("If and, bold.",)),
        "not 'If bold, sly.'": replace(plain, sentences=("If bold, sly.",), question="If bold, sly."),
        "open world": replace(plain, world=World.OPEN),
    }
    for reason, attempt in zip(refused, Classifier.load(shallow).attempt(list(refused.values())), strict=True):
        assert attempt.answer is None and reason in attempt.refusal


def test_signatures_are_seeded_and_apart():
    vectors = signatures(2000, 1)
    overlaps = vectors @ vectors.T
    assert torch.allclose(overlaps.diag(), torch.ones(2000, dtype=torch.float64))
    assert overlaps.fill_diagonal_(0).max() < 0.5
    assert torch.equal(vectors[:9], signatures(9, 1)) and not torch.equal(vectors[:9], signatures(9, 2))
