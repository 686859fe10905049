"""Runs a T5's encoder and decoder for training, either as Transformers does or, for `mini`, in far fewer steps.

A model as small as `mini` spends its time on a GPU in starting kernels and moving memory. Transformers builds the
attention bias again in every block, and projects queries, keys and values apart. Here each is done once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import linear, relu, rms_norm, scaled_dot_product_attention
from transformers.modeling_outputs import BaseModelOutput

_SHUT = -1e4  # an attention score that gets no weight


class Pass(NamedTuple):
    blocks: list[Tensor]  # the encoder's state after each block, repeats included
    states: Tensor  # the encoder's output
    scores: Tensor  # of each next token


def is_mini(config: Any) -> bool:
    return hasattr(config, "encoder_block_source") and config.feed_forward_proj == "relu" and not config.dropout_rate


def stock_pass(generator: Any, ids: Tensor, mask: Tensor, written: Tensor, keeps_blocks: bool) -> Pass:
    """`written` is the decoder's input. Any sequence-to-sequence model will do, but only a T5's blocks can be kept."""
    encoder = generator.get_encoder()
    with _outputs_of(encoder.block if keeps_blocks else []) as blocks:
        states = encoder(input_ids=ids, attention_mask=mask).last_hidden_state
    encoded = BaseModelOutput(last_hidden_state=states)
    output = generator(encoder_outputs=encoded, attention_mask=mask, decoder_input_ids=written, use_cache=False)
    return Pass(blocks, states, output.logits)


@contextmanager
def _outputs_of(blocks: Any) -> Iterator[list[Tensor]]:
    outputs: list[Tensor] = []

    def keep(_block: nn.Module, _inputs: Any, output: Any) -> None:
        outputs.append(output[0] if isinstance(output, tuple) else output)

    hooks = [block.register_forward_hook(keep) for block in dict.fromkeys(blocks)]
    try:
        yield outputs
    finally:
        for hook in hooks:
            hook.remove()


def mini_pass(generator: Any, ids: Tensor, mask: Tensor, written: Tensor) -> Pass:
    """Returns what `stock_pass` does, for a model of which `is_mini` holds."""
    kind = ids.device.type
    dtype = torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else torch.float32
    padding = ((1 - mask) * _SHUT).to(dtype)[:, None, None]
    blocks = _encoded(generator.encoder, generator.shared(ids), padding)
    states = _normed(generator.encoder.final_layer_norm, blocks[-1])
    decoded = _decoded(generator.decoder, generator.shared(written), states.to(dtype), padding)
    return Pass(blocks, states, generator.lm_head(decoded * generator.config.d_model**-0.5))


def _encoded(encoder: Any, state: Tensor, padding: Tensor) -> list[Tensor]:
    bias = (_position_bias(encoder, state.shape[1], padding.dtype) + padding).contiguous()
    projections = {block: _joined(block.layer[0].SelfAttention, "qkv", padding.dtype) for block in set(encoder.block)}
    outputs = []
    for block in encoder.block:
        state = _fed_forward(block.layer[1], _self_attended(block.layer[0], projections[block], state, bias))
        outputs.append(state)
    return outputs


def _decoded(decoder: Any, state: Tensor, memory: Tensor, padding: Tensor) -> Tensor:
    length, dtype = state.shape[1], padding.dtype
    bias = _position_bias(decoder, length, dtype) + padding.new_full((length, length), _SHUT).triu(1)
    for block in decoder.block:
        own, across, forward = block.layer
        state = _self_attended(own, _joined(own.SelfAttention, "qkv", dtype), state, bias)
        attention = across.EncDecAttention
        queries = attention.q(_normed(across.layer_norm, state))
        keys, values = linear(memory, _joined(attention, "kv", dtype)).chunk(2, dim=-1)
        state = _fed_forward(forward, state + _attended(attention, queries, keys, values, padding))
    return _normed(decoder.final_layer_norm, state)


def _position_bias(stack: Any, length: int, dtype: torch.dtype) -> Tensor:
    bias: Tensor = stack.block[0].layer[0].SelfAttention.compute_bias(length, length)
    return bias.to(dtype).contiguous()  # The fused kernels take no other layout.


def _joined(attention: Any, names: str, dtype: torch.dtype) -> Tensor:
    return torch.cat([getattr(attention, name).weight for name in names]).to(dtype)


def _normed(norm: Any, state: Tensor) -> Tensor:
    return rms_norm(state, state.shape[-1:], norm.weight, norm.variance_epsilon)


def _self_attended(layer: Any, projection: Tensor, state: Tensor, bias: Tensor) -> Tensor:
    queries, keys, values = linear(_normed(layer.layer_norm, state), projection).chunk(3, dim=-1)
    return state + _attended(layer.SelfAttention, queries, keys, values, bias)


def _attended(attention: Any, queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
    query, key, value = (
        part.unflatten(-1, (attention.n_heads, -1)).transpose(1, 2) for part in (queries, keys, values)
    )
    mixed = scaled_dot_product_attention(query, key, value, bias, scale=1)  # T5 keeps the scale in its weights.
    output: Tensor = attention.o(mixed.transpose(1, 2).flatten(2))
    return output


def _fed_forward(layer: Any, state: Tensor) -> Tensor:
    dense = layer.DenseReluDense
    change: Tensor = dense.wo(relu(dense.wi(_normed(layer.layer_norm, state))))
    return state + change
