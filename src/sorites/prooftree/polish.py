"""Parses ProofWriter's Polish notation, such as `# sent3 & sent1 sent2`, which one of ProofInfer's ablations uses."""

import re

from sorites.prooftree.codec import ProofTextError, parse_label
from sorites.prooftree.tree import Tree

APPLY = "#"  # a node, and then its children
BOTH = "&"  # a child, and then its later siblings


def decode(text: str) -> Tree:
    tokens = ((token[0], token.start()) for token in re.finditer(r"[#&]|[^\s#&]+", text))
    # Each operator that awaits operands has an entry: a node's label, or the siblings that an `&` has so far.
    waiting: list[int | list[Tree]] = []
    for token, position in tokens:
        if token == APPLY:
            waiting.append(parse_label(*next(tokens, ("", len(text)))))
        elif token == BOTH and waiting:
            waiting.append([])
        else:
            done = [Tree(parse_label(token, position))]
            while waiting and waiting[-1] != []:
                operator = waiting.pop()
                done = [Tree(operator, done)] if isinstance(operator, int) else operator + done
            if waiting:
                waiting[-1] = done
            elif extra := next(tokens, None):
                raise ProofTextError(extra[1], "text follows the end of the tree")
            else:
                return done[0]
    raise ProofTextError(len(text), "the text ends before the tree does")
