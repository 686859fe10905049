"""Finds refutations and models for classical logic, with a SAT solver. The kernel checks each."""
