"""Puts everyday sentences into the one wording that the bundled prover knows best, with a small learned tagger."""
