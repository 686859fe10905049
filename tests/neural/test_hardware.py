"""Tests on a CPU what training does to suit its machine. No test here runs on a GPU."""

import json

import pytest
import torch
from safetensors.torch import load_file
from support.command import invoke

from sorites.errors import SoritesError
from sorites.neural import tensors
from sorites.neural.prover.torch_network import TorchNetwork
from sorites.neural.training import hardware
from sorites.neural.training.precision import Precision
from sorites.neural.training.task import Schedule

CPU, GPU = torch.device("cpu"), torch.device("cuda")
PROVER = "prover --width 16 --repeats 1 --batch-size 4 --depth 0-1 --dev-limit 3 --max-tokens 256"
CLASSIFIER = "classifier --width 48 --layers 1 --batch-size 4 --dev-limit 4 --max-sentences 20"


def train(folder, options):
    invoke("train", *options.split(), "-o", folder)
    return json.loads((folder / "training.json").read_text())


@pytest.fixture
def passes(monkeypatch):
    """Whether each pass of a prover's encoder was training and under autocast, and the shape of its batch."""
    seen, tokens = [], TorchNetwork.tokens

    def watched(network, inputs):
        output, mask = tokens(network, inputs)
        seen.append((torch.is_grad_enabled(), torch.is_autocast_enabled("cpu"), *mask.shape))
        return output, mask

    monkeypatch.setattr(TorchNetwork, "tokens", watched)
    return seen


@pytest.mark.parametrize(("precision", "is_bf16"), [("auto", False), ("bf16", True)])
def test_the_precision_covers_training_and_validation(tmp_path, passes, precision, is_bf16):
    train(tmp_path, f"{PROVER} --steps 1 --precision {precision}")
    assert {one[:2] for one in passes} == {(True, is_bf16), (False, is_bf16)}
    assert {one.dtype for one in load_file(tmp_path / "checkpoint.safetensors").values()} == {torch.float32}


@pytest.mark.parametrize("is_supported", [True, False])
def test_a_gpu_uses_bf16_if_it_has_it(monkeypatch, is_supported):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: is_supported)
    assert hardware.uses_bf16(Precision.AUTO, GPU) == is_supported and not hardware.uses_bf16(Precision.FP32, GPU)
    if not is_supported:
        with pytest.raises(SoritesError, match="no bf16"):
            hardware.uses_bf16(Precision.BF16, GPU)


def test_a_constructed_bert_is_trained_in_fp32(tmp_path):
    invoke("construct", "-o", tmp_path / "bert", "--layers", 3)
    options = "classifier --dev-limit 2 --max-sentences 20 --steps 0 --model"
    assert train(tmp_path / "run", f"{options} {tmp_path / 'bert'}")["settings"]["precision"] == "fp32"
    with pytest.raises(SoritesError, match="--precision fp32"):
        train(tmp_path / "further", f"{options} {tmp_path / 'run'} --precision bf16")


def test_validation_takes_no_more_rows_than_a_piece_of_a_batch(tmp_path, passes):
    train(tmp_path, f"{PROVER} --steps 0 --batch-size 8 --accumulate 2 --beams 2")
    assert max(rows for _, _, rows, _ in passes) == 2


def test_a_run_that_is_out_of_memory_resumes_in_more_pieces(tmp_path, monkeypatch):
    train(tmp_path, f"{PROVER} --steps 1")
    tokens = TorchNetwork.tokens

    def cramped(network, inputs):
        if len(inputs) > 2:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return tokens(network, inputs)

    monkeypatch.setattr(TorchNetwork, "tokens", cramped)
    with pytest.raises(SoritesError, match="out of memory; the same command with --accumulate 2 "):
        train(tmp_path, f"{PROVER} --steps 2")
    run = train(tmp_path, f"{PROVER} --steps 2 --accumulate 2")
    assert [figures["step"] for figures in run["history"]] == [0, 1, 2]


def test_only_a_lack_of_memory_is_reported_as_one():
    schedule = Schedule(1, batch_size=4, learning_rate=0, validate_every=1, patience=0, clip=1, accumulate=2)
    with pytest.raises(SoritesError, match="one example at a time"), hardware.within_memory(schedule, 2):
        torch.empty(1 << 60, dtype=torch.uint8)  # No address space is so large, so nothing is allocated.
    with pytest.raises(RuntimeError, match="shapes"), hardware.within_memory(schedule, 1):
        raise RuntimeError("shapes differ")


@pytest.mark.parametrize(("cores", "processes", "expected"), [(1, 1, 1), (16, 4, 3), (64, 1, 8)])
def test_only_a_gpu_gets_workers_by_default(monkeypatch, cores, processes, expected):
    monkeypatch.setattr(hardware, "cores", lambda: cores)
    assert [hardware.default_workers(device, processes) for device in (CPU, GPU)] == [0, expected]


def test_padding_stops_at_the_models_last_position(monkeypatch):
    monkeypatch.setitem(tensors.MULTIPLES, "cpu", 64)
    assert [tensors.aligned([[1] * 65, [1]], 0, CPU, most).shape[1] for most in (None, 512, 100)] == [128, 128, 100]


@pytest.mark.parametrize("options", [PROVER, CLASSIFIER])
def test_a_gpus_padding_changes_no_gradient(tmp_path, monkeypatch, options):
    plain = train(tmp_path / "plain", f"{options} --steps 1")
    monkeypatch.setitem(tensors.MULTIPLES, "cpu", 64)
    assert train(tmp_path / "padded", f"{options} --steps 1")["history"] == plain["history"]
    first, second = (load_file(tmp_path / name / "checkpoint.safetensors") for name in ("plain", "padded"))
    # After one step, an optimizer's state is the gradient, scaled.
    for name in (name for name in first if name.startswith("state/")):
        torch.testing.assert_close(first[name], second[name], atol=1e-6, rtol=1e-3)
