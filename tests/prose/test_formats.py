"""One policy, as text, Markdown, a saved page and a Word document."""

import json
import zipfile

import pytest
from support.command import invoke
from support.command import sorites as run

RULES = ["You can get the grant if you are a carer and (you are a tenant or you are a student)."]
PAGE = """<!DOCTYPE html><html><head><title>Grant</title><script>if (x) {}</script></head><body>
<nav><ul><li>You can log in if you have an account.</li></ul></nav>
<main><h1>Grant</h1><p>You can get the <a href="/x">grant</a> if you&rsquo;re a <b>carer</b>
and one of the following applies:</p><ul><li>you are a tenant</li><li><p>you are a student</p></li></ul>
<p><del>You can get the grant if you are tall.</del></p></main></body></html>"""
LEAD_IN = "You can get the grant if you’re a carer and one of the following applies:"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def write_word(path):
    def paragraph(text, properties=""):
        return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"

    bullet = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
    body = paragraph(LEAD_IN) + paragraph("you are a tenant", bullet) + paragraph("you are a student", bullet)
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("word/document.xml", f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>')
        file.writestr("word/numbering.xml", f'<w:numbering xmlns:w="{WORD}">{numbering}</w:numbering>')


WRITERS = {
    "grant.txt": lambda path: path.write_bytes(
        f"{LEAD_IN}\r\n• you are a tenant\r\n• you are a student\r\n".encode("cp1252")
    ),
    "grant.md": lambda path: path.write_text(
        f"# Grant\n\n{LEAD_IN}\n\n1. you are a **tenant**\n2. you are a student\n", "utf-8"
    ),
    "grant.html": lambda path: path.write_text(PAGE),
    "grant.page": lambda path: path.write_text(PAGE),
    "grant.docx": write_word,
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_the_same_rule(tmp_path, name):
    WRITERS[name](tmp_path / name)
    printed = invoke("read", tmp_path / name, "--reader", "document", "--json").stdout
    assert [json.loads(line)["rules"] for line in printed.splitlines()] == [RULES]


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"%PDF-1.7", "it is a PDF"), (b"PK\x03\x04broken", "damaged"), (b"\n\n", "holds no sentences")],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, data, reason):
    (tmp_path / "grant.docx").write_bytes(data)
    result = run("read", tmp_path / "grant.docx", "--reader", "document")
    assert result.returncode == 2 and "grant.docx" in result.stderr and reason in result.stderr
