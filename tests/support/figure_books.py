"""Random rulebooks in English that calculate, each with the figures that plain Python gives for it."""

from decimal import Decimal
from fractions import Fraction

from support.figures_reference import FOLDS, PLAINLY

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal")
INPUTS = ("width", "depth", "height")
STAGES = ("alpha score", "beta score", "gamma score", "delta score")
WORDINGS = {
    "add": ["{} plus {}", "the sum of {} and {}"],
    "subtract": ["{} minus {}"],
    "multiply": ["{} times {}", "{} multiplied by {}"],
    "divide": ["{} divided by {}"],
    "greatest": ["the greater of {} and {}"],
    "least": ["the lesser of {} and {}"],
    "round": ["{}, rounded to the nearest whole number"],
    "round_up": ["{}, rounded up to the nearest whole number"],
    "round_down": ["{}, rounded down to the nearest whole number"],
}
SIGNS = {"add": "+", "subtract": "-", "multiply": "×", "divide": "/"}
AGGREGATES = {"sum": "sum of", "mean": "mean of", "least": "lowest of", "greatest": "highest of"}
TESTS = {
    "more than": lambda one, other: one > other,
    "at least": lambda one, other: one >= other,
    "less than": lambda one, other: one < other,
    "at most": lambda one, other: one <= other,
}


def random_decimal(rng):
    return Decimal(rng.randint(0, 12)) / rng.choice([1, 1, 2, 10])


def _applied(operator, *operands):
    """None is a figure that is not known."""
    if None in operands or (operator == "divide" and not operands[1]):
        return None
    return Fraction(PLAINLY[operator](*operands))


def _leaf(rng, figures, wording, may_be_number):
    if may_be_number and rng.random() < 0.4:
        constant = random_decimal(rng) + 1
        return str(constant), lambda _: Fraction(constant)
    name = rng.choice(figures)
    return wording.format(name), lambda known: known[name]


def _formula(rng, figures, operators, depth, may_be_number=False):
    if depth == 0:
        return _leaf(rng, figures, "{}", may_be_number)
    operator = rng.choice([one for one in operators if one in SIGNS])
    (left, first), (right, second) = (_formula(rng, figures, operators, rng.randrange(depth), n) for n in (False, True))
    return f"({left} {SIGNS[operator]} {right})", lambda known: _applied(operator, first(known), second(known))


def _worded(rng, figures, operators):
    operator = rng.choice(operators)
    wording = rng.choice(WORDINGS[operator])
    leaves = [_leaf(rng, figures, "its {}", place > 0) for place in range(wording.count("{}"))]
    text = wording.format(*(text for text, _ in leaves))
    return text, lambda known: _applied(operator, *(work(known) for _, work in leaves))


def arithmetic_book(rng, operators=tuple(WORDINGS), missing=0.0):
    """Returns a text, and each crate's figures by name. Each stage may use the earlier ones."""
    sentences, figures = [], {name: {} for name in NAMES[:3]}
    for name, known in figures.items():
        sentences.append(f"{name} is a crate.")
        for figure in INPUTS:
            amount = None if name != NAMES[0] and rng.random() < missing else random_decimal(rng)
            known[figure] = None if amount is None else Fraction(amount)
            sentences += [] if amount is None else [f"{name}'s {figure} is {amount}."]
    for place, stage in enumerate(STAGES):
        usable = [*INPUTS, *STAGES[:place]]
        if rng.random() < 0.4:
            text, work = _formula(rng, usable, operators, 2)
            text = text[1:-1]
        else:
            text, work = _worded(rng, usable, operators)
        sentences.append(f"A crate's {stage} is {text}.")
        for known in figures.values():
            known[stage] = work(known)
    rng.shuffle(sentences)
    return "\n".join(sentences), figures


def team_book(rng, folds=tuple(FOLDS)):
    """Returns rules about a figure of each team, with the functions that give it and that test it."""
    fold, test, limit = rng.choice(folds), rng.choice(list(TESTS)), rng.randint(0, 8)
    figure = "the number of active players who belong to the team"
    if fold != "count":
        figure = f"the {AGGREGATES[fold]} the scores of the active players who belong to the team"
    text = (
        f"A team's rating is {figure}.\nA team is strong if its rating is {test} {limit}.\n"
        "A team is weak if it is not strong.\nRed is a team. Blue is a team.\n"
    )

    def rating(scores):
        return Fraction(FOLDS[fold](scores)) if scores or fold in ("count", "sum") else None

    return text, rating, lambda figure: TESTS[test](figure, limit)
