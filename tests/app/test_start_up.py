"""What `sorites prove` loads for a plain rulebook. Most of a short run is spent on imports."""

import subprocess
import sys

import pytest
from support.command import sorites

BOOK = "If someone is red then they are kind. Ann is red."
LIBRARIES = "charset_normalizer httpx markdown_it numba numpy onnxruntime openpyxl pyarrow rapidfuzz rich torch".split()
OWN = (
    "app.commands.decide app.commands.train compile.policy.applying english.rewrites explain.clingo proposals"
    " integrations.llm.transport queries.decisions queries.findings queries.missing scoring tables.binding"
    " tables.sheets"
).split()
LISTING = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from sorites.app.cli import main; main()"


@pytest.mark.parametrize(("options", "also"), [([], ["pydantic"]), (["--world", "open"], [])])
def test_a_plain_rulebook_loads_no_heavy_module(tmp_path, options, also):
    (path := tmp_path / "rules.txt").write_text(BOOK)
    command = [sys.executable, "-c", LISTING, "prove", path, "Is Ann kind?", *options]
    lines = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
    loaded = set(lines[-1].split())
    assert lines[1].startswith("true") and "sorites.kernel" in loaded
    assert loaded & {*LIBRARIES, *also, *(f"sorites.{name}" for name in OWN)} == set()


@pytest.mark.parametrize("questions", [["Is Ann kind?", "Who is red?"], ["Is Ann kind?", "Kind if the"], [""]])
def test_a_run_without_options_is_one_with_their_defaults(tmp_path, questions):
    (path := tmp_path / "rules.txt").write_text(BOOK)
    bare, spelt = sorites("prove", path, *questions), sorites("prove", path, *questions, "--world", "closed")
    assert (bare.returncode, bare.stdout, bare.stderr) == (spelt.returncode, spelt.stdout, spelt.stderr)
