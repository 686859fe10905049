"""Finds out whether what a theory says of one row of a table can depend on any other row."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from sorites.logic.rules import Aggregate, Rule
from sorites.logic.terms import Literal, Predicate, Term, Variable
from sorites.logic.theory import Theory
from sorites.logic.values import Value

_Places = set[tuple[Predicate, int]]
_Sources = dict[Predicate, set[object]]


def relating_rule(theory: Theory, rows: Collection[str], further: Sequence[Rule] = ()) -> Rule | None:
    """Returns a rule or a fact that may tie one of the `rows` to another, or None. `further` rules count too.

    Rows that the rules name should not be among `rows`. Without such a rule, no answer about a row changes if rows
    are added whose cells, but for their figures, are each like a cell that the theory has.
    """
    rules = [*theory.written, *further]
    row_places = _places_of(theory, rules, lambda term: term in rows, _row_variables)
    figure_places = _places_of(theory, rules, lambda term: isinstance(term, Value), _figure_variables)
    for columns in theory.tabled.values():
        for position, terms in enumerate(zip(*columns.terms, strict=True) if len(columns.terms) > 1 else ()):
            if sum(term in rows for term in terms) > 1:
                return columns.rules([position])[0]
    sources = _sources(theory, rules)
    for rule in rules:
        if _relates_rows(rule, row_places, sources) or _joins_by_spelling(rule, figure_places):
            return rule
    return None


def _sources(theory: Theory, rules: Sequence[Rule]) -> _Sources:
    """Returns the columns that each predicate rests on. A column of figures counts twice, as its cells all differ."""
    sources: _Sources = defaultdict(set)
    for (predicate, _, _), columns in theory.tabled.items():
        has_figures = any(isinstance(terms[0], Value) for terms in columns.terms)
        sources[predicate] |= {
            (header, one) for header in set(columns.headers) if header for one in {False, has_figures}
        }
    known = -1
    while known < sum(map(len, sources.values())):
        known = sum(map(len, sources.values()))
        for rule in rules:
            sources[rule.head.predicate] |= _sources_of_body(rule, sources)
    return sources


def _sources_of_body(rule: Rule, sources: _Sources) -> set[object]:
    members = (item.function.members for item in rule.functions if isinstance(item, Aggregate))
    predicates = [*(literal.predicate for literal in (*rule.positive, *rule.negative)), *members]
    return set().union(*(sources.get(predicate, ()) for predicate in predicates))


def _places_of(
    theory: Theory,
    rules: Sequence[Rule],
    is_sought: Callable[[Term], bool],
    variables: Callable[[Rule, _Places], set[Term]],
) -> _Places:
    """Returns the places where the tables have a sought term, and all that the rules may carry one to."""
    places = {
        (predicate, place)
        for (predicate, _, _), columns in theory.tabled.items()
        for place, terms in enumerate(columns.terms)
        if any(map(is_sought, terms))
    }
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


def _row_variables(rule: Rule, places: _Places) -> set[Term]:
    """A variable can be a row only if each positive literal that has it can hold one there."""
    possible = set(_terms_at(rule.positive, places)).difference(_terms_at(rule.positive, places, inside=False))
    return {*(term for term in possible if type(term) is Variable), *rule.ranging}


def _figure_variables(rule: Rule, places: _Places) -> set[Term]:
    terms = [*_terms_at(rule.positive, places), *(item.args[-1] for item in rule.functions)]
    return {term for term in terms if type(term) is Variable}


def _relates_rows(rule: Rule, places: _Places, sources: _Sources) -> bool:
    """Whether it has two rows, concludes something from a row that is not about that row, or folds over rows."""
    variables = _row_variables(rule, places)
    if len(variables) > 1:
        return True
    # "Wales is a country, since it is somebody's country" needs only that some row has that one cell.
    if not variables.issubset(rule.head.args) and len(_sources_of_body(rule, sources)) > 1:
        return True
    for item in rule.functions:
        if isinstance(item, Aggregate):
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
