"""Rewrites a refused sentence in its own words, and reads the result back before it is shown."""
