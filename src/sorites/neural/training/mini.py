"""The `mini` recipe: a small T5 whose middle blocks repeat, with hint heads and the Muon optimizer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, rms_norm
from transformers import T5Config, T5ForConditionalGeneration

from sorites.neural.prover.checkpoints import tie_blocks
from sorites.neural.training.hints import NEVER, ROLES, Hints

_PRELUDE = 3  # blocks that read the sentences; each repeat of the next two draws one more round of conclusions


def new_generator(vocabulary: Sequence[str], width: int, repeats: int) -> Any:
    sources = [*range(_PRELUDE), *[_PRELUDE, _PRELUDE + 1] * repeats, _PRELUDE + 2 * repeats]
    settings: dict[str, Any] = {
        "vocab_size": len(vocabulary),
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
        _start_well(generator, vocabulary)
    return generator


def _start_well(generator: Any, vocabulary: Sequence[str]) -> None:
    for name, weight in generator.named_parameters():
        if name.endswith((".o.weight", ".wo.weight")):
            weight *= 0.1  # a deep stack then starts near the identity
    embeddings = generator.shared.weight
    for prefix in ("sent", "w"):  # sentence numbers resemble each other, and so do stand-ins for words
        alike = [number for number, token in enumerate(vocabulary) if token.removeprefix(prefix).isdigit()]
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


def optimizers(module: nn.Module, learning_rate: float, head_size: int) -> list[torch.optim.Optimizer]:
    """Muon for the blocks' matrices, and AdamW for the rest."""
    groups: dict[str, list[nn.Parameter]] = {name: [] for name in ("query", "matrix", "table", "position", "other")}
    for name, weight in module.named_parameters():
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
        torch.optim.Muon(rated[:2], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rated[2:], betas=(0.9, 0.98), weight_decay=0),
    ]


@contextmanager
def block_outputs(encoder: Any) -> Iterator[list[Tensor]]:
    """Collects the state after each block, repeats included."""
    outputs: list[Tensor] = []

    def keep(_block: nn.Module, _inputs: Any, output: Any) -> None:
        outputs.append(output[0] if isinstance(output, tuple) else output)

    hooks = [block.register_forward_hook(keep) for block in dict.fromkeys(encoder.block)]
    try:
        yield outputs
    finally:
        for hook in hooks:
            hook.remove()


class HintHeads(nn.Module):
    """Linear read-outs of the encoder's states. They are not part of the saved model."""

    def __init__(self, width: int, tokens: int) -> None:
        super().__init__()
        self.role, self.truth = nn.Linear(width, ROLES), nn.Linear(width, tokens)
        self.arguments, self.goal = nn.Linear(width, 3 * tokens), nn.Linear(width, 3 * tokens)
        for weight in self.parameters():
            nn.init.zeros_(weight)

    def forward(self, outputs: Sequence[Tensor], batch: Sequence[Hints]) -> Tensor:
        """The mean loss of the batch."""

        def table(field: str, columns: int) -> Tensor:
            rows = [(number, *row) for number, hints in enumerate(batch) for row in getattr(hints, field)]
            return torch.tensor(rows, dtype=torch.long, device=outputs[0].device).view(-1, columns)

        def at(output: Tensor, rows: Tensor) -> Tensor:
            return rms_norm(output[rows[:, 0], rows[:, 1]].float(), output.shape[-1:])

        def mean_loss(scores: Tensor, wanted: Tensor) -> Tensor:
            each = scores.unflatten(1, (wanted.shape[1], -1)).flatten(0, 1)
            return cross_entropy(each, wanted.flatten(), reduction="sum") / max(1, len(wanted))

        literals, truths, goals = table("literals", 6), table("truths", 4), table("goals", 5)
        read = at(outputs[_PRELUDE - 1], literals)
        loss = 0.5 * (mean_loss(self.role(read), literals[:, 2:3]) + mean_loss(self.arguments(read), literals[:, 3:]))
        loss += mean_loss(self.goal(at(outputs[-1], goals)), goals[:, 2:]) / 3
        rounds, entities = outputs[_PRELUDE + 1 : -1 : 2], truths[:, 2]
        for number, output in enumerate(rounds, 1):
            scores = (at(output, truths) * self.truth.weight[entities]).sum(dim=1) + self.truth.bias[entities]
            holds = truths[:, 3] <= (number if number < len(rounds) else NEVER - 1)
            loss += 6 * binary_cross_entropy_with_logits(scores, holds.float()) / len(rounds)
        return loss
