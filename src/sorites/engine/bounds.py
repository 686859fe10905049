"""Says which relations the kernel can check as a whole, what that takes, and when it is worth doing."""

from collections import Counter
from functools import cached_property

from sorites.engine.graph import components
from sorites.engine.model import Model
from sorites.kernel.steps import Rows
from sorites.logic import Absent, Positive, Rule, Signature, Variable

_ROWS_PER_CASE = 50  # The kernel checks about this many rows of a bound in the time that one case of a step takes.


class Bounds:
    """Counts the cases that long refutations go through, and takes up a bound once it would have been less work."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.taken: set[Signature] = set()
        self._cases = Counter[Signature]()
        self._sizes: dict[Signature, int | None] = {}

    def charge(self, signature: Signature, cases: int) -> bool:
        """Counts more cases, and returns whether the bound on `signature` is to be taken up now."""
        if signature not in self._sizes:
            self._sizes[signature] = self._size(signature)
        self._cases[signature] += cases
        if (size := self._sizes[signature]) is None or self._cases[signature] * _ROWS_PER_CASE < size:
            return False
        self.taken.add(signature)
        return True

    def conditions(self, signature: Signature) -> list[tuple[Signature, bool]]:
        """Returns what the rules for `signature` have as conditions, each with whether it is positive."""
        items = (item for rule in self._rules.get(signature, ()) for item in rule.body)
        literals = (item for item in items if isinstance(item, Positive | Absent))
        return list(dict.fromkeys((item.literal.signature, type(item) is Positive) for item in literals))

    def rows(self, signature: Signature, is_lower: bool, tentative: bool) -> Rows:
        relation = (self._model.sure if is_lower != tentative else self._model.possible)[signature]
        groups = relation.grouped(with_depths=is_lower).items()
        return {key if type(key) is tuple else (key,): subjects for key, subjects in groups}

    def _size(self, signature: Signature) -> int | None:
        """Returns how many rows a bound would rest on, or None if there is to be no bound.

        The kernel has none for a calculation, or for what is proved in a cycle through negation. And where each rule
        is about one thing, the steps are no more than the rows, and say more than a bound would.
        """
        model, size, relates = self._model, 0, False
        for members in map(set, components([signature], lambda one: [used for used, _ in self.conditions(one)])):
            rules = [rule for member in members for rule in self._rules.get(member, ())]
            negates_itself = any(literal.signature in members for rule in rules for literal in rule.negative)
            if any(rule.functions for rule in rules) or (negates_itself and any(model.sure[one] for one in members)):
                return None
            relates = relates or any(map(_relates_things, rules))
            size += sum(model.possible[member].size for member in members)
        return size if relates else None

    @cached_property
    def _rules(self) -> dict[Signature, list[Rule]]:
        rules: dict[Signature, list[Rule]] = {}
        for rule in self._model.theory.written:
            if rule.body:
                rules.setdefault(rule.head.signature, []).append(rule)
        return rules


def _relates_things(rule: Rule) -> bool:
    """Returns whether a condition of `rule` is about something other than the subject of its head."""
    subjects = {term for literal in (*rule.positive, *rule.negative) for term in literal.args[:1]}
    return any(type(term) is Variable for term in subjects.difference(rule.head.args[:1]))
