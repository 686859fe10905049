"""Puts a literal as a question, and a pattern as a question for its figure."""

import re

from sorites.english.writer import Writer
from sorites.logic import Literal

_DENIED = re.compile(
    r"(?P<subject>.+?) (?:(?P<verb>is|are|was|were|does|do|did|has|have|may|must|shall|should|will) not|cannot) "
)


def inverted(literal: Literal, writer: Writer) -> str | None:
    """Returns "does Ann own a car". A denial always has a word that can go first, so it is made from that."""
    denial = writer.clause(literal.complement())
    found = _DENIED.match(denial)
    return found and f"{found['verb'] or 'can'} {found['subject']} {denial[found.end() :]}"


def yes_or_no(literal: Literal, writer: Writer) -> str:
    return _as_question(inverted(literal, writer) or f"is it true that {writer.clause(literal)}")


def for_figure(pattern: Literal, writer: Writer) -> str:
    name = writer.sought(pattern) or f"the figure in '{writer.clause(pattern)}'"
    owner = writer.term(pattern.args[0])
    if re.fullmatch(r"(?:your|.+'s?) age", name):
        return _as_question(f"how old {'are' if owner == 'you' else 'is'} {owner}")
    asking = re.match(rf"(when|how much|how many .+?) {re.escape(owner)} ", name)
    if asking and (clause := inverted(pattern, writer)):
        return _as_question(f"{asking[1]} {re.sub(r' (?:on )?[.]{3}.*', '', clause)}")
    is_plural = writer.clause(pattern).startswith(f"{name} are ")
    return _as_question(f"what {'are' if is_plural else 'is'} {name}")


def _as_question(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}?"
