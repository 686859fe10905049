"""Matches recorded replies to a matter's conditions by their words. The order of the replies makes no difference.

Whoever recorded a question may have asked about several conditions at once, or about a part of one. So each condition
is cut into parts at its own connectives, the replies are matched to parts, and the parts are put together again.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sorites.problems.sharc import Recorded
from sorites.prose import words
from sorites.prose.conditions import Claim, Condition, Group, Joint

_LEAST_FIT = 0.2  # below which a reply is about none of the parts
_COVERED = 0.6  # the share of a further part's words that a reply must have to be about that too
_PAIR = 0.3  # what two words in a row count for, besides each of them
_DENIAL = re.compile(r"(?i)\b(?:not|cannot|never|no|unable|fail(?:ed)? to)\b")
_ROOT = 5  # letters, which "evicted" and "eviction" share
_UN = re.compile(r"(?i)\bun(?=\w{3,}ed\b|paid\b|fit\b)(?!der|i)")
_FIGURE = re.compile(r"\d(?:[\d,.]*\d)?")
_ABOVE = re.compile(r"(?i)\b(?:over|above|more than|at least|or more|older|greater|exceeds?|after|longer)\b")
_BELOW = re.compile(r"(?i)\b(?:under|below|less|fewer|at most|up to|younger|within|before)\b")
_EXAMPLES = re.compile(r",? (?:for example|such as|including)\b.*")
_DESCRIBING = re.compile(r"(?<! or),? (?:who|whose|with|while|that(?= (?:are|is|have|has)\b)) ")
_COMMA = re.compile(r"[,;] ")
_JOINING = re.compile(r"(?i),? \b(?:or|and|but)\b(?! (?:over|above|older|more|under|below|less|after|before))|[,;] ")

_Path = tuple[tuple[Joint, int], ...]


class Matched(NamedTuple):
    known: dict[str, bool]  # by the words of each condition
    unmatched: list[Recorded]


class _Part(NamedTuple):
    text: str
    terms: frozenset[str]
    path: _Path  # the joint of each group that it is in, and its place there


def _terms(text: str) -> frozenset[str]:
    stems = [_root(stem) for word in text.split() for stem in sorted(words.content(_UN.sub("", word)))]
    return frozenset([*stems, *(f"{one} {two}" for one, two in pairwise(stems))])


def _root(stem: str) -> str:
    return stem[:_ROOT] if stem.isalpha() else stem


def _bound(text: str) -> tuple[str, bool] | None:
    """Returns the one figure that a text compares with, and whether it speaks of what is above that."""
    figures, above, below = (pattern.findall(text) for pattern in (_FIGURE, _ABOVE, _BELOW))
    if len(figures) != 1 or bool(above) == bool(below):
        return None
    return figures[0].replace(",", ""), bool(above)


def _is_opposite(question: str, part: str) -> bool:
    """Returns whether a question asks the reverse of a part: with "not" or "un-", or from the other side of a limit."""
    asked, said = _bound(question), _bound(part)
    is_other_side = asked is not None and said is not None and asked[0] == said[0] and asked[1] != said[1]
    is_denial = any(map(_denies, _cut(question, _DESCRIBING)[:1]))
    own, its = ({word.lower() for word in re.findall(r"\w+", text)} for text in (question, part))
    is_prefixed = any(_UN.match(word) and word[2:] in own | its for word in own ^ its)
    return (is_denial != _denies(part)) ^ is_other_side ^ is_prefixed


def _cut(text: str, joints: re.Pattern[str]) -> list[str]:
    blank = _EXAMPLES.sub("", words.masked(text))
    ends = [0, *(end for found in joints.finditer(blank) for end in found.span()), len(text)]
    pieces = [text[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True)]
    return [piece for piece in pieces if words.content(piece)] or [text]


def _in_parts(text: str) -> Group:
    """Returns a claim as a series, each member of which has descriptions, each of which may list several things."""
    is_listing = text.startswith(("this is about", "you are among"))
    blank = _EXAMPLES.sub("", words.masked(text))
    last = re.findall(r"[,;] (and|or) ", blank)[-1:]
    if last != ["and"] or is_listing:
        return _described(text, is_listing)
    members: list[str] = []
    for piece in _cut(text, _COMMA):
        while piece.startswith("or ") and members:  # It ends an inner series, of short members but for its first.
            before = members.pop()
            is_inner = len(before.split()) <= 2 and bool(members)
            piece = f"{'or ' * is_inner}{before} {piece}"
        members.append(piece)
    return Group(Joint.ALL, tuple(_described(member, is_listing=False) for member in members))


def _described(text: str, is_listing: bool) -> Group:
    descriptions = []
    for place, description in enumerate(_cut(text, _DESCRIBING)):
        joints = _JOINING.findall(words.masked(description))
        is_either = (is_listing and place == 0) or any("or" in found.lower() for found in joints)
        descriptions.append(
            Group(Joint.ANY if is_either else Joint.ALL, tuple(map(Claim, _cut(description, _JOINING))))
        )
    return Group(Joint.ALL, tuple(descriptions))


class Matcher:
    def __init__(self, conditions: Sequence[Condition]) -> None:
        self._parts: list[_Part] = []
        self._paths: dict[str, _Path] = {}  # of each claim, where it first stands
        self._add(Group(Joint.ALL, tuple(conditions)), (), is_part=False)
        self._uses = Counter(term for part in self._parts for term in part.terms)

    def _add(self, condition: Condition, path: _Path, is_part: bool) -> None:
        if isinstance(condition, Group):
            for place, part in enumerate(condition.parts):
                self._add(part, (*path, (condition.joint, place)), is_part)
        elif is_part:
            self._parts.append(_Part(condition.text, _terms(condition.text), path))
        elif condition.text not in self._paths:
            self._paths[condition.text] = path
            self._add(_in_parts(condition.text), path, is_part=True)

    def match(self, replies: Sequence[Recorded]) -> Matched:
        heard: dict[_Path, list[tuple[float, bool]]] = defaultdict(list)
        unmatched = []
        for reply in sorted(set(replies)):
            meaning = list(self._meaning(reply))
            if not meaning:
                unmatched.append(reply)
            for part, fit, holds in meaning:
                heard[part.path].append((fit, holds))
        truths = {path: max(its)[1] for path, its in heard.items()}  # The reply that fits a part best speaks for it.
        found = {text: _truth(_in_parts(text), path, truths) for text, path in self._paths.items()}
        return Matched({text: truth for text, truth in found.items() if truth is not None}, unmatched)

    def _weight(self, terms: frozenset[str]) -> float:
        """A word counts for less the more parts have it."""
        return sum((_PAIR if " " in term else 1) / max(1, self._uses[term]) for term in sorted(terms))

    def _fit(self, said: frozenset[str], part: _Part) -> float:
        shared = self._weight(said & part.terms)
        return shared and (shared / self._weight(said) + shared / self._weight(part.terms)) / 2

    def _meaning(self, reply: Recorded) -> Iterator[tuple[_Part, float, bool]]:
        """Yields the parts that a reply settles, each with how well it fits and whether it holds."""
        said = _terms(reply.question)
        if not self._parts:
            return
        best, *others = sorted(self._parts, key=lambda part: -self._fit(said, part))
        if (fit := self._fit(said, best)) < _LEAST_FIT:
            return
        covered = [best, *self._also_covered(said, best, others)]
        is_single = all(part.terms == best.terms for part in covered)
        holds = reply.holds != (is_single and _is_opposite(reply.question, best.text))
        yield best, fit, holds
        for part in covered[1:]:
            joint = next(one[0] for one, other in zip(part.path, best.path, strict=False) if one != other)
            # A yes to "A and B" is a yes to both, and a no to "A or B" is a no to both.
            if part.terms == best.terms:
                yield part, fit, reply.holds != _is_opposite(reply.question, part.text)
            elif holds == (joint is not Joint.ANY):
                yield part, self._fit(said, part), holds

    def _also_covered(self, said: frozenset[str], best: _Part, others: Sequence[_Part]) -> Iterator[_Part]:
        left = said - best.terms
        for part in others:
            is_new = part.terms == best.terms or any(" " not in term for term in part.terms & left)
            if is_new and self._weight(part.terms & said) >= _COVERED * self._weight(part.terms):
                left -= part.terms
                yield part


def _denies(text: str) -> bool:
    return _DENIAL.search(words.masked(words.spelt_out(text))) is not None


def _truth(condition: Condition, path: _Path, truths: dict[_Path, bool]) -> bool | None:
    """Returns whether a claim in parts holds, or None if that turns on a part with no reply."""
    if isinstance(condition, Claim):
        return truths.get(path)
    own = [_truth(part, (*path, (condition.joint, place)), truths) for place, part in enumerate(condition.parts)]
    decisive = condition.joint is Joint.ANY
    if decisive in own:
        return decisive
    return None if None in own else not decisive
