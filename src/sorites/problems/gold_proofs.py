"""Parses RuleTaker's notation for proofs, such as `[(((triple1 NAF) -> rule2)) OR (triple3)]`, into trees."""

import re
from collections.abc import Mapping

from sorites.prooftree.tree import HYPOTHESIS, NAF, Tree, chain_tree

_FAILURE = re.compile(r"deepest failure = \((.*?)\)")
_TOKEN = re.compile(r"[()]|->|\w+")


def gold_trees(text: str, numbers: Mapping[str, int]) -> tuple[Tree, ...]:
    """Returns a tree for each proof in `text`.

    `numbers` gives the sentence that holds each triple and rule. Raises ValueError or KeyError if the text is
    malformed.
    """
    if failure := _FAILURE.search(text):
        return (chain_tree([numbers[name] for name in failure[1].split(" <- ")[:-1]]),)
    groups: list[list[Tree]] = [[]]
    tokens = iter(_TOKEN.findall(text))
    for token in tokens:
        if token == "(":
            groups.append([])
        elif token == ")" and len(groups) > 1:
            closed = groups.pop()
            groups[-1] += closed
        elif token == "->":
            groups[-1] = [Tree(numbers[next(tokens, "")], groups[-1])]
        elif token != "OR":
            groups[-1].append(Tree(NAF if token == "NAF" else numbers[token]))
    if len(groups) > 1:
        raise ValueError("a gold proof has a bracket that is not closed")
    return tuple(Tree(HYPOTHESIS, [tree]) for tree in groups[0])
