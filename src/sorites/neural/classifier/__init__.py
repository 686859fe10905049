"""Sequence classifiers as reasoners, and a BERT whose weights are written by hand to do forward chaining."""
