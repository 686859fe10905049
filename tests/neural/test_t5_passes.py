"""The quick training pass of `mini`, against Transformers' own."""

import torch

from sorites.neural.prover import checkpoints
from sorites.neural.training.t5_passes import is_mini, mini_pass, stock_pass


def test_the_quick_pass_gives_the_stock_states_scores_and_gradients():
    network, form = checkpoints.load_bundled()
    sentences = ["Rex is a dog.", "Tom likes Rex.", "If something is a dog then it is loyal."]
    ids, mask = network.tokens([form.text.context("Rex is loyal.", sentences[:count]) for count in (1, 3)])
    written = torch.tensor([[0, 3, 5, 3], [0, 3, 5, 4]])
    generator = network.generator
    assert is_mini(generator.config) and not mask.all()
    results = []
    for run in mini_pass, lambda *given: stock_pass(*given, keeps_blocks=True):
        blocks, states, scores = run(generator, ids, mask, written)
        gradients = torch.autograd.grad(scores.square().mean(), list(generator.parameters()))
        results.append([*(state[mask.bool()] for state in (*blocks, states)), scores, *gradients])
    for ours, stock in zip(*results, strict=True):
        assert (ours - stock).norm() <= 1e-3 * stock.norm()
