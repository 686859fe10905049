"""Generates problems, and reads the benchmark files that hold them."""
