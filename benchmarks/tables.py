"""Times `sorites decide`, with checked reasons, beside peers that give only answers, and stops if results differ."""

import csv
import re
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import time_off
import workloads
from measuring import Run, agree, python, row

import sorites

TIME_OFF = Path(__file__).parents[1] / "examples" / "time-off.md"
ROWS = 100_000
SCHEME = 28  # The last of `people` that some qualify for and some do not.
CASES = 3000


def fastest(sides: list[Callable[[], Run]], runs: int) -> list[Run]:
    return list(map(min, zip(*([side() for side in sides] for _ in range(runs)), strict=True)))


def records(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from csv.reader(file)


def deciding(*arguments: object) -> list[Callable[[], Run]]:
    """Returns the command as users run it, on every core, and then on one."""
    return [partial(python, "-m", "sorites", "decide", *arguments, *more) for more in ([], ["--workers", 1])]


def people(scale: int, runs: int, folder: Path) -> Iterator[str]:
    load = workloads.people(scale)
    rules, table, program, decisions = (folder / name for name in ("rules.txt", "people.csv", "people.lp", "out.csv"))
    rules.write_text(load.rulebook, encoding="utf-8")
    table.write_text(load.table, encoding="utf-8")
    program.write_text(f"{load.program}\n#show. #show row(X) : scheme{SCHEME}(X).", encoding="utf-8")
    sides = deciding(rules, f"qualifies for Scheme{SCHEME}", "--facts", table, "-o", decisions)
    ours, alone, theirs = fastest([*sides, partial(python, "-m", "clingo", "-V0", program)], runs)
    qualifying = {f"P{number}" for number in re.findall(r"row\((\d+)\)", theirs.output)}
    agree("people", 0 < len(qualifying) < ROWS * scale, True)
    agree("people", {name for name, _, _, answer, *_ in records(decisions) if answer == "true"}, qualifying)
    yield row("people", ours, "clingo", theirs)
    yield row("  1 core", alone, "clingo", theirs)


def figures(scale: int, runs: int, folder: Path) -> Iterator[str]:
    table, decisions = folder / "employees.csv", folder / "out.csv"
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(next(time_off.requests(1))))
        writer.writeheader()
        writer.writerows(time_off.requests(ROWS * scale))
    peers = {peer: partial(python, time_off.__file__, peer, table, folder / peer) for peer in ("zen", "duckdb")}
    ours, alone, *theirs = fastest([*deciding(TIME_OFF, "--facts", table, "-o", decisions), *peers.values()], runs)
    next(decided := records(decisions))
    own = ([name, *(Decimal(one[5]) for one in its)] for name, its in groupby(decided, itemgetter(0)))
    for expected, *others in zip(own, *(records(folder / peer) for peer in peers), strict=True):
        for name, *amounts in others:
            agree("time-off", expected, [name, *map(Decimal, amounts)])
    for peer, run in zip(peers, theirs, strict=True):
        yield row("time-off", ours, peer, run)
    yield row("  1 core", alone, "zen", theirs[0])


def cases(*_: object) -> Iterator[str]:
    """Times one case after another in this process. The mean has the first cases too, which compile and prove."""
    decider, engine = sorites.read(TIME_OFF.read_text(encoding="utf-8")).decider(), time_off.zen_engine()
    ours, theirs = [], []
    for case in time_off.requests(CASES):
        started = time.perf_counter()
        decisions = decider.decide(case)
        between = time.perf_counter()
        response = engine.evaluate(time_off.RULES, case)
        ours.append(1000 * (between - started))
        theirs.append(1000 * (time.perf_counter() - between))
        amounts = [Decimal(one.value.amount) for one in decisions if one.value]
        agree("cases", amounts, [Decimal(str(amount)) for amount in time_off.zen_figures(response)])
    for name, times in ("sorites", ours), ("zen", theirs):
        yield f"a case    {name:8}median {median(times):.2f} ms, mean {mean(times):.2f} ms, most {max(times):.0f} ms"


WORKS = {"people": people, "time-off": figures, "cases": cases}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", help=f"Of {', '.join(WORKS)}. By default, all.")
    parser.add_argument("--scale", type=int, default=1, help=f"Times {ROWS:,} rows.")
    parser.add_argument("--runs", type=int, default=3, help="The fastest of them counts.")
    options = parser.parse_args()
    for work in options.works or WORKS:
        with TemporaryDirectory() as folder:
            for line in WORKS[work](options.scale, options.runs, Path(folder)):
                print(line, flush=True)


if __name__ == "__main__":
    main()
