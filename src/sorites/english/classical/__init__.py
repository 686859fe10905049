"""Reads English into classical first-order formulas, in which "or", "not" and "some" may stand anywhere.

Each function returns every formula that its words can mean. A sentence is read only if it has exactly one.
"""
