"""Edits a problem in English in ways that must not change its answer, and in one way that must.

An edit is a guess from the words alone. It is kept only if the exact prover confirms what it does to the answer.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from sorites.scoring.audit.items import TextItem
from sorites.scoring.audit.surface import subject_of

_PREDICATIVE = re.compile(
    r"\b(?:is|are)(?: not)? (?!not\b|an? |the |either\b|both\b)([a-z]+)(?=[.,]| and | or | then )"
)
_MOST_SUBJECTS = 6  # that are tried in place of the question's


def edits_of(rng: Random, item: TextItem, vocabulary: Sequence[str]) -> dict[str, TextItem]:
    sentences, question = item.problem.sentences, item.problem.question
    alike = {
        "renamed": _renamed(rng, item, vocabulary),
        "reordered": item.edited(tuple(rng.sample(sentences, len(sentences))), question),
    }
    edits = {name: one for name, one in alike.items() if one and one.expected is item.expected}
    if flipped := next((one for one in _about_others(rng, item) if one.expected is not item.expected), None):
        edits["flipped"] = flipped
    return edits


def _renamed(rng: Random, item: TextItem, vocabulary: Sequence[str]) -> TextItem | None:
    """Returns `item` with other adjectives in place of those that stand alone after "is" or "are"."""
    texts = [*item.problem.sentences, item.problem.question]
    whole = " ".join(texts)
    taken = set(re.findall(r"[a-z]+", whole.lower()))
    unused = [word for word in vocabulary if word not in taken]
    new = dict(zip(dict.fromkeys(_PREDICATIVE.findall(whole)), rng.sample(unused, len(unused)), strict=False))
    if not new:
        return None

    def replaced(found: re.Match[str]) -> str:
        word = new.get(found[0].lower(), found[0])
        return word.capitalize() if found[0].istitle() else word

    *sentences, question = (re.sub(r"[A-Za-z]+", replaced, text) for text in texts)
    return item.edited(tuple(sentences), question)


def _about_others(rng: Random, item: TextItem) -> Iterator[TextItem]:
    """Yields the same question about each other subject of a fact."""
    sentences, question = item.problem.sentences, item.problem.question
    own = subject_of(question)
    others = [one for one in dict.fromkeys(map(subject_of, sentences)) if one and one != own]
    for other in islice(rng.sample(others, len(others)), _MOST_SUBJECTS if own else 0):
        if edited := item.edited(sentences, other + question.removeprefix(own)):
            yield edited
