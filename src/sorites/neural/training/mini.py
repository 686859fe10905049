"""Defines the `mini` recipe: a small T5 whose middle blocks repeat, and its optimizers."""

from typing import Any

import torch
from torch import nn
from transformers import T5Config, T5ForConditionalGeneration

from sorites.files import read_text
from sorites.neural.prover.checkpoints import tie_blocks
from sorites.neural.prover.layout import BUNDLED_PROVER
from sorites.neural.prover.model import Card
from sorites.neural.prover.text import VOCABULARY, WordText
from sorites.neural.training.muon import Muon

WIDTH, REPEATS = 256, 7
CARD = Card(input_tokens=448, output_tokens=112)
PRELUDE = 3  # blocks that read the sentences; each repeat of the next two draws one more round of conclusions
# Each word that everyday wording adds to the vocabulary starts as the known word that is most like it.
EVERYDAY_WORDS = {
    "every": "all",
    "each": "all",
    "anything": "something",
    "everything": "something",
    "whatever": "something",
    "nothing": "something",
    "everybody": "everyone",
    "whoever": "anyone",
    "nobody": "anyone",
    "unless": "not",
    "provided": "if",
}


def new_text() -> WordText:
    """Returns the tokenizer of a model from scratch. It has the bundled prover's words, and no rewriter."""
    return WordText(read_text(str(BUNDLED_PROVER / VOCABULARY)).split())


def new_generator(text: WordText, width: int, repeats: int) -> Any:
    sources = [*range(PRELUDE), *[PRELUDE, PRELUDE + 1] * repeats, PRELUDE + 2 * repeats]
    settings: dict[str, Any] = {
        "vocab_size": len(text.vocabulary),
        "d_model": width,
        "d_kv": width // 4,
        "d_ff": 4 * width,
        "num_heads": 6,
        "num_layers": len(sources),
        "num_decoder_layers": 3,
        "relative_attention_num_buckets": 64,
        "dropout_rate": 0.0,
        "decoder_start_token_id": 0,
        "encoder_block_source": sources,
    }
    generator: Any = T5ForConditionalGeneration(T5Config(**settings))
    tie_blocks(generator)
    with torch.no_grad():
        _start_well(generator, text)
    return generator


def _start_well(generator: Any, text: WordText) -> None:
    for name, weight in generator.named_parameters():
        if name.endswith((".o.weight", ".wo.weight")):
            weight *= 0.1  # A deep stack then starts near the identity.
    embeddings = generator.shared.weight
    for alike in (text.markers, text.stand_ins):  # Sentence numbers resemble each other, and so do stand-ins for words.
        embeddings[alike] = 0.8 * embeddings[alike] + 0.6 * torch.randn(embeddings.shape[1])
    encoder, decoder = (
        stack.block[0].layer[0].SelfAttention.relative_attention_bias.weight.zero_()
        for stack in (generator.encoder, generator.decoder)
    )
    # Some heads start by looking just behind, just ahead and nearby. The encoder's later buckets are those ahead.
    distance = torch.arange(len(encoder) // 2)
    shut = torch.full(distance.shape, -7.0)
    encoder[:, 0] = torch.cat([torch.where(distance > 0, -0.35 * distance, shut), shut]).clamp(min=-7)
    encoder[:, 1] = torch.cat([shut, -0.5 * distance]).clamp(min=-7)
    encoder[:, 2] = (-0.25 * distance).repeat(2).clamp(min=-5)
    decoder[:, :4] = (-torch.arange(len(decoder))[:, None] * torch.tensor([1, 0.5, 0.2, 0.1])).clamp(min=-6)


@torch.no_grad()
def extend_embeddings(generator: Any, text: WordText) -> None:
    """Fits the model to `text`, whose vocabulary starts with its own. A new token starts near those of its kind."""
    known = generator.config.vocab_size
    embeddings = generator.resize_token_embeddings(len(text.vocabulary), mean_resizing=False).weight
    markers = embeddings[[token for token in text.markers if token < known]]
    for token, word in enumerate(text.vocabulary[known:], known):
        if word in EVERYDAY_WORDS:
            embeddings[token] = embeddings[text.vocabulary.index(EVERYDAY_WORDS[word])]
        elif token in text.markers:
            embeddings[token] = markers.mean(dim=0) + markers.std(dim=0) * torch.randn(embeddings.shape[1])


def optimizers(module: nn.Module, learning_rate: float, head_size: int) -> list[torch.optim.Optimizer]:
    """Returns Muon for the blocks' matrices, and AdamW for the other weights."""
    groups: dict[str, list[nn.Parameter]] = {name: [] for name in ("query", "matrix", "table", "position", "other")}
    for name, weight in module.named_parameters():
        if not weight.requires_grad:
            continue
        if "relative_attention_bias" in name:
            groups["position"].append(weight)
        elif ".block." in name and weight.ndim == 2:
            groups["query" if name.endswith(".q.weight") else "matrix"].append(weight)
        else:
            groups["table" if "shared" in name else "other"].append(weight)
    # T5 keeps the scale of attention in its query weights, so they are small and take small steps.
    scales = {"query": head_size**-0.5, "matrix": 1, "table": 4, "position": 2.5, "other": 4 / 3}
    rated = [{"params": weights, "lr": learning_rate * scales[name]} for name, weights in groups.items()]
    return [
        Muon(rated[:2], weight_decay=0.05),
        torch.optim.AdamW(rated[2:], betas=(0.9, 0.98), weight_decay=0),
    ]
