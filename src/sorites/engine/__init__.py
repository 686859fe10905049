"""This package is the exact prover. Nothing here is trusted: the kernel checks whatever it produces."""
