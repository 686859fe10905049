"""Names the precisions that a model can be trained in. The command line imports this without PyTorch."""

from enum import StrEnum


class Precision(StrEnum):
    AUTO = "auto"  # bf16 on a GPU that has it, and otherwise fp32
    FP32 = "fp32"
    BF16 = "bf16"  # for the arithmetic only; the weights and the optimizers' state stay in 32 bits
