"""Each module here defines one command, or a pair of commands that share their options."""
