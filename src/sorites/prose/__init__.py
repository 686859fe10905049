"""Reads rules as they are published. It finds each sentence's frame, and keeps the clauses in the author's words."""
