"""Recognises reported speech, which gives what someone holds and not what is so."""

from collections.abc import Sequence

from sorites.english.lexicon import inflection
from sorites.english.parse.tagging import Token
from sorites.english.trouble import Cause, TroubleError

# Each verb is listed in its third person and its past.
REPORTING = frozenset(
    "admits admitted alleged alleges argued argues asserted asserts assumed assumes believed believes claimed claims"
    " confirmed confirms declared declares denied denies doubted doubts feared fears heard hears hoped hopes insisted"
    " insists knew knows reckoned reckons reported reports said says stated states suspected suspects swears swore"
    " thinks thought".split()
)
_WITH_THAT = REPORTING | frozenset("admit allege argue assume believe claim deny insist know say think".split())
_SUBJECTS = frozenset("he she they it".split())
_FINITE = frozenset("are can did does had has have is may must was were will".split())


def reported_speech(tokens: Sequence[Token]) -> TroubleError | None:
    """Returns the refusal of a sentence that did not parse, if it reports what someone says or thinks."""
    for position, token in enumerate(tokens[:-1]):
        following = tokens[position + 1].word
        if (token.word, following) == ("according", "to") and position == 0:
            return _refusal(token)
        if position and token.word in _WITH_THAT and following == "that" and _starts_clause(tokens[position + 2 :]):
            return _refusal(token)
    if tokens[-1].word in REPORTING and any(token.word == "," for token in tokens[-4:]):
        return _refusal(tokens[-1])  # "..., his lawyer claims"
    return None


def check_not_reported(tokens: Sequence[Token]) -> None:
    """Raises TroubleError for "Ben says Ana is a member", which would parse with "Ben says Ana" as one name."""
    if len(tokens) < 4 or tokens[1].word not in REPORTING or not tokens[0].can_be("NAME", 1):
        return
    if tokens[1].proper or ("noun" in inflection.lemmas(tokens[1].word) and not tokens[0].can_be("NAME")):
        return  # "Expense claims Ann has filed ..."
    rest = tokens[3:] if tokens[2].word == "that" else tokens[2:]
    if len(rest) > 1 and (rest[0].proper or rest[0].word in _SUBJECTS):
        verb = next((token for token in rest[1:] if not token.proper), rest[0])
        if verb.word in _FINITE or verb.can_be("VERBS") or (verb.can_be("PAST") and verb is rest[-1]):
            raise _refusal(tokens[1])


def _starts_clause(tokens: Sequence[Token]) -> bool:
    """Returns whether a subject comes first. In "claims that are late", the "that" starts a relative clause."""
    if not tokens:
        return False
    first = tokens[0]
    return first.proper or first.word in (*_SUBJECTS, "a", "an", "the", "every", "all", "no") or first.can_be("OWN")


def _refusal(token: Token) -> TroubleError:
    return TroubleError(
        token.offset,
        "it reports what someone says or thinks, which may not be so",
        "State the thing itself if it is so, or leave the sentence out.",
        Cause.REPORTED,
    )
