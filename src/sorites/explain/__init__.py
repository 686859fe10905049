"""Writes an answer and its reasons as text, JSON, HTML and diagrams."""
