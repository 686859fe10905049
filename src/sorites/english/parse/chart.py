"""Finds every parse of a sentence whose cost is near the least.

A parser library would return one tree, or all of them: the first hides ambiguity and the second explodes, because in an
open vocabulary nearly any word can be a noun or a verb. Pruning by cost while parsing is the whole job of this file.

A symbol's parses from a position depend only on the tags of the words that it looked at, so sentences share them.
"""

import re
from bisect import insort
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from sorites.english.parse.tokens import Tags
from sorites.errors import LimitError

SLACK = 2  # how much more than the cheapest parse another may cost and still be kept
EFFORT = 400_000  # the most partial parses to make for one sentence; a few thousand are usual
WIDTH = 40  # the most parses to keep for one stretch of words

_MOST_SHARED = 1 << 16  # the most entries to keep for later sentences, at about 600 bytes each
_LONGEST_SHARED = 10  # an entry that looked at more words than this seldom fits another sentence


class Node(NamedTuple):
    """A labelled stretch of words. A leaf is labelled with its class of word; quoted words leave no leaf."""

    label: str
    start: int
    end: int
    children: tuple["Node", ...] = ()


_Costed = list[tuple[int, tuple[Node, ...]]]  # parses, each as its cost and its top-level nodes


class Parses(NamedTuple):
    """The result of parsing one sentence."""

    found: _Costed  # the cheapest comes first
    reached: int  # the first word that no attempt could get past
    overflowed: bool  # some of the cheapest parses were not kept
    exhausted: bool = False  # the search was given up


class _TooMuchWorkError(LimitError):
    """The sentence has used up its EFFORT."""


class _Alternative(NamedTuple):
    """One right-hand side of a rule of the grammar."""

    items: tuple[tuple[str, str], ...]  # each is a symbol and its repetition, which is "", "?" or "*"
    label: str  # of the node that it makes; without one, its children pass to the parent
    cost: int
    flat: bool  # its node has no children


_Partial = dict[int, _Costed]  # parses by the position at which they end
_EMPTY = ""  # among the terminals that a symbol can start with, this means that it can be empty
_RULE = re.compile(r"^(\w+(?:<\S+>)?)\s*:(.*(?:\n +.*)*)", re.MULTILINE)
_ALTERNATIVE = re.compile(r"(.*?)(?:([-=])> (\w+))?\s*([+-]\d)?", re.DOTALL)


class _Entry:
    """The parses of one symbol from one position."""

    __slots__ = ("effort", "reached", "spans", "start", "symbol", "used")

    def __init__(self, symbol: str, start: int) -> None:
        self.symbol, self.start = symbol, start
        self.spans: _Partial = {}
        self.reached = start  # the furthest word that it looked at
        self.effort = 0  # the partial parses that it made, not counting those of the entries that it used
        self.used: list[_Entry] = []  # the entries that it was made from, if they took any effort


_NOTHING = _Entry("", 0)


class _Store:
    """Keeps entries for later sentences.

    Each symbol and position has a trie, whose path to an entry is the tags of the words that the entry looked at.
    """

    def __init__(self) -> None:
        self._tries: dict[object, Any] = {}
        self._size = 0

    def get(self, symbol: str, start: int, shape: tuple[Tags, ...]) -> _Entry | None:
        node = self._tries.get((symbol, start))
        while type(node) is dict:
            node = node.get(shape[start])
            start += 1
        return node

    def put(self, entry: _Entry, shape: tuple[Tags, ...]) -> None:
        self._size += 1
        if self._size > _MOST_SHARED:
            self._tries, self._size = {}, 0
        node = self._tries.setdefault((entry.symbol, entry.start), {})
        for tags in shape[entry.start : entry.reached]:
            node = node.setdefault(tags, {})
        node[shape[entry.reached]] = entry


class Grammar:
    """A grammar in the notation that grammar.txt describes. Each rule is compiled when it is first needed.

    `parse(symbol, shape)` parses a sentence as `symbol`. Its shape is the tags of each of its tokens.
    """

    def __init__(self, source: str) -> None:
        source = re.sub(r"(?m)^#.*", "", source)
        self.words = frozenset(re.findall(r'"([^"\s]+)"', source))
        self._sources: dict[str, str] = dict(_RULE.findall(source))
        self._alternatives: dict[str, list[_Alternative]] = {}
        self._choices: dict[str, list[tuple[frozenset[str], _Alternative]]] = {}
        self._openers: dict[str, frozenset[str]] = {}
        self._store = _Store()
        self.viable = lru_cache(maxsize=1 << 12)(self._viable)
        self.parse = lru_cache(maxsize=1 << 14)(self._parse)  # sentences of one shape are parsed once

    def _parse(self, symbol: str, shape: tuple[Tags, ...]) -> Parses:
        chart = _Chart(self, shape, self._store)
        try:
            whole = chart.enter(symbol, 0)
        except _TooMuchWorkError:
            return Parses([], 0, overflowed=True, exhausted=True)
        return Parses(whole.spans.get(len(shape), []), whole.reached, chart.overflowed)

    def alternatives(self, symbol: str) -> list[_Alternative]:
        if symbol not in self._alternatives:
            self._alternatives[symbol] = list(self._compile(symbol))
        return self._alternatives[symbol]

    def _compile(self, symbol: str) -> Iterator[_Alternative]:
        """Yields the alternatives of `symbol`, with any parameter put in place of "$"."""
        name, _, parameter = symbol.partition("<")
        source = self._sources.get(symbol) or self._sources[f"{name}<$>"].replace("$", parameter[:-1])
        for text in source.split("|"):
            match = _ALTERNATIVE.fullmatch(text.strip())
            assert match is not None
            sequence, arrow, label, cost = match.groups(default="")
            items = tuple(_split_repetition(item) for item in sequence.split())
            yield _Alternative(items, label, int(cost or 0), flat=arrow == "=")

    def _viable(self, tags: Tags) -> dict[str, list[_Alternative]]:
        """Returns an empty table, which is cached for `tags`. Charts fill it in by symbol, from `starting_with`."""
        return {}

    def starting_with(self, symbol: str, tags: Tags) -> list[_Alternative]:
        """Returns the alternatives of `symbol` that can be empty, or can start with a word that has `tags`."""
        if _is_terminal(symbol):
            return [_Alternative((), "", cost, flat=False) for tag, cost in tags if tag == symbol]
        if symbol not in self._choices:
            self._choices[symbol] = [(self._sequence_openers(one.items), one) for one in self.alternatives(symbol)]
        wanted = {_EMPTY, *dict(tags)}
        found = []
        for openers, one in self._choices[symbol]:
            if wanted.isdisjoint(openers):
                continue
            while one.items and wanted.isdisjoint(self._openers_of(one.items[0][0])):
                one = one._replace(items=one.items[1:])  # the first item is optional, and cannot match here
            found.append(one)
        return found

    def _openers_of(self, symbol: str) -> frozenset[str]:
        """Returns the terminals that `symbol` can start with, and _EMPTY if it can be empty."""
        if symbol not in self._openers:
            if _is_terminal(symbol):
                self._openers[symbol] = frozenset([symbol])
            else:
                starts = [self._sequence_openers(one.items) for one in self.alternatives(symbol)]
                self._openers[symbol] = frozenset().union(*starts)
        return self._openers[symbol]

    def _sequence_openers(self, items: Sequence[tuple[str, str]]) -> frozenset[str]:
        """Returns the terminals that a sequence of `items` can start with, and _EMPTY if it can be empty."""
        found: frozenset[str] = frozenset()
        for symbol, repetition in items:
            starts = self._openers_of(symbol)
            if not repetition and _EMPTY not in starts:
                return found | starts if found else starts  # sharing the set saves a copy
            found |= starts - {_EMPTY}
        return found | {_EMPTY}


def _is_terminal(symbol: str) -> bool:
    return not symbol[0].islower()


def _split_repetition(item: str) -> tuple[str, str]:
    """Splits "adverb*" into its symbol and its repetition."""
    symbol = item.rstrip("?*")
    return symbol, item[len(symbol) :]


def _terminal_entry(symbol: str, start: int, cost: int) -> _Entry:
    """Returns the entry of a terminal that matches the word at `start`. A quoted word leaves no node."""
    entry = _Entry(symbol, start)
    entry.reached = start + 1
    if symbol[0] == '"':
        entry.spans[start + 1] = [(cost, ())]
    else:
        entry.spans[start + 1] = [(cost, (Node(symbol, start, start + 1),))]
    return entry


class _Chart:
    """Parses one sentence from the top down, and remembers the entry of each symbol at each position."""

    def __init__(self, grammar: Grammar, shape: tuple[Tags, ...], store: _Store) -> None:
        self._grammar, self._store = grammar, store
        self._shape = (*shape, frozenset())
        self._viable = list(map(grammar.viable, self._shape))
        self._memo: list[dict[str, _Entry]] = [{} for _ in self._shape]
        self._effort = 0
        self.overflowed = False

    def enter(self, symbol: str, start: int) -> _Entry:
        """Makes the entry for `symbol` at `start`, or takes it from the store, and puts it in the memo."""
        alternatives = self._viable[start].get(symbol)
        if alternatives is None:
            alternatives = self._viable[start][symbol] = self._grammar.starting_with(symbol, self._shape[start])
        if not alternatives:
            entry = _NOTHING
        elif _is_terminal(symbol):
            entry = _terminal_entry(symbol, start, alternatives[0].cost)
        elif shared := self._store.get(symbol, start, self._shape):
            entry = shared
            self._borrow(entry)
        else:
            entry = _Entry(symbol, start)
            self._expand(entry, alternatives)
            # After an overflow nothing is stored, because a sentence that borrowed it would not learn of the overflow.
            if entry.reached - start < _LONGEST_SHARED and not self.overflowed:
                self._store.put(entry, self._shape)
        self._memo[start][symbol] = entry
        return entry

    def _borrow(self, entry: _Entry) -> None:
        """Counts the effort of a stored entry again, so that no earlier sentence changes whether this one is read."""
        memo, new, effort = self._memo, [entry], 0
        for each in new:
            effort += each.effort
            for used in each.used:
                if used.symbol not in memo[used.start]:
                    memo[used.start][used.symbol] = used
                    new.append(used)
        self._effort += effort
        if self._effort > EFFORT:
            raise _TooMuchWorkError

    def _expand(self, entry: _Entry, alternatives: list[_Alternative]) -> None:
        """Fills `entry` with the parses of each alternative."""
        found, start = entry.spans, entry.start
        for items, label, cost, flat in alternatives:
            partial: _Partial = {start: [(cost, ())]}
            for item, repetition in items:
                if not (partial := self._advance(entry, partial, item, repetition)):
                    break
            for end, parses in partial.items():
                if flat:
                    parses = [(parses[0][0], (Node(label, start, end),))]
                elif label:
                    parses = [(total, (Node(label, start, end, nodes),)) for total, nodes in parses]
                if end in found:
                    parses = self._pruned(found[end] + parses)
                found[end] = parses

    def _advance(self, entry: _Entry, partial: _Partial, symbol: str, repetition: str) -> _Partial:
        """Extends each of the `partial` parses of `entry` by `symbol`. This is the parser's inner loop."""
        result = partial.copy() if repetition else {}
        starts = sorted(partial) if len(partial) > 1 else [*partial]
        for start in starts:
            part = self._memo[start].get(symbol) or self.enter(symbol, start)
            if part is _NOTHING:  # this is the commonest case
                continue
            if part.reached > entry.reached:
                entry.reached = part.reached
            if (part.effort or part.used) and part not in entry.used:
                entry.used.append(part)
            heads = result[start] if repetition == "*" else partial[start]
            for end, tails in part.spans.items():
                if len(heads) == 1 == len(tails):
                    joined = [(heads[0][0] + tails[0][0], heads[0][1] + tails[0][1])]
                else:
                    joined = [(cost + more, nodes + rest) for cost, nodes in heads for more, rest in tails]
                effort = len(joined) * (1 + len(joined[0][1]) // 8)
                entry.effort += effort
                self._effort += effort
                if self._effort > EFFORT:
                    raise _TooMuchWorkError
                if end in result:
                    result[end] = self._pruned(joined + result[end])
                    continue
                if len(heads) > 1 and len(tails) > 1:  # otherwise they are pruned already
                    joined = self._pruned(joined)
                result[end] = joined
                if repetition == "*":
                    insort(starts, end)
        return result

    def _pruned(self, parses: _Costed) -> _Costed:
        """Returns the distinct parses within SLACK of the cheapest, at most WIDTH of them. It needs at least two."""
        parses.sort(key=itemgetter(0))
        limit = parses[0][0] + SLACK
        if parses[1][0] > limit:
            return parses[:1]
        cheapest: dict[tuple[Node, ...], int] = {}
        for cost, nodes in parses:
            if cost <= limit:
                cheapest.setdefault(nodes, cost)
        kept = [(cost, nodes) for nodes, cost in cheapest.items()]
        if len(kept) > WIDTH and kept[WIDTH][0] == kept[0][0]:
            self.overflowed = True
        return kept[:WIDTH]
