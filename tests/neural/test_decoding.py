"""The schemes, the constraint and the search, with scripted networks in place of a model."""

from itertools import islice, pairwise, product

import numpy as np
import pytest

from sorites.neural.prover.inference import Decoding, NeuralProver
from sorites.neural.prover.layout import BUNDLED_PROVER, word_text
from sorites.neural.prover.model import Card, Format
from sorites.neural.prover.onnx_network import log_softmax
from sorites.neural.prover.scheme import SEED, Growth, Notation, Scheme
from sorites.neural.prover.search import search
from sorites.neural.prover.text import WordText
from sorites.neural.training.prover_data import stage_examples
from sorites.problems.samplers.ruletaker import RuleTakerSampler
from sorites.prooftree.codec import ProofTextError, decode, encode
from sorites.prooftree.tree import chain_of

TEXT = WordText([*word_text(BUNDLED_PROVER).vocabulary, "#", "&"])
SCHEMES = [Scheme(*options) for options in product(Notation, Growth, (True, False))]
PROBLEMS = list(islice(RuleTakerSampler(range(4)).problems(0), 40))
TREE = decode("(hypothesis(sent5(NAF)(sent1)(sent4(sent2))))")


class Scripted:
    """`scores(input, written)` scores the next token. It keeps each input, and the tokens of each call."""

    def __init__(self, scores, classify=None):
        self.scores, self.classify, self.inputs, self.calls = scores, classify, [], []

    def encode(self, inputs):
        self.inputs += inputs
        return ScriptedDecoder(self, inputs)


class ScriptedDecoder:
    start = 0

    def __init__(self, network, inputs):
        self.network, self.rows = network, [(tuple(tokens), ()) for tokens in inputs]
        self.classes = network.classify and [network.classify(tuple(tokens)) for tokens in inputs]

    def advance(self, rows, tokens):
        self.network.calls.append(tokens)
        self.rows = [(self.rows[row][0], (*self.rows[row][1], *new)) for row, new in zip(rows, tokens, strict=True)]
        ends = range(len(self.rows[0][1]) - len(tokens[0]) + 1, len(self.rows[0][1]) + 1)
        scores = [[self.network.scores(given, fed[1:end]) for end in ends] for given, fed in self.rows]
        return log_softmax(np.array(scores, "f"))


def certain(token):
    return 50.0 * (np.arange(len(TEXT.vocabulary)) == token)


def noise():
    rng = np.random.default_rng(0)
    leaning = (certain(TEXT.spell(")")[0]) + 3 * certain(TEXT.spell("#")[0])) / 30  # to trees of a few nodes

    def scores(_, written):
        too_short = certain(TEXT.end) * (len(written) < 7)  # or a beam would always stop at one layer
        return rng.normal(size=len(TEXT.vocabulary)) + leaning - too_short

    return Scripted(scores)


def taught(form):
    learnt = {(*one.context, *one.before): one for problem in PROBLEMS for one in stage_examples(problem, form)}
    return Scripted(lambda given, written: certain(learnt[given].after[len(written)]), lambda x: learnt[x].answer)


def test_stages():
    assert list(map(encode, Scheme().stages(TREE))) == [
        "(hypothesis)",
        "(hypothesis(sent5))",
        "(hypothesis(sent5(NAF)(sent1)(sent4)))",
        encode(TREE),
    ]
    assert [stage.size for stage in Scheme(growth=Growth.NODE).stages(TREE)] == [1, 2, 3, 4, 5, 6]
    assert Scheme(growth=Growth.WHOLE).stages(TREE) == [SEED, TREE]


def test_the_papers_scheme_writes_what_the_codec_does():
    trees = [stage for problem in PROBLEMS for stage in Scheme().stages(problem.proofs[0])]
    assert ["".join(Scheme().write(tree)) for tree in trees] == list(map(encode, trees))


def test_notations():
    assert " ".join(Scheme(Notation.POLISH).write(TREE)) == "# hypothesis # sent5 & NAF & sent1 # sent4 sent2"
    assert "".join(Scheme(hypothesis=False).write(TREE)) == "(sent5(NAF)(sent1)(sent4(sent2)))"
    assert Scheme(hypothesis=False).write(SEED) == []


@pytest.mark.parametrize("text", ["", "#", "# sent1", "& sent1 sent2", "# sent1 & sent2", "sent1 sent2", "# red sent1"])
def test_malformed_polish_notation(text):
    with pytest.raises(ProofTextError):
        Scheme(Notation.POLISH).parse(text.split())


@pytest.mark.parametrize(
    "decoding",
    [Decoding(), Decoding(constrained=False), Decoding(batch_size=1, threads=3, classify_finished=False)],
    ids=["batched", "unconstrained", "threaded"],
)
@pytest.mark.parametrize("scheme", SCHEMES, ids=str)
def test_a_model_that_learnt_its_examples_gives_the_gold_proofs(scheme, decoding):
    form = Format(TEXT, Card(scheme))
    attempts = NeuralProver(taught(form), form, decoding).attempt(PROBLEMS)
    assert [(one.answer, one.tree) for one in attempts] == [(one.answer, one.proofs[0]) for one in PROBLEMS]


@pytest.mark.parametrize("beams", [1, 3])
@pytest.mark.parametrize("notation", Notation)
def test_under_the_constraint_even_noise_adds_one_layer_of_existing_sentences(notation, beams):
    scheme = Scheme(notation)
    attempts = list(NeuralProver(noise(), Format(TEXT, Card(scheme)), Decoding(beams, 4)).attempt(PROBLEMS))
    assert max(len(attempt.stages) for attempt in attempts) > 2
    for problem, attempt in zip(PROBLEMS, attempts, strict=True):
        assert "malformed" not in attempt.fault
        assert all(scheme.stages(after)[-2] == before for before, after in pairwise(attempt.stages))
        assert max(node.label for node in attempt.stages[-1].nodes()) <= len(problem.sentences)


def test_without_the_constraint_noise_gives_no_proof():
    prover = NeuralProver(noise(), Format(TEXT, Card(output_tokens=20)), Decoding(constrained=False))
    assert all(attempt.fault and attempt.tree is None for attempt in prover.attempt(PROBLEMS))


def test_the_cap_stops_a_tree_that_keeps_growing():
    def deeper(given, written):
        depth = given.count(TEXT.spell("(")[0])
        symbols = ["(", "hypothesis", *["(", "sent1"] * depth, *")" * (depth + 1), "</s>"]
        return certain(TEXT.spell(symbols[len(written)])[0])

    (attempt,) = NeuralProver(Scripted(deeper), Format(TEXT, Card()), Decoding(max_steps=3)).attempt(PROBLEMS[:1])
    assert (attempt.stages[-1].height, attempt.fault) == (3, "it was still changing after 3 steps")


def test_a_wider_beam_finds_what_greedy_search_misses():
    chances = {(): {5: 0.6, 6: 0.4}, (5,): {TEXT.end: 0.4, 7: 0.3, 8: 0.3}}

    def scores(_, written):
        following = chances.get(written, {TEXT.end: 1})
        return np.log([following.get(token, 1e-9) for token in range(10)])

    found = [search(Scripted(scores).encode([[0]]), TEXT, [None], width, 5) for width in (1, 2)]
    assert found == [[(5,)], [(6,)]]


def test_the_decoder_takes_the_copied_part_of_a_tree_in_one_call():
    wanted = Format(TEXT, Card()).output(TREE)
    network = Scripted(lambda _, written: certain(wanted[len(written)]))
    state = frozenset([(*Scheme().successors(Scheme().stages(TREE)[-2], 5), TEXT.end)])
    assert search(network.encode([[0]]), TEXT, [state], 1, 50) == [tuple(wanted[:-1])]
    runs = ["".join(TEXT.symbols(tokens)) for (tokens,) in network.calls]
    assert runs == ["<pad>(hypothesis(sent5(NAF)(sent1", ")(sent4", "(", "sent2)", ")))"]


@pytest.mark.parametrize(("limit", "found"), [(2, None), (3, None), (4, (5, 6, 7))])
def test_a_forced_run_keeps_to_the_limit(limit, found):
    network = Scripted(lambda *_: np.zeros(10))
    assert search(network.encode([[0]]), TEXT, [frozenset([(5, 6, 7, TEXT.end)])], 1, limit) == [found]
    assert sum(len(tokens) for (tokens,) in network.calls) <= limit


def test_forced_tokens_count_towards_a_beam():
    chances = {(): {5: 0.6, 6: 0.4}, (5,): {7: 0.1, 8: 0.9}, (6,): {7: 1}}

    def scores(_, written):
        following = chances.get(written, {TEXT.end: 1})
        return np.log([following.get(token, 1e-9) for token in range(10)])

    state = frozenset([(5, 7, TEXT.end), (6, 7, TEXT.end)])
    assert search(Scripted(scores).encode([[0]]), TEXT, [state], 2, 5) == [(6, 7)]


@pytest.mark.parametrize(
    ("decoding", "saved"),
    [
        (Decoding(), 0),
        (Decoding(classify_finished=False), 1),
        (Decoding(classify_finished=False, constrained=False), 0),
    ],
)
def test_a_tree_that_cannot_grow_needs_no_last_pass(decoding, saved):
    form = Format(TEXT, Card())
    network, failed = taught(form), next(one for one in PROBLEMS if chain_of(one.proofs[0]))
    (attempt,) = NeuralProver(network, form, decoding).attempt([failed])
    assert (attempt.tree, len(network.inputs)) == (failed.proofs[0], len(attempt.stages) - saved)


def test_threads_do_not_finish_an_abandoned_run():
    form = Format(TEXT, Card())
    network = taught(form)
    next(NeuralProver(network, form, Decoding(batch_size=1, threads=2)).attempt(PROBLEMS * 100))
    assert len(network.inputs) < 100


def test_the_forms_of_an_unknown_word_share_a_stand_in():
    tokens = TEXT.symbols(TEXT.context("Rex is a wumpus.", ["Wumpuses aren't dumpuses."]))
    assert " ".join(tokens) == "hypothesis w1 is a w2 . sent1 w2 are not w3 . [SEP]"
