"""Computes a theory's well-founded model. Each group of predicates is solved once, after those that it depends on."""

from collections.abc import Collection, Iterable
from functools import partial
from itertools import count, filterfalse

from sorites.engine.clause import ENTITY, CompiledRule, extreme_rows
from sorites.engine.fixpoint import Group
from sorites.engine.graph import components
from sorites.engine.grounding import GroundProgram
from sorites.engine.relation import EMPTY, WIDE, Relation, Relations
from sorites.engine.strata import stratified
from sorites.errors import TooManyFactsError
from sorites.logic import Literal, Row, Rule, Signature, Theory, Value, Variable
from sorites.logic.functions import Aggregation

MAX_ROUNDS = 1000


class Model:
    """Holds the true rows of a theory in `sure`, and the true and the undefined rows in `possible`."""

    def __init__(self, theory: Theory, domain: Collection[str] | None = None) -> None:
        """Solves `theory`. A variable that nothing binds ranges over `domain`, which by default is every entity."""
        self.theory = theory
        self.sure = Relations()
        # In a negative cycle, a certificate must follow the order in which the literals were settled.
        self.negative_cycle: dict[Signature, int] = {}
        self.proved_at: dict[Signature, dict[Row, tuple[int, int]]] = {}  # round, and order in that round
        self.refuted_at: dict[Signature, dict[Row, int]] = {}  # round, if later than the first
        self.depends_on_entities = False
        self.calculates = False  # Most theories have no function, and need not look for one in each rule.
        self._extremes: dict[tuple[Rule, bool], tuple[Literal, Relation] | None] = {}
        self.undecided: set[Signature] = set()  # those with an undefined row

        clauses: dict[Signature, list[CompiledRule]] = {}
        uses: dict[Signature, list[Signature]] = {}
        for clause in self._state_facts():
            if (head := clause.head) in clauses:
                clauses[head].append(clause)
                uses[head] += clause.used
            else:
                clauses[head], uses[head] = [clause], clause.used.copy()
            if clause.joins.ranges:
                self.depends_on_entities = True
            if clause.joins.calculates:
                self.calculates = True
        if self.depends_on_entities:
            self._relation(ENTITY).state_all(sorted(theory.entities if domain is None else domain))
        self.possible = Relations(self.sure)
        self._last_round: dict[Signature, tuple[Relation, Relation]] = {}  # while an aggregate depends on itself
        if self.calculates:
            self.sure.fold = self.possible.fold = partial(_fold, self._last_round, self.sure, self.possible)
        for members in components(uses, lambda signature: filter(uses.__contains__, uses[signature])):
            if len(members) > 1 or (only := members[0]) in uses[only] or self.undecided:
                self._solve(Group(dict.fromkeys(members), [clause for one in members for clause in clauses[one]]))
                continue
            self.possible[only] = self._relation(only)
            for clause in clauses[only]:  # With no recursion and nothing undefined, each fires once.
                clause.fire_once(self.sure, self.sure)
        if self.depends_on_entities:
            del self.sure[ENTITY], self.possible[ENTITY]

    def is_true(self, literal: Literal) -> bool:
        predicate, args, negated = literal
        return args in self.sure[predicate, len(args), negated]

    def is_possible(self, literal: Literal) -> bool:
        predicate, args, negated = literal
        return args in self.possible[predicate, len(args), negated]

    def extremes(self, rule: Rule, tentative: bool) -> tuple[Literal, Relation] | None:
        """Returns a further condition for `rule`, with its few rows. It leaves each conclusion a shallowest proof."""
        if (rule, tentative) not in self._extremes:
            self._extremes[rule, tentative] = extreme_rows(rule, self.possible if tentative else self.sure)
        return self._extremes[rule, tentative]

    def _relation(self, signature: Signature) -> Relation:
        if (relation := self.sure.get(signature)) is None:
            relation = self.sure[signature] = Relation()
        return relation

    def _state_facts(self) -> list[CompiledRule]:
        """Enters the ground facts, and returns the other rules."""
        others = []
        for rule in self.theory.written:
            predicate, args, negated = rule.head
            if rule.body or Variable in map(type, args):
                others.append(CompiledRule(rule))
            else:
                self._relation((predicate, len(args), negated)).state(args)
        for signature, columns in self.theory.tabled.items():
            self._relation(signature).state_all(*columns.terms)
        return others

    def _solve(self, group: Group) -> None:
        if self.calculates and any(used in group.members for clause in group.clauses for used in clause.aggregated):
            self._settle(group)
            return
        is_certain = not self.undecided or all(self.undecided.isdisjoint(one.used) for one in group.clauses)
        if is_certain and (strata := stratified(group) if group.negates_itself else [group]):
            for member in group.members:
                self._relation(member)
            for stratum in strata:
                stratum.close(self.sure, self.sure)
            self.possible.update({member: self.sure[member] for member in group.members})
        elif group.negates_itself:
            self._solve_negative_cycle(group)
        else:
            facts = {member: self.sure[member] for member in group.members}
            _afresh(group, facts, self.sure, self.possible)
            _afresh(group, facts, self.possible, self.sure, is_tentative=True)
            self._note_undecided(group)

    def _settle(self, group: Group) -> None:
        """Solves totals that rest on the totals of other things. Each round folds the rows of the one before."""
        facts = {member: self.sure[member] for member in group.members}
        for _ in range(MAX_ROUNDS):
            self._last_round.update({one: (self.sure[one], self.possible[one]) for one in facts})
            _afresh(group, facts, self.sure, self.possible)
            _afresh(group, facts, self.possible, self.sure)
            now = [(self.sure[one].keys(), self.possible[one].keys()) for one in facts]
            if now == [(sure.keys(), possible.keys()) for sure, possible in self._last_round.values()]:
                break
        else:
            reason = f"a total rests on other totals more than {MAX_ROUNDS:,} deep"
            raise next(one for one in group.clauses if one.aggregated).refusal(reason)
        self._last_round.clear()
        self._note_undecided(group)

    def _solve_negative_cycle(self, group: Group) -> None:
        facts = {member: self.sure[member] for member in group.members}
        self.negative_cycle.update(dict.fromkeys(facts, len(self.negative_cycle)))
        for relations in (self.sure, self.possible):
            relations.update(dict.fromkeys(facts, EMPTY))
        for member in facts:
            self.proved_at[member], self.refuted_at[member] = {}, {}
        inputs = {used for clause in group.clauses for used in clause.used}
        size = len(group.clauses) + sum(self.possible[used].size for used in inputs) + sum(map(len, facts.values()))
        if size <= WIDE or not self._propagate(group, facts):
            self._alternate(group, facts)
        self._note_undecided(group)

    def _propagate(self, group: Group, facts: dict[Signature, Relation]) -> bool:
        """Solves the group's ground program. Returns False, having settled nothing, if that would be too large."""
        if group.is_recursive:
            _afresh(group, facts, self.possible, self.sure)
            self.sure.update({member: self.possible[member] for member in facts})
        try:
            program = GroundProgram(group, facts, self.sure, self.possible)
        except TooManyFactsError:
            self.sure.update(dict.fromkeys(facts, EMPTY))
            self.possible.update(dict.fromkeys(facts, EMPTY))
            return False
        program.solve()
        for member, atoms in program.atoms.items():
            self.proved_at[member] = {
                row: program.proved[atom] for row, atom in atoms.items() if atom in program.proved
            }
            self.refuted_at[member] = {
                row: program.refuted[atom] for row, atom in atoms.items() if atom in program.refuted
            }
            self.possible[member] = Relation.stating(filterfalse(self.refuted_at[member].__contains__, atoms))
        # Firing the rules once more gives each row its least depth.
        _afresh(group, facts, self.sure, self.possible)
        if any(self.sure[member].size < self.possible[member].size for member in facts):
            _afresh(group, facts, self.possible, self.sure)
        return True

    def _alternate(self, group: Group, facts: dict[Signature, Relation]) -> None:
        """Runs Van Gelder's alternating fixpoint: `sure` grows and `possible` shrinks until neither changes."""
        for round_number in count(1):
            settled = sum(self.sure[member].size for member in facts)
            for signature, before in _afresh(group, facts, self.possible, self.sure).items():
                self.refuted_at[signature] |= dict.fromkeys(_beyond(before, self.possible[signature]), round_number)
            for signature, before in _afresh(group, facts, self.sure, self.possible).items():
                for row in _beyond(relation := self.sure[signature], before):
                    self.proved_at[signature][row] = round_number, relation[row]
            sure, possible = (sum(rows[member].size for member in facts) for rows in (self.sure, self.possible))
            if sure in (settled, possible):
                break

    def _note_undecided(self, group: Group) -> None:
        for member in group.members:
            if self.sure[member].size == self.possible[member].size:
                self.possible[member] = self.sure[member]
            else:
                self.undecided.add(member)


def _fold(
    last_round: dict[Signature, tuple[Relation, Relation]],
    sure: Relations,
    possible: Relations,
    function: Aggregation,
    inputs: Row,
) -> Value | None:
    pattern = function.pattern(inputs)
    true_rows, open_rows = last_round.get(pattern.signature) or (sure[pattern.signature], possible[pattern.signature])
    return function.apply(true_rows.matching(pattern.args), open_rows.matching(pattern.args))


def _afresh(
    group: Group,
    facts: dict[Signature, Relation],
    relations: Relations,
    negative_rows: Relations,
    is_tentative: bool = False,
) -> dict[Signature, Relation]:
    """Works out the group's `relations` anew from its facts, and returns the old ones."""
    before = {member: relations[member] for member in facts}
    relations.update({member: stated.copy() for member, stated in facts.items()})
    group.close(relations, negative_rows, is_tentative)
    return before


def _beyond(larger: Relation, smaller: Relation) -> Iterable[Row]:
    return larger.beyond(smaller) if larger.size > smaller.size else ()
