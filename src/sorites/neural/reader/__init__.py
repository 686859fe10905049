"""A small tagger that guesses the logic of a paraphrased sentence."""
