"""From what one sentence says to rules."""
