import json

import pytest
from support.command import sorites as run

import sorites
from sorites.neural.reader.vocabulary import read_vocabulary

WORDS = ["big", "kind", "round", "red", "cold", "young"]


def read(text):
    return sorites.read(text, reader="learned", vocabulary=WORDS)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("Cheerful Bob is a big, bald, kind fellow.", "Bob is big and is kind."),
        ("Bob is a kind fellow, but he isn't very big.", "Bob is kind and is not big."),
        ("A downhearted big person who is kind is round.", "If someone is big and is kind, then they are round."),
        ("Folk who are big are often red-faced.", "If someone is big, then they are red."),
        ("It is true that kind people are bound to be big.", "If someone is kind, then they are big."),
    ],
)
def test_the_attributes_are_just_the_listed_words(text, reading):
    assert [guess.reading for guess in read(text).guesses] == [reading]


def test_a_vocabulary_vouches_for_an_unfamiliar_sentence():
    book = sorites.read(
        "Folk who are timid usually turn out to be quiet.", reader="learned", vocabulary=["timid", "quiet"]
    )
    assert book.guesses[0].reading == "If someone is timid, then they are quiet." and book.guesses[0].confidence > 0.5


def test_a_guess_names_the_attributes_that_are_not_listed():
    (guess,) = read("Bob is big and wealthy.").guesses
    assert (guess.reading, guess.ignored) == ("Bob is big.", ("wealthy",))


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Bob is red. Anyone who is big or red is kind.", "Is Bob kind?", "true"),
        ("Bob is big. If someone is big then they are cold and young.", "Is Bob cold?", "true"),
        ("Bob is big. Big, kind people are wealthy.", "Is Bob kind?", "false"),
        ("Bob is big and kind. Big, kind people are wealthy.", "Is Bob wealthy?", "true"),
        ("Bob is big. Big people are kind, but not if they are red.", "Is Bob kind?", "true"),
        ("Ana and Ben are big.", "Is Ben big?", "true"),
        ("The cat chases the dog.", "Does the cat chase the dog?", "true"),
    ],
)
def test_logic_is_not_dropped(text, question, expected):
    assert read(text).prove(question).answer == expected


@pytest.mark.parametrize(
    "text",
    [
        "Bob is big or red.",
        "Is Bob big?",
        "Bob is not both big and red.",
        "Bob is red. Only red people are big.",
        "Ann, I hear, is big and Bob is red.",
    ],
)
def test_what_the_tagger_cannot_say_gives_no_answer(text):
    with pytest.raises(sorites.ReadError):
        read(text).prove("Is Bob big?")


def test_a_vocabulary_does_not_vouch_for_a_denial():
    assert not read("Not all big people are not kind.").guesses


def test_an_unread_sentence_stops_only_questions_about_its_words():
    book = read("Bob is big and red. Folk who are red usually turn out, I find, to be quiet.")
    assert book.prove("Is Bob big?").answer == "true"
    with pytest.raises(sorites.ReadError, match="may depend on this sentence"):
        book.prove("Is Bob quiet?")


def test_a_guess_that_the_grammar_disputes_is_warned_of():
    assert (
        "line 1: the grammar takes it to conclude 'red' and 'young'"
        in read("Kind big people are red and young.").warnings[0]
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, ending):
    lines = ["# version 1", "# Moods", " Timid ", "", "naïve", "well-read", "timid"]
    (tmp_path / "words").write_bytes(ending.join(lines).encode(encoding))
    assert read_vocabulary(tmp_path / "words") == {"timid", "naïve", "well-read"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "No such file"),
        (b"", "holds no words"),
        (b"big\nbig, red\n", "line 2: 'big, red' is not one word"),
        (b"not\n", "line 1: 'not' has a meaning of its own"),
        (b"# version 2\nbig\n", "it has version 2"),
        (b"big\nred\nkind\0\n", "NUL"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, data, message):
    if data is not None:
        (tmp_path / "words").write_bytes(data)
    with pytest.raises(sorites.SoritesError, match=message):
        read_vocabulary(str(tmp_path / "words"))


@pytest.mark.parametrize("words", [[], ["very big"], [3], ["or"]])
def test_a_faulty_list_is_refused(words):
    with pytest.raises(sorites.SoritesError, match="vocabulary"):
        read_vocabulary(words)


def test_only_the_learned_reader_takes_one():
    with pytest.raises(sorites.SoritesError, match="--reader learned"):
        sorites.read("Bob is big.", vocabulary=WORDS)


def test_the_commands_take_one(tmp_path):
    (tmp_path / "words").write_text("big\n")
    text, options = "Bob is big and bald.", ("--reader", "learned", "--vocabulary", "words")
    problem = {"id": "1", "context": text, "questions": [{"id": "1", "text": "Bob is bald.", "label": False}]}
    (tmp_path / "data.jsonl").write_text(json.dumps(problem))
    assert json.loads(run("read", "-", "--json", *options, stdin=text, cwd=tmp_path).stdout)["rewrite"] == "Bob is big."
    assert json.loads(run("eval", "data.jsonl", "--json", *options, cwd=tmp_path).stdout)["answer_accuracy"] == 1
    result = run("prove", "-", "Is Bob big?", "--save-rewrites", "words", *options, stdin=text, cwd=tmp_path)
    assert (result.returncode, (tmp_path / "words").read_text()) == (2, "big\n")
