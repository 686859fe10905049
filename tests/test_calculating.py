"""Random rulebooks that calculate, from the English to the checked answer, against fractions and dateutil."""

import random
from collections import Counter
from datetime import date, timedelta
from fractions import Fraction
from itertools import product

import pytest
from dateutil.relativedelta import relativedelta
from support.figure_books import NAMES, STAGES, arithmetic_book, random_decimal, team_book
from support.sizes import sized

import sorites
from sorites.compile.calculation.cycles import MAX_DEPTH


def assert_figure(book, question, expected):
    """None is a figure that is not known."""
    verdict = book.prove(question)
    assert str(verdict)
    if expected is None:
        assert (verdict.answer, verdict.value) == ("unknown", None), question
    else:
        assert verdict.answer == "true", question
        assert abs(Fraction(verdict.value.amount) - expected) <= Fraction("about" in verdict.value.text, 10**12), (
            question
        )


@sized(3, 80)
def test_arithmetic_with_missing_inputs_and_division_by_zero(size):
    outcomes = Counter()
    for seed in range(size):
        rng = random.Random(f"arithmetic {seed}")
        text, figures = arithmetic_book(rng, missing=0.3)
        stage, limit = rng.choice(STAGES), random_decimal(rng)
        book = sorites.read(
            f"{text}\nA crate is big if its {stage} is at least {limit}. A crate that is not big is small."
        )
        for name, known in figures.items():
            for each in STAGES:
                assert_figure(book, f"What is {name}'s {each}?", known[each])
            expected = "unknown" if known[stage] is None else str(known[stage] < limit).lower()
            assert book.prove(f"Is {name} small?").answer == expected, text
            outcomes[expected] += 1
    assert len(outcomes) == 3


@sized(10, 200)
def test_an_undecided_member_leaves_a_result_unknown_unless_it_makes_no_difference(size, tmp_path):
    outcomes, table = Counter(), tmp_path / "players.csv"
    for seed in range(size):
        rng = random.Random(f"teams {seed}")
        text, rating, is_strong = team_book(rng)
        rows = [
            (name, rng.choice(["Red", "Blue"]), rng.randint(-2, 6), rng.choice(["yes", "yes", "no", ""]))
            for name in NAMES
        ]
        table.write_text("player,belongs to,score,active\n" + "".join("{},{},{},{}\n".format(*row) for row in rows))
        book = sorites.read(text, facts=[table])
        for team in ("Red", "Blue"):
            choices = [
                {"yes": [[score]], "no": [[]], "": [[score], []]}[active]
                for _, its, score, active in rows
                if its == team
            ]
            ratings = {rating([score for each in chosen for score in each]) for chosen in product(*choices)}
            verdict, strong = book.prove(f"What is {team}'s rating?"), book.prove(f"Is {team} strong?").answer
            if ratings == {None}:
                assert verdict.value is None and strong != "true"
                continue
            assert_figure(book, f"What is {team}'s rating?", min(ratings) if len(ratings) == 1 else None)
            answers = {None if one is None else str(is_strong(one)).lower() for one in ratings}
            expected = answers.pop() if len(answers) == 1 else "unknown"
            assert strong == expected, (text, rows)
            assert book.prove(f"Is {team} weak?").answer == {"true": "false", "false": "true"}.get(strong, strong)
            outcomes[strong == "unknown", len(ratings) > 1] += 1
    assert len(outcomes) == 3


CHART = (
    "An employee's total is the employee's salary plus the sum of the totals of the employees who report to the"
    " employee.\nAn employee is senior if the employee's total is more than $20.\n"
)


@sized(2, 40)
def test_totals_over_organisation_charts(size):
    for seed in range(size):
        rng = random.Random(f"chart {seed}")
        names, sentences, totals = rng.sample(NAMES, len(NAMES)), [], {}
        bosses = {
            name: rng.sample(names[:place], min(place, rng.choice([0, 1, 1, 1, 2]))) for place, name in enumerate(names)
        }
        for name in reversed(names):
            salary = None if name != names[0] and rng.random() < 0.08 else rng.randint(0, 9)
            parts = [salary, *(totals[other] for other in names if name in bosses[other])]
            totals[name] = None if None in parts else sum(parts)
            sentences += [f"{name} is an employee.", *(f"{name} reports to {boss}." for boss in bosses[name])]
            sentences += [] if salary is None else [f"{name}'s salary is ${salary}."]
        book = sorites.read(CHART + "\n".join(rng.sample(sentences, len(sentences))))
        for name, total in totals.items():
            assert_figure(book, f"What is {name}'s total?", total)
            assert book.prove(f"Is {name} senior?").answer == ("unknown" if total is None else str(total > 20).lower())


def test_a_member_without_a_total_is_not_left_out_of_one():
    text = (
        "A manager's total is the manager's salary plus the sum of the totals of the people who report to the manager."
        " Ann is a manager. Ann's salary is $5. Bob reports to Ann. Bob's salary is $4."
    )
    assert_figure(sorites.read(text), "What is Ann's total?", None)
    assert_figure(sorites.read(f"{text} Bob is a manager."), "What is Ann's total?", 9)


@sized(2, 40)
def test_a_figure_that_rests_on_the_same_figure_of_a_manager(size):
    for seed in range(size):
        rng = random.Random(f"levels {seed}")
        sentences = ["An employee's level is 1 plus the level of the employee's manager.", "Ann's level is 1."]
        levels = {"Ann": 1, "Bob": None}
        for name in NAMES[2:]:
            boss = rng.choice(list(levels))
            levels[name] = levels[boss] and levels[boss] + 1
            sentences.append(f"{name} is an employee. {boss} is the manager of {name}.")
        book = sorites.read("\n".join(sentences))
        for name in NAMES[2:]:
            assert_figure(book, f"What is {name}'s level?", level := levels[name])
            expected = "unknown" if level is None else str(level > 2).lower()
            assert book.prove(f"Is {name}'s level more than 2?").answer == expected


def test_two_values_make_only_the_answers_that_turn_on_them_contradictory():
    book = sorites.read("A box's size is its width times 2. Tin is a box. Tin's width is 3. Tin's width is 4.")
    answers = [book.prove(f"Is Tin's size more than {limit}?").answer for limit in (5, 7, 9)]
    assert answers == ["true", "contradictory", "false"]


def test_a_sum_with_an_undecided_count_in_it_can_still_be_compared(tmp_path):
    (table := tmp_path / "players.csv").write_text("player,belongs to,active\nAnn,Red,yes\nBob,Red,\n")
    text = "A team's size is the number of active players who belong to the team. Red is a team."
    book = sorites.read(f"{text} A team's fee is its size times $10.", facts=[table])
    answers = [book.prove(f"Is Red's fee more than ${limit}?").answer for limit in (9, 10, 20)]
    assert answers == ["true", "unknown", "false"]


def random_day(rng, years):
    first = date(rng.choice(years), rng.choice([3, 3, 3, *range(1, 13)]), 1)
    return first - timedelta(rng.choice([0, 1, 1, 2, rng.randrange(31)]))


@sized(1, 20)
def test_dates(size):
    for seed in range(size):
        rng = random.Random(f"dates {seed}")
        today, starts = (
            random_day(rng, range(2023, 2029)),
            {name: random_day(rng, [2000, 2019, 2020]) for name in NAMES},
        )
        lengths = {unit: rng.randint(2, 40) for unit in ("days", "weeks", "months", "years")}
        figures = dict(zip(("review date", "renewal date", "expiry date", "exit date"), lengths, strict=True))
        signs = {figure: rng.choice([1, -1]) for figure in figures}
        sentences = [f"Today is {today.day} {today:%B %Y}."]
        for figure, unit in figures.items():
            way = "after" if signs[figure] > 0 else "before"
            sentences.append(f"A member's {figure} is {lengths[unit]} {unit} {way} the member's start date.")
        for figure, unit in ("tenure", "days"), ("standing", "months"), ("seniority", "years"):
            sentences.append(f"A member's {figure} is the number of {unit} from the member's start date to today.")
        for name, start in starts.items():
            sentences.append(f"{name} is a member. {name}'s start date is {start}.")
        book = sorites.read("\n".join(sentences))
        for name, start in starts.items():
            for figure, unit in figures.items():
                expected = start + relativedelta(**{unit: signs[figure] * lengths[unit]})
                assert book.prove(f"What is {name}'s {figure}?").value.amount == expected.isoformat()
            elapsed = relativedelta(today, start)
            assert_figure(book, f"What is {name}'s tenure?", (today - start).days)
            assert_figure(book, f"What is {name}'s standing?", 12 * elapsed.years + elapsed.months)
            assert_figure(book, f"What is {name}'s seniority?", elapsed.years)


SQUARES = "".join(
    f"A box's {new} is its {old} to the power of 6.\n"
    for old, new in [("width", "area"), ("area", "bulk"), ("bulk", "size")]
)
DELIVERED = " its delivery date. Tin's delivery date is 1 May 2024."
RING = "".join(
    f"{name} is an employee. {name} reports to {boss}. "
    for name, boss in [("Ann", "Bob"), ("Bob", "Cy"), ("Cy", "Ann")]
)
LINE = "".join(f"E{place} is an employee. E{place + 1} reports to E{place}. " for place in range(MAX_DEPTH + 2))


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (f"{SQUARES}Tin's width is 9,999,999,999,999.", 5, "more than 2,000 digits"),
        ("A box's size is its width to the power of 99,999,999. Tin's width is 7.", 3, "more than 2,000 digits"),
        (f"A box's size is 9,999,999 days after{DELIVERED}", 3, "the year 9999"),
        (f"A box's size is 999,999 days before{DELIVERED}", 3, "the year 9999"),
        (f"A box's size is 9000 years after{DELIVERED}", 3, "the year 9999"),
        ("A box's size is its width plus 1.\nA box's width is its size plus 1.", 4, "cannot be worked out from itself"),
        (CHART + RING, 3, "Ann, which needs that of Cy, which needs that of Bob, which needs that of Ann"),
        (CHART + LINE, 3, "more than 100 deep"),
    ],
    ids=["squares", "power", "late", "early", "years", "figures", "facts", "deep"],
)
def test_a_refusal_names_its_line(text, line, reason):
    with pytest.raises(sorites.SoritesError, match=f"^line {line}\\b.*{reason}"):
        sorites.read(f"Tin is a box. Jar is a box.\n\n{text}").prove("What is Tin's size?")


def test_an_empty_cell_that_may_make_a_cycle_is_refused_with_what_to_write(tmp_path):
    table, cells = tmp_path / "staff.csv", "employee,salary,reports to\nAnn,$5,{}\nBob,$6,Ann\n"
    table.write_text(cells.format(""))
    with pytest.raises(sorites.ReadError, match=r"(?s)line 1.*empty cell.*'none'"):
        sorites.read(CHART, facts=[table])
    table.write_text(cells.format("none"))
    assert_figure(sorites.read(CHART, facts=[table]), "What is Ann's total?", 11)
