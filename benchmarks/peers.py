"""Times the exact prover beside clingo and SWI-Prolog in one run, and stops if their results differ."""

import json
import re
import shutil
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory

import parsed
from measuring import Run, agree, python, row
from workloads import WORKLOADS, Workload

from sorites.compile.questions import query_for
from sorites.rulebook import read, reading_of

Row = tuple[str, Callable[[], Run], Callable[[], Run] | None]  # the peer's name, and how to run each side


def from_english(work: str, scale: int, folder: Path) -> Iterator[Row]:
    """Yields a comparison of whole processes, in which Sorites prints a checked proof and clingo only the answer."""
    load = WORKLOADS[work](scale)
    files = {
        "rules.txt": load.rulebook,
        "facts.csv": load.table,
        "program.lp": load.program,
        "timed.lp": f"#show. #show yes : {load.atom}.",
        "listing.lp": f"#show. {load.showing}",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    tables = [folder / "facts.csv"] if load.table else []
    facts = [part for table in tables for part in ("--facts", table)]
    ours = partial(python, "-m", "sorites", "prove", folder / "rules.txt", *facts, load.question)
    theirs = partial(python, "-m", "clingo", "-V0", folder / "program.lp")
    verdict = json.loads(ours("--json").output)
    shown = (atom[1] for atom in re.finditer(r"row\((\S+)\)", theirs(folder / "listing.lp").output))
    if load.is_list:
        agree(work, sorted(name.lstrip(ascii_letters) for name in verdict["answers"]), sorted(shown))
        yield "clingo", ours, partial(theirs, folder / "listing.lp")
        return
    agree(work, verdict["answer"] == "true", "yes" in theirs(folder / "timed.lp").output)
    agree(work, digest(all_rows(load, tables)), digest(shown))
    yield "clingo", ours, partial(theirs, folder / "timed.lp")


def all_rows(load: Workload, tables: list[Path]) -> Iterator[str]:
    """Returns the true rows of the question's predicate as clingo writes them, with numbers in place of names."""
    query = query_for(reading_of(read(load.rulebook, facts=tables)), load.question)
    rows = query.compiled.prover.model.sure[query.question.goal.signature]
    return (",".join([name.lstrip(ascii_letters) for name in one]) for one in rows)


def digest(rows: Iterable[str]) -> int:
    """Returns a hash of `rows` that ignores their order. There may be too many rows to keep and compare."""
    if not (total := sum(map(hash, rows))):
        raise SystemExit("nothing is derived, so comparing would show nothing")
    return total


def from_logic(work: str, scale: int, _: Path) -> Iterator[Row]:
    answers: list[bool | None] = []

    def run(side: str) -> Run:
        whole = python(parsed.__file__, work, side, scale)
        found, seconds = json.loads(whole.output)
        answers[:] = answers or found
        agree(work, answers, [None if ours is None else its for ours, its in zip(answers, found, strict=True)])
        return whole._replace(seconds=seconds)

    peers = ["clingo"]
    if work == "ruletaker" and shutil.which("swipl") is not None:
        peers.append("swipl")
    for peer in peers:
        yield peer, partial(run, "sorites"), partial(run, peer)


def with_proofs(_: str, scale: int, folder: Path) -> Iterator[Row]:
    (data := folder / "test.jsonl.gz").write_bytes(parsed.DEPTH_5.read_bytes() * scale)
    for label, workers in ("", []), ("1 core", ["--workers", 1]):
        yield label, partial(python, "-m", "sorites", "eval", data, *workers), None


WORKS = {
    **dict.fromkeys(WORKLOADS, from_english),
    "ground": from_logic,
    "ruletaker": from_logic,
    "english": with_proofs,
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", help=f"Of {', '.join(WORKS)}. By default, all.")
    parser.add_argument("--scale", type=int, default=1, help="Times the usual number of facts.")
    parser.add_argument("--runs", type=int, default=3, help="The fastest of them counts.")
    options = parser.parse_args()
    for work in options.works or WORKS:
        if work in ("ruletaker", "english") and not parsed.DEPTH_5.exists():
            print(f"{work:10}skipped: set SORITES_DATA to a folder with ruletaker/depth-5/test.jsonl.gz")
            continue
        with TemporaryDirectory() as folder:
            for peer, *sides in WORKS[work](work, options.scale, Path(folder)):
                turns = [[side() for side in sides if side] for _ in range(options.runs)]
                ours, *theirs = map(min, zip(*turns, strict=True))
                print(row(work, ours, peer, *theirs), flush=True)


if __name__ == "__main__":
    main()
