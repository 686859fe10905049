import json
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest
from support.command import sorites as run

import sorites
from sorites.english.splitting import split
from sorites.logic import Answer, World
from sorites.neural.prover import checkpoints
from sorites.neural.prover.bundling import bundle
from sorites.neural.prover.inference import Decoding
from sorites.neural.prover.layout import BUNDLED_PROVER, WEIGHTS
from sorites.neural.prover.loading import load_prover
from sorites.neural.prover.onnx_network import OnnxNetwork
from sorites.neural.prover.scheme import SEED
from sorites.problems.samplers.ruletaker import RuleTakerSampler
from sorites.prooftree.codec import decode
from sorites.rulebook import Rulebook
from sorites.scoring.metrics import score
from sorites.scoring.reasoner import Attempt

BOOK = "Bob is big.\nBig people are kind.\nIf someone is kind and not rough then they are nice.\nAna is rough."
PROOF = "(hypothesis(sent3(NAF)(sent2(sent1))))"


def test_a_proof_grows_a_layer_at_a_time_and_is_checked():
    verdict = sorites.read(BOOK, prover="neural").prove("Is Bob nice?")
    assert (verdict.answer, verdict.checked, verdict.proof_text) == ("true", True, PROOF)
    assert verdict.trace == ("(hypothesis)", "(hypothesis(sent3))", "(hypothesis(sent3(NAF)(sent2)))", PROOF)


def test_the_command_traces_the_growth():
    printed = run("prove", "-", "Ana is nice.", "--prover", "neural", "--trace", "--beams", 2, stdin=BOOK).stdout
    assert "sent2: if something is big then it is kind.\n" in printed
    assert "step 1: (hypothesis(sent3))" in printed
    assert "false  (not provable; checked)" in printed


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("Rex is a dog. Every dog is loyal.", "Is Rex loyal?", "true"),
        ("Rex is a dog. Every cat is proud.", "Is Rex proud?", "false"),
        ("Socrates is a man. All men are mortal.", "Is Socrates mortal?", "true"),
        ("Pip is a mouse. Mice are rodents. Each rodent is small.", "Is Pip small?", "true"),
        ("Ana is a nurse. Every nurse who is not away can sign.", "Can Ana sign?", "true"),
        ("Ana is a nurse. Ana is away. Every nurse who is not away can sign.", "Can Ana sign?", "false"),
        ("Tom trusts Ida. Anyone who trusts Ida is calm.", "Is Tom calm?", "true"),
    ],
)
def test_it_proves_from_everyday_wording(text, question, answer):
    verdict = sorites.read(text, prover="neural").prove(question)
    assert (verdict.answer, verdict.checked) == (answer, True)


def test_what_the_grammar_cannot_read_is_marked_unchecked():
    verdict = sorites.read("Bob is big.\nBig people are usually nice.", prover="neural").prove("Is Bob nice?")
    assert (verdict.answer, verdict.checked, verdict.as_dict()["status"]) == ("true", False, "unchecked")
    assert "unchecked" in str(verdict)
    assert "line 2 is not read" in str(verdict)


class Proposing:
    gives_proofs = True

    def __init__(self, answer, text, fault=""):
        tree = decode(text)
        self.proposed = Attempt(Answer(answer), None if fault else tree, fault=fault, stages=[SEED, tree])

    def attempt(self, _):
        return [self.proposed]


@pytest.mark.parametrize(
    ("prover", "reason", "bad_line"),
    [
        (Proposing("true", "(hypothesis(sent3(NAF)(sent2(sent4))))"), "sent2: no premise shows", 2),
        (Proposing("true", "(hypothesis(sent9))"), "no such sentence", None),
        (Proposing("false", "(hypothesis(sent3(FAIL)))"), "'Bob is nice' does not fail", 3),
        (Proposing("false", PROOF), "the kernel makes it true", None),
        (Proposing("true", PROOF, "it was still changing"), "did not finish", None),
    ],
)
def test_a_bad_proof_gives_no_answer(prover, reason, bad_line):
    verdict = Rulebook(split(BOOK), World.CLOSED, prover, None).prove("Is Bob nice?")
    fields = verdict.as_dict()
    assert (verdict.answer, verdict.checked, fields["status"]) == ("unknown", False, "rejected")
    assert reason in fields["reason"]
    assert reason in str(verdict)
    if bad_line:
        assert fields["proof"][fields["bad_step"]]["line"] == bad_line
        assert f"line {bad_line})  <- the bad step" in str(verdict)


@pytest.mark.parametrize(
    ("text", "world", "reason"),
    [
        (BOOK, "open", "open world"),
        ("Bob is big. " * 33, "closed", "33 sentences"),
        (" ".join(f"Ent{n} is tall{n} and green{n}." for n in range(25)), "closed", "outside this model's"),
        ("If someone likes Al and sees Bo and needs Cy and visits Di then they are nice. " * 30, "closed", "tokens"),
    ],
    ids=["world", "sentences", "words", "tokens"],
)
def test_input_past_the_limits_is_refused(text, world, reason):
    result = run("prove", "-", "Bob is nice.", "--prover", "neural", "--world", world, "--json", stdin=text)
    assert (result.returncode, json.loads(result.stdout)["answer"]) == (2, None)
    assert reason in result.stderr


@pytest.mark.parametrize("varied", [False, True])
def test_it_proves_fresh_problems(varied):
    problems = list(islice(RuleTakerSampler(varied=varied).problems(0), 30))
    total = score(zip(problems, load_prover("neural", Decoding()).attempt(problems), strict=True)).total
    assert total.right_proofs >= 27


@pytest.mark.parametrize("problem", list(islice(RuleTakerSampler().problems(0), 0, 40, 15)), ids=lambda one: one.id)
def test_onnx_runtime_computes_what_transformers_does_but_for_rounding(problem):
    network, form = checkpoints.load_bundled()
    before, after = form.card.scheme.stages(problem.proofs[0])[-2:]
    inputs = [form.input(form.context(problem.question, problem.sentences, problem.world), before)]
    ours, stock = OnnxNetwork(BUNDLED_PROVER, form.card).encode(inputs), network.encode(inputs)
    assert (ours.classes, ours.start) == (stock.classes, stock.start)
    first, rest = [ours.start, *form.output(after)[:2]], form.output(after)[2:-1]
    stray = [form.text.end, *rest[1:]]
    steps = [([0], [first]), ([0, 0], [stray[:2], rest[:2]]), ([1], [rest[2:3]]), ([0], [rest[3:]])]
    for rows, tokens in steps:
        found, wanted = ours.advance(rows, tokens)[-1], stock.advance(rows, tokens)[-1]
        assert found.argmax(axis=-1).tolist() == wanted.argmax(axis=-1).tolist()
        assert np.abs(found - wanted).mean() < 0.1 * wanted.std()


def test_the_position_bias_is_t5s_at_every_distance():
    network, form = checkpoints.load_bundled()
    ours = OnnxNetwork(BUNDLED_PROVER, form.card)
    for stack, bias in (network.generator.encoder, ours.encoder_bias), (network.generator.decoder, ours.decoder_bias):
        wanted = stack.block[0].layer[0].SelfAttention.compute_bias(*bias.shape[2:]).detach().numpy()
        visible = np.tri(bias.shape[2], dtype=bool) | (not stack.is_decoder)
        np.testing.assert_array_equal(bias, np.where(visible, wanted, -np.inf))


def test_a_result_does_not_depend_on_the_other_questions():
    prover, problems = load_prover("neural", Decoding(beams=2)), list(islice(RuleTakerSampler().problems(1), 6))
    assert list(prover.attempt(problems)) == [next(prover.attempt([problem])) for problem in problems]


def test_it_imports_no_slow_library():
    code = f"import sys, sorites; sorites.read({BOOK!r}, prover='neural').prove('Is Bob nice?'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"onnx", "torch", "numba"} & set(modules)


def test_the_export_is_a_stock_folder_that_proves_the_same(tmp_path):
    from transformers import T5ForConditionalGeneration

    assert run("export", "-o", tmp_path / "model").returncode == 0
    stock, report = T5ForConditionalGeneration.from_pretrained(tmp_path / "model", output_loading_info=True)
    assert not any(report.values())
    assert sorites.read(BOOK, prover=tmp_path / "model").prove("Is Bob nice?").proof_text == PROOF

    stock.encoder.block[5].layer[0].layer_norm.weight.data.fill_(7)
    stock.save_pretrained(tmp_path / "model")
    edited = checkpoints.load(str(tmp_path / "model"))[0].generator.encoder.block
    assert [block.layer[0].layer_norm.weight[0] == 7 for block in (edited[3], edited[5])] == [False, True]

    (tmp_path / "model/model.safetensors").write_bytes(b"damaged")
    with pytest.raises(sorites.SoritesError, match="cannot be loaded"):
        sorites.read(BOOK, prover=tmp_path / "model")


def test_bundling_the_export_gives_the_bundled_weights_and_graphs_that_prove_the_same(tmp_path, monkeypatch):
    from safetensors.numpy import load_file

    assert run("export", "-o", tmp_path / "model").returncode == 0
    (target := tmp_path / "bundled").mkdir()
    bundle(tmp_path / "model", target)
    made, shipped = (load_file(folder / WEIGHTS) for folder in (target, BUNDLED_PROVER))
    assert made.keys() == shipped.keys() and all(np.array_equal(made[name], shipped[name]) for name in made)
    monkeypatch.setattr("sorites.neural.prover.loading.BUNDLED_PROVER", target)
    assert (
        Rulebook(split(BOOK), World.CLOSED, load_prover("neural", Decoding()), None).prove("Is Bob nice?").proof_text
        == PROOF
    )


def test_a_prover_that_is_not_there():
    with pytest.raises(sorites.SoritesError, match="'exact', 'neural', or"):
        sorites.read(BOOK, prover="nueral")


def test_the_bundled_weights_stay_small():
    assert sum(file.stat().st_size for file in BUNDLED_PROVER.parent.glob("*/*")) < 45_000_000
