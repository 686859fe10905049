"""Makes examples that pair a problem's tokens with those of the same problem in plain wording."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from random import Random

from sorites.errors import LimitError
from sorites.neural.prover.model import Format
from sorites.neural.prover.text import SEPARATOR, WordText, stems
from sorites.neural.training.prover_data import taught_proof
from sorites.problems.samplers.everyday import Reworded
from sorites.problems.samplers.mixture import Mixture, Twin
from sorites.prooftree.tree import HYPOTHESIS, label_name


@dataclass(frozen=True)
class WordingExample:
    everyday: list[int]
    plain: list[int]
    places: list[tuple[int, int]]  # of a token in `everyday`, and of the one that plays its part in `plain`

    def __len__(self) -> int:
        return len(self.everyday)


def aligned_places(
    everyday: Sequence[int], plain: Sequence[int], terms: set[int], leading: Counter[int]
) -> list[tuple[int, int]]:
    """Pairs the places of the tokens that play the same part in two wordings of a sentence.

    These are its marker, its full stop and its `terms`. A term that repeats is paired in order, but for the `leading`
    uses of it, which the everyday wording has first and the plain one has last.
    """
    if everyday == plain:
        return [(place, place) for place in range(len(plain))]
    pairs = [(0, 0), (len(everyday) - 1, len(plain) - 1)]
    for term in sorted(terms):
        ours, theirs = ([place for place, token in enumerate(side) if token == term] for side in (everyday, plain))
        if len(ours) == len(theirs):
            pairs += zip([*ours[leading[term] :], *ours[: leading[term]]], theirs, strict=True)
    return pairs


class WordingSource:
    """Tokenises everyday problems for a student, and their plain twins for a teacher that may know fewer words."""

    def __init__(self, mixture: Mixture, form: Format, teachers_words: int) -> None:
        assert isinstance(form.text, WordText)
        self._mixture, self._form, self._text, self._teachers_words = mixture, form, form.text, teachers_words

    def examples(self, seed: int, block: int, count: int) -> list[WordingExample]:
        return list(islice(self.stream(f"train-{seed}-{block}"), count))

    def stream(self, name: str) -> Iterator[WordingExample]:
        rng = Random(f"stages {name}")
        for number in count():
            for twin in self._mixture.sample(f"{name}-{number}"):
                with suppress(LimitError):
                    yield self._example(rng, twin)

    def _example(self, rng: Random, twin: Twin) -> WordingExample:
        problem, spell = twin.problem, self._text.spell
        stage = rng.choice(self._form.card.scheme.stages(taught_proof(problem)))
        self._form.input(self._form.context(problem.question, problem.sentences, problem.world), stage)
        # The plain sentences come last, so that the stand-ins are those that the everyday problem has alone.
        numbers = self._text.numbering(problem.question, [*problem.sentences, *(one.plain for one in twin.sentences)])
        for_teacher = self._for_teacher(numbers)
        example = WordingExample([], [], [])
        for label, sentence in [
            (HYPOTHESIS, Reworded(problem.question, problem.question)),
            *enumerate(twin.sentences, 1),
        ]:
            everyday, plain, terms, leading = ([numbers[stem] for stem in stems(text)] for text in sentence)
            everyday, plain = [*spell(label_name(label)), *everyday], [*spell(label_name(label)), *plain]
            places = aligned_places(everyday, plain, set(terms), Counter(leading))
            _extend(example, everyday, [for_teacher.get(token, token) for token in plain], places)
        proof = [*spell(SEPARATOR), *self._form.output(stage)]
        _extend(example, proof, proof, aligned_places(proof, proof, set(), Counter()))
        return example

    def _for_teacher(self, numbers: Mapping[str, int]) -> dict[int, int]:
        """Returns a spare stand-in for each token that only the student has."""
        used = set(numbers.values())
        new = sorted(token for token in used if token >= self._teachers_words)
        spare = [token for token in self._text.stand_ins if token not in used]
        if len(new) > len(spare):
            raise LimitError("no stand-in is left")
        return dict(zip(new, spare, strict=False))


def _extend(example: WordingExample, everyday: list[int], plain: list[int], places: list[tuple[int, int]]) -> None:
    example.places.extend((len(example.everyday) + ours, len(example.plain) + theirs) for ours, theirs in places)
    example.everyday.extend(everyday)
    example.plain.extend(plain)
