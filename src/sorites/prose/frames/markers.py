"""Finds where a conditional sentence divides into its condition and its main clause."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sorites.prose import words
from sorites.prose.clauses import clause_of
from sorites.prose.phrasing import starts_with_participle
from sorites.prose.words import LIST, bare

PROVIDED = (
    r"(?:(?:for )?(?:as|so) long as|provid(?:ed|ing) that|provid(?:ed|ing)(?= (?:you|your|the|they|it)\b)"
    r"|(?<=, )provided|on condition that)"
)
IF = rf"(?:if|{PROVIDED}|in cases where|to the extent(?: that)?)"
WHEN = r"(?:whenever|when|once|where|as soon as|for any \w+ in which)"
UNLESS = r"(?:unless|(?:except|other than|but not|though not) (?:if|when|where))"

_IS_WHETHER = re.compile(r"(?i)\b(?:check|see|ask|know|find out|decide|determine|as|even|(?:tell|ask) you|confirm)$")
# After these, "when" and "where" say what is told, or which place is meant.
_TELLS = re.compile(r"(?i)\b(?:know|us|you|out|about|on|of|say|says|explains?|shows?|place|area|country|from|and)$")
_RULE_LIKE = re.compile(r"(?i)\b(?:can|cannot|may|must|will|need|should|stop|eligible|entitled|qualify|get)\b")
_MAIN_CLAUSE = re.compile(
    r"(?<!\band)(?<!\bor)(?<!\bbut)(?<!\bthat) "
    r"(?=(?:you|they|we|it) (?:can|cannot|may|might|will|must|could|should|need)\b)"
)


class Trailing(NamedTuple):
    main: str
    word: str  # such as "if", in lower case; all that mean "unless" are that
    condition: str


def is_rule_like(main: str) -> bool:
    """Returns whether a main clause rules on something, so that a "when" beside it is a condition and not a time."""
    return _RULE_LIKE.search(main) is not None


def trailing(text: str) -> Trailing | None:
    blank = words.masked(text)
    for markers in (rf"{UNLESS}|{IF}", rf"{WHEN}|because(?= {LIST})|while|(?<=only )after"):
        found = re.search(rf"(?i),? (?:for example,? )?(?P<word>{markers})[:,]? ", blank)
        if found is None:
            continue
        main, word, rest = text[: found.start()], found["word"].lower(), text[found.end() :]
        if word == "if" and _IS_WHETHER.search(main):
            return None
        is_clause = LIST in rest or clause_of(rest) is not None or starts_with_participle(rest)
        if not re.fullmatch(rf"{UNLESS}|{IF}", word) and (not is_clause or _TELLS.search(main)):
            return None
        return Trailing(main, "unless" if re.fullmatch(UNLESS, word) else word, rest)
    return None


def leading(text: str, is_main: Callable[[str], bool]) -> tuple[str, str] | None:
    """Parts what follows a leading "if" into its condition and the main clause, which `is_main` may also show."""
    blank = words.masked(text)
    for comma in re.finditer(r",(?: then)? | then ", blank):
        condition, rest = text[: comma.start()], text[comma.end() :]
        if not rest.split() or bare(rest.split()[0]) in ("and", "or", "but") or not _is_clause(condition):
            continue
        if re.search(r", (?:then )?you (?:can|may|will|must)\b", blank[comma.end() :]):
            continue
        clause = clause_of(rest)
        if is_main(rest) or (clause and not re.search(r",|\b(?:and|or(?! more))\b", words.masked(clause.subject))):
            return condition, rest
    found = next((one for one in _MAIN_CLAUSE.finditer(blank) if clause_of(text[: one.start()])), None)
    return found and (text[: found.start()], text[found.end() :])


def _is_clause(text: str) -> bool:
    """Returns False for the "working out who lives there" of "when working out ...", which has no subject."""
    first, second, *_ = [*text.split(), "", ""]
    return clause_of(text) is not None and not (first.endswith("ing") and second in words.DETERMINERS | {"out"})
