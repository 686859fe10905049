"""Names the stated facts that keep a claim from being true, and for a figure the nearest one that would do."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial

from sorites.compile.questions import Query
from sorites.engine.model import Model
from sorites.english.lexicon import quantities
from sorites.english.phrases import SLOT
from sorites.english.verb_phrases import comparative, is_time
from sorites.errors import LimitError
from sorites.explain.further import Obstacle
from sorites.kernel.steps import Comparison, Derivation, Refutation, Step
from sorites.logic import ANY, WORDING, Comparator, Literal, Rule, Theory, Value
from sorites.logic.expressions import day_of
from sorites.logic.values import DATE

MAX_OBSTACLES = 10
_LARGE = 500  # With more things than this no figure is tried, since each try solves the rulebook.
_DOUBLINGS = 24  # of the distance from a figure, in the search for one that is far enough
_NUMBER = re.compile(r"-?\d[\d,]*(?:\.\d+)?")


def obstacles_to(query: Query) -> list[Obstacle]:
    """Returns the obstacles in the proof that has every failing condition."""
    proof = query.compiled.prover.prove_each([query.question.goal], thorough=True)
    found: dict[Literal, Obstacle] = {}
    for fact, sentence, test in _Search(query, proof.steps).blocking(proof.conclusions):
        if len(found) < MAX_OBSTACLES and fact not in found:
            nearest = None if test is None else _nearest(query, fact, test, proof.steps)
            found[fact] = Obstacle(query.writer.sentence(fact), query.sources[sentence - 1].source, nearest)
    return list(found.values())


class _Search:
    def __init__(self, query: Query, steps: Sequence[Step]) -> None:
        self._query, self._steps = query, steps

    def blocking(self, roots: Sequence[int]) -> Iterator[tuple[Literal, int, Literal | None]]:
        """Yields each fact with its sentence and, if it has a figure, the outermost claim that its test decides."""
        pending: list[tuple[int, Literal | None]] = [(root, None) for root in roots]
        seen = set(roots)
        while pending:
            index, test = pending.pop()
            step = self._steps[index]
            if step.tentative:
                continue
            is_test = any(isinstance(self._steps[one], Comparison) for one in step.premises)
            test = test or (step.literal if is_test and step.literal.is_ground else None)
            if isinstance(step, Derivation) and not step.premises and step.sentence != WORDING:
                if test is None or _figure_in(step.literal):
                    yield step.literal, step.sentence, test if _figure_in(step.literal) else None
            elif isinstance(step, Refutation) and step.literal.is_ground and test is None:
                denials = self._query.compiled.theory.concluding(step.literal.complement())
                yield from (
                    (one.head, one.sentence, None) for one in [*denials, *self._rivals(step.literal)] if _is_stated(one)
                )
            below = [one for one in self._worth_following(step, test) if one not in seen]
            seen.update(below)
            pending += [(one, test) for one in reversed(below)]

    def _worth_following(self, step: Step, test: Literal | None) -> Sequence[int]:
        """Where a rule stands in the way, the kind of thing that it is about is not the obstacle."""
        premises = [(index, self._steps[index]) for index in step.premises]
        if isinstance(step, Refutation) and test is not None:
            # The comparison quotes the figure, and the step that gives it stands elsewhere in the proof.
            return [*step.premises, *self._giving(one for _, one in premises)]
        if not isinstance(step, Derivation) or test is not None:
            return step.premises
        telling = [index for index, one in premises if not self._is_kind(one.literal)]
        return telling or step.premises

    def _giving(self, steps: Iterator[Step]) -> list[int]:
        rows = {step.literal.at(row) for step in steps if isinstance(step, Refutation) for row in step.exceptions}
        return [index for index, one in enumerate(self._steps) if isinstance(one, Derivation) and one.literal in rows]

    def _rivals(self, literal: Literal) -> list[Rule]:
        """Returns the facts that give another thing in a place that usually has one, as a grade or a home does."""
        phrase = self._query.vocabulary.find(literal.predicate)
        if phrase is None or len(literal.args) != 2:
            return []
        if self._query.writer.sought(role := literal.at((ANY, literal.args[1]))):
            return self._query.compiled.theory.concluding(role)
        is_place = phrase.units[-2:] in (("in", SLOT), ("at", SLOT))
        return self._query.compiled.theory.concluding(literal.at((literal.args[0], ANY))) if is_place else []

    def _is_kind(self, literal: Literal) -> bool:
        phrase = self._query.vocabulary.find(literal.predicate)
        return phrase is not None and phrase.kind is not None


def _is_stated(rule: Rule) -> bool:
    return not rule.body and rule.head.is_ground and rule.sentence != WORDING


def _figure_in(literal: Literal) -> Value | None:
    return next((term for term in literal.args if isinstance(term, Value)), None)


def _nearest(query: Query, fact: Literal, test: Literal, steps: Sequence[Step]) -> str | None:
    """Returns the figure nearest to that of `fact` with which `test` would come out the other way."""
    theory, figure = query.compiled.theory, _figure_in(fact)
    assert figure is not None
    if len(theory.entities) > _LARGE:
        return None
    is_true, goal = query.compiled.prover.model.is_true(test), query.question.goal
    kept, tabled = (
        [rule for rule in theory.written if rule.head != fact],
        theory.tabled.without([Rule(fact)] * (fact.signature in theory.tabled)),
    )

    def would_do(amount: Decimal, is_whole: bool) -> bool:
        other = fact.at(tuple(figure._replace(amount=amount) if term == figure else term for term in fact.args))
        try:
            model = Model(Theory([*kept, Rule(other)], theory.world, theory.entities, tabled))
        except LimitError:
            return False
        if model.is_true(goal) and model.is_true(goal.complement()):
            return False
        if is_whole:
            return not model.is_possible(goal) if query.question.denied else model.is_true(goal)
        return not model.is_possible(test) if is_true else model.is_true(test)

    compared = [step.literal.args for step in steps if isinstance(step, Comparison) and step.literal.args[0] == figure]
    limits = [limit for _, limit in compared if isinstance(limit, Value) and isinstance(limit.amount, Decimal)]
    for is_whole in (True, False):  # A figure that gives the whole answer is better than one that meets one test.
        does = partial(would_do, is_whole=is_whole)
        if found := _at_a_limit(figure, limits, does) or (query.calculates and _by_bisection(figure, does)):
            return found
    return None


def _at_a_limit(figure: Value, limits: Sequence[Value], would_do: Callable[[Decimal], bool]) -> str | None:
    is_date = figure.dimension == DATE
    for limit in sorted(limits, key=lambda limit: abs(limit.decimal - figure.decimal)):
        if would_do(limit.decimal):
            return limit.text
        for comparator, sign in ((Comparator.GREATER, 1), (Comparator.LESS, -1)):
            if would_do(limit.decimal + sign * Decimal(1 if is_date else "1e-9")):
                return f"{comparative(comparator, is_time(figure))} {limit.text}"
    return None


def _by_bisection(figure: Value, would_do: Callable[[Decimal], bool]) -> str | None:
    """Searches outwards in steps of the figure's last digit, and then back. It assumes that there is one threshold."""
    written = _NUMBER.search(figure.text)
    number = Decimal(written[0].replace(",", "")) if written and figure.dimension != DATE else figure.decimal
    if not number or figure.dimension == quantities.CLOCK or (written is None and figure.dimension != DATE):
        return None
    digit, unit = Decimal(1).scaleb(int(number.as_tuple().exponent)), figure.decimal / number

    def at(distance: int) -> bool:
        other = number + distance * digit
        return (other >= 0 or number < 0) and would_do(other * unit)

    floor = -int(number / digit) if number > 0 else None  # The search goes no lower than zero.
    tries = (max(sign * 2**power, floor or -(2**power)) for power in range(_DOUBLINGS) for sign in (1, -1))
    far, near = next(filter(at, dict.fromkeys(tries)), 0), 0
    while abs(far - near) > 1:
        middle = (far + near) // 2
        near, far = (near, middle) if at(middle) else (middle, far)
    if not far:
        return None
    found = number + far * digit
    if figure.dimension == DATE:
        day = day_of(Fraction(found))
        return f"{day.day} {quantities.MONTH_NAMES[day.month - 1].capitalize()} {day.year}"
    return _NUMBER.sub(f"{found:,f}" if "," in figure.text else f"{found:f}", figure.text, count=1)
