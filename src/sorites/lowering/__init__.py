"""Formulas, and how each becomes the rules of a program. This is the first stage that depends on the world."""
