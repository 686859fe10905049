"""The examples in the README and the manual are run."""

import doctest
import re
import shlex

import pytest
from support.books import ROOT, understood
from support.command import sorites as run

import sorites

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}

# For each kind of refusal that docs/english.md lists, the words of the error that tell a user so.
REASONS = {
    "Hedges": "a hedge says that something may or may not hold",
    "Vague quantities": "it does not say which ones",
    "A choice of conclusions": "'or' does not say which alternative holds",
    '"Only" before an object': "it gives a necessary condition",
    "Counting named things": "it counts or calculates",
    '"And" mixed with "or"': "'and' and 'or' are mixed with nothing to group them",
    "A list that is neither": "the list does not say whether every item is meant",
    "A doubtful pronoun": "it is not clear what 'she' refers to",
    "A doubtful modifier": "whether the words beside one item of this list belong to the others",
    "What may be a second subject": "or is a second subject",
    "Order in time": "it places events in time",
    "A doubtful date": "the day or the month may come first",
    "Reported speech": "it reports what someone says or thinks",
    "Units that do not convert": "their units do not match",
    "A citation of no rule": "no one rule has that label",
    "An exception to no rule": "no earlier rule",
}


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


def rows(heading, page="english.md"):
    tables = re.findall(rf"\| {heading} \|.*\n\|[-|:]+\n((?:\|.*\n)+)", PAGES[ROOT / "docs" / page])
    assert tables
    return [row.strip("| ").split(" | ") for table in tables for row in table.splitlines()]


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code):
    assert "assert " in code
    exec(code, {})


def test_the_walk_through_the_stages_prints_what_is_shown():
    walk = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "the walk", None, 0)
    failed, attempted = doctest.DocTestRunner().run(walk)
    assert failed == 0 and attempted > 20


def test_the_trusted_base_is_as_small_as_is_said():
    (limit,) = re.findall(r"under ([\d,]+) lines \| Trusted", PAGES[ROOT / "docs/semantics.md"])
    paths = [path for package in ("kernel", "logic") for path in (ROOT / "src/sorites" / package).glob("*.py")]
    size = sum(len(path.read_text(encoding="utf-8").splitlines()) for path in paths)
    assert 0.8 < size / int(limit.replace(",", "")) < 1


@pytest.mark.parametrize("transcript", blocks("console"))
def test_transcripts_are_what_the_command_prints(transcript):
    command, printed = transcript.split("\n", 1)
    assert run(*shlex.split(command.removeprefix("$ sorites ")), cwd=ROOT).stdout == printed


def test_files_that_are_shown_are_the_examples():
    shown = re.findall(r"(examples/[\w.-]+)\):\n\n```text\n(.*?)```", "".join(PAGES.values()), re.DOTALL)
    assert len(shown) == 5 and all((ROOT / name).read_text(encoding="utf-8") == text for name, text in shown)


@pytest.mark.parametrize(("sentence", "rules"), rows("You write"))
def test_sentences_are_read_as_shown(sentence, rules):
    assert " ".join(understood(sentence)) == rules


@pytest.mark.parametrize(("wording", "figure"), rows("An order's fee is ...", "figures.md"))
def test_wordings_give_the_figures_shown(wording, figure):
    facts = "O1 is an order. O1's price is $200. O1's deposit is $30. O1's duration is 95 minutes."
    assert sorites.read(f"An order's fee is {wording}. {facts}").prove("What is O1's fee?").value.text == figure


@pytest.mark.parametrize(("kind", "sentence"), rows("Kind"))
def test_sentences_are_refused_for_the_reason_shown(kind, sentence):
    with pytest.raises(sorites.ReadError) as caught:
        sorites.read(sentence)
    (refusal,) = caught.value.refusals
    assert REASONS[kind] in refusal.reason


def test_the_manual_shows_each_kind_of_refusal():
    assert {kind for kind, _ in rows("Kind")} == set(REASONS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        text = (page.parent / (target or page.name)).read_text(encoding="utf-8", errors="replace")
        headings = [
            re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))
            for heading in re.findall(r"^#+ (.*)", text, re.MULTILINE)
        ]
        assert not anchor or anchor in headings
