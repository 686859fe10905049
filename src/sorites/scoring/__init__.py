"""Scores any reasoner's attempts at problems."""
