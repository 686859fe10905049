"""Constructs the BERT of SimpleLogic's Theorem 1, whose n layers do n - 2 rounds of forward chaining.

A rule lives in the token of its conclusion. The first layer copies its conditions there, each middle layer looks them
up and fires the rule, and the last layer looks up the query. The text is `Alice is a. If a and b, c. ... Alice is c.`
"""

import math
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor
from transformers import BertConfig, BertForSequenceClassification

from sorites.errors import SoritesError
from sorites.neural.classifier import wiring
from sorites.neural.classifier.inference import LABELS
from sorites.neural.classifier.tokenizer import LONGEST, word_tokenizer
from sorites.neural.classifier.wiring import ONE, Head, Neuron, erase, gate
from sorites.neural.folders import write_card
from sorites.problems.simplelogic.puzzle import TEMPLATE_WORDS

SIGNATURE_SIZE, MAX_OVERLAP = 60, 0.5  # as in the paper's appendix
_PROVED_BONUS = 0.25  # puts a word's proved mention above its others, and no other word above those
_MARGIN = 20.0  # in logits, between a token that is sought and any other
# At any distance but 0, one of these waves is half a turn out of phase.
_WAVES = math.pi / 2 ** torch.arange(LONGEST.bit_length(), dtype=torch.float64)

_residual = wiring.Residual()
# The embeddings set these dimensions.
SIGNATURE = _residual.take(SIGNATURE_SIZE)
COSINES, SINES, PLACE = _residual.take(len(_WAVES)), _residual.take(len(_WAVES)), _residual.take()
IS_PREDICATE, IS_START, IS_COMMA, IS_AND, IS_IS = (_residual.take() for _ in range(5))
# The first layer sets these dimensions.
AFTER_COMMA, AFTER_IS, AND_3_BACK, AND_5_BACK, CONCLUDES = (_residual.take() for _ in range(5))
CONDITIONS = [_residual.take(SIGNATURE_SIZE) for _ in range(3)]
QUERY, QUERY_PLACE = _residual.take(SIGNATURE_SIZE), _residual.take()
# These dimensions are set as the model reasons.
MET, PROVED, ANSWER = [_residual.take() for _ in CONDITIONS], _residual.take(), _residual.take()


def signatures(count: int, seed: int) -> Tensor:
    """Returns `count` unit vectors, each redrawn until its dot product with every earlier one is below MAX_OVERLAP."""
    rng, drawn = Random(f"signatures {seed}"), torch.zeros(count, SIGNATURE_SIZE, dtype=torch.float64)
    for index in range(count):
        for _ in range(1000):
            vector = drawn.new_tensor([rng.gauss() for _ in range(SIGNATURE_SIZE)])
            drawn[index] = vector / vector.norm()
            if not (drawn[:index] @ drawn[index] >= MAX_OVERLAP).any():
                break
        else:
            raise SoritesError(f"{count:,} words are too many to keep their signatures apart")
    return drawn


def _look_back(distance: int, value: Sequence[Tensor], target: Sequence[Tensor]) -> Head:
    cosine, sine = (distance * _WAVES).cos()[:, None], (distance * _WAVES).sin()[:, None]
    turned = [cosine * COSINES + sine * SINES, cosine * SINES - sine * COSINES]
    return Head([_MARGIN / 2 * rows for rows in turned], [COSINES, SINES], value, target)


def _look_up(signature: Tensor, vacant: Tensor, target: Tensor) -> Head:
    """Returns a head that writes to `target` whether the word with `signature` is proved anywhere.

    A `vacant` condition attends to the first token, which counts as proved.
    """
    query = [_MARGIN / _PROVED_BONUS * rows for rows in (signature, _PROVED_BONUS * ONE, 2 * vacant)]
    return Head(query, [SIGNATURE, PROVED, IS_START], [PROVED + IS_START], [target])


def _parsing() -> tuple[list[Head], list[Neuron]]:
    # The query is the last predicate, so the model needs no segment ids.
    lateness = _MARGIN * LONGEST * (IS_PREDICATE + PLACE)
    heads = [
        _look_back(1, [IS_COMMA, IS_IS], [AFTER_COMMA, AFTER_IS]),
        _look_back(3, [IS_AND], [AND_3_BACK]),
        _look_back(5, [IS_AND], [AND_5_BACK]),
        *(_look_back(distance, [SIGNATURE], [slot]) for distance, slot in zip((2, 4, 6), CONDITIONS, strict=True)),
        Head([ONE], [lateness], [SIGNATURE, PLACE], [QUERY, QUERY_PLACE]),
    ]
    # A fact is a predicate that follows "is" and comes before the query.
    lead = LONGEST * (QUERY_PLACE - PLACE + IS_PREDICATE + AFTER_IS - 2 * ONE)
    return heads, [*gate(lead, 1, 2, PROVED), *gate(IS_PREDICATE + AFTER_COMMA, 1.4, 1.6, CONCLUDES)]


def _reasoning() -> tuple[list[Head], list[Neuron]]:
    vacancies = [0 * ONE, ONE - AND_3_BACK, 2 * ONE - AND_3_BACK - AND_5_BACK]
    heads = list(map(_look_up, CONDITIONS, vacancies, MET))
    fires = gate(MET[0] + MET[1] + MET[2] + CONCLUDES + 4 * PROVED, 3.4, 3.6, PROVED)
    return heads, [*fires, *(neuron for direction in (*MET, PROVED) for neuron in erase(direction))]


def _embeddings(tokenizer: Any, words: Sequence[str], seed: int) -> tuple[Tensor, Tensor]:
    ids, tokens = tokenizer.convert_tokens_to_ids, ONE.new_zeros(len(tokenizer), ONE.shape[1])
    tokens[ids(list(words))] = signatures(len(words), seed) @ SIGNATURE + IS_PREDICATE
    tokens[ids(["[CLS]", ",", "and", "is"])] = torch.cat([IS_START, IS_COMMA, IS_AND, IS_IS])
    places = torch.arange(LONGEST, dtype=torch.float64)[:, None]
    return tokens, (places * _WAVES).cos() @ COSINES + (places * _WAVES).sin() @ SINES + places / LONGEST * PLACE


@torch.no_grad()
def construct(folder: Path, words: Sequence[str], layers: int, seed: int) -> None:
    tokenizer = word_tokenizer([*TEMPLATE_WORDS, *words])
    settings: dict[str, Any] = {
        "vocab_size": len(tokenizer),
        "hidden_size": wiring.WIDTH,
        "num_hidden_layers": layers,
        "num_attention_heads": wiring.HEADS,
        "intermediate_size": wiring.NEURONS,
        "max_position_embeddings": LONGEST,
        "truth_dimension": int(PROVED.argmax()),
    }
    model = BertForSequenceClassification(BertConfig(**settings, **LABELS))
    wiring.clear(model)
    wiring.wire_embeddings(model.bert.embeddings, *_embeddings(tokenizer, words, seed))
    first, *middle, last = model.bert.encoder.layer
    wiring.wire_layer(first, *_parsing())
    for layer in middle:
        wiring.wire_layer(layer, *_reasoning())
    wiring.wire_layer(last, [_look_up(QUERY, 0 * ONE, ANSWER)], [])
    wiring.wire_answer(model, ANSWER)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    write_card(folder, "classifier", {"seed": seed})
