"""Samples fresh RuleTaker-like problems from a seed."""
