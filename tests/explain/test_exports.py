import re

import clingo
import pytest
from support.books import records
from support.command import sorites as run

import sorites
from sorites.explain.clingo import ClingoProgram
from sorites.logic import Literal
from sorites.rulebook import reading_of

BOOKS = [book for book in records("rulebooks.jsonl", "fresh/c.jsonl") if book["tier"] < 3]


@pytest.mark.parametrize("book", BOOKS, ids=[book["id"] for book in BOOKS])
def test_clingo_finds_the_same_model(book):
    reading = reading_of(sorites.read(book["text"], book["world"]))
    program, control = ClingoProgram(reading), clingo.Control(["0", "--warn=none"])
    control.add("\n".join(program.lines()))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        (found,) = [{atom for atom in model.symbols(atoms=True) if atom.name != "entity"} for model in models]
    relations = reading.compiled.prover.model.sure.items()
    ours = [Literal(name, row, negated) for (name, _, negated), relation in relations for row in relation]
    assert found == {clingo.parse_term(program.atom(literal)) for literal in ours}


@pytest.mark.parametrize(
    ("language", "node", "edge"),
    [("mermaid", r's\d+\["[^"]*"\]', "-->"), ("dot", r's\d+ \[label="(?:[^"\\]|\\.)*"\];', "->")],
)
def test_a_diagram_has_each_step_and_escapes_its_text(language, node, edge):
    text = 'Anyone who is over 18 owns "a<b>#". Ann is 19.'
    lines = run("prove", "-", 'Does Ann own "a<b>#"?', "--format", language, stdin=text).stdout.splitlines()
    assert sum(re.fullmatch(node, line.strip()) is not None for line in lines) == 4
    assert sum(f" {edge} " in line for line in lines) == 3
