"""This package is the command line. It holds no logic of its own."""
