"""Warnings, proofs and reasons are English, whatever the logic behind them."""

import pytest

import sorites


@pytest.mark.parametrize(
    ("condition", "lacking", "sought"),
    [
        ("who is over 18", "a figure for 'age'", "Tom's age"),
        ("whose income is under $20,000", "a figure for 'income'", "Tom's income"),
        ("who weighs more than 80 kg", "a figure for 'weighs ...'", "how much Tom weighs"),
        ("who has at least two warnings", "a figure for 'has ... warnings'", "how many warnings Tom has"),
        ("who was hired after 3 April 2031", "a date for 'was hired on ...'", "when Tom was hired"),
        ("who is more than 180 cm tall", "a figure for 'is ... tall'", "the figure in 'Tom is ... tall'"),
    ],
)
def test_a_missing_figure_is_named(condition, lacking, sought):
    book = sorites.read(f"Anyone {condition} is listed. Tom is a member.")
    assert book.warnings == [f"line 1: nothing states or concludes {lacking}"]
    assert f"Not given: {sought}.  (nothing states or concludes it)" in str(book.prove("Is Tom listed?"))
    assert book.why_not("Is Tom listed?")[0].conditions == [f"{sought} is not given"]


def test_the_nearest_figure_is_one_that_the_rulebook_gives():
    (warning,) = sorites.read("Anyone whose income is under $900 is poor. Ann's incme is $50.").warnings
    assert warning.endswith("a figure for 'income'; the nearest wording is 'incme'")


def test_asking_for_a_figure_that_is_not_given():
    verdict = sorites.read("Tom is a member.").prove("How old is Tom?")
    assert verdict.warnings == ["nothing states or concludes 'Tom's age'"]
    assert "Not given: Tom's age." in str(verdict)


def test_only_an_empty_cell_is_mentioned(tmp_path):
    (table := tmp_path / "parcels.csv").write_text("Parcel,Weight (kg),Fragile\nP1,,no\nP2,1,yes\n", encoding="utf-8")
    book = sorites.read("A parcel is cheap if it does not weigh over 2 kg and is not fragile.", facts=[table])
    cell = "the 'Weight (kg)' cell of P1 is empty"
    assert f"Not known: how much P1 weighs.  ({cell})" in str(book.prove("Is P1 cheap?"))
    assert book.why_not("Is P1 cheap?")[0].conditions == [cell]
    assert "cell" not in str(book.prove("Is P2 cheap?"))


def test_that_a_figure_is_the_only_one_goes_without_saying():
    book = sorites.read("Anyone who paid over $60 is a donor. Ann paid $70. Bob paid $20. Bob paid $30.")
    verdict = book.prove("Is Ann a donor?")
    assert str(verdict).endswith("└─ $70 is more than $60.  (compared)")
    texts = [step["text"] for step in verdict.as_dict()["proof"]]
    assert "Not provable: More than one figure is given for how much Ann paid." in texts


@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ("Is Tom a dog and a cat?", "Not provable: Tom is a dog and Tom is a cat."),
        ("Are Tom and Rex dogs?", "Tom is a dog and Rex is a dog."),
        ("Is Rex a dog and red?", "It is not so that (Rex is a dog and Rex is red)."),
    ],
)
def test_a_question_with_several_parts_is_written_as_a_claim(question, claim):
    verdict = sorites.read("Tom and Rex are dogs. Rex is not red.").prove(question)
    assert str(verdict).splitlines()[3] == claim
    assert claim in [step["text"] for step in verdict.as_dict()["proof"]]


@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ("Which cats are red?", "Not provable: Something is a cat and is red."),
        ("Which cats does Ann own?", "Not provable: There is a cat that Ann owns."),
        ("Is anything red?", "Something is red."),
    ],
)
def test_one_unnamed_thing_is_written_as_one(question, claim):
    assert str(sorites.read("Tom is a cat. Rex is red. Ann owns Rex.").prove(question)).splitlines()[3] == claim


@pytest.mark.parametrize("question", ["Is Tom a dog and rde?", "Which dogs are rde?", "Who is not rde?"])
def test_a_slip_in_any_part_of_a_question_gets_a_warning(question):
    warnings = sorites.read("Tom is a dog. Tom is red.").prove(question).warnings
    assert warnings == ["nothing states or concludes 'is rde'; the nearest wording is 'is red'"]


def test_the_parts_of_a_question_are_explained_and_can_be_missing():
    book, question = sorites.read("Tom is a dog."), "Is Tom a dog and a pet?"
    assert "wording" not in str(book.prove(question))
    assert book.why_not(question)[0].heading == "it is not proved that Tom is a dog and Tom is a pet"
    assert book.missing(question).sets == [["Tom is a pet."]]


def test_answers_are_proved_in_the_order_of_their_list_and_once_each():
    lines = str(sorites.read("Ann and Bob are members.").prove("Who is a member?")).splitlines()
    assert list(filter(None, lines[1:])) == [
        "Ann, Bob  (checked)",
        "Ann is a member.  (line 1)",
        "Bob is a member.  (line 1)",
    ]
    assert str(sorites.read("P1 weighs 2 kg.").prove("What does P1 weigh?")).count("P1 weighs 2 kg.") == 1


def test_claims_to_decide(tmp_path):
    (orders := tmp_path / "orders.csv").write_text("Order,Hazardous,Customer\nA1,no,Acme\n", encoding="utf-8")
    (customers := tmp_path / "customers.csv").write_text("Customer,Premium\nAcme,yes\n", encoding="utf-8")
    text = "An order needs approval if it is hazardous. An order is free if its customer is premium."
    book = sorites.read(text, facts=[orders, customers])
    claims = ["does not need approval", "is free and needs approval"]
    assert [(one.name, one.question) for one in book.decide(*claims)] == [("A1", claim) for claim in claims]
    with pytest.raises(sorites.SoritesError, match="the nearest wording is 'needs approval'"):
        book.decide("does not need aproval")
    with pytest.raises(sorites.SoritesError, match="is not something to be said of each row"):
        book.decide("Does it need approval?")
