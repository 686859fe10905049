"""Runs "if and only if" backwards, in the open world."""

from collections.abc import Mapping, Sequence

from sorites.compile.results import SentenceResult
from sorites.compile.stated import Stated
from sorites.english.frames.provisions import Frame
from sorites.logic import FromAssumption, FromSentence, World
from sorites.logic.formulas import Implication
from sorites.lowering.rules import converses


def with_converses(
    stated: Stated, results: Sequence[SentenceResult], frames: Mapping[int, Frame], world: World
) -> Stated:
    """A rulebook with provisions gets none, since an exception may grant a conclusion without its conditions."""
    if world is not World.OPEN or any(frame.provisions for frame in frames.values()):
        return stated
    added = [
        rule.from_origin(FromAssumption(number) if sentence.is_assumed else FromSentence(number))
        for number, (sentence, meaning, _) in enumerate(results, 1)
        if meaning is not None and not any(heading.text in stated.limiting_headings for heading in sentence.headings)
        for formula in meaning.formulas
        if isinstance(formula, Implication) and formula.both_ways
        for rule in converses(formula)
    ]
    return stated._replace(rules=[*stated.rules, *added]) if added else stated
