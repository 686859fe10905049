"""Makes rulebooks at any scale, each with an equivalent program for clingo."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple


class Workload(NamedTuple):
    rulebook: str
    question: str
    atom: str  # the same, for clingo
    showing: str  # has clingo show all that the question's predicate holds of, as row(...)
    program: str
    table: str = ""
    is_list: bool = False  # The question asks for all that `showing` shows.


def _closure(edges: list[tuple[int, int]], last: int) -> Workload:
    Random(0).shuffle(edges)
    rules = "If X links to Y, then X reaches Y.\nIf X reaches Y and Y links to Z, then X reaches Z.\n"
    program = "reach(X,Y) :- link(X,Y). reach(X,Z) :- reach(X,Y), link(Y,Z).\n"
    return Workload(
        rules + "".join(f"Node{one} links to Node{other}.\n" for one, other in edges),
        f"Does Node0 reach Node{last}?",
        f"reach(0,{last})",
        "#show row(X,Y) : reach(X,Y).",
        program + "".join(f"link({one},{other}).\n" for one, other in edges),
    )


def chain(scale: int) -> Workload:
    nodes = round(1500 * scale**0.5)
    return _closure([(node, node + 1) for node in range(nodes - 1)], nodes - 1)


def _edges(nodes: int, count: int) -> list[tuple[int, int]]:
    return [divmod(pair, nodes) for pair in Random(0).sample(range(nodes * nodes), count)]


def graph(scale: int) -> Workload:
    nodes = round(1000 * scale**0.5)
    return _closure(_edges(nodes, 5 * nodes), nodes - 1)


def upstream(scale: int) -> Workload:
    """Returns a question whose list is complete only if a whole closure is, under negation."""
    closure = graph(scale)
    return Workload(
        "If X reaches Y and Y does not reach X, then X is upstream.\n" + closure.rulebook,
        "What is upstream?",
        "upstream(_)",
        "#show row(X) : upstream(X).",
        "upstream(X) :- reach(X,Y), not reach(Y,X).\n" + closure.program,
        is_list=True,
    )


def people(scale: int) -> Workload:
    """Returns a table of people with six rules on its columns and 24 on conclusions, two thirds of those with "not"."""
    rng = Random(0)
    rules = [
        ("is at least 18 years old", "age(X,A), A >= 18"),
        ("is over 65 years old", "age(X,A), A > 65"),
        ("is a resident and whose income is less than $30,000", "resident(X), income(X,I), I < 30000"),
        ("is a student and is not a carer", "student(X), not carer(X)"),
        ("is a carer and whose income is more than $60,000", "carer(X), income(X,I), I > 60000"),
        ("is a resident and is not a student", "resident(X), not student(X)"),
    ]
    while len(rules) < 30:
        one, other = rng.sample(range(len(rules)), 2)
        verb, sign = ("does not qualify", "not ") if len(rules) % 3 else ("qualifies", "")
        english = f"qualifies for Scheme{one} and {verb} for Scheme{other}"
        rules.append((english, f"scheme{one}(X), {sign}scheme{other}(X)"))
    rows = [
        (number, rng.randint(1, 90), rng.randrange(90_000), *(rng.random() < share for share in (0.8, 0.3, 0.2)))
        for number in range(100_000 * scale)
    ]
    facts = (
        f"age({number},{age}). income({number},{income}). "
        + "".join(
            f"{flag}({number}). " for flag, holds in zip(("resident", "student", "carer"), flags, strict=True) if holds
        )
        for number, age, income, *flags in rows
    )
    cells = (
        ",".join([f"P{row[0]}", *map(str, row[1:3]), *("yes" if one else "no" for one in row[3:])]) for row in rows
    )
    return Workload(
        "".join(f"Anyone who {english} qualifies for Scheme{number}.\n" for number, (english, _) in enumerate(rules)),
        "Does P7 qualify for Scheme29?",
        "scheme29(7)",
        "".join(f"#show row(X,{number}) : scheme{number}(X)." for number in range(len(rules))),
        "\n".join([*(f"scheme{number}(X) :- {body}." for number, (_, body) in enumerate(rules)), *facts]),
        "\n".join(["name,age,income,resident,student,carer", *cells]),
    )


def triangles(scale: int) -> Workload:
    """Returns a three-way join, which tries a million paths of two steps at scale 1."""
    edges = _edges(1000 * scale, 32_000 * scale)
    return Workload(
        "If X follows Y and Y follows Z and Z follows X, then X is close to Y.\n",
        "Is P{} close to P{}?".format(*edges[0]),
        "close({},{})".format(*edges[0]),
        "#show row(X,Y) : close(X,Y).",
        "close(X,Y) :- follows(X,Y), follows(Y,Z), follows(Z,X).\n"
        + "".join(f"follows({one},{other}).\n" for one, other in edges),
        "name,follows\n" + "".join(f"P{one},P{other}\n" for one, other in edges),
    )


def game(scale: int) -> Workload:
    """Returns a game with recursion through negation. Moves only go forwards, so every position is won or lost."""
    rng, nodes = Random(0), 30_000 * scale
    edges = [(one, rng.randrange(one + 1, nodes)) for one in range(nodes - 1) for _ in range(2)]
    return Workload(
        "If X leads to Y and Y is not won, then X is won.\n",
        "Is P0 won?",
        "won(0)",
        "#show row(X) : won(X).",
        "won(X) :- move(X,Y), not won(Y).\n" + "".join(f"move({one},{other}).\n" for one, other in edges),
        "name,leads to\n" + "".join(f"P{one},P{other}\n" for one, other in edges),
    )


WORKLOADS: dict[str, Callable[[int], Workload]] = {
    one.__name__: one for one in (chain, graph, upstream, people, triangles, game)
}
