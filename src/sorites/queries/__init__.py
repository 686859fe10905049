"""What can be asked of a rulebook: ask, decide, why not, what is missing, consequences and lint."""
