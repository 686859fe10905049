"""Writes what became of a published text, for someone to check: sentence by sentence, or as a strict rulebook."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sorites.printable import printable_line
from sorites.prose.conditions import Claim, Condition, Joint, claims_in
from sorites.prose.matching import Matter
from sorites.prose.provisions import Force, PassageReading, Provision, Status
from sorites.prose.rewriting import rewrites, written

_FORCES = {Force.GRANT: "{} if {}.", Force.BAR: "It is not so that {} if {}.", Force.REQUIREMENT: "{} only if {}."}
_JOINTS = {Joint.ALL: " and ", Joint.ANY: " or ", Joint.UNSAID: " and/or "}


class SentenceStatus(NamedTuple):
    line: int
    text: str
    status: str
    rules: list[str]
    notes: list[str]


def status_of(reading: PassageReading) -> SentenceStatus:
    passage = reading.passage
    return SentenceStatus(passage.line, passage.whole_text, reading.status.value, rules_in(reading), notes_on(reading))


def rules_in(reading: PassageReading) -> list[str]:
    return [_rule(one) for one in reading.provisions if not one.is_implied]


def _rule(provision: Provision) -> str:
    outcome = provision.outcome
    text = _FORCES[provision.force].format(outcome.text, _condition(provision.condition, is_inner=False))
    text = text.replace(" if .", ".")
    if outcome.hedge and outcome.hedge not in text:
        text = f"{text[:-1]} ({outcome.hedge})."
    return text[0].upper() + text[1:]


def _condition(condition: Condition, is_inner: bool = True) -> str:
    if isinstance(condition, Claim):
        return (
            f"not ({written(condition)})".replace("({", "{").replace("})", "}")
            if condition.is_denied
            else written(condition)
        )
    text = _JOINTS[condition.joint].join(map(_condition, condition.parts))
    if condition.is_denied:
        return f"not ({text})"
    return f"({text})" if is_inner else text


def notes_on(reading: PassageReading) -> list[str]:
    """Returns why a sentence is unread, or else each connective that is inside a quoted condition."""
    if reading.status is Status.UNREAD:
        return [reading.reason]
    notes = [f"a model rewrote it as: {reading.rewrite}"] if reading.rewrite else []
    if reading.status is not Status.BACKGROUND and not reading.provisions:
        notes.append("it limits the sentence before it, and is shown there")
    claims = dict.fromkeys(
        one for provision in reading.provisions if not provision.is_implied for one in claims_in(provision.condition)
    )
    notes += [
        f"{written(one)} is asked whole, with its {', '.join(map(repr, one.connectives))}"
        for one in claims
        if one.connectives
    ]
    if any(" and/or " in rule for rule in rules_in(reading)):
        notes.append("its list does not say whether all items must hold or any one, so both are tried")
    return notes


def strict_rulebook(readings: Sequence[PassageReading], matters: Sequence[Matter]) -> Iterator[str]:
    """Yields the lines of a rulebook that has each sentence as a comment, above the rules that it comes to."""
    rules: dict[int, dict[str, None]] = defaultdict(dict)
    for matter in matters:
        for rewrite in rewrites(matter):
            rules[id(rewrite.provision.passage)][rewrite.text] = None
    for reading in readings:
        passage = reading.passage
        yield f"// line {passage.line}, {reading.status}: {printable_line(passage.whole_text)}"
        yield from (f"// {printable_line(note)}" for note in notes_on(reading))
        yield from rules.get(id(passage), ())
        yield ""
