"""Reads "and", "or", "either", "neither" and "both", alike for sentences, predicates and complements.

"And" may be mixed with "or" only where a comma, or a word such as "either", shows how they group.
"""

from collections.abc import Callable
from functools import cache
from itertools import islice, product

from sorites.english.classical.tokens import NOT_BOTH, OR_BOTH, Conventions, Meanings, Words, after, without_comma
from sorites.logic.first_order import Compound, Connective, Proposition, joined, negation

Unit = Callable[[Words, bool], Meanings]  # It is told whether its words surely start a part, as after "either".
_Parts = set[tuple[Proposition, ...]]

_JOINTS = {"and": ("and", "but"), "or": ("or",), "nor": ("nor",)}
_MARKS = {"both": "and", "either": "or", "neither": "nor"}
_MOST_WAYS = 8  # Two are enough to refuse a sentence, so the rest need not be found.


class Coordination:
    def __init__(self, unit: Unit, conventions: Conventions) -> None:
        self._unit, self._conventions = cache(unit), conventions
        self._parts = cache(self._parts_afresh)

    def read(self, words: Words) -> Meanings:
        if not words:
            return set()
        return self._unit(words, True) or self._marked(words) or self._unmarked(words) or self._by_commas(words)

    def denied(self, words: Words) -> Meanings:
        """Reads what follows a "not". It covers all of "A or B", and its reach over "A and B" is in doubt."""
        whole = self._unit(words, True) or self._marked(words)
        if not whole and "not" not in words:
            whole = self._joined(words, "or", "")
        return set(map(negation, whole))

    def _marked(self, words: Words) -> Meanings:
        if rest := after(words, "not both"):
            return set(map(negation, self._joined(rest, "and", "both")))
        return self._joined(words[1:], _MARKS[words[0]], words[0]) if words[0] in _MARKS else set()

    def _unmarked(self, words: Words) -> Meanings:
        if words[0] == "not" and "not" not in words[1:] and not self._conventions.is_negation_narrow:
            return self.denied(words[1:]) if words[1:] else set()
        return self._joined(words, "and", "") | self._joined(words, "or", "")

    def _by_commas(self, words: Words) -> Meanings:
        """Reads "A or B, and C"."""
        cuts = [place for place in range(1, len(words) - 2) if words[place] == "," and words[place + 1] in _JOINTS]
        if len(cuts) != 1 or words[cuts[0] + 1] == "nor":
            return set()
        connective = Connective.AND if words[cuts[0] + 1] == "and" else Connective.OR
        sides = product(self.read(words[: cuts[0]]), self.read(words[cuts[0] + 2 :]))
        return {joined(connective, parts) for parts in sides}

    def _joined(self, words: Words, joint: str, mark: str) -> Meanings:
        ending = words[-1] if joint == "or" and words[-1:] in ((NOT_BOTH,), (OR_BOTH,)) else None
        ways = self._parts(words[:-1] if ending else words, joint, True, bool(mark))
        if ending == NOT_BOTH or (mark == "either" and self._conventions.is_either_exclusive and not ending):
            return {Compound(Connective.XOR, parts) for parts in ways if len(parts) == 2}
        meanings = {joined(Connective.AND if joint == "and" else Connective.OR, parts) for parts in ways}
        return set(map(negation, meanings)) if joint == "nor" else meanings

    def _parts_afresh(self, words: Words, joint: str, is_first: bool, is_marked: bool) -> _Parts:
        """Returns each way to read `words` as two or more parts, with the `joint` before the last."""
        ways: _Parts = set()
        for place in range(1, len(words) - 1):
            is_joint = words[place] in _JOINTS[joint]
            if not is_joint and (words[place] != "," or words[place + 1] in _JOINTS[joint]):
                continue
            head, rest = without_comma(words[:place]), words[place + 1 :]
            if not head or not (firsts := self._unit(head, is_first)):
                continue
            tails = set(self._parts(rest, joint, False, is_marked))
            if is_joint:
                tails |= {(one,) for one in self._unit(rest, is_marked and len(rest) > 1) or self._marked(rest)}
            ways.update((first, *tail) for first, tail in islice(product(firsts, tails), _MOST_WAYS))
        return ways
