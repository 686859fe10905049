"""Cuts a sentence into words, and drops those that change nothing in classical logic."""

import re
from typing import NamedTuple, Self

from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.lexicon.words import CLASSES, FUNCTION_WORDS, NEVER_NAMES, REFUSED
from sorites.logic import Variable
from sorites.logic.first_order import Proposition

Words = tuple[str, ...]
Meanings = set[Proposition]

NOT_BOTH, OR_BOTH = "<not both>", "<or both>"
THEY = Variable("X")  # It is the variable of a sentence's subject, and so is what a pronoun stands for.
SUBJECT_PRONOUNS = frozenset({"he", "she", "it", "they"})
COPULAS = frozenset({"is", "are", "be", "being"})
AUXILIARIES = COPULAS | CLASSES["MODAL"] | {"do", "does", "did", "was", "were"}
PREPOSITIONS = CLASSES["PREP"] | {"of"}
QUANTIFIERS = CLASSES["EVERYONE"] | CLASSES["ANYONE"] | CLASSES["SOMEONE"] | CLASSES["NOBODY"]
ANY_AS_SOME = {word: word.replace("any", "some") for word in ("any", *CLASSES["ANYONE"])}
_LOGICAL = (FUNCTION_WORDS - PREPOSITIONS - CLASSES["OWN"] - CLASSES["SELF"] - {"a", "an", "the", "'s"}) | {
    *REFUSED,
    *(",", ";", ":", NOT_BOTH, OR_BOTH),
    *"necessarily necessary sufficient implies equivalent provided known exist exists".split(),
}
# Inside a phrase that is kept whole, these bind nothing.
_LOGICAL -= {"others", "multiple", "various", "together", "before", "after", "frequently", "tend", "tends"}
_OPENER = re.compile(
    r"(?i)(?:(?:(?:first|second|third|fourth|fifth)(?: premise| of all)?|to (?:begin|start) with|moreover|next|now|plus"
    r"|finally|furthermore|besides|therefore|hence|thus|so|necessarily|in consequence|consequently) ?[,:] ?"
    r"|(?:it follows|(?:all )?this entails|we may conclude|from this follows)(?: that |: ))+"
)
_REWORDINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"(?i)\bcan(?:not|'t)\b": "can not",
        r"(?i)\bwon't\b": "will not",
        r"(?i)n't\b": " not",
        r"(?i)\bit is (rain|snow)ing\b": r"it \1s",
        r"(?i)\bit is not (rain|snow)ing\b": r"it does not \1",
        r"(?i)^is it (rain|snow)ing\b": r"does it \1",
        r"(?i)\bno one\b": "nobody",
        r",? (?:but not both|\(but not both\))": f" {NOT_BOTH}",
        r",? (?:(?:or both|but not necessarily both)(?=,|$)|\(or both\))": f" {OR_BOTH}",
        r" and, in addition,": ", and",
        r", (?:at|in) the same time,|, (?:too|either)$|(?<!not) (?:also|however|always)\b": "",
        r"\bnone of (?:this|these):": "not",
        r"\bat least one of (?:this|these):": "either",
        r"\bboth:": "both",
        r"\bthat person\b": "she",
        r"\bat least one (?:person|people)\b": "someone",
        r"\bat least one\b": "some",
        r"(?i)^it can be concluded that (.+) once knowing that (.+)": r"if \2, then \1",
    }.items()
]
_LONGEST_LINKED = 600  # characters; a longer sentence is refused anyway, and would make the pattern slow
_GERUND_LINK = re.compile(r"(.+ being .+) (?:(impl(?:y|ies) that)|(?:is|are) equivalent to) (.+)")
_EXCLUSIVE = re.compile(r"(?<=, )([a-z]+ing)\b([^,]*?) and ([a-z]+ing)\b([^,]*) are mutually exclusive$")
_WORD = re.compile(rf"{NOT_BOTH}|{OR_BOTH}|[,;:]|[^\s,;:]+")


class Conventions(NamedTuple):
    """How a benchmark means its English, where that is not how Sorites takes it."""

    is_either_exclusive: bool = False
    is_negation_narrow: bool = False  # "Not A and B" denies only A, and so does "not A or B".
    ignores_modals: bool = False  # "Can swim" and "will swim" both mean "swims".
    ignores_unstated_kinds: bool = False  # "Every sheep" means "everything" if nothing is said to be a sheep.


class Worded(str):
    """A name or a predicate. It is equal to any other with the same key, and keeps the words that it is shown in."""

    text: str

    @classmethod
    def of(cls, key: str, text: str) -> Self:
        worded = cls(key)
        worded.text = text
        return worded


def words_of(sentence: str) -> Words:
    """The first word keeps its capital unless it is a function word, since it may be a name."""
    text = " ".join(sentence.replace("’", "'").split()).rstrip(".?! ")
    if opener := _OPENER.match(text):
        text = text[opener.end() :]
    for pattern, replacement in _REWORDINGS:
        text = pattern.sub(replacement, text)
    if len(text) < _LONGEST_LINKED:
        text = _EXCLUSIVE.sub(_as_exclusion, text)
    if len(text) < _LONGEST_LINKED and (linked := _GERUND_LINK.fullmatch(text)):
        text = _with_finite_verbs(linked[1], linked[3], is_one_way=bool(linked[2]))
    first, *rest = _WORD.findall(text) or [""]
    is_name = first in ("May", "Will") and not sentence.rstrip().endswith("?")
    is_plain = first.lower() in FUNCTION_WORDS | _LOGICAL | NEVER_NAMES and not is_name
    return (first.lower() if is_plain else first, *(one.lower() if one.lower() in NEVER_NAMES else one for one in rest))


def _as_exclusion(found: re.Match[str]) -> str:
    """Rewords "swimming and riding a horse are mutually exclusive", which is said of someone just named."""
    lemmas = (inflection.lemmas(found[place]).get("verb") for place in (1, 3))
    first, second = (inflection.conjugate(min(one), VerbForm.THIRD) if one else None for one in lemmas)
    return f"it is false that she {first}{found[2]} and she {second}{found[4]}" if first and second else found[0]


def _with_finite_verbs(left: str, right: str, is_one_way: bool) -> str:
    """Rewords "Ann being tall implies that ..." and "Someone being tall is equivalent to being rich"."""
    left, right = (re.sub(r"^being ", "she is ", side).replace(" being ", " is ") for side in (left, right))
    return f"if {left}, then {right}" if is_one_way else f"{left} if and only if {right}"


def is_logical(word: str) -> bool:
    """Returns whether a word would lose its force inside a predicate or a name."""
    return word in _LOGICAL


def after(words: Words, *starts: str) -> Words | None:
    """Returns what follows the first of the phrases `starts` that `words` begin with, if anything does."""
    for start in map(str.split, starts):
        if list(words[: len(start)]) == start and len(words) > len(start):
            return words[len(start) :]
    return None


def around(words: Words, *middles: str) -> list[tuple[Words, Words]]:
    """Returns each way to part `words` at one of the phrases `middles`. A comma before the phrase is dropped."""
    return [
        (without_comma(words[:place]), rest)
        for middle in middles
        for place in range(1, len(words))
        if words[place] == middle.partition(" ")[0] and (rest := after(words[place:], middle))
    ]


def without_comma(words: Words) -> Words:
    return words[:-1] if words[-1:] == (",",) else words
