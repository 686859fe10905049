import os
import shutil
import subprocess
import sys
from pathlib import Path

from sorites.problems.simplelogic import compiling
from sorites.problems.simplelogic.puzzle import Puzzle

HEADER = "from package.compiling import compiled\n"


def test_an_edit_to_a_helper_in_another_file_is_noticed(tmp_path):
    package = tmp_path / "package"
    package.mkdir()
    (package / "__init__.py").touch()
    shutil.copy(Path(compiling.__file__), package)
    (package / "caller.py").write_text(
        f"{HEADER}from package.helper import step\n@compiled\ndef twice(n):\n    return step(step(n))\n"
    )

    def result(step):
        """Returns the caller's result in a new process, and whether that came from the cache."""
        (package / "helper.py").write_text(f"{HEADER}@compiled\ndef step(n):\n    return n + {step}\n")
        code = "from package.caller import twice; print(twice(0), len(twice.stats.cache_hits))"
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", code]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True, timeout=300).split()

    assert [result(1), result(1), result(5)] == [["2", "0"], ["2", "1"], ["10", "0"]]


def test_a_puzzle_may_have_more_words_than_a_machine_word_has_bits():
    rules = [([f"w{number}", "w0"], f"w{number + 1}") for number in range(100)]
    assert Puzzle(["w0", "w0"], rules, "w100").proved()["w100"] == 102
    assert list(Puzzle(["w0"], [(["w0", "absent"], "w1")], "absent").proved()) == ["w0"]
