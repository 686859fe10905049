"""Turns a sentence into tokens: scanner.py cuts it up, tagging.py tags each part, and objections.py may refuse one."""

import re
from itertools import pairwise

from sorites.document.paragraphs import ITEM, OPEN
from sorites.english.lexicon import numbering, words
from sorites.english.parse.objections import check_words, objection
from sorites.english.parse.parts import Part
from sorites.english.parse.scanner import scan
from sorites.english.parse.tagging import Tags, Token, classify, figure_tags

__all__ = ["Tags", "Token", "objection", "tokenise"]

_ANOTHER = re.compile(r"\b(another|other|second|different)\b")
_ONE_AS_ARTICLE = frozenset({("ONE", 0), ('"one"', 0)})
_MODIFIER = frozenset({("MODIFIER", 0)})
_IDENTIFIER = frozenset({("NUMBER", 0)})
_NUMERAL = frozenset({("NUMERAL", 0)})
_OR_LATER = re.compile(r" (?:or|and) (?:later|newer|earlier)\b(?! than)")
_OR_HIGHER = re.compile(r" (?:or|and) (?:later|newer|earlier|older|higher|lower|greater|above|below|up)\b(?! than)")
_GOES_ON = re.compile(r"\+| (?:or|and) [a-z]| (?:to|through) \d")
_OVERNIGHT = frozenset({("OVERNIGHT", 0)})
_ENDS = frozenset("after at before by earlier later no not on or prior than to".split())
_SPEAKER = frozenset({('"i"', 0)})
_BESIDE_SPEAKER = words.CLASSES["MODAL"] | {"am", "did", "do", "have"}
_PREPOSITION = frozenset({("PREP", 0)})


def tokenise(sentence: str, grammar_words: frozenset[str]) -> list[Token]:
    """Returns the tokens of `sentence`. `grammar_words` are the words that the grammar quotes.

    Raises TroubleError at a word that carries logic which the grammar does not read.
    """
    parts = scan(sentence)
    ignore_capitals = sentence.isupper() or _is_title_case(parts)
    tokens: list[Token] = []
    has_times = False
    for part in parts:
        if part.figure:
            tokens.append(_figure_token(part, sentence))
            has_times = has_times or part.figure == "CLOCK"
            continue
        text = part.text
        if ignore_capitals and _is_plain_word(text):
            text = text.lower()
        word = _as_word(text)
        starts_sentence = not tokens or tokens[-1].text in (OPEN, ITEM)
        proper, tags = classify(text, word, starts_sentence, word in grammar_words)
        token = Token(text, part.offset, word, proper, tags)
        if tokens:
            token = _in_context(token, tokens[-1].word)
        tokens.append(token)
    _mark_speaker(tokens)
    check_words(tokens)
    if has_times:
        _mark_nights(tokens)
    return tokens


def _is_title_case(parts: list[Part]) -> bool:
    """Returns whether Every Word Has A Capital, even a function word, so that capitals mark no names."""
    texts = [part.text for part in parts if part.text[0].isalpha() and not part.figure and part.text != "not"]
    return all(text[0].isupper() for text in texts) and any(text.lower() in words.FUNCTION_WORDS for text in texts[1:])


def _is_plain_word(text: str) -> bool:
    """Returns whether `text` is a word, and not an identifier or a letter that stands for a variable."""
    if len(text) == 1:
        return text == "A"
    return text.replace("-", "").replace("'", "").isalpha()


def _as_word(text: str) -> str:
    """Returns `text` in lower case, without quotation marks or the full stops of an abbreviation."""
    word = text.strip('"`')
    if text.endswith("."):
        word = word.replace(".", "")
    return word.casefold()


def _figure_token(part: Part, sentence: str) -> Token:
    tags = figure_tags(part)
    if part.text.lower() == "one" and _ANOTHER.search(sentence[part.offset :]):
        tags = _ONE_AS_ARTICLE  # as in "If one person manages another"
    elif part.figure == "NUMERAL" and _is_had(part, sentence):
        tags = _NUMERAL
    elif "." in part.text and _is_label(part, sentence):
        tags = _IDENTIFIER
    elif part.figure == "NUMERAL" and ("YEAR", 0) not in tags and _is_limit(part, sentence):
        tags = _NUMERAL  # The 3.9 of "Python 3.9 or later" is no part of a name.
    return Token(part.text, part.offset, part.text.casefold(), False, tags, part.values)


def _is_had(part: Part, sentence: str) -> bool:
    """Returns whether `part` is the figure of "has version 2.10" or "has postcode 01234", and so no part of a name."""
    before = sentence[: part.offset].split()[-2:]
    return (
        len(before) == 2
        and before[0] in ("has", "have")
        and before[1].islower()
        and bool(numbering.dimension_of(before[1]))
    )


def _is_limit(part: Part, sentence: str) -> bool:
    """Returns whether the words after a number make it the first or the last of a series."""
    following = _OR_HIGHER if "." in part.text else _OR_LATER
    return following.match(sentence, part.offset + len(part.text)) is not None


def _is_label(part: Part, sentence: str) -> bool:
    """Returns whether `part` only names something, as the 7.10 of "violates clause 7.10" does."""
    previous = "".join(sentence[: part.offset].casefold().split()[-1:])
    is_compared = _GOES_ON.match(sentence, part.offset + len(part.text)) is not None
    return part.figure == "NUMERAL" and previous in numbering.DOTTED_NOUNS and not is_compared


def _mark_speaker(tokens: list[Token]) -> None:
    """Retags the "I" of "Can I vote?" and "I can vote" as the pronoun alone. Elsewhere it may be a name."""
    if len(tokens) > 2 and tokens[1].text == "I" and tokens[0].word in _BESIDE_SPEAKER:
        tokens[1] = tokens[1]._replace(tags=_SPEAKER)
    elif len(tokens) > 2 and tokens[0].text == "I" and tokens[1].word in _BESIDE_SPEAKER:
        tokens[0] = tokens[0]._replace(tags=_SPEAKER)


def _mark_nights(tokens: list[Token]) -> None:
    """Retags the "and" of "after 22:00 and before 06:00", which joins the ends of one night and not two claims."""
    times = [position for position, token in enumerate(tokens) if token.can_be("CLOCK")]
    for first, second in pairwise(times):
        if tokens[first + 1].word not in ("and", "but") or not _ENDS.issuperset(_words(tokens[first + 2 : second])):
            continue
        sides = (_side(tokens[max(first - 3, 0) : first]), _side(tokens[first + 2 : second]))
        start, end = (tokens[position].values[0].amount for position in (first, second)[:: sides[0] or 1])
        if sides in ((1, -1), (-1, 1)) and start > end > 0:
            tokens[first + 1] = tokens[first + 1]._replace(tags=_OVERNIGHT)


def _words(tokens: list[Token]) -> set[str]:
    return {token.word for token in tokens}


def _side(tokens: list[Token]) -> int:
    """Returns 1 if the words before a time make it a start, -1 if they make it an end, and else 0."""
    said = _words(tokens)
    side = bool(said & {"after", "later"}) - bool(said & {"before", "earlier", "by", "prior"})
    is_denied = len(tokens) > 2 and tokens[-3].word in ("no", "not") and tokens[-1].word == "than"
    return -side if is_denied else side


def _in_context(token: Token, previous: str) -> Token:
    """Retags the few words whose class depends on the `previous` word."""
    if token.word == "only" and previous == "an":  # "an only child"
        return token._replace(tags=_MODIFIER)
    if token.word == "till" and previous in ("a", "the"):
        return token._replace(tags=classify("drawer", "drawer", False, False)[1])
    if token.word == "after" and previous.startswith(("look", "named")):
        return token._replace(tags=_PREPOSITION)
    if token.word in words.DOCUMENTS and previous in ("this", "these"):  # "this Policy" is not a name
        _, tags = classify(token.word, token.word, False, False)
        return token._replace(proper=False, tags=tags | {("DOCUMENT", 0)})
    return token
