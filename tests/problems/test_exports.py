"""Exported problems: their labels are right, nothing on their surface tells them, and the dials do what they say."""

import hashlib
import json
import re
from collections import Counter
from functools import cache
from itertools import islice
from statistics import fmean

import clingo
import pytest
from support.command import invoke

import sorites
from sorites.problems.own_format import own_problem
from sorites.problems.samplers.dials import LEVELS
from sorites.problems.samplers.ruletaker import RuleTakerSampler
from sorites.scoring.audit.surface import SurfaceShortcut, surface_counts
from sorites.scoring.exact import ExactReasoner

OURS = [("ruletaker", "closed"), ("ruletaker", "open"), ("classical", "classical")]
each_of_ours = pytest.mark.parametrize("mix", OURS, ids="-".join)


@cache
def rows(mix, count=150, **options):
    return list(sorites.generate(mix[0], count, world=mix[1], **options))


def problems(found):
    return [own_problem(row, 1) for row in found]


def best_guess(train, test):
    """The accuracy of the best of several classifiers: naive Bayes on all the counts, and a table for each alone."""
    shortcut = SurfaceShortcut(train)
    scores = [fmean(shortcut.guess(one) is one.answer for one in test)]
    counted = [[(surface_counts(one), " not " in one.question, one.answer) for one in part] for part in (train, test)]
    for name in counted[0][0][0]:
        table = {}
        for counts, denied, answer in counted[0]:
            table.setdefault((counts[name], denied), Counter())[answer] += 1
        guesses = {key: seen.most_common(1)[0][0] for key, seen in table.items()}
        scores.append(fmean(guesses.get((counts[name], denied)) is answer for counts, denied, answer in counted[1]))
    return max(scores)


@pytest.mark.slow
@each_of_ours
def test_surface_counts_stay_near_chance(mix):
    found = problems(rows(mix, 1200))
    assert best_guess(found[:600], found[600:]) < 1 / len({one.answer for one in found}) + 0.06


def test_those_classifiers_find_a_leak_where_there_is_one():
    found = list(islice(RuleTakerSampler(range(1, 6)).problems(0), 1000))
    assert best_guess(found[:500], found[500:]) > 0.62


@each_of_ours
@pytest.mark.parametrize("options", [{}, {"level": "hard", "count": 12}], ids=["default", "hard"])
def test_the_english_gives_the_label_and_the_gold_proof(mix, options):
    found = problems(rows(mix, **options))
    for problem, attempt in zip(found, ExactReasoner().attempt(found), strict=True):
        assert attempt.answer == problem.answer
        assert not problem.proofs or (attempt.tree, attempt.tree.height - 1) == (problem.proofs[0], problem.depth)


def has_model(clauses):
    control = clingo.Control(["--warn=none"])
    bodies = (", ".join(f"{'not ' * (literal > 0)}v({abs(literal)})" for literal in clause) for clause in clauses)
    top = max(abs(literal) for clause in clauses for literal in clause)
    control.add(f"{{v(1..{top})}}." + "".join(f":- {body}." for body in bodies))
    control.ground([("base", [])])
    return control.solve().satisfiable


def test_clingo_agrees_with_classical_labels():
    for row in rows(OURS[2]):
        logic = json.loads(row["problem"])["logic"]
        clauses = [one for name, said in logic["premises"] if name in (None, logic["subject"]) for one in said]
        sides = tuple(has_model([*clauses, [goal]]) for goal in (logic["goal"], -logic["goal"]))
        assert row["answer"] == {(True, False): "true", (False, True): "false", (True, True): "unknown"}[sides]


def test_no_open_world_unknown_is_settled_by_classical_logic():
    from sorites.engine.classical.search import entailment
    from sorites.explain.open_unknowns import _as_formula, _claim
    from sorites.problems.exercise.rubric import rubric_of

    for row in rows(OURS[1]):
        theory, question, _ = rubric_of(row).formal
        claim = _claim(question.goal.complement() if question.denied else question.goal)
        assert entailment(list(map(_as_formula, theory.rules)), claim).answer == row["answer"]


@pytest.mark.parametrize("splits", [0, 1, 2, 7])
def test_a_solution_makes_as_many_suppositions_as_asked(splits):
    found = rows(OURS[2], 9, splits=range(splits, splits + 1))
    assert {row["solution"].count("Suppose") for row in found if row["answer"] != "unknown"} == {splits}


@each_of_ours
def test_each_dial_does_what_it_says(mix):
    def drawn(**dials):
        fixed = {"depths": 3, "distractors": 0, "branching": 1, "entities": 3} | dials
        options = {"splits": range(1)} if mix[0] == "classical" else {}
        return rows(mix, 6, **{name: range(one, one + 1) for name, one in fixed.items()}, **options)

    def sizes(found):
        return [len(row["sentences"]) for row in found]

    plain = sizes(drawn())
    assert sizes(drawn(distractors=25)) == [size + 25 for size in plain]
    assert sizes(drawn(entities=6))[0] >= plain[0] + 9
    assert min(sizes(drawn(branching=4))) > max(plain) + 8
    assert {row["depth"] for row in drawn(depths=9)} == {9}


@pytest.mark.slow
@each_of_ours
def test_each_level_needs_longer_solutions_than_the_last(mix):
    lengths = []
    for level in LEVELS:
        grades = [sorites.grade(row, row["solution"]) for row in rows(mix, 6, level=level)]
        assert {one.reward for one in grades} == {1}
        lengths.append(fmean(one.steps for one in grades))
    assert lengths == sorted(set(lengths))


@pytest.mark.parametrize("sampler", ["ruletaker", "classical"])
def test_rows_that_share_a_theory_share_a_split(tmp_path, sampler):
    invoke("generate", sampler, "-n", 31, "--level", "easy", "--split", "2,1,1", "-o", tmp_path / "p.jsonl")
    homes, texts = {}, {}
    for split in ("train", "dev", "test"):
        for row in map(json.loads, (tmp_path / f"p-{split}.jsonl").read_text().splitlines()):
            assert homes.setdefault(row["theory"], split) == split == row["generator"]["split"]
            assert texts.setdefault(tuple(row["sentences"]), row["theory"]) == row["theory"]
    assert 10 < len(texts) == len(homes) < 31


@pytest.mark.parametrize(
    ("sampler", "name"), [("ruletaker", "a.parquet"), ("classical", "a.jsonl.gz"), ("rp", "a.json")]
)
def test_an_export_records_the_hash_of_its_content(tmp_path, sampler, name):
    invoke("generate", sampler, "-n", 4, "-o", tmp_path / name)
    meta = json.loads((tmp_path / f"{name}.meta").read_text())
    assert (meta["version"], meta["count"], meta["generator"]["name"]) == (1, 4, sampler)
    assert meta["sha256"] == hashlib.sha256((tmp_path / name).read_bytes()).hexdigest()
    assert json.loads(invoke("eval", tmp_path / name, "--json").stdout)["answer_accuracy"] == 1


def test_an_id_says_nothing_of_the_answer():
    for mix in OURS:
        firsts = Counter(row["answer"] for row in rows(mix) if row["id"].endswith("-1"))
        assert max(firsts.values()) < 0.7 * firsts.total()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("classical --level brutal", "choose from easy"),
        ("classical --depth 0", "at least 1"),
        ("classical --entities 2", "at least 3 entities"),
        ("ruletaker --world open --entities 2", "at least 3 entities"),
        ("ruletaker --branching 0", "from 1 to 20"),
        ("classical -o a.json", "JSON Lines"),
    ],
)
def test_impossible_dials_are_refused(arguments, complaint):
    with pytest.raises(sorites.SoritesError, match=re.escape(complaint)):
        invoke("generate", *arguments.split(), "-n", 1)


def test_dials_that_a_sampler_lacks_are_refused():
    for sampler, options in [
        ("rp", {"level": "easy"}),
        ("ruletaker", {"splits": range(2)}),
        ("classical", {"splits": 2}),
    ]:
        with pytest.raises(sorites.SoritesError):
            sorites.generate(sampler, 1, **options)
