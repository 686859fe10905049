"""Lists the ways to say that something is a person. "Person" matches everything of which none of them is denied."""

from sorites.english.patterns import being_a, plain_word
from sorites.english.phrases import Nominal, Phrase, being
from sorites.english.resolve.evidence import Seen, Sign

_WORDINGS = (*map(being_a, ("person", "individual", "human", "human being")), being(plain_word("human")))

# Each wording is under the sign that a sentence gives by denying it.
PERSONHOOD: dict[Sign, Phrase] = {(Seen.DENIED, wording.key): wording for wording in _WORDINGS}
DENIALS = frozenset(PERSONHOOD)


def names_person(nominal: Nominal) -> bool:
    """Returns whether the noun is "person", "people" or "individual"."""
    return nominal.head.key in ("person", "individual")
