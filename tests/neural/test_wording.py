"""Teaching a prover everyday wording."""

import json
from collections import Counter
from itertools import islice

import pytest
import torch
from support.command import invoke

import sorites
from sorites.neural.prover import checkpoints
from sorites.neural.prover.layout import BUNDLED_PROVER, word_text
from sorites.neural.prover.text import WordText
from sorites.neural.training.wording_data import aligned_places
from sorites.problems.samplers.mixture import Mixture, Shares

TINY = "--width 16 --repeats 3 --batch-size 2 --depth 0-1 --dev-limit 1 --steps 1".split()


def test_both_wordings_of_a_problem_have_its_answer():
    """The grammar does not read every form, and what it does read must agree."""
    mixture, read = Mixture(Shares(1, 0, 0, 0), range(3)), 0
    for seed in range(12):
        for problem, sentences in mixture.sample(f"test-{seed}")[:1]:
            assert problem.sentences == tuple(one.everyday for one in sentences)
            for texts in problem.sentences, [one.plain for one in sentences]:
                try:
                    answer = sorites.read("\n".join(texts)).prove(problem.question).answer
                except sorites.ReadError:
                    continue
                read += 1
                assert answer == problem.answer, texts
    assert read >= 10


def test_no_sampler_of_the_audit_but_rp_is_trained_on():
    names = {problem.id.partition("-")[0] for problem in islice(Mixture(Shares(1, 1, 0, 2)).problems("test"), 30)}
    assert names == {"rp", "ruletaker"}


def test_a_repeated_word_is_paired_by_the_part_that_it_plays():
    # "S a likes b if a likes c ." and "S if a likes c then a likes b ."
    everyday, plain = [0, 5, 6, 7, 2, 5, 6, 8, 1], [0, 2, 5, 6, 8, 3, 5, 6, 7, 1]
    pairs = aligned_places(everyday, plain, {5, 6, 7, 8}, Counter([5, 6, 7]))
    assert sorted(pairs) == [(0, 0), (1, 6), (2, 7), (3, 8), (5, 2), (6, 3), (7, 4), (8, 9)]


@pytest.mark.parametrize(("plural", "singular"), [("men", "man"), ("mice", "mouse"), ("wolves", "wolf")])
def test_an_irregular_plural_is_its_singular_only_for_a_model_that_was_trained_so(plural, singular):
    vocabulary, texts = word_text(BUNDLED_PROVER).vocabulary, (f"All {plural} are mortal.", [f"Sam is a {singular}."])
    for is_known in (True, False):
        tokens = WordText(vocabulary, irregular_plurals=is_known).context(*texts)
        assert (tokens[2] == tokens[-3]) == is_known


def test_distillation_brings_the_wordings_together_and_changes_only_the_blocks_that_read(tmp_path):
    invoke("train", "prover", "-o", tmp_path / "plain", *TINY)
    invoke(
        "train", "wording", "-o", tmp_path / "taught", "--model", tmp_path / "plain", "--steps", 12, "--batch-size", 2
    )
    first, last = (one["agreement"] for one in json.loads((tmp_path / "taught/training.json").read_text())["history"])
    assert last > first
    (before, _), (after, form) = (checkpoints.load(str(tmp_path / name)) for name in ("plain", "taught"))
    old, new = dict(before.named_parameters()), dict(after.named_parameters())
    changed = {name for name in old if "shared" not in name and not torch.equal(old[name], new[name])}
    assert {name.split(".")[3] for name in changed} == {"0", "1", "2"} and all(".encoder." in name for name in changed)
    assert "every" in form.text.vocabulary and form.text.irregular_plurals

    invoke("train", "prover", "-o", tmp_path / "further", "--model", tmp_path / "taught", "--everyday", *TINY[4:])
    assert checkpoints.load(str(tmp_path / "further"))[1].text.irregular_plurals
