"""Writes a tree as text and parses it back, by ProofInfer's Algorithms 1 and 2, with a stack in place of recursion."""

import re

from sorites.errors import ProofError
from sorites.prooftree.tree import FAIL, HYPOTHESIS, NAF, Tree, label_name

_TOKEN = re.compile(r"[()]|[^\s()]+")
_SENTENCE = re.compile(r"sent(0|[1-9][0-9]{0,11})")
_LABELS = {label_name(label): label for label in (HYPOTHESIS, NAF, FAIL)}


class ProofTextError(ProofError):
    """Reports malformed proof text. `position` counts characters from 0."""

    def __init__(self, position: int, reason: str) -> None:
        super().__init__(position, reason)
        self.position, self.reason = position, reason

    def __str__(self) -> str:
        return f"proof text, position {self.position}: {self.reason}"


def encode(tree: Tree) -> str:
    """Returns text such as `(hypothesis(sent2(sent1)))`.

    Shared subtrees are written out, so check `tree.size` first.
    """
    parts = []
    pending: list[Tree | None] = [tree]
    while pending:
        node = pending.pop()
        if node is None:
            parts.append(")")
        else:
            parts.append(f"({label_name(node.label)}")
            pending += [None, *reversed(node.children)]
    return "".join(parts)


def decode(text: str) -> Tree:
    """Parses the text that `encode` writes, ignoring white space and the order of siblings."""
    tokens = ((token[0], token.start()) for token in _TOKEN.finditer(text))
    unclosed: list[tuple[int, list[Tree]]] = []
    distinct: dict[Tree, Tree] = {}  # equal subtrees become one, so that comparing them takes no time
    for token, position in tokens:
        if token == "(":
            unclosed.append((parse_label(*next(tokens, ("", len(text)))), []))
        elif token == ")" and unclosed:
            tree = Tree(*unclosed.pop())
            tree = distinct.setdefault(tree, tree)
            if not unclosed:
                if extra := next(tokens, None):
                    raise ProofTextError(extra[1], "text follows the end of the tree")
                return tree
            unclosed[-1][1].append(tree)
        else:
            raise ProofTextError(position, "expected '(' or ')'" if unclosed else "expected '('")
    raise ProofTextError(len(text), "expected ')'" if unclosed else "expected '('")


def parse_label(token: str, position: int) -> int:
    if token in _LABELS:
        return _LABELS[token]
    if sentence := _SENTENCE.fullmatch(token):
        return int(sentence[1])
    raise ProofTextError(position, "expected hypothesis, NAF, FAIL or a sentence such as sent3")
