"""Tries the frames on a sentence in turn, and reads those with "if", whose main clauses may have frames too."""

import re
from collections.abc import Callable
from dataclasses import replace

from sorites.prose import subjects, words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Condition, Joint, all_of, denial
from sorites.prose.frames import descriptions, lead_ins, markers, obligations, offers, titled_lists
from sorites.prose.frames.amendments import amendment
from sorites.prose.frames.compounds import compound
from sorites.prose.frames.context import TOO_MANY_CONDITIONS, Context, is_imperative
from sorites.prose.frames.markers import IF, UNLESS, WHEN
from sorites.prose.outcomes import Mood
from sorites.prose.phrasing import MUST, REMARK, UnreadError, without_label
from sorites.prose.provisions import Force, Provision
from sorites.prose.words import LIST, matched

_OPENER = re.compile(
    r"(?i)(?:(?:however|also|but|and|so(?! (?:is|are|do|does|can|may|must|will|long) )"
    r"|in (?:both|all) cases|in either case|in addition|additionally|note|please note|remember|for example"
    r"|please keep in mind|even(?= your? ))(?: that)?[,:]? |as (?:stated|set out|described) in .*?, (?=you\b)"
    r"|under (?:the|this) (?:[\w-]+ ){0,4}(?:program|programme|scheme|loan|act|law), )+"
)
_LEADING_HEDGE = re.compile(r"(?i)(?P<hedge>in general|generally|usually|normally|typically),? (?P<rest>.+)")
_CONCESSION = re.compile(
    r"(?i)(?:,? (?:even (?:if|though|when)|regardless of|whether or not|no matter)|, (?:whether|whatever|however \w+))"
    r" [^,\u2630]*$"
)
_REASON = re.compile(r"(?i),? (?:because|since|as) (?=the \w+ .*\b(?:is|are)\b|this\b)[^\u2630]*$")
_SHOULD = re.compile(r"(?<=\w),? should (?=you |it |they )")
_LEADING = re.compile(rf"(?i)(?P<word>only if|{IF}|{WHEN}|unless) (?P<rest>.+)")
_OTHERWISE = re.compile(r"(?i)(?:otherwise|if not|in (?:all|any) other cases?),? (?P<main>.+)")
_FOR_CASE = re.compile(
    r"(?i)for (?!example|instance|more|further|the purposes?|information)(?P<case>[^,]+), (?P<main>.+)"
)
_FURTHER = re.compile(rf"(?i),? (?:(?P<unless>{UNLESS})|(?P<joint>and |or |but )?(?:only )?(?P<word>{IF})) ")
# Each item of a list of causes for one of these is a cause by itself.
_ADVERSE = re.compile(
    r"(?i)\b(?:affect|stop|reduc|fine[ds]?\b|penalt|lose|special rules|different|go (?:up|down)|chang"
    r"|reject|refused|suspend|cancel|ends?\b)"
)

_REQUIRES_STATE = re.compile(rf"\b{MUST} (?:have been|have had|be \w+ing|be (?:an?|over|under|aged))\b")

_Frame = Callable[[Context, str, Condition | None], list[Provision]]


def provisions_of(context: Context) -> list[Provision]:
    """Returns nothing if no frame fits. Raises UnreadError if one does, and the sentence is unsafe to take."""
    passage = context.passage
    text = words.spelt_out(without_label(passage.text) or passage.text).rstrip(" .:;!")
    text = re.sub(r", whether [^,]*,", "", text)
    if not passage.items and re.search(r"(?i)\bthe following\b[^:]*$", text) and not markers.trailing(text):
        raise UnreadError("it speaks of a list, and has none")
    remark = REMARK.search(words.masked(text))
    if remark and clause_of(text[: remark.start()]) and " - " not in remark[0][1:]:
        text = text[: remark.start()]
    if passage.items:
        text = f"{text} {LIST}"
    if opener := _OPENER.match(text):
        text = text[opener.end() :]
    text = _hedge_inside(text)
    if concession := _CONCESSION.search(words.masked(text)):
        text = text[: concession.start()]
    text = _SHOULD.sub(" if ", text)
    if not text or text.endswith("?"):
        return []

    def simple(part: str) -> list[Provision]:
        return amendment(context, part, None) or _framed(context, words.lowered(part), None)

    return titled_lists.under_title(context, text) or compound(context, text, simple) or simple(text)


def _hedge_inside(text: str) -> str:
    """Moves a leading "In general," to beside the verb, where the frames look for a hedge."""
    found = matched(_LEADING_HEDGE, text)
    clause = found and clause_of(words.lowered(found["rest"]))
    if not found or not clause or re.match(rf"(?i)(?:{IF}|{WHEN}|to|for|unless)\b", found["rest"]):
        return text
    hedge, (verb, _, rest) = found["hedge"].lower().replace("in general", "generally"), clause.predicate.partition(" ")
    if clause.verb in words.AUXILIARIES and not rest.startswith("not "):
        return f"{clause.subject} {verb} {hedge} {rest}"
    return f"{clause.subject} {hedge} {clause.predicate}"


def _framed(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """`given` is the condition that a leading "if" has set on the rest."""
    frames: list[_Frame] = [
        _otherwise,
        obligations.purpose_first,
        _leading_condition,
        _leading_scope,
        _trailing_condition,
        obligations.only_those,
        descriptions.definition,
        descriptions.required_for,
        obligations.obligation,
        descriptions.list_of_cases,
        descriptions.ban,
        descriptions.form_for,
        descriptions.kind,
        descriptions.denial_with_proviso,
        offers.beneficiary,
        offers.coverage,
        offers.only_for,
        offers.in_capacity,
        offers.bare_description,
        lead_ins.any_lead_in,
        titled_lists.loosely_led,
    ]
    return next(filter(None, (frame(context, text, given) for frame in frames)), [])


def _main_clause(context: Context, main: str, condition: Condition) -> list[Provision]:
    """Reads what a leading condition governs."""
    if markers.trailing(main) or obligations.has_purpose(main):
        return _framed(context, main, condition)
    if re.search(r"\bonly\b", main) and LIST in main:
        raise UnreadError("it is unclear what its 'only' limits")
    are_results = re.search(r"following (?:may|can|will)|provide", main) is not None
    listed = [] if are_results else descriptions.list_of_cases(context, main, condition)
    return listed or obligations.obligation(context, main, condition) or context.concluding(main, condition)


def _otherwise(context: Context, text: str, given: Condition | None) -> list[Provision]:
    if (found := matched(_OTHERWISE, text)) is None:
        return []
    earlier = [one for one in context.earlier if not one.is_implied]
    if len(earlier) != 1 or earlier[0].force is Force.REQUIREMENT or given:
        raise UnreadError("it is unclear what its 'otherwise' is the other case of")
    return _main_clause(context, found["main"], denial(earlier[0].condition))


def _leading_condition(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "If X, Y"."""
    found = matched(_LEADING, text)
    parts = found and markers.leading(found["rest"], is_imperative)
    if not found or not parts:
        return []
    (clauses, main), word = parts, found["word"].lower()
    if "the following" in clauses and main.endswith(LIST):
        clauses, main = f"{clauses} {LIST}", main.removesuffix(LIST).strip()
    if re.match(r"(?i)(?:the|an) (?:applicant|claimant) ", clauses):
        clauses, main = subjects.as_you(clauses), subjects.as_you(main)
    condition = _conditions(context, clauses, Joint.ANY)
    if word == "only if":
        return [context.requirement(context.outcome(main), condition, given)]
    return _main_clause(context, main, all_of(given, denial(condition) if word == "unless" else condition))


def _leading_scope(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "For bulk orders, Y"."""
    found = matched(_FOR_CASE, text)
    if (
        found is None
        or clause_of(found["case"])
        or not clause_of(found["main"])
        or not markers.is_rule_like(found["main"])
    ):
        return []
    return _main_clause(context, found["main"], all_of(given, context.phrasing(Joint.ANY).member(found["case"])))


def _trailing_condition(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "Y if X", "Y only if X" and "Y unless X"."""
    if (parts := markers.trailing(text)) is None:
        return []
    main, word, clauses = parts
    if (
        word in ("when", "while")
        and _REQUIRES_STATE.search(main)
        and (required := obligations.obligation(context, text, given))
    ):
        return required  # In "You must have been married when they died", the time is part of what is required.
    if "the following" in main and clauses.endswith(f" {LIST}") and "following" not in clauses:
        condition = _conditions(context, clauses.removesuffix(LIST), Joint.ANY)
        return descriptions.list_of_cases(context, f"{main} {LIST}", all_of(given, condition))
    if re.fullmatch(r"[^,]+, or [^,]+", words.masked(main)) and text.startswith(f"{main} {word}"):
        raise UnreadError("its condition may belong only to what follows the 'or'")
    first, *further = re.split(r", (?:and|but) ", words.masked(clauses))
    if further and re.match(r"\w+ed (?:by|to|in|for|with)\b", first):
        raise UnreadError("it is unclear where its condition ends")
    if reason := _REASON.search(words.masked(clauses)):
        clauses = clauses[: reason.start()]
    if word in ("when", "once"):  # What one can do "when you are 60", one can do at 61.
        clauses = re.sub(r"^you (?:are|turn|reach) (?=(?:1[6-9]|[2-9]\d)$)", "you are at least ", clauses)
    subject = (clause_of(main) or ("you",))[0]
    if (
        subject not in ("you", "they")
        and subjects.is_person(subject)
        and (subjects.is_generic(subject) or subjects.is_reader(subject))
    ):
        clauses, context.is_about_them = subjects.as_you(clauses), True
    is_only = re.search(r"\bonly\b", words.masked(main)) is not None
    main = re.sub(r",? (?:but )?only\b", "", main, count=1)
    outcome = context.outcome(main)
    is_cause = outcome.is_denied or outcome.mood is Mood.DUTY or word in ("because", "unless") or _ADVERSE.search(main)
    is_proviso = re.fullmatch(markers.PROVIDED, word) is not None  # Provisos add up.
    condition = _conditions(context, clauses, Joint.ALL if is_proviso else Joint.ANY if is_cause else Joint.UNSAID)
    if word == "unless" and outcome.is_denied:
        return _needing(context, main, condition, given)
    if is_only and not outcome.is_denied and outcome.mood is not Mood.DUTY:
        return [context.requirement(outcome, condition, given)]
    condition = all_of(given, denial(condition) if word == "unless" else condition)
    is_requirement = outcome.mood is Mood.DUTY and (word == "unless" or obligations.has_purpose(main))
    return (obligations.obligation(context, main, condition) if is_requirement else []) or context.concluding(
        main, condition
    )


def _needing(context: Context, main: str, condition: Condition, given: Condition | None) -> list[Provision]:
    """Reads "Not Y unless X". A duty does arise in the one case that is named, and a right only may."""
    bars = context.concluding(main, all_of(given, denial(condition)))
    if bars[0].outcome.mood is not Mood.DUTY:
        return bars
    return [context.ruling(replace(bars[0].outcome, is_denied=False), all_of(given, condition))]


def _conditions(context: Context, text: str, usual: Joint) -> Condition:
    """Reads what follows an "if", with any "unless" or "as long as" after it."""
    mark = _FURTHER.search(words.masked(text))
    if mark is None or mark["joint"] in ("and ", "or "):
        return context.phrasing(usual).condition(text)
    if mark["word"] == "if" and not mark["joint"]:
        raise UnreadError(TOO_MANY_CONDITIONS)
    first = context.phrasing(usual).condition(text[: mark.start()])
    second = _conditions(context, text[mark.end() :], Joint.ANY if mark["unless"] else usual)
    return all_of(first, denial(second) if mark["unless"] else second)
