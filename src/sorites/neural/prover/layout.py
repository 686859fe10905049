"""Names the files of a prover's folder, and reads its vocabulary."""

from pathlib import Path

from sorites.files import read_text
from sorites.neural.folders import BUNDLED
from sorites.neural.prover.model import Card
from sorites.neural.prover.text import VOCABULARY, WordText
from sorites.neural.rewriter.model import Rewriter

BUNDLED_PROVER = BUNDLED / "prover"

# Only the bundled prover has these three. Any other folder is in the layout of Transformers.
WEIGHTS = "weights.safetensors"
ENCODER_GRAPH = "encoder.onnx"
DECODER_GRAPH = "decoder.onnx"


def word_text(folder: Path) -> WordText:
    """Returns the tokenizer of a prover whose tokens are whole words."""
    card = Card.load(folder)
    rewriter = Rewriter.load(folder) if card.rewriter else None
    return WordText(read_text(str(folder / VOCABULARY)).split(), card.irregular_plurals, rewriter)
