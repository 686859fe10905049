"""The frames of marked exceptions, of rules about rules, and of repeals."""

import re
from dataclasses import replace

from sorites.document.comments import REPEALED
from sorites.english.frames.citations import CITATION, Labels, cited_in
from sorites.english.frames.provisions import (
    PLACEHOLDER,
    Exclusion,
    Extension,
    Frame,
    OnlyThose,
    Override,
    Repeal,
    SectionScope,
    SubjectTo,
)
from sorites.english.frames.rewording import capitalised
from sorites.english.splitting import is_sentence

_HOWEVER = (
    r"(?:however|nevertheless|nonetheless|even so|that said|having said that|all the same"
    r"|(?:as an|by way of) exception(?! to )|exceptionally)"
)
_DESPITE = (
    r"(?:despite|notwithstanding|regardless of|in spite of|(?:as an|by way of(?: an)?) exception to|in derogation from)"
)
_THIS = (
    r"(?:(?:this|that|the (?:above|previous|preceding))(?: (?:rule|exception|exemption|requirement|restriction|duty))?"
    r"|the above|it)"
)
_IF = r"(?:if|when|where)"

_CONTRAST = re.compile(rf"(?i)(?:(?:{_HOWEVER}|but|yet),? |{_DESPITE} (?:{_THIS}|the foregoing), )(?P<rest>.+)")
_CONTRAST_WITHIN = re.compile(r"(?i)(?P<start>[^,]+), however(?:,(?P<end> .+))?")
_DESPITE_FIRST = re.compile(
    rf"(?i)(?:{_DESPITE} |(?=[^,]+ notwithstanding, ))(?P<cited>{CITATION})(?: notwithstanding)?, (?P<rest>.+)"
)
_PREVAILING = r"(?:prevails|takes (?:precedence|priority)) over|overrides"
_DESPITE_LAST = re.compile(
    rf"(?i)(?P<rest>.+?)(?:,? {_DESPITE}|(?:, and|;) {_THIS} (?:{_PREVAILING})|, (?:overriding|which overrides))"
    rf" (?P<cited>{CITATION})"
)
_SAID = r"(?:provided|set out|stated|specified|described)"
_SAYS = r"(?:provides?|says?|states?) otherwise"
_PROVIDES = r"(?:otherwise )?(?:provides?|says?|states?)(?: otherwise)?"
_SUBJECT_TO = (
    rf"(?:subject to|(?:except|save) as (?:otherwise )?{_SAID} (?:in|by|under)|unless otherwise {_SAID} (?:in|by)"
    rf"|(?:unless|except where)(?= [^,]+ {_SAYS})|(?:except|save) as(?= [^,]+ {_PROVIDES}))"
    rf" (?P<cited>{CITATION})(?: {_PROVIDES})?"
)
_SUBJECT_FIRST = re.compile(rf"(?i){_SUBJECT_TO}, (?P<rest>.+)")
_SUBJECT_LAST = re.compile(rf"(?i)(?P<rest>.+?), {_SUBJECT_TO}")
_INSTEAD = re.compile(
    r"(?i)instead, (?P<first>.+)"
    r"|(?P<start>.+?),? (?:instead|in (?:lieu|place)(?= of))(?: of (?P<thing>.+?))?(?P<end> (?:if|when) .+)?"
)
_INSTEAD_WITHIN = re.compile(r"(?i)(?P<start>.+ (?:is|are|\w+s)) instead (?!of |if |when )(?P<end>.+)")
_LISTED = re.compile(
    r"(?i)(?:(?:sole |only |one )?exceptions?|exclusions?|exemptions?|excludes|excluding|except(?: for)?"
    r"|not for|not applicable to"
    r"|excluded|exempt|excepted|ineligible|barred"
    r"|not (?:covered|eligible|included|available to)|does not apply to)(?::| [-–—]) (?P<rest>.+)"
)
_FRAGMENT = re.compile(
    r"(?i)(?:except(?: for)?|excluding|excludes|not for|(?:(?:but )?not|save|barring|minus)(?= [\w -]+s(?:, though)?$))"
    r" (?P<who>.+?)(?:, though)?"
    r"|(?!.*\b(?:is|was|are|has|have|becomes|remains)\b)(?P<first>(?:[\w-]+ ){0,3}(?:\w+s|children|staff))"
    r" (?:excluded|excepted|exempt|aside)"
)
_NOT_APPLYING = re.compile(
    rf"(?i)(?:(?:the \w+ (?:in|under|of) )?(?P<cited>{CITATION})|(?P<this>{_THIS})|(?P<thing>the .+?)) "
    rf"(?:(?:(?:does|do|shall|will) not|doesn't|don't) "
    r"(?:apply|extend|hold|(?:(?<=tion does not )|(?<=\d does not ))cover)"
    r"|is not the case(?= for)|(?:is|are) (?:waived|optional|disapplied)|excludes?|ha(?:s|ve) no effect)"
    rf"(?: {_IF} (?P<condition>.+)|(?: to| for)? (?P<who>.+))"
)
_EXEMPT_FROM_RULE = re.compile(
    rf"(?i)(?P<who>.+?) (?:is|are) (?:(?:exempt(?:ed)?|excluded|excused|released) from"
    r"|not (?:subject to|covered by|bound by)) "
    rf"(?:(?P<cited>{CITATION})|(?P<this>{_THIS}))"
)
_APPLYING_ONLY = re.compile(
    rf"(?i)(?:(?P<cited>{CITATION})|{_THIS}|(?P<thing>the .+?))"
    r" (?:appl(?:y|ies) only|only appl(?:y|ies)) to (?P<who>.+)"
)
_SECTION_ONLY = re.compile(
    r"(?i)(?:(?:(?:(?:the|all|every) (?:rules?|provisions?|terms|fees)|everything) (?:in|of|under) )?"
    r"this (?:section|part|heading)"
    r"|(?:the following|these) (?:rules|provisions|terms|fees)|the (?:rules|provisions|terms|fees) below)"
    r" (?:only )?(?:appl(?:y|ies)|(?:is|are) for|covers?|concerns?|governs?)(?: only)?(?: to)?"
    r" (?P<who>.+?)(?: only| alone|,? and (?:to )?(?:no ?one|nobody|nothing) else)?"
)
_WAIVED = re.compile(
    rf"(?i)(?P<thing>.+?) (?:is|are) (?:waived|not (?:available|open|payable))"
    rf"(?: {_IF} (?P<condition>.+)| (?:for|to|by) (?P<who>.+))"
)
_WITHHELD = re.compile(
    r"(?i)(?P<thing>.+?) (?:is|are|will be) (?:(?:(?:strictly )?off[ -]limits|out of bounds|closed|forbidden|denied"
    r"|refused|unavailable|not (?:offered|given|paid|granted|awarded|extended)) to"
    r"|(?:revoked|suspended|withdrawn|cancell?ed|unavailable|off[ -]limits|out of bounds|not) for"
    r"|(?:withheld|withdrawn) from"
    r"|forfeited by) (?P<who>.+)"
)
# These start a description of some kind of thing, and not a name or an occasion.
_DESCRIBED = re.compile(
    r"(?:any|every|some)(?:one|body)? |(?:all|an?|those|people) |(?:[a-z-]+ )?(?:[a-z-]+s|children|staff|\w*people)\b"
)
_BUT_NOT = re.compile(rf"(?i)(?:but )?not {_IF} (?P<condition>.+)")
_REPLACES = re.compile(
    rf"(?i)(?:{CITATION}|this(?: rule)?) (?:replaces|supersedes|repeals|revokes) (?P<cited>{CITATION})"
)
_REPLACED = re.compile(rf"(?i)(?P<cited>{CITATION}) (?:is|are|was|has been) (?:replaced|superseded) by {CITATION}")
_BUT_ONLY = re.compile(
    rf"(?i)(?:but |(?=.*, though$))only (?:{_IF} (?P<condition>.+?)|(?:for|to) (?P<who>.+?))(?:, though)?"
)
_THOSE_ONLY = re.compile(r"([A-Z][a-z-]+(?: [a-z-]+)?(?<=s)) only")
_NEVER = re.compile(
    r"(?i)(?:(?:under|in) no (?:circumstances|case)|at no time|on no account)(?:, however,)? "
    r"(?P<modal>may|can|must|shall|should) "
    r"(?P<who>(?:an?|any) [\w-]+|[\w-]+s|anyone) (?P<rest>.+)"
)
_EXTENDING = re.compile(
    rf"(?i)(?:(?:(?P<cited>{CITATION})|{_THIS}) (?:also (?:applies|extends)|extends|applies equally) to"
    r"|the same (?:(?:rule )?applies to|goes for|is true (?:of|for))) (?P<who>.+)"
)
_ADDING = re.compile(r"(?i)\b(?:also|additionally)\b")
_DISQUALIFIES = re.compile(
    r"(?i)(?P<had>.+?) (?:disqualifies|bars|excludes) (?P<who>an? \w+|you|\w+s)(?: from (?P<thing>.+))?"
)
_REPEAL = re.compile(
    rf"(?i)(?P<cited>{CITATION}) (?:(?:is|are|was|were|has been|have been)(?: hereby| now)? (?:{REPEALED}|struck out)"
    r"|no longer appl(?:y|ies)|(?:has |have )?(?:ceased to (?:apply|have effect)|lapsed|expired))"
    r"(?: last \w+| in (?:19|20)\d\d)?"
)
_MARKED_REPEALED = re.compile(rf"(?i).+ [(\[]{REPEALED}[^()\[\]]*[)\]]|[(\[]?{REPEALED}(?:[)\]]|:) .+|~~.+~~")


def exception_frame(text: str, labels: Labels) -> Frame | None:
    """Returns the frame of a sentence that makes an exception, or may. `text` has no full stop."""
    if found := _SECTION_ONLY.fullmatch(text):
        return Frame((), (SectionScope(found["who"]),))
    if _MARKED_REPEALED.fullmatch(text):
        return Frame((), (Repeal(),))
    found = _REPEAL.fullmatch(text) or _REPLACES.fullmatch(text) or _REPLACED.fullmatch(text)
    if found and labels.has_all(cites := cited_in(found["cited"])):
        return Frame((), (Repeal(cites),))
    if frame := _going_on(text):
        return frame
    if found := _CONTRAST.fullmatch(text):
        return _contrasting(found["rest"], labels)
    if found := _CONTRAST_WITHIN.fullmatch(text):
        return _contrasting(found["start"] + (found["end"] or ""), labels)
    if found := _LISTED.fullmatch(text):
        if (
            text.lower().startswith(("exception", "exemption"))
            and is_sentence(found["rest"])
            and not found["rest"].startswith("[")
        ):
            return _contrasting(found["rest"], labels)
        return Frame((), (_excluding(found["rest"]),))
    return _citing(text) or _about_a_rule(text, labels) or _implying(text)


def _going_on(text: str) -> Frame | None:
    """Returns the frame of a sentence that narrows or widens an earlier one, and makes no sense alone."""
    if found := _BUT_NOT.fullmatch(text):
        return Frame((), (Exclusion(condition=found["condition"]),))
    if found := _BUT_ONLY.fullmatch(text):
        subject = "You" if re.search(r"(?i)\byour?\b", text) else "Anything" if " it " in text else "Things"
        narrowed = f"{subject} {PLACEHOLDER} if {found['condition']}"
        return Frame((), (OnlyThose(f"{capitalised(found['who'])} {PLACEHOLDER}" if found["who"] else narrowed),))
    if (found := _THOSE_ONLY.fullmatch(text)) and not is_sentence(found[1]):
        return Frame((), (OnlyThose(f"{found[1]} {PLACEHOLDER}"),))
    if found := _EXTENDING.fullmatch(text):
        return Frame((), (Extension(found["who"], cited_in(found["cited"] or "")),))
    if found := _NEVER.fullmatch(text):
        modal = "cannot" if found["modal"].lower() == "can" else f"{found['modal']} not"
        return Frame((capitalised(f"{found['who']} {modal} {found['rest']}"),), (Override(may_add=True),))
    if text.endswith(", though") and (frame := _implying(text)):
        return frame
    return None


def _contrasting(text: str, labels: Labels) -> Frame:
    """After "however", a sentence overrides an earlier one, unless it says itself how it makes an exception."""
    text = capitalised(text)
    inner = exception_frame(text, labels)
    if inner is None:
        return Frame((text,), (Override(may_add=_ADDING.search(text) is not None),))
    return Frame(inner.statements, (*inner.provisions, Override())) if inner.statements == (text,) else inner


def _excluding(words: str) -> Exclusion:
    """Returns the exclusion of "juniors", of a list of such words, or of "if they are abroad"."""
    if found := re.fullmatch(rf"(?i){_IF} (.+)", words):
        return Exclusion(condition=found[1])
    if "[" not in words and not re.search(r"\b(?:who|that|which|whose|with|and|or)\b", words):
        words = words.replace(", ", "•")
    items = [re.sub(r"[,;.]?(?: and| or)?$", "", item.strip()) for item in re.split(r"[\[\]•]", words)]
    return Exclusion(tuple(filter(None, items)))


def _citing(text: str) -> Frame | None:
    if found := _DESPITE_FIRST.fullmatch(text) or _DESPITE_LAST.fullmatch(text):
        return Frame((capitalised(found["rest"]),), (Override(cited_in(found["cited"])),))
    if found := _SUBJECT_FIRST.fullmatch(text) or _SUBJECT_LAST.fullmatch(text):
        return Frame((capitalised(found["rest"]),), (SubjectTo(cited_in(found["cited"])),))
    if found := _INSTEAD_WITHIN.fullmatch(text):
        return Frame((f"{found['start']} {found['end']}",), (Override(replaces=""),))
    if found := _INSTEAD.fullmatch(text):
        rest = found["first"] or found["start"] + (found["end"] or "")
        cited = re.search(rf"(?i){CITATION}$", found["thing"] or "")
        if cited and " " in cited[0]:  # "instead of the limit in rule 1"
            return Frame((capitalised(rest),), (Override(cited_in(cited[0])),))
        return Frame((capitalised(rest),), (Override(replaces=found["thing"] or ""),))
    return None


def _about_a_rule(text: str, labels: Labels) -> Frame | None:
    if found := _APPLYING_ONLY.fullmatch(text):
        sufficient = f"{capitalised(found['who'])} {PLACEHOLDER}"
        return Frame((), (OnlyThose(sufficient, found["thing"] or "", cited_in(found["cited"] or "")),))
    found = _NOT_APPLYING.fullmatch(text) or _EXEMPT_FROM_RULE.fullmatch(text)
    if found is None:
        return None
    parts = {name: words or "" for name, words in found.groupdict().items()}
    cites = cited_in(parts["cited"])
    if cites and not labels.has_all(cites) and not any(" " in cited for cited in cites):
        return None  # "K1 does not apply to Ann" is about a thing that is called K1.
    who = _excluding(parts["who"]).who if parts["who"] else ()
    is_implied = bool(parts.get("thing")) and (labels.say_what_applies or " apply" not in text)
    exclusion = Exclusion(
        who, parts.get("condition", ""), parts.get("thing", ""), cites, bool(parts["this"]), is_implied
    )
    return Frame((text,) if is_implied else (), (exclusion,))


def _implying(text: str) -> Frame | None:
    if found := _FRAGMENT.fullmatch(text):
        return Frame((), (_excluding(found["who"] or found["first"]),))
    if found := _WAIVED.fullmatch(text):
        who = (found["who"],) if found["who"] else ()
        return Frame((text,), (Exclusion(who, found["condition"] or "", found["thing"], is_implied=True),))
    if (found := _WITHHELD.fullmatch(text)) and is_sentence(f"{capitalised(found['who'])} {PLACEHOLDER}"):
        withheld = Exclusion((found["who"],), thing=found["thing"], is_implied=True, denies=True)
        if _DESCRIBED.match(found["who"]):
            return (
                Frame((text,), (withheld,)) if is_sentence(text) else Frame((), (replace(withheld, is_implied=False),))
            )
    if found := _DISQUALIFIES.fullmatch(text):
        had = found["had"][0].lower() + found["had"][1:]
        noun = "anyone" if found["who"].lower() == "you" else found["who"]
        verb = "have" if noun.endswith("s") else "has"
        return Frame((text,), (Exclusion((f"{noun} who {verb} {had}",), thing=found["thing"] or "", is_implied=True),))
    return None
