"""Puts questions to many things, and gives each answer or figure with its reasons. The kernel checks every one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sorites.compile.figure_goals import asking_for, figure_queries, figures_given
from sorites.compile.near_misses import Miss
from sorites.compile.questions import Query, figure_meaning, query_for
from sorites.compile.reading import Reading
from sorites.english.resolve.translation import Meaning
from sorites.errors import ReadError, SoritesError
from sorites.explain.cautions import Cautions
from sorites.explain.checked import figure_roots
from sorites.explain.doubts import causes, doubts_about
from sorites.explain.figures import FigureValue, value_of
from sorites.explain.reasons import summary, worked_sum
from sorites.explain.steps import StepNodes
from sorites.explain.worked_steps import nodes_for
from sorites.kernel.steps import Derivation
from sorites.logic import ANY, Answer, Answering, Defeated, Defined, Literal, Question
from sorites.parallel import forked_map

_BATCH = 500  # rows in one proof
_WHO = "Who "


class Decision(NamedTuple):
    name: str
    source: str  # such as "people.csv, row 7"
    question: str
    answer: Answer | None  # None, if it hangs on how some wording is meant
    reason: str  # It ends with the warnings, if there are any.

    @property
    def warnings(self) -> list[str]:
        """What may bear on this answer and played no part in it."""
        return []

    @property
    def value(self) -> FigureValue | None:
        """The figure that was asked for, if the answer is `true`."""
        return None


class _FullerDecision(Decision):
    """Keeps its warnings and its figure beside the tuple, whose five fields callers unpack."""

    found: list[str]
    figure: FigureValue | None

    @property
    def warnings(self) -> list[str]:
        return self.found

    @property
    def value(self) -> FigureValue | None:
        return self.figure


class _Row(NamedTuple):
    key: str
    sentence: int
    kind: str


class _Outcome(NamedTuple):
    """A decision, but for whom it is about."""

    question: str
    answer: Answer | None
    reason: str
    warnings: Sequence[str] = ()
    value: FigureValue | None = None


def queries_for(reading: Reading, claims: Sequence[str]) -> list[Query]:
    """A claim is "is eligible", "Who is eligible?" or the name of a figure.

    With none, they are each last conclusion that the rules draw, and each figure that they give to the rows.
    """
    if not claims:
        return _default_queries(reading)
    asked = [_asked_by(reading, claim) for claim in claims]
    figures = iter(figure_queries(reading, [one for one in asked if isinstance(one, Meaning)]))
    return [next(figures) if isinstance(one, Meaning) else one for one in asked]


def _default_queries(reading: Reading) -> list[Query]:
    given = [phrase.key for phrase in figures_given(reading)]
    figures = figure_queries(reading, list(map(asking_for, given)))
    rules, compiled = reading.stated.rules, figures[0].compiled if figures else reading.compiled
    used = {literal.predicate for rule in rules for literal in rule.conditions}
    if reading.reader.glossary is not None:  # The figure says more than "is $5", "is $7" and so on would.
        used.update(given)
    worded = (rule.head for rule in rules if rule.body and not isinstance(rule.head.predicate, Defeated))
    heads = dict.fromkeys(head.pattern({})._replace(negated=False) for head in worded)
    last = [one for one in heads if one.predicate not in used and one.args[:1] == (ANY,) and len(one.variables) == 1]
    queries = [
        Query(Question(goal), compiled.held_to_one_value(goal), compiled.vocabulary, reading.sources) for goal in last
    ]
    queries += [query for query in figures if _is_about_rows(query, reading)]
    if not queries:
        raise SoritesError("say what is to be decided, as in 'is eligible'")
    return queries


def _is_about_rows(query: Query, reading: Reading) -> bool:
    """The rules for a figure may be about things that only sentences name."""
    records, goal = reading.stated.records, query.question.goal
    assert isinstance(goal.predicate, Answering)
    if _kinds_in_rules(query, {table.kind for table in records.tables}):
        return True
    return any(row[0] in records.names for row in query.compiled.prover.model.possible[goal.predicate.of, 2, False])


def _asked_by(reading: Reading, claim: str) -> Query | Meaning:
    """Returns the query for a claim, or the meaning of a figure's name. A plain rulebook tries the claim first."""
    is_likely_figure = reading.reader.glossary is not None or claim.casefold().startswith("what")
    if is_likely_figure and (meaning := _figure_of_rows(reading, claim)) is not None:
        return meaning
    try:
        return _query_for_claim(reading, claim)
    except SoritesError:
        if is_likely_figure or (meaning := _figure_of_rows(reading, claim)) is None:
            raise
        return meaning


def _figure_of_rows(reading: Reading, claim: str) -> Meaning | None:
    meaning = figure_meaning(reading, claim.strip())
    is_owned = meaning is not None and meaning.question is not None and meaning.question.goal.args == (ANY, ANY)
    return meaning if is_owned else None


def _query_for_claim(reading: Reading, claim: str) -> Query:
    is_question = claim.casefold().split()[:1] in (["who"], ["which"], ["what"])
    figures = [phrase.part.text for phrase in figures_given(reading) if phrase.part and phrase.part.text]
    instead = f", nor the name of a figure, as '{figures[-1]}' is" if figures else ""
    unfit = SoritesError(f"'{claim}' is not something to be said of each row, as 'is eligible' is{instead}")
    try:
        query = query_for(reading, claim if is_question else _WHO + claim, cautious=False)
    except ReadError as error:
        if not is_question and error.refusals[0].offset <= len(_WHO):  # It does not start as a claim does.
            raise unfit from error
        raise
    if query.question.goal.args.count(ANY) != 1 or _asks_for_figure(query):
        raise unfit
    for miss in query.near_misses():
        if miss.kind is not Miss.NAME:
            raise SoritesError(f"'{claim}' cannot be decided: {miss.message}")
    return query


def _asks_for_figure(query: Query) -> bool:
    return isinstance(query.question.goal.predicate, Answering)


def decisions(reading: Reading, asked: Sequence[Query], workers: int = 1) -> Iterator[Decision]:
    """Yields the decisions row by row. A claim is put only to the rows of the tables that its rules are about."""
    first_rows: dict[str, _Row] = {}
    for table in reading.stated.records.tables:
        for sentence, key in enumerate(table.keys, table.first):
            first_rows.setdefault(key, _Row(key, sentence, table.kind))
    rows = list(first_rows.values())
    every_kind = {row.kind for row in rows}
    kinds = [(len(every_kind) > 1 and _kinds_in_rules(query, every_kind)) or every_kind for query in asked]
    writer = asked[0].writer

    def batch_at(start: int) -> list[Decision]:
        batch = rows[start : start + _BATCH]
        parts = [
            (query, [row.key for row in batch if row.kind in its]) for query, its in zip(asked, kinds, strict=True)
        ]
        figures = _worked_out([part for part in parts if _asks_for_figure(part[0])])
        columns = []
        for query, keys in parts:
            outcomes = figures if _asks_for_figure(query) else _decided(query, keys)
            columns.append({key: next(outcomes) for key in keys})
        sourced = ((row.key, reading.sources[row.sentence - 1].source) for row in batch)
        return [
            _decision(writer.term(key), source, one[key]) for key, source in sourced for one in columns if key in one
        ]

    yield from batch_at(0)  # which solves the rulebook, before there are several processes to do so
    for batch in forked_map(batch_at, range(_BATCH, len(rows), _BATCH), workers):
        yield from batch


def _decision(name: str, source: str, outcome: _Outcome) -> Decision:
    question, answer, reason, warnings, value = outcome
    if not warnings and value is None:
        return Decision(name, source, question, answer, reason)
    if warnings:
        reason = ". ".join(part.removesuffix(".") for part in [reason, *(f"Warning: {one}" for one in warnings)])
    decision = _FullerDecision(name, source, question, answer, reason)
    decision.found, decision.figure = list(warnings), value
    return decision


def _kinds_in_rules(query: Query, kinds: set[str]) -> set[str]:
    """Returns those of `kinds` that the rules for the goal are about."""
    theory, goal = query.compiled.theory, query.question.goal
    pending, seen = [(goal, goal.args.index(ANY))], set()
    while pending:
        literal, place = pending.pop()
        seen.add((literal.predicate, place))
        for rule in (rule for rule in theory.written if rule.body and rule.head.signature == literal.signature):
            # "Does not need approval" is about whatever "needs approval" is about.
            parts = [*rule.positive, *(rule.negative if isinstance(literal.predicate, Defined) else ())]
            subject = rule.head.args[place]
            shared = [(part, part.args.index(subject)) for part in parts if subject in part.args]
            pending += [(subgoal, at) for subgoal, at in shared if (subgoal.predicate, at) not in seen]
    return {kind for kind in kinds if (kind, 0) in seen}


def _worked_out(parts: Sequence[tuple[Query, list[str]]]) -> Iterator[_Outcome]:
    """Yields each query's figure for each of its things. One proof has them all, since one figure rests on another."""
    asked = [(query, query.question.goal.at((key, ANY))) for query, keys in parts for key in keys]
    first = parts[0][0]
    answers = first.compiled.prover.list_each([goal for _, goal in asked])
    nodes, writer = nodes_for(first, answers[0]), first.writer
    about: dict[Literal, list[int]] = {}
    for index in answers[0].proof.conclusions:
        literal = nodes.steps[index].literal
        about.setdefault(Literal(literal.predicate, (literal.args[0], ANY)), []).append(index)
    names = {query.question.goal.predicate: writer.wording(query.question.goal) for query, _ in parts}
    cautions = {query.question.goal.predicate: Cautions(query, answers[0].proof) for query, _ in parts}
    unsettled: dict[Literal, list[Literal]] = {}
    for (query, goal), checked in zip(asked, answers, strict=True):
        if (trouble := query.trouble_about(goal, writer)) is not None:
            yield _Outcome(names[goal.predicate], None, f"{trouble.reason}. {trouble.rewrite}")
            continue
        reason, warnings = "", cautions[goal.predicate].about(goal)
        if checked.answer is Answer.UNKNOWN:
            reason = "; ".join(causes(doubts_about(goal, nodes.model, unsettled), nodes.model, writer))
        reason = reason or worked_sum(nodes, figure_roots(nodes, about[goal]))
        yield _Outcome(names[goal.predicate], checked.answer, reason, warnings, value_of(checked, query))


def _decided(query: Query, keys: list[str]) -> Iterator[_Outcome]:
    """Yields the question, the answer, the reasons and the warnings for each of the things that `keys` name."""
    pattern, compiled, writer = query.question.goal, query.compiled, query.writer
    goals = [pattern.at(tuple(key if term == ANY else term for term in pattern.args)) for key in keys]
    answers = compiled.prover.answer_each(goals, thorough=True)
    nodes, question = nodes_for(query, answers[0]), writer.wording(pattern)
    cautions = Cautions(query, answers[0].proof)
    about: dict[Literal, list[int]] = {}
    for index in answers[0].proof.conclusions:
        about.setdefault(nodes.steps[index].literal, []).append(index)
    for goal, checked in zip(goals, answers, strict=True):
        if (trouble := query.trouble_about(goal, writer)) is not None:
            yield _Outcome(question, None, f"{trouble.reason}. {trouble.rewrite}")
        else:
            roots = _deciding(nodes, about.get(goal, []), about.get(goal.complement(), []))
            reason = ". ".join(summary(nodes, root) for root in roots)
            yield _Outcome(question, checked.answer, reason, cautions.about(goal))


def _deciding(nodes: StepNodes, about_goal: list[int], about_negation: list[int]) -> list[int]:
    """Returns, of the conclusions about a goal and its negation, those that explain the answer."""
    derived = [index for index in (*about_goal, *about_negation) if isinstance(nodes.steps[index], Derivation)]
    firm = [index for index in derived if not nodes.steps[index].tentative]
    return firm or derived or about_goal
