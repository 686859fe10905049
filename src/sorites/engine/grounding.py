"""Settles a large cycle through negation in one pass over its ground instances.

The alternating fixpoint solves its whole group again for each level of negation. Here each instance counts its unmet
conditions, and each atom its unbroken instances, so an atom is looked at only when something that it needs changes.
Atoms that could only support each other are sought within each strongly connected component of the ground program.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat

from sorites.engine.clause import CompiledRule
from sorites.engine.fixpoint import Group
from sorites.engine.graph import components
from sorites.engine.relation import Relation, Relations
from sorites.logic import Absent, Constant, Literal, Row, Signature, Variable
from sorites.logic.terms import Auxiliary

_UNMEETABLE = 1 << 30  # more conditions than an instance has


@dataclass(frozen=True, slots=True)
class _Instance(Auxiliary):
    """Holds of the variables that one instance of a rule has in its head and in its conditions within the group."""


class GroundProgram:
    """The instances of a group's rules, less the conditions that earlier groups have settled.

    Atoms and instances are numbers. An atom that is neither `proved` nor `refuted` once it is solved is undefined.
    """

    def __init__(self, group: Group, facts: dict[Signature, Relation], sure: Relations, possible: Relations) -> None:
        """For the group's own positive conditions, both `sure` and `possible` must have all that may be true."""
        numbers = count()
        self.atoms: dict[Signature, dict[Row, int]] = {one: defaultdict(numbers.__next__) for one in group.members}
        self.proved: dict[int, tuple[int, int]] = {}  # its round, and its place in the order of proof
        self.refuted: dict[int, int] = {}  # its round
        self._heads: list[int] = []
        self._unmet: list[int] = []
        self._positive: dict[int, list[int]] = defaultdict(list)  # the instances that need each atom
        self._negative: dict[int, list[int]] = defaultdict(list)  # and those that need its absence
        for signature, stated in facts.items():
            self._heads += map(self.atoms[signature].__getitem__, stated)
            self._unmet += repeat(0, stated.size)
        for clause in group.clauses:
            self._ground(clause, sure, possible)
        self._unbroken = [0] * next(numbers)
        for head in self._heads:
            self._unbroken[head] += 1
        self._is_broken = bytearray(len(self._heads))
        self._round = 0

    def _ground(self, clause: CompiledRule, sure: Relations, possible: Relations) -> None:
        rule, members = clause.rule, self.atoms
        inner = [item for item in rule.body if item.literal.signature in members]
        literals = [rule.head, *(item.literal for item in inner)]
        instance = Literal(_Instance(), tuple(dict.fromkeys(term for one in literals for term in one.variables)))
        body = tuple(item for item in rule.body if type(item) is not Absent or item not in inner)
        listing = CompiledRule(rule._replace(head=instance, body=body))
        rows = listing.conclusions(possible, sure)
        first, listed = len(self._heads), list(rows)
        columns = dict(zip(instance.args, zip(*listed, strict=True), strict=False))

        def atoms(literal: Literal) -> Iterator[int]:
            terms: list[Iterable[Constant]] = [
                columns.get(term, ()) if type(term) is Variable else repeat(term, len(listed)) for term in literal.args
            ]
            its_rows = zip(*terms, strict=True) if terms else repeat((), len(listed))
            return map(members[literal.signature].__getitem__, its_rows)

        self._heads += atoms(rule.head)
        for item in inner:
            watchers = self._negative if type(item) is Absent else self._positive
            for number, atom in enumerate(atoms(item.literal), first):
                watchers[atom].append(number)
        if all(sure[used] is possible[used] for used in listing.used if used not in members):
            self._unmet += repeat(len(inner), len(listed))
        else:  # An instance with an undefined condition keeps its head possible, and never proves it.
            firm = listing.conclusions(sure, possible)
            self._unmet += (len(inner) if row in firm else _UNMEETABLE for row in listed)

    def solve(self) -> None:
        false = [atom for atom, instances in enumerate(self._unbroken) if not instances]
        self._propagate(false, [head for head, unmet in zip(self._heads, self._unmet, strict=True) if not unmet])
        if not self._positive:
            return
        for members in list(components(self._open(range(len(self._unbroken))), self._conditions)):
            while unfounded := self._unfounded(self._open(members)):
                self._propagate(unfounded, [])

    def _propagate(self, false: list[int], true: list[int]) -> None:
        """Settles all that follows. Each round refutes atoms from earlier proofs, and then proves others."""
        heads, unmet, proved, refuted = self._heads, self._unmet, self.proved, self.refuted
        positive, negative = self._positive.get, self._negative.get
        while false or true:
            self._round += 1
            for atom in false:
                if atom not in refuted:
                    refuted[atom] = self._round
                    self._break(positive(atom, ()), false)
                    for instance in negative(atom, ()):
                        unmet[instance] -= 1
                        if not unmet[instance]:
                            true.append(heads[instance])
            false = []
            for atom in true:
                if atom not in proved:
                    proved[atom] = self._round, len(proved)
                    self._break(negative(atom, ()), false)
                    for instance in positive(atom, ()):
                        unmet[instance] -= 1
                        if not unmet[instance]:
                            true.append(heads[instance])
            true = []

    def _break(self, instances: Iterable[int], false: list[int]) -> None:
        """Breaks `instances`, and adds to `false` each atom that has no other."""
        for instance in instances:
            if not self._is_broken[instance]:
                self._is_broken[instance] = True
                head = self._heads[instance]
                self._unbroken[head] -= 1
                if not self._unbroken[head]:
                    false.append(head)

    def _open(self, atoms: Iterable[int]) -> list[int]:
        return [atom for atom in atoms if atom not in self.proved and atom not in self.refuted]

    def _unfounded(self, atoms: Sequence[int]) -> list[int]:
        """Returns those of `atoms` whose every unbroken instance needs one that is returned."""
        left = dict.fromkeys(atoms)
        lacking = {
            instance: sum(one in left for one in self._needed.get(instance, ()))
            for atom in atoms
            for instance in self._giving[atom]
            if not self._is_broken[instance]
        }
        founded = [self._heads[instance] for instance, needs in lacking.items() if not needs]
        for atom in founded:
            if left.pop(atom, atom) is None:
                for instance in filter(lacking.__contains__, self._positive.get(atom, ())):
                    lacking[instance] -= 1
                    if not lacking[instance]:
                        founded.append(self._heads[instance])
        return list(left)

    def _conditions(self, atom: int) -> list[int]:
        """Returns the atoms that are not settled, and on which an unbroken instance for `atom` turns."""
        instances = [instance for instance in self._giving[atom] if not self._is_broken[instance]]
        return self._open(one for own in instances for by in (self._needed, self._barring) for one in by.get(own, ()))

    @cached_property
    def _giving(self) -> dict[int, list[int]]:
        return _inverted((instance, [head]) for instance, head in enumerate(self._heads))

    @cached_property
    def _needed(self) -> dict[int, list[int]]:
        return _inverted(self._positive.items())

    @cached_property
    def _barring(self) -> dict[int, list[int]]:
        return _inverted(self._negative.items())


def _inverted(pairs: Iterable[tuple[int, Collection[int]]]) -> dict[int, list[int]]:
    inverse: dict[int, list[int]] = {}
    for key, values in pairs:
        for value in values:
            inverse.setdefault(value, []).append(key)
    return inverse
