"""What follows, surely or perhaps, where two wordings meet in one rulebook."""
