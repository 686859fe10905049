"""Takes one step of an interview: from the replies so far to the next question, or to the verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sorites.compile.results import refusal_of
from sorites.document.sentences import Sentence
from sorites.errors import ReadError
from sorites.explain.verdict import JSON_VERSION, Verdict
from sorites.logic import Rule
from sorites.queries.ask import exact_verdict
from sorites.queries.interview.progress import Asked, Progress, QueryWith, Reply, with_rules

_MOST_SUPPOSED = 30  # Each takes a solving of the rulebook.


@dataclass(frozen=True)
class Step:
    """Holds either the `next` question or the `verdict`."""

    question: str
    replies: Sequence[Reply]
    next: Asked | None
    verdict: Verdict | None
    warnings: Sequence[str] = ()

    def as_dict(self) -> dict[str, Any]:
        asked = self.next and {"question": self.next.text, "kind": self.next.kind.value, "why": self.next.why}
        return {
            "version": JSON_VERSION,
            "question": self.question,
            "replies": [reply._asdict() for reply in self.replies],
            "done": self.verdict is not None,
            "next": asked,
            "verdict": None if self.verdict is None else self.verdict.as_dict(),
            "warnings": list(self.warnings),
        }


def warnings_on(progress: Progress, replies: Sequence[Reply]) -> list[str]:
    warnings = [
        f"the reply to '{one.question}' is not used, since the answer does not rest on it"
        for one in replies
        if not progress.is_used(one)
    ]
    for counted in progress.needs.counted:
        name = progress.query.writer.clause(counted).rpartition(" is ")[0]
        warnings.append(f"{name} is worked out from the things that the facts list, and no others were asked about")
    return warnings


def strict_step(query_with: QueryWith, question: str, replies: Sequence[Reply], is_guessed: bool) -> Step:
    """Raises ReadError where `prove` would refuse the question, given the replies."""
    progress = Progress(query_with)
    progress.take(replies)
    warnings = warnings_on(progress, replies)
    if relevant := progress.relevant():
        return Step(question, replies, progress.asking(relevant[0]), None, warnings)
    verdict, query = exact_verdict(progress.concluded(), question, is_guessed), progress.query
    is_unsure = verdict.answer == "unknown" and bool(progress.unanswerable)
    if not is_unsure and (trouble := query.trouble_about(query.question.goal, query.writer)):
        raise ReadError([refusal_of(Sentence(question, ((0, 0, 1),)), trouble)])
    return Step(question, replies, None, verdict, [*warnings, *_if_supposed(progress)])


def _if_supposed(progress: Progress) -> Iterator[str]:
    """Yields what would get the question refused if it were so, though no rule that the answer rests on has it."""
    query, goal = progress.query, progress.query.question.goal
    if not goal.args or not isinstance(goal.args[0], str) or not query.compiled.may_have_asides:
        return
    for claim in progress.needs.others_about(goal.args[0])[:_MOST_SUPPOSED]:
        supposing = with_rules(query, [Rule(claim)])
        if trouble := supposing.trouble_about(goal, query.writer):
            yield f"this answer may not hold if {query.writer.clause(claim)}: {trouble.reason}"
