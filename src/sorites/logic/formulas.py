"""What a sentence says, with its variables resolved and its connectives as they were written.

A formula is the same in either world. It is lowering that decides what a plain "not" comes to.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from sorites.logic.question import Question
from sorites.logic.rules import Compare, substituted
from sorites.logic.terms import Literal, Term, Variable


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple["Formula", ...]


TRUE = And(())


@dataclass(frozen=True, slots=True)
class Not:
    """A plain "not" on one claim. The claim has to be unprovable in a closed world, and disproved in an open one."""

    body: "Formula"


@dataclass(frozen=True, slots=True)
class NoneOf:
    """A "not" on several claims together, as in "none of the following applies"."""

    body: "Formula"


@dataclass(frozen=True, slots=True)
class Disproved:
    """A negation that has to be proved in either world: "is known not to be", "must not"."""

    body: "Formula"


@dataclass(frozen=True, slots=True)
class Unless:
    """A negation that needs no proof in either world: "unless", "except", "is not known to be"."""

    body: "Formula"


@dataclass(frozen=True, slots=True)
class Exists:
    """Some values of the variables meet the body.

    If they are `definite`, as the manager of "their manager" is, then the body can be disproved of those very things.
    Otherwise to deny it is to say that there are none.
    """

    variables: frozenset[Variable]
    body: "Formula"
    definite: bool = False


@dataclass(frozen=True, slots=True)
class ForAll:
    """All values of the variables that meet the restriction meet the body."""

    variables: frozenset[Variable]
    restriction: "Formula"
    body: "Formula"


@dataclass(frozen=True, slots=True)
class Presupposing:
    """A claim, with what its noun phrases take for granted before and after it. A denial reaches only the body."""

    before: "Formula"
    body: "Formula"
    after: "Formula"


@dataclass(frozen=True, slots=True)
class Polar:
    """One claim in two forms. "Is a red car" is met by being red and being a car, and is denied as a whole."""

    affirmed: "Formula"
    denied: "Formula"


Formula = Literal | Compare | And | Or | Not | NoneOf | Disproved | Unless | Exists | ForAll | Presupposing | Polar


@dataclass(frozen=True, slots=True)
class Conclusion:
    """What one claim of a rule concludes, with what its subject and its objects have to be."""

    literals: tuple[Literal, ...]
    subject: Formula = TRUE
    objects: Formula = TRUE


@dataclass(frozen=True, slots=True)
class Implication:
    """A rule as it was written. It holds `both_ways` if it says "if and only if"."""

    conclusions: tuple[Conclusion, ...]
    condition: Formula = TRUE
    exception: Formula | None = None
    both_ways: bool = False


Assertion = Literal | Implication  # A plain fact is its own formula.


@dataclass(frozen=True, slots=True)
class Asked:
    """A question that is more than one literal. With a `sought` variable, it asks for the values that meet it."""

    formula: Formula
    sought: Term | None = None
    contrary: Formula | None = None  # what would disprove it in an open world


QuestionPart = Question | Asked  # A question asks whether all of its parts hold.


def conjunction(parts: list[Formula]) -> Formula:
    kept = [part for part in parts if part is not TRUE]
    if not kept:
        return TRUE
    return kept[0] if len(kept) == 1 else And(tuple(kept))


def children(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case And(parts) | Or(parts):
            return parts
        case Not(body) | NoneOf(body) | Disproved(body) | Unless(body) | Exists(_, body):
            return (body,)
        case ForAll(_, restriction, body):
            return restriction, body
        case Presupposing(before, body, after):
            return before, body, after
        case Polar(affirmed, denied):
            return affirmed, denied
    return ()


def mapped(formula: Formula, change: Callable[[Literal], Formula], terms: Mapping[Term, Term]) -> Formula:
    """Returns the formula with some terms put in place of others, and then each literal changed."""

    def inner(part: Formula) -> Formula:
        return mapped(part, change, terms)

    def renamed(variables: frozenset[Variable]) -> frozenset[Variable]:
        return frozenset(one for one in substituted(tuple(variables), terms) if isinstance(one, Variable))

    match formula:
        case Literal():
            return change(formula.at(substituted(formula.args, terms)))
        case Compare():
            return formula.at(substituted(formula.literal.args, terms))
        case And(parts) | Or(parts):
            return type(formula)(tuple(map(inner, parts))) if parts else formula
        case Exists(variables, body, definite):
            return Exists(renamed(variables), inner(body), definite)
        case ForAll(variables, restriction, body):
            return ForAll(renamed(variables), inner(restriction), inner(body))
    return type(formula)(*map(inner, children(formula)))


def subformulas(formula: Formula) -> Iterator[Formula]:
    """Yields the formula and all that is inside it."""
    yield formula
    for child in children(formula):
        yield from subformulas(child)
