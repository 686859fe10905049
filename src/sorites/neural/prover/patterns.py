"""Describes the texts that constrained decoding allows, as a small grammar that is followed one token at a time."""

from collections.abc import Callable, Sequence


class Options:
    """Matches any one of some patterns. A pattern may contain these same options, which gives repetition."""

    def __init__(self, *patterns: "Pattern") -> None:
        self.patterns = list(patterns)


Pattern = tuple[str | int | Options, ...]  # symbols, tokens and choices, in order
State = frozenset[Pattern]  # each way in which the text may go on


def continuations(state: State, spell: Callable[[str], Sequence[int]]) -> dict[int, State]:
    """Returns each token that may come next, with the state after it. A symbol may take several tokens."""
    following: dict[int, set[Pattern]] = {}
    pending = [pattern for pattern in state if pattern]
    while pending:
        pattern = pending.pop()
        first, rest = pattern[0], pattern[1:]
        if isinstance(first, Options):
            pending += [option + rest for option in first.patterns if option or rest]
        elif isinstance(first, str):
            pending.append((*spell(first), *rest))
        else:
            following.setdefault(first, set()).add(rest)
    return {token: frozenset(patterns) for token, patterns in following.items()}
