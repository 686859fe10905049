"""Reads one sentence or question: parses it, and resolves its cheapest parses until one has a meaning."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile
from operator import itemgetter
from typing import NamedTuple

from sorites.english.calculation import conditions, expressions, rankings, things
from sorites.english.calculation.glossary import Glossary
from sorites.english.calculation.guards import unworked
from sorites.english.calculation.matcher import Branch, parses_of
from sorites.english.calculation.questions import resolve_question
from sorites.english.calculation.state import AmbiguityError, State, Surroundings, Thing
from sorites.english.calculation.statements import resolve_statement
from sorites.english.calculation.terminals import Terminals
from sorites.english.calculation.tokens import Lexeme, lexemes
from sorites.english.phrases import Name, Vocabulary
from sorites.english.resolve.evidence import Seen
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import MisparseError, TroubleError
from sorites.english.writer import Writer
from sorites.logic import Defined
from sorites.logic.expressions import Expression
from sorites.lowering.alternatives import with_standard_variables

_COUNTING = re.compile(r"\bthe number of (?:its|their|his|her) ")
_SHOWN = 60  # characters that two readings may share before they differ


class Parse(NamedTuple):
    text: str
    lexemes: Sequence[Lexeme]
    trees: Sequence[tuple[int, Branch]]  # cheapest first, each with its cost


class Resolved(NamedTuple):
    meaning: Meaning
    calculates: bool  # It has something that the main grammar has not.
    figure: str  # the name of the last figure that it gives
    kind: str  # the noun of its subject
    description: str = ""  # its words for that subject, if they say all that it asks of it
    tested: str = ""  # the name of the last figure that it compares
    is_marked: bool = False  # The main grammar would misread its "means", or its "the number of its ...".


class _Resolver(State):
    def thing(self, branch: Branch) -> Thing:
        return things.thing_of(self, branch)

    def expression(self, branch: Branch) -> Expression:
        return expressions.expression_of(self, branch)

    def restrict(self, thing: Thing, restriction: Branch) -> None:
        conditions.restrict(self, thing, restriction)

    def choose_best(self, thing: Thing, branch: Branch) -> None:
        rankings.require_best(self, thing, branch)


def parse(text: str, glossary: Glossary, symbol: str = "statement") -> Parse:
    """Raises TroubleError if the sentence is past a limit."""
    found = lexemes(text)
    try:
        return Parse(text, found, parses_of(symbol, found, Terminals(found, glossary)) if found else [])
    except RecursionError:
        raise TroubleError(0, "its brackets are nested too deeply", "Split it.") from None


def resolve(parsed: Parse, surroundings: Surroundings) -> Resolved | TroubleError | None:
    """Returns None if no parse is of any use, and nothing can be said about why."""
    trouble: TroubleError | None = None
    for _, tied in groupby(parsed.trees, key=itemgetter(0)):
        found: dict[object, Resolved] = {}
        for _, tree in tied:
            try:
                one = _resolved(_Resolver(parsed.text, parsed.lexemes, surroundings), tree)
            except MisparseError:
                continue
            except TroubleError as error:
                if isinstance(error, AmbiguityError) or trouble is None:
                    trouble = error.with_traceback(None)
                continue
            found.setdefault(_gist(one.meaning), one)
        found = {gist: one for gist, one in found.items() if one.calculates} or found
        if len(found) > 1:
            is_ours = any(one.calculates for one in found.values())
            return _two_ways(*list(found.values())[:2]) if is_ours else None
        if isinstance(trouble, AmbiguityError) and not found:
            return trouble
        if found:
            (one,) = found.values()
            return one if one.calculates or trouble is None else trouble
    return trouble


def _resolved(state: State, tree: Branch) -> Resolved:
    question = None
    if tree.label == "statement":
        resolve_statement(state, tree)
    else:
        question = resolve_question(state, tree)
    rules = tuple(dict.fromkeys(map(with_standard_variables, state.rules)))
    heads = [rule.head.predicate for rule in rules if isinstance(rule.head.predicate, str)]
    signs = state.signs.union((seen, key) for key in heads for seen in (Seen.STATED, Seen.PREDICATE))
    signs.update((Seen.NAME, entry.key) for entry in state.entries if isinstance(entry, Name))
    entries = tuple(dict.fromkeys(state.entries))
    meaning = Meaning(tuple(state.formulas), rules, entries, frozenset(signs), (), tuple(state.ambiguities), question)
    if (trouble := unworked(state.text, meaning, state.glossary)) is not None:
        raise trouble
    kind = state.subject.noun if state.subject else ""
    is_marked = (tree.one("defines") is not None and "means" in state.words(tree)) or bool(_COUNTING.search(state.text))
    return Resolved(meaning, state.calculates, state.given, kind, _description(state), state.tested, is_marked)


def _description(state: State) -> str:
    own = (branch for branch, thing in state.resolved.items() if thing is state.subject and branch.one("indefinite"))
    branch = None if state.is_rule else next(own, None)
    text = state.quote(branch.start, branch.end) if branch else ""
    return text[:1].lower() + text[1:]


def _writer(meaning: Meaning) -> Writer:
    vocabulary = Vocabulary()
    for entry in meaning.entries:
        vocabulary.add(entry)
    return Writer(vocabulary)


def _gist(meaning: Meaning) -> object:
    """Two parses are one if their rules read the same, whatever the order of the conditions."""
    writer = _writer(meaning)
    if meaning.question is not None:
        return writer.clause(meaning.question.goal).lower()
    rules = [rule for rule in meaning.rules if not isinstance(rule.head.predicate, Defined)] or meaning.rules
    return frozenset(
        (writer.clause(rule.head).lower(), frozenset(writer.condition(item).lower() for item in rule.body))
        for rule in rules
    )


def _texts(meaning: Meaning) -> list[str]:
    writer = _writer(meaning)
    asked = [writer.clause(meaning.question.goal)] if meaning.question else []
    return [*map(writer.rule, meaning.rules), *asked]


def _two_ways(*readings: Resolved) -> AmbiguityError:
    texts = [_texts(one.meaning) for one in readings]
    one, other = (
        next((text for text in reversed(own) if text not in theirs), own[-1]) for own, theirs in (texts, texts[::-1])
    )
    same = takewhile(lambda pair: pair[0] == pair[1], zip(one.split(" and "), other.split(" and "), strict=False))
    if (shared := len(" and ".join(part for part, _ in same))) > _SHOWN:
        one, other = f"...{one[shared:]}", f"...{other[shared:]}"
    reason = f'it can be read in two ways: "{one}" or "{other}"'
    return AmbiguityError(0, reason, "Put brackets round the part that comes first, or split the sentence.")
