"""Defines the `small` recipe: a stock BERT from scratch, with first weights and optimizers that suit a short run."""

import math
from typing import Any

import torch
from torch import nn
from transformers import BertConfig, BertForSequenceClassification

from sorites.neural.classifier.inference import LABELS
from sorites.neural.classifier.tokenizer import LONGEST
from sorites.neural.training.muon import Muon

WIDTH, LAYERS, HEAD = 64, 8, 16
_WAVES = math.pi / 2 * 0.55 ** torch.arange(HEAD // 2)
# The first dimensions hold a token's position; then whether it is an adjective, and whether it is in the question.
_POSITION, _FLAGS, _WORD = slice(HEAD), slice(HEAD, HEAD + 2), slice(HEAD + 2, None)


def new_model(tokens: int, adjectives: int, width: int, layers: int) -> Any:
    """Returns a new BERT of `tokens` tokens, of which the last `adjectives` are not words of the templates."""
    settings: dict[str, Any] = {
        "vocab_size": tokens,
        "hidden_size": width,
        "num_hidden_layers": layers,
        "num_attention_heads": width // HEAD,
        "intermediate_size": 2 * width,
        "max_position_embeddings": LONGEST,
        "hidden_dropout_prob": 0.0,
        "attention_probs_dropout_prob": 0.0,
    }
    model: Any = BertForSequenceClassification(BertConfig(**settings, **LABELS))
    with torch.no_grad():
        _start_embeddings(model.bert.embeddings, adjectives)
        for number, layer in enumerate(model.bert.encoder.layer):
            _start_layer(layer, number)
        _look_at_question(model.bert.encoder.layer[-1].attention.self)
        model.bert.pooler.dense.weight.normal_(0, width**-0.5)
    return model


def _start_embeddings(embeddings: Any, adjectives: int) -> None:
    words = embeddings.word_embeddings.weight.zero_()
    words[:, _WORD].normal_()
    words[len(words) - adjectives :, _FLAGS.start] = 2
    embeddings.token_type_embeddings.weight.zero_()[1, _FLAGS.start + 1] = 2
    angles = torch.arange(LONGEST)[:, None] * _WAVES
    embeddings.position_embeddings.weight.zero_()[:, _POSITION] = 1.4 * torch.cat([angles.cos(), angles.sin()], dim=1)


def _start_layer(layer: Any, number: int) -> None:
    """Initialises a layer so that its heads attend usefully, which a short run is too short to learn."""
    attention = layer.attention.self
    for reading in (attention.value, layer.intermediate.dense):
        reading.weight.normal_(0, reading.in_features**-0.5)
    for writing in (layer.attention.output.dense, layer.output.dense):
        writing.weight.normal_(0, 0.3 * writing.in_features**-0.5)[: _WORD.start] = 0
    heads = list(zip(attention.query.weight.split(HEAD), attention.key.weight.split(HEAD), strict=True))
    _look_aside(*heads[0], -1 if number == 0 else -2)
    _look_aside(*heads[1], (1, -4, -6)[number % 3])
    for query, key in heads[2:]:  # These heads attend to other mentions of the same word.
        query[:, _WORD] = key[:, _WORD] = 1.5 * nn.init.orthogonal_(torch.empty_like(key[:, _WORD]))


def _look_at_question(attention: Any) -> None:
    """Initialises the first head to attend from every token to the question's adjective."""
    attention.query.weight[:HEAD] = attention.key.weight[:HEAD] = 0
    attention.query.bias[:2], attention.key.weight[:2, _FLAGS] = 4, 2.5 * torch.eye(2)


def _look_aside(query: torch.Tensor, key: torch.Tensor, offset: int) -> None:
    cosine, sine = (offset * _WAVES).cos().diag(), (offset * _WAVES).sin().diag()
    query[:, _POSITION] = 2 * torch.cat([torch.cat([cosine, -sine], dim=1), torch.cat([sine, cosine], dim=1)])
    key[:, _POSITION] = 2 * torch.eye(HEAD)


def optimizers(module: nn.Module, learning_rate: float) -> list[torch.optim.Optimizer]:
    """Returns Muon for the layers' matrices, and AdamW for the other weights."""
    groups: dict[bool, list[nn.Parameter]] = {True: [], False: []}
    for name, weight in module.named_parameters():
        groups[".encoder." in name and weight.ndim == 2].append(weight)
    return [
        Muon([{"params": groups[True], "lr": learning_rate}], weight_decay=0),
        torch.optim.AdamW(groups[False], learning_rate / 2, betas=(0.9, 0.98), weight_decay=0),
    ]
