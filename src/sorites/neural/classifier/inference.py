"""Wraps any Hugging Face sequence classifier as a reasoner, which answers but gives no proof."""

import sys
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from sorites.errors import FileError, LimitError
from sorites.logic import Answer, World
from sorites.neural.folders import CARD, opening, read_card
from sorites.neural.pretrained import load_pretrained
from sorites.neural.tensors import aligned, best_device, padded
from sorites.problems.problem import ProblemStatement
from sorites.problems.simplelogic.puzzle import RULE, STATEMENT, TEMPLATE_WORDS
from sorites.scoring.reasoner import Attempt

LABELS: dict[str, Any] = {"id2label": {0: "false", 1: "true"}, "label2id": {"false": 0, "true": 1}}
_MEANINGS = {
    Answer.TRUE: ("true", "yes", "entailment", "label_1"),
    Answer.FALSE: ("false", "no", "contradiction", "not_entailment", "label_0"),
    Answer.UNKNOWN: ("unknown", "neutral"),
}
_BATCH_TOKENS = 2048
_TOGETHER = 64  # problems sorted by length at once


class EncodedPuzzle(NamedTuple):
    ids: Sequence[int]
    context: int  # how many tokens are of the first segment


def encode(tokenizer: Any, asked: ProblemStatement, positions: int) -> EncodedPuzzle:
    """Encodes `[CLS] sentences [SEP] question [SEP]`, or the model's own form of a pair. Raises LimitError."""
    texts = " ".join(asked.sentences), asked.question
    pair = tokenizer(*([text] for text in texts), truncation=False, padding=False, verbose=False)
    ids, special = pair["input_ids"][0], set(tokenizer.all_special_ids)
    if len(ids) > positions:
        raise LimitError(f"the problem comes to {len(ids):,} tokens, and this model takes {positions:,}")
    if sum(map(special.__contains__, ids)) > tokenizer.num_special_tokens_to_add(pair=True):
        words = (word for text in texts for word in text.split())
        odd = next((word for word in words if special & set(tokenizer.encode(word, add_special_tokens=False))), "")
        raise LimitError(f"'{odd.strip('.,?')}' is not in this model's vocabulary")
    return EncodedPuzzle(ids, pair["token_type_ids"][0].count(0) if "token_type_ids" in pair else len(ids))


def run(model: Any, batch: Sequence[EncodedPuzzle], **options: Any) -> Any:
    rows = [one.ids for one in batch]
    # One problem is not padded, since a model that takes them singly may have no token to pad with.
    ids = aligned(rows, -1, model.device, _positions(model)) if len(rows) > 1 else padded(rows, -1, model.device)
    if any(one.context < len(one.ids) for one in batch):
        second = torch.arange(ids.shape[1]) >= torch.tensor([[one.context] for one in batch])
        options["token_type_ids"] = second.to(ids)
    filler = model.config.pad_token_id or 0
    return model(input_ids=ids.masked_fill(ids < 0, filler), attention_mask=(ids >= 0).long(), **options)


class Classifier:
    gives_proofs: Literal[False] = False

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model, self.tokenizer = model, tokenizer
        # Only a constructed BERT has this setting: the hidden dimension that marks a predicate as proved.
        self._truth_dimension = getattr(model.config, "truth_dimension", None)
        self.positions = min(tokenizer.model_max_length, _positions(model))
        names = [str(name).lower() for _, name in sorted(model.config.id2label.items())]
        self._answers = [answer for name in names for answer, said in _MEANINGS.items() if name in said]
        if len(self._answers) != len(names) or not {Answer.TRUE, Answer.FALSE} <= set(self._answers):
            raise FileError(
                f"{model.name_or_path}: its labels are {', '.join(names)};"
                " name them true, false and, if it has one, unknown, under id2label in its config.json"
            )

    @classmethod
    def load(cls, folder: Path) -> "Classifier":
        if (folder / CARD).exists():
            read_card(folder, "classifier")
        with opening(folder):
            model = load_pretrained(AutoModelForSequenceClassification, folder)
            tokenizer = AutoTokenizer.from_pretrained(folder)
            if not len(tokenizer.all_special_ids) < len(tokenizer) <= model.get_input_embeddings().num_embeddings:
                raise FileError(f"{folder}: its tokenizer is missing, or belongs to another model")
            return cls(model.eval().to(best_device()), tokenizer)

    def attempt(self, problems: Sequence[ProblemStatement]) -> Iterator[Attempt]:
        for start in range(0, len(problems), _TOGETHER):
            yield from self._batched(problems[start : start + _TOGETHER])

    @torch.no_grad()
    def _batched(self, questions: Sequence[ProblemStatement]) -> list[Attempt]:
        attempts, encoded = {}, {}
        for index, asked in enumerate(questions):
            try:
                encoded[index] = self._encode(asked)
            except LimitError as error:
                attempts[index] = Attempt(None, refusal=str(error))
        waiting = sorted(encoded, key=lambda index: -len(encoded[index].ids))
        can_pad = self.model.config.pad_token_id is not None and self.tokenizer.padding_side == "right"
        while waiting:
            size = max(1, _BATCH_TOKENS // len(encoded[waiting[0]].ids)) if can_pad else 1
            batch, waiting = waiting[:size], waiting[size:]
            with opening(self.model.name_or_path):
                scores = run(self.model, [encoded[index] for index in batch]).logits
            for index, row in zip(batch, scores, strict=True):
                attempts[index] = self._chosen(row, questions[index].world)
        return [attempts[index] for index in range(len(questions))]

    def _chosen(self, scores: torch.Tensor, world: World) -> Attempt:
        if scores.isnan().any():
            return Attempt(None, refusal="the model's scores are not numbers")
        answer = self._answers[int(scores.argmax())]
        return Attempt(Answer.FALSE if answer is Answer.UNKNOWN and world is World.CLOSED else answer)

    @torch.no_grad()
    def proved_by_layer(self, asked: ProblemStatement) -> list[list[str]]:
        """Returns the words that each layer's hidden states mark as proved, in order of proof.

        The result is empty for a model that was not constructed.
        """
        if self._truth_dimension is None:
            return []
        encoded = self._encode(asked)
        words = self.tokenizer.convert_ids_to_tokens(encoded.ids)
        order: dict[str, None] = {}
        layers = []
        with opening(self.model.name_or_path):
            states = run(self.model, [encoded], output_hidden_states=True).hidden_states[1:]
            marked = (torch.cat(states)[:, :, self._truth_dimension] > 0.5).tolist()
        for marks in marked:
            proved = {word: None for word, mark in zip(words, marks, strict=True) if mark}
            order |= proved
            layers.append([word for word in order if word in proved])
        return layers

    @cached_property
    def _vocabulary(self) -> Container[str]:
        return set(self.tokenizer.get_vocab())

    def _encode(self, asked: ProblemStatement) -> EncodedPuzzle:
        if asked.world is World.OPEN and Answer.UNKNOWN not in self._answers:
            raise LimitError("this model has no label for 'unknown', so it does not take the open world")
        if self._truth_dimension is not None:
            _check_templates(asked, self._vocabulary)
        return encode(self.tokenizer, asked, self.positions)


def _positions(model: Any) -> int:
    table = getattr(getattr(model.base_model, "embeddings", None), "position_embeddings", None)
    reserved = getattr(table, "padding_idx", None)  # RoBERTa's positions start after this one.
    positions = getattr(model.config, "max_position_embeddings", -1)
    if positions < 0:
        return sys.maxsize
    return int(positions if reserved is None else positions - reserved - 1)


def _check_templates(asked: ProblemStatement, vocabulary: Container[str]) -> None:
    """Raises LimitError for text outside SimpleLogic's templates, which the constructed BERT would answer unread."""
    matches = [(text, STATEMENT.fullmatch(text) or RULE.fullmatch(text)) for text in asked.sentences]
    for text, found in (*matches, (asked.question, STATEMENT.fullmatch(asked.question))):
        if not found or any(word and word.lower() in TEMPLATE_WORDS for word in found.groups()):
            forms = "'Alice is A.' and 'If A and B and C, D.', with one to three conditions"
            raise LimitError(f"the constructed BERT reads only {forms}, and not '{text}'")
        for word in filter(None, found.groups()):
            if word.lower() not in vocabulary:
                raise LimitError(f"'{word}' is not in this model's vocabulary")
