"""Holds what is known about single words: their classes, their forms, and the quantities that they spell."""
