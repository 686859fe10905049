"""Asks for what a rulebook does not say, until the answer to one question is settled."""
