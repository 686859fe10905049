"""Implements the Muon optimizer (Jordan et al., 2024), which orthogonalises the momentum of each matrix.

PyTorch's own works one matrix at a time and always in bfloat16, which on most CPUs takes longer than the model does.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)  # the authors' coefficients, for five rounds


def _orthogonal(matrices: Tensor) -> Tensor:
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT
    linear, cubic, quintic = _NEWTON_SCHULZ
    result: Tensor = matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-9)
    result = result.bfloat16() if result.is_cuda else result
    for _ in range(5):
        gram = result @ result.mT
        result = linear * result + (cubic * gram + quintic * gram @ gram) @ result
    return result.to(matrices.dtype)


class Muon(torch.optim.Optimizer):
    def __init__(self, groups: Sequence[dict[str, Any]], weight_decay: float) -> None:
        super().__init__(groups, {"weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for shape in dict.fromkeys(weight.shape for weight in group["params"]):
                weights = [weight for weight in group["params"] if weight.shape == shape]
                directions = _orthogonal(torch.stack(list(map(self._nesterov, weights))))
                size = 0.2 * max(shape) ** 0.5  # This makes a step as large as AdamW's.
                for weight, direction in zip(weights, directions, strict=True):
                    weight.mul_(1 - group["lr"] * group["weight_decay"]).sub_(direction, alpha=group["lr"] * size)

    def _nesterov(self, weight: Any) -> Tensor:
        state = self.state[weight]
        if not state:
            state["momentum"] = torch.zeros_like(weight)
        return torch.lerp(weight.grad, state["momentum"].lerp_(weight.grad, 1 - _MOMENTUM), _MOMENTUM)
