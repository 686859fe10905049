"""Every likely meaning of one sentence, taken on its own."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from sorites.english.meaning.evidence import Proviso, Seen
from sorites.english.meaning.translation import Meaning, question_meaning, statement_meaning
from sorites.english.syntax.builder import Builder
from sorites.english.syntax.chart import Grammar, Node
from sorites.english.syntax.tokens import Token, tokenise
from sorites.english.trouble import MisparseError, TroubleError
from sorites.english.words import QUANTITY
from sorites.logic import World

_STATEMENT_FORMS = (
    "Use a plain form: 'Ann is a member.' 'Every member who has a card may borrow books.' 'If ..., then ...'"
)
_QUESTION_FORMS = "Ask yes or no about something that is named: 'Is Ann a member?' 'May Ann borrow books?'"


class Candidate(NamedTuple):
    cost: int
    meaning: Meaning


@cache
def _grammar() -> Grammar:
    return Grammar(files("sorites.english.syntax").joinpath("grammar.txt").read_text(encoding="utf-8"))


@lru_cache(maxsize=1 << 16)
def candidates(text: str, world: World | None) -> tuple[Candidate, ...] | TroubleError:
    """The distinct meanings of `text`, cheapest first, or why it has none. Without a world, it is a question."""
    try:
        return _candidates(text, world)
    except TroubleError as trouble:
        return trouble.with_traceback(None)
    except RecursionError:
        return TroubleError(0, "its clauses are nested too deeply", "Split it.")


def _candidates(text: str, world: World | None) -> tuple[Candidate, ...]:
    if world is not None and text.endswith("?"):
        raise TroubleError(len(text) - 1, "a rulebook holds statements, and this is a question", "Ask it separately.")
    grammar = _grammar()
    tokens = tokenise(text.rstrip(" .?!"), grammar.words)
    parses = grammar.parse("statement" if world else "question", tuple([token.tags for token in tokens]))
    if parses.overflowed and parses.found:
        raise TroubleError(0, "it can be read in too many ways", "Split it into shorter sentences.")
    found: dict[object, Candidate] = {}
    least = None
    for cost, nodes in parses.found:
        try:
            meanings = _meanings(tokens, nodes, text, world)
        except MisparseError:
            continue
        except TroubleError as trouble:
            # A dearer parse must not stand in for a cheap one that is outside the logic. In a question it may, if
            # it names what the rulebook names: "Mittens can climb."
            if least is not None and cost > least:
                continue
            if world is not None:
                raise
            meanings = [Meaning((), (), frozenset(), (Proviso(frozenset([(Seen.NAME, "")]), True, trouble),))]
        least = cost if least is None else least
        for extra, meaning in enumerate(meanings):
            claims = frozenset((rule.head, frozenset(rule.body)) for rule in meaning.rules)
            found.setdefault((claims, meaning.question), Candidate(cost + extra, meaning))
    if not found:
        raise _unparsed(tokens, parses.reached, _STATEMENT_FORMS if world else _QUESTION_FORMS)
    return tuple(sorted(found.values(), key=lambda candidate: candidate.cost))


def _meanings(tokens: list[Token], nodes: tuple[Node, ...], text: str, world: World | None) -> list[Meaning]:
    builder = Builder(tokens)
    statement = builder.statement(nodes)
    if world is None:
        return [question_meaning(statement, text)]
    meanings = [statement_meaning(statement, world)]
    if builder.has_two_ways:
        try:
            meanings.append(statement_meaning(Builder(tokens, second_way=True).statement(nodes), world))
        except (MisparseError, TroubleError):
            return meanings
    return meanings


def _unparsed(tokens: list[Token], reached: int, rewrite: str) -> TroubleError:
    if reached >= len(tokens):
        return TroubleError(tokens[-1].offset if tokens else 0, "it ends before it makes a whole sentence", rewrite)
    token = tokens[reached]
    if token.can_be("NUMBER"):
        return TroubleError(token.offset, f"'{token.text}' is not read: {QUANTITY.reason}", QUANTITY.rewrite)
    return TroubleError(token.offset, f"'{token.text}' does not fit here in any form of sentence that is read", rewrite)
