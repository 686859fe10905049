import json
import random
from contextlib import suppress

import numpy as np
import pytest
from support.books import all_books
from support.command import sorites as run
from support.sizes import sized

import sorites
from sorites.english.splitting import split
from sorites.logic import World
from sorites.neural.reader.learned import LearnedReader
from sorites.neural.reader.tags import Tags, best_guess, guesses_in_context
from sorites.rulebook import Rulebook

BOOK = """Mira comes across as rather timid. She is studious too.
Folk who are timid and studious usually turn out to be wise.
Someone who seems wise, but is not wealthy, will always be content.
"""


def readings(text):
    return [guess.reading for guess in sorites.read(text, reader="learned").guesses]


def test_paraphrases_with_new_words_are_read():
    assert readings(BOOK) == [
        "Mira is timid and is studious.",
        "If someone is timid and is studious, then they are wise.",
        "If someone is wise and is not wealthy, then they are content.",
    ]


@pytest.mark.parametrize("vocabulary", [None, ["timid", "poor", "wise"]])
@pytest.mark.parametrize(
    ("rule", "is_wise"),
    [
        ("Not a single timid person is not also wise.", True),
        ("Nobody who is timid and poor is not wise.", True),
        ("There are no timid, poor people who aren't wise.", True),
        ("There is no timid person who is wise.", False),
        ("You will never meet a timid person who is not wise.", True),
        ("You will never meet a timid person who is wise.", False),
        ("It is impossible for a timid person who is poor not to be wise.", True),
        ("It is impossible for a timid person who is poor to be wise.", False),
        ("You can't be timid and poor without being wise.", True),
        ("Timid folk are never not wise.", True),
        ("Don't be surprised that timid people are not wise.", False),
    ],
)
def test_denials_cancel_in_pairs(rule, is_wise, vocabulary):
    text = f"Mira comes across as timid and poor.\n{rule}"
    book = sorites.read(text, "open", reader="learned", vocabulary=vocabulary)
    assert book.prove("Is Mira wise?").answer == ("true" if is_wise else "false")


def test_the_reader_is_opt_in():
    with pytest.raises(sorites.ReadError):
        sorites.read(BOOK)


def test_a_verdict_says_that_it_rests_on_guesses():
    printed = run("prove", "-", "Is Mira content?", "--reader", "learned", stdin=BOOK).stdout
    assert printed.count("(a guess, with confidence 0.") == 3
    assert "true  (proved; checked only against the guessed reading)" in printed
    fields = json.loads(run("prove", "-", "Is Mira content?", "--reader", "learned", "--json", stdin=BOOK).stdout)
    assert (fields["status"], [guess["line"] for guess in fields["guesses"]]) == ("guessed", [1, 2, 3])


def test_a_guess_below_the_threshold_is_refused():
    result = run("read", "-", "--reader", "learned", "--min-confidence", 1, stdin=BOOK)
    assert (result.returncode, result.stdout, result.stderr.count("best guess")) == (2, "", 3)


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Bob is not red.", "Is Bob red?", "false"),
        ("Bob is a nice fellow, but he isn't very big.", "Is Bob big?", "false"),
        ("Bob is big. If someone is big and wealthy then they are nice.", "Is Bob nice?", "false"),
        ("Bob is red. Anyone who is big or red is nice.", "Is Bob nice?", "true"),
        ("Bob is big. If someone is big then they are cold and young.", "Is Bob young?", "true"),
        ("The cat chases the dog.", "Does the cat chase the dog?", "true"),
        ("Ana and Ben are tall.", "Is Ben tall?", "true"),
        ("Ana is a nurse. Every nurse can vote.", "Can Ana vote?", "true"),
    ],
)
def test_logic_is_not_dropped(text, question, expected):
    assert sorites.read(text, reader="learned").prove(question).answer == expected


def test_a_guess_names_the_logic_that_it_ignores():
    printed = run("read", "-", "--reader", "learned", stdin="Most big people are usually kind.").stdout
    assert "that ignores 'most', 'usually')" in printed


@pytest.mark.parametrize(
    "text",
    [
        "Only big people are nice.",
        "Bob is big or red.",
        "Bob is not both big and red.",
        "Is Bob big?",
        "Bob is big. If he is red then he is kind.",
        "Bob is big. His dog is red.",
        "Bob is big" + " and red" * 70,
    ],
)
def test_what_neither_reader_can_say_is_refused(text):
    with pytest.raises(sorites.ReadError):
        sorites.read(text, reader="learned")


@sized(25, len(all_books()))
def test_everyday_rulebooks_get_no_wrong_answer(size):
    reader = LearnedReader.load("learned")
    books = random.Random(0).sample(all_books(), size)
    answered = 0
    for book in books:
        with suppress(sorites.ReadError):
            rulebook = Rulebook(split(book["text"]), World(book["world"]), None, reader)
            for asked in book["questions"]:
                with suppress(sorites.ReadError):
                    assert rulebook.prove(asked["question"]).answer == asked["answer"], book["id"]
                    answered += 1
    # A reader that refused everything would give no wrong answer either.
    assert answered > sum(len(book["questions"]) for book in books) / 2


def rule_tags(**attribute_chances):
    """A rule whose conclusion is "nice"."""
    roles = [[1 - chance, 0, chance, 0] for chance in attribute_chances.values()] + [[1e-6, 0, 1e-6, 1]]
    return Tags([*attribute_chances, "nice"], np.array([0, 1, 0]), np.array(roles), np.zeros(len(roles)))


def test_a_doubtful_word_is_an_attribute_if_the_rulebook_uses_it():
    doubtful, sure = rule_tags(big=0.999, warm=0.6), rule_tags(big=0.999)
    assert best_guess(doubtful).confidence == pytest.approx(0.6, abs=0.01)
    assert guesses_in_context([doubtful, sure, sure])[0].attributes == ("big", "nice")
    assert guesses_in_context([doubtful, rule_tags(warm=0.999)])[0].attributes == ("big", "warm", "nice")


def test_training_gives_a_reader_that_loads(tmp_path):
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = "abcdefghijklmnopqrstuvwxyz"
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    BertTokenizer(vocab={token: number for number, token in enumerate(tokens)}).save_pretrained(tmp_path / "bert")
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(tmp_path / "bert")
    (tmp_path / "map").write_text(
        "TID\tNLSentence\tTriples/Rule\n"
        '1\tZed is calm.\t("Zed" "is" "calm" "+")\n'
        '2\tCalm folk are wise.\t((("someone" "is" "calm" "+")) -> ("someone" "is" "wise" "+"))\n'
    )
    options = "train reader --data map --dev map --model bert -o reader --steps 150 --learning-rate 0.01 --batch-size 8"
    result = run(*options.split(), cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    history = json.loads((tmp_path / "reader/training.json").read_text())["history"]
    assert history[0]["mean"] < history[-1]["mean"]
    assert [one.reading for one in sorites.read("Zed is calm.", reader=tmp_path / "reader").guesses] == ["Zed is calm."]
