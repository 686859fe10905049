"""Provers and readers by name. The neural ones are imported only when they are asked for, to keep start-up short."""

from typing import TYPE_CHECKING, Any

from sorites.english.guesses import Guesser

if TYPE_CHECKING:
    from sorites.neural.prover.inference import NeuralProver


def choose_prover(name: str, **decoding: Any) -> "NeuralProver | None":
    """None is the exact prover."""
    if name == "exact":
        return None
    from sorites.neural.prover.inference import Decoding
    from sorites.neural.prover.loading import load_prover

    return load_prover(name, Decoding(**decoding))


def choose_reader(name: str, min_confidence: float | None = None) -> Guesser | None:
    """None is the grammar."""
    if name == "grammar":
        return None
    from sorites.neural.reader.learned import LearnedReader

    return LearnedReader.load(name, min_confidence)
