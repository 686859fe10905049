"""Turns a bare tree of sentence numbers into a proof by finding its bindings, and hands that to the kernel.

A node is good if some instance of its sentence has every condition met by a child, and uses every child. Nothing here
is trusted: whatever it builds, and every certificate that it is given, goes through the kernel.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from sorites import kernel
from sorites.errors import ProofError
from sorites.kernel import CheckedAnswer
from sorites.kernel.steps import Comparison, Derivation, Proof, Refutation
from sorites.logic import Absent, Binding, Literal, Question, Rule, Theory
from sorites.prooftree.tree import FAIL, HYPOTHESIS, NAF, Tree, chain_of, label_name

Certify = Callable[[Iterable[Literal]], Proof]  # a proof whose conclusions say where some ground literals stand
Describe = Callable[[Literal], str]
_Use = tuple[Literal, Tree | None]  # a literal and the node that proves it; None for a NAF or a comparison


class BadStepError(ProofError):
    """Names the first node of a tree, from the leaves up, that does not follow."""

    def __init__(self, node: Tree, reason: str) -> None:
        super().__init__(node, reason)
        self.node, self.reason = node, reason

    def __str__(self) -> str:
        return f"{label_name(self.node.label)}: {self.reason}"


class _Support(NamedTuple):
    """Records one way in which a node proves a literal."""

    rule: Rule
    premises: tuple[_Use, ...]


def check_tree(
    theory: Theory, question: Question, tree: Tree, certify: Certify, describe: Describe = repr
) -> CheckedAnswer:
    """Returns the answer that `tree` supports, with the full proof behind it. Raises BadStepError.

    A tree gives no evidence for its NAF and FAIL leaves, nor against the opposite of what it proves. `certify`
    supplies that, and never a step that the tree should have held.
    """
    if tree.label != HYPOTHESIS or not tree.children:
        raise BadStepError(tree, "a proof starts with the hypothesis and has at least one step under it")
    # A dry run lists the literals that the tree takes to be unprovable, since a certificate for each one would take
    # quadratic time.
    assumed: dict[Literal, Refutation] = {}
    binder, roots = _Binder(theory, lambda one: assumed.setdefault(one, Refutation(one)), describe), None
    with suppress(BadStepError):
        roots = binder.roots(question.goal, tree)
    if roots is None or assumed:
        evidence = certify(assumed)
        kernel.check(theory, evidence.steps)
        binder = _Binder(theory, {step.literal: step for _, step in _refutations(evidence)}.get, describe)
        roots = binder.roots(question.goal, tree)
    proof = binder.proof(question.goal, roots, certify)
    return kernel.judge(theory, question, proof)


def _refutations(evidence: Proof) -> Iterator[tuple[int, Refutation]]:
    """Yields the conclusions that show a literal not to be true. One is tentative if its literal is undefined."""
    for index in evidence.conclusions:
        if isinstance(step := evidence.steps[index], Refutation) and not step.exceptions:
            yield index, step


def _support(rule: Rule, binding: Binding, offered: dict[Literal, Tree]) -> _Support:
    """Pairs each condition of a rule instance with the child in `offered` that proves it, if it needs one."""
    premises: list[_Use] = []
    for item in rule.body:
        literal = item.literal.pattern(binding)
        premises.append((literal, None if isinstance(item, Absent) else offered.get(literal)))
    return _Support(rule, tuple(premises))


class _Binder:
    def __init__(self, theory: Theory, refutation: Callable[[Literal], Refutation | None], describe: Describe) -> None:
        self.theory, self.refutation, self.describe = theory, refutation, describe
        self.supports: dict[Tree, dict[Literal, _Support]] = {}

    def roots(self, goal: Literal, tree: Tree) -> list[_Use]:
        """Returns what the tree proves of the goal and its negation. A failure chain proves neither."""
        if chain_of(tree) is not None:
            self.follow_chain(goal, tree.children[0])
            return []
        for node in tree.nodes():
            if node is not tree:
                self.bind(node)
        proved: dict[Literal, Tree] = {}
        for child in tree.children:
            sides = [side for side in (goal, goal.complement()) if side in self.supports[child] and side not in proved]
            if not sides:
                shown = next(iter(self.supports[child]), None)
                proves = f"proves {self.describe(shown)}, which" if shown else "here"
                raise BadStepError(child, f"{proves} does not settle the hypothesis")
            proved[sides[0]] = child
        return list(proved.items())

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
        if not (rules := self.theory.stated_by(node.label)):
            raise BadStepError(node, "there is no such sentence")
        return rules

    def _apply(self, rule: Rule, node: Tree, faults: list[str]) -> Iterator[tuple[Literal, _Support]]:
        """Yields each conclusion that `rule` draws from the children of `node`. Adds what goes wrong to `faults`."""
        if not rule.body and not node.children and rule.head.is_ground:
            yield rule.head, _Support(rule, ())
            return
        children = [child for child in node.children if child.label != NAF]
        unprovables = len(node.children) - len(children)
        if len(children) > len(rule.positive) or unprovables > len(rule.negative):
            faults.append("it has more premises than conditions" if rule.body else "a fact takes no premises")
            return
        offered = {literal: child for child in children for literal in self.supports[child]}
        bindings = self._match_positive(rule, offered, faults)
        if not bindings:
            return
        if rule.negative and not unprovables:
            faults.append(f"no NAF stands for the absence of {self.describe(rule.negative[0].pattern(bindings[0]))}")
            return
        for partial in bindings:
            for binding in self._completions(partial, rule):
                if fault := self._instance_fault(rule, binding, children):
                    faults.append(fault)
                else:
                    yield rule.head.pattern(binding), _support(rule, binding, offered)

    def _match_positive(self, rule: Rule, offered: dict[Literal, Tree], faults: list[str]) -> list[Binding]:
        """Returns the bindings that put every positive literal of `rule` in `offered`. If none does, adds a fault."""
        bindings: list[Binding] = [{}]
        for subgoal in rule.positive:
            rows = [literal.args for literal in offered if literal.signature == subgoal.signature]
            matches = (subgoal.match(row, binding) for binding in bindings for row in rows)
            extended = [match for match in matches if match is not None]
            if not extended:
                faults.append(f"no premise shows {self.describe(subgoal.pattern(bindings[0]))}")
                return []
            bindings = extended
        return bindings

    def _instance_fault(self, rule: Rule, binding: Binding, children: list[Tree]) -> str | None:
        """Returns why this instance of `rule` does not follow from `children`, or None if it does."""
        positive = [subgoal.pattern(binding) for subgoal in rule.positive]
        unused = [child for child in children if self.supports[child].keys().isdisjoint(positive)]
        negative = [] if unused else [literal.pattern(binding) for literal in rule.negative]
        # Every negative literal is looked up, even after one has failed, so that the dry run lists them all.
        not_refuted = [literal for literal in negative if not self._is_unprovable(literal)]
        for comparison in rule.comparisons:
            if not comparison.pattern(binding).passes:
                return f"it is not so that {self.describe(comparison.pattern(binding))}"
        if unused:
            return f"its premise {label_name(unused[0].label)} meets none of its conditions"
        if not_refuted:
            return f"NAF does not hold for {self.describe(not_refuted[0])}"
        return None

    def _completions(self, binding: Binding, rule: Rule) -> Iterator[Binding]:
        loose = list(dict.fromkeys(v for literal in rule.literals for v in literal.variables if v not in binding))
        for names in product(sorted(self.theory.entities) if loose else (), repeat=len(loose)):
            yield {**binding, **dict(zip(loose, names, strict=True))}

    def follow_chain(self, goal: Literal, node: Tree) -> None:
        """Raises BadStepError unless `goal` is unprovable and each rule concludes a failing condition of its parent."""
        if not self._is_unprovable(goal):
            raise BadStepError(node, f"{self.describe(goal)} does not fail")
        goals = {goal}
        while node.label != FAIL:
            instances = list(self._instances_concluding(node, goals))
            if not instances:
                raise BadStepError(node, "it concludes nothing that fails at this point of the chain")
            positive = {subgoal.pattern(binding) for rule, binding in instances for subgoal in rule.positive}
            goals = {subgoal for subgoal in positive if not subgoal.is_ground or self.refutation(subgoal) is not None}
            node = node.children[0]

    def _instances_concluding(self, node: Tree, goals: set[Literal]) -> Iterator[tuple[Rule, Binding]]:
        for rule in self._rules_of(node):
            for goal in goals:
                if rule.head.signature != goal.signature:
                    continue
                partial = rule.head.match(goal.args, {})
                if partial is None:
                    continue
                if rule.comparisons:  # A variable may stand for a value, so it cannot range over the entities.
                    yield rule, partial
                else:
                    yield from ((rule, binding) for binding in self._completions(partial, rule))

    def _is_unprovable(self, literal: Literal) -> bool:
        return (step := self.refutation(literal)) is not None and not step.tentative

    def proof(self, goal: Literal, roots: list[_Use], certify: Certify) -> Proof:
        """Returns the tree's steps, after the evidence for its NAF leaves and against the side it does not prove."""
        uses = self._in_order(roots)
        sides = [side for side in (goal.complement(), goal) if side not in dict(roots)]
        evidence = certify([*(literal for literal, node in uses if node is None and not literal.is_comparison), *sides])
        placed: dict[_Use, int] = {(step.literal, None): index for index, step in _refutations(evidence)}
        steps = list(evidence.steps)
        for literal, node in uses:
            if literal.is_comparison:
                placed[literal, node] = len(steps)
                steps.append(Comparison(literal, True))
            elif node is not None:
                rule, premises = self.supports[node][literal]
                placed[literal, node] = len(steps)
                steps.append(Derivation(literal, rule.sentence, tuple([placed.get(use, -1) for use in premises])))
        settling = [index for index in evidence.conclusions if steps[index].literal in sides]
        return Proof(tuple(steps), (*settling, *(placed[root] for root in roots)))

    def _in_order(self, roots: list[_Use]) -> list[_Use]:
        """Returns each use that `roots` rest on, once and after its premises."""
        ordered: dict[_Use, None] = {}
        pending = list(roots)
        while pending:
            literal, node = pending[-1]
            premises = () if node is None else self.supports[node][literal].premises
            if missing := [premise for premise in premises if premise not in ordered]:
                pending += reversed(missing)
            else:
                ordered[pending.pop()] = None
        return list(ordered)
