"""Samples the propositional problems about Alice that Zhang et al. call SimpleLogic."""
