"""ProofInfer: a sequence-to-sequence model grows a proof tree until it stops changing."""
