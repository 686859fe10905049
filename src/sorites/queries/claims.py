"""Works out what is to be decided about each row of a table: some claims, and some figures."""

from collections.abc import Collection, Sequence

from sorites.compile.bearing.uses import Wanted, of_anything
from sorites.compile.figure_goals import asking_for, figure_queries, figures_given
from sorites.compile.near_misses import Miss
from sorites.compile.questions import Query, figure_meaning, query_for
from sorites.compile.reading import Reading
from sorites.english.resolve.translation import Meaning
from sorites.errors import ReadError, SoritesError
from sorites.logic import ANY, Answering, Defeated, Defined, Literal, Predicate, Question, Value

_WHO = "Who "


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
    queries = [held_to_one_value(query) for query, is_last in conclusions(reading) if is_last]
    if not queries:
        raise SoritesError("say what is to be decided, as in 'is eligible'")
    return queries


def conclusions(reading: Reading, amounts_as_figures: bool = False) -> list[tuple[Query, bool]]:
    """Returns a query for each claim and figure that rules give the rows, and whether it is decided by default.

    With `amounts_as_figures`, "their grant is $100" asks for the grant, even in a rulebook that does not calculate.
    """
    rules, given = reading.stated.rules, [phrase.key for phrase in figures_given(reading)]
    worded = (rule.head for rule in rules if rule.body and not isinstance(rule.head.predicate, Defeated))
    heads = dict.fromkeys(head.pattern({})._replace(negated=False) for head in worded)
    goals = [one for one in heads if one.args[:1] == (ANY,) and len(one.variables) == 1]
    if amounts_as_figures:
        given = list(dict.fromkeys([*given, *(goal.key for goal in goals if _gives_amount(goal, reading))]))
    if amounts_as_figures or reading.reader.glossary is not None:  # A figure says more than "is $5" and "is $7" would.
        goals = [goal for goal in goals if goal.predicate not in given]
    figures = figure_queries(reading, list(map(asking_for, given)))
    compiled, used = figures[0].compiled if figures else reading.compiled, Wanted()
    for literal in (literal for rule in rules for literal in rule.conditions):
        used.add(of_anything(literal))
    claims = [
        (Query(Question(goal), compiled, compiled.vocabulary, reading.sources), not used.covers(goal)) for goal in goals
    ]
    return [*claims, *((query, True) for query in figures if _is_about_rows(query, reading))]


def held_to_one_value(query: Query) -> Query:
    """Makes a claim of `conclusions` contradictory wherever it turns on a figure with two values."""
    return (
        query
        if asks_for_figure(query)
        else query._replace(compiled=query.compiled.held_to_one_value(query.question.goal))
    )


def _gives_amount(goal: Literal, reading: Reading) -> bool:
    phrase = reading.compiled.vocabulary.find(goal.predicate)
    return phrase is not None and phrase.part is not None and phrase.arity == 2 and isinstance(goal.args[1], Value)


def _is_about_rows(query: Query, reading: Reading) -> bool:
    """The rules for a figure may be about things that only sentences name."""
    records, goal = reading.stated.records, query.question.goal
    assert isinstance(goal.predicate, Answering)
    if said_of_subject(query, {predicate for predicate, _, _ in records.facts}):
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
    if query.question.goal.args.count(ANY) != 1 or asks_for_figure(query):
        raise unfit
    for miss in query.near_misses():
        if miss.kind is not Miss.NAME:
            raise SoritesError(f"'{claim}' cannot be decided: {miss.message}")
    return query


def asks_for_figure(query: Query) -> bool:
    return isinstance(query.question.goal.predicate, Answering)


def said_of_subject(query: Query, predicates: Collection[Predicate]) -> set[Predicate]:
    """Returns those of `predicates` that the rules for the goal have as conditions on its subject."""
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
    return {predicate for predicate in predicates if (predicate, 0) in seen}
