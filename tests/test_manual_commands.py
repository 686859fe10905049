"""Every command in the manual's `sh` blocks is parsed as it is written, and run at a small size if it can be."""

import json
import re
import shutil
import subprocess
from fnmatch import fnmatch
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from support.books import ROOT
from support.command import invoke
from support.fake_endpoint import serving
from support.server import running
from typer.main import get_command

from sorites.app.cli import application
from sorites.problems.records import records

BLOCKS = {
    f"{page.name}-{number}": block
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, block in enumerate(re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL), 1)
}
PROGRAMS = "sorites torchrun curl inspect lm_eval pip python make transformers".split()

# Commands that need a download, a launcher, a cluster or another library, or that never end; and what runs their like.
ELSEWHERE = {
    "sorites train prover *--preset paper*": "neural/test_training.py::test_a_killed_run_resumes_to_the_same_weights",
    "sorites train classifier *--preset paper*": (
        "neural/test_classifier.py::test_the_paper_preset_extends_the_positions_and_keeps_its_schedule"
    ),
    "sorites train rewriter *": (
        "neural/test_rewriter.py::test_training_gives_a_rewriter_that_a_prover_keeps_in_its_folder"
    ),
    "torchrun * --everyday *": "neural/test_rewriter.py::test_everyday_training_goes_through_the_bundled_rewriter",
    "sorites train reader *": "neural/test_learned_reader.py::test_training_gives_a_reader_that_loads",
    "sorites * --ray*": "adapters/test_ray.py::test_shards_hold_the_rows_of_a_local_run",
    "sorites serve*": "app/service/test_http.py::test_it_returns_what_the_command_prints",
    "sorites mcp*": "app/service/test_mcp.py::test_an_agent_checks_proves_and_asks_why_not",
    "torchrun *": "neural/test_training.py::test_two_processes_train_one_model",
    "inspect eval sorites/deduction *": "adapters/test_harnesses.py::test_inspect_runs_the_task_by_name",
    "lm_eval --tasks sorites *": "adapters/test_harnesses.py::test_lm_eval_runs_the_task",
    "python -c *import TASKS*": "adapters/test_harnesses.py::test_lm_eval_runs_the_task",
    "pip install .*": "test_installation.py::test_prove_works_when_installed",
}
LEFT_OUT = ("make*", "python benchmarks/*", "transformers serve *")  # the fake endpoint stands in for the last

# Added to each command that matches. Where an option is given twice, the last counts.
SMALLER = {
    "generate *": "-n 10",
    "audit *": "-n 2 --sampler rp --depth 0-1",
    "construct *": "--layers 3",
    "train *": "--steps 1 --batch-size 2 --dev-limit 1",
    "train prover -o mini": "--width 16 --repeats 1 --depth 0-1 --max-tokens 256",
    "generate classical *": "--level easy",
    "train classifier -o *": "--width 48 --layers 1",
    "train classifier --sampler *": "--width 48 --layers 1",
}
TEXTS = {
    "rules.txt": "Bob is big. Big people are nice.",
    "policy.txt": "Ann has a badge.\nHold a badge, and in you go!",
    "mine.py": "def answer(sentences, question):\n    return question in sentences\n",
}
CLASSIFIERS = ("my-classifier", "bert-rp", "bert-lp")


def expanded(block, folder):
    """Bash works through the loops and variables. Each program only notes its words, and there is no PATH."""
    notes = "".join(f'{name}() {{ printf "%s\\0" {name} "$@" $\'\\1\' >> calls; }}\n' for name in PROGRAMS)
    script = f"set -eu\nPATH=/nonexistent R=ruletaker P=pararules\n{notes}{block}"
    result = subprocess.run(
        [shutil.which("bash"), "--norc", "-c", script], cwd=folder, env={}, capture_output=True, text=True, check=False
    )
    assert (result.returncode, result.stderr) == (0, "")
    return [call.split("\0")[:-1] for call in (folder / "calls").read_text().split("\1\0")[:-1]]


def parsed(words):
    """Raises a usage error for an unknown command, option or choice, or a missing argument."""
    command = get_command(application())
    while hasattr(command, "commands"):
        name, *words = words
        command = command.commands[name]
    return command.make_context(name, words).params


def smaller(words):
    added = (more for pattern, more in SMALLER.items() if fnmatch(" ".join(words), pattern))
    return [*words, *" ".join(added).split()]


@pytest.fixture(scope="module")
def classifier(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classifier")
    invoke(*smaller(["train", "classifier", "-o", str(folder)]))
    return folder


def supply(words, request):
    """The files that the manual takes its reader to have."""
    for before, name in pairwise(words):
        if before == "-o" or Path(name).exists():
            continue
        if name in TEXTS:
            Path(name).write_text(TEXTS[name])
        elif name in CLASSIFIERS:
            shutil.copytree(request.getfixturevalue("classifier"), name)
        elif name == "problems.jsonl":
            invoke("generate", "ruletaker", "-n", 10, "--depth", 1, "-o", name)
        elif name == "completions.jsonl":
            replies = ({"id": row["id"], "completion": row["solution"]} for row in records(before))
            Path(name).write_text("\n".join(map(json.dumps, replies)))


def run(words, request):
    supply([word.partition(":")[0] for word in words], request)
    with serving(lambda text: "Everyone who has a badge can enter." if "you go!" in text else "Answer: true") as fake:
        aimed = [fake.url if before == "--endpoint" else word for before, word in pairwise(["", *words])]
        result = invoke(*smaller(aimed))
    assert bool(fake.requests) == ("llm" in words)
    written = [word for before, word in pairwise(words) if before in ("-o", "--html", "--save-rewrites")]
    for name in written:
        assert list(Path().glob(Path(name).stem + "-*" if "--split" in words else name))
    assert written or result.stdout


def post(words):
    address, option, body = words
    assert option == "--json"
    with running() as url:
        reply = httpx.post(url + urlsplit(address).path, json=json.loads(body), trust_env=False, timeout=60)
    assert reply.status_code == 200 and reply.json()["checked"]


@pytest.mark.skipif(not shutil.which("bash"), reason="the blocks are written for Bash")
@pytest.mark.parametrize("block", BLOCKS.values(), ids=BLOCKS)
def test_commands_work_as_shown(block, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    shutil.copytree(ROOT / "examples", "examples")
    calls, unmade = expanded(block, tmp_path), []
    assert calls
    for program, *words in calls:
        line = " ".join([program, *words])
        print(line)  # shown if it fails
        if program in ("sorites", "torchrun"):
            given = parsed(words if program == "sorites" else words[words.index("sorites") + 1 :])
        if any(fnmatch(line, pattern) for pattern in (*ELSEWHERE, *LEFT_OUT)):
            unmade += [str(given["output"])] if program == "sorites" and "output" in given else []
        elif program == "curl":
            post(words)
        else:
            assert program == "sorites", "say in ELSEWHERE which test covers this"
            if not any(fnmatch(model, word) for model in unmade for word in words):
                run(words, request)


@pytest.mark.parametrize("test", sorted(set(ELSEWHERE.values())))
def test_what_is_not_run_here_has_a_test(test):
    path, name = test.split("::")
    assert f"def {name}(" in (ROOT / "tests" / path).read_text(encoding="utf-8")
