import json
import re
import zlib
from itertools import count
from random import Random

import numpy as np
import pytest
from support import plain_simplelogic as plain
from support.command import invoke
from support.command import sorites as run

import sorites
from sorites.problems.simplelogic.puzzle import Puzzle
from sorites.problems.simplelogic.settings import Settings
from sorites.prooftree.codec import encode
from sorites.scoring.audit.results import examine
from sorites.scoring.audit.share import Share
from sorites.scoring.audit.suite import build_suite
from sorites.scoring.exact import ExactReasoner
from sorites.scoring.reasoner import Attempt

FEW = {"samplers": ["rp", "lp6"], "count": 16}


def parsed(sentences, question):
    words = [[word for word in re.findall(r"\w+", text) if word != "and"] for text in sentences]
    facts = [one[-1] for one in words if one[0] == "Alice"]
    return Puzzle(facts, [(one[1:-1], one[-1]) for one in words if one[0] == "If"], question[len("Alice is ") : -1])


def chaining(sentences, question, rounds=99):
    facts, rules, query = parsed(sentences, question)
    return plain.rounds(facts, rules).get(query, 100) <= rounds


def audited(function, **options):
    (figures,) = sorites.audit(function, **FEW | options).as_dict()["reasoners"]
    return figures


def test_the_exact_prover_passes_with_valid_proofs():
    figures = audited("exact", count=4, max_sentences=25)
    assert (figures["verdict"], figures["failures"], figures["findings"]) == ("no_fault_found", [], [])
    probes = ("accuracy", "minimal_pairs", "renaming", "reordering", "proofs", "failure_chains", "coverage")
    assert all(figures[name]["rate"] == 1 for name in probes)


def test_counting_is_exposed_and_gets_no_minimal_pair():
    figures = audited(lambda sentences, _: np.bool_(sum("Alice" in text for text in sentences) > 4))
    assert figures["verdict"] == "no_better_than_counting"
    assert figures["minimal_pairs"]["right"] == 0 and figures["minimal_pairs"]["of"] > 30
    assert figures["renaming"]["rate"] == figures["reordering"]["rate"] == 1
    assert figures["by_sampler"]["rp"]["shortcut"]["low"] > 0.5  # the paper's statistical features are real


def test_a_reasoner_that_suits_one_sampler_fails_under_shift():
    def first_rule_only(sentences, question):
        facts, rules, query = parsed(sentences, question)
        return query in plain.rounds(facts, list({head: (body, head) for body, head in rules}.values()))

    figures = audited(first_rule_only)
    assert figures["verdict"] == "fails_under_shift" and "100% on lp6 but" in figures["findings"][0]
    assert figures["reordering"]["rate"] < 1 == figures["renaming"]["rate"]


def test_a_limit_on_depth_is_found_and_its_failures_are_shrunk():
    figures = audited(lambda *asked: chaining(*asked, rounds=4), samplers=["lp2", "lp6"], count=40)
    assert figures["verdict"] == "unreliable" and "but 50% at depth 5" in figures["findings"][0]
    assert [share["rate"] for share in figures["by_depth"].values()] == [1, 1, 1, 1, 1, 0.5, 0.5]
    smallest = figures["failures"][0]
    assert len(smallest["sentences"]) in (6, 7) and (smallest["answer"], smallest["given"]) == ("true", "false")
    assert chaining(smallest["sentences"], smallest["question"])


def test_answers_that_hang_on_a_word_are_found():
    figures = audited(
        lambda sentences, question: chaining(sentences, question) ^ (zlib.crc32(question.encode()) % 9 < 1)
    )
    assert figures["renaming"]["rate"] < 1 == figures["reordering"]["rate"]


@pytest.mark.parametrize(
    ("spoil", "flaw"),
    [
        (lambda text: text.replace("(sent1)", ""), "no premise shows|at least one step"),
        (lambda text: text[:-1], "expected"),
    ],
)
def test_right_answers_with_bad_proofs_are_a_fault(spoil, flaw):
    def proving(sentences, question):
        proof = parsed(sentences, question).proof()
        return ("true", spoil(encode(proof))) if proof else "False"

    figures = audited(proving)
    assert figures["verdict"] == "unreliable" and figures["accuracy"]["rate"] == 1
    assert figures["proofs"]["rate"] < 1 and figures["failure_chains"]["of"] == 0
    assert re.search(flaw, figures["failures"][0]["proof_flaw"])


def test_refusals_are_counted_apart():
    def short_only(sentences, question):
        if len(sentences) > 30:
            raise MemoryError("too long")
        return chaining(sentences, question)

    figures = audited(short_only)
    assert 0 < figures["refused"] == figures["problems"] - figures["accuracy"]["right"]
    assert (figures["verdict"], figures["first_refusal"]) == ("no_fault_found", "it raised MemoryError: too long")
    limited = audited(short_only, max_sentences=30)
    assert limited["refused"] == 0 and limited["coverage"]["rate"] < 1
    assert audited(lambda *_: None)["verdict"] == "inconclusive"


def test_mistakes_on_the_problems_for_coverage_count():
    figures = audited(
        lambda sentences, question: chaining(sentences, question) ^ (len(sentences) > 30), max_sentences=30
    )
    assert figures["verdict"] == "unreliable" and figures["accuracy"]["rate"] == 1 > figures["any_size"]["rate"]
    assert len(figures["failures"][0]["sentences"]) == 31


def test_refusing_one_label_is_no_pass():
    assert audited(lambda *asked: chaining(*asked) or None)["verdict"] == "inconclusive"


def test_one_odd_reply_is_only_a_refusal():
    calls = count()
    figures = audited(lambda *asked: "True." if next(calls) in range(50, 60) else chaining(*asked))
    assert 0 < figures["refused"] <= 10 and "returned 'True.'" in figures["first_refusal"]


def test_a_sampler_without_those_depths_is_left_out():
    report = sorites.audit(ExactReasoner(), samplers=["lp2", "lp6"], depths=range(2), count=2)
    assert list(report.as_dict()["reasoners"][0]["by_sampler"]) == ["lp6"] and "none such: lp2" in report.html()


def test_a_reasoner_cannot_peek_at_the_answer():
    class Peeking:
        def attempt(self, problems):
            assert not any(problem.proofs or problem.depth is not None for problem in problems)
            return (Attempt(problem.answer) for problem in problems)

    suite = build_suite(Settings(("lp6",)), 2, 0)
    assert examine("peeking", Peeking(), suite).accuracy == (0, 14)


def test_edits_are_what_they_claim():
    cases = [case for case in build_suite(Settings(("rp", "lp-star", "lp5")), 16, 0).cases if case.edits]
    assert sum("flipped" in case.edits for case in cases) > 0.6 * len(cases)
    for example, _, edits in cases:
        for name, puzzle in edits.items():
            assert (puzzle.query in plain.rounds(*puzzle[:2])) == (example.label != (name == "flipped"))
            assert list(map(len, puzzle[:2])) == list(map(len, example.puzzle[:2]))
        if "flipped" in edits:
            words = (" ".join([*one.sentences, one.question]).split() for one in (example.puzzle, edits["flipped"]))
            assert sum(one != other for one, other in zip(*words, strict=True)) == 1


def test_intervals_cover_the_true_rate():
    assert Share(8, 10).interval() == pytest.approx((0.4902, 0.9433), abs=1e-4)  # Wilson's, as tabulated
    rng = Random(0)
    intervals = [Share.among(rng.random() < 0.9 for _ in range(40)).interval() for _ in range(1000)]
    assert 920 < sum(low <= 0.9 <= high for low, high in intervals) < 980
    assert str(Share(999, 1000)) == "99%"


def test_the_command_compares_functions_and_writes_a_page(tmp_path):
    (tmp_path / "helper.py").write_text("LIMIT = 12\n")
    (tmp_path / "json.py").write_text(
        "from helper import LIMIT\n"
        "def yes(sentences, question):\n    print('thinking')\n    return 1\n"
        "def picky(sentences, question):\n    assert len(sentences) <= LIMIT, '<script>'\n    return 'false'\n"
    )
    options = ["--sampler", "lp6", "-n", 8, "--html", tmp_path / "page.html"]
    names = [f"{tmp_path}/json.py:{name}" for name in ("yes", "picky")]
    report = json.loads(run("audit", *names, *options, "--json").stdout)
    yes, picky = report["reasoners"]
    assert (yes["accuracy"]["rate"], yes["refused"]) == (0.5, 0)
    assert [one["problems"] for one in report["shared"]] == [56 - picky["refused"]] * 2 != [56] * 2
    page = (tmp_path / "page.html").read_text()
    assert "Side by side" in page and "hsl(" in page and "&lt;script&gt;" in page
    assert not re.search(r"<script|src=|https?:|url\(", page)


def test_the_report_prints():
    text = str(sorites.audit(chaining, **FEW))
    assert re.search(r"lp6( +100%){8}", text) and "No fault found" in text


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("nothing", "a reasoner is 'exact'"),
        ("missing.py:f", "cannot be imported"),
        ("math:pi", "not a function"),
        ("builtins:slice --sampler lp6", "it must return True, False"),
        ("exact -n 3", "must be even"),
        ("exact --html missing/page.html", "cannot be written"),
        ("exact --sampler lp9", "no sampler"),
    ],
)
def test_bad_requests_are_refused(arguments, complaint):
    with pytest.raises(sorites.SoritesError, match=complaint):
        invoke("audit", *arguments.split())
