"""Times the command on a rulebook and on a table, each at one size and at ten times that, in one run."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

BENEFITS = Path(__file__).parents[1] / "examples" / "benefits.md"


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


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "sorites", *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    with TemporaryDirectory() as folder:
        text, table = Path(folder, "rules.txt"), Path(folder, "applicants.csv")
        runs = {
            "prove, sentences": (500, text, rulebook, ["prove", text, "Does P1 qualify for Grant 1?"]),
            "prove, rows": (10_000, table, applicants, ["prove", BENEFITS, "Is A1 eligible?", "--facts", table]),
            "decide, rows": (10_000, table, applicants, ["decide", BENEFITS, "--facts", table]),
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
