"""Small logic programs for tests: a terse notation, and random generators."""

import re
from decimal import Decimal
from itertools import product

from support.reference import Program, Reference

from sorites.engine.prover import Prover
from sorites.logic import (
    UNKNOWN_VALUE,
    Absent,
    Comparator,
    Compare,
    FromCell,
    FromLink,
    FromSentence,
    Literal,
    Positive,
    Question,
    Rule,
    Theory,
    Unknown,
    Value,
    Variable,
    World,
)
from sorites.logic.facts import Facts

ENTITIES = ("a", "b", "c")
# Two spell one amount, and one is in another unit.
FIGURES = [
    Value(Decimal(text), unit, text) for text, unit in [("1", ""), ("1.0", ""), ("9", ""), ("10", ""), ("9", "kg")]
]
ARITIES = {"p": 1, "q": 1, "r": 1, "s": 2, "t": 2, "u": 1}


def literal(text):
    """`-p(a,X)`: a leading minus negates, and capitals are variables."""
    minus, name, args = re.fullmatch(r"(-?)(\w+)(?:\((.*)\))?", text.strip()).groups()
    terms = [Variable(arg) if arg[0].isupper() else arg for arg in (args.split(",") if args else ())]
    return Literal(name, tuple(terms), bool(minus))


def program(text, world="closed"):
    """`p(X) :- q(X), not r(X). q(a).`, with the rules numbered from 1."""
    rules = []
    for number, source in enumerate(filter(str.strip, text.split(".")), 1):
        head, _, body = source.partition(":-")
        parts = [part.strip() for part in body.split(", ") if part.strip()]
        conditions = [
            Absent(literal(part[4:])) if part.startswith("not ") else Positive(literal(part)) for part in parts
        ]
        rules.append(Rule(literal(head), tuple(conditions), FromSentence(number)))
    return Theory(rules, World(world))


def ask(theory, goal, denied=False):
    question = Question(literal(goal), denied)
    checked = Prover(theory).answer(question)
    return checked.answer, checked.proof


def random_theory(rng, stratified=False, world=World.CLOSED):
    names = list(ARITIES)
    variables = [Variable(name) for name in "XYZ"]

    def random_literal(choices, terms):
        name = rng.choice(choices)
        return Literal(name, tuple(rng.choice(terms) for _ in range(ARITIES[name])), rng.random() < 0.12)

    rules = [(random_literal(names, ENTITIES), ()) for _ in range(rng.randint(1, 8))]
    for _ in range(rng.randint(1, 12)):
        terms = [*variables[: rng.randint(0, 3)] * 3, *ENTITIES]
        head = random_literal(names, terms)
        level = names.index(head.predicate) // 2 * 2  # strata of two predicates, so that recursion is mutual
        body = []
        for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4])):
            absent = rng.random() < 0.35 and (level > 0 or not stratified)
            allowed = names[: level if absent else level + 2] if stratified else names
            body.append((Absent if absent else Positive)(random_literal(allowed, terms)))
        rules.append((head, tuple(body)))
    rng.shuffle(rules)
    return Theory(
        [Rule(head, body, FromSentence(number)) for number, (head, body) in enumerate(rules, 1)], world, ENTITIES
    )


def random_program(rng):
    """Returns a program with comparisons, facts from a table, unknown facts and unknown values."""
    plain = random_theory(rng, world=rng.choice(list(World)))
    stated = [Rule(Literal("size", (name, rng.choice(FIGURES)))) for name in rng.choices(ENTITIES, k=3)]
    stated += [_with_comparison(rng, rule) for rule in plain.rules]
    rules, cells, unknown = [], [], []
    for number, rule in enumerate(stated, 1):
        chance = rng.random()
        if chance < 0.4 and not rule.body and rule.head.is_ground:
            cells.append(rule._replace(origin=FromCell(number, "column")))
        elif chance > 0.9:
            unknown.append(rule._replace(origin=FromLink("unknown")))
        else:
            rules.append(rule._replace(origin=FromSentence(number)))
    if rng.random() < 0.5:
        unknown.append(Rule(Literal("size", (rng.choice(ENTITIES), UNKNOWN_VALUE)), (), FromLink("unknown")))
    return Program(rules, plain.world, ENTITIES, cells, unknown)


def _with_comparison(rng, rule):
    terms = [term for each in rule.literals for term in each.args]
    one, other, size, limit = rng.choice(terms), rng.choice(terms), Variable("N"), Variable("M")
    comparator, sized = rng.choice(list(Comparator)), Positive(Literal("size", (one, size)))
    choices = [
        [],
        [sized, Compare(comparator, size, rng.choice(FIGURES))],
        [sized, Compare(comparator, rng.choice(FIGURES), size)],
        [Compare(rng.choice([Comparator.EQUAL, Comparator.UNEQUAL]), one, other)],
    ]
    if len({term for term in terms if isinstance(term, Variable)}) < 2:  # or else grounding would take too long
        choices.append([sized, Positive(Literal("size", (other, limit))), Compare(comparator, size, limit)])
    return rule._replace(body=(*rule.body, *rng.choice(choices))) if rule.body else rule


def theory_of(program):
    facts = Facts()
    for cell in program.cells:
        facts.add(cell.head.signature, [[term] for term in cell.head.args], [cell.sentence], "column")
    return Theory(program.rules, program.world, program.entities, facts, list(map(Unknown, program.unknown)))


def reference_for(theory):
    """Returns the reference model of a theory that has only written rules."""
    return Reference(Program(list(theory.written), theory.world, tuple(theory.entities)))


def all_goals():
    for name, arity in ARITIES.items():
        for row in product(ENTITIES, repeat=arity):
            yield Literal(name, row)
