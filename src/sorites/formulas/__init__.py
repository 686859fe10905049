"""Reads and writes first-order formulas in symbols, as FOLIO and Prover9 have them."""
