"""The well-founded model of a theory: each group of predicates is solved once, after those that it depends on."""

from sorites.engine.fixpoint import Group
from sorites.engine.graph import components
from sorites.engine.join import Relations
from sorites.engine.relation import EMPTY, Relation
from sorites.logic import Literal, Rule, Signature, Theory


class Model:
    """`sure` holds the true rows, and `possible` the true and the undefined ones."""

    def __init__(self, theory: Theory) -> None:
        self.theory = theory
        self.sure: dict[Signature, Relation] = {}
        self.possible: dict[Signature, Relation] = {}
        # Where negation runs through a group, a certificate must follow the order in which literals were settled.
        self.tangle: dict[Signature, int] = {}
        self.proved_at: dict[Literal, tuple[int, int]] = {}  # round, and depth in that round
        self.refuted_at: dict[Literal, int] = {}  # round, if later than the first

        rules: dict[Signature, list[Rule]] = {}
        for rule in theory.rules:
            rules.setdefault(rule.head.signature, []).append(rule)
        entities = Relation()
        self.depends_on_entities = any(rule.ranging for rule in theory.rules)
        if self.depends_on_entities:
            entities.add([(name,) for name in theory.entities], 0)

        def dependencies(signature: Signature) -> list[Signature]:
            return [literal.signature for rule in rules.get(signature, ()) for literal, _ in rule.body]

        for members in components(rules, dependencies):
            self._solve(Group(members, [rule for member in members for rule in rules.get(member, ())], entities))

    def is_true(self, literal: Literal) -> bool:
        return literal.args in self.sure.get(literal.signature, EMPTY).depths

    def is_possible(self, literal: Literal) -> bool:
        return literal.args in self.possible.get(literal.signature, EMPTY).depths

    def _solve(self, group: Group) -> None:
        if not group.barred.isdisjoint(group.members):
            self._alternate(group)
            return
        sure = possible = group.least_model(self.sure, self.possible)
        if any(self.sure[used] is not self.possible[used] for used in group.inputs | group.barred):
            possible = group.least_model(self.possible, self.sure)
        self._store(sure, possible)

    def _alternate(self, group: Group) -> None:
        """Van Gelder's alternating fixpoint: what is sure grows, and what is possible shrinks, until they rest."""
        self.tangle.update(dict.fromkeys(group.members, len(self.tangle)))
        self.sure.update(dict.fromkeys(group.members, EMPTY))
        round_number, grew = 0, True
        while grew:
            round_number += 1
            possible = group.least_model(self.possible, self.sure)
            for signature, relation in possible.items():
                for literal in _beyond(self.possible.get(signature, EMPTY), relation, signature):
                    self.refuted_at[literal] = round_number
            self.possible.update(possible)
            sure = group.least_model(self.sure, self.possible)
            grew = False
            for signature, relation in sure.items():
                for literal in _beyond(relation, self.sure[signature], signature):
                    self.proved_at[literal] = round_number, relation.depths[literal.row]
                    grew = True
            self.sure.update(sure)
        self._store(sure, possible)

    def _store(self, sure: Relations, possible: Relations) -> None:
        for signature, relation in sure.items():
            settled = len(relation.depths) == len(possible[signature].depths)
            self.sure[signature] = relation
            self.possible[signature] = relation if settled else possible[signature]


def _beyond(larger: Relation, smaller: Relation, signature: Signature) -> list[Literal]:
    predicate, _, negated = signature
    return [Literal(predicate, row, negated) for row in larger.depths.keys() - smaller.depths.keys()]
