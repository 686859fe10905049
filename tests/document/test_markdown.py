"""Markdown's marks are taken off, and plain text that only looks like Markdown is left as it is."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sorites.english.splitting import read_document, split


def placed(text):
    return [(sentence.text, *sentence.place(0)) for sentence in split(text)]


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ("**Ann** is _tall_.", 1, 1),
        ("**_Ann_** is tall.", 1, 1),
        ("**Ann is tall.**", 1, 1),
        ('[Ann](file:///people/a_(1) "Her page") is tall.', 1, 1),
        ("> > - Ann is tall.", 1, 7),
        (">    Ann is tall.", 1, 6),
        ("        Ann is tall.", 1, 9),
        ("\tAnn is tall.", 1, 5),
        ("```text\nAnn is tall.\n```", 2, 1),
        ("````\n# People\nAnn is tall.", 3, 1),
        ("> ---\nAnn is tall.\n-*-*-", 2, 1),
        ("Ann is tall.\n---", 1, 1),
        ("> Ann\nis tall.", 1, 3),
        ("=====\nWho is who\n=====\nAnn is tall.", 4, 1),
    ],
)
def test_marks_are_taken_off(text, line, column):
    assert placed(text) == [("Ann is tall.", line, column)]


@pytest.mark.parametrize(
    "text",
    [
        "The size is 2*3*4.",
        "The size is 2 * 3 * 4.",
        "max_open_files is a setting.",
        "AT&T owns R&amp;D and <b>.",
        r"C:\_old\*.txt is `a path`.",
        "~~~ Ann is tall.",
        "Ann is a\x00b.",
    ],
)
def test_plain_text_keeps_every_character(text):
    assert placed(text) == [(text, 1, 1)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Anyone whose age is\n> 50 is old.", ["Anyone whose age is > 50 is old."]),
        ("Anyone whose age is\n>= Ann's age is old.", ["Anyone whose age is >= Ann's age is old."]),
        ("Ann's age is\n18. Ben is rich.", ["Ann's age is 18.", "Ben is rich."]),
        ("Ann is tall.\nBen is rich\n---", ["Ann is tall.", "Ben is rich"]),
        ("Ann is tall\n--", ["Ann is tall"]),
        ("**Ann is tall**\n---", ["Ann is tall"]),
        ("> **Ann likes Bob**", ["Ann likes Bob"]),
        ("_Ann_ likes _Bob_", ["Ann likes Bob"]),
        ("- Ann is tall.\nBen is rich.", ["Ann is tall.", "Ben is rich."]),
        ("| a |\n|---|\n| b |", ["a: b"]),
    ],
)
def test_no_block_swallows_a_sentence(text, expected):
    assert [sentence.text for sentence in split(text)] == expected


def test_deep_nesting_loses_no_sentence():
    (quoted,) = split(">" * 500 + " Ann is tall.")
    assert quoted.text.endswith("> Ann is tall.")
    assert len(split("\n".join("  " * depth + "- Ann is tall." for depth in range(1500)))) == 1500


def test_the_library_is_not_imported_for_text_with_no_marks():
    code = "import sys; from sorites.english.splitting import split; split({!r}); print('markdown_it' in sys.modules)"
    for text, expected in ("- Ann is tall.\n1. max_age is 5.", "False"), ("# People", "True"):
        run = subprocess.run([sys.executable, "-c", code.format(text)], capture_output=True, text=True, check=True)
        assert run.stdout.strip() == expected


PIECES = "Ann is tall.| if:|Fees|\n|\n|\n| |  |- |1. |(a) |# |> |*|**|_|[|](u)|---|===|```|Rule 1: |// ".split("|")


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*PIECES, "|", "\n|-|\n"]), max_size=14).map("".join))
def test_sentences_are_in_order_and_inside_their_sections(text):
    document = read_document(text)
    starts = [sentence.place(0) for sentence in document.sentences]
    assert starts == sorted(set(starts))
    for section in document.root.walk():
        for sentence in (sentence for paragraph in section.paragraphs for sentence in paragraph.sentences):
            assert section.span[:2] <= sentence.span[:2] < sentence.span[2:] <= section.span[2:]
