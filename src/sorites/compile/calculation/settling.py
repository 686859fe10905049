"""Turns linked rules that calculate into a theory that can be solved."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sorites.compile.calculation.checker import UnitChecker
from sorites.compile.calculation.cycles import calculating_cycles, check_cycles
from sorites.compile.calculation.fallbacks import with_fallbacks
from sorites.compile.calculation.slices import with_sources
from sorites.compile.calculation.unknowns import MissingInputs, undecided_comparisons
from sorites.compile.links.collector import Ambiguity
from sorites.compile.results import ConflictError, UnitsError
from sorites.document.sentences import Sentence
from sorites.english.lexicon import words
from sorites.english.phrases import Vocabulary
from sorites.logic import Comparator, Compare, Described, FromAssumption, Predicate, Rule, Theory, Unknown, Value
from sorites.logic.facts import Facts

TheoryMaker = Callable[[Sequence[Rule], Sequence[Unknown]], Theory]


class Settled(NamedTuple):
    theory: Theory
    ambiguities: list[Ambiguity]
    checker: UnitChecker | None  # There is none if the rules only ask for a figure that is stated.


def settled(
    rules: Sequence[Rule],
    ambiguities: Sequence[Ambiguity],
    facts: Facts,
    vocabulary: Vocabulary,
    theory_of: TheoryMaker,
    sentences: Sequence[Sentence],
) -> Settled:
    """Raises ConflictError for units that do not fit, and for a cycle."""
    rules = _giving_way(with_fallbacks(_without_idle_rules(rules, facts)), vocabulary)
    cycles, checker = calculating_cycles(rules), None
    if any(rule.functions or isinstance(rule.head.predicate, Described) for rule in rules):
        try:
            checker = UnitChecker(rules, facts, vocabulary)
            rules = [with_sources(checker.settled(rule), sentences) for rule in rules]
            ambiguities = [_settled_ambiguity(one, checker) for one in ambiguities]
        except ConflictError as conflict:
            raise UnitsError(conflict.sentence, conflict.trouble, conflict.reworded) from None
    missing = MissingInputs(rules, vocabulary)
    theory = theory_of([*rules, *missing.rules], [*missing.unknowns, *undecided_comparisons(rules)])
    if cycles:
        check_cycles(theory, rules, cycles, vocabulary)
    return Settled(theory, list(ambiguities), checker)


def _without_idle_rules(rules: Sequence[Rule], facts: Facts) -> list[Rule]:
    """Drops each rule that needs its own conclusion, since it would only look like a cycle.

    "A customer is a gold customer if ..." gives one. So does "a gold customer is a customer", if the only way to be a
    gold customer is to be a customer.
    """
    kept = [rule for rule in rules if rule.head not in rule.positive]
    concluding: dict[Predicate, list[Rule]] = {}
    for rule in kept:
        concluding.setdefault(rule.head.predicate, []).append(rule)

    def is_idle(link: Rule) -> bool:
        (given,) = link.positive
        needs = [link.head.at(rule.head.args) in rule.positive for rule in concluding.get(given.predicate, ())]
        return given.args == link.head.args and given.signature not in facts and bool(needs) and all(needs)

    return [rule for rule in kept if rule.sentence or len(rule.body) != 1 or not rule.positive or not is_idle(rule)]


def _settled_ambiguity(ambiguity: Ambiguity, checker: UnitChecker) -> Ambiguity:
    if not isinstance(ambiguity.rule.head.predicate, Described):
        return ambiguity
    return ambiguity._replace(rule=checker.settled(ambiguity.rule), advice=words.RANGE_ENDS)


def _giving_way(rules: Sequence[Rule], vocabulary: Vocabulary) -> list[Rule]:
    """A figure that is assumed takes the place of the one that the rules would work out."""
    assumed = [rule.head for rule in rules if isinstance(rule.origin, FromAssumption) and not rule.body]
    figures = [head for head in assumed if len(head.args) == 2 and head.is_ground and isinstance(head.args[1], Value)]
    found = list(rules)
    for head in figures:
        for place, rule in enumerate(found):
            if rule.head.predicate == head.predicate and rule.sentence and (rule.body or not rule.head.is_ground):
                found[place] = rule._replace(
                    body=(*rule.body, Compare(Comparator.UNEQUAL, rule.head.args[0], head.args[0]))
                )
    return found
