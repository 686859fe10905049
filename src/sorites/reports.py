"""What is reported of a rulebook and its answers, alike by the command, the HTTP API and the MCP server."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sorites.analysis.findings import Inspector
from sorites.english.meaning.translation import with_standard_variables
from sorites.english.reading import Reading, refusals_by_place
from sorites.english.records import UNKNOWN
from sorites.english.text.sentences import Sentence
from sorites.english.writer import Writer
from sorites.errors import LimitError, ReadError, Refusal
from sorites.exports import html
from sorites.logic import World
from sorites.rulebook import Material, Rulebook, rewordings_of
from sorites.verdict import JSON_VERSION, Verdict

Fields = dict[str, Any]

_TRIES = 3  # at reading what is left when the refused sentences are taken out


def answered(book: Rulebook, verdict: Verdict) -> Fields:
    return verdict.as_dict() | {"guesses": [one._asdict() for one in book.guesses], "rulebook_warnings": book.warnings}


def further(book: Rulebook, verdict: Verdict, why_not: bool, missing: bool) -> Fields:
    """What --why-not and --missing add to a yes/no question."""
    fields: Fields = {}
    if why_not and verdict.answers is None:
        fields["why_not"] = [one._asdict() for one in book.why_not(verdict.question)]
    if missing and verdict.answers is None:
        fields["missing"], fields["missing_complete"] = book.missing(verdict.question)
    return fields


def unanswered(question: str, error: ReadError | LimitError) -> Fields:
    beyond = Refusal(question, 0, 1, 0, str(error), "Use --prover exact.")
    refusals = error.refusals if isinstance(error, ReadError) else [beyond]
    return {
        "version": JSON_VERSION,
        "question": question,
        "answer": None,
        "checked": False,
        "status": "refused",
        "proof": [],
        "proof_text": None,
        "refusals": list(map(asdict, refusals)),
    }


def page(book: Rulebook, markup: html.Markup) -> str:
    """The answers that `markup` has been given, beside the rulebook."""
    rewordings = rewordings_of(book)
    guesses = [f"line {one.line}: '{one.text}' is taken as '{one.reading}' ({one.caution})" for one in book.guesses]
    return html.document(markup, [part for one in rewordings for part in one.sentences], [*guesses, *book.warnings])


def understood(reading: Reading) -> dict[int, list[str]]:
    """The rules of each sentence, by its number."""
    writer, found = Writer(reading.setting.vocabulary, reading.world), dict[int, list[str]]()
    for rule in reading.setting.theory.written:
        # A condition that stands for several is written out where it is used.
        if (
            rule.sentence <= len(reading.sentences)
            and rule.head.predicate in reading.setting.vocabulary.spellings
            and UNKNOWN not in rule.needs
        ):
            found.setdefault(rule.sentence, []).append(writer.rule(with_standard_variables(rule)))
    return found


def inspected(material: Material, world: World) -> Fields:
    """How each sentence is read or why it is refused and, if none is, the rulebook's faults."""
    sentences = material.sentences
    try:
        reading = Reading(sentences, world)
        refusals, findings = {}, list(Inspector(reading).findings())
        rules = {number - 1: found for number, found in understood(reading).items()}
    except ReadError:
        refusals, findings = refusals_by_place(sentences, world), []
        rules = _read_without(sentences, set(refusals), world)
    return {
        "version": JSON_VERSION,
        "ok": not refusals and not findings,
        "refusals": [asdict(one) for one in refusals.values()],
        "findings": [one._asdict() for one in findings],
        "warnings": list(material.notes),
        "sentences": [
            {
                "line": one.line,
                "column": one.place(0)[1],
                "text": one.text,
                "refused": place in refusals,
                "rules": rules.get(place, []),
            }
            for place, one in enumerate(sentences)
        ],
    }


def _read_without(sentences: Sequence[Sentence], refused: set[int], world: World) -> dict[int, list[str]]:
    """By place. Taking a sentence out may leave another unread, as when a pronoun points at it."""
    places = [place for place in range(len(sentences)) if place not in refused]
    for _ in range(_TRIES):
        rest = [sentences[place] for place in places]
        try:
            return {places[number - 1]: rules for number, rules in understood(Reading(rest, world)).items() if number}
        except ReadError:
            also = refusals_by_place(rest, world)
            places = [place for index, place in enumerate(places) if index not in also]
    return {}
