"""ProofInfer, the learned reader, and their training. Only this package imports a tensor framework."""
