"""Finds the cheapest parses of a sentence by grammar.txt, from the top down, remembering what it has tried."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from operator import itemgetter
from typing import NamedTuple

from sorites.english.calculation.tokens import Lexeme
from sorites.english.trouble import TroubleError

_KEPT = 7  # parses of one stretch as one symbol
_REMEMBERED = 6  # sentences with the same words of the grammar
_MOST_STEPS = 400_000
_ITEM = re.compile(r'"[^"]+"[?*]?|\w+[?*]?|->|[+-]\d+|\|')


class Branch(NamedTuple):
    """A part of a parse, which covers the words from `start` up to `end`. A terminal has its own name as its label."""

    label: str
    children: tuple["Branch", ...]
    start: int
    end: int

    def all(self, *labels: str) -> list["Branch"]:
        return [child for child in self.children if child.label in labels]

    def one(self, *labels: str) -> "Branch | None":
        return next(iter(self.all(*labels)), None)

    def others(self, *labels: str) -> list["Branch"]:
        return [child for child in self.children if child.label not in labels]

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()


Terminal = Callable[[str, int], Iterable[tuple[int, int]]]  # From a name and a start, it gives each end and its cost.
_Matches = tuple[tuple[int, int], ...]
_Parse = tuple[int, tuple[Branch, ...]]
_Ends = dict[int, list[_Parse]]


class _Item(NamedTuple):
    symbol: str
    words: tuple[frozenset[str], ...]  # if it is quoted: the choices for each word
    repeat: str


class _Production(NamedTuple):
    items: tuple[_Item, ...]
    label: str
    cost: int


@cache
def _productions() -> dict[str, list[_Production]]:
    source = files("sorites.english.calculation").joinpath("grammar.txt").read_text(encoding="utf-8")
    found: dict[str, list[_Production]] = {}
    for rule in re.split(r"\n(?=\w)", re.sub(r"(?m)^#.*| # .*", "", source)):
        name, _, body = rule.partition(":")
        alternatives: list[list[str]] = [[]]
        for word in _ITEM.findall(body):
            if word == "|":
                alternatives.append([])
            else:
                alternatives[-1].append(word)
        found[name.strip()] = list(map(_production, alternatives))
    return found


def _production(words: list[str]) -> _Production:
    cost = int(words.pop()) if words and words[-1][0] in "+-" else 0
    label = ""
    if "->" in words:
        label, words = words[-1], words[:-2]
    items = []
    for word in words:
        repeat = word[-1] if word[-1] in "?*" else ""
        symbol = word.removesuffix(repeat)
        choices = tuple(frozenset(one.split("|")) for one in symbol[1:-1].split()) if symbol[0] == '"' else ()
        items.append(_Item(symbol, choices, repeat))
    return _Production(tuple(items), label, cost)


@cache
def _quoted_words() -> frozenset[str]:
    items = (item for own in _productions().values() for production in own for item in production.items)
    return frozenset(word for item in items for choices in item.words for word in choices)


@lru_cache(maxsize=256)
def _usable(words: frozenset[str]) -> dict[str, list[_Production]]:
    """Returns the part of the grammar that a sentence with these words can use. It is a small part."""

    def is_possible(item: _Item) -> bool:
        if item.words:
            return not any(map(words.isdisjoint, item.words))
        return item.symbol.isupper() or bool(found[item.symbol])

    found, before = _productions(), None
    while found != before:
        before = found
        found = {
            symbol: [one for one in own if all(item.repeat or is_possible(item) for item in one.items)]
            for symbol, own in found.items()
        }
    return {
        symbol: [one._replace(items=tuple(filter(is_possible, one.items))) for one in own]
        for symbol, own in found.items()
    }


class _Earlier(NamedTuple):
    """A sentence's parses, with all that the terminals matched on the way to them."""

    matched: list[tuple[tuple[str, int], _Matches]]
    parses: list[tuple[int, Branch]]


@lru_cache(maxsize=2048)
def _earlier(symbol: str, words: tuple[str, ...]) -> deque[_Earlier]:
    return deque(maxlen=_REMEMBERED)


def parses_of(symbol: str, lexemes: Sequence[Lexeme], terminal: Terminal) -> list[tuple[int, Branch]]:
    """Returns the cheapest parses of the whole sentence. Raises TroubleError if there are too many to try.

    A rulebook is parsed again each time that more is known of its figures, and many facts have one shape. Parses
    depend only on the grammar's own words and on what the terminals match, so where those agree they are reused.
    """
    quoted, matched = _quoted_words(), dict[tuple[str, int], _Matches]()
    words = tuple(one.word if one.word in quoted else "" for one in lexemes)

    def matches(name: str, start: int) -> _Matches:
        if (found := matched.get((name, start))) is None:
            found = matched[name, start] = tuple(terminal(name, start))
        return found

    remembered = _earlier(symbol, words)
    for one in tuple(remembered):
        if all(matches(*asked) == found for asked, found in one.matched):
            return one.parses
    parses = _Matcher(words, matches).parses(symbol)
    remembered.appendleft(_Earlier(list(matched.items()), parses))
    return parses


class _Matcher:
    def __init__(self, words: Sequence[str], terminal: Terminal) -> None:
        self._words, self._terminal = words, terminal
        self._grammar = _usable(frozenset(words))
        self._known: dict[tuple[str, int], _Ends] = {}
        self._steps = 0

    def parses(self, symbol: str) -> list[tuple[int, Branch]]:
        return [(cost, branches[0]) for cost, branches in self._symbol(symbol, 0).get(len(self._words), [])]

    def _symbol(self, symbol: str, start: int) -> _Ends:
        if (ends := self._known.get((symbol, start))) is not None:
            return ends
        ends, word = {}, self._words[start] if start < len(self._words) else ""
        if symbol.isupper():
            found = self._terminal(symbol, start) if start < len(self._words) else ()
            ends = {end: [(cost, (Branch(symbol, (), start, end),))] for end, cost in found}
        for items, label, extra in self._grammar.get(symbol, ()):
            if items and items[0].words and not items[0].repeat and word not in items[0].words[0]:
                continue
            for end, parses in self._sequence(items, start).items():
                ends.setdefault(end, []).extend(
                    (cost + extra, (Branch(label, branches, start, end),) if label else branches)
                    for cost, branches in parses
                )
        self._known[symbol, start] = ends = _cheapest(ends)
        return ends

    def _sequence(self, items: Sequence[_Item], start: int) -> _Ends:
        ends: _Ends = {start: [(0, ())]}
        for item in items:
            longer = self._extended(ends, item)
            if not item.repeat:
                if not longer:
                    return longer
                ends = longer
            while item.repeat and longer:
                ends = _cheapest({end: [*ends.get(end, ()), *longer.get(end, ())] for end in (*ends, *longer)})
                longer = self._extended(longer, item) if item.repeat == "*" else {}
        return ends

    def _extended(self, ends: _Ends, item: _Item) -> _Ends:
        longer: _Ends = {}
        for start, parses in ends.items():
            if item.words:
                following = self._words[start : start + len(item.words)]
                if len(following) == len(item.words) and all(map(frozenset.__contains__, item.words, following)):
                    longer[start + len(item.words)] = parses
                continue
            for end, more in self._symbol(item.symbol, start).items():
                self._steps += len(parses) * len(more)
                joined = ((cost + extra, before + after) for cost, before in parses for extra, after in more)
                longer.setdefault(end, []).extend(joined)
        if self._steps > _MOST_STEPS:
            raise TroubleError(0, "it can be read in too many ways", "Split it into shorter sentences.")
        return longer if item.words else _cheapest(longer)


def _cheapest(ends: _Ends) -> _Ends:
    for end, parses in ends.items():
        if len(parses) > 1:
            ends[end] = list(dict.fromkeys(sorted(parses, key=itemgetter(0))))[:_KEPT]
    return ends
