"""Refuses a list in which the words beside one item may belong to the other items too."""

from collections.abc import Sequence
from itertools import pairwise

from sorites.english.lexicon import inflection
from sorites.english.parse.chart import Node
from sorites.english.parse.statement import Form, Mention, Predicates, Predication, leaves
from sorites.english.parse.tokens import Token
from sorites.english.phrases import Kind, Nominal, Piece, Word
from sorites.english.trouble import Cause, MisparseError, TroubleError

# A nominal inside a node with one of these labels shares no words with its neighbours.
_CLOSED_PHRASES = frozenset("attribute clause definite kind name owned_by possessed predicate quantity role".split())


def check_shared_words(tokens: Sequence[Token], items: Sequence[Node], subject: bool) -> None:
    """Refuses "gold and silver members", "senior doctors and nurses" and "doctors and nurses who are on call"."""
    first, last = items[0], items[-1]
    last_nominal = _leading_nominal(last)
    if last_nominal is None or last_nominal.start != last.start:
        return
    if len(last_nominal.children) > 1 and first.end == first.start + 1:
        shared = _may_share_noun(tokens[first.start], tokens[last.start], subject)
    else:
        shared = subject and len(last_nominal.children) == 1 and _starts_with_adjective(tokens, first)
    restricted = last_nominal.end != last.end
    if shared or (subject and restricted):
        raise TroubleError(
            tokens[first.start].offset,
            "it is not clear whether the words beside one item of this list belong to the others too",
            "Write one sentence for each item.",
            Cause.SHARED_WORDS,
        )


def _may_share_noun(word: Token, modifier: Token, subject: bool) -> bool:
    """Returns whether `word` may modify the same noun as `modifier`, as in "gold and silver members"."""
    if word.proper or word.can_be("NOUNS") or not inflection.lemmas(word.word):
        return False
    return subject or (word.can_be("ADJECTIVE") and modifier.can_be("ADJECTIVE"))


def _starts_with_adjective(tokens: Sequence[Token], item: Node) -> bool:
    nominal = _leading_nominal(item)
    return nominal is not None and len(nominal.children) > 1 and tokens[nominal.start].can_be("ADJECTIVE")


def _leading_nominal(node: Node) -> Node | None:
    """Returns the nominal that is reached by following first children down from `node`, if there is one."""
    while node.label not in ("singular", "plural"):
        if not node.children or node.label in _CLOSED_PHRASES:
            return None
        node = node.children[0]
    return node


def check_last_items(parts: Sequence[Predicates], connective: str, offset: int) -> None:
    """Refuses a list of claims in which an item may instead carry on the object of the item before it."""
    for before, after in pairwise(parts):
        one, other = list(leaves(before))[-1], next(leaves(after))
        if not one.pieces or not other.pieces or one.offset != other.offset:
            continue
        if connective == "or" and _may_share_adjective(one.pieces[-1], other.pieces[-1]):
            reason = "it is not clear whether the adjective goes with the second noun too"
            raise TroubleError(
                offset, reason, "Repeat the article, and the adjective if it is meant.", Cause.SHARED_WORDS
            )
        if not _may_be_second_object(one, other):
            continue
        if not isinstance(one.pieces[0], Kind):
            raise MisparseError  # in "is owned by a school or a charity", the subject is not the charity
        if connective == "or":
            reason = "the last item may be something that the subject is, or go with the preposition before it"
            raise TroubleError(offset, reason, "Repeat 'is' or the preposition before it.")


def _may_be_second_object(one: Predication, other: Predication) -> bool:
    """Returns whether `one` ends in an object with "a", and `other` is nothing but a noun with "a"."""
    ending = one.pieces[-1]
    if not isinstance(ending, Mention) or ending.form is not Form.INDEFINITE:
        return False
    return len(other.pieces) == 1 and isinstance(other.pieces[0], Kind) and not other.negated


def _may_share_adjective(one: Piece | Mention, other: Piece | Mention) -> bool:
    """Returns whether an adjective of `one` may describe `other` too, as in "a valid passport or licence"."""
    if isinstance(one, Kind):
        is_noun = isinstance(other, Word) and set(inflection.lemmas(other.key)) - {"verb"} == {"noun"}
        with_article = one.nominal.determiner == "kind" and not one.nominal.plural
        return is_noun and with_article and _has_adjective(one.nominal)
    if not (isinstance(one, Mention) and isinstance(other, Mention) and one.nominal and other.nominal):
        return False
    bare = other.form is Form.BARE and not other.nominal.plural and not other.nominal.modifiers
    return bare and one.form is Form.INDEFINITE and _has_adjective(one.nominal)


def _has_adjective(nominal: Nominal) -> bool:
    adjectives, _ = nominal.split()
    return bool(adjectives)
