import json
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file
from support.command import invoke
from transformers import (
    AutoModelForSequenceClassification,
    BertConfig,
    BertForSequenceClassification,
    BertModel,
    RobertaConfig,
)

from sorites.errors import SoritesError
from sorites.logic import World
from sorites.neural.classifier.inference import Classifier
from sorites.neural.classifier.tokenizer import word_tokenizer
from sorites.neural.training.classifier_setup import SMALL, ClassifierSettings, prepare
from sorites.problems.simplelogic.puzzle import TEMPLATE_WORDS, Puzzle
from sorites.problems.simplelogic.words import ADJECTIVES

TINY = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8, "vocab_size": 200}
QUICK = "--width 48 --layers 1 --batch-size 4 --dev-limit 7"
PROBLEM = Puzzle(["bold"], [], "bold").problem("p", "true", 0, 1)


def train(folder, options):
    invoke("train", "classifier", "-o", folder, *options.split())
    return json.loads((folder / "training.json").read_text())


def saved(folder, model):
    model.save_pretrained(folder)
    word_tokenizer([*TEMPLATE_WORDS, *ADJECTIVES]).save_pretrained(folder)
    return folder


def always(folder, labels, chosen, config=BertConfig, **settings):
    """Somebody else's classifier, which always gives one label."""
    model = AutoModelForSequenceClassification.from_config(config(**TINY, id2label=dict(enumerate(labels)), **settings))
    with torch.no_grad():
        list(model.classifier.parameters())[-1][labels.index(chosen)] = 100
    return saved(folder, model)


@pytest.mark.slow
def test_a_small_model_learns_what_counting_cannot(tmp_path):
    """Whether the query is among the facts."""
    invoke(
        "generate",
        "lp6",
        "--depth",
        0,
        "--balance",
        "both",
        "--predicates",
        "5-6",
        "-n",
        4000,
        "--split",
        "19,1,0",
        "-o",
        tmp_path / "x.json",
    )
    options = f"--data {tmp_path}/x-train.json --dev {tmp_path}/x-dev.json --layers 3 --steps 300 --batch-size 16"
    first, *_, last = train(tmp_path / "model", options)["history"]
    assert first["answer_accuracy"] < 0.65 and last["answer_accuracy"] > 0.9
    report = json.loads(invoke("eval", tmp_path / "x-dev.json", "--prover", tmp_path / "model", "--json").stdout)
    assert report["answer_accuracy"] == last["answer_accuracy"]


def test_a_run_on_generated_problems_resumes_exactly(tmp_path):
    options = f"{QUICK} --sampler lp2 --sampler lp6 --max-sentences 20 --steps 4"
    train(tmp_path / "whole", options)
    assert train(tmp_path / "broken", f"{options} --minutes 0")["step"] == 1
    train(tmp_path / "broken", options)
    whole, broken = (load_file(tmp_path / name / "checkpoint.safetensors") for name in ("whole", "broken"))
    assert all(torch.equal(whole[name], broken[name]) for name in whole)


def test_the_paper_preset_extends_the_positions_and_keeps_its_schedule(tmp_path):
    start = saved(
        tmp_path / "start", BertForSequenceClassification(BertConfig(**TINY, max_position_embeddings=16, num_labels=3))
    )
    invoke(
        "generate", "lp6", "-n", 80, "--split", "8,1,1", "--depth", 0, "--predicates", 8, "-o", tmp_path / "x.parquet"
    )
    data = f"--data {tmp_path}/x-train.parquet --dev {tmp_path}/x-dev.parquet"
    log = train(tmp_path / "model", f"--preset paper --model {start} {data}")
    wanted = {"steps": 20, "warmup": 1, "validate_every": 1, "batch_size": 64, "learning_rate": 4e-5}
    assert log["step"] == 20 and log["settings"].items() >= wanted.items()
    longest = Puzzle(ADJECTIVES[:30], [(ADJECTIVES[:3], "bold")] * 120, "bold")
    assert next(Classifier.load(tmp_path / "model").attempt([longest])).answer is not None


def test_bad_training_requests_are_refused(tmp_path):
    invoke("generate", "ruletaker", "-n", 30, "--world", "open", "-o", tmp_path / "open.jsonl")
    for options, complaint in {
        f"--data {tmp_path}/open.jsonl": "closed world's true and false",
        f"--data {tmp_path}/open.jsonl --sampler lp": "not for --data",
        "--width 50": "multiple of 16",
        "--sampler lp9": "no sampler 'lp9'",
        f"--model {always(tmp_path / 'other', ['no', 'yes'], 'no', RobertaConfig)}": "starts from a BERT",
    }.items():
        with pytest.raises(SoritesError, match=complaint):
            train(tmp_path / "model", options)
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("labels", "chosen", "closed", "open_world"),
    [
        (["LABEL_0", "LABEL_1"], "LABEL_1", "true", None),
        (["True", "False"], "False", "false", None),
        (["entailment", "neutral", "contradiction"], "entailment", "true", "true"),
        (["entailment", "neutral", "contradiction"], "neutral", "false", "unknown"),
    ],
)
def test_any_classifier_is_read_by_its_labels_names(tmp_path, labels, chosen, closed, open_world):
    attempts = Classifier.load(always(tmp_path, labels, chosen)).attempt([PROBLEM, replace(PROBLEM, world=World.OPEN)])
    assert [attempt.answer for attempt in attempts] == [closed, open_world]


def test_scores_that_are_not_numbers_give_no_answer(tmp_path):
    classifier = Classifier.load(always(tmp_path, ["no", "yes"], "yes"))
    classifier.model.classifier.weight.data[0, 0] = torch.nan
    assert next(classifier.attempt([PROBLEM])).answer is None


def test_a_model_that_cannot_run_is_a_clear_error(tmp_path):
    with pytest.raises(SoritesError, match="IndexError"):
        next(Classifier.load(always(tmp_path, ["no", "yes"], "yes", type_vocab_size=1)).attempt([PROBLEM]))


def test_a_run_of_any_length_ends_on_the_problems_that_were_asked_for():
    settings = ClassifierSettings(False, None, [], None, 7, ("lp6",), False, None, 48, 1)
    source = prepare(settings, replace(SMALL, steps=100, batch_size=4), print).source
    first, last = (max(map(len, source.examples(0, block, 64))) for block in (0, 4))
    assert first < 70 and last > 160


def test_positions_that_roberta_reserves_are_not_counted(tmp_path):
    classifier = Classifier.load(always(tmp_path, ["no", "yes"], "yes", RobertaConfig, max_position_embeddings=16))
    longer = replace(PROBLEM, sentences=PROBLEM.sentences * 2)
    assert [one.refusal for one in classifier.attempt([PROBLEM, longer])] == [
        "",
        "the problem comes to 15 tokens, and this model takes 14",
    ]


def test_a_folder_that_would_give_meaningless_answers_is_refused(tmp_path):
    with pytest.raises(SoritesError, match="its labels are negative, positive"):
        Classifier.load(always(tmp_path / "sentiment", ["NEGATIVE", "POSITIVE"], "POSITIVE"))
    with pytest.raises(SoritesError, match="its weights lack classifier"):
        Classifier.load(saved(tmp_path / "headless", BertModel(BertConfig(**TINY))))
    bare = always(tmp_path / "bare", ["no", "yes"], "no")
    for file in bare.glob("tokenizer*"):
        file.unlink()
    with pytest.raises(SoritesError, match="tokenizer"):
        Classifier.load(bare)
