"""Grows a proof tree a layer at a time, by following the looped network's pointers from the question down.

A word's node is the sentence that the network pointed to, and its children are the nodes of that sentence's other
words. Nothing here tells a condition from a conclusion, or mends a wrong pointer: the kernel has to catch those.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sorites.neural.looped.text import Encoded
from sorites.prooftree.tree import HYPOTHESIS, Tree, chain_tree

_SHOWN_LAYERS = 64  # Each stage repeats the one before, so all those of a deep proof would take quadratic space.


class _Step(NamedTuple):
    label: int
    premises: list[int]  # words


def stages(problem: Encoded, settled: Mapping[int, int]) -> list[Tree]:
    """Returns the tree at each stage, from the bare hypothesis to the whole proof.

    No sentence settles a false word, so its tree is the failure chain that cites none.
    """
    if problem.query not in settled:
        return [Tree(HYPOTHESIS), chain_tree([])]
    steps = _steps(problem, settled)
    finished: dict[int, Tree] = {}
    for word, step in steps.items():
        finished[word] = Tree(step.label, [finished[premise] for premise in step.premises])
    proof = finished[problem.query]

    grown = [Tree(HYPOTHESIS)]
    partial = {word: Tree(step.label) for word, step in steps.items()}
    for _ in range(min(proof.height, _SHOWN_LAYERS)):
        grown.append(Tree(HYPOTHESIS, [partial[problem.query]]))
        partial = {word: Tree(step.label, [partial[one] for one in step.premises]) for word, step in steps.items()}
    return [*grown, Tree(HYPOTHESIS, [proof])]


def _steps(problem: Encoded, settled: Mapping[int, int]) -> dict[int, _Step]:
    """Returns the step of each word that the question rests on, with premises before the steps that use them."""
    words_of: defaultdict[int, set[int]] = defaultdict(set)
    for word, sentence in zip(problem.mentions.word.tolist(), problem.mentions.sentence.tolist(), strict=True):
        words_of[sentence].add(word)
    steps: dict[int, _Step] = {}
    for word, sentence in settled.items():
        # A word that was not settled earlier has no node yet. Leaving it out keeps the tree finite.
        steps[word] = _Step(sentence + 1, [other for other in words_of[sentence] if other in steps])
    needed = {problem.query}
    for word in reversed(steps):
        if word in needed:
            needed.update(steps[word].premises)
    return {word: step for word, step in steps.items() if word in needed}
