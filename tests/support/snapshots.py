"""Records all that the commands print for the rulebooks in tests/data, so that no change to it goes unseen.

After a change that is meant, run `make snapshots` and read the diff. For the larger files of cases, output
that is meant for programs is stored as a digest, to keep the repository small. To record all of it, as for comparing
two commits, run `python tests/support/snapshots.py FOLDER CASES.jsonl...` at each.
"""

import contextlib
import hashlib
import io
import json
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.main import get_command

from sorites.app.cli import application
from sorites.errors import SoritesError
from sorites.memory import collect_seldom

DATA = Path(__file__).parents[1] / "data"
SNAPSHOTS = DATA / "snapshots"
# The rows of hunted.jsonl have no ids, and a test of their own pins what becomes of each.
CASE_FILES = sorted({*DATA.glob("*.jsonl"), *DATA.glob("fresh/*.jsonl")} - {DATA / "hunted.jsonl"})


@cache
def _command():
    return get_command(application(["prove", "read", "check", "consequences", "decide"]))


def _printed(*arguments):
    """Returns what the command writes to both of its streams, and whether it could read its input."""
    output = io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        try:
            _command().main(list(arguments), standalone_mode=False)
        except SoritesError as error:
            return f"error: {error}\n", False
    return output.getvalue(), True


def _runs(case):
    """Yields the commands that are recorded for a case: the name, and what follows the rulebook and its options."""
    questions = [one["question"] for one in case.get("questions", [case])]
    assumed = [part for sentence in case.get("assume", ()) for part in ("--assume", sentence)]
    yield "read", []
    yield "read", ["--format", "clingo"]
    yield "check", ["--json"]
    yield "consequences", assumed
    yield "prove", [*assumed, "--why-not", "--missing", *questions]
    yield "prove", [*assumed, "--json", *questions]
    yield "prove", [*assumed, "--format", "mermaid", questions[0]]
    if case.get("tables"):
        yield "decide", [*assumed, "--workers", "1", *case.get("claims", ())]


def is_abridged(path):
    return path.parent.name == "fresh" or path.stem in ("calculating", "policies")


def record(case, abridged=False):
    """Returns the transcript of one case. A rulebook that is refused has only its first command."""
    parts = [f"#### {case['id']}\n"]
    tables = case.get("tables", {})
    facts = [part for name in tables for part in ("--facts", name)]
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in {"book.txt": case["text"], **tables}.items():
            Path(name).write_text(text, encoding="utf-8")
        for name, options in _runs(case):
            printed, is_read = _printed(name, "book.txt", "--world", case["world"], *facts, *options)
            flags = [option for option in options if option.startswith("--")]
            if abridged and name != "check" and {"--json", "--format"}.intersection(flags):
                printed = f"sha256 {hashlib.sha256(printed.encode()).hexdigest()[:16]}\n"
            parts.append(f"$ {' '.join([name, *flags])}\n{printed}")
            if not is_read and (name, options) == ("read", []):
                break
    return "".join(parts)


def cases_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def snapshot_of(path, folder=SNAPSHOTS):
    return folder / f"{path.stem}.txt"


if __name__ == "__main__":
    collect_seldom()
    target, *given = map(Path, sys.argv[1:] or [SNAPSHOTS])
    target.mkdir(exist_ok=True)
    for source in given or CASE_FILES:
        transcripts = [record(case, abridged=is_abridged(source) and not given) for case in cases_in(source)]
        snapshot_of(source, target).write_text("".join(transcripts), encoding="utf-8")
