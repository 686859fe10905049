"""Times one side of a comparison on parsed logic, in a process of its own: `parsed.py WORK SIDE SCALE`.

It prints the answers and the seconds that they took, as JSON. No side is timed while it parses.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import clingo
from measuring import DATA

from sorites.compile.driver import read_sentences
from sorites.compile.questions import query_for
from sorites.engine.model import Model
from sorites.english.splitting import numbered
from sorites.logic import Literal, Positive, Rule, Theory, Variable
from sorites.memory import collect_seldom
from sorites.problems.formats import load

DEPTH_5 = DATA / "ruletaker/depth-5/test.jsonl.gz"

Case = tuple[list[Rule], list[Literal]]  # a theory's rules, and the goals that it is asked
Result = tuple[list[bool | None], float]  # None, where the well-founded model leaves the theory with anything undefined


def ground(scale: int) -> list[Case]:
    links = [Literal(f"p{number}", ("a",)) for number in range(100_000 * scale + 1)]
    rules = [Rule(links[0]), *(Rule(head, (Positive(subgoal),)) for subgoal, head in pairwise(links))]
    return [(Random(0).sample(rules, len(rules)), [links[-1], Literal("p0", ("b",))])]


def ruletaker(scale: int) -> list[Case]:
    cases = []
    for sentences, group in groupby(load(str(DEPTH_5)), lambda problem: problem.sentences):
        problems = list(group)
        reading = read_sentences(numbered(sentences), problems[0].world)
        cases.append(
            (list(reading.compiled.theory.rules), [query_for(reading, one.question).question.goal for one in problems])
        )
    return cases * scale


def sorites(cases: list[Case]) -> Result:
    answers: list[bool | None] = []
    started = time.perf_counter()
    for rules, goals in cases:
        model = Model(Theory(rules))
        answers += map(model.is_true, goals) if not model.undecided else [None] * len(goals)
    return answers, time.perf_counter() - started


class Symbols(dict[object, str]):
    """Writes literals for clingo and for Prolog."""

    def __missing__(self, key: object) -> str:
        return self.setdefault(key, f"s{len(self)}")

    def atom(self, literal: Literal) -> str:
        terms = (term.name.upper() if isinstance(term, Variable) else self[term] for term in literal.args)
        return f"{self[literal.signature]}({','.join(terms)})"

    def program(self, rules: list[Rule], denial: str) -> Iterator[str]:
        entity = self[ENTITY]
        if any(rule.ranging for rule in rules):
            yield from (f"{entity}({self[name]})." for name in Theory(rules).entities)
        for rule in rules:
            ranging = (f"{entity}({variable.name.upper()})" for variable in rule.ranging)
            negative = (denial.format(self.atom(literal)) for literal in rule.negative)
            body = ", ".join([*map(self.atom, rule.positive), *ranging, *negative])
            head = self.atom(rule.head)
            yield f"{head} :- {body}." if body else f"{head}."


ENTITY = ("entity", 1, False)


def peer_clingo(cases: list[Case]) -> Result:
    answers: list[bool | None] = []
    seconds = 0.0
    for rules, goals in cases:
        symbols = Symbols()
        text = "\n".join(symbols.program(rules, "not {}"))
        asked = [clingo.parse_term(symbols.atom(goal)) for goal in goals]
        started = time.perf_counter()
        control = clingo.Control(["--warn=none"])
        seconds += time.perf_counter() - started
        control.add(text)
        started = time.perf_counter()
        control.ground([("base", [])])
        with control.solve(yield_=True) as models:
            model = next(iter(models), None)
            answers += [model is not None and model.contains(goal) for goal in asked]
        seconds += time.perf_counter() - started
    return answers, seconds


def peer_prolog(cases: list[Case]) -> Result:
    """Times SWI-Prolog on `cases`. Each theory gets predicates of its own, all of them tabled."""
    symbols, lines = Symbols(), [":- style_check(-singleton), style_check(-discontiguous)."]
    for number, (rules, goals) in enumerate(cases):
        signatures = {ENTITY, *(one.signature for one in (*goals, *(its for rule in rules for its in rule.literals)))}
        symbols.update({one: f"t{number}_{place}" for place, one in enumerate(signatures)})
        for one in signatures:
            lines += [f":- table {symbols[one]}/{one[1]}.", f"{symbols[one]}({','.join('_' * one[1])}) :- fail."]
        lines += [*symbols.program(rules, "tnot({})"), *(f"asked({symbols.atom(goal)})." for goal in goals)]
    lines.append(
        "main :- get_time(S), findall(A, (asked(G), (call(G) -> A = true ; A = false)), As), get_time(E),"
        " T is E - S, print([As, T])."
    )
    with TemporaryDirectory() as folder:
        (path := Path(folder, "cases.pl")).write_text("\n".join(lines), encoding="utf-8")
        printed = subprocess.run(["swipl", "-g", "main", "-t", "halt", path], capture_output=True, check=True).stdout
    answers, seconds = json.loads(printed)
    return answers, seconds


SIDES: dict[str, Callable[[list[Case]], Result]] = {"sorites": sorites, "clingo": peer_clingo, "swipl": peer_prolog}

if __name__ == "__main__":
    collect_seldom()  # The command makes the same setting.
    work, side, scale = sys.argv[1:]
    print(json.dumps(SIDES[side]({"ground": ground, "ruletaker": ruletaker}[work](int(scale)))))
