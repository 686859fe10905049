"""Figures that do not mean what their digits suggest, beside look-alikes that do. The cases are model-labelled."""

import pytest

import sorites

VOTE = "Anyone who is over 18 can vote. "
NIGHT = "A call is dear if it was made {}. C1 is a call. C1 was made at {}."
SUPPORTED = "A client is supported if {}. Kite is a client. {}."
RENT = "A flat is dear if its rent is over {}. F1 is a flat. F1's rent is {}."
LUNCH = "Children {} get a lunch. Pim is a child. Pim is {} old."
RELIEF = "Every seller's relief {} their gain. Bo is a seller. Bo's gain is $50."


def call(window, time, expected):
    return NIGHT.format(window, time), "Is C1 dear?", expected


def client(condition, fact, expected):
    return SUPPORTED.format(condition, fact), "Is Kite supported?", expected


def rent(limit, figure, expected):
    return RENT.format(limit, figure), "Is F1 dear?", expected


def lunch(band, age, expected):
    return LUNCH.format(band, age), "Does Pim get a lunch?", expected


# Each expects an answer, or else some words of the refusal.
CASES = [
    (VOTE + "Sef is 17. Sef is 19.", "Can Sef vote?", "contradictory"),
    (VOTE + "Sef is 20. Sef is 19.", "Can Sef vote?", "true"),
    (VOTE + "Sef is 17. Sef is 19. Ann is 30.", "Can Ann vote?", "true"),
    (VOTE + "Sef is 19. Sef is 228 months old.", "Is Sef 19?", "true"),
    (VOTE + "Sef is 17. Sef is 19. Every member can vote. Sef is a member.", "Can Sef vote?", "true"),
    ("Members can swim unless they are under 8. Al is a member. Al is 7. Al is 9.", "Can Al swim?", "contradictory"),
    ("Anything that weighs over 5 kg is heavy. P1 weighs 3 kg. P1's weight is 9 kg.", "Is P1 heavy?", "contradictory"),
    (
        "Every parcel's fee is $5. Every big parcel's fee is $9. P1 is a big parcel.",
        "Is P1's fee $9?",
        "contradictory",
    ),
    (
        "Anyone who has a loan of over $600 is risky. Al has a loan of $5. Al has a loan of $900.",
        "Is Al risky?",
        "true",
    ),
    ("Sef is over 21. Sef is 17.", "Is Sef over 18?", "contradictory"),
    ("Sef is over 21. Sef is 25.", "Is Sef over 18?", "true"),
    ("Al's fee is $5.", "What is Al's fee?", "true"),
    ("Al's fee is $5. Al's fee is $6.", "What is Al's fee?", "contradictory"),
    ("Al paid $20. Al paid $50.", "Did Al pay $20?", "true"),
    call("after 22:00 and before 06:00", "03:00", "true"),
    call("after 22:00 and before 06:00", "14:00", "false"),
    call("before 6 am but after 10 pm", "11 pm", "true"),
    call("between 10 pm and 6 am", "midnight", "true"),
    call("from 22:00 to 06:00", "06:00", "true"),
    call("no earlier than 22:00 and no later than 06:00", "06:00", "true"),
    call("after 22:00 or before 05:00", "14:00", "false"),
    call("after 09:00 and before 17:00", "23:00", "false"),
    call("after 22:00 and it was made before 06:00", "23:00", "ends of one night"),
    call("by midnight", "11:30 pm", "true"),
    call("before 00:00", "23:59", "true"),
    call("from 8 pm to midnight", "9 pm", "true"),
    call("after noon", "1 pm", "true"),
    call("after 10 pm", "1 am", "later that night"),
    call("after 2 am", "11 pm", "later that night"),
    call("after 2 am", "3 am", "true"),
    call("after 5:30", "4 pm", "before noon or after"),
    call("after 5:30", "6 pm", "true"),
    call("after 10:30", "9 pm", "before noon or after"),
    call("after 9:30", "2 pm", "true"),
    call("before 7:00", "6:30", "true"),
    client("its version is at least 3.9", "Kite's version is 3.12", "true"),
    client("its firmware is below 2.10", "Kite's firmware is 2.9", "true"),
    client("its version is 1.9.2 or later", "Kite's version is 1.10.1", "true"),
    client("its version is newer than 1.9", "Kite's version is v1.10", "true"),
    client("its version is 1.9 or older", "Kite's version is 1.10", "false"),
    client("its version is between 1.9 and 1.12 inclusive", "Kite's version is 1.10", "true"),
    client("it runs version 1.9 or later", "Kite runs version 1.8.7", "false"),
    client("it runs version 1.9 or higher", "Kite runs version 1.10", "true"),
    client("it runs Python 3.9 or later", "Kite runs Python 3.10", "true"),
    client("it runs Python 3.9 or higher", "Kite runs Python 3.10.2", "true"),
    client("it has a version of at least 2.9", "Kite has version 2.10", "true"),
    client("it has postcode 01234", "Kite has postcode 1234", "false"),
    client("its severity is higher than 2", "Kite's severity is 1", "higher rank"),
    client("it runs iOS 16.4 or newer", "Kite runs iOS 17", "true"),
    client("its rating is at least 3.9", "Kite's rating is 3.12", "false"),
    client("it violates clause 7.1", "Kite violates clause 7.10", "false"),
    client("it violates clause 7.1", "Kite violates clause 7.1", "true"),
    client("its account number is 0042", "Kite's account number is 42", "false"),
    client("its zip code is 02134", "Kite's zip code is 02134", "true"),
    client("its branch is 007", "Kite's branch is 7", "zeros count"),
    rent("€1.200", "€950", "false"),
    rent("€2,000", "€45.000", "true"),
    rent("1.200 euros", "1.200,50 euros", "true"),
    rent("€999.999", "€1.200.000", "true"),
    rent("€1.800", "€1.95", "parts the thousands"),
    rent("€1.800 per litre", "€1.95 per litre", "true"),
    rent("€1.250 million", "€2,000,000", "true"),
    client("its weight is over 1.200 kg", "Kite's weight is 950 kg", "parts the thousands"),
    client("its weight is over 1.200 kg", "Kite's weight is 1.5 kg", "true"),
    client("its output exceeds 5 mW", "Kite's output is 1 MW", "true"),
    client("its size exceeds 2 GB", "Kite's size is 8 Gb", "false"),
    client("its size exceeds 2 GB", "Kite's size is 8 gb", "true"),
    client("its speed exceeds 100 Mbps", "Kite's speed is 50 MBps", "true"),
    client("its volume exceeds 5 ML", "Kite's volume is 900 mL", "milli- or with mega-"),
    client("its load exceeds 5 MPa", "Kite's load is 900 mPa", "units do not match"),
    lunch("aged 0 to 2", "34 months", "true"),
    lunch("aged 0 to 2", "36 months", "false"),
    lunch("aged 11 or under", "11.5 years", "true"),
    lunch("aged 5 to 11", "4.5 years", "false"),
    lunch("aged 6 to 24 months", "30 months", "false"),
    lunch("who are at most 2 years old", "30 months", "whole of its last year"),
    ("A car is new if it is at most 2 years old. C1 is a car. C1 is 30 months old.", "Is C1 new?", "false"),
    client("it is ranked above 20", "Kite is ranked 3", "higher rank"),
    client("its priority is 2 or higher", "Kite's priority is 1", "higher rank"),
    client("its priority is 2 or higher", "Kite's priority is 2", "true"),
    client("its rank is less than 20", "Kite's rank is 3", "true"),
    client("its score is higher than 20", "Kite's score is 30", "true"),
    (RELIEF.format("is"), "Is Bo's relief $50?", "true"),
    (RELIEF.format("equals"), "Is Bo's relief over $40?", "true"),
    (RELIEF.format("is equal to"), "Is Bo's relief $50?", "true"),
    ("Al's fee is $5. Bo's fee is Al's fee.", "Is Bo's fee $5?", "true"),
    ("The base fee is $5. Every member's fee is the base fee. Al is a member.", "Is Al's fee $5?", "true"),
    ("If X pays M and M exceeds 5, then X is big. Al pays 7.", "Is Al big?", "true"),
    ("If X owes M to Y and M is not over $9, then X is safe. Al owes $20 to Bo.", "Is Al safe?", "false"),
    ("If X's salary is S and S is over $5, then X is rich. Al's salary is $9.", "Is Al rich?", "true"),
    ("If X teaches Y and Y is under 9, then X is busy. Al teaches Bo. Bo is 7.", "Is Al busy?", "true"),
    ("Ann was born January 31st, 2014.", "Was Ann born before 2015?", "true"),
    ("Ann plays Sonata No. 4. Sonata No. 4 is long.", "Does Ann play Sonata No. 4?", "true"),
    ("Ann plays Sonata No. 4.", "Does Ann play Sonata No. 5?", "false"),
]


def outcome(text, question, world="closed"):
    try:
        return sorites.read(text, world).prove(question).answer.value
    except sorites.ReadError as error:
        return error.refusals[0].reason


@pytest.mark.parametrize(("text", "question", "expected"), CASES)
def test_a_figure_is_read_as_it_is_meant_or_refused(text, question, expected):
    found = outcome(text, question)
    assert expected in found if " " in expected else found == expected


@pytest.mark.parametrize(("time", "expected"), [("23:00", "true"), ("05:00", "true"), ("12:00", "false")])
def test_an_open_world_proves_that_a_time_is_outside_a_night(time, expected):
    assert outcome(f"C1 was made at {time}.", "Was C1 made from 22:00 to 06:00?", "open") == expected


def test_a_contradiction_shows_both_values():
    shown = str(sorites.read(VOTE + "Sef is 17. Sef is 19.").prove("Can Sef vote?"))
    assert "Sef's age is 17" in shown and "Sef's age is 19" in shown


@pytest.mark.parametrize(
    ("condition", "table", "expected"),
    [
        ("its version is at least 3.9", "version\nA,3.12\nB,3.8.1", ["true", "false"]),
        ("its postcode is 01234", "postcode\nA,01234\nB,1234", ["true", "false"]),
        ("it is aged 0 to 2", "age\nA,2.5\nB,3", ["true", "false"]),
        ("its score is over 5. B's score is 2", "score\nA,9\nB,7", ["true", "contradictory"]),
        ("its start is after 10 pm", "start\nA,23:00\nB,01:00", ["true", None]),
    ],
)
def test_cells_are_read_as_sentences_are(tmp_path, condition, table, expected):
    path = tmp_path / "units.csv"
    path.write_text(f"name,{table}\n", encoding="utf-8")
    book = sorites.read(f"Something is fine if {condition}.", facts=[path], key="name")
    assert [decision.answer for decision in book.decide("is fine")] == expected
