"""Terms and literals, and matching a literal against a row."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast, final

from sorites.logic.values import Comparator, Constant, compares


@final
class Variable(NamedTuple):
    name: str

    def __repr__(self) -> str:
        return f"?{self.name}"


class Auxiliary:
    """The base of the predicates that the compiler makes up. They are listed in predicates.py."""

    __slots__ = ()


Predicate = str | Comparator | Auxiliary  # a string identifies a wording, and the logic never looks inside it
Term = Constant | Variable
Row = tuple[Constant, ...]
Places = tuple[int, ...]  # among a literal's arguments
Binding = Mapping[Variable, Constant]
Signature = tuple[Predicate, int, bool]  # predicate, arity, negated

ANY = Variable("_")  # in a pattern, a place that any constant may fill


def named_places(args: Sequence[Term]) -> Places:
    """Returns the positions of the constants among `args`."""
    return tuple([place for place, term in enumerate(args) if type(term) is not Variable])


class Literal(NamedTuple):
    """A predicate of some terms. A negated literal is a statement of its own, proved like any other."""

    predicate: Predicate
    args: tuple[Term, ...]
    negated: bool = False

    def __repr__(self) -> str:
        return f"{'-' if self.negated else ''}'{self.predicate}'({', '.join(map(repr, self.args))})"

    @property
    def signature(self) -> Signature:
        return self.predicate, len(self.args), self.negated

    @property
    def key(self) -> str:
        """The predicate, for code that meets only those that a wording gives."""
        assert isinstance(self.predicate, str)
        return self.predicate

    @property
    def variables(self) -> list[Variable]:
        return [term for term in self.args if type(term) is Variable]

    @property
    def is_ground(self) -> bool:
        return Variable not in map(type, self.args)

    @property
    def is_comparison(self) -> bool:
        """A comparison is worked out. No rule concludes one, and it is never negated or absent."""
        return type(self.predicate) is Comparator

    @property
    def passes(self) -> bool:
        """Whether this ground comparison holds."""
        assert isinstance(self.predicate, Comparator)
        return compares(self.predicate, *self.row)

    @property
    def row(self) -> Row:
        """The arguments of this ground literal."""
        return cast(Row, self.args)

    def complement(self) -> "Literal":
        return Literal(self.predicate, self.args, not self.negated)

    def at(self, args: tuple[Term, ...]) -> "Literal":
        """Returns the same claim about other terms."""
        return Literal(self.predicate, args, self.negated)

    def pattern(self, binding: Binding) -> "Literal":
        """Returns this literal with its variables filled in, and ANY where `binding` has no value."""
        predicate, args, negated = self
        if len(args) == 1:  # The usual case needs no loop.
            (term,) = args
            if type(term) is not Variable:
                return self
            args = (binding.get(term, ANY),)
        else:
            args = tuple([binding.get(term, ANY) if type(term) is Variable else term for term in args])
        return tuple.__new__(Literal, (predicate, args, negated))  # This is twice as fast as the constructor.

    def match(self, values: Sequence[Term], binding: Binding) -> Binding | None:
        """Returns `binding`, extended so that the arguments equal `values`, or None. ANY constrains nothing."""
        if values == self.args:
            return binding
        extended = dict(binding)
        for term, value in zip(self.args, values, strict=True):
            if type(value) is Variable:
                continue
            known = extended.setdefault(term, value) if type(term) is Variable else term
            if known != value:
                return None
        return extended
