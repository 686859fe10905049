"""Refuses a figure that depends on itself. It may depend on the same figure of another thing, if no chain loops."""

from collections.abc import Sequence

from sorites.compile.calculation.checker import uses_of
from sorites.compile.calculation.slices import conditions_of
from sorites.compile.results import ConflictError, CycleError
from sorites.engine.graph import components
from sorites.engine.model import Model
from sorites.english.phrases import Vocabulary
from sorites.english.trouble import TroubleError
from sorites.english.writer import Writer
from sorites.logic import Absent, Aggregate, Compare, Compute, Defined, Literal, Predicate, Rule, Term, Theory

_RESTS_ON = Defined((), ())  # It holds of two things if the figure of the first needs that of the second.
_NAMED = 6  # things of a cycle
_FILL_IN = "Fill in the cell. Write 'none' for the one at the top."
MAX_DEPTH = 100  # Totals of totals are worked out again for each level, so the time grows with the square of this.


def calculating_cycles(rules: Sequence[Rule]) -> dict[Predicate, int]:
    """Returns a number for each predicate that is in a cycle with a rule that works something out."""
    graph: dict[Predicate, list[Predicate]] = {}
    for rule in rules:
        if rule.body:
            graph.setdefault(rule.head.predicate, []).extend(uses_of(rule))
    cycles: dict[Predicate, int] = {}
    group_of = {
        member: number
        for number, members in enumerate(components(graph, lambda one: graph.get(one, ())))
        for member in members
    }
    working = [rule for rule in rules if rule.functions and rule.sentence]
    numbers = {
        group_of[rule.head.predicate]
        for rule in working
        if group_of[rule.head.predicate] in map(group_of.get, uses_of(rule))
    }
    cycles.update((member, number) for member, number in group_of.items() if number in numbers)
    return cycles


def check_cycles(theory: Theory, rules: Sequence[Rule], cycles: dict[Predicate, int], vocabulary: Vocabulary) -> None:
    """Raises ConflictError, which names the figures or the things that go round in a circle."""
    inside = [rule for rule in rules if any(_shares_cycle(rule, used, cycles) for used in uses_of(rule))]
    same: dict[Predicate, list[tuple[Predicate, Rule]]] = {}
    steps: list[Rule] = []
    for rule in inside:
        for item, used in zip(rule.body, uses_of(rule), strict=True):
            if not _shares_cycle(rule, used, cycles):
                continue
            own, other = rule.head.args[:1], item.literal.args[:1]
            if (
                own == other
                or not own
                or not other
                or isinstance(item, Absent)
                or (isinstance(item, Aggregate) and len(item.args) < 2)
            ):
                same.setdefault(rule.head.predicate, []).append((used, rule))
            else:
                body = tuple(
                    one
                    for one in conditions_of(rule)
                    if not isinstance(one, Compute | Aggregate | Compare) and one.literal.predicate not in cycles
                )
                steps.append(Rule(Literal(_RESTS_ON, (*own, *other)), body, rule.origin))
    _check_figures(same, vocabulary)
    _check_things(theory, steps, cycles, Writer(vocabulary))


def _shares_cycle(rule: Rule, used: Predicate, cycles: dict[Predicate, int]) -> bool:
    return used in cycles and cycles[used] == cycles.get(rule.head.predicate)


def _check_figures(same: dict[Predicate, list[tuple[Predicate, Rule]]], vocabulary: Vocabulary) -> None:
    for members in components(same, lambda one: [used for used, _ in same.get(one, ())]):
        rules = [rule for member in members for used, rule in same.get(member, ()) if used in members]
        if any(rule.sentence and (rule.functions or rule.negative) for rule in rules):
            phrases = filter(None, map(vocabulary.find, members))
            names = list(dict.fromkeys(f"the {one.part.text or one.part.key}" for one in phrases if one.part))
            chain = (
                " depends on ".join([*names, *names[:1]])
                if len(names) > 1
                else f"{[*names, 'a figure'][0]} depends on itself"
            )
            trouble = TroubleError(
                0,
                f"a figure cannot be worked out from itself, and {chain}",
                "Give the figure at each stage a name of its own, such as 'basic fee' and 'final fee'.",
            )
            sentences = {rule.sentence for rule in rules if rule.sentence}
            raise CycleError(max(sentences), trouble, sentences)


def _check_things(theory: Theory, steps: Sequence[Rule], cycles: dict[Predicate, int], writer: Writer) -> None:
    if not steps:
        return
    outside = [rule for rule in theory.written if rule.head.predicate not in cycles]
    model = Model(Theory([*outside, *steps], theory.world, theory.entities, theory.tabled))
    sentence = next((rule.sentence for rule in steps if rule.sentence), 1)
    for relations, reason, rewrite in (
        (model.sure, "the facts make a cycle", "Correct the facts that lead round in a circle."),
        (model.possible, "a fact that is not known, such as an empty cell, may make a cycle", _FILL_IN),
    ):
        needs: dict[Term, list[Term]] = {}
        for one, other in sorted(relations[_RESTS_ON, 2, False]):
            needs.setdefault(one, []).append(other)
        if circle := _circle(needs):
            names = [*map(writer.term, circle[:_NAMED]), *["..."] * (len(circle) > _NAMED), writer.term(circle[0])]
            reason += f", in which this rule needs the figure of {', which needs that of '.join(names)}"
            raise CycleError(sentence, TroubleError(0, reason, rewrite))
    aggregates = (item for rule in theory.written for item in rule.body if isinstance(item, Aggregate))
    if any(item.function.members in cycles for item in aggregates) and _depth(needs) > MAX_DEPTH:
        reason = f"this total rests on other totals more than {MAX_DEPTH} deep"
        raise ConflictError(sentence, TroubleError(0, reason, "Add up the figures of all those below each directly."))


def _circle(needs: dict[Term, list[Term]]) -> list[Term]:
    """Returns some things of which each needs the next, and the last needs the first. There may be none."""
    for members in components(needs, lambda one: needs.get(one, ())):
        if len(members) > 1 or members[0] in needs.get(members[0], ()):
            within, path, at = set(members), dict[Term, int](), members[0]
            while at not in path:
                path[at] = len(path)
                at = next(other for other in needs[at] if other in within)
            return list(path)[path[at] :]
    return []


def _depth(needs: dict[Term, list[Term]]) -> int:
    """Returns the length of the longest chain. There must be no cycle."""
    depths: dict[Term, int] = {}
    for (one,) in components(needs, lambda one: needs.get(one, ())):
        depths[one] = max((depths[other] + 1 for other in needs.get(one, ())), default=0)
    return max(depths.values(), default=0)
