"""Finds the frame of a published sentence: what it concludes, on which conditions, and with what force."""
