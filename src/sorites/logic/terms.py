"""Literals and rules. An entity is a plain string, so that ground rows hash at the speed of tuples."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from sorites.logic.values import COMPARISONS, compares


class Variable(NamedTuple):
    name: str


Term = str | Variable
Row = tuple[str, ...]
Places = tuple[int, ...]  # among a literal's arguments
Binding = Mapping[Variable, str]
Signature = tuple[str, int, bool]  # predicate, arity, negated

ANY = Variable("_")  # in a pattern, a place that any entity may fill
WORDING = 0  # the sentence number of a rule that follows from the meaning of words alone


def named_places(args: Sequence[Term]) -> Places:
    return tuple([place for place, term in enumerate(args) if isinstance(term, str)])


class Literal(NamedTuple):
    """A predicate of some terms. A negated literal is a statement of its own, proved like any other."""

    predicate: str
    args: tuple[Term, ...]
    negated: bool = False

    @property
    def signature(self) -> Signature:
        return self.predicate, len(self.args), self.negated

    @property
    def variables(self) -> list[Variable]:
        return [term for term in self.args if not isinstance(term, str)]

    @property
    def is_ground(self) -> bool:
        return Variable not in map(type, self.args)

    @property
    def is_test(self) -> bool:
        """A comparison is worked out. No rule concludes one, and it is never negated or absent."""
        return self.predicate in COMPARISONS

    @property
    def passes(self) -> bool:
        """Whether a ground test holds."""
        return compares(self.predicate, *self.row)

    @property
    def row(self) -> Row:
        """The arguments of a ground literal."""
        return cast(Row, self.args)

    def complement(self) -> "Literal":
        return Literal(self.predicate, self.args, not self.negated)

    def at(self, args: tuple[Term, ...]) -> "Literal":
        return Literal(self.predicate, args, self.negated)

    def pattern(self, binding: Binding) -> "Literal":
        """This literal with its variables filled in, and ANY where `binding` has no value."""
        predicate, args, negated = self
        if len(args) == 1:  # the usual case, without a loop
            if isinstance(args[0], str):
                return self
            args = (binding.get(args[0], ANY),)
        else:
            args = tuple([term if isinstance(term, str) else binding.get(term, ANY) for term in args])
        return tuple.__new__(Literal, (predicate, args, negated))  # twice as fast as the constructor

    def match(self, values: Sequence[Term], binding: Binding) -> Binding | None:
        """`binding`, extended so that the arguments equal `values`; None if they cannot. ANY constrains nothing."""
        if values == self.args:
            return binding
        extended = dict(binding)
        for term, value in zip(self.args, values, strict=True):
            if isinstance(value, str) and value != (
                term if isinstance(term, str) else extended.setdefault(term, value)
            ):
                return None
        return extended


class Condition(NamedTuple):
    """Met when the literal is provable or, if `absent`, when it is not."""

    literal: Literal
    absent: bool = False


class Rule(NamedTuple):
    """A fact is a rule without a body. One sentence may give several rules."""

    head: Literal
    body: tuple[Condition, ...] = ()
    sentence: int = WORDING

    @property
    def literals(self) -> list[Literal]:
        return [self.head, *(condition.literal for condition in self.body)]

    @property
    def needs(self) -> list[Literal]:
        """The conditions that must be provable."""
        return [literal for literal, absent in self.body if not absent and literal.predicate not in COMPARISONS]

    @property
    def tests(self) -> list[Literal]:
        return [literal for literal, _ in self.body if literal.predicate in COMPARISONS]

    @property
    def bars(self) -> list[Literal]:
        """The conditions that must not be."""
        return [literal for literal, absent in self.body if absent]

    @property
    def ranging(self) -> list[Variable]:
        """The variables that no needed condition binds. They range over every entity."""
        return _ranging(self) if self.body else list(dict.fromkeys(self.head.variables))


@lru_cache(maxsize=1 << 12)
def _ranging(rule: Rule) -> list[Variable]:
    loose = [variable for literal in (rule.head, *rule.bars, *rule.tests) for variable in literal.variables]
    bound = {term for literal in rule.needs for term in literal.args}
    return [variable for variable in dict.fromkeys(loose) if variable not in bound]
