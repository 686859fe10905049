"""Runs the looped network, which answers and proves SimpleLogic's problems with NumPy alone."""
