"""Puts a problem to a language model: writes the prompt and a worked solution, and reads the reply."""
