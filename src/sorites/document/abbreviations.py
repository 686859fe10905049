"""Lists the words whose full stop need not end a sentence."""

TITLES = frozenset("capt col dr fr gen hon lt mr mrs ms mt mx prof rev sgt".split())
ABBREVIATIONS = frozenset("ave bros co corp dept inc jr ltd rd sr st vol".split())
