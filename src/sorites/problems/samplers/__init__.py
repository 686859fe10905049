"""Seeded sources of fresh problems."""
