import json
import os
import random
import signal
import subprocess
import sys
import time

import pytest
import torch
from safetensors.torch import load_file
from support.command import invoke, sorites
from typer.testing import CliRunner

from sorites.app.cli import application
from sorites.errors import SoritesError
from sorites.logic import Answer, World
from sorites.neural.prover.inference import Decoding
from sorites.neural.prover.model import Card, Format
from sorites.neural.training import mini
from sorites.neural.training.batches import batches
from sorites.neural.training.hints import NEVER, Hinter
from sorites.neural.training.prover_data import GeneratedSource, stage_examples
from sorites.neural.training.prover_task import ProverTask
from sorites.problems.problem import Problem
from sorites.problems.samplers.ruletaker import RuleTakerSampler
from sorites.prooftree.codec import decode
from sorites.scoring.reasoner import Attempt

FORM = Format(mini.new_text(), mini.CARD)
TINY = "--width 16 --repeats 1 --batch-size 4 --depth 0-1 --dev-limit 3 --max-tokens 256"


def train(folder, options):
    invoke("train", "prover", "-o", folder, *options.split())
    return log(folder)


def log(folder):
    return json.loads((folder / "training.json").read_text())


def shallow_problems(path, count, seed, avoiding=()):
    """Three sentences in any order, and a question that a fact, or a rule and a fact, settle."""
    rng, made = random.Random(seed), {}
    while len(made) < count:
        first, second, third = rng.sample("big blue cold green kind nice".split(), 3)
        known, other, rule = f"Bob is {first}.", f"Bob is {second}.", f"{first} people are {third}.".capitalize()
        sentences = rng.sample([known, other, rule], 3)
        at = {sentence: f"sent{number}" for number, sentence in enumerate(sentences, 1)}
        question, proof = rng.choice(
            [(known, at[known]), (other, at[other]), (f"Bob is {third}.", f"{at[rule]}({at[known]})")]
        )
        denied = rng.random() < 0.5
        problem = {
            "sentences": sentences,
            "question": question.replace("is ", "is not ") if denied else question,
            "answer": not denied,
            "proof": f"(hypothesis({proof}))",
        }
        if frozenset(sentences) not in avoiding:
            made[json.dumps(problem)] = frozenset(sentences)
    path.write_text("\n".join(made))
    return set(made.values())


@pytest.fixture
def data(tmp_path):
    held_out = shallow_problems(tmp_path / "dev", 20, 0)
    shallow_problems(tmp_path / "train", 1200, 1, avoiding=held_out)
    return f"--data {tmp_path / 'train'} --dev {tmp_path / 'dev'}"


@pytest.mark.slow
def test_a_tiny_model_learns_to_prove_held_out_problems(tmp_path, data):
    size = "--width 48 --repeats 1 --max-tokens 64"
    run = train(tmp_path / "model", f"{data} {size} --batch-size 32 --steps 900 --learning-rate 0.003")
    assert run["history"][0]["proof_accuracy"] < 0.3
    report = json.loads(sorites("eval", tmp_path / "dev", "--prover", tmp_path / "model", "--json").stdout)
    assert min(report["proof_accuracy"], report["answer_accuracy"]) > 0.9


@pytest.fixture(scope="module")
def small_t5(tmp_path_factory):
    """A stock checkpoint with dropout and a subword tokenizer, as a pretrained one has."""
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
    from transformers import PreTrainedTokenizerFast, T5Config, T5ForConditionalGeneration

    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(), decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        special_tokens=["<pad>", "</s>"], initial_alphabet=pre_tokenizers.ByteLevel.alphabet()
    )
    tokenizer.train_from_iterator(["( hypothesis sent ) NAF FAIL Bob is people are"], trainer)
    folder = tmp_path_factory.mktemp("t5")
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token="</s>", pad_token="<pad>").save_pretrained(folder)
    sizes = {"d_model": 16, "d_kv": 4, "d_ff": 32, "num_layers": 1, "num_heads": 2, "decoder_start_token_id": 0}
    T5ForConditionalGeneration(T5Config(vocab_size=tokenizer.get_vocab_size(), **sizes)).save_pretrained(folder)
    return folder


def same_checkpoints(one, other):
    first, second = (load_file(folder / "checkpoint.safetensors") for folder in (one, other))
    return first.keys() == second.keys() and all(torch.equal(first[name], second[name]) for name in first)


def test_a_killed_run_resumes_to_the_same_weights(tmp_path, data, small_t5):
    options = f"--preset paper --model {small_t5} {data} --samples 50 --dev-limit 2 --beams 2 --max-tokens 128"
    options += " --batch-size 4 --steps 120 --validate-every 25 --patience 0"
    whole = train(tmp_path / "whole", options)

    folder = tmp_path / "killed"
    process = subprocess.Popen([sys.executable, "-m", "sorites", "train", "prover", "-o", folder, *options.split()])
    while process.poll() is None and not ((folder / "training.json").exists() and log(folder)["step"]):
        time.sleep(0.01)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert 0 < log(folder)["step"] < 120
    assert not same_checkpoints(folder, tmp_path / "whole")

    assert train(folder, options) == whole
    assert same_checkpoints(folder, tmp_path / "whole")


def test_a_run_that_is_out_of_time_resumes_with_its_hints_and_optimizers(tmp_path):
    train(tmp_path / "whole", f"{TINY} --steps 3")
    assert train(tmp_path / "cut", f"{TINY} --steps 3 --minutes 0")["step"] == 1
    train(tmp_path / "cut", f"{TINY} --steps 3")
    assert same_checkpoints(tmp_path / "cut", tmp_path / "whole")


@pytest.mark.slow
def test_two_processes_train_one_model(tmp_path):
    launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node", "2", "-m", "sorites"]
    options = f"{TINY} --steps 4 --accumulate 2".split()
    result = subprocess.run(
        [*launcher, "train", "prover", "-o", tmp_path, *options],
        capture_output=True,
        text=True,
        timeout=300,
        env={**os.environ, "CUDA_VISIBLE_DEVICES": ""},
        check=False,
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("holds the best model") == 1
    assert (log(tmp_path)["step"], log(tmp_path)["settings"]["processes"]) == (4, 2)


def test_processes_draw_different_batches_and_workers_change_none():
    source = GeneratedSource(RuleTakerSampler(range(2)), FORM, hinted=False)

    def drawn(rank, workers):
        return list(batches(source, 0, 2, range(10, 20), rank, 2, workers))

    assert drawn(0, 0) == drawn(0, 2) != drawn(1, 0)


def test_training_stops_when_validation_does_not_gain(tmp_path):
    assert train(tmp_path, f"{TINY} --steps 50 --learning-rate 0 --validate-every 2 --patience 2")["step"] == 4


@pytest.mark.parametrize(
    "options",
    [
        "--no-hypothesis",
        "--notation polish",
        "--growth node",
        "--growth whole",
        "--notation polish --growth node",
        "--notation polish --growth whole",
        "--world open --max-sentences 64",
    ],
)
def test_each_variant_trains_and_loads(tmp_path, options):
    train(tmp_path, f"{TINY} --steps 1 --dev-limit 1 {options}")
    card = Card.load(tmp_path)
    expected = ("polish" in options, "--growth" in options, "--no-" not in options, "open" in options)
    scheme = card.scheme
    assert (scheme.notation == "polish", scheme.growth != "layer", scheme.hypothesis, card.world == "open") == expected
    book, world = "Bob is big. " * (40 if "64" in options else 1), card.world
    arguments = ["prove", "-", "Bob is big.", "--prover", str(tmp_path), "--world", world, "--json", "--max-steps", "1"]
    assert json.loads(CliRunner().invoke(application(), arguments, input=book).stdout)["trace"][0] == "(hypothesis)"


def test_fine_tuning_starts_from_the_bundled_weights(tmp_path, data):
    run = train(tmp_path / "model", f"--model neural {data} --dev-limit 5 --steps 1 --batch-size 2 --max-sentences 40")
    assert run["history"][0]["proof_accuracy"] == 1


def test_a_run_does_not_resume_on_edited_data(tmp_path, data):
    options = f"{TINY} {data} --steps 0"
    train(tmp_path / "run", options)
    shallow_problems(tmp_path / "train", 1200, 2)
    with pytest.raises(SoritesError, match="holds a run with data checksum"):
        train(tmp_path / "run", options)


def test_a_folder_of_something_else_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(SoritesError, match="not empty"):
        train(tmp_path, f"{TINY} --steps 0")
    train(tmp_path / "run", f"{TINY} --steps 0")
    with pytest.raises(SoritesError, match="holds a run with seed 0, not 1"):
        train(tmp_path / "run", f"{TINY} --steps 0 --seed 1")
    (tmp_path / "run/checkpoint.safetensors").unlink()
    with pytest.raises(SoritesError, match=r"no checkpoint\.safetensors to resume from"):
        train(tmp_path / "run", f"{TINY} --steps 0")


@pytest.mark.parametrize(
    ("change", "options", "reason"),
    [
        ({"world": "open"}, "", "mix the closed and the open world"),
        ({"answer": False}, "", "no gold proofs, and none can be derived"),
        ({"proof": "(sent1)"}, "", "not of the form"),
        ({}, "--mappings missing.tsv", "No such file"),
    ],
)
def test_bad_data_is_not_trained_on(tmp_path, change, options, reason):
    problem = {"sentences": ["Bob is big."], "question": "Bob is big.", "answer": True}
    (tmp_path / "dev").write_text(json.dumps(problem))
    (tmp_path / "data").write_text(json.dumps(problem | change))
    with pytest.raises(SoritesError, match=reason):
        train(tmp_path / "run", f"{TINY} --data {tmp_path / 'data'} --dev {tmp_path / 'dev'} --steps 0 {options}")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--model neural --width 256", "size a model from scratch"),
        ("--model neural --repeats 2", "size a model from scratch"),
        ("--preset paper --model {t5} --width 16", "size a model from scratch"),
        ("--preset paper --model {t5} --hints", "the paper trains without them"),
        ("--model {t5} --hints", "--hints needs a model whose tokens are words"),
        ("--model {t5} --max-sentences 40", "no --max-sentences to raise"),
        ("--model {t5} --rewriter neural", "--rewriter needs a model whose tokens are words"),
        ("--data problems.jsonl --world closed", "--world is for generated problems"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(tmp_path, small_t5, options, reason):
    with pytest.raises(SoritesError, match=reason):
        train(tmp_path / "run", f"{options.format(t5=small_t5)} --depth 0-1 --dev-limit 1 --steps 0")
    assert not (tmp_path / "run").exists()


def test_problems_that_cannot_fit_are_refused(tmp_path):
    with pytest.raises(SoritesError, match="do not fit"):
        train(tmp_path, f"{TINY} --max-tokens 32")


def test_bleu_is_against_the_proof_that_is_taught():
    sentences = ("Bob is big.", "Big people are red.", "Red people are nice.", "Big people are nice.")
    proofs = decode("(hypothesis(sent3(sent2(sent1))))"), decode("(hypothesis(sent4(sent1)))")
    problem = Problem("p", sentences, "Bob is nice.", World.CLOSED, Answer.TRUE, 1, proofs)
    taught = stage_examples(problem, FORM)[-1].stage
    task = ProverTask(None, FORM, None, [problem], Decoding(), True, [])
    assert taught == proofs[1]
    assert task.figures([Attempt(Answer.TRUE, taught, stages=[taught])])["bleu"] == pytest.approx(1)


def test_hints_point_at_the_words_that_they_describe():
    for number in range(10):
        sample = RuleTakerSampler().sample(str(number))
        theory = sample.prover.theory
        for problem, question in sample.questions:
            last = stage_examples(problem, FORM)[-1]
            hints = Hinter(sample.prover.model, problem, question.goal, FORM.text, FORM.card.scheme).hints(last.stage)
            tokens = FORM.text.symbols(last.context + last.before)
            assert len(hints.literals) == sum(len(rule.literals) for rule in theory.rules)
            assert [tokens[row[0]] for row in hints.goals] == [
                one for one in tokens[-len(last.before) :] if "sent" in one
            ]
            assert all(row[2] in last.context for row in hints.goals)
            assert max(depth for *_, depth in hints.truths if depth != NEVER) >= 5
