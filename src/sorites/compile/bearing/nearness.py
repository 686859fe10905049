"""Says in what way a claim that is stated comes near to one that is sought, if it does."""

from enum import Enum, auto

from sorites.compile.bearing.gists import Gist, dictionary_form, sense_of
from sorites.english.lexicon import inflection, senses


class Nearness(Enum):
    SPELLING = auto()  # "is baned", for "is banned"
    OPPOSITE = auto()  # "is not paid", for "is unpaid"
    WORDING = auto()  # "owns a car", for "has a car"
    UNUSED = auto()  # "is blackballed", which no rule has, for "is banned"
    IDLE = auto()  # "has a cat", or any other fact that no rule uses, for "has a pet"
    DIRECTION = auto()  # "Ann works with Bob", for "Bob works with Ann"
    CHAIN = auto()  # "outranks Bob", who outranks Cy, for "outranks Cy"
    PLACE = auto()  # "travels to Cardiff", for "travels to Wales"
    FIGURE = auto()  # Nothing gives the figure that is compared.
    RIVAL = auto()  # "loses their vote", where the question is "can vote"
    ENTITLEMENT = auto()  # "is eligible for a bonus" is not proved, where the question is what the bonus is


def nearness(given: Gist, sought: Gist, is_used: bool) -> Nearness | None:
    """A claim that `is_used` by some rule is kept apart on purpose, unless it is the opposite of what is sought."""
    if given.mode != sought.mode or len(given.open_objects) != len(sought.open_objects) or not given.words:
        return None
    if given.literal.negated != sought.literal.negated:
        if _is_opposite(given, sought):
            return Nearness.OPPOSITE
        is_none = bool(sought.phrase.bounds) and given.literal.negated and given.sense == sought.sense
        return Nearness.WORDING if is_none and not given.phrase.bounds and given.phrase.arity == 1 else None
    if sought.phrase.bounds or (is_used and not _has_lasted(given)):
        return None
    if is_misspelt(given.words, sought.words):
        return Nearness.SPELLING
    if given.literal.predicate != sought.literal.predicate and _is_reworded(given, sought):
        return Nearness.WORDING
    return None


def without_prefix(word: str) -> list[str]:
    """Returns the words that `word` may be the opposite of: "paid" for "unpaid"."""
    if word in senses.NOT_NEGATED:
        return []
    rests = (word.removeprefix(prefix) for prefix in senses.NEGATING_PREFIXES if word.startswith(prefix))
    return [rest for rest in rests if len(rest) > 2]


def _is_opposite(one: Gist, other: Gist) -> bool:
    for prefixed, plain in ((one, other), (other, one)):
        for place, word in enumerate(prefixed.words):
            others = (*prefixed.words[:place], *prefixed.words[place + 1 :])
            if any(sense_of((*others, rest)) == plain.sense for rest in without_prefix(word)):
                return True
    return False


def _has_lasted(gist: Gist) -> bool:
    """Returns whether the claim is such as "has been a member for 3 years", which may well hold still."""
    return gist.phrase.perfect and gist.phrase.units[-2:-1] == ("for",) and gist.phrase.arity > 1


def _is_reworded(given: Gist, sought: Gist) -> bool:
    if not sought.sense:
        return False
    if given.sense == sought.sense:
        return True
    if given.literal.negated or withholds(given) != withholds(sought):
        return False
    if sought.sense < given.sense:
        return True
    # "Has settled the bill" may mean "has cleared the bill": the objects are the same, and only the verb is not.
    has_same_objects = bool(sought.objects) and given.objects == sought.objects
    return has_same_objects and len(given.sense - sought.sense) <= 1 and sought.sense - given.sense <= _verb(sought)


def _verb(gist: Gist) -> frozenset[str]:
    return sense_of((gist.phrase.pieces[0].key,))


def withholds(gist: Gist) -> bool:
    """Returns whether the claim has a word such as "lose" or "barred"."""
    return any(word in senses.WITHHOLDING or dictionary_form(word) in senses.WITHHOLDING for word in gist.words)


def is_misspelt(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Returns whether the two differ in one word only, and that by a slip of a letter or, in a long word, of two."""
    differing = [pair for pair in zip(one, other, strict=False) if pair[0] != pair[1]]
    if len(one) != len(other) or len(differing) != 1:
        return False
    word, meant = differing[0]
    shorter, longer = sorted((len(word), len(meant)))
    if longer < 4 or longer - shorter > 2 or not (word + meant).replace("-", "").isalpha():
        return False
    if meant in without_prefix(word) or word in without_prefix(meant):
        return False
    are_words = bool(inflection.lemmas(word) and inflection.lemmas(meant))
    if are_words and (word[0] != meant[0] or longer < 6):
        return False
    from rapidfuzz.distance import OSA  # It takes 30 ms to import, and few rulebooks come this far.

    return OSA.distance(word, meant) <= (2 if shorter > 6 and not are_words else 1)
