"""Rewords what the grammar would else take into a predicate's name: "even if", a second "unless", slashes."""

import re
from collections.abc import Sequence
from functools import cached_property

from sorites.english.frames.groups import NAMES
from sorites.english.lexicon import inflection, words
from sorites.english.lexicon.quantities import DAY_NAMES
from sorites.english.splitting import is_sentence

_CONCEDING = (
    r"(?:even (?:if|when|where|though)|(?:regardless|irrespective) of whether|whether or not"
    r"|no matter (?:whether|where|what|how|who|when|which)|(?<=, )however(?= \w+ (?:they|it|you|their|its|your) ))"
)
_CONCESSION_LAST = re.compile(rf"(?i),? {_CONCEDING} .+?(?=,? (?:unless|provided|as long as|except|but) |, if |\.?$)")
_CONCESSION_FIRST = re.compile(rf"(?i)^{_CONCEDING} [^,]+, (?=[^,]+$)")
_REGARDLESS = r"(?:(?:regardless|irrespective) of|whatever (?=their|its|your|the ))"
# A noun phrase that says which figure or trait makes no difference. One with a digit may cite a rule.
_TRAIT = r" ?(?!this\b|that\b|the (?:above|fore|prev|prec)|any\b|anything\b|other\b)[a-z' -]+?"
_TRAIT_LAST = re.compile(rf"(?i),? {_REGARDLESS}{_TRAIT}(?=,? (?:unless|provided|if|except|but) |\.?$)")
_TRAIT_FIRST = re.compile(rf"(?i)^{_REGARDLESS}{_TRAIT}, (?=[^,]+$)")
_RANK_IS = r"\b((?:rank|ranking|position|place|placing|seed|seeding) is) (\d+)(?:st|nd|rd|th)? or"
_PLAINER = (
    (re.compile(rf"{_RANK_IS} better\b"), r"\1 at most \2"),
    (re.compile(rf"{_RANK_IS} worse\b"), r"\1 at least \2"),
    (re.compile(r"\b(got \w+ed|became (?:an? )?\w+) (?:earlier )?this (?:morning|afternoon|evening)(?=\.?$)"), r"\1"),
    (re.compile(r"\b(is an? [\w -]+), not (an? [\w -]+\.?)$"), r"\1 and is not \2"),
    (re.compile(r"\b((?:has|have) no [\w-]+(?: [\w-]+)?) at all\b"), r"\1"),
    (re.compile(r" \(([a-z][\w -]+) (?:excepted|excluded|not included)\)(?=\.?$)"), r", except \1"),
    (re.compile(r'\b((?:is|are|as) (?:an? )?)"([a-z][a-z -]*)"(?= (?:of|for|in|to|with) an? | if | when )'), r"\1\2"),
    (re.compile(r" in any (?:capacity|role|amount|quantity)\b(?! of| that| which| other)"), ""),
    (re.compile(r"\b(the [a-z-]+) (?:in question|at issue|concerned(?! with| about| by| that| in))\b"), r"\1"),
    (re.compile(r"(?i)^((?:in (?:lieu|place)|instead) of [^,]+), ([^,]+?)\.?$"), r"\2 \1."),
    (re.compile(rf"^({NAMES} are) (?:the only|all the) ([a-z-]+s)\.?$"), r"\1 \2."),
    (re.compile(rf"^({NAMES})( are [a-z -]+, and [^,]+) (?:all|each|both) of them\.?$"), r"\1\2 \1."),
    (re.compile(rf"^({NAMES} are [a-z -]+), and each(?: of them)? has "), r"\1 and have "),
    (re.compile(r"\bmust (?:in addition|additionally|furthermore|further|likewise)\b"), "must also"),
    (re.compile(r"(?i) \(see (?:also )?[^()]+\)"), ""),
    (
        re.compile(
            r"(?i)^(?:apart from|aside from|except for|other than|with the exception of) ([^,]+), "
            r"((?:all|every|each) [^,]+?)\.?$"
        ),
        r"\2, except \1.",
    ),
    (re.compile(r", (?:including|even) those who [^,]+,"), ""),
    (re.compile(r"(?<=\w) rather than (?=an? |the )"), " instead of "),
    (re.compile(r"(?i)^not only ([^,]+?),? but also "), r"\1 and "),
    (re.compile(r"(?<=, )(?:save for|with the exception of) "), "except "),
    (
        re.compile(r"\b(has|have) not (?:yet )?reached (?:their|his|her|your) (\d+)(?:st|nd|rd|th) birthday"),
        r"\1 not turned \2",
    ),
    (re.compile(r"\b(has|have) (?:reached|had) (?:their|his|her|your) (\d+)(?:st|nd|rd|th) birthday"), r"\1 turned \2"),
)
_EXCEPTING = r"(?:unless|except (?:if|when|where))"
_EXCEPTED_TWICE = re.compile(
    rf"(?i)(?P<rule>.+?),? {_EXCEPTING} (?P<first>[^;]+?)(?<! and)(?<! or), {_EXCEPTING} (?P<second>[^,;]+?)\.?"
)
# In "Staff can park, but not interns", the last noun is neither a verb nor an object.
_BUT_NOT_THOSE = re.compile(
    r"(?P<before>[\w-]+),? but not (?P<who>(?:(?!to |for |with |by )[a-z-]+ )?(?P<noun>[a-z]+))\.?$"
)
_THOSE_TOO = re.compile(
    r"(?P<who>Staff|[A-Z][a-z]+s) (?P<rest>(?:get|can|may|must) [^,]+), and (?P<more>[a-z]+) too\.?"
)
_LEAVING_OUT = r"(?:except(?! if| when| where)(?: for)?|excluding|other than|apart from)"
_KINDS_EXCEPTED_TWICE = re.compile(
    rf"(?i)(?P<rule>.+?),? {_LEAVING_OUT} (?P<first>[^,]+?)(?<! and)"
    rf",? \(?(?:{_LEAVING_OUT}|but not) (?P<second>[^,]+?)\)?\.?"
)
_DAYS = tuple(map(str.title, DAY_NAMES))
_DAY_RANGE = re.compile(
    rf"(?:on |from )?(?P<first>{'|'.join(_DAYS)})(?: to | through |[-–])(?P<last>{'|'.join(_DAYS)})"
)
_SLASHED = re.compile(r"(?<![\w/.:-])[A-Za-z][a-z-]+(?:/[A-Za-z][a-z-]+)+(?![\w/]|\.\w)")
_SLASHED_NAMES = re.compile(r"(?<![\w/.:-])[A-Za-z]{2,}(?:/[A-Z][A-Za-z]+)+(?![\w/]|\.\w)")
_PRONOUNS = frozenset({"he/she", "she/he", "his/her", "her/his", "and/or"})
_UNITS = frozenset("day hour min minute month night sec second week year".split())


def without_concession(text: str) -> str:
    """Returns the sentence less any "even if" clause, which says that its condition makes no difference."""
    text = _CONCESSION_LAST.sub("", _CONCESSION_FIRST.sub("", text))
    if not re.search(r"(?i)\b(?:rule|section|clause|polic|provision|restriction|ban|requirement)", text):
        text = _TRAIT_LAST.sub("", _TRAIT_FIRST.sub("", text))
    return capitalised(text)


def in_plainer_words(text: str) -> str:
    """Returns the sentence with each phrase that has a sure equivalent in the grammar put in those words."""
    for wording, plainer in _PLAINER:
        if wording.search(text):
            text = capitalised(wording.sub(plainer, text))
    if text.startswith("Even ") and not text.startswith("Even so") and any(map(_is_of_people, text.split()[1:3])):
        text = capitalised(text.removeprefix("Even "))
    if (found := _THOSE_TOO.fullmatch(text)) and _is_of_people(found["more"]):
        text = f"{found['who']} or {found['more']} {found['rest']}."
    found = _BUT_NOT_THOSE.search(text)
    if found and _is_of_people(found["noun"]) and not _is_of_people(found["before"]):
        return f"{text[: found.end('before')]}, except {found['who']}."
    return text


def _is_of_people(word: str) -> bool:
    plural = inflection.plural_noun(word.lower()) if word.isalpha() else None
    return plural is not None and plural.key != word and words.may_be_person(plural.key)


def with_days_listed(text: str) -> str:
    """Returns the sentence with each day of a condition's "Monday to Friday" named."""
    found = _DAY_RANGE.search(text)
    if found is None or not re.search(r"(?i)\b(?:if|when|unless|who|that|which)\b[^,]*$", text[: found.start()]):
        return text
    first, last = _DAYS.index(found["first"]), _DAYS.index(found["last"])
    days = [_DAYS[(first + step) % 7] for step in range((last - first) % 7 + 1)]
    listed = f"{text[: found.start()]}on {' or '.join(days)}{text[found.end() :]}"
    return listed if is_sentence(listed) else text


def with_second_exception(text: str) -> tuple[str, ...]:
    """Returns "A unless B, unless C" as two rules, since C is an exception to the exception."""
    if found := _KINDS_EXCEPTED_TWICE.fullmatch(text):
        return f"{found['rule']}, except {found['first']}.", f"{found['rule']} if they are {found['second']}."
    found = _EXCEPTED_TWICE.fullmatch(text)
    if found is None:
        return (text,)
    return f"{found['rule']} unless {found['first']}.", f"{found['rule']}, provided that {found['second']}."


def without_need_not(text: str) -> str:
    """Returns "need not pay" as "do not need to pay", with "does" if the subject asks for that."""
    if " need not " not in text:
        return text
    wordings = [text.replace(" need not ", f" {do} not need to ") for do in ("do", "does")]
    return next(filter(is_sentence, wordings), text)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class Slashes:
    """Reads "parents/guardians" as "parents or guardians", unless some sentence shows it to be one word."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    def opened(self, text: str) -> str:
        text = _SLASHED.sub(lambda found: found[0] if found[0].lower() in self._whole else _opened(found), text)
        return _SLASHED_NAMES.sub(self._of_names, text)

    def _of_names(self, found: re.Match[str]) -> str:
        """Opens "Kent/Essex" if no other sentence has it, and one of its parts stands alone somewhere."""
        parts = found[0].split("/")
        alone = re.compile(rf"(?<![\w/])(?:{'|'.join(part.removesuffix('s') for part in parts)})s?(?![\w/])")
        is_once = sum(found[0] in text for text in self._texts) == 1
        if not is_once or not any(map(alone.search, self._texts)):
            return found[0]
        opened = " or ".join(parts)
        return opened if found.start() == 0 or is_sentence(found.string.replace(found[0], opened)) else found[0]

    @cached_property
    def _whole(self) -> set[str]:
        """The compounds that stand where "or" cannot, as in "L1 has input/output errors"."""
        whole: set[str] = set()
        for text in self._texts:
            if "/" in text and is_sentence(text) and not is_sentence(_SLASHED.sub(_opened, text)):
                whole.update(compound.lower() for compound in _SLASHED.findall(text))
        return whole


def _opened(found: re.Match[str]) -> str:
    if found[0].lower() == "and/or":
        return "or"
    parts = found[0].split("/")
    lasts = (part.lower().rpartition("-")[2] for part in parts)
    are_words = all((inflection.lemmas(last) or _is_of_people(last)) and len(last) > 2 for last in lasts)
    are_words = are_words or all(words.may_be_person(part.lower().removesuffix("s")) for part in parts)
    is_rate = parts[-1].lower() in _UNITS
    if found[0].lower() in _PRONOUNS or (are_words and not is_rate and not any(one[0].isupper() for one in parts[1:])):
        return " or ".join(parts)
    if are_words and not is_rate and found.start() == 0:  # "Parents/Guardians can ..."
        return " or ".join([parts[0], *map(str.lower, parts[1:])])
    return found[0]
