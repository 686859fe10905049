"""Puts a literal as a question, and a pattern as a question for its figure."""

import re
from collections.abc import Sequence

from sorites.english.writer import Writer
from sorites.logic import ANY, Body, Literal, Positive, Term, Variable, renamed

_DENIED = re.compile(
    r"(?P<subject>.+?) (?:(?P<verb>is|are|was|were|does|do|did|has|have|may|must|shall|should|will) not|cannot) "
)
_OPEN_FIGURE = r" (?:on )?[.]{3}"
_KIN = tuple(f" {noun}" for noun in "partner spouse husband wife child son daughter parent mother father".split())
_THING = Variable("\u25a1")  # stands in a clause for the thing that is asked about


def _inverted(literal: Literal, writer: Writer) -> str | None:
    """Returns "does Ann own a car". A denial always has a word that can go first, so it is made from that."""
    denial = writer.clause(literal.complement())
    found = _DENIED.match(denial)
    return found and f"{found['verb'] or 'can'} {found['subject']} {denial[found.end() :]}"


def _as_question(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}?"


def yes_or_no(literal: Literal, writer: Writer) -> str:
    role = writer.sought(literal.at((ANY, *literal.args[1:]))) if len(literal.args) == 2 and literal.is_ground else None
    if role is not None and writer.term(literal.args[0]) != "you":
        return _as_question(f"is {role} {writer.term(literal.args[0])}")
    return _as_question(_inverted(literal, writer) or f"is it true that {writer.clause(literal)}")


def has_name(pattern: Literal, writer: Writer) -> bool:
    """Returns whether there is a natural way to ask for a figure."""
    is_named = not (writer.sought(pattern) or "the figure in '").startswith(("the figure in '", "the date in '"))
    return is_named or writer.clause(pattern).endswith(" for ...")


def for_figure(pattern: Literal, writer: Writer, is_period: bool = False) -> str:
    name = writer.sought(pattern) or f"the figure in '{writer.clause(pattern)}'"
    owner, inverted = writer.term(pattern.args[0]) if pattern.args else "", _inverted(pattern, writer)
    if re.fullmatch(r"(?:your|.+'s?) age", name):
        return _as_question(f"how old {'are' if owner == 'you' else 'is'} {owner}")
    if re.fullmatch(r"(?:your|.+'s?) \w+", name) and name.endswith(_KIN):
        return _as_question(f"how old is {name}")
    if inverted and inverted.endswith(" for ..."):
        return _as_question(f"for {'how long' if is_period else 'how much'} {inverted.removesuffix(' for ...')}")
    if inverted and (asking := re.match(rf"(when|how much|how many .+?) {re.escape(owner)} ", name)):
        word = "how long" if is_period and asking[1] == "how much" else asking[1]
        return _as_question(f"{word} {re.sub(f'{_OPEN_FIGURE}.*', '', inverted)}")
    is_plural = writer.clause(pattern).startswith(f"{name} are ")
    return _as_question(f"what {'are' if is_plural else 'is'} {name}")


def for_existence(body: Body, writer: Writer) -> str:
    """Returns the question whether anything meets all of the conditions."""
    things = list(dict.fromkeys(one for item in body for one in item.literal.variables))
    if len(things) > 1:
        conditions = " and ".join(map(writer.condition, body))
        return f"Are there any {' and '.join(one.name for one in things)} such that {conditions}?"
    items = renamed(body, dict[Term, Term]({things[0]: _THING}))
    clauses = list(map(writer.condition, items))
    own = [clause.removeprefix(_THING.name) for clause in clauses if clause.startswith(_THING.name)]
    others = [item for item, clause in zip(items, clauses, strict=True) if not clause.startswith(_THING.name)]
    if not others:
        return f"Is there {_described('anyone or anything', own)}?"
    inverted = _inverted(others[0].literal, writer) if len(others) == 1 and isinstance(others[0], Positive) else None
    if inverted and inverted.endswith(_THING.name):
        kind = next((one for one in own if re.match(r" is an? ", one)), None)
        noun = "anything" if kind is None else kind.removeprefix(" is ")
        return _as_question(inverted.removesuffix(_THING.name) + _described(noun, [one for one in own if one != kind]))
    conditions = " and ".join(clauses).replace(f"{_THING.name}'s", "its").replace(_THING.name, "it")
    return f"Is there anyone or anything such that {conditions}?"


def _described(noun: str, predicates: Sequence[str]) -> str:
    clauses = [f"whose{one[2:]}" if one.startswith("'s") else f"that{one}" for one in predicates]
    return " ".join([noun, " and ".join(clauses)]).strip()
