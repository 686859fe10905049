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
from sorites.problems.simplelogic.words import ADJECTIVES
from sorites.prooftree.codec import encode
from sorites.scoring.audit.plan import Plan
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

    suite = build_suite(Plan(["lp6"], count=2))
    assert examine("peeking", Peeking(), suite).accuracy == (0, 14)


def test_edits_are_what_they_claim():
    cases = [case for case in build_suite(Plan(["rp", "lp-star", "lp5"], count=16)).cases if case.edits]
    assert sum("flipped" in case.edits for case in cases) > 0.6 * len(cases)
    for case in cases:
        original, edits = case.item.puzzle, {name: one.puzzle for name, one in case.edits.items()}
        for name, puzzle in edits.items():
            is_true = case.item.expected == "true"
            assert (puzzle.query in plain.rounds(*puzzle[:2])) == (is_true != (name == "flipped"))
            assert list(map(len, puzzle[:2])) == list(map(len, original[:2]))
        if "flipped" in edits:
            words = (" ".join([*one.sentences, one.question]).split() for one in (original, edits["flipped"]))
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
        ("exact --data missing.jsonl", "missing.jsonl"),
        ("exact --limit 5", "from each file"),
    ],
)
def test_bad_requests_are_refused(arguments, complaint):
    with pytest.raises(sorites.SoritesError, match=complaint):
        invoke("audit", *arguments.split())


OURS = ["ruletaker", "ruletaker-open", "classical"]


def test_the_exact_prover_passes_on_our_own_samplers():
    figures = audited("exact", samplers=OURS, count=12, depths=range(4))
    assert (figures["verdict"], figures["refused"], list(figures["by_sampler"])) == ("no_fault_found", 0, OURS)
    probes = ("minimal_pairs", "renaming", "reordering", "proofs", "failure_chains", "unknown_proofs")
    assert all(figures[name]["rate"] == 1 and figures[name]["of"] > 10 for name in probes)


def test_a_reasoner_that_only_runs_forwards_fails_under_the_shift_to_classical_logic():
    def forwards(sentences, question):
        try:
            return str(sorites.read(" ".join(sentences), "open").prove(question).answer)
        except sorites.SoritesError:
            return "unknown"

    figures = audited(forwards, samplers=OURS[1:], count=18, depths=range(1, 3))
    assert figures["verdict"] == "fails_under_shift" and "100% on ruletaker-open but" in figures["findings"][0]
    smallest = figures["failures"][0]
    assert len(smallest["sentences"]) < 8
    assert (
        sorites.read(" ".join(smallest["sentences"]), "classical").prove(smallest["question"]).answer
        == smallest["answer"]
    )


def test_files_of_ones_own_are_audited_and_their_leak_is_shown(tmp_path):
    def row(number):
        name, is_true = ["Ann", "Bob", "Cat", "Dan"][number % 4], number % 3 == 0
        facts = [f"{name} is {word}." for word in (["big", "red", "old"] if is_true else ["old"])]
        rules = ["Big people are kind.", f"Eve is {ADJECTIVES[number]}."]
        return {"sentences": facts + rules, "question": f"{name} is kind.", "answer": is_true}

    (tmp_path / "mine.jsonl").write_text("".join(f"{json.dumps(row(number))}\n" for number in range(90)))
    report = sorites.audit(lambda sentences, _: len(sentences) > 3, data=tmp_path / "mine.jsonl")
    (figures,) = report.as_dict()["reasoners"]
    assert figures["accuracy"]["rate"] == figures["shortcut"]["rate"] == 1 and figures["problems"] == 90
    assert figures["minimal_pairs"]["rate"] == 0 and figures["verdict"] == "no_better_than_counting"
    assert "mine.jsonl" in str(report)
    limited = json.loads(invoke("audit", "exact", "--data", tmp_path / "mine.jsonl", "--limit", 7, "--json").stdout)
    assert limited["reasoners"][0]["accuracy"]["right"] == 7


def test_a_file_that_the_grammar_cannot_read_keeps_its_labels_and_gets_no_edits(tmp_path):
    row = {
        "sentences": ["Most birds fly, as a rule."],
        "question": "Tweety flies.",
        "answer": "unknown",
        "world": "open",
    }
    (tmp_path / "loose.jsonl").write_text(f"{json.dumps(row)}\n" * 20)
    (figures,) = sorites.audit(lambda *_: (True, "(hypothesis(sent1))"), data=[tmp_path / "loose.jsonl"]).as_dict()[
        "reasoners"
    ]
    assert (figures["accuracy"]["right"], figures["reordering"]["of"], figures["proofs"]["of"]) == (0, 0, 0)
