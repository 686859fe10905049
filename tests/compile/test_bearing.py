"""What may bear on an answer is used where the wording is sure, and named in a warning where it is not.

The cases are model-written and model-labelled.
"""

import json
import pickle

import pytest
from support.books import all_books, answer

import sorites
from sorites.app.commands.decide import decide

BANNED = "Anyone who is not banned can enter. Finch is banned."
WALES = "Anyone who lives in Wales gets a grant. Finch lives in Wales."

LINKED = [
    (f'{BANNED} Ann\'s membership status is "banned".', "Can Ann enter?", "false"),
    ("Members can vote. Bo is a member. Ann has been a member since 3 May 2020.", "Can Ann vote?", "true"),
    (f"{BANNED} Ann has been banned since March 2021.", "Can Ann enter?", "false"),
    ("Anyone who has a licence can drive. Ann has had a valid licence since 2001.", "Can Ann drive?", "true"),
    (f"{WALES} Ann has been living in Wales since 2020.", "Does Ann get a grant?", "true"),
    ("Anyone who works for Acme gets a pass. Ann has worked for Acme since 2019.", "Does Ann get a pass?", "true"),
    (f"{BANNED} Ann has gotten banned.", "Can Ann enter?", "false"),
    ("Anyone who is ill stays home. Bo is ill. Ann became ill.", "Does Ann stay home?", "true"),
    (f"{BANNED} Ann got banned. Ann is not banned.", "Can Ann enter?", "true"),
    (f"{BANNED} The status of Ann is banned.", "Can Ann enter?", "false"),
    (f'{BANNED} Ann\'s status is "Banned".', "Can Ann enter?", "false"),
    ("Anyone who gets a pension is exempt. Bo gets a pension. Ann receives a pension.", "Is Ann exempt?", "true"),
    (
        "Staff receive a bonus. Temps do not get a bonus. Ann is staff. Ann is a temp.",
        "Does Ann receive a bonus?",
        "contradictory",
    ),
    ("Ann is Bo's sibling.", "Is Bo a sibling of Ann?", "true"),
    ("Ann is engaged to Bo.", "Is Bo engaged?", "true"),
    ("Ann is Bo's sister. Cy is Ann's sister.", "Is Bo Ann's sister?", "false"),
    ("Ann likes Bo. Cy likes Ann.", "Does Bo like Ann?", "false"),
    (
        f"{WALES} Ann lives in Ely. Ely is a suburb of Cardiff. Cardiff is located in Wales.",
        "Does Ann get a grant?",
        "true",
    ),
    ("Ann was born in Lyon. Lyon is in France.", "Was Ann born in France?", "true"),
    ("Ann lives in Wales. Cardiff is in Wales. Bo lives in Cardiff.", "Does Ann live in Cardiff?", "false"),
    ("Ann is taller than Bo. Cy is shorter than Bo.", "Is Ann taller than Cy?", "true"),
    ("Ann is taller than Bo. Bo is taller than Cy.", "Is Cy taller than Ann?", "false"),
    ("Anyone whose savings are at most $900 gets aid. Ann has no savings.", "Does Ann get aid?", "true"),
    ("Anyone whose score is under 50 fails. Bo's score is 9. Ann has no score.", "Does Ann fail?", "false"),
    (
        "Anyone who has a dog pays. Bo has a dog. Ann owns Rex. Rex is a dog. 'Own' means 'have'.",
        "Does Ann pay?",
        "true",
    ),
    ('Customers can park. Ann is a client. "Client" means "customer".', "Can Ann park?", "true"),
    (f"{BANNED} Ann is struck off. The words ‘struck off’ and ‘banned’ mean the same.", "Can Ann enter?", "false"),
    (
        "Anyone who has a car pays. Bo has a car. Ann has a motor vehicle. 'Motor vehicle' means 'car'.",
        "Does Ann pay?",
        "true",
    ),
    ("Ann is a friend of Bo. Being a friend of someone is mutual.", "Is Bo Ann's friend?", "true"),
    ("Ann works with Bo. Working with someone is mutual.", "Does Bo work with Ann?", "true"),
    ("Ann is married to Bo. Being married to someone is mutual.", "Is Bo married to Ann?", "true"),
]

# Each has a rulebook, the sentence that the warning must quote, and a question.
WARNED = [
    ("Anyone who is not married pays. Bo is married.", "Ann is Cy's wife.", "Does Cy pay?"),
    ("Anyone who has a sibling pays. Bo has a sibling.", "Ann is Cy's sister.", "Does Cy pay?"),
    ("Anyone who has no children pays. Bo has children.", "Ann has a son.", "Does Ann pay?"),
    (f"{WALES} Ann lives in Gwent.", "Wales includes Gwent.", "Does Ann get a grant?"),
    ("Ann outranks Bo.", "Bo outranks Cy.", "Does Ann outrank Cy?"),
    ("Ann is senior to Bo.", "Bo is senior to Cy.", "Is Ann senior to Cy?"),
    ("Staff get a bonus. Ann is staff. Ann is a temp.", "Temps do not earn a bonus.", "Does Ann get a bonus?"),
    (BANNED, "Ann is bannned.", "Can Ann enter?"),
    (BANNED, "Ann is blackballed.", "Can Ann enter?"),
    (BANNED, "Ann got banned in 2020.", "Can Ann enter?"),
    (BANNED, "Ann's account is banned.", "Can Ann enter?"),
    (BANNED, "Ann has a status of banned.", "Can Ann enter?"),
    ("Managers can sign. Bo is a manager.", "Ann is a manger.", "Can Ann sign?"),
    ("Anyone who is inactive is removed. Bo is inactive.", "Ann is not active.", "Is Ann removed?"),
    ("Anyone who is insured can drive. Bo is insured.", "Ann is not uninsured.", "Can Ann drive?"),
    (WALES, "Ann lives in Walse.", "Does Ann get a grant?"),
    (WALES, "Ann resides in Wales.", "Does Ann get a grant?"),
    (f"{WALES} Ann lives in Gwent.", "Gwent is part of Wales.", "Does Ann get a grant?"),
    ("Anyone who travels to France needs a visa. Ann travels to Lyon.", "Lyon is in France.", "Does Ann need a visa?"),
    ("Anyone who works with Bo is vetted. Cy works with Bo.", "Bo works with Ann.", "Is Ann vetted?"),
    ("Anyone who has paid the bill can go. Bo has paid the bill.", "Ann has cleared the bill.", "Can Ann go?"),
    ("Anyone who bought a ticket can go. Bo bought a ticket.", "Ann purchased a ticket.", "Can Ann go?"),
    ("Staff get a bonus. Ann is a temp.", "Temps are awarded a bonus.", "Does Ann get a bonus?"),
]

QUIET = [
    (f"{BANNED} Bo is baned. Ann is a member. Members can vote.", "Can Ann enter?"),
    ("Members who are insured can drive. Bo is insured. Bo is a member. Ann is insurred.", "Can Ann drive?"),
    (f"{WALES} Ann lives in Kent.", "Does Ann get a grant?"),
    ("Anyone who has a cat pays. Bo has a cat. Ann has a dog.", "Does Ann pay?"),
    ("Members can borrow books. Members can borrow films. Ann is a member.", "Can Ann borrow books?"),
    ("Members who are over 65 can rest. Bo is a member. Bo is 70. Guests can park. Ann is a guest.", "Can Ann rest?"),
    ("Anyone who is over 65 can rest. Bo is 70. Ann is 30.", "Can Ann rest?"),
]


@pytest.mark.parametrize(("text", "question", "expected"), LINKED)
def test_a_sure_wording_is_used_and_a_look_alike_is_not(text, question, expected):
    assert answer(text, question) == expected


@pytest.mark.parametrize(("text", "sentence", "question"), WARNED)
def test_a_sentence_that_may_change_the_answer_is_quoted_with_its_line(text, sentence, question):
    warnings = sorites.read(f"{text}\n{sentence}").prove(question).warnings
    assert any(f'line 2: "{sentence}"' in warning for warning in warnings), warnings


@pytest.mark.parametrize(("text", "question"), QUIET)
def test_what_could_not_change_the_answer_is_not_named(text, question):
    assert sorites.read(text).prove(question).warnings == []


@pytest.mark.parametrize(
    ("text", "question", "offered"),
    [
        ("Anyone who has a car pays. Bo has a car. Ann owns a car.", "Does Ann pay?", "'Own' means 'have'."),
        ("Cy works with Bo. Bo works with Ann.", "Does Ann work with Bo?", "Working with someone is mutual."),
        ("Cy is Bo's friend. Bo is Ann's friend.", "Is Ann Bo's friend?", "Being a friend of someone is mutual."),
        ("Anyone who owes money is blocked. Bo owes money. Ann owes $4.", "Is Ann blocked?", "Ann owes money."),
    ],
)
def test_the_sentence_that_a_warning_offers_settles_it(text, question, offered):
    (warning,) = sorites.read(text).prove(question).warnings
    assert warning.endswith(f"add: {offered}")
    settled = sorites.read(f"{text} {offered}").prove(question)
    assert (settled.answer, settled.warnings) == ("true", [])


def test_a_missing_figure_that_decides_the_answer_is_named():
    verdict = sorites.read("Members who are not over 65 pay. Bo is 70. Ann is a member.").prove("Does Ann pay?")
    assert verdict.warnings == ["nothing gives Ann's age, and the answer could change with it"]


def test_all_of_nothing_is_named():
    text = "A guest is ready if they have signed every required form. Ann is a guest. A waiver is a required form."
    (warning,) = sorites.read(text).prove("Is Ann ready?").warnings
    assert "A waiver is a required form." in warning


def test_a_question_that_asks_who_is_warned_too():
    (warning,) = sorites.read(f"{BANNED} Ann is baned.").prove("Who can enter?").warnings
    assert "Ann is baned." in warning


def test_decide_warns_of_the_row_alone(tmp_path):
    rules, table, output = (tmp_path / name for name in ("rules.txt", "people.csv", "out.jsonl"))
    rules.write_text("Members can vote unless they are suspended. Cy is suspended.\nAnn is suspendid.")
    table.write_text("name,member\nAnn,yes\nBo,yes\n")
    ann, bo = sorites.read(rules.read_text(), facts=[table]).decide("can vote")
    assert len(ann) == 5 and 'Warning: line 2: "Ann is suspendid."' in ann.reason
    assert pickle.loads(pickle.dumps(ann)).warnings == ann.warnings != bo.warnings == []
    decide(str(rules), ["can vote"], facts=[str(table)], output=str(output))
    assert [json.loads(line)["warnings"] for line in output.read_text().splitlines()] == [ann.warnings, []]


def test_at_most_a_tenth_of_the_answers_on_clean_rulebooks_carry_a_warning():
    warned = []
    for book in all_books():
        try:
            rulebook = sorites.read(book["text"], book["world"])
        except sorites.ReadError:
            continue
        for question in book["questions"]:
            try:
                warned.append(bool(rulebook.prove(question["question"]).warnings))
            except sorites.ReadError:
                continue
    assert len(warned) > 2000
    assert sum(warned) <= len(warned) / 10


def test_an_empty_cell_is_not_also_called_a_missing_figure(tmp_path):
    (table := tmp_path / "people.csv").write_text("name,member,age\nAnn,yes,\nBo,yes,70\n")
    book = sorites.read("Members who are over 65 get a discount. Cy is a member.", facts=[table])
    assert [(one.answer, one.warnings) for one in book.decide()] == [("unknown", []), ("true", [])]
    assert "Cy's age" in book.prove("Does Cy get a discount?").warnings[0]
