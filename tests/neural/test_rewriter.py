"""The tagger that puts sentences into plain wording for the bundled prover, and its training."""

import json
import shutil
from itertools import islice, permutations

import numpy as np
import pytest
import torch
from support.command import invoke

from sorites.compile.driver import read_sentences
from sorites.english.splitting import split
from sorites.errors import FileError, LimitError, ReadError
from sorites.logic import WORDING, World
from sorites.neural.prover import checkpoints
from sorites.neural.prover.layout import BUNDLED_PROVER, word_text
from sorites.neural.rewriter import model
from sorites.neural.rewriter.model import NETWORK, WORDS, Rewriter
from sorites.neural.rewriter.tags import Role, Tag, clauses, plainly
from sorites.neural.training import rewriter_data
from sorites.neural.training.rewriter_task import RewriterTask
from sorites.problems.paraphrases import Template
from sorites.problems.samplers.wording import as_written

TINY = "--width 16 --repeats 1 --batch-size 2 --depth 0-1 --dev-limit 1 --steps 1".split()
PARAPHRASES = [
    Template("Bob is a big fellow, and rather kind to strangers.", "Bob", ("big", "kind")),
    Template("We all know that Gary looks red, round and cold today.", "Gary", ("red", "round", "cold")),
    Template("Folk who seem big will usually be red as well.", "", ("big", "red")),
    Template("A cold, kind person tends to be round.", "", ("cold", "kind", "round")),
]


@pytest.fixture(autouse=True)
def few_sentences_are_counted(monkeypatch):
    monkeypatch.setattr(rewriter_data, "_COUNTED", 50)


@pytest.mark.parametrize(
    ("sentence", "plain"),
    [
        ("Rex is a dog.", "the rex is dog."),
        ("Every dog is loyal.", "if something is dog then it is loyal."),
        ("Birds can fly.", "if something is birds then it is canfly."),
        ("Mira can swim.", "the mira is canswim."),
        ("Unless someone is hungry, they are happy.", "if something is not hungry then it is happy."),
        ("No fish can fly.", "if something is fish then it is not canfly."),
        ("Mira is tall, quiet and not rich.", "the mira is tall. the mira is quiet. the mira is not rich."),
        ("Anyone who is tired but not ill is grumpy.", "if something is tired and not ill then it is grumpy."),
        ("Otto is happy unless Otto is hungry.", "if the otto is not hungry then the otto is happy."),
        ("The bald eagle doesn't chase the cat.", "the baldeagle does not chase the cat."),
        ("Whoever trusts Ida is calm.", "if something trusts the ida then it is calm."),
    ],
)
def test_the_bundled_rewriter_words_a_sentence_plainly(sentence, plain):
    assert Rewriter.load(BUNDLED_PROVER).rewrite("Zed is odd.", [sentence])[1] == plain


@pytest.mark.parametrize("form", ["{}, {} people are not {}.", "If someone is {} and {} then they are not {}."])
def test_a_denial_is_kept_beside_the_attributes_that_no_paraphrase_denies(form):
    attributes, rewriter = "big blue cold green kind nice red rough".split(), Rewriter.load(BUNDLED_PROVER)
    facts = [f"Bob is {word}." for word in attributes]
    for first, second, third in permutations(attributes, 3):
        written = rewriter.rewrite("Bob is big.", [form.format(first, second, third).capitalize(), *facts])[1]
        assert written == f"if something is {first} and {second} then it is not {third}."


def test_each_conclusion_gets_a_rule_with_all_the_conditions():
    words = "cats that hunt mice are quick and not tame".split()
    tags = {
        "cats": Tag(Role.CONDITION),
        "hunt": Tag(Role.CONDITION, object=4),
        "quick": Tag(Role.CONCLUSION),
        "tame": Tag(Role.DENIED_CONCLUSION),
    }
    conditions = "if something is cats and it hunt the mice then it"
    written = plainly(clauses(words, [tags.get(word, Tag()) for word in words]))
    assert written == f"{conditions} is quick. {conditions} is not tame."


def test_conditions_without_a_conclusion_say_nothing():
    assert plainly(clauses(["if", "big"], [Tag(), Tag(Role.CONDITION)])) == ""


def test_wordings_of_one_theory_give_the_prover_the_same_tokens():
    text = word_text(BUNDLED_PROVER)
    everyday = text.context("Socrates is mortal.", ["Socrates is a man.", "All men are mortal."])
    assert everyday == text.context("Bob is nice.", ["Bob is big.", "If someone is big then they are nice."])


def test_a_sentence_that_is_too_long_is_refused():
    with pytest.raises(LimitError, match="takes 128 in one"):
        Rewriter.load(BUNDLED_PROVER).rewrite("Bob is big.", ["Bob is " + "very " * 130 + "big."])


def test_the_grammar_finds_the_same_number_of_conditions_and_denials_as_the_targets_mark():
    compared = 0
    for one in islice(rewriter_data.RewriterSource([]).sentences("test"), 400):
        written = " ".join(word.text.capitalize() if word.is_capitalised else word.text for word in one.words)
        try:
            reading = read_sentences(split(written.replace(" ,", ",").replace(" .", ".")), World.CLOSED)
            (rule,) = (rule for rule in reading.compiled.theory.rules if rule.sentence != WORDING)
        except (ReadError, ValueError):
            continue
        roles = [target.role for target in one.targets]
        if rule.body and all(len(literal.args) == 1 for literal in rule.literals) and " - " not in written:
            assert roles.count(Role.DENIED_CONDITION) == sum(as_written(one).negated for one in rule.body), written
            assert (Role.DENIED_CONCLUSION in roles) == rule.head.negated, written
            compared += 1
    assert compared > 50


def test_onnx_runtime_scores_a_sentence_as_pytorch_does_in_a_padded_batch(tmp_path):
    task = RewriterTask(PARAPHRASES, dev_limit=12, seed=0)
    task.export(tmp_path)
    batch, session = list(map(task.source.example, task.validation)), model._session(Rewriter.load(tmp_path).network)
    assert len({len(one.features) for one in batch}) > 3
    with torch.no_grad():
        roles, pointers = task.module.scores(batch)
    for row, one in enumerate(batch):
        size, found = len(one.features), session.run(None, {model.INPUT: np.array([one.features])})
        np.testing.assert_allclose(found[0][0], roles[row, :size], atol=1e-4)
        np.testing.assert_allclose(found[1][0], pointers[row, :size, :, :size], atol=1e-4)


def test_training_gives_a_rewriter_that_a_prover_keeps_in_its_folder(tmp_path):
    mappings, rewriter, prover = tmp_path / "mappings.tsv", tmp_path / "rewriter", tmp_path / "prover"
    mappings.write_text('TID\tNLSentence\tTriples/Rule\n1\tBob is a big fellow.\t("Bob" "is" "big" "+")\n')
    invoke("train", "rewriter", "-o", rewriter, "--paraphrases", mappings, "--steps", 250, "--dev-limit", 200)
    first, *_, last = json.loads((rewriter / "training.json").read_text())["history"]
    assert first["sentence_accuracy"] < 0.05 and last["sentence_accuracy"] > 0.5

    invoke("train", "prover", "-o", prover, "--rewriter", rewriter, *TINY)
    trained = Rewriter.load(rewriter)
    shutil.rmtree(rewriter)
    assert checkpoints.load(str(prover))[1].text.rewriter == trained


@pytest.mark.parametrize(
    ("options", "has_one"),
    [("--model neural", True), ("--model neural --rewriter none", False), ("--rewriter neural", True), ("", False)],
)
def test_a_prover_has_the_rewriter_of_the_model_that_it_starts_from_unless_told_otherwise(tmp_path, options, has_one):
    size = [] if "--model" in options else TINY[:4]
    invoke("train", "prover", "-o", tmp_path, *options.split(), *size, *TINY[4:-1], 0)
    assert checkpoints.load(str(tmp_path))[1].text.rewriter == (Rewriter.load(BUNDLED_PROVER) if has_one else None)


def test_everyday_training_goes_through_the_bundled_rewriter(tmp_path):
    invoke("train", "prover", "-o", tmp_path, "--model", "neural", "--everyday", *TINY[4:])
    text = checkpoints.load(str(tmp_path))[1].text
    assert text.rewriter and text.vocabulary == word_text(BUNDLED_PROVER).vocabulary
    assert json.loads((tmp_path / "training.json").read_text())["step"] == 1


def test_a_folder_without_a_rewriter_is_refused(tmp_path):
    with pytest.raises(FileError, match="a rewriter is 'neural', 'none', or a folder"):
        invoke("train", "prover", "-o", tmp_path / "run", "--rewriter", tmp_path, *TINY)


@pytest.mark.parametrize(("name", "content"), [(NETWORK, "damaged"), (WORDS, ""), (WORDS, None), (NETWORK, None)])
def test_a_damaged_rewriter_is_an_error_that_names_its_folder(tmp_path, name, content):
    Rewriter.load(BUNDLED_PROVER).save(tmp_path)
    (tmp_path / name).unlink()
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(FileError, match=tmp_path.name):
        Rewriter.load(tmp_path)
