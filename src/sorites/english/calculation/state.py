"""What is known while one parse of one sentence is being resolved."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, Protocol

from sorites.english.calculation.glossary import Glossary
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.tokens import Lexeme
from sorites.english.phrases import Entry, Name, Phrase
from sorites.english.resolve.evidence import Sign
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import Cause, MisparseError, TroubleError
from sorites.logic import BodyItem, Literal, Rule, Term, Value, Variable, World
from sorites.logic.expressions import Expression
from sorites.logic.formulas import Exists, Formula, Implication, conjunction
from sorites.logic.values import Amount

_PLACE = re.compile(r"\0(\w+)\0")


class Reader(Protocol):
    """The main grammar, in the light of the whole rulebook. It takes none of the `variables` for a name."""

    def __call__(self, text: str, variables: frozenset[str] = ...) -> Meaning | TroubleError: ...


class AmbiguityError(TroubleError):
    """The sentence can be meant in two ways, so no dearer parse may stand in for this one."""

    def __init__(self, offset: int, reason: str, rewrite: str) -> None:
        super().__init__(offset, reason, rewrite, Cause.ARITHMETIC)


@dataclass(eq=False)
class Thing:
    """Something that the sentence has named or described."""

    term: Term
    noun: str = ""  # the key of its head noun
    modifiers: frozenset[str] = frozenset()
    kinds: list[Literal] = field(default_factory=list)  # what its noun says of it
    is_awaited: bool = False  # It was called "the order", so that a later "an order" may be the same one.
    is_plural: bool = False


@dataclass
class Scope:
    """The conditions of one part of a sentence, and the things that it brings in."""

    conditions: list[Formula] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)

    @property
    def formula(self) -> Formula:
        return conjunction(self.conditions)

    @property
    def closed(self) -> Formula:
        """The conditions, for some values of the things."""
        own = frozenset(thing.term for thing in self.things if isinstance(thing.term, Variable))
        return Exists(own, self.formula) if own else self.formula


class Preceding(NamedTuple):
    """What a sentence may carry on from the one before."""

    topic: Name | None = None  # what "she" or "its" stands for
    figure: str = ""  # the name of the last figure that was given
    kind: str = ""  # the noun of that rule's subject
    meaning: Meaning | None = None
    description: str = ""  # of that subject, for "such a ..."
    tested: str = ""  # the name of the last figure that a condition compared


class Surroundings(NamedTuple):
    glossary: Glossary
    world: World
    read: Reader
    preceding: Preceding = Preceding()
    adjustments: Mapping[
        str, tuple[int, int]
    ] = {}  # for each figure, how many sentences adjust it before this, and in all


class State(ABC):
    def __init__(self, text: str, lexemes: Sequence[Lexeme], surroundings: Surroundings) -> None:
        self.text, self.lexemes = text, lexemes
        self.glossary, self.world, self.read, self.preceding, self.adjustments = surroundings
        self.scopes = [Scope()]
        self.things: list[Thing] = []  # all that may be referred to
        self.resolved: dict[Branch, Thing] = {}
        self.introduced: dict[int, Thing] = {}  # by the place of the determiner, among words for the main grammar
        self.subject: Thing | None = None
        self.focus: Thing | None = None  # the member of an aggregate that is being described
        self.is_rule = False  # It has a condition, so that "they" is not what the last sentence was about.
        self.is_asking = False
        self.is_adjusting = False
        self.guesses = False  # It takes some words for a figure that nothing gives.
        self.is_otherwise = False
        self.in_condition = False
        self.calculates = False  # It has something that the main grammar has not.
        self.items: list[BodyItem] = []  # what gives the variables of the present expression their values
        self.labels: dict[Term, str] = {}  # the words for those variables
        self.bracket: tuple[Expression, Expression] | None = None  # what the last "first 100 ..." was of, and its end
        self.limits: dict[Amount, Callable[[], Expression]] = {}  # the figure that a condition holds to each limit
        self.formulas: list[Implication] = []
        self.rules: list[Rule] = []
        self.ambiguities: list[Rule] = []
        self.entries: list[Entry] = []
        self.signs: set[Sign] = set()
        self.tested = ""  # the name of the last figure that a condition compared
        self.given = ""  # the name of the last figure that it gives
        self._numbers = count()

    # These are found in modules that need each other, and so are reached through the state.

    @abstractmethod
    def thing(self, branch: Branch) -> Thing: ...

    @abstractmethod
    def expression(self, branch: Branch) -> Expression: ...

    @abstractmethod
    def restrict(self, thing: Thing, restriction: Branch) -> None: ...

    @abstractmethod
    def choose_best(self, thing: Thing, branch: Branch) -> None: ...

    # The sentence's words

    def words(self, branch: Branch) -> list[str]:
        return [lexeme.word for lexeme in self.lexemes[branch.start : branch.end]]

    def name(self, branch: Branch) -> str:
        return " ".join(self.words(branch)).replace(" 's", "'s")

    def quote(self, start: int, end: int) -> str:
        last = self.lexemes[end - 1]
        return self.text[self.lexemes[start].offset : last.offset + len(last.text)].replace('"', "")

    def value(self, branch: Branch) -> Value:
        value = self.lexemes[branch.start].value
        assert value is not None
        return self.glossary.in_own_money(value)

    def trouble(self, branch: Branch, reason: str, rewrite: str) -> TroubleError:
        return TroubleError(self.lexemes[branch.start].offset, reason, rewrite)

    def ambiguity(self, branch: Branch, reason: str, rewrite: str) -> AmbiguityError:
        return AmbiguityError(self.lexemes[branch.start].offset, reason, rewrite)

    # Variables and conditions

    def variable(self) -> Variable:
        return Variable(f"v{next(self._numbers)}")

    def said(self, phrase: Phrase, *args: Term) -> Literal:
        self.entries.append(phrase)
        return Literal(phrase.key, args)

    def require(self, formula: Formula) -> None:
        self.scopes[-1].conditions.append(formula)

    def own_subject(self) -> Thing:
        """Returns the rule's subject. If nothing has been named yet, it is whatever has the rule's figures."""
        if self.subject is None:
            if self.is_asking:
                raise TroubleError(0, "it does not say whose figure is meant", "Ask, say, 'What is Ann's fee?'")
            self.subject = Thing(self.variable())
            self.things.append(self.subject)
            self.scopes[0].things.append(self.subject)
        return self.subject

    def forget_hidden(self) -> None:
        """Lets the words for things that are out of scope be resolved again, as other things."""
        self.resolved = {
            key: one for key, one in self.resolved.items() if one in self.things or not isinstance(one.term, Variable)
        }

    def start_afresh(self) -> None:
        """Begins another rule of the same sentence, which has a subject of its own."""
        self.scopes, self.things, self.subject, self.is_otherwise = [Scope()], [], None, False

    @contextmanager
    def nested(self, hidden: bool = False) -> Iterator[Scope]:
        """Collects conditions apart. If `hidden`, nothing later can refer to the things that they bring in."""
        self.scopes.append(scope := Scope())
        before = self.focus, self.in_condition
        self.in_condition = True
        try:
            yield scope
        finally:
            self.scopes.pop()
            self.focus, self.in_condition = before
            if hidden:
                self.things = [thing for thing in self.things if thing not in scope.things]

    @contextmanager
    def working(self) -> Iterator[list[BodyItem]]:
        """Collects the items of one expression, or of one test."""
        outer, self.items = self.items, []
        try:
            yield self.items
        finally:
            self.items = outer

    def attempt(self, first: Callable[[], None], fallback: Callable[[], None]) -> None:
        """Does the first thing or, if that is a misparse, takes it back and does the other."""
        lists: list[list[Any]] = [self.rules, self.entries, self.ambiguities, self.items, self.formulas]
        lists += [part for scope in self.scopes for part in (scope.conditions, scope.things)]
        lengths = list(map(len, lists))
        before = list(self.things), dict(self.resolved), self.subject, self.calculates, self.guesses
        try:
            first()
        except MisparseError:
            for own, length in zip(lists, lengths, strict=True):
                del own[length:]
            self.things, self.resolved, self.subject, self.calculates, self.guesses = before
            fallback()

    # Wording

    def label(self, term: Term) -> str:
        """Returns words for a term. A thing that is a variable leaves a place, which `pieces` finds again."""
        if isinstance(term, Variable):
            return self.labels.get(term, f"\0{term.name}\0")
        if isinstance(term, Value):
            return term.text
        return next((one.text for one in self.entries if isinstance(one, Name) and one.key == term), term)

    def pieces(self, text: str, parameters: Sequence[Term]) -> tuple[str | int, ...]:
        found: list[str | int] = []
        for place, part in enumerate(_PLACE.split(text)):
            if place % 2 == 0:
                found.append(part)
            elif Variable(part) in parameters:
                found.append(parameters.index(Variable(part)))
            else:
                found.append(next((f"the {one.noun}" for one in self.things if one.term == Variable(part)), "it"))
        return tuple(found)

    def things_among(self, terms: Iterable[Term]) -> list[Variable]:
        """Returns those of the terms that stand for things which are in scope, each once."""
        known = {thing.term for thing in self.things}
        return [term for term in dict.fromkeys(terms) if isinstance(term, Variable) and term in known]
