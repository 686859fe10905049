"""Random expressions, and random programs that calculate, as hand-built theories."""

from decimal import Decimal
from fractions import Fraction

from sorites.english.lexicon.units import PLAIN
from sorites.logic import (
    UNDEFINED,
    Absent,
    Aggregate,
    Comparator,
    Compare,
    Compute,
    FromSentence,
    Literal,
    Positive,
    Rule,
    Theory,
    Value,
    Variable,
)
from sorites.logic.expressions import Operation, Operator, as_amount
from sorites.logic.functions import Aggregation, Calculation, Fold, Possibly

X, Y, A, B, N, M, P = map(Variable, "XYABNMP")
BINARY = [Operator[name] for name in "ADD SUBTRACT MULTIPLY DIVIDE GREATEST LEAST".split()]
UNARY = [Operator[name] for name in "ABSOLUTE ROUND ROUND_UP ROUND_DOWN".split()]
TEAMS, PLAYERS = ("t", "u"), ("a", "b", "c", "d")


def number(amount):
    amount = as_amount(Fraction(amount))
    return Value(amount, "", PLAIN.spell(amount, amount))


def random_number(rng):
    return number(Decimal(rng.randint(-12, 24)) / rng.choice([1, 1, 2, 10]))


def random_expression(rng, variables, depth):
    if depth == 0:
        return rng.choice([*variables, random_number(rng)])
    if rng.random() < 0.08:
        return Operation(Operator.POWER, (random_expression(rng, variables, 0), number(rng.randint(-2, 3))))
    operator = rng.choice([*BINARY * 2, *UNARY])
    operands = [random_expression(rng, variables, rng.randrange(depth)) for _ in range(1 + (operator in BINARY))]
    return Operation(operator, tuple(operands))


def calculation(expression, *parameters):
    return Calculation(parameters, expression, PLAIN, expression)


def needs(predicate, *args):
    return Positive(Literal(predicate, args))


def rule(predicate, args, *body):
    return Rule(Literal(predicate, args), body)


def numbered(rules):
    """Returns a theory of the rules, in which UNDEFINED is undefined."""
    rules = [*rules, Rule(UNDEFINED, (Absent(UNDEFINED),))]
    return Theory([one.from_origin(FromSentence(place)) for place, one in enumerate(rules, 1)])


def random_figure_rules(rng):
    """Returns rules that total the scores of each team's players, of whom some may or may not be in it."""
    rules = [rule("team", (team,)) for team in TEAMS]
    for player in PLAYERS:
        rules += [rule("size", (player, random_number(rng))), rule("age", (player, number(rng.randint(0, 3))))]
        rules += [rule("banned", (player,))] * (rng.random() < 0.15)
        for team in TEAMS:
            doubt = [Positive(UNDEFINED)] * (rng.random() < 0.3)
            rules += [rule("plays", (player, team), *doubt)] * (rng.random() < 0.5)
    score = calculation(random_expression(rng, [A, B], 2), A, B)
    scored = rule("score", (X, N), needs("size", X, A), needs("age", X, B), Compute(score, (A, B, N)))
    # Division by zero gives a figure that is not even at least itself.
    limited = (Compare(Comparator.AT_LEAST, N, N), Absent(Literal("banned", (X,))))
    total = Aggregate(Aggregation(rng.choice(list(Fold)), "member", 2, PLAIN), (Y, N))
    operator = rng.choice([one for one in BINARY if one is not Operator.DIVIDE])
    bonus = calculation(Operation(operator, (A, random_number(rng))), A)
    comparator, limit = rng.choice(list(Comparator)), number(rng.randint(-1, 4))
    possibly = (Compute(Possibly(comparator), (N, limit, P)), Positive(UNDEFINED))
    return [
        *rules,
        scored,
        rule("member", (Y, X, N), needs("plays", X, Y), needs("score", X, N), *limited),
        rule("total", (Y, N), needs("team", Y), total),
        rule("bonus", (Y, M), needs("total", Y, N), Compute(bonus, (N, M))),
        rule("wins", (Y,), needs("team", Y), total, Compare(comparator, N, limit)),
        rule("wins", (Y,), needs("team", Y), total, *possibly),
        rule("loses", (Y,), needs("team", Y), Absent(Literal("wins", (Y,)))),
        rule("rich", (Y,), needs("bonus", Y, M), Compare(comparator, M, limit)),
    ]
