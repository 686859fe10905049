"""Turns the text of a rulebook into a Document: its sections, lists, tables and sentences, and where each stands."""
