"""Runs any Hugging Face sequence-to-sequence model, with the paper's linear answer classifier on its encoder."""

from collections.abc import Sequence
from inspect import signature
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers.modeling_outputs import BaseModelOutput

from sorites.neural.tensors import aligned


class TorchNetwork(nn.Module):
    def __init__(self, generator: Any, classifier: nn.Linear | None) -> None:
        super().__init__()
        self.generator, self.classifier = generator, classifier

    @property
    def positions(self) -> int | None:
        """The most tokens that the model takes, if it learns an embedding for each place, as BART does."""
        return getattr(self.generator.config, "max_position_embeddings", None)

    def tokens(self, inputs: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """Returns the inputs as one tensor, and the mask of the tokens that are not padding."""
        ids = aligned(inputs, -1, self.generator.device, self.positions)
        return ids.clamp(min=0), (ids >= 0).long()

    def states(self, inputs: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """Returns the encoder's output, and the mask of the tokens that are not padding."""
        ids, mask = self.tokens(inputs)
        return self.generator.get_encoder()(input_ids=ids, attention_mask=mask).last_hidden_state, mask

    def answer_scores(self, states: Tensor, mask: Tensor) -> Tensor | None:
        last = states[torch.arange(len(states), device=states.device), mask.sum(dim=1) - 1]
        return None if self.classifier is None else self.classifier(last)

    def encode(self, inputs: Sequence[Sequence[int]]) -> "_TorchDecoder":
        return _TorchDecoder(self, inputs)


class _TorchDecoder:
    @torch.no_grad()
    def __init__(self, network: TorchNetwork, inputs: Sequence[Sequence[int]]) -> None:
        self._generator = network.generator
        self._states, self._mask = network.states(inputs)
        scores = network.answer_scores(self._states, self._mask)
        self.classes: list[int] | None = None if scores is None else scores.argmax(dim=1).tolist()
        self.start: int = self._generator.config.decoder_start_token_id
        self._cache: Any = None
        # Transformers renamed the argument during version 5.
        self._cache_name = "cache" if "cache" in signature(self._generator.forward).parameters else "past_key_values"

    @torch.no_grad()
    def advance(self, rows: Sequence[int], tokens: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        if list(rows) != list(range(len(self._mask))):
            chosen = self._mask.new_tensor(rows)
            self._states, self._mask = self._states[chosen], self._mask[chosen]
            if self._cache is not None:
                self._cache.reorder_cache(chosen)
        output = self._generator(
            encoder_outputs=BaseModelOutput(last_hidden_state=self._states),
            attention_mask=self._mask,
            decoder_input_ids=self._mask.new_tensor(tokens),
            use_cache=True,
            **{self._cache_name: self._cache},
        )
        self._cache = getattr(output, self._cache_name)
        return np.asarray(output.logits.float().log_softmax(dim=-1).cpu().numpy())
