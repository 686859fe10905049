"""Counts the paraphrases of ParaRules that the learned reader reads right, each in the context of its theory.

python benchmarks/learned_reader.py MAPPINGS [READER]
"""

import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

from sorites.files import read_text
from sorites.neural.folders import BUNDLED
from sorites.neural.reader.tagger import Tagger, is_right
from sorites.neural.reader.tags import guesses_in_context
from sorites.neural.training.reader_edits import common_words, with_other_words
from sorites.problems.paraphrases import Template, template_of
from sorites.problems.ruletaker import mapping_rows

Theory = list[tuple[str, Template]]  # each sentence, with the number of its paraphrase


def theories(path: str) -> list[Theory]:
    found = defaultdict(list)
    for name, key, text, logic in mapping_rows(read_text(path), path, ("Theory", "TID", "NLSentence", "Triples/Rule")):
        found[name].append((key, template_of(text, logic)))
    return list(found.values())


def with_unseen_words(rng: Random, theory: Theory) -> Theory:
    """Returns `theory` with each attribute and name swapped for a word that training held out."""
    attributes = sorted({word for _, template in theory for word in template.attributes})
    words = dict(zip(attributes, rng.sample(common_words("adj", held_out=True), len(attributes)), strict=True))
    return [(key, with_other_words(rng, one.renamed(words), held_out=True, share=0)) for key, one in theory]


def main(path: str, reader: str = str(BUNDLED / "reader")) -> None:
    tag, rng, written = cache(Tagger.load(Path(reader)).tag), Random(0), theories(path)
    for label, chosen in ("as written", written), ("unseen words", [with_unseen_words(rng, one) for one in written]):
        marks = defaultdict(list)
        for theory in chosen:
            guesses = guesses_in_context([tag(template.text) for _, template in theory])
            for (key, template), guess in zip(theory, guesses, strict=True):
                marks[key].append(is_right(guess, template))
        sentences = [mark for uses in marks.values() for mark in uses]
        print(
            f"{label}: {sum(sentences) / len(sentences):.1%} of {len(sentences):,} sentences;"
            f" {sum(map(all, marks.values()))} of {len(marks)} paraphrases right in every use"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
