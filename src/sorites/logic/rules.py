"""Rules, and the items that their bodies are made of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, final

from sorites.logic.functions import Aggregation, Calculation, Possibly
from sorites.logic.origins import UNNUMBERED, Origin
from sorites.logic.terms import Literal, Term, Variable
from sorites.logic.values import Comparator


@final
class Positive(NamedTuple):
    """Met when the literal is provable. Most items are of this kind, and as a tuple it hashes fastest."""

    literal: Literal

    def at(self, args: tuple[Term, ...]) -> "Positive":
        return Positive(self.literal.at(args))


@final
@dataclass(frozen=True, slots=True)
class Absent:
    """Met when the literal is not provable. This is negation as failure."""

    literal: Literal

    def at(self, args: tuple[Term, ...]) -> "Absent":
        return Absent(self.literal.at(args))


@final
@dataclass(frozen=True, slots=True)
class Compare:
    """Met when the two terms stand as the comparator says."""

    comparator: Comparator
    left: Term
    right: Term

    @property
    def literal(self) -> Literal:
        """The comparison as a proof states it."""
        return Literal(self.comparator, (self.left, self.right))

    def at(self, args: tuple[Term, ...]) -> "Compare":
        return Compare(self.comparator, *args)


@final
@dataclass(frozen=True, slots=True)
class Compute:
    """Met when the last argument is what the function gives for the others."""

    function: Calculation | Possibly
    args: tuple[Term, ...]

    @property
    def literal(self) -> Literal:
        return Literal(self.function, self.args)

    def at(self, args: tuple[Term, ...]) -> "Compute":
        return Compute(self.function, args)


@final
@dataclass(frozen=True, slots=True)
class Aggregate:
    """Met when the last argument is what all the members that belong to the others fold to."""

    function: Aggregation
    args: tuple[Term, ...]

    @property
    def literal(self) -> Literal:
        return Literal(self.function, self.args)

    def at(self, args: tuple[Term, ...]) -> "Aggregate":
        return Aggregate(self.function, args)


BodyItem = Positive | Absent | Compare | Compute | Aggregate
Body = tuple[BodyItem, ...]


class Choice(NamedTuple):
    """An "or" of a sentence, which gives one rule for each alternative: the items that this rule took, and the others.

    It says nothing about when the rule holds. It only tells reasons which failing items are beside the point.
    """

    taken: Body
    others: tuple[Body, ...]


class Rule(NamedTuple):
    """A fact is a rule without a body. One sentence may give several rules."""

    head: Literal
    body: Body = ()
    origin: Origin = UNNUMBERED
    choices: tuple[Choice, ...] = ()

    @property
    def sentence(self) -> int:
        """The number by which proofs cite this rule."""
        return self.origin.sentence

    def from_origin(self, origin: Origin) -> "Rule":
        return Rule(self.head, self.body, origin, self.choices)

    @property
    def literals(self) -> list[Literal]:
        return [self.head, *self.conditions]

    @property
    def conditions(self) -> list[Literal]:
        """The literals of the body, whatever kind of item each is in."""
        return [item.literal for item in self.body]

    @property
    def positive(self) -> list[Literal]:
        """The literals that must be provable."""
        return [item.literal for item in self.body if type(item) is Positive]

    @property
    def negative(self) -> list[Literal]:
        """The literals that must not be provable."""
        return [item.literal for item in self.body if type(item) is Absent]

    @property
    def comparisons(self) -> list[Literal]:
        return [item.literal for item in self.body if type(item) is Compare]

    @property
    def functions(self) -> list[Compute | Aggregate]:
        """The items that work something out. Each comes after those whose results it takes."""
        return [item for item in self.body if type(item) is Compute or type(item) is Aggregate]

    @property
    def ranging(self) -> list[Variable]:
        """The variables that no positive literal or function binds. They range over every entity."""
        used, bound = list(self.head.args), list[Term]()
        for item in self.body:
            if type(item) is Positive:
                bound += item.literal.args
            else:
                used += item.literal.args
                if type(item) is Compute or type(item) is Aggregate:
                    bound.append(item.args[-1])
        loose = [term for term in used if type(term) is Variable and term not in bound]
        return list(dict.fromkeys(loose)) if len(loose) > 1 else loose


def substituted(args: tuple[Term, ...], terms: Mapping[Term, Term]) -> tuple[Term, ...]:
    return tuple([terms.get(term, term) for term in args])


def renamed(body: Iterable[BodyItem], terms: Mapping[Term, Term]) -> Body:
    """Returns the items with some terms put in place of others. Items that become equal are kept once."""
    return tuple(dict.fromkeys(item.at(substituted(item.literal.args, terms)) for item in body))


def renamed_rule(rule: Rule, terms: Mapping[Term, Term]) -> Rule:
    choices = [
        Choice(renamed(taken, terms), tuple([renamed(other, terms) for other in others]))
        for taken, others in rule.choices
    ]
    return Rule(
        rule.head.at(substituted(rule.head.args, terms)), renamed(rule.body, terms), rule.origin, tuple(choices)
    )
