"""`sorites interview`, through a pipe and on a real terminal."""

import json
import os
import select
import subprocess
import sys

import pytest
from support.books import DATA
from support.command import sorites as run

BOOK = "A member can vote if they are at least 18, unless they are banned. Ann is a member."


@pytest.fixture
def asking(tmp_path):
    (tmp_path / "rules.txt").write_text(BOOK)
    return "interview", str(tmp_path / "rules.txt"), "Can Ann vote?"


def test_on_a_terminal_it_explains_goes_back_and_ends_with_a_proof(asking):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    process = subprocess.Popen([sys.executable, "-m", "sorites", *asking], stdin=theirs, stdout=theirs, stderr=theirs)

    def shown_until(text):
        shown = b""
        while text.encode() not in shown:
            assert select.select([ours], [], [], 120)[0], shown
            shown += os.read(ours, 4096)
        return shown.decode()

    def reply(line, then):
        os.write(ours, f"{line}\n".encode())
        return shown_until(then)

    try:
        shown_until("1. How old is Ann? [a figure] ")
        assert "It is a condition in line 1" in reply("why", "1. How old is Ann? [a figure] ")
        assert "it takes a figure" in reply("old", "1. How old is Ann? [a figure] ")
        reply("43", "2. Is Ann banned? [yes/no] ")
        reply("back", "1. How old is Ann? [a figure] ")
        reply("34", "2. Is Ann banned? [yes/no] ")
        proof = reply("n", "Not provable: Ann is banned.")
        assert "proved; checked" in proof and "Ann's age is 34." in proof and "(reply 1)" in proof
        assert process.wait(120) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


def test_replies_are_saved_as_they_come_and_an_interview_goes_on_from_them(asking, tmp_path):
    saved = tmp_path / "replies.json"
    left = run(*asking, "--save", saved, stdin="34\n")
    assert left.returncode == 1 and "not finished" in left.stderr
    refused = run(*asking, "--save", saved, stdin="12\n")
    assert refused.returncode == 2 and "--load" in refused.stderr
    step = json.loads(run(*asking, "--load", saved, "--save", saved, "--json", stdin="no\n").stdout)
    assert (step["done"], step["verdict"]["answer"]) == (True, "true")
    assert json.loads(saved.read_text()) == json.loads((DATA / "formats/interview-replies.json").read_text())


def test_stored_replies_settle_it_with_nothing_asked(asking):
    result = run(*asking, "--load", DATA / "formats/interview-replies.json")
    assert result.stdout.startswith("Can Ann vote?\ntrue")


@pytest.mark.parametrize(
    ("content", "reason"),
    [("{", "not JSON"), ("[]", "not a file of replies"), ('{"version": 2, "replies": []}', "version 2")],
)
def test_a_bad_file_of_replies_is_named(asking, tmp_path, content, reason):
    (tmp_path / "replies.json").write_text(content)
    result = run(*asking, "--load", tmp_path / "replies.json")
    assert result.returncode == 2 and "replies.json" in result.stderr and reason in result.stderr
