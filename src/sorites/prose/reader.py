"""Gives each sentence of a published text its provisions and its status."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sorites.english.quoting import is_ordinary
from sorites.prose import subjects, words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Claim, all_of, any_of, claim, claims_in, denial
from sorites.prose.frames.context import Context
from sorites.prose.frames.sentences import provisions_of
from sorites.prose.layout import Passage, Title, passages_of
from sorites.prose.outcomes import topic_of
from sorites.prose.phrasing import UnreadError
from sorites.prose.provisions import Force, PassageReading, Provision, Status

_MAY_BE_RULE = re.compile(
    r"(?i)\b(?:if|unless|must|shall|should|only|except\w*|eligib\w+|ineligible|entitle\w*|qualif\w+|requir\w+|needs?"
    r"|can|cannot|may|might|could|not|no|never|ban(?:ned)?|prohibit\w+|exempt\w*|allowed|permitted|ha(?:ve|s) to"
    r"|provided|as long as|at least|up to|minimum|maximum|limit\w*|restrict\w+|subject to|within|exclu\w+|will|until"
    r"|who|depend\w*|closed|ended|expire[sd]|withdrawn|replaced|deadline|you|your"
    r"|free|waive[sd]?|(?:treated|counts?|counted|regarded|classed) as|deemed)\b"
)
# These tell the reader where to look, and rule on nothing.
_SIGNPOST = re.compile(
    r"(?i)(?:to (?:find out|learn) .*?, |for more \w+.*?, |you can )?(?:find (?:out|more)|read|see|visit|learn more)\b"
)
_CONDITIONAL_HEADING = re.compile(r"(?i)(?:if (?=you)|(?=you're |you are |your ))(?P<clause>.+)")
_FOR_WHOM = re.compile(r"(?i)(?:.*\bfor )?(?P<who>.+)")
_LONGEST = 200  # words in a sentence, apart from its list


def read_passages(text: str) -> list[PassageReading]:
    readings: list[PassageReading] = []
    last = -1  # the place of the latest sentence that is not part of a list
    for passage in passages_of(text):
        before = readings[last] if last >= 0 and readings[last].passage.headings == passage.headings else None
        context = Context(passage, before.provisions if before else (), before.passage.text if before else "")
        reading = _reading(passage, context)
        if before and context.amends and reading.provisions:
            readings[last] = before._replace(provisions=reading.provisions)
            reading = reading._replace(provisions=())
        else:
            last = len(readings)
            reading = _after(before, reading) if before else reading
        readings.append(reading)
        readings += _within_list(passage, context.left_out if reading.status is not Status.UNREAD else [])
    return readings


def _after(before: PassageReading, reading: PassageReading) -> PassageReading:
    """Notes which grant a "You must" comes right after, since it may be meant for that one alone."""
    if not before.provisions or before.passage.paragraph != reading.passage.paragraph:
        return reading
    grant = before.passage if before.provisions[0].force is Force.GRANT else before.provisions[0].follows
    provisions = (
        one._replace(follows=grant) if one.force is Force.REQUIREMENT and not one.outcome.topic else one
        for one in reading.provisions
    )
    return reading._replace(provisions=tuple(provisions))


def read_in_place(passage: Passage, rewrite: Sequence[str]) -> PassageReading | None:
    """Returns a passage as meaning what the sentences of a `rewrite` do, or None if any of them is not read."""
    parts = [passage._replace(text=text, items=(), is_row=False) for text in rewrite]
    readings = [_reading(part, Context(part)) for part in parts]
    if not all(one.provisions for one in readings):
        return None
    provisions = tuple(one._replace(passage=passage) for reading in readings for one in reading.provisions)
    status = Status.READ if all(one.status is Status.READ for one in readings) else Status.QUOTED
    return PassageReading(passage, status, provisions, rewrite=" ".join(rewrite))


def _reading(passage: Passage, context: Context) -> PassageReading:
    if passage.is_row:
        return PassageReading(passage, Status.UNREAD, reason="it is a row of a table")
    if len(passage.text.split()) > _LONGEST:
        return PassageReading(passage, Status.UNREAD, reason=f"it is longer than {_LONGEST} words")
    try:
        provisions = provisions_of(context)
    except UnreadError as error:
        return PassageReading(passage, Status.UNREAD, reason=str(error))
    if not provisions:
        return _unframed(passage, "no frame such as 'if' or 'must' fits it")
    if not context.amends:
        provisions = [_under_headings(one, passage.headings) for one in provisions]
    is_plain = all(is_ordinary(one.text) for one in claims_in(provisions[0].condition))
    return PassageReading(passage, Status.READ if is_plain else Status.QUOTED, tuple(provisions))


def _unframed(passage: Passage, reason: str) -> PassageReading:
    text = words.spelt_out(passage.whole_text)
    is_signpost = _SIGNPOST.match(text) is not None and not re.search(r"\b(?:must|only|unless)\b", text)
    if (_MAY_BE_RULE.search(text) or passage.items) and not is_signpost and not text.endswith("?"):
        return PassageReading(passage, Status.UNREAD, reason=reason)
    return PassageReading(passage, Status.BACKGROUND)


def _within_list(passage: Passage, left_out: Sequence[Passage]) -> Iterator[PassageReading]:
    """Yields the sentences in a list that are no part of its conditions, in order."""
    for one in sorted([*passage.all_asides(), *left_out], key=lambda one: one.line):
        yield _unframed(one, "it stands in a list, and is not one of its conditions")


def _under_headings(provision: Provision, headings: Sequence[Title]) -> Provision:
    """Limits a provision by each heading that states a condition or names a kind of person, such as "Students"."""
    condition = provision.condition
    for scope in filter(None, (_heading_condition(one, provision) for one in headings)):
        is_waived = provision.force is Force.REQUIREMENT
        condition = any_of(denial(scope), condition) if is_waived else all_of(scope, condition)
    return provision._replace(condition=condition)


def _heading_condition(heading: Title, provision: Provision) -> Claim | None:
    found = _CONDITIONAL_HEADING.fullmatch(heading.text)
    if found and clause_of(clause := words.lowered(words.spelt_out(found["clause"]))):
        said = claim(clause)
        return replace(said, audience=not said.is_denied)
    who = _FOR_WHOM.sub(r"\g<who>", heading.text).lower()
    if not who or not subjects.is_plural_person(who) or subjects.is_reader(who) or clause_of(who):
        return None
    # Above a rule that says who is an apprentice, or that names apprentices itself, "Apprentices" is only the topic.
    is_topic = not topic_of(who).isdisjoint(topic_of(provision.passage.text))
    return None if is_topic else Claim(subjects.membership(who), audience=True)
