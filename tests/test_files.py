import codecs

import pytest

from sorites.errors import FileError
from sorites.files import decoded, write_lines

WESTERN = [
    "",
    "£",
    "€5",
    "x\n£1\n£2\n£3",
    "name;income\r\nZoë;€1.200,50\r\n",
    "It’s £5 – “about”…",
    "Þór, Guðrún, SØREN, ½ ° ±",
    "# coding: cp1252\nInès has £5.",
    "a" * 20_000 + "£" + "b" * 20_000,
]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_western_text_is_read_exactly(encoding):
    assert [decoded(text.encode(encoding), "a.txt") for text in WESTERN] == WESTERN


@pytest.mark.parametrize("text", ["王,李\n", "Łukasz,5", "☑,☐\n✓,✗", "😀"])
def test_other_scripts_are_read_exactly(text):
    saved = [
        text.encode(),
        codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        codecs.BOM_UTF32_BE + text.encode("utf-32-be"),
    ]
    assert [decoded(data, "a.txt") for data in saved] == [text] * 3


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_pound_sign_at_the_end_of_a_large_file_is_read(encoding):
    text = "Ann,100\n" * 1_500_000 + "Bob,£5\n"  # The library takes another path above ten megabytes.
    assert decoded(text.encode(encoding), "a.csv")[-15:] == "Ann,100\nBob,£5\n"


@pytest.mark.parametrize(
    "data",
    [
        b"\x81\x8d\x8f",
        "Ann is big.".encode("utf-16-le"),
        "Ann is big.".encode("utf-16")[:-1],
        "Zoë has ".encode("utf-8-sig") + "£5".encode("cp1252"),
    ],
    ids=["no encoding fits", "utf-16 without a mark", "cut utf-16", "mixed after a mark"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(FileError, match=r"a\.txt: this is not text .* save it as UTF-8"):
        decoded(data, "a.txt")


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (b"name,age\r\nAnn,3\r\nB\0b,4\r\n", 3),
        (b"text " * 2000 + b"\0", 1),
        ("name\nAnn\0".encode("utf-16"), 2),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 3),
    ],
    ids=["in a cell", "late", "utf-16", "png"],
)
def test_a_nul_byte_is_not_blamed_on_the_encoding(data, line):
    with pytest.raises(FileError, match=rf"a\.csv, line {line}: it holds a NUL byte"):
        decoded(data, "a.csv")


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    def lines():
        yield "new"
        raise KeyboardInterrupt

    (tmp_path / "file").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_lines(str(tmp_path / "file"), lines())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
