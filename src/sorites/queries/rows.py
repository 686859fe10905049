"""Puts one of `decide`'s questions to one row, so that its whole proof can be shown."""

from collections.abc import Sequence

from sorites.compile.questions import Query
from sorites.compile.reading import Reading
from sorites.compile.results import refusal_of
from sorites.document.sentences import Sentence
from sorites.errors import ReadError, SoritesError
from sorites.logic import ANY, Question
from sorites.queries.claims import asks_for_figure, queries_for
from sorites.queries.outcomes import question_of


def query_about_row(reading: Reading, claims: Sequence[str], source: str, question: str) -> tuple[Query, str]:
    """Returns the query behind the decision that has this `source` and `question`, and a title for it."""
    query = next((one for one in queries_for(reading, claims) if question_of(one) == question), None)
    rows = (
        key
        for table in reading.stated.records.tables
        for key, number in zip(table.keys, table.numbers, strict=True)
        if source == f"{table.origin} {number}"
    )
    key = next(rows, None)
    if query is None or key is None:
        raise SoritesError(f"'{question}' is not decided for {source}")
    pattern = query.question.goal
    args = (key, ANY) if asks_for_figure(query) else tuple(key if term == ANY else term for term in pattern.args)
    query = query._replace(question=Question(pattern.at(args)), asks_who=False)
    title = f"{query.writer.term(key)}: {question}"
    if trouble := query.trouble_about(query.question.goal, query.writer):
        raise ReadError([refusal_of(Sentence(title, ((0, 0, 1),)), trouble)])
    return query, title
