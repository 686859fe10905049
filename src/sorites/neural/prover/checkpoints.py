"""Loads and saves provers as `save_pretrained` folders, with the classifier and a card beside the stock files."""

import copy
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, T5Config, T5ForConditionalGeneration

from sorites.files import write_lines
from sorites.neural.folders import CARD, opening
from sorites.neural.pretrained import load_pretrained
from sorites.neural.prover.layout import BUNDLED_PROVER, WEIGHTS, word_text
from sorites.neural.prover.model import Card, Format
from sorites.neural.prover.subwords import SubwordText
from sorites.neural.prover.text import VOCABULARY, WordText
from sorites.neural.prover.torch_network import TorchNetwork

CLASSIFIER = "answer.safetensors"


def tie_blocks(generator: Any) -> None:
    """Makes the repeats of an encoder block share one module. A saved folder holds copies, for stock loaders."""
    for block, source in enumerate(getattr(generator.config, "encoder_block_source", ())):
        generator.encoder.block[block] = generator.encoder.block[source]


def _has_equal_copies(generator: Any) -> bool:
    return all(
        torch.equal(weight, generator.encoder.block[source].get_parameter(name))
        for block, source in enumerate(getattr(generator.config, "encoder_block_source", ()))
        for name, weight in generator.encoder.block[block].named_parameters()
    )


def _classifier(weights: dict[str, torch.Tensor]) -> nn.Linear:
    classes, width = weights["weight"].shape
    classifier = nn.Linear(width, classes)
    classifier.load_state_dict(weights)
    return classifier


def load_bundled() -> tuple[TorchNetwork, Format]:
    weights = load_file(BUNDLED_PROVER / WEIGHTS)
    generator: Any = T5ForConditionalGeneration(T5Config.from_pretrained(BUNDLED_PROVER))
    tie_blocks(generator)
    with torch.no_grad():
        for name, parameter in generator.named_parameters():
            parameter.copy_(weights[name])
    classifier = _classifier({name: weights[f"answer.{name}"] for name in ("weight", "bias")})
    return TorchNetwork(generator, classifier).eval(), Format(word_text(BUNDLED_PROVER), Card.load(BUNDLED_PROVER))


def has_words(source: str) -> bool:
    """Returns whether a model's tokens are whole words, which is so only if Sorites trained it from scratch."""
    return Path(source, CARD).exists() and not Path(source, "tokenizer_config.json").exists()


def load(source: str) -> tuple[TorchNetwork, Format]:
    """Loads a prover from `source`, which is a folder or a name on the Hugging Face Hub."""
    folder = Path(source)
    trained_here = (folder / CARD).exists()
    card = Card.load(folder) if trained_here else Card()
    with opening(source):
        generator = load_pretrained(AutoModelForSeq2SeqLM, source)
        positions = getattr(generator.config, "max_position_embeddings", card.input_tokens)
        card = replace(card, input_tokens=min(card.input_tokens, positions))
        card = replace(card, output_tokens=min(card.output_tokens, positions))
        if _has_equal_copies(generator):
            tie_blocks(generator)
        else:  # The model was trained further by other means, so the copies differ.
            del generator.config.encoder_block_source
        classifier = _classifier(load_file(folder / CLASSIFIER)) if trained_here else None
        text = word_text(folder) if has_words(source) else SubwordText(AutoTokenizer.from_pretrained(source))
    return TorchNetwork(generator, classifier).eval(), Format(text, card)


def save(network: TorchNetwork, form: Format, folder: Path) -> None:
    generator = network.generator
    if hasattr(generator.config, "encoder_block_source"):
        generator = copy.deepcopy(generator)
        generator.encoder.block = nn.ModuleList(map(copy.deepcopy, generator.encoder.block))
    generator.save_pretrained(folder)
    assert network.classifier is not None
    save_file({name: value.cpu() for name, value in network.classifier.state_dict().items()}, folder / CLASSIFIER)
    if isinstance(form.text, WordText):
        write_lines(str(folder / VOCABULARY), form.text.vocabulary)
        if form.text.rewriter:
            form.text.rewriter.save(folder)
    elif isinstance(form.text, SubwordText):
        form.text.tokenizer.save_pretrained(folder)
    form.card.save(folder)
