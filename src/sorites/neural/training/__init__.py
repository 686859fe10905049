"""Trains models on PyTorch and Accelerate, which the `train` extra installs."""
