"""Finds the sentences that may bear on an answer and played no part in it. They refuse it, or warn of it."""
