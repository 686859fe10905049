"""Reads a question in the light of a rulebook, and compiles what its own words add."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from sorites.compile.compiled import CompiledRulebook, linked, unlike_units
from sorites.compile.driver import reconsidered
from sorites.compile.near_misses import NearMiss
from sorites.compile.reading import Reading
from sorites.compile.results import ConflictError, refusal_of
from sorites.document.lines import plain
from sorites.document.sentences import Sentence
from sorites.english.calculation.screening import may_ask_for_figure, may_have_figure
from sorites.english.candidates import Candidate, parse
from sorites.english.disambiguation import in_context
from sorites.english.figure_phrases import has_one_value
from sorites.english.lexicon.words import EMPHATIC
from sorites.english.phrases import Name, Vocabulary
from sorites.english.quoting import is_quoting, quoting_meaning
from sorites.english.resolve.persons import DENIALS
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import Cause, TroubleError
from sorites.english.writer import Writer
from sorites.errors import ReadError
from sorites.logic import Aggregate, Answering, Literal, Question, Rule, Term, renamed_rule
from sorites.tables.records import Records

_COMPARED = 2000  # names searched for the nearest
_PERSON = re.compile(r"(?i)\b(?:persons?|people|individuals?)\b")
# The grammar would take this "can" for a noun, and the rest for one strange claim.
_SECOND_QUESTION = re.compile(r"\b(?:and|or) ((?:can|will|may|must|might) (?:[A-Z]|the |an? ))")
# The grammar would take this "can" for a noun too, and the question for one about somebody called "Ann can".
_SECOND_AUXILIARY = re.compile(r"(?:Is|Are|Was|Were|Does|Do|Did) (?:[A-Z][\w-]* )+(can|will) [a-z]")
_PADDING = re.compile(
    rf",? (?:{'|'.join(sorted(EMPHATIC))}|after all|anyway|at (?:present|the moment|this time)|for (?:certain|sure)"
    r"|in fact|please|right now|today)\b|, (?:right|correct)(?=\?$)"
)
_QUESTION_LABEL = re.compile(r"(?i)(?:(?:start )?query|q|question)\s*:\s*")


class Query(NamedTuple):
    """One question, with the theory that it is put to: the rulebook's, and whatever its own words add."""

    question: Question
    compiled: CompiledRulebook
    vocabulary: Vocabulary
    sources: Sequence[Sentence]  # what proofs cite, by number
    asks_who: bool = False

    @property
    def writer(self) -> Writer:
        return Writer(self.vocabulary, self.compiled.theory.world)

    @property
    def calculates(self) -> bool:
        """Whether the rules work anything out, or the question asks for a figure."""
        return self.compiled.checker is not None or isinstance(self.question.goal.predicate, Answering)

    def trouble_about(self, goal: Literal, writer: Writer) -> TroubleError | None:
        """Returns why the answer about `goal` must be refused: it hangs on an ambiguity, or ignores a sentence."""
        trouble = self.compiled.ambiguity_about(goal, writer)
        if trouble is None and (self.calculates or not goal.is_ground):
            trouble = self.compiled.bearings.adjuster_of(goal, self.sources, self.vocabulary)
        if trouble is None and self.compiled.may_have_asides:
            return self.compiled.bearings.aside_about(goal, self.sources, self.vocabulary)
        return trouble

    def near_misses(self) -> list[NearMiss]:
        near_misses = self.compiled.near_misses.with_vocabulary(self.vocabulary)
        return list(near_misses.about(self.question.goal))


def query_for(reading: Reading, text: str, cautious: bool = True) -> Query:
    """Raises ReadError if the question cannot be read or, if `cautious`, its answer hangs on an ambiguity."""
    text = plain(text).strip()
    if label := _QUESTION_LABEL.match(text):
        text = text[label.end() :]
    query = _query_or_trouble(reading, text)
    if isinstance(query, Query):
        query = _padded(query, reading, text) or _renamed(query, reading) or query
    if isinstance(query, TroubleError):
        from sorites.english.rewrites.questions import advised_question  # Only a refusal needs it.

        query = advised_question(query, text, lambda edited: isinstance(_query_or_trouble(reading, edited), Query))
    elif cautious:
        query = query.trouble_about(query.question.goal, query.writer) or query
    if isinstance(query, TroubleError):
        raise ReadError([refusal_of(Sentence(text, ((0, 0, 1),)), query)])
    if reading.withheld:
        from sorites.compile.withheld import refusals_about

        if refusals := refusals_about(query.question.goal, reading.withheld, query.compiled, query.vocabulary):
            raise ReadError(refusals)
    return query._replace(compiled=query.compiled.held_to_one_value(query.question.goal))


def _query_or_trouble(reading: Reading, text: str) -> Query | TroubleError:
    """Troubles are returned and not raised, since they are cached, and a traceback would keep rulebooks alive."""
    if is_quoting(text):
        meaning = quoting_meaning(text, reading.world, asking=True)
        return compiled_for(meaning, reading) if isinstance(meaning, Meaning) else meaning
    if second := _SECOND_QUESTION.search(text):
        return TroubleError(second.start(1), "it asks two questions", "Ask them one at a time.")
    if second := _SECOND_AUXILIARY.match(text):
        rewrite = f"Start with '{second[1].capitalize()}', in place of '{text.split()[0]}'."
        return TroubleError(second.start(1), f"'{second[1]}' is a second auxiliary verb", rewrite)
    about_figures = None
    if may_ask_for_figure(text) or reading.reader.glossary is not None:
        about_figures = _about_figures(reading, text)
    if isinstance(about_figures, Query):
        return about_figures
    query = _plain_query(reading, text)
    if isinstance(query, TroubleError) and about_figures is None and may_have_figure(text):
        about_figures = _about_figures(reading, text)
    is_doubtful = about_figures is not None and (
        isinstance(query, TroubleError) or getattr(about_figures, "cause", None) is Cause.ARITHMETIC
    )
    return about_figures if about_figures is not None and is_doubtful else query


def _about_figures(reading: Reading, text: str) -> Query | TroubleError | None:
    """Returns None if the question asks for no figure, and compares none."""
    meaning = _calculating_meaning(reading, text, "question")
    if not isinstance(meaning, Meaning):
        return meaning
    try:
        query = compiled_for(meaning, reading)
    except ConflictError as conflict:
        return TroubleError(0, conflict.trouble.reason, conflict.trouble.rewrite, Cause.ARITHMETIC)
    return _uncountable(meaning, query, reading) or query


def _uncountable(meaning: Meaning, query: Query, reading: Reading) -> TroubleError | None:
    """Refuses to count by words that no sentence has, since the count would be 0 whatever the rulebook says."""
    if not any(isinstance(item, Aggregate) for rule in meaning.rules for item in rule.functions):
        return None
    concluded = {rule.head.predicate for rule in query.compiled.theory.written}
    concluded |= {one.rule.head.predicate for one in query.compiled.ambiguities}
    for literal in (one for rule in meaning.rules for one in rule.positive if isinstance(one.predicate, str)):
        if literal.predicate not in concluded and not reading.stated.vocabulary.find(literal.predicate):
            reason = f"no sentence has '{query.writer.wording(literal.pattern({}))}', so nothing would be counted"
            return TroubleError(0, reason, "Ask in the words of the rulebook.", Cause.ARITHMETIC)
    return None


def _calculating_meaning(reading: Reading, text: str, symbol: str) -> Meaning | TroubleError | None:
    from sorites.english.calculation.resolver import Resolved, parse, resolve

    surroundings = reading.surroundings
    try:
        found = resolve(parse(text, surroundings.glossary, symbol), surroundings)
    except TroubleError as trouble:
        return trouble.with_traceback(None)
    if not isinstance(found, Resolved):
        return found
    if not found.calculates or _may_list_several(found.meaning, reading, text):
        return None
    return _about_rows(found.meaning, reading, text) if reading.stated.records.names else found.meaning


def _may_list_several(meaning: Meaning, reading: Reading, text: str) -> bool:
    """Where nothing is calculated, "What did Ann pay?" lists each thing that she paid, be it a figure or not."""
    asked = meaning.question.goal.predicate if meaning.question else None
    if not isinstance(asked, Answering) or reading.reader.glossary is not None or not text.lower().startswith("what"):
        return False
    phrase = reading.stated.vocabulary.find(asked.of)
    return phrase is not None and not has_one_value(phrase) and isinstance(_plain_query(reading, text), Query)


def figure_meaning(reading: Reading, name: str) -> Meaning | None:
    """Returns the question for the figure that `name` names, of anything that has it, or None if it names none."""
    meaning = _calculating_meaning(reading, name, "claim")
    return meaning if isinstance(meaning, Meaning) else None


def _plain_query(reading: Reading, text: str) -> Query | TroubleError:
    candidates, asked = parse(text, reading.world, asking=True)
    if asked or (_PERSON.search(text) and any(map(reading.evidence.shows, DENIALS))):
        candidates = in_context(text, reading.world, reading.evidence, asking=True).outcome
    if isinstance(candidates, TroubleError):
        return candidates
    reading = _in_light_of(reading, candidates)
    meaning = reading.evidence.choose(candidates, counted=False)
    if isinstance(meaning, Meaning) and reading.stated.records.names:
        meaning = _about_rows(meaning, reading, text)
    if isinstance(meaning, TroubleError):
        return meaning
    try:
        query = compiled_for(meaning, reading)
    except ConflictError as conflict:
        return conflict.trouble
    if (clash := query.compiled.unit_clash()) is not None:
        return unlike_units(clash[0], clash[1], text)
    return _unheard_of(query, reading) or query


def _unheard_of(query: Query, reading: Reading) -> TroubleError | None:
    """Beside rules that calculate, a claim that no sentence has is more likely a misreading than a falsehood."""
    goal = query.question.goal
    if reading.reader.glossary is None or not goal.is_ground or _is_heard_of(query, reading):
        return None
    if query.compiled.ambiguity_about(goal, query.writer):
        return None
    reasons = [*(one.message for one in query.near_misses()), f"no sentence has '{query.writer.wording(goal)}'"]
    return TroubleError(0, reasons[0], "Ask in the words of the rule that concludes it.")


def _is_heard_of(query: Query, reading: Reading) -> bool:
    """Returns whether a sentence or a sure link has the claim that is asked about."""
    predicate = query.question.goal.predicate
    if not isinstance(predicate, str) or reading.stated.vocabulary.find(predicate):
        return True
    return any(one.predicate == predicate for rule in query.compiled.theory.written for one in rule.literals)


def _padded(query: Query, reading: Reading, text: str) -> TroubleError | None:
    """Refuses "Is Ann eligible, please?", which would else be false because nothing is "eligible please"."""
    found = _PADDING.search(text)
    if found is None or _is_heard_of(query, reading):
        return None
    shorter = _PADDING.sub("", text)
    other = _query_or_trouble(reading, shorter)
    if not isinstance(other, Query) or not _is_heard_of(other, reading):
        return None
    padding = found[0].lstrip(", ")
    reason = f"'{padding}' makes a claim that no sentence has"
    return TroubleError(found.end() - len(padding), reason, f'"{shorter}", if that means the same.')


def _renamed(query: Query, reading: Reading) -> TroubleError | None:
    """Refuses "What is Al's total late fee?" beside a "late fee", since the answer would be that there is none."""
    asked = query.vocabulary.find(query.question.goal.predicate)
    if asked is None or reading.stated.vocabulary.find(asked.key):
        return None
    if any(rule.head.predicate == asked.frame.key for rule in query.compiled.theory.written):
        return None  # A link gives it, as the one kind of fee that there is gives "Al's fee".
    from sorites.compile.bearing.renamings import renamed_figure  # Few questions bring words of their own.

    if (found := renamed_figure(asked, reading.stated.vocabulary)) is None:
        return None
    name, meant = found
    return TroubleError(0, f"no sentence has '{name.text}'", f"Ask for '{meant.text}', if that means the same.")


def _in_light_of(reading: Reading, candidates: Sequence[Candidate]) -> Reading:
    """The question's words are evidence too: "Does Ann have written permission?" shows how to read "has written"."""
    cheapest = [one.meaning for one in candidates if one.cost == candidates[0].cost]
    telling = frozenset(sign for meaning in cheapest for sign in meaning.signs if sign in reading.missing_signs)
    return reconsidered(reading, telling) if telling else reading


def _about_rows(meaning: Meaning, reading: Reading, text: str) -> Meaning | TroubleError:
    """A row may be asked about by its id or its name. With a table, a subject that nothing mentions is a slip."""
    assert meaning.question is not None
    goal, records = meaning.question.goal, reading.stated.records
    keys: dict[Term, Term] = {}
    for name in meaning.entries:
        if not isinstance(name, Name) or name.key in records.names or name in reading.stated.vocabulary:
            continue
        if records.aliases.get(name.key):
            keys[name.key] = records.aliases[name.key]
        elif not name.owned and goal.args[:1] == (name.key,):
            return _no_such_row(name, records, text)
    return meaning._replace(
        rules=tuple(renamed_rule(rule, keys) for rule in meaning.rules),
        question=meaning.question._replace(goal=renamed_rule(Rule(goal), keys).head),
        entries=tuple(entry for entry in meaning.entries if entry.key not in keys),
    )


def _no_such_row(name: Name, records: Records, text: str) -> TroubleError:
    reason = f"no row or sentence mentions '{name.text}'"
    if name.key in records.aliases:
        reason = f"more than one row is called '{name.text}'"
    near = get_close_matches(name.key, list(islice(records.names, _COMPARED)), n=1)
    rewrite = f"Did you mean '{records.names[near[0]].text}'?" if near else "Use the name or the id of a row."
    return TroubleError(text.find(name.text), reason, rewrite)


def compiled_for(meaning: Meaning, reading: Reading) -> Query:
    """Puts the question to the rulebook's own theory wherever that will do, since it may be solved already."""
    assert meaning.question is not None
    compiled, stated = reading.compiled, reading.stated
    names = [entry for entry in meaning.entries if isinstance(entry, Name)]
    known = all(entry in stated.vocabulary or entry.key in stated.records.names for entry in meaning.entries)
    if known and not meaning.rules and not any(name.owned or name.possessive for name in names):
        return Query(meaning.question, compiled, compiled.vocabulary, reading.sources, meaning.asks_who)
    wider = linked(stated, reading.world, meaning)
    same = wider.theory.written == compiled.theory.written and wider.ambiguities == compiled.ambiguities
    if not same or not compiled.prover.covers(meaning.question.goal):
        theory = wider.theory.extended(entities=[name.key for name in names])
        compiled = CompiledRulebook(theory, wider.ambiguities, wider.vocabulary, wider.units, wider.checker)
    return Query(meaning.question, compiled, wider.vocabulary, reading.sources, meaning.asks_who)
