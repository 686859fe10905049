"""Guesses the logic of a paraphrased sentence with a small tagger."""
