"""Defines what inference needs of a model, whichever library runs it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from sorites.errors import LimitError
from sorites.logic import Answer, World
from sorites.neural.folders import opening, read_card, write_card
from sorites.neural.prover.scheme import Growth, Notation, Scheme
from sorites.neural.prover.text import Text, WordText
from sorites.prooftree.tree import Tree

ANSWERS = (Answer.FALSE, Answer.TRUE, Answer.UNKNOWN)  # the classifier's classes; the last only with an open world


class Decoder(Protocol):
    """Writes outputs for a batch of inputs."""

    @property
    def classes(self) -> list[int] | None:
        """The answer classifier's choice for each input; None if the model has no classifier."""

    @property
    def start(self) -> int:
        """The token that comes before every output."""

    def advance(self, rows: Sequence[int], tokens: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        """Extends some of the last call's rows by equally many tokens each.

        Returns the log probability of what may follow each token, which is worked out on the model's own device.
        """


class Network(Protocol):
    def encode(self, inputs: Sequence[Sequence[int]]) -> Decoder: ...


@dataclass(frozen=True)
class Card:
    """Records what a model was trained for. The defaults serve a checkpoint that does not say."""

    scheme: Scheme = field(default_factory=Scheme)
    world: World = World.CLOSED  # only one, since the input does not say which
    input_tokens: int = 1024
    output_tokens: int = 256
    irregular_plurals: bool = False  # whether its tokenizer knows them; version 2 of the card added this
    rewriter: bool = False  # whether its folder has one, through which its input goes; version 3 added this

    @classmethod
    def load(cls, folder: Path) -> "Card":
        fields = read_card(folder, "prover", latest=3)
        with opening(folder):
            scheme = Scheme(Notation(fields["notation"]), Growth(fields["growth"]), fields["hypothesis"])
            limits = int(fields["input_tokens"]), int(fields["output_tokens"])
            added = bool(fields.get("irregular_plurals")), bool(fields.get("rewriter"))
            return cls(scheme, World(fields["world"]), *limits, *added)

    def save(self, folder: Path) -> None:
        fields = asdict(self)
        write_card(folder, "prover", fields.pop("scheme") | fields, version=3)


@dataclass(frozen=True)
class Format:
    """Tokenises the model's input, `theory [SEP] proof`, and its output, `proof`."""

    text: Text
    card: Card

    def context(self, question: str, sentences: Sequence[str], world: World) -> list[int]:
        if world != self.card.world:
            raise LimitError(f"this model was not trained for the {world} world")
        return self.text.context(question, sentences)

    def rewritten(self, question: str, sentences: Sequence[str]) -> list[str]:
        """Returns the question and the sentences as the model's rewriter words them, if it has one."""
        rewriter = self.text.rewriter if isinstance(self.text, WordText) else None
        return rewriter.rewrite(question, sentences) if rewriter else []

    def output(self, tree: Tree) -> list[int]:
        symbols = self.card.scheme.write(tree)
        return [*(token for symbol in symbols for token in self.text.spell(symbol)), self.text.end]

    def input(self, context: Sequence[int], tree: Tree) -> list[int]:
        tokens = [*context, *self.output(tree)]
        if len(tokens) > (limit := self.card.input_tokens):
            what = "the problem and its proof so far come" if tree.children else "the problem comes"
            raise LimitError(f"{what} to {len(tokens)} tokens, and this model takes {limit}")
        return tokens
