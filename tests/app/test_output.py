"""What the commands write to a terminal, a pipe or a file, and what they say when they cannot."""

import json
import os
import re
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import clingo
import pytest
from support.command import invoke, sorites
from typer.testing import CliRunner

from sorites.app.cli import application
from sorites.files import write_lines

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, terminals and odd names for files")

COMMAND = [sys.executable, "-m", "sorites"]
RULE = "An applicant is eligible if their income is less than £18,000.\n"
NAME = "x\x1b[2J\x1b]0;T\x07\x9b1m\x08\u202ey"
ODD_FILE = "t\x1b]0;F\x07\n.csv"
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
DECIDE = ["decide", "r.txt", "--facts", "t.csv"]


@pytest.fixture(autouse=True)
def _inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("r.txt").write_text(RULE, encoding="utf-8")
    Path("t.csv").write_text(f"Applicant,Income\n{NAME},100\n李明,100\nBo,20000\n", encoding="utf-8")
    Path(ODD_FILE).write_text(f"Applicant,Income\n{NAME},100\nBo,20000\n", encoding="utf-8")


def run(arguments, stdout, **environment):
    return subprocess.run(
        [*COMMAND, *arguments], stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment, check=False
    )


def on_a_terminal(arguments, **environment):
    """Returns what the command sends to a terminal, less the colours that it adds itself."""
    screen, device = os.openpty()
    with subprocess.Popen([*COMMAND, *arguments], stdout=device, stderr=device, env=os.environ | environment):
        os.close(device)
        shown = b""
        with suppress(OSError):  # Reading fails once the command has closed the terminal.
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return re.sub(r"\x1b\[\d+m", "", shown.decode()).replace("\r\n", "\n")


@pytest.mark.parametrize(
    "arguments",
    [
        ["prove", "Who is eligible?"],
        ["prove", "Is Bo eligible?", "--why-not", "--missing"],
        ["prove", "Who is eligible?", "--format", "dot"],
        ["prove", "Who is eligible?", "--format", "mermaid"],
        ["prove", "Who is eligible?", "--html", "-"],
        ["prove", "Are most \x1b]0;Q\x07 eligible?"],
        ["read"],
        ["read", "--format", "clingo"],
        ["decide"],
        ["consequences"],
        ["check", "--expected", "e\x1b]0;E\x07"],
    ],
    ids=ascii,
)
def test_no_command_prints_a_control_character(arguments):
    Path("e\x1b]0;E\x07").write_text("Who is eligible? => Bo\n", encoding="utf-8")
    command, *rest = arguments
    result = CliRunner().invoke(
        application([command]), [command, "r.txt", *rest, "--facts", ODD_FILE], catch_exceptions=False
    )
    assert "␛]0;" in result.output and not CONTROL.search(result.output)


@pytest.mark.parametrize("arguments", [["prove", "r.txt", "Who is eligible?", "--facts", "t.csv"], DECIDE])
def test_a_terminal_gets_stand_ins(arguments):
    shown = on_a_terminal(arguments)
    assert "x␛[2J␛]0;T␇" in shown and not CONTROL.search(shown)


def test_a_warning_shows_a_stand_in():
    Path("r.txt").write_text(f"Over 65 \x1b\x07\n=======\n\n{RULE}", encoding="utf-8")
    warning = invoke("read", "r.txt").stderr
    assert "␛␇" in warning and not CONTROL.search(warning)


def test_an_error_about_a_file_stays_on_one_line():
    assert sorites("read", "no\x1b[2J\nfile").stderr == "error: no␛[2J␊file: No such file or directory\n"


def test_a_refusal_keeps_its_caret_in_place():
    Path("f\n.txt").write_text("Bo\x07\x07 likes most members.", encoding="utf-8")
    result = sorites("read", "r.txt", "--facts", "f\n.txt")
    place, sentence, caret, *_ = result.stderr.splitlines()
    column = int(re.match(r"error: f␊\.txt, line 1, column (\d+)", place)[1])
    assert sentence.strip() == "Bo␇␇ likes most members."
    assert caret.index("^") == sentence.index("Bo") + column - 1


def test_json_and_files_keep_the_text():
    assert json.loads(invoke(*DECIDE, "--json").stdout.splitlines()[0])["name"] == NAME
    invoke(*DECIDE, "-o", "named.csv")
    with open("redirected.csv", "wb") as file:
        run(DECIDE, file)
    assert all(f"\n{NAME}," in Path(name).read_text(encoding="utf-8") for name in ("named.csv", "redirected.csv"))


def test_a_files_name_cannot_add_to_the_clingo_export():
    name = "t\nis_eligible(mallory).\n%.csv"
    Path(name).write_text("Applicant,Income\nBo,100\n", encoding="utf-8")
    control = clingo.Control()
    control.add(invoke("read", "r.txt", "--facts", name, "--format", "clingo").stdout)
    control.ground([("base", [])])
    assert [str(one.symbol) for one in control.symbolic_atoms.by_signature("is_eligible", 1)] == ["is_eligible(bo)"]


def test_a_files_name_need_not_be_text():
    name = os.fsdecode(b"caf\xe9.csv")
    Path(name).write_text("Applicant,Income\nBo,100\n", encoding="utf-8")
    invoke("decide", "r.txt", "--facts", name, "-o", "o.csv")
    assert "caf?.csv, row 2" in Path("o.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("arguments", [DECIDE, ["prove", "r.txt", "Who is eligible?", "--facts", "t.csv"]])
def test_redirected_output_is_utf_8_whatever_the_code_page(arguments):
    assert "李明" in run(arguments, subprocess.PIPE, PYTHONIOENCODING="cp1252").stdout.decode()


def test_a_terminal_keeps_its_own_encoding():
    assert '\n??,"t.csv, row 3"' in on_a_terminal(DECIDE, PYTHONIOENCODING="ascii")


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [(DECIDE, 2), (DECIDE, 2000), (["read", "r.txt", "--facts", "t.csv", "--json"], 2), (["check", "--help"], 2)],
    ids=["short", "long", "json", "help"],
)
def test_a_full_standard_output_is_one_line_of_error(arguments, rows):
    Path("t.csv").write_text("Applicant,Income\n" + "".join(f"A{row},100\n" for row in range(rows)), encoding="utf-8")
    with open("/dev/full", "wb") as full:
        result = run(arguments, full)
    assert (result.returncode, result.stderr) == (2, b"error: standard output: No space left on device\n")


def test_a_closed_standard_output_is_one_line_of_error():
    result = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *COMMAND, *DECIDE], capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (2, b"error: standard output: Bad file descriptor\n")


def test_a_reader_that_has_gone_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    result = run(DECIDE, writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


def mode_of(path):
    return stat.S_IMODE(os.stat(path).st_mode)


@pytest.mark.parametrize("mode", [0o600, 0o666, 0o440, 0o755], ids=oct)
def test_an_overwritten_file_keeps_its_mode(mode):
    Path("o.csv").touch()
    Path("o.csv").chmod(mode)
    invoke(*DECIDE, "-o", "o.csv")
    assert (mode_of("o.csv"), "李明" in Path("o.csv").read_text(encoding="utf-8")) == (mode, True)


def test_a_new_file_gets_the_usual_mode():
    invoke(*DECIDE, "-o", "o.csv")
    assert mode_of("o.csv") == mode_of("r.txt")


def test_a_private_file_is_private_while_it_is_written():
    Path("o.csv").touch(0o600)

    def modes():
        yield from (oct(mode_of(path)) for path in Path().glob(".o.csv.*"))

    write_lines("o.csv", modes())
    assert Path("o.csv").read_text(encoding="utf-8") == "0o600\n"
