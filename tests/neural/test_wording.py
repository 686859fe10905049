"""Teaching a prover everyday wording."""

import json
from itertools import islice
from random import Random

import pytest
import torch
from support.command import invoke

import sorites
from sorites.neural.prover import checkpoints
from sorites.neural.prover.model import Format
from sorites.neural.prover.text import WordText, stems
from sorites.neural.training import mini
from sorites.neural.training.prover_data import sample_examples
from sorites.problems.paraphrases import NoisySplicer, Template
from sorites.problems.samplers.mixture import Mixture, Shares

TINY = "--width 16 --repeats 3 --batch-size 2 --depth 0-1 --dev-limit 1 --steps 1".split()
NONE = Shares(0, 0, 0, 0, 0)
PARAPHRASES = [
    Template("Bob is a big fellow, and rather kind to strangers.", "Bob", ("big", "kind")),
    Template("We all know that Gary looks red, round and cold today.", "Gary", ("red", "round", "cold")),
    Template("Folk who seem big will usually be red as well.", "", ("big", "red")),
    Template("A cold, kind person tends to be round.", "", ("cold", "kind", "round")),
]


@pytest.mark.parametrize("kind", ["ruletaker", "everyday", "lanes", "simple_logic"])
def test_the_grammar_agrees_with_each_answer_of_a_theory_that_it_reads(kind):
    mixture, agreed = Mixture(NONE._replace(**{kind: 1})), 0
    for problem in islice(mixture.problems("test"), 200):
        try:
            answer = sorites.read("\n".join(problem.sentences)).prove(problem.question).answer
        except sorites.ReadError:
            continue
        assert answer == problem.answer, problem
        agreed += 1
    assert agreed >= 140


def test_no_sampler_of_the_audit_but_rp_is_trained_on():
    names = {problem.id.partition("-")[0] for problem in islice(Mixture(Shares(1, 1, 1, 0, 3)).problems("test"), 60)}
    assert names == {"rp", "ruletaker"}


def test_theories_like_ruletakers_have_deep_proofs_and_deep_failures():
    problems = islice(Mixture(NONE._replace(ruletaker=1)).problems("test"), 300)
    ends = {min(node.label for node in one.proofs[0].children[0].nodes()) == -1 for one in problems if one.depth == 5}
    assert ends == {True, False}


def test_noise_keeps_the_name_and_each_attribute_in_its_order():
    splicer, rng = NoisySplicer(PARAPHRASES), Random(0)
    texts = {splicer.sentence(rng, "Mira", ["shy", "tall", "wise"]).text for _ in range(200)}
    assert len(texts) > 50
    for text in texts:
        assert [word for word in stems(text) if word in ("mira", "shy", "tall", "wise")] == "mira shy tall wise".split()


@pytest.mark.parametrize("kind", Shares._fields)
def test_hints_find_every_literal_in_every_wording(kind):
    form = Format(WordText(mini.new_text().vocabulary, irregular_plurals=True), mini.CARD)
    mixture, seen = Mixture(NONE._replace(**{kind: 1}), splicer=NoisySplicer(PARAPHRASES)), 0
    for sample in (sample for seed in range(15) for sample in mixture.samples(f"test-{seed}")):
        for first, *_ in sample_examples(sample, form, hinted=True):
            assert len(first.hints.literals) == sum(len(rule.literals) for rule in sample.prover.theory.rules)
            seen += 1
    assert seen > 30


@pytest.mark.parametrize(("plural", "singular"), [("men", "man"), ("mice", "mouse"), ("wolves", "wolf")])
def test_an_irregular_plural_is_its_singular_only_for_a_model_that_was_trained_so(plural, singular):
    vocabulary, texts = mini.new_text().vocabulary, (f"All {plural} are mortal.", [f"Sam is a {singular}."])
    for is_known in (True, False):
        tokens = WordText(vocabulary, irregular_plurals=is_known).context(*texts)
        assert (tokens[2] == tokens[-3]) == is_known


def test_a_new_word_starts_as_the_known_one_that_is_most_like_it():
    known = [word for word in mini.new_text().vocabulary if word not in mini.EVERYDAY_WORDS]
    generator, text = mini.new_generator(WordText(known), 16, 1), WordText([*known, "every"])
    mini.extend_embeddings(generator, text)
    assert torch.equal(*(generator.shared.weight[text.spell(word)] for word in ("every", "all")))


def test_everyday_training_gives_a_model_that_knows_the_new_words(tmp_path):
    mappings, folder = tmp_path / "mappings.tsv", tmp_path / "model"
    mappings.write_text('TID\tNLSentence\tTriples/Rule\n1\tBob is a big fellow.\t("Bob" "is" "big" "+")\n')
    options = "--model neural --rewriter none --everyday --max-sentences 40 --max-tokens 512".split()
    invoke("train", "prover", "-o", folder, "--paraphrases", mappings, *options, *TINY[4:])
    _, form = checkpoints.load(str(folder))
    assert {"every", "sent40"} <= set(form.text.vocabulary) and form.text.irregular_plurals
    assert json.loads((folder / "training.json").read_text())["step"] == 1
