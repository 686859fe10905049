"""Turns the lines of a classical proof into the kernel's steps, and names the first line that does not follow.

Nothing here is trusted. Each line becomes a lemma: that its claim holds, or else one of the open suppositions fails.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sorites.errors import ProofError
from sorites.kernel.clauses import ClauseStep, Definition, Given, Lemma, check_refutation
from sorites.logic import Literal
from sorites.logic.first_order import Atom, Compound, Connective, Proposition, Signed, negation
from sorites.problems.clausal import Clausal
from sorites.problems.exercise.classical_lines import CONTRADICTION, ClassicalLine, Discharge, Supposition
from sorites.problems.exercise.lines import Inference
from sorites.problems.phrasebook import Phrasebook
from sorites.scoring.grading.argument import BadLineError

_MOST_NESTED = 50  # suppositions, since each lemma repeats those that are open


class _Shown(NamedTuple):
    step: int | None  # the kernel's; a supposition has none
    line: int | None  # the reply's; a fact that is only cited has none
    premises: Sequence["_Shown"] = ()


class _Scope(NamedTuple):
    supposed: Literal | None
    shown: dict[Literal, _Shown]


def _signed(claim: Literal, truth: bool = True) -> Signed:
    return Atom(claim.key, claim.args), claim.negated != truth  # type: ignore[arg-type]


@lru_cache(maxsize=1 << 12)
def as_formula(claim: Literal) -> Proposition:
    atom, truth = _signed(claim)
    return atom if truth else negation(atom)


class ClassicalArgument:
    def __init__(self, logic: Clausal, phrasebook: Phrasebook) -> None:
        self._logic, self._phrasebook = logic, phrasebook
        self._scopes = [_Scope(None, {})]
        self._formulas: list[Proposition] = []
        self._steps: list[ClauseStep] = []
        self._stating = {
            logic.claim(clause[0], name): number
            for number, (name, clauses) in enumerate(logic.premises, 1)
            if name is not None
            for clause in clauses
            if len(clause) == 1
        }
        self.lines = 0  # that count as steps, which a line that only restates a result does not

    def add(self, line: ClassicalLine) -> None:
        """Raises BadLineError if `line` does not follow from those before it."""
        self.lines += 1
        if isinstance(line, Supposition):
            if len(self._scopes) > _MOST_NESTED:
                raise BadLineError(line, f"more than {_MOST_NESTED} suppositions are open")
            self._scopes.append(_Scope(line.claim, {}))
            self._note(line.claim, _Shown(None, self.lines))
        elif isinstance(line, Discharge):
            self._discharge(line)
        elif line.fault or line.claim is None:
            raise BadLineError(line, line.fault)
        else:
            self._infer(line, line.claim)

    def has_proved(self, claim: Literal) -> bool:
        return claim in self._scopes[0].shown

    def lines_used(self, claims: Iterable[Literal]) -> int:
        """Has the kernel check that each of `claims` follows, and returns how many lines they rest on."""
        pending = []
        for claim in claims:
            if not self.has_proved(claim):
                where = " outside a supposition" if len(self._scopes) > 1 else ""
                raise ProofError(f"no step{where} proves {self._quoted(claim)}")
            pending.append(shown := self._scopes[0].shown[claim])
            assert shown.step is not None
            ending = [Given(len(self._formulas)), Lemma((), (len(self._steps), shown.step))]
            check_refutation([*self._formulas, as_formula(claim.complement())], [*self._steps, *ending])  # type: ignore[list-item]
        reached: dict[int, _Shown] = {}
        while pending:
            if id(shown := pending.pop()) not in reached:
                reached[id(shown)] = shown
                pending += shown.premises
        return len({one.line for one in reached.values()} - {None})

    def _quoted(self, claim: Literal) -> str:
        return f"'{self._phrasebook.write(claim)}'"

    def _known(self, claim: Literal) -> _Shown | None:
        for scope in self._scopes:
            if claim in scope.shown:
                return scope.shown[claim]
        return _Shown(self._given(as_formula(claim)), None) if claim in self._stating else None

    def _given(self, formula: Proposition) -> int:
        self._formulas.append(formula)
        return self._step(Given(len(self._formulas) - 1))

    def _step(self, step: ClauseStep) -> int:
        self._steps.append(step)
        return len(self._steps) - 1

    def _lemma(self, claim: Literal, premises: Sequence[_Shown], clause: Sequence[int] = ()) -> int:
        unless = [_signed(scope.supposed, False) for scope in self._scopes if scope.supposed]
        own = [] if claim == CONTRADICTION else [_signed(claim)]
        return self._step(Lemma((*unless, *own), (*[one.step for one in premises if one.step is not None], *clause)))

    def _note(self, claim: Literal, shown: _Shown) -> None:
        """Records a claim. If its opposite is known, that is a contradiction without a line to say so."""
        scope = self._scopes[-1]
        scope.shown.setdefault(claim, shown)
        if scope.supposed and (opposite := self._known(claim.complement())):
            both = [shown, opposite]
            if shown.step is not None or opposite.step is not None:
                scope.shown.setdefault(CONTRADICTION, _Shown(self._lemma(CONTRADICTION, both), None, both))

    def _discharge(self, line: Discharge) -> None:
        supposed, shown = self._scopes[-1]
        if supposed != line.claim.complement():
            if self._known(line.claim) is None:
                raise BadLineError(line, f"no step proves {self._quoted(line.claim)}, and its opposite is not supposed")
            self.lines -= 1
            return
        if CONTRADICTION not in shown:
            raise BadLineError(
                line, f"no step shows that {self._quoted(line.claim.complement())} leads to a contradiction"
            )
        self._scopes.pop()
        contradiction = shown[CONTRADICTION]
        self._note(line.claim, _Shown(contradiction.step, self.lines, [contradiction, shown[line.claim.complement()]]))

    def _infer(self, line: Inference, claim: Literal) -> None:
        logic = self._logic
        if strange := [number for number in line.sentences if not 0 < number <= len(logic.premises)]:
            raise BadLineError(line, f"there is no sent{strange[0]}")
        facts = {fact: number for fact, number in self._stating.items() if number in line.sentences}
        rules = {number for number in line.sentences if number not in facts.values()}
        if len(rules) > 1:
            raise BadLineError(line, "it cites more than one rule, so give each a step of its own")
        offered = {*facts, *line.premises}
        subject = next((str(one.args[0]) for one in (claim, *line.premises, *facts) if one.args), logic.subject)
        for number in rules or line.sentences:
            name, clauses = logic.premises[number - 1]
            for clause in clauses:
                claims = [logic.claim(literal, name or subject) for literal in clause]
                needed = [one.complement() for one in claims if one != claim]
                if (claim in claims or claim == CONTRADICTION) and offered.issuperset(needed):
                    unneeded = [one for one in line.premises if one not in needed]
                    idle = set(line.sentences) - {number, *(facts.get(one) for one in needed)}
                    if unneeded or idle:
                        what = self._quoted(unneeded[0]) if unneeded else f"sent{min(idle)}"
                        raise BadLineError(line, f"sent{number} does not need its premise {what}")
                    self._apply(line, claim, claims, needed)
                    return
        result = "a contradiction" if claim == CONTRADICTION else self._quoted(claim)
        raise BadLineError(line, f"what it cites does not give {result}")

    def _apply(self, line: Inference, claim: Literal, clause: Sequence[Literal], needed: Sequence[Literal]) -> None:
        premises = []
        for premise in needed:
            if (shown := self._known(premise)) is None:
                raise BadLineError(line, f"no step proves its premise {self._quoted(premise)}")
            premises.append(shown)
        formula = Compound(Connective.OR, tuple(map(as_formula, clause)))
        step = self._lemma(claim, premises, [self._given(formula), self._step(Definition(formula, 0))])
        self._note(claim, _Shown(step, self.lines, premises))
