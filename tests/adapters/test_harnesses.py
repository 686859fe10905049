"""The evaluation harnesses, each run against a local fake that solves every other problem."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import reasoning_gym
from inspect_ai.log import read_eval_log
from support.fake_endpoint import serving

import sorites
import sorites.integrations.reasoning_gym
from sorites.integrations.lm_eval import TASKS

ROWS = list(sorites.generate("ruletaker", 6, seed=2))
REPLIES = {row["prompt"]: row["solution"] if place % 2 else "No idea." for place, row in enumerate(ROWS)}
HALF = {"reward": 0.5, "answer_correct": 0.5, "proof_valid": 0.5, "unanswered": 0.5}


def run(program, *arguments, cwd):
    command = [Path(sys.executable).with_name(program), *arguments]
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def test_inspect_runs_the_task_by_name(tmp_path, monkeypatch):
    with serving(REPLIES.get) as server:
        monkeypatch.setenv("FAKE_API_KEY", "none")
        monkeypatch.setenv("FAKE_BASE_URL", server.url)
        task = "sorites/deduction", "-T", "count=6", "-T", "seed=2"
        run("inspect", "eval", *task, "--model", "openai-api/fake/fake", "--log-dir", "logs", cwd=tmp_path)
    log = read_eval_log(next(tmp_path.glob("logs/*.eval")))
    assert {score.name: score.metrics["mean"].value for score in log.results.scores} == HALF


def test_inspect_counts_thinking_that_it_has_set_apart_as_closed(tmp_path, monkeypatch):
    rows = list(sorites.generate("classical", 2, level="easy"))
    replies = {rows[0]["prompt"]: f"<think>Hmm.</think>{rows[0]['solution']}", rows[1]["prompt"]: rows[1]["solution"]}
    with serving(replies.get) as server:
        monkeypatch.setenv("FAKE_API_KEY", "none")
        monkeypatch.setenv("FAKE_BASE_URL", server.url)
        settings = [
            part for one in ("count=2", "sampler=classical", "level=easy", "thinking=true") for part in ("-T", one)
        ]
        model = "--model", "openai-api/fake/fake"
        run("inspect", "eval", "sorites/deduction", *settings, *model, "--log-dir", "logs", cwd=tmp_path)
    samples = read_eval_log(next(tmp_path.glob("logs/*.eval"))).samples
    rewards = {one.id: one.scores["proof_scorer"].value["reward"] for one in samples}
    assert [rewards[row["id"]] for row in rows] == [1, 0]


@pytest.mark.parametrize("shots", ["0", "1"])
def test_lm_eval_runs_the_task(tmp_path, shots):
    with serving(lambda text: REPLIES.get(text.strip())) as server:
        model = (
            "--model",
            "local-chat-completions",
            "--model_args",
            f"model=fake,base_url={server.url}/chat/completions",
        )
        task = "--tasks", "sorites", "--include_path", TASKS, "--metadata", '{"count": 6, "seed": 2}'
        more = "--num_fewshot", shots, "--apply_chat_template", "--output_path", "out"
        run("lm_eval", *model, *task, *more, cwd=tmp_path)
    results = json.loads(next(tmp_path.glob("out/**/results*.json")).read_text())["results"]["sorites"]
    assert {name: results[f"{name},none"] for name in HALF} == HALF
    assert len(server.requests[0]["messages"]) == 1 + 2 * int(shots)


def test_reasoning_gym_has_the_same_problems():
    data = reasoning_gym.create_dataset("sorites", size=6, seed=2)
    assert [item["question"] for item in data] == [row["prompt"] for row in ROWS]
    score = reasoning_gym.get_score_answer_fn("sorites")
    assert [(score(item["answer"], item), score(None, item)) for item in data] == [(1, 0)] * 6
    neighbour = reasoning_gym.create_dataset("sorites", size=6, seed=3)
    assert not {item["question"] for item in neighbour} & set(REPLIES)


def test_reasoning_gym_mixes_it_with_others():
    specs = [reasoning_gym.composite.DatasetSpec(name, 1, {}) for name in ("sorites", "leg_counting")]
    data = reasoning_gym.create_dataset("composite", size=10, seed=0, datasets=specs)
    assert {item["metadata"]["source_dataset"] for item in data} == {"sorites", "leg_counting"}
    assert {data.score_answer(item["answer"], item) for item in data} == {1}
