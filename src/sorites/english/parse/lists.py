"""Works out how the items of a list are joined. Where "and" meets "or", punctuation has to group them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sorites.english.parse.chart import Node
from sorites.english.parse.tokens import Token
from sorites.english.trouble import Cause, MisparseError, TroubleError

LISTS = ("list", "grouped_list", "block")
_HEADERS = {"all_of": "and", "any_of": "or", "none_of": "none"}
_NOT_ITEMS = ("joiner", "opener", "NUMERAL", "NOUNS", *_HEADERS)
_OPENERS = {"and": "both", "or": "either", "nor": "neither"}
_MEANING_AND = ("as", ";")  # the last tokens of "as well as" and of a bare semicolon
_STRENGTHS = {";": 2, ",": 1}


class Joined(NamedTuple):
    """The items of a list, and the word that joins them at the top level."""

    connective: str  # and, but, or, nor, or the "none" of "none of the following"
    items: list[Node]  # a group among them is a list node


class _Joint(NamedTuple):
    """What stands between two neighbouring items."""

    word: str  # it is empty for a bare comma
    strength: int  # 2 with a semicolon, 1 with a comma, and otherwise 0
    nodes: tuple[Node, ...]


def joined(node: Node, tokens: Sequence[Token], unmarked: str = "") -> Joined:
    """Returns the items and the connective of the list at `node`.

    `unmarked` is the connective to assume for a list on lines that states none. Without it, such a list is refused.
    """
    items = [child for child in node.children if child.label not in _NOT_ITEMS]
    joints = [_joint(node, before, after, tokens) for before, after in pairwise(items)]
    offset = tokens[node.start].offset
    if node.label == "block":
        return Joined(_block_connective(node, joints, offset, unmarked), items)
    if node.label == "grouped_list":  # it starts with a group in brackets
        last = next(position for position, item in enumerate(items) if tokens[item.end].word == ")")
        items = [_group(items[: last + 1], joints[:last]), *items[last + 1 :]]
        joints = joints[last:]
    connectives = {joint.word for joint in joints if joint.word}
    if connectives == {"and", "but"}:
        return Joined("but", items)
    if len(connectives) > 1:
        return _by_punctuation(items, joints, offset)
    (connective,) = connectives
    opener = _opener(node, tokens)
    if (opener or connective == "nor") and opener != _OPENERS.get(connective):
        raise MisparseError
    return Joined(connective, items)


def _opener(node: Node, tokens: Sequence[Token]) -> str:
    """Returns the "both", "either" or "neither" that opens the list, or "" if none does."""
    first, word = node.children[0], tokens[node.start].word
    if first.label == "opener" or (first.start > node.start and word in ("either", "both")):
        return word
    return ""


def _joint(node: Node, before: Node, after: Node, tokens: Sequence[Token]) -> _Joint:
    nodes = tuple(one for one in node.children if one.label == "joiner" and before.end <= one.start < after.start)
    if not nodes:
        return _Joint("", _STRENGTHS[","], ())
    strength = _STRENGTHS.get(tokens[nodes[0].start].word, 0)
    word = tokens[nodes[0].end - 1].word
    if word in _MEANING_AND:
        word = "and"
    return _Joint(word, strength, nodes)


def _group(items: list[Node], joints: list[_Joint]) -> Node:
    """Makes a list node of `items`. A single item stays as it is."""
    if not joints:
        return items[0]
    children = [items[0]]
    for joint, item in zip(joints, items[1:], strict=True):
        children += [*joint.nodes, item]
    return Node("list", items[0].start, items[-1].end, tuple(children))


def _by_punctuation(items: list[Node], joints: list[_Joint], offset: int) -> Joined:
    """Cuts a list that mixes "and" and "or" at its strongest punctuation, so "A or B, and C" is "(A or B) and C".

    Refuses "A, B or C, and D", whose first comma may stand for either word.
    """
    top = max(joint.strength for joint in joints if joint.word)
    outer = {joint.word for joint in joints if joint.word and joint.strength == top}
    inner = {joint.word for joint in joints if joint.strength < top}
    loose_comma = any(not one.word and one.strength == top > other.strength for one, other in pairwise(joints))
    if len(outer) > 1 or loose_comma or "nor" in outer | inner or outer & inner:
        raise _ungrouped(offset)
    cuts = [position + 1 for position, joint in enumerate(joints) if joint.strength == top]
    groups = [_group(items[start:end], joints[start : end - 1]) for start, end in pairwise([0, *cuts, len(items)])]
    return Joined(outer.pop(), groups)


def _block_connective(node: Node, joints: list[_Joint], offset: int, unmarked: str) -> str:
    """Returns the connective of a list on lines, from its lead-in ("any of the following") or its joining words."""
    headers = {_HEADERS[child.label] for child in node.children if child.label in _HEADERS}
    stated = {{"but": "and", "nor": "or"}.get(joint.word, joint.word) for joint in joints if joint.word}
    contradicts_header = stated and headers - {"none"} and stated != headers
    if len(stated) > 1 or contradicts_header:
        raise _ungrouped(offset)
    if headers:
        return headers.pop()
    if not joints:
        return unmarked or "and"
    if stated and (joints[-1].word or unmarked):
        return stated.pop()
    if unmarked:
        return unmarked
    raise TroubleError(
        offset,
        "the list does not say whether every item is meant, or any one",
        "Lead in with 'all of the following' or 'any of the following', or put 'and' or 'or' before the last item.",
        Cause.OPEN_LIST,
    )


def _ungrouped(offset: int) -> TroubleError:
    return TroubleError(
        offset,
        "'and' and 'or' are mixed with nothing to group them",
        "Group them with brackets, a comma or 'either', or write one rule for each alternative.",
        Cause.UNGROUPED,
    )
