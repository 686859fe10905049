"""From the words of one sentence to what it says. grammar.txt is the grammar."""
