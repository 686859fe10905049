"""Finds out whether what a theory says of one row of a table can depend on any other row.

The rules are not run. Each place of each predicate is only marked with what it may hold: a row, a figure or a witness.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from sorites.logic.rules import Aggregate, Body, Rule
from sorites.logic.terms import Literal, Predicate, Term, Variable
from sorites.logic.theory import Theory
from sorites.logic.values import Value

_Places = set[tuple[Predicate, int]]
_Sources = dict[Predicate, set[object]]


def relating_rule(theory: Theory, rows: Collection[str], further: Sequence[Rule] = ()) -> Rule | None:
    """Returns a rule or a fact that may tie one of the `rows` to another, or None. `further` rules count too.

    Rows that the rules name should not be among `rows`. Without such a rule, no answer about a row changes if rows
    are added whose cells, but for their figures, are each like a cell of one of `rows`.
    """
    for columns in theory.tabled.values():
        for position, terms in enumerate(zip(*columns.terms, strict=True) if len(columns.terms) > 1 else ()):
            if sum(term in rows for term in terms) > 1:
                return columns.rules([position])[0]
    rules = _live([*theory.written, *further], theory)
    row_places = _spread(_tabled_places(theory, lambda term: term in rows), rules, _row_variables)
    figure_places = _spread(_tabled_places(theory, lambda term: isinstance(term, Value)), rules, _figure_variables)
    witnesses, sources = _witnesses(rules, theory, row_places), _sources(theory, rules)
    heads = (rule.head for rule in rules)
    witnessed = {(head.predicate, place) for head in heads for place, term in enumerate(head.args) if term in witnesses}
    witness_places = _spread(witnessed, rules, _variables_at)
    needed = {literal.signature for rule in rules for literal in rule.conditions}
    needed.update(item.function.pattern(item.args[:-1]).signature for item in _aggregates(rules))
    for rule in rules:
        own = _row_variables(rule, row_places)
        if len(own) > 1 or _folds(rule, row_places) or _joins_by_spelling(rule, figure_places):
            return rule
        if _meets_others_witness(rule, own, witness_places, rule.head.signature in needed):
            return rule
        # "Wales is a country, since it is somebody's country" needs only that some row has that one cell.
        is_about_no_row = not own.issubset(rule.head.args) and witnesses.isdisjoint(rule.head.args)
        if is_about_no_row and len(_sources_of_body(rule, sources)) > 1:
            return rule
    return None


def _live(rules: Sequence[Rule], theory: Theory) -> list[Rule]:
    """Leaves out each rule with a condition that nothing can meet."""
    given = set(theory.tabled)
    while True:
        live = [rule for rule in rules if all(literal.signature in given for literal in rule.positive)]
        if given.issuperset(heads := [rule.head.signature for rule in live]):
            return live
        given.update(heads)


def _tabled_places(theory: Theory, is_sought: Callable[[Term], bool]) -> _Places:
    return {
        (predicate, place)
        for (predicate, _, _), columns in theory.tabled.items()
        for place, terms in enumerate(columns.terms)
        if any(map(is_sought, terms))
    }


def _spread(places: _Places, rules: Sequence[Rule], variables: Callable[[Rule, _Places], set[Term]]) -> _Places:
    """Adds to `places` each one that the rules may carry a term to from there."""
    known = -1
    while known < len(places):
        known = len(places)
        for rule in rules:
            carried = variables(rule, places)
            places.update((rule.head.predicate, place) for place, term in enumerate(rule.head.args) if term in carried)
    return places


def _terms_at(literals: Iterable[Literal], places: _Places, inside: bool = True) -> list[Term]:
    pairs = (((one.predicate, place), term) for one in literals for place, term in enumerate(one.args))
    return [term for place, term in pairs if (place in places) == inside]


def _variables_at(rule: Rule, places: _Places) -> set[Term]:
    return {term for term in _terms_at([*rule.positive, *rule.negative], places) if type(term) is Variable}


def _row_variables(rule: Rule, places: _Places) -> set[Term]:
    """A variable can be a row only if each positive literal that has it can hold one there."""
    possible = set(_terms_at(rule.positive, places)).difference(_terms_at(rule.positive, places, inside=False))
    return {*(term for term in possible if type(term) is Variable), *rule.ranging}


def _figure_variables(rule: Rule, places: _Places) -> set[Term]:
    terms = [*_terms_at(rule.positive, places), *(item.args[-1] for item in rule.functions)]
    return {term for term in terms if type(term) is Variable}


def _aggregates(rules: Iterable[Rule]) -> list[Aggregate]:
    return [item for rule in rules for item in rule.functions if isinstance(item, Aggregate)]


def _folds(rule: Rule, places: _Places) -> bool:
    """Whether it counts or adds up members that may have a term of these `places`."""
    for item in _aggregates([rule]):
        inputs = len(item.args) - 1
        if any((item.function.members, inputs + place) in places for place in range(item.function.width)):
            return True
    return False


def _joins_by_spelling(rule: Rule, places: _Places) -> bool:
    """Whether it needs one figure in two places. Their spellings would then count, and a stand-in has its own."""
    bound = [*_terms_at(rule.positive, places), *(item.args[-1] for item in rule.functions)]
    if len(set(bound)) < len(bound):
        return True
    return any(isinstance(term, Value) for term in (*bound, *_terms_at(rule.negative, places)))


def _witnesses(rules: Sequence[Rule], theory: Theory, row_places: _Places) -> set[Term]:
    """Returns the things that stand for an unnamed object, such as the permit of whoever "needs a permit".

    All that is said of one follows from the same condition on a row. So a row that is related to it meets that
    condition, and no other row is needed to make any of it true.
    """
    bodies: dict[Term, set[Body]] = defaultdict(set)
    found: set[Term] = set()
    for rule in rules:
        for term in rule.head.args:
            bodies[term].add(rule.body)
        if rule.head.is_ground and _row_variables(rule, row_places):
            found.update(term for term in rule.head.args if isinstance(term, str))
    asked = {term for rule in rules for literal in rule.conditions for term in literal.args}
    return {term for term in found - asked if len(bodies[term]) == 1 and term not in theory.tabled.terms}


def _meets_others_witness(rule: Rule, own: set[Term], places: _Places, is_needed: bool) -> bool:
    """Whether it may conclude something of a row, or of nothing, from a witness that the row is not related to.

    No question can name a witness, so a claim about one matters only if it `is_needed` by some rule.
    """
    related = {term for literal in rule.positive if not own.isdisjoint(literal.args) for term in literal.args}
    for variable in _variables_at(rule, places):
        is_about_it = variable in rule.head.args and (own <= {variable} or not is_needed)
        if not is_about_it and (variable in own or variable not in related):
            return True
    return _folds(rule, places) and own.isdisjoint(term for item in rule.functions for term in item.args)


def _sources(theory: Theory, rules: Sequence[Rule]) -> _Sources:
    """Returns the columns that each predicate rests on. A column of figures counts twice, as its cells all differ."""
    sources: _Sources = defaultdict(set)
    for (predicate, _, _), columns in theory.tabled.items():
        headers = set(filter(None, columns.headers))
        sources[predicate] |= headers
        if any(isinstance(terms[0], Value) for terms in columns.terms):
            sources[predicate] |= {(header, Value) for header in headers}
    known = -1
    while known < sum(map(len, sources.values())):
        known = sum(map(len, sources.values()))
        for rule in rules:
            sources[rule.head.predicate] |= _sources_of_body(rule, sources)
    return sources


def _sources_of_body(rule: Rule, sources: _Sources) -> set[object]:
    members = (item.function.members for item in _aggregates([rule]))
    predicates = [*(literal.predicate for literal in (*rule.positive, *rule.negative)), *members]
    return set().union(*(sources.get(predicate, ()) for predicate in predicates))
