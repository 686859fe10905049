"""Implements ProofInfer, in which a sequence-to-sequence model grows a proof tree until it stops changing."""
