"""Looks up the tokens in and around a node of a parse."""

from collections.abc import Sequence

from sorites.english.parse.chart import Node
from sorites.english.parse.tokens import Token


def offset_of(tokens: Sequence[Token], node: Node) -> int:
    """Returns where `node` starts in the sentence. An empty node at the very end has the last token's offset."""
    if node.start < len(tokens):
        return tokens[node.start].offset
    return tokens[-1].offset


def word_before(tokens: Sequence[Token], position: int) -> str:
    """Returns the word before `position`, or "" at the start of the sentence."""
    if position == 0:
        return ""
    return tokens[position - 1].word


def word_after(tokens: Sequence[Token], node: Node) -> str:
    """Returns the word that follows `node`, or "" at the end of the sentence."""
    if node.end >= len(tokens):
        return ""
    return tokens[node.end].word


def has_child(node: Node, label: str) -> bool:
    return any(child.label == label for child in node.children)
