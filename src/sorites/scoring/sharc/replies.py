"""Matches recorded replies to a matter's conditions by their words. The order of the replies makes no difference."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sorites.problems.sharc import Recorded
from sorites.prose import words
from sorites.prose.conditions import Claim, Condition, Joint, claims_in

_LEAST_FIT = 0.25  # below which a reply is about none of the conditions
_COVERED = 0.6  # the share of a further condition's words that a reply must have to be about that too
_DENIAL = re.compile(r"(?i)\b(?:not|cannot|never|no|unable|fail(?:ed)? to)\b")
_PARTS = re.compile(r"(?i),? \b(?:or|and)\b(?! (?:over|above|older|more|under|below|less|after|before))|[,;]")


class Matched(NamedTuple):
    known: dict[str, bool]  # by the words of each condition
    unmatched: list[Recorded]
    partly: list[str]  # the conditions of which only some part has a reply


def _terms(text: str) -> frozenset[str]:
    return words.content(text)


class Matcher:
    def __init__(self, conditions: Sequence[Condition]) -> None:
        self._conditions = conditions
        self._terms = {one.text: _terms(one.text) for condition in conditions for one in claims_in(condition)}
        self._uses = Counter(term for terms in self._terms.values() for term in terms)

    def match(self, replies: Sequence[Recorded]) -> Matched:
        heard: dict[str, list[tuple[frozenset[str], bool]]] = defaultdict(list)
        unmatched = []
        for reply in sorted(set(replies)):
            said = _terms(reply.question)
            about = self._about(said)
            if not about:
                unmatched.append(reply)
            for text, holds in self._meaning(reply, about):
                heard[text].append((said, holds))
        truths = {text: self._truth(text, its) for text, its in heard.items()}
        known = {text: truth for text, truth in truths.items() if truth is not None}
        return Matched(known, unmatched, [text for text in truths if text not in known])

    def _weight(self, terms: frozenset[str]) -> float:
        """A word counts for less the more conditions have it."""
        return sum(1 / max(1, self._uses[term]) for term in sorted(terms))

    def _fit(self, said: frozenset[str], text: str) -> float:
        terms = self._terms[text]
        shared = self._weight(said & terms)
        return shared and (2 * shared / self._weight(said) + shared / self._weight(terms)) / 3

    def _about(self, said: frozenset[str]) -> list[str]:
        """Returns the conditions that a question asks about: the one that fits best, and others that it covers."""
        ranked = sorted(self._terms, key=lambda text: -self._fit(said, text))
        if not ranked or self._fit(said, ranked[0]) < _LEAST_FIT:
            return []
        about, left = ranked[:1], said - self._terms[ranked[0]]
        for text in ranked[1:]:
            terms = self._terms[text]
            if terms & left and self._weight(terms & said) >= _COVERED * self._weight(terms):
                about.append(text)
                left -= terms
        return about

    def _meaning(self, reply: Recorded, about: Sequence[str]) -> Iterator[tuple[str, bool]]:
        if len(about) == 1:
            is_denial, is_denied = (
                bool(_DENIAL.search(words.masked(words.spelt_out(one)))) for one in (reply.question, about[0])
            )
            yield about[0], reply.holds != (is_denial != is_denied)
        elif about:
            parts = [part for condition in self._conditions if (part := _restricted(condition, about))]
            whole = max(parts, key=lambda part: len(list(claims_in(part))))
            yield from _making(replace(whole, is_denied=False), reply.holds)

    def _truth(self, text: str, heard: Sequence[tuple[frozenset[str], bool]]) -> bool | None:
        """Returns whether a condition holds, or None if the replies are about only some of its parts."""
        blank = words.masked(text)
        is_either = bool(re.search(r"\bor\b", " ".join(_PARTS.findall(blank)))) or text.startswith(
            ("this is about", "you are among")
        )
        if any(holds == is_either for _, holds in heard):
            return is_either
        said = frozenset().union(*(terms for terms, _ in heard))
        parts = [
            terms
            for part in _PARTS.split(re.sub(r",? (?:for example|such as|including)\b.*", "", blank))
            if (terms := _terms(part.replace("_", "")))
        ]
        return not is_either if len(parts) < 2 or all(2 * len(part & said) >= len(part) for part in parts) else None


def _restricted(condition: Condition, texts: Sequence[str]) -> Condition | None:
    """Returns what is left of a condition when only some of its claims are kept."""
    if isinstance(condition, Claim):
        return condition if condition.text in texts else None
    parts = [kept for part in condition.parts if (kept := _restricted(part, texts))]
    whole = max(parts, key=lambda part: len(set(claims_in(part))), default=None)
    if whole is None or {one.text for one in claims_in(whole)} == {
        one.text for part in parts for one in claims_in(part)
    }:
        return whole
    return replace(condition, parts=tuple(parts))


def _making(condition: Condition, holds: bool) -> Iterator[tuple[str, bool]]:
    """Yields truths of claims that make `condition` hold or fail. Where any one would do, it is the last."""
    holds = holds != condition.is_denied
    if isinstance(condition, Claim):
        yield condition.text, holds
        return
    needs_all = holds == (condition.joint is not Joint.ANY)
    for part in condition.parts if needs_all else condition.parts[-1:]:
        yield from _making(part, holds)
