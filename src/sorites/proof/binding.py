"""Turns a bare tree of sentence numbers into a proof by finding its bindings, and hands that to the kernel.

A node is good if some instance of its sentence has every condition met by a child, and uses every child. Nothing here
is trusted: whatever it builds, and every certificate that it is given, goes through the kernel.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from sorites.errors import ProofError
from sorites.logic import Answer, Binding, Literal, Question, Rule, Theory
from sorites.proof import kernel
from sorites.proof.steps import Derivation, Obstacle, Proof, Refutation, Step
from sorites.proof.tree import FAIL, HYPOTHESIS, NAF, Tree, chain_of, label_name

Certify = Callable[[Literal], Proof]  # a proof whose conclusions say where one ground literal stands
Describe = Callable[[Literal], str]


class BadStepError(ProofError):
    """The first node of a tree, from the leaves up, that does not follow."""

    def __init__(self, node: Tree, reason: str) -> None:
        super().__init__(node, reason)
        self.node, self.reason = node, reason

    def __str__(self) -> str:
        return f"{label_name(self.node.label)}: {self.reason}"


class _Support(NamedTuple):
    """One way in which a node proves a literal. A condition's child is None where it is a NAF."""

    rule: Rule
    premises: tuple[tuple[Literal, Tree | None], ...]


def check_tree(
    theory: Theory, question: Question, tree: Tree, certify: Certify, describe: Describe = repr
) -> tuple[Answer, Proof]:
    """The answer that `tree` supports, and the full proof behind it. Raises BadStepError.

    A tree gives no evidence for its NAF and FAIL leaves, nor against the opposite of what it proves. `certify`
    supplies that, and never a step that the tree should have held.
    """
    if tree.label != HYPOTHESIS or not tree.children:
        raise BadStepError(tree, "a proof starts with the hypothesis and has at least one step under it")
    binder = _Binder(theory, certify, describe)
    sides = [question.goal, question.goal.complement()]
    if chain_of(tree) is not None:
        binder.follow_chain(question.goal, tree.children[0])
    else:
        for node in tree.nodes():
            if node is not tree:
                binder.bind(node)
        for child in tree.children:
            side = next((side for side in sides if side in binder.supports[child]), None)
            if side is None:
                shown = next(iter(binder.supports[child]), None)
                proves = f"proves {describe(shown)}, which" if shown else "here"
                raise BadStepError(child, f"{proves} does not settle the hypothesis")
            sides.remove(side)
            binder.conclusions.append(binder.add_derivation(side, child))
    for side in sides:
        binder.conclusions += binder.add_certificate(side)
    proof = Proof(tuple(binder.steps), tuple(binder.conclusions))
    return kernel.judge(theory, question, proof), proof


class _Binder:
    def __init__(self, theory: Theory, certify: Certify, describe: Describe) -> None:
        self.theory, self.certify, self.describe = theory, certify, describe
        self.rules: dict[int, list[Rule]] = {}
        for rule in theory.rules:
            self.rules.setdefault(rule.sentence, []).append(rule)
        self.supports: dict[Tree, dict[Literal, _Support]] = {}
        self.certificates: dict[Literal, Proof] = {}
        self.steps: list[Step] = []
        self.conclusions: list[int] = []
        self.placed: dict[tuple[Literal, Tree | None], int] = {}

    def bind(self, node: Tree) -> None:
        """Works out everything that `node` can prove from its children."""
        if node in self.supports:
            return
        if node.label == NAF and not node.children:
            self.supports[node] = {}
            return
        if node.label < 0:
            place = {NAF: "must be a leaf", FAIL: "can only end a single chain of rules"}
            raise BadStepError(node, place.get(node.label, "can only be the root"))
        found: dict[Literal, _Support] = {}
        faults: list[str] = []
        for rule in self._rules_of(node):
            for conclusion, support in self._apply(rule, node, faults):
                found.setdefault(conclusion, support)
        if not found:
            raise BadStepError(node, faults[0] if faults else "there is no entity for it to apply to")
        self.supports[node] = found

    def _rules_of(self, node: Tree) -> list[Rule]:
        if node.label not in self.rules:
            raise BadStepError(node, "there is no such sentence")
        return self.rules[node.label]

    def _apply(self, rule: Rule, node: Tree, faults: list[str]) -> Iterator[tuple[Literal, _Support]]:
        children = [child for child in node.children if child.label != NAF]
        unprovables = len(node.children) - len(children)
        if len(children) > len(rule.needs) or unprovables > len(rule.bars):
            faults.append("it has more premises than conditions" if rule.body else "a fact takes no premises")
            return
        offered = {literal: child for child in children for literal in self.supports[child]}
        bindings: list[Binding] = [{}]
        for need in rule.needs:
            rows = [literal.args for literal in offered if literal.signature == need.signature]
            met = [new for old in bindings for row in rows if (new := need.match(row, old)) is not None]
            if not met:
                faults.append(f"no premise shows {self.describe(need.pattern(bindings[0]))}")
                return
            bindings = met
        if rule.bars and not unprovables:
            faults.append(f"no NAF stands for the absence of {self.describe(rule.bars[0].pattern(bindings[0]))}")
            return
        for binding in (full for partial in bindings for full in self._completions(partial, rule)):
            needs = [need.pattern(binding) for need in rule.needs]
            idle = [child for child in children if self.supports[child].keys().isdisjoint(needs)]
            broken = [] if idle else [bar for bar in rule.bars if not self._is_unprovable(bar.pattern(binding))]
            if idle:
                faults.append(f"its premise {label_name(idle[0].label)} meets none of its conditions")
            elif broken:
                faults.append(f"NAF does not hold for {self.describe(broken[0].pattern(binding))}")
            else:
                ground = [(literal.pattern(binding), absent) for literal, absent in rule.body]
                premises = tuple((literal, None if absent else offered[literal]) for literal, absent in ground)
                yield rule.head.pattern(binding), _Support(rule, premises)

    def _completions(self, binding: Binding, rule: Rule) -> Iterator[Binding]:
        loose = list(dict.fromkeys(v for literal in rule.literals for v in literal.variables if v not in binding))
        for names in product(sorted(self.theory.entities) if loose else (), repeat=len(loose)):
            yield {**binding, **dict(zip(loose, names, strict=True))}

    def follow_chain(self, goal: Literal, node: Tree) -> None:
        """A chain holds if the goal is unprovable and each rule concludes a failing condition of the one above."""
        if not self._is_unprovable(goal):
            raise BadStepError(node, f"{self.describe(goal)} does not fail")
        goals = {goal}
        while node.label != FAIL:
            instances = [
                (rule, binding)
                for rule in self._rules_of(node)
                for wanted in goals
                if rule.head.signature == wanted.signature and (partial := rule.head.match(wanted.args, {})) is not None
                for binding in self._completions(partial, rule)
            ]
            if not instances:
                raise BadStepError(node, "it concludes nothing that fails at this point of the chain")
            needs = {need.pattern(binding) for rule, binding in instances for need in rule.needs}
            goals = {need for need in needs if self._refutation(need) is not None}
            node = node.children[0]

    def _certificate(self, literal: Literal) -> Proof:
        if literal not in self.certificates:
            self.certificates[literal] = self.certify(literal)
            kernel.check(self.theory, self.certificates[literal].steps)
        return self.certificates[literal]

    def _refutation(self, literal: Literal) -> Refutation | None:
        """The checked step that shows `literal` not to be true; it is tentative if the literal is undefined."""
        proof = self._certificate(literal)
        step = proof.steps[proof.conclusions[-1]]
        return step if isinstance(step, Refutation) and step.literal == literal and not step.exceptions else None

    def _is_unprovable(self, literal: Literal) -> bool:
        return (step := self._refutation(literal)) is not None and not step.tentative

    def add_certificate(self, literal: Literal) -> list[int]:
        proof, shift = self._certificate(literal), len(self.steps)
        for step in proof.steps:
            if isinstance(step, Derivation):
                self.steps.append(step._replace(premises=tuple(premise + shift for premise in step.premises)))
            else:
                obstacles = tuple(Obstacle(sentence, cited + shift) for sentence, cited in step.obstacles)
                self.steps.append(step._replace(obstacles=obstacles))
        return [index + shift for index in proof.conclusions]

    def add_derivation(self, goal: Literal, root: Tree) -> int:
        pending: list[tuple[Literal, Tree | None]] = [(goal, root)]
        while pending:
            literal, node = use = pending[-1]
            if use in self.placed:
                pending.pop()
            elif node is None:
                self.placed[use] = self.add_certificate(literal)[-1]
            else:
                rule, premises = self.supports[node][literal]
                if missing := [premise for premise in premises if premise not in self.placed]:
                    pending += missing
                else:
                    self.placed[use] = len(self.steps)
                    self.steps.append(Derivation(literal, rule.sentence, tuple(self.placed[p] for p in premises)))
        return self.placed[goal, root]
