"""The interview on strict rulebooks, against `prove` on the full facts."""

import random
from datetime import date
from itertools import product

import pytest
from support.sizes import sized

import sorites

BASE, DERIVED = ["red", "tall", "kind", "calm"], ["rich", "wise", "happy"]
LIMITS = ["at least 18", "over 65", "under 18", "at most 40"]
AGES = [10, 18, 30, 40, 50, 65, 70]  # one in each stretch between the limits
QUESTIONS = {**{f"Is Ann {word}?": word for word in BASE}, "How old is Ann?": "age"}
ASKED = "Is Ann happy?"


def random_rulebook(rng):
    """Its rules may form cycles, also through negation, and may conclude a denial."""
    rules = []
    for head in [*DERIVED, *rng.choices(DERIVED, [1, 1, 3], k=rng.randint(1, 3))]:
        words = rng.sample([*BASE, *BASE, *DERIVED], rng.randint(1, 3))
        conditions = [f"{'not ' * (rng.random() < 0.3)}{word}" for word in dict.fromkeys(words)]
        conditions += [rng.choice(LIMITS)] * (rng.random() < 0.35)
        denial = "not " * (len(rules) >= len(DERIVED) and rng.random() < 0.15)
        rules.append(
            f"If someone is a member and they are {' and they are '.join(conditions)}, they are {denial}{head}."
        )
    return " ".join([*rules, "Ann is a member."])


def completions(known):
    choices = {**{word: [True, False] for word in BASE}, "age": AGES}
    for values in product(*([known[name]] if name in known else its for name, its in choices.items())):
        yield dict(zip(choices, values, strict=True))


def proved_on_full_facts(text, world):
    """Returns the answer for each completion. Each is a member of its own, so that the rulebook is read only once."""
    people = {f"P{number}": facts for number, facts in enumerate(completions({}))}
    said = [f"{name} is a member. {name} is {facts['age']} years old." for name, facts in people.items()]
    said += [f"{name} is {'not ' * (not facts[word])}{word}." for name, facts in people.items() for word in BASE]
    book = sorites.read("\n".join([text, *said]), world)
    return {tuple(facts.values()): book.prove(f"Is {name} happy?").answer for name, facts in people.items()}


@sized(5, 80)
@pytest.mark.parametrize("world", ["closed", "open"])
def test_the_verdict_is_that_of_the_full_facts_and_nothing_is_asked_that_cannot_matter(size, world):
    asked = 0
    for seed in range(size):
        rng = random.Random(f"interview {world} {seed}")
        text = random_rulebook(rng)
        proved = proved_on_full_facts(text, world)

        def answers(known, proved=proved):
            return [proved[tuple(facts.values())] for facts in completions(known)]

        book = sorites.read(text, world)
        for full in rng.sample(list(completions({})), 3):
            replies, known = {}, {}
            while (step := book.interview(ASKED, replies)).next:
                name = QUESTIONS[step.next.text]
                values = AGES if name == "age" else [True, False]
                assert len({tuple(answers({**known, name: value})) for value in values}) > 1, (text, known, name)
                replies[step.next.text] = known[name] = full[name]
            asked += len(replies)
            assert set(answers(known)) == {step.verdict.answer}, (text, known)
            assert step.verdict.checked
    assert asked > size


def interviewed(text, question, *given, **options):
    book, replies = sorites.read(text, **options), {}
    for reply in given:
        replies[book.interview(question, replies).next.text] = reply
    return list(replies), book.interview(question, replies)


FEE = "A member's fee is their hours times $6.50 if they are a driver. Otherwise it is $5. Ann is a member."


@pytest.mark.parametrize(
    ("text", "question", "conversation", "expected"),
    [
        (FEE, "What is Ann's fee?", {"Is Ann a driver?": "no"}, "$5"),
        (FEE, "What is Ann's fee?", {"Is Ann a driver?": "yes", "What are Ann's hours?": 4}, "$26"),
        (FEE, "What is Ann's fee?", {"Is Ann a driver?": "yes", "What are Ann's hours?": None}, "unknown"),
        (
            "A claimant's award is £50 for each child of the claimant. Ann is a claimant.",
            "What is Ann's award?",
            {"What is the number of children of Ann?": "two"},
            "£100",
        ),
        (
            "A club is quorate if more than half of its members voted. Chess is a club.",
            "Is Chess quorate?",
            {"What is the number of Chess's members that voted?": 1, "What is the number of Chess's members?": 3},
            "false",
        ),
        (
            "You can vote if you are over 18 and you have a bank account.",
            "Can I vote?",
            {"How old are you?": "19 years old", "Do you have a bank account?": "Y"},
            "true",
        ),
        (
            "A person is senior if they joined before 1 May 2020.",
            "Is Ann senior?",
            {"When did Ann join?": date(2020, 4, 30)},
            "true",
        ),
        (
            "A person is senior if they joined before 1 May 2020.",
            "Is Ann senior?",
            {"When did Ann join?": "never"},
            "false",
        ),
        (
            "A person is settled if they have been a resident for at least 24 months.",
            "Is Ann settled?",
            {"For how long has Ann been a resident, in months?": "3 years"},
            "true",
        ),
        (
            "A person is covered if they earn at least £123 a week.",
            "Is Ann covered?",
            {"How much does Ann earn, in £ a week?": "£122"},
            "false",
        ),
        (
            "A person is eligible if they have at least 2 children.",
            "Is Ann eligible?",
            {"How many children does Ann have?": 1},
            "false",
        ),
        (
            "A person is eligible if they own a dog that is dangerous.",
            "Is Ann eligible?",
            {"Does Ann own a dog that is dangerous?": "yes"},
            "true",
        ),
        (
            "An order is large if its price plus its tax is over £100. O1 is an order.",
            "Is O1 large?",
            {"What is O1's price?": 90, "What is O1's tax?": "£20"},
            "true",
        ),
        ("A person is eligible if they are over 65. Ann is under 30.", "Is Ann eligible?", {}, "false"),
    ],
)
def test_a_conversation(text, question, conversation, expected):
    questions, step = interviewed(text, question, *conversation.values())
    assert questions == list(conversation)
    assert (step.verdict.value.text if step.verdict.value else step.verdict.answer) == expected


def test_the_most_decisive_question_comes_first_and_says_why():
    asked = (
        sorites.read("Anyone who is tall and a citizen can vote. Anyone who is rich and a citizen can vote.")
        .interview("Can Ann vote?")
        .next
    )
    assert asked.text == "Is Ann a citizen?"
    assert "line 1" in asked.why and "If no, the answer is false." in asked.why


def test_the_proof_cites_the_replies_and_not_what_was_never_asked():
    book = sorites.read("Anyone who is tall and rich can vote.")
    text = str(book.interview("Can Ann vote?", {"Is Ann tall?": None, "Is Ann rich?": False}).verdict)
    assert "Not provable: Ann is rich.  (reply 2 says otherwise)" in text and "Ann is tall" not in text


def test_what_is_not_known_is_never_taken_for_no():
    _, step = interviewed("Anyone who is tall can vote unless they are banned.", "Can Ann vote?", "yes", "no idea")
    assert step.verdict.answer == "unknown" and "don't know" in str(step.verdict)


def test_nothing_more_is_asked_once_no_reply_could_settle_it():
    text = "Anyone who is tall and rich can vote. Anyone who is not tall and not rich can vote."
    assert interviewed(text, "Can Ann vote?", "don't know")[1].verdict.answer == "unknown"


def test_an_empty_cell_is_asked_for():
    rows = [{"member": "Ann", "age": "", "banned": "no"}, {"member": "Bob", "age": "20", "banned": "yes"}]
    questions, step = interviewed(
        "A member can vote if they are over 18 and not banned.", "Can Ann vote?", 30, facts=rows
    )
    assert (questions, step.verdict.answer) == (["How old is Ann?"], "true")


def test_it_warns_of_what_it_could_not_ask():
    counted = "A customer is loyal if the number of orders that the customer placed is at least 3. Ann is a customer."
    (warning,) = interviewed(f"{counted} O1 is an order. Ann placed O1.", "Is Ann loyal?")[1].warnings
    assert "no others were asked about" in warning
    (warning,) = interviewed("Members can park. Interns miss out on parking.", "Can Ann park?", "yes")[1].warnings
    assert "if Ann is an intern" in warning
    (warning,) = sorites.read("Members can park.").interview("Can Ann park?", {"Is Ann tall?": "yes"}).warnings
    assert "is not used" in warning


def test_it_refuses_what_prove_would():
    with pytest.raises(sorites.ReadError, match="no rule says that this is enough"):
        interviewed("To dance, a member must be tall. Ann is a member.", "Can Ann dance?", "yes")
    with pytest.raises(sorites.SoritesError, match="takes a yes/no question"):
        sorites.read("Members can vote.").interview("Who can vote?")


@pytest.mark.parametrize(
    ("question", "reply", "wanted"),
    [
        ("Is Ann tall?", "maybe", "yes, no"),
        ("How old is Ann?", "1990", "an age"),
        ("How old is Ann?", "20. Ann is tall", "a figure"),
        ("When did Ann join?", "3", "a date"),
        ("When did Ann join?", "30 February 2020", "not a day"),
        ("Is Ann tall?", ["yes"], "a reply is"),
    ],
)
def test_a_reply_that_does_not_fit_is_refused(question, reply, wanted):
    book = sorites.read("A person can vote if they are tall and over 18 and they joined before 1 May 2020.")
    with pytest.raises(sorites.SoritesError, match=wanted):
        book.interview("Can Ann vote?", {question: reply})
