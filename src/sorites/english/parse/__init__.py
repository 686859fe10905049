"""Parses one sentence into a Statement (statement.py), in three steps.

1. tokens.py cuts the sentence into words and figures, and tags each with the terminals that it can be.
2. chart.py finds the cheapest parses that grammar.txt gives those tags. Each parse is a tree of labelled nodes.
3. builder.py turns a parse into a Statement, or rejects it. The work passes down from the sentence to its words:
   conditions.py, clauses.py, subjects.py, descriptions.py (noun phrases), claims.py (verb phrases), and then verbs.py,
   complements.py, figures.py and nouns.py. All that they share is the BuildState of state.py.
"""
