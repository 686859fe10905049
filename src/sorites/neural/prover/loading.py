"""Opens the bundled prover, or one in a folder. Only the latter needs PyTorch."""

from pathlib import Path

from sorites.errors import FileError, needing
from sorites.neural.folders import opening
from sorites.neural.prover.inference import Decoding, NeuralProver
from sorites.neural.prover.layout import BUNDLED_PROVER, word_text
from sorites.neural.prover.model import Card, Format
from sorites.neural.prover.onnx_network import OnnxNetwork
from sorites.parallel import cores

_MOST_THREADS = 16  # the search holds the interpreter's lock, so more would only wait for it


def load_prover(name: str, decoding: Decoding) -> NeuralProver:
    if name == "neural":
        card = Card.load(BUNDLED_PROVER)
        # On dev, this model's answer never changed with a tree's last NAF or FAIL, so the last pass is skipped.
        decoding = decoding._replace(batch_size=1, threads=min(cores(), _MOST_THREADS), classify_finished=False)
        with opening(BUNDLED_PROVER):
            return NeuralProver(OnnxNetwork(BUNDLED_PROVER, card), Format(word_text(BUNDLED_PROVER), card), decoding)
    if not Path(name, "config.json").is_file():
        raise FileError(f"{name}: a prover is 'looped', 'exact', 'neural', or a model's folder with a config.json")
    with needing("train", "a prover from a folder"):
        from sorites.neural.prover import checkpoints
        from sorites.neural.tensors import best_device

    network, form = checkpoints.load(name)
    return NeuralProver(network.to(best_device()), form, decoding)
