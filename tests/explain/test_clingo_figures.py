"""Clingo, run on the export of a rulebook that calculates, finds the figures and the claims that we do."""

import random
from contextlib import suppress
from fractions import Fraction

import clingo
import pytest
from support.books import records
from support.command import sorites as run
from support.figure_books import NAMES, WORDINGS, arithmetic_book, team_book
from support.figure_programs import A, B, random_expression
from support.figures_reference import worked_out
from support.sizes import sized

import sorites
from sorites.errors import LimitError
from sorites.explain.clingo_figures import program_for
from sorites.explain.integers import IntegerWriter, Scaled, UnexportableError
from sorites.logic import Literal
from sorites.rulebook import reading_of


def solved(program):
    control = clingo.Control(["0", "--warn=none"])
    control.add(program)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        (found,) = [set(model.symbols(atoms=True)) for model in models]
    return found


def assert_same_model(text, world="closed"):
    reading = reading_of(sorites.read(text, world))
    program = program_for(reading)
    found = solved("\n".join(program.lines()))
    relations = reading.compiled.prover.model.sure.items()
    ours = [
        Literal(name, row, negated) for (name, _, negated), rows in relations if isinstance(name, str) for row in rows
    ]
    worded = {atom for atom in found if not atom.name.startswith(("entity", "condition"))}
    assert worded == {clingo.parse_term(program.atom(literal)) for literal in ours}, text


@sized(4, 100)
def test_random_arithmetic(size):
    exported = 0
    for seed in range(size):
        operators = [one for one in WORDINGS if one != "divide"]
        text, _ = arithmetic_book(random.Random(f"clingo {seed}"), operators, missing=0.05)
        try:
            assert_same_model(text)
            exported += 1
        except LimitError as error:
            assert "over 2,147,483,647" in str(error)
    assert exported > size * 0.8


@sized(4, 100)
def test_random_aggregates(size):
    for seed in range(size):
        rng = random.Random(f"clingo teams {seed}")
        text, _, _ = team_book(rng, ("count", "sum", "least", "greatest"))
        for name in NAMES[:5]:
            text += f"{name} is a player. {name} belongs to {rng.choice(['Red', 'Blue'])}."
            text += f" {name}'s score is {rng.choice([-2, 0.5, 3, 3, 4])}. " + f"{name} is active. " * rng.randint(0, 1)
        if "lowest" in text or "highest" in text:
            text = text.replace("A team is strong if its rating", "A team is strong if its size").replace("\n", " ")
            text += "Red's size is 3. Blue's size is 5."
        assert_same_model(text)


@pytest.mark.parametrize("way", ["to the nearest", "up to the nearest", "down to the nearest"])
def test_rounding_on_both_sides_of_zero(way):
    facts = " ".join(f"Box{n} is a box. Box{n}'s width is {(n - 7) / 4}." for n in range(15))
    assert_same_model(f"A box's size is its width, rounded {way} whole number. {facts}")


def test_the_command_writes_scaled_sums_and_days():
    text = (
        "A loan's delay is the number of days from its due date to its return date.\n"
        "A loan's fine is $0.25 for each day of its delay, up to a maximum of $9.\n"
        "Tin is a loan. Tin's due date is 27 February 2024. Tin's return date is 1 March 2024."
    )
    program = run("read", "-", "--format", "clingo", stdin=text).stdout
    assert "% Figures in $ are multiplied by 4." in program
    assert {"delay_is(tin,3)", "fine_is(tin,3)"} <= set(map(str, solved(program)))


@pytest.mark.parametrize(
    ("text", "operation"),
    [
        ("A box's size is its width divided by its depth.", "division by a figure"),
        ("A box's size is 2 to the power of its depth.", "a power of a figure"),
        ("A box's expiry date is 3 months after its start date.", "adding months or years to a date"),
        ("A box's size is the mean of the widths of the items that belong to the box.", "a mean"),
        (
            "A box's size is its width plus the sum of the sizes of the boxes that belong to the box.",
            "other things' totals",
        ),
        ("A box's size is its width times 999,999,999.", "over 2,147,483,647"),
        ("A box is big if its width plus its height is more than 2.", "an unknown, such as whether Tin is big"),
    ],
)
def test_the_rest_is_refused_by_its_line_and_its_operation(text, operation):
    book = sorites.read(f"Tin is a box. Tin's width is 7. Tin's depth is 2.\n{text}")
    with pytest.raises(LimitError, match=f"^line 2: .*{operation}"):
        list(program_for(reading_of(book)).lines())


@sized(150, 3000)
def test_random_expressions_in_clingos_integers(size):
    rng, lines, expected = random.Random("integers"), [], set()
    for number in range(size):
        expression = random_expression(rng, [A, B], 3)
        tenths = {A: rng.randint(-40, 40), B: rng.randint(-40, 40)}
        inputs, writer = {name: Scaled(name.name, 10, [each]) for name, each in tenths.items()}, IntegerWriter()
        try:
            result = worked_out(expression, {name: Fraction(each, 10) for name, each in tenths.items()})
            term = writer.result(expression, inputs, result.denominator, 1)
        except (ZeroDivisionError, UnexportableError):
            continue
        body = ", ".join([f"A = {tenths[A]}", f"B = {tenths[B]}", *writer.assignments])
        lines.append(f"result({number}, {term}) :- {body}.")
        expected.add(f"result({number},{result.numerator})")
    assert set(map(str, solved("\n".join(lines)))) == expected and len(expected) > size / 2


@pytest.mark.slow
def test_the_samples_that_export_have_the_same_model():
    exported = 0
    for book in records("calculating.jsonl"):
        with suppress(LimitError, sorites.ReadError):
            assert_same_model(book["text"], book["world"])
            exported += 1
    assert exported >= 26
