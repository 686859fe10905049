"""Turns the replies of an interview into facts, and finds what is left to ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from sorites.compile.questions import Query
from sorites.compile.unsaid import is_open_quotation, left_open
from sorites.document.sentences import Sentence
from sorites.errors import LimitError, ReadError
from sorites.logic import (
    UNKNOWN_VALUE,
    Answer,
    Answering,
    FromLink,
    FromSentence,
    Literal,
    Positive,
    Rule,
    Theory,
    Value,
    World,
)
from sorites.queries.interview import wording
from sorites.queries.interview.needs import Claim, Existence, Figure, Need, Needs
from sorites.queries.interview.relevance import Relevance, Relevant
from sorites.queries.interview.totals import Total, with_totals_asked
from sorites.queries.interview.wording import ReplyError, ReplyKind

# It reads the rulebook with some further sentences, and puts the question to it, refusing no ambiguity.
QueryWith = Callable[[Sequence[Sentence]], Query]
_NOT_ONE_ANSWER = (
    "an interview takes a yes/no question, such as 'Is Ann eligible?', or one for a figure that the rules work out;"
    " if this is such a figure, state one of its inputs with --assume"
)
_EITHER_WAY = FromLink("makes no difference")


class Reply(NamedTuple):
    question: str
    reply: str


class Asked(NamedTuple):
    """The next question of an interview."""

    text: str
    kind: ReplyKind
    why: str


@dataclass
class Progress:
    """Holds what the replies have come to. Each is the source of at most a few facts."""

    query_with: QueryWith
    figures: list[Sentence] = field(default_factory=list)  # the statement of each, for the grammar to read
    facts: list[tuple[Sentence, list[Literal]]] = field(default_factory=list)
    unanswerable: set[Need] = field(default_factory=set)
    refused: set[Need] = field(default_factory=set)  # the things that are said not to exist
    used: set[str] = field(default_factory=set)  # the questions whose replies were taken
    query: Query = field(init=False)
    needs: Needs = field(init=False)
    open: list[Need] = field(init=False)

    def __post_init__(self) -> None:
        self._as_read = self.query_with(())
        goal = self._as_read.question.goal
        if not goal.is_ground and not isinstance(goal.predicate, Answering):
            raise LimitError(_NOT_ONE_ANSWER)
        self.refresh()

    def refresh(self) -> None:
        query = with_totals_asked(self._as_read)
        rules = [
            Rule(fact, (), FromSentence(len(query.sources) + place))
            for place, (_, own) in enumerate(self.facts, 1)
            for fact in own
        ]
        self.query = with_rules(query, rules)._replace(sources=[*query.sources, *(one for one, _ in self.facts)])
        self.needs = Needs(self.query)
        self.open = [need for need in self.needs.behind(self.goals) if need not in self.refused]

    @property
    def goals(self) -> list[Literal]:
        goal = self.query.question.goal
        return [goal, goal.complement()]

    def take(self, replies: Sequence[Reply]) -> None:
        """Takes each reply whose question is about something that the answer rests on. Raises ReplyError."""
        given = {_key(one.question): (number, one) for number, one in enumerate(replies, 1)}
        while True:
            asked = {_key(wording.question_for(need, self.query)): need for need in self.open}
            due = [key for key in given if key in asked and key not in self.used]
            if not due:
                return
            for key in due:
                number, reply = given[key]
                try:
                    self._take(asked[key], reply, number)
                except ReplyError as error:
                    raise ReplyError(f"'{reply.reply}' is no reply to '{reply.question}': {error}") from None
                self.used.add(key)
            self.refresh()

    def is_used(self, reply: Reply) -> bool:
        return _key(reply.question) in self.used

    def _take(self, need: Need, reply: Reply, number: int) -> None:
        source = Sentence(f"{reply.question} {reply.reply}", ((0, number, 1),), "reply")
        if wording.is_unsure(reply.reply):
            self.unanswerable.add(need)
        elif isinstance(need, Figure) and wording.denies_figure(reply.reply) and not self.query.calculates:
            self.refused.add(need)
        elif isinstance(need, Figure):
            self._take_figure(need, wording.value_of(need, reply.reply, self.query), source)
        elif isinstance(need, Claim):
            self.facts.append((source, [need.literal if wording.truth_of(reply.reply) else need.literal.complement()]))
        elif wording.truth_of(reply.reply):
            self.facts.append((source, _supposed(need, f"the one of reply {number}")))
        else:
            self.refused.add(need)

    def _take_figure(self, need: Figure, value: Value, source: Sentence) -> None:
        """Has the grammar read the figure if it can, so that its unit is checked as that of any fact is."""
        if isinstance(need.pattern.predicate, Total):
            self.facts.append((source, [wording.filled(need, wording.as_total(need.pattern.predicate, value))]))
            return
        reasons = []
        for spelt in (value, *wording.in_rulebooks_money(value, self.query)):
            statement = source._replace(text=wording.statement_of(need, spelt, self.query))
            try:
                query = self.query_with([*self.figures, statement])
            except ReadError as error:
                reasons.append(error.refusals[0].reason)
                continue
            if query.compiled.prover.model.sure[need.pattern.signature].matching(need.pattern.args):
                self.figures.append(statement)
                self._as_read = query
                return
            reasons.append(f"'{statement.text}' is not read as giving that figure")
        example = wording.example_of(need, self.query)
        if example is None or example.dimension != value.dimension:
            raise ReplyError(reasons[0])
        self.facts.append((source, [wording.filled(need, value)]))

    def with_unknowns(self, reason: str = "not asked") -> Query:
        """Returns the query in which nothing that is still open is false by default."""
        rules: list[Rule] = []
        for is_unsure in (True, False):
            own = [need for need in self.open if (need in self.unanswerable) == is_unsure]
            literals = [literal for need in own for literal in self._possible(need)]
            rules += left_open(literals, "the reply was don't know" if is_unsure else reason)
        return with_rules(self.query, rules)

    def _possible(self, need: Need) -> list[Literal]:
        if isinstance(need, Existence):
            return _supposed(need, "something")
        if isinstance(need, Figure):
            return [wording.filled(need, UNKNOWN_VALUE)]
        theory, denial = self.query.compiled.theory, need.literal.complement()
        is_used = any(one.signature == denial.signature for rule in theory.written for one in rule.positive)
        return [need.literal, denial] if is_used else [need.literal]

    def relevant(self) -> list[Relevant]:
        """Returns what can still change the answer, the most decisive first."""
        model, question = self.with_unknowns().compiled.prover.model, self.query.question
        if question.goal.is_ground:
            return Relevance(self.needs, model, self.unanswerable, self.refused).ranked(question)
        needs = [one for one in self.needs.behind(self.goals, model) if one not in self.unanswerable | self.refused]
        # A claim may show that a figure is not needed.
        return [Relevant(need, Fraction(1)) for need in sorted(needs, key=lambda need: isinstance(need, Figure))]

    def asking(self, one: Relevant, source: Sentence | None = None) -> Asked:
        """`source` is where the need stands, if that is known more closely than its rule's sentence."""
        need, query = one.need, self.query
        number = self.needs.users.get(need, 0)
        source = source or (query.sources[number - 1] if number else None)
        why = f'It is a condition in {source.source}: "{source.text}"' if source else "The question is about this."
        for reply, answer in one.settles:
            why += f" If {'yes' if reply else 'no'}, the answer is {answer}."
        return Asked(wording.question_for(need, query), wording.kind_of(need, query), why)

    def concluded(self, reason: str = "not asked") -> Query:
        """Returns the query whose proof gives the answer as it stands."""
        cautious = self.with_unknowns(reason)
        is_open = cautious.compiled.prover.answer(cautious.question).answer is Answer.UNKNOWN
        if not is_open or self.relevant():
            return cautious
        # The answer is the same however the rest would be answered, though not for one and the same reason.
        unsure = [literal for need in self.open if need in self.unanswerable for literal in self._possible(need)]
        one_case = with_rules(self.query, [*left_open(unsure, "the reply was don't know"), *self._defaults()])
        if one_case.compiled.prover.answer(one_case.question).answer is Answer.UNKNOWN:
            return cautious
        return one_case

    def _defaults(self) -> list[Rule]:
        """Returns a reply for each question that cannot matter, so that a proof has one case to go through."""
        rules = []
        for need in (need for need in self.open if need not in self.unanswerable):
            if isinstance(need, Claim) and self.query.compiled.theory.world is World.OPEN:
                rules.append(Rule(need.literal.complement(), (), _EITHER_WAY))
            elif isinstance(need, Figure) and (example := wording.example_of(need, self.query)):
                rules += (
                    [] if self.needs.stated_limits(need) else [Rule(wording.filled(need, example), (), _EITHER_WAY)]
                )
        return rules


def _key(question: str) -> str:
    return " ".join(question.casefold().replace("’", "'").split()).rstrip("?")


def _supposed(need: Existence, name: str) -> list[Literal]:
    """Returns the facts about new things, all called by `name`, that would meet the conditions."""
    things = list(dict.fromkeys(one for item in need.body for one in item.literal.variables))
    names = {thing: name if len(things) == 1 else f"{name} ({thing.name})" for thing in things}
    return [item.literal.pattern(names) for item in need.body if isinstance(item, Positive)]


def with_rules(query: Query, rules: Sequence[Rule]) -> Query:
    """Returns the query with further rules, and without those that leave a quoted clause open: it is now a need."""
    theory = query.compiled.theory
    kept = [rule for rule in theory.written if not is_open_quotation(rule)]
    if not rules and len(kept) == len(theory.written):
        return query
    wider = Theory([*kept, *rules], theory.world, theory.entities, theory.tabled)
    return query._replace(compiled=query.compiled.with_theory(wider, query.compiled.vocabulary))
