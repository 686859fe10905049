"""Scores the document reader and the interview on ShARC."""
