"""The frames of requirements: "only if", "only X may", "must", "is required", "is restricted to", and minimums."""

import re

from sorites.english.frames.provisions import PLACEHOLDER, Frame, OnlyThose, Override, Provision, Requirement
from sorites.english.frames.rewording import capitalised
from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.splitting import is_sentence

_IF = r"(?:if|when|where|once|provided(?: that)?|as long as|on condition that)"
_MUST = r"(?:must|shall|(?:needs?|has|have) to|(?:is|are) required to)(?: also| first| all)?"
_MODAL = r"(?:can|may|will|shall|must|is|are|gets?|receives?)"
_OWN_CLAUSE = re.compile(rf"(?i)\b(?:{_IF}|unless|except|only)\b")

_BUT_ONLY_IF = re.compile(rf"(?i)(?P<granted>.+?),? but only {_IF} (?P<condition>.+)")
_ONLY_IF = re.compile(rf"(?i)(?P<granted>.+?)(?<! if and)(?<! when and)(?<!, and),? only {_IF},? (?P<condition>.+)")
_ONLY_BEFORE_IF = re.compile(
    rf"(?i)(?P<start>.+?)(?<! and) only (?P<verb>(?:be )?\w+(?: [^,]+?)??),? {_IF} (?P<condition>.+)"
)
_ONLY_IF_FIRST = re.compile(
    rf"(?i)only {_IF} (?P<condition>[^,]+?),? (?P<modal>can|may) (?P<subject>you|they|an? \w+|\w+s) (?P<verb>.+)"
)
_NOT_UNTIL = re.compile(
    r"(?i)(?P<subject>.+?) (?:cannot|can't|(?P<modal>may) not) (?P<verb>[^,]+?) "
    r"(?:until (?P<condition>(?:they|you|it) .+)|without (?P<had>(?!\w+ing\b).+))"
)
_NOBODY_WITHOUT = re.compile(
    r"(?i)(?:nobody|no[ -]one|no (?P<kind>[\w -]+?)) (?P<modal>can|may) (?P<verb>[^,]+?)"
    r" without (?P<had>(?!\w+ing\b).+)"
)
_NOT_UNLESS = re.compile(
    r"(?i)(?:(?:nobody|no[ -]one|no [\w -]+?) (?:can|may)|[^,]+? (?:cannot|can't|may not)) [^,]+?,? unless .+"
)
_CANNOT_EXCEED = re.compile(r"(?i)\b(?:cannot|can't|may not)(?= (?:exceed|(?:be|weigh|cost) (?:more than|over)) \W?\d)")
_OF_ITS_PART = re.compile(r"(?i)(?P<owner>(?:an?|each|every) [\w -]+?)'s (?P<part>[\w -]+)")
_COMPARING = re.compile(r"(?i)(?:not )?(?:exceed|(?:cost|total|last|measure) (?:no )?(?:more|less|over|under|at))\b")
_ONLY_THOSE = re.compile(r"(?i)only (?P<sufficient>.+)")
_ONLY_BY = re.compile(
    r"(?i)(?P<thing>[^,]+?) (?P<modal>can|may) (?=only be \w+ by |be \w+ only by )(?:only )?be (?P<verb>\w+)"
    r" (?:only )?by (?P<who>.+)"
)
_TO_FIRST = re.compile(
    rf"(?i)(?:in order )?to (?P<thing>[^,]+?),? (?P<subject>you|(?<=, ).+?|(?:an?|the) \w+) {_MUST}:? (?P<state>.+)"
)
_TO_FIRST_NEEDS = re.compile(r"(?i)(?:in order )?to (?P<thing>[^,]+), (?P<subject>.+?) needs? (?P<had>(?!to ).+)")
_TO_LAST = re.compile(
    rf"(?i)(?P<subject>.+?) {_MUST} (?P<state>.+)(?<! in order),? (?P<link>in order to|to) (?P<thing>[a-z].*)"
)
_PLAIN_MUST = re.compile(rf"(?i)(?P<subject>.+?) {_MUST}:? (?P<state>.+)")
_HAVE_TO_BE = re.compile(r"\b(?:has|have|needs?) to be\b")
_SHARED_MUST = re.compile(r"(\bmust (?:be|have|hold|own|live) [^,;]+? and) (?=(?:hold|own|live|reside|work|earn) )")
_NEEDS = re.compile(
    r"(?i)(?P<subject>.+?) (?:needs?|requires?) (?P<had>(?!to )(?:(?! if | when ).)+?)"
    r" (?:in order )?to (?P<thing>[a-z].*)"
)
_REQUIRED = re.compile(
    r"(?i)(?P<had>.+?) (?:(?:is|are) (?:also |always )?|(?=required$))"
    r"(?:required|needed|mandatory|compulsory|a (?:requirement|prerequisite))"
    r"(?: (?P<link>to|in order to|for|of) (?P<thing>.+))?"
)
_REQUIRES = re.compile(r"(?i)(?!an? )(?P<thing>(?:\w+ ){0,3}\w+) requires (?P<had>.+)")
_LIMIT = re.compile(
    r"(?i)(?:the |(?:there is )?an? )?(?P<end>minimum|maximum|upper|lower) (?P<figure>[\w -]+?)(?: limit| requirement)?"
    r"(?: (?:for|to) (?P<thing>.+?))?(?: is| of|:) (?P<value>\W?\d.*?)(?: applies| is required)?"
)
_RESTRICTED = re.compile(
    r"(?i)(?P<thing>.+?) (?:is|are) (?:(?:strictly )?(?:restricted|limited|confined) to|reserved (?:exclusively )?for"
    r"|(?:only|exclusively) (?:(?:open|available|offered|payable|given) (?:to|for)|for)"
    r"|(?:open|available|offered|payable|given) (?:only|exclusively) (?:to|for)|(?P<last>for|open to|available to)) "
    r"(?P<who>.+?)(?(last) only)"
)
# What follows "must" is a state that one is in or not, if it starts with one of these. Any other verb gives a duty.
_STATES = frozenset("be have hold own possess live reside earn weigh".split())
_TAKE_TO = frozenset(
    "able agree allowed entitled eligible willing ready prepared intend plan promise undertake".split()
)


def requirement_frame(text: str) -> Frame | None:
    """Returns the frame of a sentence that gives a requirement, or may. `text` has no full stop."""
    if found := _BUT_ONLY_IF.fullmatch(text):  # It grants its thing as well as limiting it.
        return Frame((found["granted"],), (Requirement(found["granted"], (found["condition"],)),))
    explicit = _only(text) or _not_without(text) or _in_order_to(text)
    if explicit is not None:
        return Frame((), (explicit,))
    if _NOT_UNLESS.fullmatch(text):  # It limits any rule that grants the thing, and is a plain denial besides.
        return Frame((text,), (Override(may_add=True),))
    if found := _RESTRICTED.fullmatch(text):
        is_plain = "only" not in text.lower().split() and "exclusively" not in text.lower().split()
        is_plain = is_plain and (is_sentence(text) or not re.search(r"\b(?:who|whose)\b", found["who"]))
        restriction = OnlyThose(f"{capitalised(found['who'])} {PLACEHOLDER}", found["thing"], is_implied=is_plain)
        return Frame((text,) if is_plain else (), (restriction,))
    implied = [*_musts(_CANNOT_EXCEED.sub("must not", text)), *_required(text)]
    if not implied:
        return None
    if re.match(r"(?i)the m(?:in|ax)imum [\w -]+? (?:for \w+ing|to) ", text) and not is_sentence(text):
        return Frame((), (implied[0],))
    # In "must be 18 and live here", the second verb is as much required as the first.
    if _HAVE_TO_BE.search(text) and not is_sentence(text):
        text = _HAVE_TO_BE.sub("must be", text)
    return Frame((_SHARED_MUST.sub(r"\1 must ", text),), tuple(implied))


def _only(text: str) -> Provision | None:
    if found := _ONLY_IF_FIRST.fullmatch(text):
        return Requirement(f"{found['subject']} {found['modal']} {found['verb']}", (found["condition"],))
    if (found := _ONLY_THOSE.fullmatch(text)) and not _OWN_CLAUSE.search(found["sufficient"]):
        return OnlyThose(capitalised(found["sufficient"]))
    if (found := _ONLY_BY.fullmatch(text)) and not is_sentence(text):
        return _only_by(found)
    if found := _ONLY_IF.fullmatch(text):
        return Requirement(found["granted"], (found["condition"],))
    found = _ONLY_BEFORE_IF.fullmatch(text)
    if found and (re.search(rf"(?i)\b{_MODAL}$", found["start"]) or _is_verb(found["verb"].split()[0])):
        return Requirement(f"{found['start']} {found['verb']}", (found["condition"],))
    return None


def _only_by(found: re.Match[str]) -> Provision | None:
    """Takes "Costs may be claimed only by staff" as "Only staff may claim costs"."""
    verbs, thing = inflection.lemmas(found["verb"]).get("verb"), found["thing"]
    if not verbs or _OWN_CLAUSE.search(found["who"]):
        return None
    is_ordinary = bool(inflection.lemmas(thing.split()[0].lower())) or thing.startswith(("The ", "A ", "An "))
    thing = thing[0].lower() + thing[1:] if is_ordinary else thing
    return OnlyThose(capitalised(f"{found['who']} {found['modal']} {verbs[0]} {thing}"))


def _not_without(text: str) -> Provision | None:
    """Returns the requirement of "Nobody may enter without a pass", or of "Guests cannot swim until they have paid"."""
    if found := _NOBODY_WITHOUT.fullmatch(text):
        subject = f"Any {found['kind']}" if found["kind"] else "Anyone"
        return Requirement(f"{subject} {found['modal']} {found['verb']}", _having(found["had"]))
    if (found := _NOT_UNTIL.fullmatch(text)) and not _OWN_CLAUSE.search(text):
        conditions = (found["condition"],) if found["condition"] else _having(found["had"])
        return Requirement(f"{found['subject']} {found['modal'] or 'can'} {found['verb']}", conditions)
    return None


def _is_verb(word: str) -> bool:
    return "verb" in inflection.lemmas(word.lower()) and "noun" not in inflection.lemmas(word.lower())


def _in_order_to(text: str) -> Provision | None:
    """Returns the requirement of "To vote, you must ...", or of "You must ... to qualify"."""
    if (needs := _NEEDS.fullmatch(text)) and not is_sentence(text):
        return Requirement(f"{needs['subject']} can {needs['thing']}", _having(needs["had"]), is_infinitive=True)
    if needs := _TO_FIRST_NEEDS.fullmatch(text):
        return Requirement(f"{needs['subject']} can {needs['thing']}", _having(needs["had"]), is_infinitive=True)
    found = _TO_FIRST.fullmatch(text)
    if found is None:
        found = _TO_LAST.fullmatch(text)
        # "Must agree to pay" is a plain duty, and the grammar reads it as one.
        if found is None or (is_sentence(text) and not re.match(r"qualify|be (?:eligible|entitled)", found["thing"])):
            return None
    return Requirement(f"{found['subject']} can {found['thing']}", _as_conditions(found["state"]), is_infinitive=True)


def _musts(text: str) -> list[Requirement]:
    found: list[Requirement] = []
    if (last := _TO_LAST.fullmatch(text)) and last["state"].split()[-1].lower() not in _TAKE_TO:
        found.append(_implied(last["subject"], _as_conditions(last["state"]), last["thing"]))
    if needs := _NEEDS.fullmatch(text):
        found.append(_implied(needs["subject"], _having(needs["had"]), needs["thing"]))
    if plain := _PLAIN_MUST.fullmatch(text):
        verb = plain["state"].lower().removeprefix("not ").strip("[•: ").split()[0]
        subject, conditions = plain["subject"], _as_conditions(plain["state"])
        if owned := _OF_ITS_PART.fullmatch(subject):  # "A claim's amount must ..." is required of the claim.
            its = [one.removeprefix("it ") for one in conditions if one.startswith("it ")]
            subject = owned["owner"]
            conditions = tuple(f"{own} {owned['part']} {state}" for own in ("its", "their") for state in its)
        is_duty = verb not in _STATES and not _COMPARING.match(plain["state"])
        found.append(Requirement(f"{subject} {PLACEHOLDER}", conditions, is_implied=True, is_duty=is_duty))
    return found


def _required(text: str) -> list[Requirement]:
    if found := _LIMIT.fullmatch(text):
        bound = "at least" if found["end"].lower() in ("minimum", "lower") else "at most"
        return _of_thing_or_kind((f"their {found['figure']} is {bound} {found['value']}",), found["thing"])
    if (found := _REQUIRED.fullmatch(text)) and not _OWN_CLAUSE.search(text):
        had = found["had"][0].lower() + found["had"][1:]
        return _of_thing_or_kind(_having(had), found["thing"])
    if found := _REQUIRES.fullmatch(text):
        return [_implied("Things", _having(found["had"]), found["thing"])]
    return []


def _of_thing_or_kind(conditions: tuple[str, ...], words: str | None) -> list[Requirement]:
    """What is required "for parking" is required of everyone who would park, and "for vans" of vans."""
    if not words:
        return [_implied("Things", conditions, "")]
    return [_implied("Things", conditions, words), _implied(capitalised(words), conditions, "")]


def _implied(subject: str, conditions: tuple[str, ...], thing: str) -> Requirement:
    return Requirement(f"{subject} {PLACEHOLDER}", conditions, thing, is_implied=True)


def _having(had: str) -> tuple[str, ...]:
    return f"they have {had}", f"you have {had}", f"it has {had}"


def _as_conditions(state: str) -> tuple[str, ...]:
    """Returns what follows "must" as a condition, with "they" and then with "it" for its subject."""
    plural = re.sub(r"(?:^|(?<=and )|(?<=or )|(?<=, )|(?<=• ))(?:must )?(not )?be\b", _as_are, state)
    plural = re.sub(r"(?:^|(?<=and )|(?<=• ))(?:must )?not (?=have |\w+ )", "do not ", plural)
    plural = re.sub(r"\bdo not have (?=\w+(?:ed|en)\b|paid\b)", "have not ", plural.replace(" and must ", " and "))
    verb, _, rest = plural.partition(" ")
    singular = {"are": "is", "have": "has", "do": "does"}.get(verb) or inflection.conjugate(verb, VerbForm.THIRD)
    own = "you" if re.search(r"\byour?\b", state) else "they"
    conditions = [f"{own} {plural}", f"you {plural}", f"it {singular} {rest}"]
    if verb.isalpha() and verb not in {*_STATES, "are", "do"} and " and " not in state and " or " not in state:
        done = (
            f"have {inflection.conjugate(verb, VerbForm.PARTICIPLE)} {rest}".strip()
        )  # A duty is met once it is done.
        conditions[:0] = [f"they {plural} or they {done}", f"you {plural} or you {done}"]
    return tuple(dict.fromkeys(conditions))


def _as_are(found: re.Match[str]) -> str:
    return "are not" if found[1] else "are"
