"""Refuses a sentence at a word that carries logic which the grammar would otherwise take for part of a predicate."""

import re
from collections.abc import Sequence

from sorites.english.lexicon import inflection, quantities, words
from sorites.english.parse.reported import check_not_reported
from sorites.english.parse.tagging import Token
from sorites.english.trouble import TroubleError

_YEARLESS = words.Advice("a date needs its year", "Add the year, in four digits.")
_CARRIED_ON = words.Advice("it may carry on the conditions of the sentence before", "Repeat them, or drop this word.")
_RANKING = words.Advice("it compares or ranks things", "Name the one that is meant, or state the outcome.")

_MOST_FURTHER = 2
_MONTHS = frozenset(quantities.MONTH_NAMES)
_SAID_OF_RULES = re.compile(
    r"appl(y|ie)|overrid|overrul|repeal|supersed|subject$|waive|prevail|preced|amend|under$|force$|describ|defin"
    r"|mention|refer|meet|satisf"
)
_POINTING = ("this", "that", "these", "above", "below", "previous", "preceding", "following", "first", "last")
_AFTER_FACTOR = ("the", "that", "as", "what", *words.CLASSES["MORE"], *words.CLASSES["LESS"])  # "3 times the limit"
_STARTING_CONDITIONS = frozenset("if when whenever where unless provided once long who that which whose".split())


def check_words(tokens: Sequence[Token]) -> None:
    """Raises TroubleError at the first word that cannot be read where it stands. It names any later ones too."""
    found: list[tuple[Token, words.Advice]] = []
    for position, token in enumerate(tokens):
        advice = _against_any_token(tokens, position)
        if advice is None and not token.proper and not token.values:
            advice = _against_plain_word(tokens, position)
        if advice is not None:
            found.append((token, advice))
    if found:
        raise _all_objections(found)
    check_not_reported(tokens)


def _all_objections(found: Sequence[tuple[Token, words.Advice]]) -> TroubleError:
    """Returns the first objection, with a few more for other reasons, so that all can be mended in one go."""
    first, advice = found[0]
    others: dict[str, Token] = {}
    for token, its in found[1:]:
        if its != advice:
            others.setdefault(its.reason, token)
    further = "".join(f"; nor is '{token.text}': {reason}" for reason, token in list(others.items())[:_MOST_FURTHER])
    return objection(first, advice._replace(reason=advice.reason + further))


def objection(token: Token, advice: words.Advice) -> TroubleError:
    """Returns the error that refuses `token` with `advice`."""
    return TroubleError(token.offset, f"'{token.text}' is not read here: {advice.reason}", advice.rewrite)


def _word_at(tokens: Sequence[Token], position: int) -> str:
    """Returns the word at `position`, or "" if that lies outside the sentence."""
    if 0 <= position < len(tokens):
        return tokens[position].word
    return ""


def _against_any_token(tokens: Sequence[Token], position: int) -> words.Advice | None:
    """Makes the checks that apply to names and figures too."""
    token = tokens[position]
    if token.word in _MONTHS and _is_yearless_date(tokens, position):
        return _YEARLESS
    if token.word.removesuffix("s") in words.PROVISIONS and _is_cross_reference(tokens, position):
        return words.CROSS_REFERENCE
    if token.word in ("exception", "exceptions") and _follows_copula(tokens, position):
        return words.REFUSED["except"]
    if token.values and _is_added_to(tokens, position):
        return words.QUANTITY
    return None


def _against_plain_word(tokens: Sequence[Token], position: int) -> words.Advice | None:
    """Makes the checks that apply only to a word that is neither a name nor a figure."""
    token = tokens[position]
    word = token.word
    if not token.tags and word in words.REFUSED:
        return words.REFUSED[word]
    if word in ("times", "minus", "plus") and _is_arithmetic(tokens, position):
        return words.QUANTITY
    if word in ("also", "must") and _is_necessary_condition(tokens, position):
        return words.NECESSARY
    if word in ("also", "too") and tokens[0].word == "you" and _is_unconditional(tokens):
        return _CARRIED_ON
    if word == "half" and _is_share(tokens, position):
        return words.REFUSED["some"]
    if word == "used" and _is_past_habit(tokens, position):
        return words.TIME
    if position and tokens[position - 1].word == "or" and _extends_a_rank(tokens, position):
        return _RANKING
    if word.endswith("st") and _is_superlative(tokens, position):
        return _RANKING
    if "/" in word and all(map(inflection.lemmas, word.split("/"))):
        return words.REFUSED["and/or"]
    return None


def _is_yearless_date(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether a month stands beside a day, as in "3 April". The scanner has taken all dates with a year."""
    month = tokens[position]
    if position == 0:
        return False
    if month.word in ("may", "march") and not month.proper:
        return False
    if month.word == "may" and month.text != "May":
        return False
    neighbours = [tokens[position - 1], *tokens[position + 1 : position + 2]]
    return any(token.can_be("NUMBER") or token.word[:-2].isdigit() for token in neighbours)


def _is_cross_reference(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether the sentence says how a cited rule applies, as in "Rule 4 overrides this section"."""
    return _is_cited(tokens, position) and any(_SAID_OF_RULES.match(token.word) for token in tokens)


def _is_cited(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether the noun picks out a provision, as in "Rule 4", "subsection (3)" and "this section"."""
    if position == 2 and tokens[0].word in ("in", "under") and _word_at(tokens, 3) == ",":
        return False  # "In this section, ..." is only a preamble
    if position + 1 < len(tokens):
        after = tokens[position + 1]
        if after.word == "(" or after.can_be("LETTER") or after.word[:1].isdigit():
            return True
    return _word_at(tokens, position - 1) in _POINTING or _word_at(tokens, position + 1) in _POINTING


def _follows_copula(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether the noun follows "is an", "are an" or "are"."""
    previous = _word_at(tokens, position - 1)
    return previous == "are" or (previous == "an" and _word_at(tokens, position - 2) in ("is", "are"))


def _is_added_to(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether an amount goes on in another unit, as in "30 years and 6 months"."""
    if position + 2 >= len(tokens):
        return False
    first, joiner, second = tokens[position : position + 3]
    if not (first.can_be("AMOUNT") and joiner.word in ("and", ",") and second.can_be("AMOUNT")):
        return False
    if any(token.word == "between" for token in tokens[max(0, position - 4) : position]):
        return False
    one, other = first.values[0], second.values[0]
    other_unit = " " in one.text and one.text.split()[-1] != other.text.split()[-1]
    return one.dimension == other.dimension and other_unit


def _is_arithmetic(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether "plus", "minus" or "times" is an operator, which it is not in "3 times a week"."""
    follows_figure = bool(tokens[position - 1].values)
    is_last = position + 1 == len(tokens)
    if tokens[position].word != "times":
        return follows_figure or not is_last
    if is_last or not follows_figure:
        return False
    after = tokens[position + 1]
    return after.proper or bool(after.values) or after.can_be("OWN") or after.word in _AFTER_FACTOR


def _is_unconditional(tokens: Sequence[Token]) -> bool:
    """Returns whether the sentence has no quantifier, "if" or relative clause to say whom it is about."""
    if tokens[0].word in ("any", "every", "each"):
        return False
    return _STARTING_CONDITIONS.isdisjoint(token.word for token in tokens)


def _is_necessary_condition(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether a "must" adds a requirement, as in "You must also pay" and "To enter, you must pay"."""
    pair = _word_at(tokens, position - 1), tokens[position].word
    if pair in (("must", "also"), ("also", "must")) and _is_unconditional(tokens):
        return True
    states_purpose = tokens[0].word == "to" or (tokens[0].word == "in" and _word_at(tokens, 1) == "order")
    return states_purpose and tokens[position].word == "must"


def _is_share(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether "half" stands for some of a group, as in "half of the members", and is not a modifier."""
    if not _word_at(tokens, position - 1) or position + 1 == len(tokens):
        return True
    return tokens[position + 1].word in words.FUNCTION_WORDS


def _is_past_habit(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether "used" is that of "used to smoke", and not that of "is used to open doors"."""
    passive = _word_at(tokens, position - 1) in ("is", "are", "be", "been", "not")
    return _word_at(tokens, position + 1) == "to" and not passive


def _is_graded(word: str) -> bool:
    """Returns whether `word` is a comparative or a superlative."""
    return any(lemma != word for lemma in inflection.lemmas(word).get("adj", []))


def _extends_a_rank(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether the word after "or" is that of "Gold or higher" or "Gold or above", with no figure nearby."""
    word = tokens[position].word
    if any(token.values for token in tokens[max(0, position - 5) : position + 5]):
        return False
    if _is_graded(word):
        return True
    has_object = any(token.can_be("OWN") or token.word == "the" for token in tokens[position + 1 : position + 2])
    return word in ("above", "below") and not has_object


def _is_superlative(tokens: Sequence[Token], position: int) -> bool:
    """Returns whether a word that ends in -st ranks things, as in "the oldest" and "Who is oldest?"."""
    previous = _word_at(tokens, position - 1)
    asks_which = previous in ("is", "are") and tokens[0].word in ("who", "which", "what")
    return (previous in ("the", "'s") or asks_which) and _is_graded(tokens[position].word)
