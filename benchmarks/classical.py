"""Times classical problems from English to a checked answer, beside clingo deciding the same clauses with no proof.

python benchmarks/classical.py
"""

import time
from random import Random
from statistics import median

import clingo

import sorites

PROBLEMS, RULES = 200, 12
QUALITIES = "red kind tall quiet brave young rich calm smart proud shy loud".split()
NAMES = ("Ann", "Bob", "Cy")

Literal = tuple[str, bool]


def english(literal: Literal) -> str:
    return literal[0] if literal[1] else f"not {literal[0]}"


def body(literal: Literal, subject: str) -> str:
    return f"{'' if literal[1] else 'not '}is({subject}, {literal[0]})"


def problem(rng: Random) -> tuple[str, str, str, str]:
    """Returns a text and a question, and the same as a program and an atom."""

    def literals(count: int) -> list[Literal]:
        return [(quality, rng.random() < 0.7) for quality in rng.sample(QUALITIES, count)]

    sentences = []
    program = [f"name({name.lower()})." for name in NAMES] + [f"{{is(X, {one})}} :- name(X)." for one in QUALITIES]
    for condition, *either in (literals(3) for _ in range(RULES)):
        sentences.append(f"Everyone who is {english(condition)} is either {' or '.join(map(english, either))}.")
        denied = ", ".join(body((quality, not truth), "X") for quality, truth in either)
        program.append(f":- name(X), {body(condition, 'X')}, {denied}.")
    for name, (quality, truth) in ((name, one) for name in NAMES for one in literals(4)):
        sentences.append(f"{name} is {english((quality, truth))}.")
        program.append(f":- {body((quality, not truth), name.lower())}.")
    quality = rng.choice(QUALITIES)
    return "\n".join(sentences), f"Is Ann {quality}?", "\n".join(program), f"is(ann, {quality})"


def by_clingo(program: str, atom: str) -> str:
    control = clingo.Control()
    control.add(program)
    control.ground()
    symbol = clingo.parse_term(atom)
    can_hold, can_fail = (control.solve([(symbol, truth)]).satisfiable for truth in (True, False))
    return ("unknown" if can_fail else "true") if can_hold else ("false" if can_fail else "contradictory")


def main() -> None:
    rng, times = Random(0), {"read": [], "prove": [], "clingo": []}
    for text, question, program, atom in (problem(rng) for _ in range(PROBLEMS)):
        start = time.process_time()
        book = sorites.read(text, world="classical")
        read = time.process_time()
        answer = book.prove(question).answer
        proved = time.process_time()
        assert answer == by_clingo(program, atom)
        for name, seconds in zip(times, (read - start, proved - read, time.process_time() - proved), strict=True):
            times[name].append(1000 * seconds)
    reading, proving, peer = map(median, times.values())
    print(f"Medians: {reading:.1f} ms to read, and {proving:.1f} ms to prove and check.")
    print(f"Clingo takes {peer:.1f} ms, so proving takes {proving / peer:.1f} times as long.")


if __name__ == "__main__":
    main()
