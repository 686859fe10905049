"""Writes, parses and checks ProofInfer's trees of sentence numbers, and finds failure chains."""
