import pytest

from sorites.english.splitting import split


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana is tall. Ben is rich.", [("Ana is tall.", 1), ("Ben is rich.", 1)]),
        ("Anyone who is tall\nis rich.\nBen is tall.", [("Anyone who is tall is rich.", 1), ("Ben is tall.", 3)]),
        ("Ana is tall.\r\n\r\nBen is rich.\r\n", [("Ana is tall.", 1), ("Ben is rich.", 3)]),
        ("# People\n- Ana is tall.\n2. Ben is rich.", [("Ana is tall.", 2), ("Ben is rich.", 3)]),
        ("- Ana is tall\n- Ben is rich", [("Ana is tall", 1), ("Ben is rich", 2)]),
        ("Dr. J. Brenn is tall. Mrs. Oak is rich.", [("Dr. J. Brenn is tall.", 1), ("Mrs. Oak is rich.", 1)]),
        ("Ana works in Block C. Ben is rich.", [("Ana works in Block C.", 1), ("Ben is rich.", 1)]),
        ("\x1b[1;31mAna is tall.\x1b[0m", [("Ana is tall.", 1)]),
        (" \n\n# Nothing yet\n", []),
    ],
)
def test_sentences_keep_their_lines(text, expected):
    assert [(sentence.text, sentence.line) for sentence in split(text)] == expected
