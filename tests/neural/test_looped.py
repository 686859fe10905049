import json
import shutil
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from support.books import DATA
from support.command import invoke
from support.sizes import sized

import sorites
from sorites.errors import FileError, LimitError, SoritesError
from sorites.neural.looped.folder import BUNDLED_LOOPED, WEIGHTS, load_network
from sorites.neural.looped.network import LoopedNetwork, Round
from sorites.neural.looped.proofs import stages
from sorites.neural.looped.text import encode
from sorites.problems.simplelogic.puzzle import Puzzle
from sorites.problems.simplelogic.words import ADJECTIVES
from sorites.prooftree import codec
from sorites.reasoners import choose_prover
from sorites.scoring.audit.items import PuzzleItem
from sorites.scoring.audit.trials import ask

BOOK = "Alice is bold. If bold and sly, witty. If bold, sly. If tame, meek."
PUZZLE = Puzzle(["bold"], [(["bold", "sly"], "witty"), (["bold"], "sly")], "witty")


def faults(*puzzles):
    outcomes = ask(choose_prover("looped"), [PuzzleItem(puzzle, 1) for puzzle in puzzles])
    return [one.attempt.refusal or one.fault for one in outcomes if not one.is_right or one.fault]


def test_it_writes_its_proof_a_layer_at_a_time():
    verdict = sorites.read(BOOK, prover="looped").prove("Is Alice witty?")
    assert (verdict.answer, verdict.checked) == ("true", True)
    assert verdict.trace == (
        "(hypothesis)",
        "(hypothesis(sent2))",
        "(hypothesis(sent2(sent1)(sent3)))",
        "(hypothesis(sent2(sent1)(sent3(sent1))))",
    )


@pytest.mark.parametrize("word", ["meek", "stern"])
def test_a_false_answer_cites_no_sentence(word):
    verdict = sorites.read(BOOK, prover="looped").prove(f"Is Alice {word}?")
    assert (verdict.answer, verdict.checked, verdict.proof_text) == ("false", True, "(hypothesis(FAIL))")


@sized(2, 40)
@pytest.mark.parametrize("depths", [range(7), range(12, 13)])
def test_the_audit_finds_no_fault(size, depths):
    samplers = None if depths[0] == 0 else ["lp", "lp-star"]
    (found,) = sorites.audit("looped", count=size, depths=depths, samplers=samplers).as_dict()["reasoners"]
    assert (found["refused"], found["accuracy"]["rate"], found["proofs"]["rate"]) == (0, 1, 1)


def test_it_takes_far_deeper_proofs_and_longer_cycles_than_it_was_trained_on():
    words = [f"w{number}" for number in range(300)]
    chain = [([one], following) for one, following in pairwise(words)]
    ring = [*chain, ([words[-1]], words[0])]
    assert not faults(Puzzle(words[:1], chain, words[-1]), Puzzle(["bold"], ring, words[-1]))


def test_a_rule_may_have_any_number_of_conditions_and_needs_each():
    words = ADJECTIVES[:12]
    lacking = ([word for word in words if word != missing] for missing in (*words, None))
    assert not faults(*(Puzzle(facts, [(words, "witty")], "witty") for facts in lacking))


def test_words_may_repeat_and_the_text_may_be_empty():
    assert not faults(
        Puzzle([], [], "sly"),
        Puzzle(["bold", "bold"], [(["bold", "bold"], "sly")], "sly"),
        Puzzle(["bold"], [(["bold", "sly"], "sly")], "sly"),
    )


def test_a_proof_that_is_too_long_to_write_out_is_still_checked():
    words = ADJECTIVES[:90]
    doubling = Puzzle(words[:2], [(words[at : at + 2], words[at + 2]) for at in range(88)], words[-1])
    verdict = sorites.read(" ".join(doubling.sentences), prover="looped").prove(doubling.question)
    assert (verdict.answer, verdict.checked, verdict.proof_text) == ("true", True, None)
    assert 1 < len(verdict.trace) < 30


@pytest.mark.parametrize(
    ("text", "question", "reason"),
    [
        ("Alice is bold. Bold people are sly.", "Is Alice sly?", "reads only .* and not 'Bold people are sly.'"),
        ("Alice is not bold.", "Is Alice bold?", "and not 'Alice is not bold.'"),
        ("Bob is bold.", "Is Alice bold?", "and not 'Bob is bold.'"),
        ("Alice is bold. If bold or sly, witty.", "Is Alice witty?", "and not 'If bold or sly, witty.'"),
        ("Alice is bold. If bold, sly and witty.", "Is Alice witty?", "and not 'If bold, sly and witty.'"),
        ("Alice is bold. If _, sly.", "Is Alice sly?", "and not 'If _, sly.'"),
        ("Alice is bold. If not, sly.", "Is Alice sly?", "'not' is not one"),
        ("Alice is 30.", "Is Alice bold?", "'30' is not one"),
        (BOOK, "Alice is not sly.", "answers only whether"),
        (BOOK, "Is Bob sly?", "answers only whether"),
        (BOOK, "Who is sly?", "one yes/no claim"),
    ],
)
def test_other_english_is_refused(text, question, reason):
    with pytest.raises(LimitError, match=reason):
        sorites.read(text, prover="looped").prove(question)


def test_the_open_world_and_a_decoders_options_are_refused():
    with pytest.raises(LimitError, match="only the closed world"):
        sorites.read(BOOK, "open", prover="looped").prove("Is Alice sly?")
    with pytest.raises(SoritesError, match=r"--beams .* has no decoder"):
        choose_prover("looped", beams=2)


class Scripted(LoopedNetwork):
    """Gives every mention one score in each round, and keeps the last for ever. Its state is that score."""

    def __init__(self, *scores):
        self.scores = scores

    def rounds(self, mentions):
        for score in (*self.scores, *[self.scores[-1]] * 1000):
            yield Round(np.array([[score]]), np.full(len(mentions.word), score))


def test_a_word_that_turns_false_again_is_not_settled():
    assert Scripted(1, -1).settle(encode(PUZZLE)) == {}


def test_a_state_that_never_rests_gives_no_answer():
    with pytest.raises(LimitError, match="had not come to rest after 106 rounds"):
        Scripted(*[1, 2] * 100).settle(encode(PUZZLE))


def test_pointers_that_go_round_in_a_circle_give_a_finite_tree_and_are_not_mended():
    problem = encode(Puzzle([], [(["bold"], "sly"), (["sly"], "bold")], "sly"))
    settled = {problem.words.index("bold"): 1, problem.words.index("sly"): 0}
    assert codec.encode(stages(problem, settled)[-1]) == "(hypothesis(sent1(sent2)))"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUNDLED_LOOPED, tmp_path / "model")


def test_the_kernel_rejects_a_model_that_calls_everything_true(folder):
    save_file({**load_file(folder / WEIGHTS), "answer.bias": np.float32([1000])}, folder / WEIGHTS)
    verdict = sorites.read(BOOK, prover=folder).prove("Is Alice meek?")
    assert (verdict.checked, verdict.as_dict()["status"]) == (False, "rejected")


@pytest.mark.parametrize(
    ("changed", "reason"),
    [({"start": np.float32([0])}, "belongs to another model"), ({"answer.bias": np.float32([np.nan])}, "not numbers")],
)
def test_wrong_weights_are_refused(folder, changed, reason):
    save_file(load_file(folder / WEIGHTS) | changed, folder / WEIGHTS)
    with pytest.raises(FileError, match=reason):
        load_network(folder)


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [(WEIGHTS, "cut", "cannot be loaded"), ("sorites.json", '{"version": 2, "kind": "looped"}', "version 2")],
)
def test_a_damaged_or_later_folder_is_refused(folder, name, text, reason):
    (folder / name).write_text(text)
    with pytest.raises(FileError, match=reason):
        choose_prover(str(folder))


def test_a_stored_model_still_proves():
    assert sorites.read(BOOK, prover=DATA / "formats/looped").prove("Is Alice witty?").checked


def test_eval_scores_it():
    report = json.loads(invoke("eval", DATA / "formats/authors.json", "--prover", "looped", "--json").stdout)
    assert (report["unread"], report["answer_accuracy"]) == (0, 1)


def test_it_runs_without_pytorch_and_solves_nothing_with_the_engine():
    code = f"""
import sys
from sorites.problems.simplelogic.puzzle import Puzzle
from sorites.reasoners import choose_prover
prover, called = choose_prover("looped"), set()
sys.setprofile(lambda frame, event, argument: called.add(frame.f_globals["__name__"]))
(attempt,) = prover.attempt([{PUZZLE!r}])
sys.setprofile(None)
assert attempt.answer == "true" and attempt.tree.size == 5
assert not [name for name in called if name.startswith(("sorites.engine", "sorites.english", "sorites.kernel"))]
assert not {{"torch", "onnxruntime"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
