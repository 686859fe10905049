"""ONNX Runtime's telemetry is off before the runtime starts, whichever way it is reached."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sorites

# The import is stopped at onnxruntime, so that a failure of this test does not start its telemetry.
WATCH = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0].partition(".")[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(watch)
"""
COMMAND = "from sorites.app.cli import main; main()"
WAYS_IN = {
    "prover": (COMMAND, "prove", "-", "Is Ann red?", "--prover", "neural"),
    "reader": (COMMAND, "read", "-", "--reader", "learned"),
    "python": ("import sorites; sorites.read('Ann is red.', prover='neural')",),
}


@pytest.mark.parametrize("setting", [{}, {"ORT_DISABLE_TELEMETRY": ""}], ids=["unset", "empty"])
@pytest.mark.parametrize("way", WAYS_IN)
def test_it_is_off_when_the_runtime_is_imported(way, setting):
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"} | setting
    script, *arguments = WAYS_IN[way]
    command = [sys.executable, "-c", WATCH + script, *arguments]
    result = subprocess.run(command, input="Ann is red.", env=environment, capture_output=True, text=True, check=True)
    assert result.stdout == "1\n"


def test_only_the_package_that_turns_it_off_imports_the_runtime():
    root = Path(sorites.__file__).parent
    imports = re.compile(r"^\s*(?:import|from) onnxruntime\b", re.MULTILINE)
    importers = [path for path in root.rglob("*.py") if imports.search(path.read_text(encoding="utf-8"))]
    assert {path.relative_to(root).parts[0] for path in importers} == {"neural"}
