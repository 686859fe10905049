import json
import runpy
import sys
from itertools import islice

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from support.books import DATA, ROOT
from support.command import invoke

import sorites
from sorites.errors import LimitError, SoritesError
from sorites.neural.looped.network import SHAPES, LoopedNetwork
from sorites.neural.looped.text import encode
from sorites.neural.training.looped_module import LoopedModule
from sorites.problems.simplelogic.puzzle import Puzzle

QUICK = "--batch-size 4 --dev-limit 2"
PUZZLES = [
    Puzzle(["bold"], [(["bold", "sly", "tame"], "witty"), (["bold"], "sly")], "witty"),
    Puzzle([], [], "meek"),
    Puzzle(["keen", "sly"], [(["sly", "keen"], "bold")], "bold"),
]


def train(folder, options):
    invoke("train", "classifier", "--preset", "looped", "-o", folder, *options.split())
    return json.loads((folder / "training.json").read_text())


def test_numpy_on_one_problem_agrees_with_pytorch_on_a_batch():
    torch.manual_seed(0)
    module = LoopedModule().requires_grad_(False)
    for value in module.parameters():
        value += 0.1 * torch.randn_like(value)
    weights = {name: value.numpy() for name, value in module.state_dict().items()}
    assert {name: value.shape for name, value in weights.items()} == SHAPES
    problems = [encode(puzzle) for puzzle in PUZZLES]
    for problem, expected in zip(problems, module(problems, rounds=3).tolist(), strict=True):
        *_, third = islice(LoopedNetwork(weights).rounds(problem.mentions), 3)
        assert third.scores[problem.mentions.word == problem.query].max() == pytest.approx(expected, abs=1e-4)


def test_neither_names_nor_order_can_matter():
    module = LoopedModule().requires_grad_(False)
    other = Puzzle(["grim"], [(["grim"], "vain"), (["grim", "vain", "idle"], "smug")], "smug")
    assert np.allclose(*module([encode(PUZZLES[0]), encode(other)], rounds=3), atol=1e-5)


def test_a_run_resumes_exactly_and_its_folder_is_a_prover(tmp_path):
    options = f"{QUICK} --sampler lp6 --max-sentences 20 --steps 3"
    train(tmp_path / "whole", options)
    assert train(tmp_path / "broken", f"{options} --minutes 0")["step"] == 1
    train(tmp_path / "broken", options)
    whole, broken = (load_file(tmp_path / name / "checkpoint.safetensors") for name in ("whole", "broken"))
    assert all(torch.equal(whole[name], broken[name]) for name in whole)
    report = json.loads(invoke("eval", DATA / "formats/authors.json", "--prover", tmp_path / "whole", "--json").stdout)
    assert report["questions"] == 2


def test_it_trains_on_a_file_and_notices_a_change_to_it(tmp_path):
    path = tmp_path / "x.json"
    invoke("generate", "lp6", "-n", 14, "-o", path)
    assert train(tmp_path / "model", f"{QUICK} --data {path} --steps 1")["step"] == 1
    invoke("generate", "lp6", "-n", 14, "--seed", 1, "-o", path)
    with pytest.raises(SoritesError, match="data checksum"):
        train(tmp_path / "model", f"{QUICK} --data {path} --steps 2")


def test_data_in_other_english_is_refused(tmp_path):
    with pytest.raises(LimitError, match="takes none of the problems"):
        train(tmp_path / "model", f"--dev {DATA / 'formats/problems.jsonl'}")


@pytest.mark.parametrize("option", ["--width 48", "--layers 2", "--model bert"])
def test_a_berts_options_are_refused(tmp_path, option):
    with pytest.raises(SoritesError, match="are for a BERT"):
        train(tmp_path, option)


@pytest.mark.slow
def test_labels_from_one_sampler_teach_it_proofs_for_another(tmp_path):
    train(tmp_path, "--dev-limit 70")
    (found,) = sorites.audit(tmp_path, samplers=["lp-star"]).as_dict()["reasoners"]
    assert found["accuracy"]["rate"] > 0.98 and found["proofs"]["rate"] > 0.98


def test_every_ablation_runs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", "ablations --steps 1 --seeds 1 --count 2".split())
    runpy.run_path(str(ROOT / "benchmarks/looped_ablations.py"), run_name="__main__")
    rows = capsys.readouterr().out.splitlines()[1:]
    assert [row.split()[0] for row in rows] == ["whole", "order", "names", "mean", "unshared"]
