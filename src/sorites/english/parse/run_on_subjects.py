"""Decides whether a plural after a relative clause carries that clause on, or is a second subject.

The rest of the rulebook cannot settle this. "Bo is a director" fits both readings of "Employees who are managers or
directors get leave", and only one of them gives Bo leave.
"""

from collections.abc import Sequence

from sorites.english.parse.chart import Node
from sorites.english.parse.positions import has_child
from sorites.english.parse.state import BuildState
from sorites.english.parse.statement import Clause, Clauses, Form, Mention, Predication, leaves
from sorites.english.parse.tokens import Token
from sorites.english.trouble import Cause, MisparseError, TroubleError


def check_second_subjects(state: BuildState, items: Sequence[Node], parts: Sequence[Clauses], connective: str) -> None:
    """Looks for a bare plural, in a list of subjects, that may belong to the description of the item before it.

    In "who are tall or parents" and "with cats or dogs" it does, so the list is a misparse. After "and", or in "who own
    a cat or dogs", it may or may not, so the list is in doubt.
    """
    for before, clause, after in zip(items, parts, items[1:], strict=False):
        if after.label != "bare" or not isinstance(clause, Clause) or not clause.subject.restricted:
            continue
        assert clause.subject.restriction is not None
        claim = list(leaves(clause.subject.restriction))[-1]
        is_copular = has_child(before, "relative") and claim.operator in ("be", "was")
        invites_a_plural = is_copular or state.tokens[before.end - 1].can_be("NOUNS")
        is_set_off = len(items) == 2 and state.tokens[before.end].word == ","
        if invites_a_plural and connective == "or" and not is_set_off:
            raise MisparseError
        if invites_a_plural or _ends_with_an_article_and_noun(claim):
            state.doubt = _unclear(state.tokens, after.start)


def check_set_off_subject(tokens: Sequence[Token], subject: Node) -> None:
    """Refuses to take the "children" of "Visitors who bring dogs, and children, must ..." into the relative clause."""
    commas = [place for place in range(subject.start, subject.end) if tokens[place].word == ","]
    if len(commas) != 1 or tokens[commas[0] + 1].word not in ("and", "or"):
        return
    *modifiers, noun = tokens[commas[0] + 2 : subject.end]
    if noun.can_be("NOUNS") and all(one.can_be("MODIFIER") and not one.can_be("VERB") for one in modifiers):
        raise _unclear(tokens, commas[0] + 2)


def _ends_with_an_article_and_noun(claim: Predication) -> bool:
    return bool(claim.pieces) and isinstance(last := claim.pieces[-1], Mention) and last.form is Form.INDEFINITE


def _unclear(tokens: Sequence[Token], position: int) -> TroubleError:
    return TroubleError(
        tokens[position].offset,
        "it is not clear whether this goes on describing the subject, or is a second subject",
        "Repeat the verb before it, as in 'who are managers and are parents', or write one sentence for each subject.",
        Cause.TWO_WAYS,
    )
