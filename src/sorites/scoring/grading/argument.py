"""Turns a reply's lines into the kernel's steps, and names the first line that does not follow.

Nothing here is trusted: a proof is valid only once the kernel has checked what this builds.
"""

from collections.abc import Sequence
from itertools import chain, count
from operator import itemgetter
from typing import NamedTuple, Protocol, cast

from sorites import kernel
from sorites.engine.graph import components
from sorites.errors import ProofError
from sorites.kernel.steps import Derivation, Obstacle, Refutation, Step
from sorites.logic import Absent, Literal, Rule
from sorites.problems.exercise.lines import FailLine, Inference, Line
from sorites.problems.formal import Claim, Formal
from sorites.scoring.grading.evidence import EngineEvidence

_SECOND = itemgetter(1)


class _Written(Protocol):
    @property
    def text(self) -> str: ...


class BadLineError(ProofError):
    def __init__(self, line: _Written, reason: str) -> None:
        super().__init__(reason)
        self.text = line.text


class _Node(NamedTuple):
    """Records how a claim is shown. Each citation comes with the sentence that it serves."""

    lines: list[Line]  # none for a fact that is only cited
    sentence: int
    cited: list[tuple[int, Claim]]
    mentioned: Sequence[Claim] = ()  # claims that count as used, but that the kernel does not need


class Argument:
    """Checks a reply's lines, in any order. With no `evidence`, they must also show why each negative literal holds."""

    def __init__(self, formal: Formal, lines: Sequence[Line], evidence: EngineEvidence | None) -> None:
        self._theory, self._phrasebook, self._evidence = formal.theory, formal.phrasebook, evidence
        self._lines = lines
        self._shown: dict[Claim, list[Line]] = {}
        for line in lines:
            if line.claim is not None:
                self._shown.setdefault((line.claim, isinstance(line, Inference)), []).append(line)
        self._nodes: dict[Claim, _Node] = {}
        self._assumed: dict[Literal, None] = {}

    def lines_used(self, roots: Sequence[Claim]) -> int:
        """Returns how many lines `roots` rest on. Raises ProofError if any line is wrong, used or not."""
        for line in self._lines:
            if line.fault or line.claim is None:
                raise BadLineError(line, line.fault)
            if isinstance(line, Inference):
                self._nodes.setdefault((line.claim, True), self._inferred(line, line.claim))
            elif (line.claim, False) not in self._nodes:
                self._nodes[line.claim, False] = self._refuted(line.claim)
        kernel.check(self._theory, self._steps())
        for root in roots:
            if root not in self._shown:
                raise ProofError(self._lack(root))
        unreached, pending, used = dict(self._nodes), list(roots), 0
        while pending:
            if node := unreached.pop(pending.pop(), None):
                used += len(node.lines)
                pending += [*map(_SECOND, node.cited), *node.mentioned]
        return used

    def _quoted(self, literal: Literal) -> str:
        return f"'{self._phrasebook.write(literal)}'"

    def _stating(self, claim: Literal) -> list[int]:
        return [rule.sentence for rule in self._theory.concluding(claim) if not rule.body and _at(rule, claim) == ()]

    def _inferred(self, line: Inference, claim: Literal) -> _Node:
        faults = []
        for rule in self._theory.concluding(claim):
            if rule.sentence in line.sentences and (body := _at(rule, claim)) is not None:
                found = self._applied(line, rule.sentence, body)
                if isinstance(found, _Node):
                    return found
                faults.append(found)
        if not faults:
            raise BadLineError(line, f"no sentence that it cites concludes {self._quoted(claim)}")
        raise BadLineError(line, max(faults, key=lambda fault: fault[0])[1])

    def _applied(self, line: Inference, sentence: int, body: Sequence[Claim]) -> _Node | tuple[int, str]:
        """Returns the node for `line` as a use of this rule or, if it is none, how many conditions it met and why."""
        idle: set[int | Literal] = {*line.sentences, *line.premises}
        idle.discard(sentence)
        facts: dict[Claim, _Node] = {}
        mentioned: list[Claim] = []
        for met, (literal, absent) in enumerate(body):
            said = literal.complement() if absent else literal
            stating = self._stating(said)
            citing = [number for number in stating if number in line.sentences]
            if not (citing or said in line.premises or (absent and line.absences)):
                return met, f"no premise meets the condition {self._quoted(said)} of sent{sentence}"
            idle.difference_update((said, *citing))
            if absent:
                if fault := self._absence(literal):
                    return met, fault
                mentioned.append((said, True))
            elif (literal, True) not in self._shown:
                if not stating:
                    return met, f"no step proves its premise {self._quoted(literal)}"
                facts[literal, True] = _Node([], stating[0], [])
        if idle or line.absences > sum(absent for _, absent in body):
            first = next((one for one in (*line.sentences, *line.premises) if one in idle), None)
            return len(body), f"its premise {self._premise_name(first)} meets no condition of sent{sentence}"
        self._nodes.update(facts)
        self._assumed.update(
            {literal: None for literal, absent in body if absent and (literal, False) not in self._shown}
        )
        return _Node([line], sentence, [(sentence, (literal, not absent)) for literal, absent in body], mentioned)

    def _premise_name(self, premise: int | Literal | None) -> str:
        if premise is None:
            return "NAF"
        return f"sent{premise}" if isinstance(premise, int) else self._quoted(premise)

    def _absence(self, literal: Literal) -> str:
        """Returns what is wrong with taking `literal` to be unprovable, or "" if nothing is."""
        if (literal, False) in self._shown:
            return ""
        if self._evidence is None:
            return self._lack((literal, False))
        if self._evidence.is_unprovable(literal):
            return ""
        return f"it takes {self._quoted(literal)} to fail, and it does not"

    def _refuted(self, claim: Literal) -> _Node:
        """Returns the node that refutes `claim`. Its rules may be shared out among several FAIL lines."""
        lines = cast(list[FailLine], self._shown[claim, False])
        bodies: dict[int, list[Sequence[Claim]]] = {}
        for rule in self._theory.concluding(claim):
            if at_claim := _at(rule, claim):
                bodies.setdefault(rule.sentence, []).append(at_claim)
            elif at_claim is not None:
                raise BadLineError(lines[0], f"sent{rule.sentence} states {self._quoted(claim)}")
        blocking: dict[int, set[Claim]] = {}
        cited: dict[tuple[int, Claim], None] = {}
        needed: list[Line] = []
        for line in lines:
            before = len(cited)
            for sentence, said in dict.fromkeys(line.obstacles):
                if sentence not in bodies:
                    raise BadLineError(line, f"sent{sentence} does not conclude {self._quoted(claim)}")
                failing = self._failing(line, sentence, said, bodies[sentence])
                cited[sentence, failing] = None
                blocking.setdefault(sentence, set()).add(failing)
            if len(cited) > before or not needed:
                needed.append(line)
        for sentence, instances in bodies.items():
            for body in instances:
                if sentence not in blocking or blocking[sentence].isdisjoint(body):
                    wants = " and ".join(self._quoted(one.complement() if absent else one) for one, absent in body)
                    raise BadLineError(
                        lines[-1], f"it gives no failing condition of sent{sentence}, which needs {wants}"
                    )
        return _Node(needed, 0, list(cited))

    def _failing(self, line: FailLine, sentence: int, said: Literal, bodies: list[Sequence[Claim]]) -> Claim:
        """Returns the claim that makes the condition `said` fail: its refutation or, if it is negative, its proof."""
        fault = ""
        for absent in (False, True):
            condition = (said.complement() if absent else said, absent)
            if condition in chain(*bodies):
                if condition in self._shown:
                    return condition
                fault = self._lack(condition)
        raise BadLineError(line, fault or f"{self._quoted(said)} is not a condition of sent{sentence} for this claim")

    def _lack(self, claim: Claim) -> str:
        quoted = self._quoted(claim[0])
        return f"no step proves {quoted}" if claim[1] else f"no step shows that {quoted} fails"

    def _steps(self) -> list[Step]:
        steps: list[Step] = []
        index: dict[Claim, int] = {}
        if self._evidence and self._assumed:
            evidence = self._evidence.certify(self._assumed)
            steps += evidence.steps
            index = {(steps[place].literal, False): place for place in evidence.conclusions}
        order = self._in_order()
        index.update(zip(order, count(len(steps))))
        for claim in order:
            _, sentence, cited, _ = self._nodes[claim]
            if claim[1]:
                steps.append(Derivation(claim[0], sentence, tuple([index[one] for _, one in cited])))
            else:
                steps.append(Refutation(claim[0], tuple([Obstacle(rule, index[one]) for rule, one in cited])))
        return steps

    def _in_order(self) -> list[Claim]:
        """Returns the claims, each after those that it cites. Only failures may cite each other in a cycle."""
        nodes = self._nodes
        placed: set[Claim] = set()

        def cited(claim: Claim) -> list[Claim]:
            return [premise for _, premise in nodes[claim].cited if premise in nodes]

        derived = [claim for claim in nodes if claim[1]]
        for claim in derived:
            if not placed.issuperset(cited(claim)):
                break
            placed.add(claim)
        else:  # The lines are in the usual order, which needs no sorting.
            return [*derived, *[claim for claim in nodes if not claim[1]]]
        order = []
        for component in components(nodes, cited):
            for claim in component:
                if claim[1] and (len(component) > 1 or claim in cited(claim)):
                    raise BadLineError(nodes[claim].lines[0], f"{self._quoted(claim[0])} rests on itself")
            order += component
        return order


def _at(rule: Rule, claim: Literal) -> tuple[Claim, ...] | None:
    """Returns the conditions of `rule` when it concludes `claim`, or None if it cannot conclude that.

    Each is a literal and whether it is negative, which is also the claim that would make the condition fail.
    """
    if rule.head == claim:
        return tuple([(item.literal, type(item) is Absent) for item in rule.body])
    binding = rule.head.match(claim.args, {})
    if binding is None:
        return None
    return tuple([(item.literal.pattern(binding), type(item) is Absent) for item in rule.body])
