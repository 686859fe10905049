"""Chooses among a sentence's meanings by the words of the rest of the rulebook, whatever their order."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from functools import cached_property
from itertools import chain

from sorites.english.candidates import Candidate
from sorites.english.phrases import Vocabulary
from sorites.english.resolve.evidence import Seen, Sign
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import Cause, TroubleError
from sorites.english.writer import Writer
from sorites.errors import shortened
from sorites.logic import Defined

Candidates = Sequence[Candidate]
_LONGEST_READING = 170  # characters, in a refusal


class _Tally(Counter[Sign]):
    """The `names` count too. They are those of rows, and too many to enter."""

    names: Sequence[Container[str]] = ()

    def __missing__(self, sign: Sign) -> int:
        return sign[0] is Seen.NAME and any(sign[1] in known for known in self.names)


class Evidence:
    """The signs that sentences give: sure ones whichever way they are read, likely ones if read most cheaply."""

    def __init__(
        self, sentences: Iterable[Candidates], further: Collection[Sign] = (), names: Sequence[Container[str]] = ()
    ) -> None:
        self._sentences, self._further, self._names = list(sentences), further, names

    @cached_property
    def _sure(self) -> _Tally:
        return self._tally(_sure_signs)

    @cached_property
    def _likely(self) -> _Tally:
        return self._tally(_likely_signs)

    def _tally(self, signs_of: Callable[[Candidates], frozenset[Sign]]) -> _Tally:
        tally = _Tally(chain(self._further, *map(signs_of, self._sentences)))
        tally.names = self._names
        return tally

    def shows(self, sign: Sign) -> bool:
        return self._likely[sign] > 0

    @cached_property
    def _traits(self) -> set[Sign]:
        """What the facts say of the things of each kind."""
        said: dict[str, list[str]] = {}
        for sign in self._likely:
            if sign[0] is Seen.SAID:
                said.setdefault(sign[1], []).append(sign[-1])
        return {
            (Seen.TRAIT, kind.partition(" of ")[0].split()[-1], role)
            for roles in said.values()
            for kind in roles
            if kind.startswith("be a ")
            for role in roles
        }

    def choose(self, candidates: Candidates, counted: bool) -> Meaning | TroubleError:
        """`counted` says that the sentence is part of this evidence, and so must not vouch for itself."""
        if len(candidates) == 1 and not candidates[0].meaning.provisos:
            return candidates[0].meaning.doubt or candidates[0].meaning
        own = _likely_signs(candidates) if counted else frozenset()

        def is_likely(sign: Sign) -> bool:
            return self._likely[sign] > (sign in own) or (sign[0] is Seen.TRAIT and sign in self._traits)

        standing = []
        for candidate in candidates:
            broken = [p for p in candidate.meaning.provisos if all(map(is_likely, p.signs)) != p.wanted]
            if not broken:
                standing.append(candidate)
            elif candidate.cost == candidates[0].cost and not all(proviso.wanted for proviso in broken):
                return next(proviso.trouble for proviso in broken if not proviso.wanted)
        if candidates[0] not in standing:
            standing = [each for each in standing if _may_stand_in(each, candidates[0], is_likely)]
        if not standing:
            provisos = candidates[0].meaning.provisos
            return next(p.trouble for p in provisos if all(map(is_likely, p.signs)) != p.wanted)
        # One chance word must not outweigh a meaning all of whose words other sentences have.
        standing = [each for each in standing if all(map(is_likely, _wording(each)))] or standing
        standing = _best_supported(standing, lambda sign: self._sure[sign] > 0)
        standing = _plainest(_best_supported(standing, is_likely))
        tied = [each for each in standing if each.cost == standing[0].cost]
        if len(tied) > 1:
            tied = self._most_natural(tied)
        readings = list(dict.fromkeys(_written(each.meaning) for each in tied)) if len(tied) > 1 else []
        if len(readings) > 1:
            return _ambiguity(*readings[:2])
        return tied[0].meaning.doubt or tied[0].meaning

    def _most_natural(self, tied: list[Candidate]) -> list[Candidate]:
        """Drops a meaning that has tickets receive things, where another has motorists do so, as in the facts."""

        def oddities(candidate: Candidate) -> set[Sign]:
            expected = (sign for sign in candidate.meaning.signs if sign[0] is Seen.EXPECTED and sign[1] != "thing")
            return {
                trait
                for sign in expected
                if not self.shows(trait := (Seen.TRAIT, sign[1], sign[-1])) and trait not in self._traits
            }

        found = list(map(oddities, tied))
        return [each for each, own in zip(tied, found, strict=True) if not any(other < own for other in found)]


def _may_stand_in(candidate: Candidate, cheapest: Candidate, is_likely: Callable[[Sign], bool]) -> bool:
    """When the cheapest meaning lacks what it needs, another takes its place only on evidence of its own."""
    own = _wording(candidate) - _wording(cheapest)
    return any(map(is_likely, own)) and all(is_likely(sign) for sign in own if sign[0] is Seen.NAME)


def _sure_signs(candidates: Candidates) -> frozenset[Sign]:
    return frozenset.intersection(*(candidate.meaning.signs for candidate in candidates))


def _likely_signs(candidates: Candidates) -> frozenset[Sign]:
    return frozenset().union(*(each.meaning.signs for each in candidates if each.cost == candidates[0].cost))


def _wording(candidate: Candidate) -> frozenset[Sign]:
    return frozenset(sign for sign in candidate.meaning.signs if sign[0] in (Seen.NAME, Seen.PREDICATE))


def _best_supported(candidates: Candidates, is_seen: Callable[[Sign], bool]) -> list[Candidate]:
    """Drops each meaning of which another has all the support, and more."""
    support = [frozenset(filter(is_seen, _wording(candidate))) for candidate in candidates]
    return [each for each, own in zip(candidates, support, strict=True) if not any(own < other for other in support)]


def _plainest(candidates: Candidates) -> list[Candidate]:
    """Of meanings with the same support, drops each that only adds predicates which nothing else has."""
    wordings = [_wording(candidate) for candidate in candidates]

    def adds_to(own: frozenset[Sign], other: frozenset[Sign]) -> bool:
        return other < own and all(sign[0] is Seen.PREDICATE for sign in own - other)

    kept = zip(candidates, wordings, strict=True)
    return [
        each
        for each, own in kept
        if not any(
            adds_to(own, other) and _size(each) <= _size(rival)
            for rival, other in zip(candidates, wordings, strict=True)
        )
    ]


def _size(candidate: Candidate) -> int:
    return sum(1 + len(rule.body) for rule in candidate.meaning.rules)


def _written(meaning: Meaning) -> str:
    vocabulary = Vocabulary()
    for entry in meaning.entries:
        vocabulary.add(entry)
    writer = Writer(vocabulary, brackets=True)
    asked = [writer.clause(meaning.question.goal)] if meaning.question else []
    return " ".join(
        asked or [writer.rule(rule) for rule in meaning.rules if not isinstance(rule.head.predicate, Defined)]
    )


def _ambiguity(one: str, other: str) -> TroubleError:
    """Shows the two readings, or of long ones the stretch from where they first differ."""
    same = next((place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
    if max(len(one), len(other)) > _LONGEST_READING and same > _LONGEST_READING // 2:
        start = one.rfind(" ", 0, same - _LONGEST_READING // 4) + 1
        one, other = f"... {one[start:]}", f"... {other[start:]}"
    return TroubleError(
        0,
        f'it can be read in two ways: "{shortened(one, _LONGEST_READING)}" or "{shortened(other, _LONGEST_READING)}"',
        "Split it, or repeat the subject or the verb so that only one reading is left.",
        Cause.TWO_WAYS,
    )
