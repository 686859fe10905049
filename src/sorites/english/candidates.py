"""Finds every likely meaning of one sentence."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from sorites.english.glosses import gloss_in, mutual_rule
from sorites.english.likeness import Exemplar, form_of
from sorites.english.parse.builder import Builder
from sorites.english.parse.chart import Grammar, Node, Parses
from sorites.english.parse.diagnosis import unparsed
from sorites.english.parse.statement import Statement
from sorites.english.parse.tokens import Token, tokenise
from sorites.english.resolve.evidence import Consultation, Context, Proviso, Seen, Sign
from sorites.english.resolve.translation import Meaning, question_meaning, statement_meaning
from sorites.english.trouble import MisparseError, TroubleError
from sorites.logic import World

_ALONE = Context()
_NO_SIGNS: frozenset[Sign] = frozenset()
_MOST_FORMS = 1 << 16
_exemplars: dict[object, tuple[Exemplar, list[int]]] = {}  # each with the costs of its meanings


class Candidate(NamedTuple):
    cost: int
    meaning: Meaning


Outcome = tuple[Candidate, ...] | TroubleError


class Parsed(NamedTuple):
    outcome: Outcome  # the distinct meanings, cheapest first, or why there are none
    asked: frozenset[Sign]  # what it would like to know about the rest of the rulebook


@cache
def _grammar() -> Grammar:
    return Grammar(files("sorites.english.parse").joinpath("grammar.txt").read_text(encoding="utf-8"))


def parse(text: str, world: World, context: Context = _ALONE, asking: bool = False) -> Parsed:
    return _parse(text, world, context, asking)  # a cache would tell a default that is given from one that is not


@lru_cache(maxsize=1 << 16)
def _parse(text: str, world: World, context: Context, asking: bool) -> Parsed:
    if not asking and (gloss := gloss_in(text)):
        return Parsed((Candidate(0, Meaning((), (), (), _NO_SIGNS, (), gloss=gloss)),), _NO_SIGNS)
    if not asking and (rule := mutual_rule(text)):
        return parse_afresh(rule, world, context)
    form, names = (None, ()) if asking or context != _ALONE else form_of(text)
    if not names:
        return parse_afresh(text, world, context, asking)
    if (known := _exemplars.get((form, world))) and known[0].covers(names):
        return Parsed(tuple(map(Candidate, known[1], known[0].with_names(names))), _NO_SIGNS)
    parsed = parse_afresh(text, world, context, asking)
    found = () if parsed.asked or isinstance(parsed.outcome, TroubleError) else parsed.outcome
    costs, meanings = [one.cost for one in found], [one.meaning for one in found]
    if known:
        known[0].confirm(names, meanings if costs == known[1] else None)
    elif found and len(_exemplars) < _MOST_FORMS:
        _exemplars[form, world] = Exemplar(names, meanings), costs
    return parsed


def parse_afresh(text: str, world: World, context: Context = _ALONE, asking: bool = False) -> Parsed:
    consultation = Consultation(context)
    outcome: Outcome
    try:
        outcome = _candidates(text, world, consultation, asking)
    except TroubleError as trouble:
        outcome = trouble.with_traceback(None)
    except RecursionError:
        outcome = TroubleError(0, "its clauses are nested too deeply", "Split it.")
    return Parsed(outcome, frozenset(consultation.asked))


def chart_parse(text: str, asking: bool = False) -> tuple[list[Token], Parses]:
    """Returns the tokens of a sentence, and its cheapest parses. Raises TroubleError."""
    if not asking and text.endswith("?"):
        raise TroubleError(len(text) - 1, "a rulebook holds statements, and this is a question", "Ask it separately.")
    grammar = _grammar()
    tokens = tokenise(text.rstrip(" .?!;"), grammar.words)
    parses = grammar.parse("question" if asking else "statement", tuple([token.tags for token in tokens]))
    if parses.exhausted or (parses.overflowed and parses.found):
        raise TroubleError(0, "it can be read in too many ways", "Split it into shorter sentences.")
    return tokens, parses


class _Resolver:
    """Gives the statements of one sentence their meanings, and keeps the cheapest way to each."""

    def __init__(self, world: World, consultation: Consultation, asking: bool) -> None:
        self._world, self._consultation, self._asking = world, consultation, asking
        self._resolved: list[tuple[Statement, Meaning]] = []
        self.cheapest: dict[object, Candidate] = {}
        self.troubles: list[tuple[int, TroubleError]] = []  # of the parses that are outside the logic, with their costs

    def add(self, cost: int, tokens: list[Token], nodes: Sequence[Node]) -> None:
        builder = Builder(tokens)
        try:
            meaning = self._meaning(builder.statement(nodes))
        except MisparseError:
            return
        except TroubleError as trouble:
            self.troubles.append((cost + builder.penalty, trouble))
            return
        self._keep(Candidate(cost + builder.penalty, meaning._replace(doubt=builder.doubt)))
        if builder.has_two_ways and not self._asking:
            with suppress(MisparseError, TroubleError):
                second = self._meaning(Builder(tokens, second_way=True).statement(nodes))
                self._keep(Candidate(cost + builder.penalty + 1, second._replace(doubt=builder.doubt)))

    def _meaning(self, statement: Statement) -> Meaning:
        """Parses often differ only in a word's class, and come to the same statement."""
        for other, meaning in self._resolved:
            if other == statement:
                return meaning
        resolve = question_meaning if self._asking else statement_meaning
        self._resolved.append((statement, meaning := resolve(statement, self._world, self._consultation)))
        return meaning

    def _keep(self, candidate: Candidate) -> None:
        """Two meanings are one if they have the same rules, in whatever order."""
        meaning = candidate.meaning
        key = frozenset((rule.head, frozenset(rule.body)) for rule in meaning.rules), meaning.question
        if key not in self.cheapest or candidate.cost < self.cheapest[key].cost:
            self.cheapest[key] = candidate


def _candidates(text: str, world: World, consultation: Consultation, asking: bool) -> tuple[Candidate, ...]:
    tokens, parses = chart_parse(text, asking)
    resolver = _Resolver(world, consultation, asking)
    for cost, nodes in parses.found:
        resolver.add(cost, tokens, nodes)
    candidates = sorted(resolver.cheapest.values(), key=lambda candidate: candidate.cost)
    least, trouble = min(resolver.troubles, key=lambda each: each[0], default=(0, None))
    if not candidates:
        raise trouble or unparsed(tokens, parses.reached, asking)
    if trouble is None or candidates[0].cost < least:
        return tuple(candidates)
    # A dearer parse must not stand in for a cheap one that is outside the logic. In a question it may, if it names
    # what the rulebook names: "Mittens can climb."
    if not asking:
        raise trouble
    never = Proviso(frozenset([(Seen.NAME, "")]), True, trouble)
    return Candidate(least, Meaning((), (), (), frozenset(), (never,))), *candidates
