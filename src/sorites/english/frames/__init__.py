"""The frames in which a policy speaks of its own rules: requirements, exceptions, citations and repeals.

A frame is taken off a sentence before the grammar sees it. What is left, and each condition that the frame holds, is
plain English for the grammar. compile/policy then applies the provisions to the rules that they are about.
"""
