"""SimpleLogic (Zhang et al.): propositional problems about Alice, and the ways to sample them."""
