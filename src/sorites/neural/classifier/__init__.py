"""Runs sequence classifiers as reasoners, and constructs a BERT that does forward chaining with no training."""
