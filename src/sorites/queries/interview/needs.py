"""Finds what an answer rests on that a person could supply: claims, figures, and whether some thing exists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from sorites.compile.questions import Query
from sorites.engine.model import Model
from sorites.english.arguments import framed, general, slots
from sorites.english.interrogatives import has_name
from sorites.errors import LimitError
from sorites.logic import (
    ANY,
    UNDEFINED,
    Absent,
    Aggregate,
    Binding,
    Body,
    BodyItem,
    Comparator,
    Compare,
    Compute,
    EmptyCell,
    FigureGiven,
    FromLink,
    Literal,
    Positive,
    Predicate,
    Quoted,
    Rule,
    SeveralFigures,
    Term,
    Value,
    Variable,
    renamed,
)
from sorites.logic.functions import Aggregation
from sorites.queries.interview.totals import Total, is_over_things

# These only record what is given. They are as the facts have them, and no reply is about them.
BOOKKEEPING = FigureGiven | SeveralFigures | EmptyCell

MAX_NEEDS = 300
_MOST_CLAIMS = 20_000  # that one answer may rest on
_MOST_CASES = 1000  # of one rule, for one claim


@dataclass(frozen=True)
class Claim:
    literal: Literal  # ground, and in the affirmative


@dataclass(frozen=True)
class Figure:
    pattern: Literal  # with ANY at the figure's place


@dataclass(frozen=True)
class Existence:
    """Whether anything meets these conditions, where the rulebook names no such thing."""

    body: Body


Need = Claim | Figure | Existence


class Case(NamedTuple):
    """A rule with a thing for each of its variables, but for its figures and those in `existence`."""

    rule: Rule
    binding: Binding
    existence: Existence | None
    items: Sequence[BodyItem]  # the others
    is_doubtful: bool  # whether the rule is only one way to take some wording


class Needs:
    """Goes back from a goal through the rules of one query."""

    def __init__(self, query: Query) -> None:
        self._query, self._theory = query, query.compiled.theory
        self._model, self._vocabulary = query.compiled.prover.model, query.vocabulary
        ambiguities = query.compiled.ambiguities
        self._doubtful = {one.rule for one in ambiguities if not one.certain}
        self._with_doubts = self._theory.extended(one.rule for one in ambiguities)
        self._cases: dict[Literal, list[Case]] = {}
        self.users: dict[Need, int] = {}  # the first sentence that has each need as a condition
        self.counted: dict[Literal, None] = {}  # the members of each aggregate that no reply can add to

    def cases(self, pattern: Literal) -> list[Case]:
        """Returns the ways in which a rule may conclude `pattern`."""
        if pattern not in self._cases:
            if len(self._cases) > _MOST_CLAIMS:
                raise LimitError(f"it rests on more than {_MOST_CLAIMS:,} claims, which is too many for an interview")
            self._cases[pattern] = []
            for rule in self._with_doubts.concluding(pattern):
                binding = rule.head.match(pattern.args, {})
                if binding is not None and UNDEFINED not in rule.positive:
                    self._cases[pattern] += islice(self._bound(rule, binding), _MOST_CASES)
        return self._cases[pattern]

    def need_at(self, literal: Literal) -> Claim | Figure | None:
        """Returns what would have to be asked for a condition to be known, if it is one that may be asked."""
        claim = Literal(literal.predicate, literal.args)
        phrase = self._vocabulary.find(claim.predicate)
        if isinstance(claim.predicate, Total):
            is_open = ANY not in claim.args[:-1] and not self._model.sure[claim.signature].matching(claim.args)
            return Figure(claim) if is_open else None
        if claim.predicate not in self._conditions or self._is_concluded(claim):
            return None
        if phrase is not None and (places := slots(phrase)):
            is_open = [place for place, term in enumerate(claim.args) if term == ANY] == places[:1] == places
            is_given = self._model.sure[claim.signature].matching(claim.args)
            return Figure(claim) if is_open and not is_given and self._can_ask_for(claim) else None
        if phrase is not None and phrase.bounds and claim.is_ground:
            # Where the figure has no name to ask for it by, the limit on it is asked as it stands.
            figure = framed(phrase).pattern(general(phrase).match(claim.args, {}) or {})
            if (
                self._model.sure[figure.signature].matching(figure.args)
                or self._is_concluded(figure)
                or self._can_ask_for(figure)
            ):
                return None
        is_worded = isinstance(claim.predicate, Quoted) or phrase is not None
        if not is_worded or not claim.is_ground or self.is_stated(claim) or self._is_denied(claim):
            return None
        return Claim(claim)

    def _can_ask_for(self, figure: Literal) -> bool:
        phrase = self._vocabulary.find(figure.predicate)
        if phrase is None or len(slots(phrase)) != 1:
            return False
        return figure.predicate in self._used or has_name(figure, self._query.writer)

    def stated_limits(self, need: Figure) -> list[tuple[Comparator, Value]]:
        """Returns what the facts say of a figure short of giving it, as "Ann is under 30" does."""
        limits: list[tuple[Comparator, Value]] = []
        for rule in self._theory.written:
            phrase = None if rule.body else self._vocabulary.find(rule.head.predicate)
            if phrase is None or len(phrase.bounds) != 1 or phrase.frame.key != need.pattern.predicate:
                continue
            own = phrase.bounds[0].limits
            if rule.head.args == tuple(term for term in need.pattern.args if term != ANY) and not rule.head.negated:
                limits += own
        return limits

    def is_stated(self, literal: Literal) -> bool:
        return any(not rule.body for rule in self._theory.concluding(literal))

    def is_ruled_out(self, literal: Literal) -> bool:
        """Returns whether a condition is denied, and no sentence could conclude it all the same."""
        return self._is_denied(literal) and not self._model.is_true(literal) and not self._is_concluded(literal)

    def others_about(self, subject: Term) -> list[Literal]:
        """Returns what else the rules may ask of `subject`, that no need so far is about."""
        unary = {one.key for one in map(self._vocabulary.find, self._used) if one is not None and one.arity == 1}
        claims = (self.need_at(Literal(key, (subject,))) for key in sorted(unary))
        return [need.literal for need in claims if isinstance(need, Claim) and need not in self.users]

    def behind(self, goals: Sequence[Literal], model: Model | None = None) -> list[Need]:
        """Returns the needs of the `goals`. A `model` in which all needs are unknown shows which cannot matter."""
        return self._walk([Case(Rule(UNDEFINED), {}, None, list(map(Positive, goals)), False)], model)

    def of_items(self, case: Case, model: Model) -> list[Need]:
        return self._walk([case], model)

    def _walk(self, cases: Sequence[Case], model: Model | None) -> list[Need]:
        found: dict[Need, None] = {}
        seen: set[Literal] = set()
        pending = [(case, case.rule.sentence, iter(self._conditions_of(case))) for case in cases]
        while pending:
            case, sentence, conditions = pending[-1]
            literal = next(conditions, None)
            if literal is None:
                if case.existence is not None:
                    found[case.existence] = None
                    self.users.setdefault(case.existence, sentence)
                pending.pop()
            elif literal not in seen and not self._is_settled(literal, model):
                seen.add(literal)
                if (need := self.need_at(literal)) is not None:
                    found[need] = None
                    self.users.setdefault(need, sentence)
                live = [one for one in self.cases(literal) if not self._fails(one, model)]
                pending += [(one, one.rule.sentence or sentence, iter(self._conditions_of(one))) for one in live[::-1]]
        if len(found) > MAX_NEEDS:
            raise LimitError(f"more than {MAX_NEEDS} things that are not stated bear on it; ask about a part of it")
        return list(found)

    def _conditions_of(self, case: Case) -> Iterator[Literal]:
        for item in case.items:
            literal = item.literal.pattern(case.binding)
            if isinstance(item, Aggregate):
                if is_over_things(item.function, self._theory):
                    self.counted[literal] = None
                else:
                    yield item.function.pattern(literal.args[:-1])
            elif isinstance(item, Positive | Absent) and not isinstance(literal.predicate, BOOKKEEPING):
                yield literal

    def _is_settled(self, literal: Literal, model: Model | None) -> bool:
        if self.is_ruled_out(literal):
            return True
        return model is not None and literal.is_ground and model.is_true(literal)

    def _fails(self, case: Case, model: Model | None) -> bool:
        if model is None:
            return False
        for item in case.items:
            literal = item.literal.pattern(case.binding)
            if isinstance(item, Compare) and literal.is_ground and not literal.passes:
                return True
            if isinstance(item, Absent) and literal.is_ground and model.is_true(literal):
                return True
            is_worded = isinstance(literal.predicate, str | Quoted)
            if isinstance(item, Positive) and literal.is_ground and is_worded and not model.is_possible(literal):
                return not any(one.is_doubtful for one in self.cases(literal))
        return False

    def _bound(self, rule: Rule, binding: Binding) -> Iterator[Case]:
        """Gives the rule's other things the values that the facts offer. A thing that no fact offers is asked about."""
        figures = self._figures(rule)

        def loose(item: BodyItem) -> list[Variable]:
            return [one for one in item.literal.variables if one not in binding and one not in figures]

        unbound = [item for item in rule.body if loose(item)]
        if not unbound:
            yield Case(rule, binding, None, rule.body, rule in self._doubtful)
            return
        positive = [item.literal for item in unbound if isinstance(item, Positive)]
        anchored = [one for one in positive if len(one.pattern(binding).variables) < len(one.args)]
        for literal in anchored or positive:
            pattern = literal.pattern(binding)
            if rows := sorted(self._model.sure[pattern.signature].matching(pattern.args)):
                things = (literal.match(row, binding) for row in rows)
                each = {
                    tuple((name, term) for name, term in one.items() if name in binding or name not in figures)
                    for one in things
                    if one
                }
                for pairs in sorted(each):
                    yield from self._bound(rule, dict(pairs))
                return
        if not positive or not all(self._is_plain(item) for item in unbound):
            for name in sorted(self._theory.entities):
                yield from self._bound(rule, {**binding, loose(unbound[0])[0]: name})
        elif not isinstance(rule.origin, FromLink):
            others = [item for item in rule.body if item not in unbound]
            yield Case(
                rule,
                binding,
                Existence(renamed(unbound, dict[Term, Term](binding.items()))),
                others,
                rule in self._doubtful,
            )

    def _is_plain(self, item: BodyItem) -> bool:
        """Returns whether a condition could be stated of a thing that is only supposed."""
        phrase = self._vocabulary.find(item.literal.predicate)
        return isinstance(item, Compare) or (phrase is not None and not slots(phrase))

    def _figures(self, rule: Rule) -> set[Variable]:
        """Returns the variables that stand for figures, and not for things."""
        terms = {one.args[-1] for one in rule.conditions if isinstance(one.predicate, Aggregation | Total)}
        terms.update(term for item in rule.body if isinstance(item, Compute) for term in item.args)
        for literal in rule.literals:
            if (phrase := self._vocabulary.find(literal.predicate)) is not None:
                terms.update(literal.args[place] for place in slots(phrase))
        return {term for term in terms if isinstance(term, Variable)}

    @cached_property
    def _used(self) -> set[Predicate]:
        """The predicates that a sentence has as conditions."""
        rules = [rule for rule in self._with_doubts.written if not isinstance(rule.origin, FromLink)]
        used = {item.literal.predicate for rule in rules for item in rule.body}
        used.update(item.literal.predicate for rule in self._doubtful if rule.sentence for item in rule.body)
        return used

    @cached_property
    def _conditions(self) -> set[Predicate]:
        """Those, with the figures that they set bounds on."""
        phrases = [phrase for phrase in map(self._vocabulary.find, self._used) if phrase is not None]
        return self._used | {phrase.frame.key for phrase in phrases if phrase.bounds}

    def _is_concluded(self, claim: Literal) -> bool:
        """Returns whether the rulebook says when `claim` holds, so that it is for the rules to say and not to be asked.

        "Students are members" does not say who else is a member, and nor does any rule for what is stated of others.
        """
        rules = [
            rule
            for rule in self._theory.concluding(claim)
            if rule.body and not isinstance(rule.origin, FromLink) and UNDEFINED not in rule.positive
        ]
        is_taxonomy = all(len(rule.body) == 1 and all(map(self._is_kind, rule.literals)) for rule in rules)
        return not is_taxonomy and (ANY in claim.args or claim.predicate not in self._stated)

    def _is_kind(self, literal: Literal) -> bool:
        phrase = self._vocabulary.find(literal.predicate)
        return phrase is not None and phrase.kind is not None

    @cached_property
    def _stated(self) -> set[Predicate]:
        return {rule.head.predicate for rule in self._theory.sampled if not rule.body and not rule.head.negated}

    def _is_denied(self, claim: Literal) -> bool:
        is_affirmative = claim.is_ground and not claim.negated
        return is_affirmative and (claim in self._implying_denied or self.is_stated(claim.complement()))

    @cached_property
    def _implying_denied(self) -> set[Literal]:
        """The claims that would each give a denied one, as "has a valid badge" gives "has a badge"."""
        found: set[Literal] = set()
        pending = [rule.head.complement() for rule in self._theory.written if rule.head.negated and not rule.body]
        while pending:
            denied = pending.pop()
            for rule in self._theory.concluding(denied) if denied.is_ground and not self._is_concluded(denied) else ():
                binding = rule.head.match(denied.args, {})
                if binding is None or len(rule.body) != 1 or not isinstance(rule.body[0], Positive):
                    continue
                if (cause := rule.body[0].literal.pattern(binding)) not in found:
                    found.add(cause)
                    pending.append(cause)
        return found
