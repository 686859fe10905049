"""The well-founded model of a theory: each group of predicates is solved once, after those that it depends on."""

from itertools import count

from sorites.engine.clause import ENTITY, Clause
from sorites.engine.fixpoint import Group
from sorites.engine.graph import components
from sorites.engine.relation import EMPTY, Relation, Relations
from sorites.engine.strata import stratified
from sorites.logic import Literal, Signature, Theory, Variable


class Model:
    """`sure` holds the true rows, and `possible` the true and the undefined ones."""

    def __init__(self, theory: Theory) -> None:
        self.theory = theory
        self.sure = Relations()
        # Where negation runs through a group, a certificate must follow the order in which literals were settled.
        self.tangle: dict[Signature, int] = {}
        self.proved_at: dict[Literal, tuple[int, int]] = {}  # round, and depth in that round
        self.refuted_at: dict[Literal, int] = {}  # round, if later than the first
        self.depends_on_entities = False
        self.undecided: set[Signature] = set()  # those with an undefined row

        clauses: dict[Signature, list[Clause]] = {}
        uses: dict[Signature, list[Signature]] = {}
        for clause in self._state_facts():
            if (head := clause.head) in clauses:
                clauses[head].append(clause)
                uses[head] += clause.used
            else:
                clauses[head], uses[head] = [clause], clause.used.copy()
            if clause.joins.ranges:
                self.depends_on_entities = True
        if self.depends_on_entities:
            self._relation(ENTITY).state_all(theory.entities)
        self.possible = Relations(self.sure)
        for members in components(uses, lambda signature: filter(uses.__contains__, uses[signature])):
            if len(members) > 1 or (only := members[0]) in uses[only] or self.undecided:
                self._solve(Group(dict.fromkeys(members), [clause for one in members for clause in clauses[one]]))
                continue
            self.possible[only] = self._relation(only)
            for clause in clauses[only]:  # with no recursion and nothing undefined, each fires once
                clause.fire(self.sure, self.sure, None)
        if self.depends_on_entities:
            del self.sure[ENTITY], self.possible[ENTITY]

    def is_true(self, literal: Literal) -> bool:
        predicate, args, negated = literal
        return args in self.sure[predicate, len(args), negated]

    def is_possible(self, literal: Literal) -> bool:
        predicate, args, negated = literal
        return args in self.possible[predicate, len(args), negated]

    def _relation(self, signature: Signature) -> Relation:
        if (relation := self.sure.get(signature)) is None:
            relation = self.sure[signature] = Relation()
        return relation

    def _state_facts(self) -> list[Clause]:
        """Returns the other rules."""
        others = []
        for rule in self.theory.written:
            (predicate, args, negated), body, _ = rule
            if body or Variable in map(type, args):
                others.append(Clause(rule))
            else:
                self._relation((predicate, len(args), negated)).state(args)
        for signature, columns in self.theory.tabled.items():
            self._relation(signature).state_all(*columns.terms)
        return others

    def _solve(self, group: Group) -> None:
        is_certain = not self.undecided or all(self.undecided.isdisjoint(one.used) for one in group.clauses)
        if is_certain and (strata := stratified(group) if group.bars_itself else [group]):
            for member in group.members:
                self._relation(member)
            for stratum in strata:
                stratum.close(self.sure, self.sure)
            self.possible.update({member: self.sure[member] for member in group.members})
        elif group.bars_itself:
            self._alternate(group)
        else:
            facts = {member: self.sure[member] for member in group.members}
            _afresh(group, facts, self.sure, self.possible)
            _afresh(group, facts, self.possible, self.sure)
            self._note_undecided(group)

    def _alternate(self, group: Group) -> None:
        """Van Gelder's alternating fixpoint: what is sure grows, and what is possible shrinks, until they rest."""
        facts = {member: self.sure[member] for member in group.members}
        self.tangle.update(dict.fromkeys(facts, len(self.tangle)))
        for relations in (self.sure, self.possible):
            relations.update(dict.fromkeys(facts, EMPTY))
        for round_number in count(1):
            settled = len(self.proved_at)
            for signature, before in _afresh(group, facts, self.possible, self.sure).items():
                self.refuted_at |= dict.fromkeys(_beyond(before, self.possible[signature], signature), round_number)
            for signature, before in _afresh(group, facts, self.sure, self.possible).items():
                for literal in _beyond(relation := self.sure[signature], before, signature):
                    self.proved_at[literal] = round_number, relation[literal.row]
            if len(self.proved_at) == settled or all(self.sure[one].size == self.possible[one].size for one in facts):
                break
        self._note_undecided(group)

    def _note_undecided(self, group: Group) -> None:
        for member in group.members:
            if self.sure[member].size == self.possible[member].size:
                self.possible[member] = self.sure[member]
            else:
                self.undecided.add(member)


def _afresh(
    group: Group, facts: dict[Signature, Relation], relations: Relations, barring: Relations
) -> dict[Signature, Relation]:
    """Works out the group's `relations` anew from its facts, and returns the old ones."""
    before = {member: relations[member] for member in facts}
    relations.update({member: stated.copy() for member, stated in facts.items()})
    group.close(relations, barring)
    return before


def _beyond(larger: Relation, smaller: Relation, signature: Signature) -> list[Literal]:
    predicate, _, negated = signature
    return [Literal(predicate, row, negated) for row in larger.beyond(smaller)] if larger.size > smaller.size else []
