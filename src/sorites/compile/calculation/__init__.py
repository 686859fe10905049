"""Completes the rules that calculate: "otherwise", units, cycles, and what is unknown."""
