"""Turns the sentences of a rulebook into a program for the engine. driver.py shows the whole way."""
