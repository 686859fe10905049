"""Each noun phrase of a sentence, with where it stands."""

from collections.abc import Iterator
from typing import NamedTuple

from sorites.english.parse.statement import (
    Clauses,
    Form,
    Mention,
    Predicates,
    Predication,
    leaves,
    mentions,
)


class Use(NamedTuple):
    """A mention where it stands. An object comes with the subject of its claim."""

    mention: Mention
    claim: Predication
    subject: Mention | None
    conditional: bool
    head: Mention | None = None  # what the relative clause around it describes
    owning: bool = False  # it is the owner in a possessive
    in_subject: bool = False  # it lies within the sentence's first subject


def clause_uses(clauses: Clauses | None, conditional: bool, head: Mention | None) -> Iterator[Use]:
    for clause in leaves(clauses) if clauses else ():
        claims = list(leaves(clause.predicates))
        yield from (Use(clause.subject, claim, None, conditional, head) for claim in claims)
        for inner in _inner_uses(Use(clause.subject, claims[0], None, conditional, head)):
            yield inner._replace(in_subject=inner.in_subject or (head is None and inner.subject is not None))
        yield from _object_uses(clause.predicates, clause.subject, conditional, head)


def _inner_uses(use: Use) -> Iterator[Use]:
    mention = use.mention
    if mention.owner is not None and mention.form is Form.POSSESSED:
        owner = use._replace(mention=mention.owner, owning=True)
        yield owner
        yield from _inner_uses(owner)
    if mention.restriction is not None:
        yield from _object_uses(mention.restriction, mention, True, use.head if use.subject is None else None)


def _object_uses(
    predicates: Predicates | None, subject: Mention, conditional: bool, head: Mention | None
) -> Iterator[Use]:
    for claim in leaves(predicates):
        if claim.clause is not None:
            relative = any(one.form is Form.GAP for one in mentions(claim.clause))
            yield from clause_uses(claim.clause, conditional, subject if relative else None)
        for mention in filter(None, (*claim.objects, claim.same_as, claim.compared and claim.compared[1])):
            use = Use(mention, claim, subject, conditional, head)
            yield use
            yield from _inner_uses(use)
