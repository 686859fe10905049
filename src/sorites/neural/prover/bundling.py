"""Makes a trained `mini` folder the bundled prover: `python -m sorites.neural.prover.bundling FOLDER`."""

import shutil
import sys
from pathlib import Path

from safetensors.torch import save_file

from sorites.files import replacing
from sorites.neural.folders import CARD
from sorites.neural.prover import checkpoints
from sorites.neural.prover.layout import BUNDLED_PROVER, WEIGHTS
from sorites.neural.prover.onnx_graphs import write_graphs
from sorites.neural.prover.text import VOCABULARY, WordText


def bundle(source: Path, target: Path) -> None:
    """Writes the weights in 16 bits, with each repeated block once, and the graphs that run them."""
    network, form = checkpoints.load(str(source))
    assert network.classifier is not None
    weights = dict(network.generator.named_parameters())
    weights |= {f"answer.{name}": weight for name, weight in network.classifier.named_parameters()}
    with replacing(target / WEIGHTS) as scratch:
        save_file({name: weight.detach().half().contiguous() for name, weight in weights.items()}, scratch)
    for name in ("config.json", CARD, VOCABULARY):
        with replacing(target / name) as scratch:
            shutil.copyfile(source / name, scratch)
    if isinstance(form.text, WordText) and form.text.rewriter:
        form.text.rewriter.save(target)
    write_graphs(target)


if __name__ == "__main__":
    bundle(Path(sys.argv[1]), BUNDLED_PROVER)
