"""Reads the sentences of a rulebook that calculates.

Its own grammar, in grammar.txt, finds the figures, the arithmetic and the shape of the rule. Any clause that has no
figure in it goes to the main grammar, with a letter in place of each thing that the sentence has already named.
"""
