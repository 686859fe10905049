"""The committed graphs of the bundled prover, and how ONNX Runtime is started."""

import os
import shutil
import subprocess
import sys

import onnx
import pytest

from sorites.errors import FileError
from sorites.neural.prover import loading
from sorites.neural.prover.inference import Decoding
from sorites.neural.prover.layout import BUNDLED_PROVER, DECODER_GRAPH, ENCODER_GRAPH, WEIGHTS
from sorites.neural.prover.onnx_graphs import write_graphs


@pytest.mark.parametrize("name", [ENCODER_GRAPH, DECODER_GRAPH])
def test_a_committed_graph_is_current_and_holds_no_weights(tmp_path, name):
    for source in ("config.json", WEIGHTS):
        shutil.copy(BUNDLED_PROVER / source, tmp_path)
    write_graphs(tmp_path)
    fresh, committed = (onnx.load(folder / name, load_external_data=False) for folder in (tmp_path, BUNDLED_PROVER))
    is_current = fresh == committed  # Compared apart, or pytest would print both graphs.
    assert is_current, "run: python -m sorites.neural.prover.onnx_graphs"
    assert (BUNDLED_PROVER / name).stat().st_size < 100_000


def test_a_damaged_graph_is_a_clean_error(tmp_path, monkeypatch):
    folder = shutil.copytree(BUNDLED_PROVER, tmp_path / "prover")
    (folder / DECODER_GRAPH).write_bytes(b"damaged")
    monkeypatch.setattr(loading, "BUNDLED_PROVER", folder)
    with pytest.raises(FileError, match="cannot be loaded"):
        loading.load_prover("neural", Decoding())


# The import is stopped at onnxruntime, so that a failure of this test does not start its telemetry.
WATCH_THE_IMPORT = """
import importlib, os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(watch)
importlib.import_module(sys.argv[1])
"""


@pytest.mark.parametrize("module", ["sorites.neural.prover.loading", "sorites.neural.reader.tagger"])
def test_telemetry_is_off_before_onnx_runtime_is_imported(module):
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-c", WATCH_THE_IMPORT, module]
    assert subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout == "1\n"
