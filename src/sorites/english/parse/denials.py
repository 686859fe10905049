"""Builds "It is not the case that ..." where it is stated or concluded, by moving the denial onto each claim."""

from collections.abc import Sequence

from sorites.english.parse.chart import Node
from sorites.english.parse.statement import (
    DESCRIPTIONS,
    Clause,
    Clauses,
    Form,
    Junction,
    Predicates,
    Predication,
    mentions,
)
from sorites.english.parse.tokens import Token
from sorites.english.trouble import TroubleError

_DENIABLE = ("be", "was", "do", "did", "can", "will")  # "must not" and "may not" say more than a denial does
_QUANTIFYING = (Form.EVERY, Form.ANY, Form.NO)


def check_reach(tokens: Sequence[Token], denial: Node) -> None:
    """Raises TroubleError if the sentence goes on after the clause of `denial`, which may then deny the rest too."""
    if denial.end < len(tokens):
        reason = f"it is not clear whether the denial also covers what follows '{tokens[denial.end - 1].text}'"
        raise TroubleError(tokens[denial.start].offset, reason, "Put 'not' at each verb that is denied.")


def denied(clause: Clauses, offset: int) -> Clause:
    """Returns the denial of `clause`. Raises TroubleError at `offset` if that is no plain claim about its subject."""
    if not isinstance(clause, Clause) or clause.known is not None:
        raise TroubleError(offset, "it denies several things at once, and does not say which fails", "Deny each apart.")
    if any(one.form in DESCRIPTIONS for one in mentions(clause.subject._replace(restriction=None))):
        reason = "it denies a general statement, and does not say of which ones it fails"
        raise TroubleError(offset, reason, "Name them, or start with 'No' if it holds of none.")
    return clause._replace(predicates=_denied_claims(clause.predicates, offset))


def _denied_claims(claims: Predicates, offset: int) -> Predicates:
    if isinstance(claims, Junction):
        if claims.denial or not claims.either:
            reason = "it denies several things together, and does not say which of them fails"
            raise TroubleError(offset, reason, "Deny each one that fails, with 'not'.")
        return Junction(tuple(_denied_claims(part, offset) for part in claims.parts), offset=claims.offset)
    if not _is_plain(claims):
        reason = "denying the whole of this may differ from putting 'not' before its verb"
        raise TroubleError(offset, reason, "Say directly what does hold, or what does not.")
    return claims._replace(negated=True)


def _is_plain(claim: Predication) -> bool:
    """Returns whether a "not" at the verb of `claim` would deny all of it."""
    if claim.negated or claim.adverbs or claim.clause is not None or claim.operator not in _DENIABLE:
        return False
    return not any(one.form in _QUANTIFYING or one.text.startswith("some") for one in mentions(claim))
