"""Rebuilds from the model, on demand, the steps that the kernel needs: shallowest derivations and refutations."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, cast

from sorites.engine.bounds import Bounds
from sorites.engine.graph import components
from sorites.engine.instances import excused_items, hangs_on_excused, instances, narrowest, ranged, result_of
from sorites.engine.model import Model
from sorites.engine.relation import WIDE, Relation
from sorites.kernel.steps import (
    Comparison,
    Computation,
    Derivation,
    LowerBound,
    Obstacle,
    Proof,
    Refutation,
    Step,
    UpperBound,
)
from sorites.logic import (
    ANY,
    WORDING,
    Absent,
    Aggregate,
    Binding,
    Comparator,
    Compare,
    Compute,
    Constant,
    Literal,
    Positive,
    Row,
    Rule,
    Signature,
    Value,
)
from sorites.logic.functions import Aggregation, Calculation, Possibly

Rank = Callable[[Rule], int]

BY_SENTENCE: Rank = attrgetter("origin.sentence")
_FINAL = 1 << 62  # a round later than any
_WHOLE = -1  # in place of a round, for a claim about a whole relation
_WORKED_OUT = frozenset({Comparator, Calculation, Aggregation, Possibly})  # the predicates that no rule concludes
_FUNCTIONS = frozenset({Compute, Aggregate})


class Claim(NamedTuple):
    """A step that is yet to be written. In a negative cycle, it may rely only on what was settled by its `round`."""

    literal: Literal
    holds: bool
    round: int = _FINAL
    tentative: bool = False


class _Grounds(NamedTuple):
    """What a claim rests on. Each citation comes with the sentence that it serves."""

    cited: list[tuple[int, Claim]]
    sentence: int = 0
    exceptions: frozenset[Row] = frozenset()


_NO_GROUNDS = _Grounds([])


class _TooWideError(Exception):
    """A refutation has too many cases under `binding`, and a bound on its whole relation is to do their work."""

    def __init__(self, binding: Binding) -> None:
        self.binding = binding


class _BoundTakenError(Exception):
    """A bound has been taken up, so the refutations that it would have shortened are to be written again."""


class Certifier:
    """A `thorough` one cites every condition that fails, where one would do. Ties go to the rules of least `rank`."""

    def __init__(self, model: Model, thorough: bool = False, rank: Rank = BY_SENTENCE) -> None:
        self._model, self._thorough, self._rank = model, thorough, rank
        self._grounds: dict[Claim, _Grounds] = {}
        self._ranks: dict[Claim, int] = {}  # of the earliest rule that gives each
        self._refuted_rows: dict[Signature, Relation] = {}
        self._bounds = Bounds(model)
        self._wide: set[Claim] = set()  # the refutations that go through many cases
        self._cases = 0  # of the rule that is being blocked

    def standing(self, literal: Literal) -> list[Claim]:
        """Returns the claims that show a ground literal to be true, false or undefined."""
        if self._model.is_true(literal):
            return [Claim(literal, True)]
        if not self._model.is_possible(literal):
            return [self._unprovable(literal)]
        return [Claim(literal, True, tentative=True), Claim(literal, False, tentative=True)]

    def bound(self, pattern: Literal) -> Claim:
        """Returns the claim that nothing fits `pattern` but what is true or undefined."""
        return Claim(pattern, False)

    def all_true(self, pattern: Literal) -> Claim | None:
        """Returns one claim for all the true rows of `pattern`, if it takes a bound to show that there are no more."""
        self._components([self.bound(pattern)])
        return self._whole(pattern.signature, True, False) if pattern.signature in self._bounds.taken else None

    def proof(self, conclusions: Sequence[Claim]) -> Proof:
        order: list[Claim] = []
        for component in self._components(conclusions):
            # Only a tentative cycle holds derivations, and those must come after the derivations that they cite.
            order += sorted(component, key=self._possible_depth) if len(component) > 1 else component
        index = {claim: number for number, claim in enumerate(order)}
        return Proof(tuple([self._step(claim, index) for claim in order]), tuple(map(index.__getitem__, conclusions)))

    def _components(self, conclusions: Sequence[Claim]) -> list[list[Claim]]:
        while True:
            try:
                return list(components(conclusions, self._cited))
            except _BoundTakenError:
                while self._wide:
                    self._grounds.pop(self._wide.pop(), None)

    def _possible_depth(self, claim: Claim) -> int:
        is_derived = claim.holds and claim.round != _WHOLE
        return self._model.possible[claim.literal.signature][claim.literal.row] if is_derived else 0

    def _step(self, claim: Claim, index: dict[Claim, int]) -> Step:
        cited, sentence, exceptions = self._grounds[claim]
        if type(predicate := claim.literal.predicate) in _WORKED_OUT:
            if type(predicate) is Comparator:
                return Comparison(claim.literal, claim.holds)
            return Computation(claim.literal, tuple([index[premise] for _, premise in cited]))
        if claim.round == _WHOLE:
            rows = self._bounds.rows(claim.literal.signature, claim.holds, claim.tentative)
            premises = tuple([index[premise] for _, premise in cited])
            return (LowerBound if claim.holds else UpperBound)(claim.literal, rows, premises, claim.tentative)
        if claim.holds:
            return Derivation(claim.literal, sentence, tuple([index[premise] for _, premise in cited]), claim.tentative)
        obstacles = tuple([Obstacle(blocked, index[premise]) for blocked, premise in cited])
        return Refutation(claim.literal, obstacles, exceptions, claim.tentative)

    def _cited(self, claim: Claim) -> list[Claim]:
        if type(claim.literal.predicate) in _WORKED_OUT:
            self._grounds[claim] = self._members(claim.literal)
        elif claim.round == _WHOLE:
            self._grounds[claim] = self._conditions(claim)
        elif claim not in self._grounds:
            self._grounds[claim] = self._derive(claim) if claim.holds else self._refute(claim)
        return [premise for _, premise in self._grounds[claim].cited]

    def _members(self, literal: Literal) -> _Grounds:
        """Returns the list of an aggregate's members, and where each stands. Anything else rests on nothing."""
        if not isinstance(function := literal.predicate, Aggregation):
            return _NO_GROUNDS
        pattern = function.pattern(literal.args[:-1])
        claims = [self.bound(pattern)]
        for row in sorted(self._model.possible[pattern.signature].matching(pattern.args)):
            claims += self.standing(pattern.at(row))
        return _Grounds([(WORDING, claim) for claim in claims])

    def _whole(self, signature: Signature, holds: bool, tentative: bool) -> Claim:
        """Returns the claim that the rows of `signature` are all provable or, unless it `holds`, that no other is."""
        predicate, arity, negated = signature
        pattern = Literal(predicate, (ANY,) * arity, negated)
        if not holds and not self._model.possible[signature] and not self._model.theory.concluding(pattern):
            return self.bound(pattern)  # The warnings about an answer look for what nothing states.
        return Claim(pattern, holds, _WHOLE, tentative and signature in self._model.undecided)

    def _conditions(self, claim: Claim) -> _Grounds:
        """Returns the bounds that a bound rests on."""
        signature, holds, tentative = claim.literal.signature, claim.holds, claim.tentative
        if holds and not tentative and not self._model.sure[signature]:
            return _NO_GROUNDS
        conditions = self._bounds.conditions(signature)
        return _Grounds([(WORDING, self._whole(used, holds == positive, tentative)) for used, positive in conditions])

    def _is_staged(self, claim: Claim, signature: Signature) -> bool:
        """Whether `claim` sees `signature` as it stood in the claim's round, and not as it ended."""
        negative_cycle = self._model.negative_cycle
        return claim.round != _FINAL and negative_cycle.get(signature) == negative_cycle[claim.literal.signature]

    def _unprovable(self, literal: Literal) -> Claim:
        rounds = self._model.refuted_at.get(literal.signature)
        return Claim(literal, False, _FINAL if rounds is None else rounds.get(literal.row, 1))

    def _premise(self, claim: Claim, literal: Literal, holds: bool) -> Claim:
        """Returns the claim about a ground literal that `claim` should cite."""
        if type(literal.predicate) in _WORKED_OUT:
            return Claim(literal, holds)
        if not holds:
            undefined = claim.tentative and self._model.is_possible(literal)
            return Claim(literal, False, tentative=True) if undefined else self._unprovable(literal)
        if self._is_staged(claim, literal.signature):
            return Claim(literal, True, self._model.proved_at[literal.signature][literal.row][0])
        return Claim(literal, True, tentative=not self._model.is_true(literal))

    def _derive(self, claim: Claim) -> _Grounds:
        goal = claim.literal
        if not claim.tentative and self._model.sure[goal.signature][goal.row] == 0:  # it is stated outright
            stating = (rule for rule in self._model.theory.concluding(goal) if not rule.body)
            return _Grounds([], next(rule.sentence for rule in stating if rule.head.match(goal.args, {}) is not None))
        rule, bindings = self._earliest_rule(claim)
        best = bindings[0] if len(bindings) == 1 else min(bindings, key=lambda b: self._age(claim, rule, b))
        premises = [self._premise(claim, item.literal.pattern(best), type(item) is not Absent) for item in rule.body]
        return _Grounds([(rule.sentence, premise) for premise in premises], rule.sentence)

    def _age(self, claim: Claim, rule: Rule, binding: Binding) -> tuple[list[int], list[Constant]]:
        """Ranks a rule's instances: the earliest sentences behind the premises, then the entities' names."""
        premises = [self._premise(claim, subgoal.pattern(binding), True) for subgoal in rule.positive]
        for premise in premises:
            if premise not in self._ranks:
                self._ranks[premise] = self._rank(next(self._supporting(premise))[0])
        return [self._ranks[premise] for premise in premises], [name for _, name in sorted(binding.items())]

    def _earliest_rule(self, claim: Claim) -> tuple[Rule, list[Binding]]:
        rule, first, others = next(self._supporting(claim))
        if claim.tentative and hangs_on_excused(self._model, rule, first):
            apt = (one for one in self._supporting(claim, deep=True) if not hangs_on_excused(self._model, *one[:2]))
            rule, first, others = next(apt, (rule, first, others))
        # Among instances that differ only in which entity escapes a "not" condition, the first will do.
        return rule, [first, *others] if rule.positive else [first]

    def _supporting(self, claim: Claim, deep: bool = False) -> Iterator[tuple[Rule, Binding, Iterator[Binding]]]:
        """Yields each rule that derives the claim from shallower premises, with its first instance and the rest.

        If `deep`, a true premise may be of any depth. That is safe for a tentative claim, on which no true one rests.
        """
        model, goal = self._model, claim.literal
        relations = model.possible if claim.tentative else model.sure
        depth = relations[goal.signature][goal.row]

        extremes: dict[Signature, Relation] = {}
        is_wide = False

        def cost(pattern: Literal) -> int:
            return extremes.get(pattern.signature, relations[pattern.signature]).cost(pattern.args)

        def rows(pattern: Literal) -> Iterable[Row]:
            nonlocal is_wide
            relation = extremes.get(pattern.signature, relations[pattern.signature])
            found = relation.matching(pattern.args)
            is_wide = is_wide or len(found) > WIDE
            if self._is_staged(claim, pattern.signature):
                proved_at, latest = model.proved_at[pattern.signature], model.proved_at[goal.signature][goal.row]
                return (row for row in found if proved_at[row] < latest)
            if deep:
                return (row for row in found if relation[row] < depth or model.is_true(pattern.at(row)))
            return (row for row in found if claim.round != _FINAL or relation[row] < depth)

        def unless_wide(found: Iterator[Binding]) -> Iterator[Binding]:
            """Where there are very many rows to try, the first instance will do."""
            while not is_wide and (binding := next(found, None)) is not None:
                yield binding

        def is_clear(absent_goal: Literal) -> bool:
            return not (model.is_true(absent_goal) if claim.tentative else self._open_rows(claim, absent_goal))

        for rule in model.theory.concluding(goal):
            binding = rule.head.match(goal.args, {})
            if binding is not None and (depth or not rule.body):
                subgoals, is_wide = rule.positive, False
                compares = len(subgoals) > 1 and Compare in map(type, rule.body)
                if compares and claim.round == _FINAL and not deep and (more := model.extremes(rule, claim.tentative)):
                    extremes[more[0].signature] = more[1]
                    subgoals.append(more[0])
                found = instances(model, rule, binding, subgoals, rows, is_clear, cost)
                if (first := next(found, None)) is not None:
                    yield rule, first, unless_wide(found)

    def _open_rows(self, claim: Claim, pattern: Literal) -> Collection[Row]:
        """Returns the rows that fit `pattern` and that a refutation at `claim` cannot rule out."""
        model = self._model
        rows = (model.sure if claim.tentative else model.possible)[pattern.signature].matching(pattern.args)
        if not self._is_staged(claim, pattern.signature):
            return rows
        rounds = model.refuted_at[pattern.signature]
        if pattern.is_ground:
            return [pattern.row] if rounds.get(pattern.row, 1) > claim.round else rows
        return [
            *rows,
            *(row for row in self._refuted(pattern.signature).matching(pattern.args) if rounds[row] > claim.round),
        ]

    def _refuted(self, signature: Signature) -> Relation:
        """Returns the rows of a predicate in a negative cycle that were refuted in some round."""
        if signature not in self._refuted_rows:
            self._refuted_rows[signature] = Relation.stating(self._model.refuted_at[signature])
        return self._refuted_rows[signature]

    def _refute(self, claim: Claim) -> _Grounds:
        exceptions = frozenset(self._open_rows(claim, claim.literal))
        cited: dict[tuple[int, Claim], None] = {}
        for rule in self._model.theory.concluding(claim.literal):
            self._cases = 0
            try:
                obstacles = list(self._obstacles(claim, exceptions, rule, rule.head.match(claim.literal.args, {})))
            except _TooWideError as error:
                figures = self._compared(claim, rule, error.binding) if claim.literal.is_ground else ()
                obstacles = [*figures, self._whole(claim.literal.signature, False, claim.tentative)]
            for obstacle in obstacles:
                cited[rule.sentence, obstacle] = None
        return _Grounds(list(cited), exceptions=exceptions)

    def _count_cases(self, claim: Claim, binding: Binding, more: int) -> None:
        """Notes that a refutation is about to split into `more` cases, and stops it if a bound is to be used."""
        self._cases += more
        if self._cases <= WIDE:
            return
        if claim.literal.signature in self._bounds.taken:
            raise _TooWideError(binding)
        self._wide.add(claim)
        if self._bounds.charge(claim.literal.signature, more):
            raise _BoundTakenError

    def _obstacles(
        self, claim: Claim, exceptions: frozenset[Row], rule: Rule, binding: Binding | None, excusing: bool = True
    ) -> Iterator[Claim]:
        """Yields claims that block every instance of `rule` under `binding`, splitting into cases only where it must.

        While `excusing`, it does not blame one alternative of an "or" if another is met.
        """
        if binding is None or rule.head.pattern(binding).args in exceptions:
            return
        excused = excused_items(self._model, rule, binding) if rule.choices and excusing else ()
        open_subgoals, is_blocked = [], False
        for item in rule.body:
            if item in excused or type(item) in _FUNCTIONS:
                continue
            pattern, absent = item.literal.pattern(binding), type(item) is Absent
            if not pattern.is_ground:
                if type(item) is Positive:
                    open_subgoals.append(item.literal)
            elif self._fails(claim, pattern, absent):
                if pattern.is_comparison:
                    yield from self._compared(claim, rule, binding)
                yield self._premise(claim, pattern, absent)
                if not self._thorough:
                    return
                is_blocked = True
        if is_blocked:
            return
        cases: Sequence[Binding | None]
        if not open_subgoals and self._model.calculates and (found := self._next_result(rule, binding)) is not None:
            case, cited = found
            yield from cited
            cases = [case]
        elif open_subgoals:
            relations = self._model.sure if claim.tentative else self._model.possible
            subgoal = narrowest(
                self._model, open_subgoals, binding, lambda one: relations[one.signature].cost(one.args)
            )
            rows = self._open_rows(claim, pattern := subgoal.pattern(binding))
            self._count_cases(claim, binding, len(rows))
            its_round = claim.round if self._is_staged(claim, pattern.signature) else _FINAL
            yield Claim(pattern, False, its_round, claim.tentative)
            cases = [subgoal.match(row, binding) for row in sorted(rows)]
        elif excused:  # Nothing else fails, so that "or" was met only for other values of the variables.
            cases, excusing = [binding], False
        else:
            cases = ranged(self._model, rule, binding)
            self._count_cases(claim, binding, len(cases))
        for case in cases:
            yield from self._obstacles(claim, exceptions, rule, case, excusing)

    def _next_result(self, rule: Rule, binding: Binding) -> tuple[Binding | None, list[Claim]] | None:
        """Applies the first function that tells something new, and returns the binding with what has to be cited."""
        for item in rule.functions:
            *terms, target = item.literal.pattern(binding).args
            if ANY in terms:
                continue
            inputs = cast(Row, tuple(terms))
            if (result := result_of(self._model, item, inputs)) is None:
                return None, [self.bound(item.function.pattern(inputs))] if isinstance(item, Aggregate) else []
            if result != target:
                worked = item.literal.at((*inputs, result))
                cited = [] if isinstance(item.function, Possibly) else [Claim(worked, True)]
                return item.literal.match(worked.args, binding), cited
        return None

    def _fails(self, claim: Claim, literal: Literal, absent: bool) -> bool:
        if literal.is_comparison:
            return not literal.passes
        if absent:
            return self._is_established(claim, literal)
        if claim.round == _FINAL:
            return not (self._model.is_true if claim.tentative else self._model.is_possible)(literal)
        return not self._open_rows(claim, literal)

    def _compared(self, claim: Claim, rule: Rule, binding: Binding) -> Iterator[Claim]:
        """Yields the facts that give the values of a failed comparison. Only a reader needs them."""
        for subgoal in rule.positive:
            source = subgoal.pattern(binding)
            if (
                source.is_ground
                and any(isinstance(term, Value) for term in source.args)
                and self._is_established(claim._replace(tentative=False), source)
            ):
                yield self._premise(claim, source, True)

    def _is_established(self, claim: Claim, absent_goal: Literal) -> bool:
        if claim.tentative:
            return self._model.is_possible(absent_goal)
        if self._is_staged(claim, absent_goal.signature):
            return self._model.proved_at[absent_goal.signature].get(absent_goal.row, (_FINAL, 0))[0] < claim.round
        return self._model.is_true(absent_goal)
