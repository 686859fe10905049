"""Times the command on rulebooks and on tables, each at one size and at ten times that, in one run."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

BENEFITS = Path(__file__).parents[1] / "examples" / "benefits.md"
OVERSIGHT = """If X reports to Y, then Y oversees X. If X oversees Y and Y oversees Z, then X oversees Z.
An employee is covered if a director oversees them."""
SENIORITY = "If X is a player and Y is a player and X's age is greater than Y's age, then X is senior."
BANDS = "\n".join(
    f"A parcel is cheap if its weight is at least {least} g and its weight is under {least + 10} g."
    for least in range(0, 2000, 20)
)


def rulebook(sentences: int) -> str:
    """Returns a rulebook in blocks of five sentences. Each block has its own words, so nothing is read twice."""
    blocks = (
        f"Anyone who lives in Zone {n} qualifies for Grant {n} if their income is under $900 and their sponsor is"
        f" approved. P{n} lives in Zone {n}. P{n}'s income is ${n}. S{n} is P{n}'s sponsor. S{n} is approved."
        for n in range(sentences // 5)
    )
    return "\n".join(blocks)


def applicants(rows: int) -> str:
    """Returns a CSV table of applicants, of whom about three in a hundred leave their income empty."""
    rng, lines = Random(0), ["Applicant,Age,Resident,Carer,Income,Savings,Application date"]
    for number in range(rows):
        income = "" if rng.random() < 0.03 else rng.randrange(40_000)
        resident, carer = rng.choice(["yes", "yes", "no"]), rng.choice(["yes", "no"])
        day = f"2031-{rng.randint(1, 4):02}-{rng.randint(1, 28):02}"
        lines.append(f"A{number},{rng.randint(18, 90)},{resident},{carer},{income},{rng.randrange(20_000)},{day}")
    return "\n".join(lines)


def employees(rows: int, top: str = "none") -> str:
    """Returns a CSV table in which five report to each. `top` is the cell that says whom the director reports to."""
    clerks = (f"E{number},Clerk,E{(number - 1) // 5}" for number in range(1, rows))
    return "\n".join(["Employee,Role,Reports to", f"E0,Director,{top}", *clerks])


def players(rows: int) -> str:
    return "\n".join(["Player,Age", *(f"N{number},{18 + number % 50}" for number in range(rows))])


def parcels(rows: int) -> str:
    rng = Random(0)
    return "\n".join(["Parcel,weight_g", *(f"P{number},{rng.randrange(2000)}" for number in range(rows))])


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "sorites", *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    with TemporaryDirectory() as folder:
        text, table = Path(folder, "rules.txt"), Path(folder, "table.csv")
        oversight, seniority, bands = (Path(folder, f"{name}.txt") for name in ("oversight", "seniority", "bands"))
        for path, rules in (oversight, OVERSIGHT), (seniority, SENIORITY), (bands, BANDS):
            path.write_text(rules, encoding="utf-8")
        with_blank, facts = partial(employees, top=""), ["--facts", table]
        runs: dict[str, tuple[int, Path, Callable[[int], str], list[object]]] = {
            "prove, sentences": (500, text, rulebook, ["prove", text, "Does P1 qualify for Grant 1?"]),
            "prove, rows": (10_000, table, applicants, ["prove", BENEFITS, "Is A1 eligible?", "--facts", table]),
            "decide, rows": (10_000, table, applicants, ["decide", BENEFITS, "--facts", table]),
            "prove, an empty cell in a chart": (
                80,
                table,
                with_blank,
                ["prove", oversight, "Who oversees E79?", *facts],
            ),
            "decide, a chart": (1000, table, employees, ["decide", oversight, *facts]),
            "decide, each row against the others": (300, table, players, ["decide", seniority, *facts]),
            "decide, 100 bands": (2000, table, parcels, ["decide", bands, *facts]),
        }
        for name, (size, path, make, arguments) in runs.items():
            times = []
            for count in (size, 10 * size):
                path.write_text(make(count), encoding="utf-8")
                times.append(seconds(*arguments))
            print(
                f"{name}: {size:,} in {times[0]:.1f} s, {10 * size:,} in {times[1]:.1f} s, x{times[1] / times[0]:.1f}"
            )


if __name__ == "__main__":
    main()
