"""The public surface is what tests/data/surface.txt says, and the files that earlier versions wrote still open.

After adding to the surface, run `python tests/test_surface.py` to store it. Nothing may be taken away, and the samples
in tests/data/formats are never written again: a new version of a format gets a new sample.
"""

import ast
import asyncio
import dataclasses
import hashlib
import inspect
import json
import re
import shutil
from enum import Enum, EnumType
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args, get_type_hints

import httpx
import pyarrow.parquet as pq
import pytest
from support.books import DATA, ROOT
from support.command import invoke
from support.fake_endpoint import in_turn, serving
from support.server import running
from typer.main import get_command
from typer.testing import CliRunner

import sorites
from sorites.app.cli import application
from sorites.app.service.mcp import create_server

STORED, FORMATS = DATA / "surface.txt", DATA / "formats"
INTEGRATIONS = Path(sorites.__file__).parent / "integrations"
BOOK = "Every nurse who is not away can sign. Ana is a nurse. Ben is away. Every pilot is away."


def signature(function):
    """Without annotations, which name internal modules."""
    parameters = [one.replace(annotation=one.empty) for one in inspect.signature(function).parameters.values()]
    return str(inspect.Signature([one for one in parameters if one.name != "self"]))


def members(label, value):
    own = [kind for kind in type(value).__mro__ if kind.__module__.startswith("sorites")]
    names = {name for holder in (*own, value) for name in getattr(holder, "__dict__", ())}
    if hasattr(value, "_fields"):
        yield f"{label}: a named tuple of {', '.join(value._fields)}"
    for name in sorted(name for name in names - set(getattr(value, "_fields", ())) if not name.startswith("_")):
        member = getattr(value, name)
        yield f"{label}.{name}{signature(member) if inspect.ismethod(member) else ''}"


def python():
    for name in sorites.__all__:
        value = getattr(sorites, name)
        if inspect.isfunction(value) or value is sorites.Endpoint:
            yield f"{name}{signature(value)}"
        elif issubclass(value, Enum):
            yield f"{name}: {', '.join(f'{one.name}={one.value!r}' for one in value)}"
        else:
            yield f"{name}: an exception, under {value.__base__.__name__}" if issubclass(value, Exception) else name
    book = sorites.read(BOOK)
    with pytest.raises(sorites.ReadError) as refused:
        sorites.read("Most nurses can sign.")
    table = sorites.read("Every member who has paid can vote.", facts=[FORMATS / "members.csv"])
    row = next(sorites.generate(count=1))
    values = {
        "Rulebook": book,
        "Rulebook.why_not()[]": book.why_not("Can Ben sign?")[0],
        "Rulebook.missing()": book.missing("Can Ben sign?"),
        "Rulebook.consequences()[]": next(iter(book.consequences())),
        "Rulebook.decide()[]": next(iter(table.decide())),
        "Rulebook.decider()": table.decider(),
        "compare()": (changes := sorites.compare(table, table.assuming("Ines has not paid."))),
        "compare().changes[]": changes.changes[0],
        "compare().totals[]": changes.totals["can vote"],
        "Verdict": book.prove("Can Ana sign?"),
        "Grade": sorites.grade(row, row["solution"]),
        "ReadError": refused.value,
        "audit()": sorites.audit("exact", samplers=["rp"], depths=range(1, 2), count=2),
    }
    for label, value in values.items():
        yield from members(label, value)
    yield f"ReadError.refusals[]: {', '.join(one.name for one in dataclasses.fields(refused.value.refusals[0]))}"


def declared(label, node):
    if isinstance(node, ast.FunctionDef):
        for argument in ast.walk(node.args):
            argument.annotation = None
        yield f"{label}{node.name}({ast.unparse(node.args)})"
    elif isinstance(node, ast.ClassDef):
        for member in node.body:
            yield from declared(f"{label}{node.name}.", member)
    elif isinstance(node, ast.AnnAssign):
        yield f"{label}{node.target.id}={ast.unparse(node.value)}"
    elif isinstance(node, ast.Assign):
        yield f"{label}{node.targets[0].id}"


def adapters():
    """From their source, since their libraries need not be installed."""
    for path in ("trl.py", "verl.py", "inspect_ai.py", "reasoning_gym.py", "lm_eval/__init__.py", "lm_eval/hooks.py"):
        body = ast.parse((INTEGRATIONS / path).read_text(encoding="utf-8")).body
        values = {one.targets[0].id: one.value for one in body if isinstance(one, ast.Assign)}
        exported = ast.literal_eval(values["__all__"]) if "__all__" in values else ["dataset"]  # takes --metadata
        module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for node in body:
            if (node.targets[0].id if isinstance(node, ast.Assign) else getattr(node, "name", None)) in exported:
                yield from declared(f"{module}.", node)
        if "NAME" in values:
            yield f"{module} registers {values['NAME'].value}"
    task = (INTEGRATIONS / "lm_eval/sorites.yaml").read_text(encoding="utf-8")
    yield from (f"lm_eval {kind} {name}" for kind, name in re.findall(r"\b(task|metric): (\w+)", task))


def choices_of(annotation):
    if isinstance(annotation, EnumType):
        return [one.value for one in annotation]
    return [choice for part in get_args(annotation) for choice in choices_of(part)]


def parameter(one, annotation):
    name = "/".join([*one.opts, *one.secondary_opts]) if one.param_type_name == "option" else one.name.upper()
    choices = "|".join(choices_of(annotation))
    default = getattr(one.default, "value", one.default)
    notes = [choices, "..." if one.multiple or one.nargs == -1 else "", f"${one.envvar}" if one.envvar else ""]
    notes.append(
        "(required)" if one.required else "" if default is None or default is False else f"(default {default})"
    )
    return " ".join(filter(None, [name, *notes]))


def commands(group=None, prefix="sorites"):
    alike = {}
    for name, command in sorted((group or get_command(application())).commands.items()):
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            listed = (parameter(one, get_type_hints(command.callback)[one.name]) for one in command.params)
            alike.setdefault(tuple(sorted(listed, key=lambda text: text if text[0] == "-" else "")), []).append(name)
    for parameters, names in alike.items():
        yield from (f"{prefix} {'|'.join(names)} {one}" for one in parameters)


def properties(schema):
    required = schema.get("required", ())
    return ", ".join(name + "?" * (name not in required) for name in sorted(schema.get("properties", ())))


def http():
    with running() as url:
        described = httpx.get(f"{url}/openapi.json", trust_env=False, timeout=60).json()

    def body(part):
        return re.findall(r"schemas/(\w+)", json.dumps(part.get("content"))) or ["-"]

    for path, methods in described["paths"].items():
        for method, route in methods.items():
            replies = ", ".join(f"{status} {body(reply)[0]}" for status, reply in route["responses"].items())
            yield f"{method.upper()} {path} {body(route.get('requestBody', {}))[0]} -> {replies}"
    for name, schema in described["components"]["schemas"].items():
        yield f"{name}: {properties(schema) or '|'.join(schema['enum'])}"


def mcp():
    for tool in asyncio.run(create_server(isolation=None).list_tools()):
        yield f"{tool.name} takes {properties(tool.input_schema)}"
        yield f"{tool.name} returns {properties(tool.output_schema)}"


def shapes(value, path="$"):
    """The path of each object, with each of its keys. A depth or a sampler as a key is data."""
    if isinstance(value, list):
        for item in value:
            yield from shapes(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield path, (name := "DEPTH" if key.isdigit() else "SAMPLER" if path.endswith(".by_sampler") else key)
            yield from shapes(item, f"{path}.{name}")


def fields():
    def respond(text):
        return "Nurses can sign." if "Most nurses" in text else "Answer: true"

    with TemporaryDirectory() as scratch, serving(respond) as server:
        book, loose = Path(scratch, "book.txt"), Path(scratch, "loose.txt")
        book.write_text(BOOK)
        loose.write_text("Most nurses can sign. Ana is a nurse.")
        llm = "--endpoint", server.url, "--model", "fake", "--replies", Path(scratch, "replies.jsonl")
        few = "--sampler", "rp", "--sampler", "lp", "--depth", "1-2", "-n", 4
        examples, problems = ROOT / "examples", FORMATS / "problems.jsonl"
        runs = {
            "prove --json": [
                (book, "Can Ana sign?", "Can Ben sign?", "Who can sign?", "Most can?", "--why-not", "--missing"),
                (loose, "Can Ana sign?", "--reader", "llm", *llm),
                (loose, "Ana is a nurse.", "--prover", "neural", "--max-steps", 2),
                (examples / "friends.txt", "Is Bob nice?", "--prover", "neural"),
            ],
            "read --json": [(book,)],
            "consequences --json": [(book,)],
            "check --json": [(book,)],
            "decide --json": [(examples / "benefits.md", "--facts", examples / "applicants.csv")],
            "compare --json": [
                (examples / "benefits.md", examples / "benefits-proposed.md", "--facts", examples / "applicants.csv")
            ],
            "eval --json": [(problems,), (problems, "--prover", "llm", *llm)],
            "grade --json": [(problems, FORMATS / "replies.jsonl")],
            "audit --json": [("exact", "llm", *few, *llm)],
            "generate ruletaker": [("-n", 1)],
            "generate ruletaker --chat": [("-n", 1)],
            "generate rp": [("-n", 1)],
            "generate classical": [("-n", 1)],
        }
        for command, variants in runs.items():
            found = {}
            for arguments in variants:
                result = CliRunner().invoke(
                    application(), [*command.split(), *map(str, arguments)], catch_exceptions=False
                )
                assert result.stdout, result.output
                for path, key in (pair for line in result.stdout.splitlines() for pair in shapes(json.loads(line))):
                    found.setdefault(path, set()).add(key)
            yield from (f"{command} {path}: {', '.join(sorted(keys))}" for path, keys in sorted(found.items()))


SECTIONS = {
    "Python": python,
    "Adapters, in sorites.integrations": adapters,
    "Commands": commands,
    "HTTP": http,
    "MCP": mcp,
    "JSON": fields,
}


@pytest.mark.parametrize("heading", SECTIONS)
def test_the_surface_is_as_stored(heading):
    sections = (part.strip().splitlines() for part in STORED.read_text(encoding="utf-8").split("## ")[1:])
    assert list(SECTIONS[heading]()) == {first: rest for first, *rest in sections}[heading]


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """A copy, since commands may write beside them."""
    monkeypatch.chdir(shutil.copytree(FORMATS, tmp_path / "formats"))


def lines(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def printed(*arguments):
    return [json.loads(line) for line in invoke(*arguments, "--json").stdout.splitlines()]


@pytest.mark.parametrize("name", ["problems.jsonl", "problems.parquet", "chat.jsonl", "chat.parquet"])
def test_stored_problems_are_scored_and_graded(samples, name):
    (report,) = printed("eval", name)
    assert (report["questions"], report["answer_accuracy"], report["proof_accuracy"]) == (2, 1, 1)
    rows = pq.read_table(name).to_pylist() if name.endswith(".parquet") else lines(name)
    assert sorted(row["answer"] for row in rows) == ["false", "true"]
    assert [sorites.grade(row["problem"], row["solution"]).reward for row in rows] == [1, 1]
    assert printed("grade", name, "replies.jsonl") == lines("grades.jsonl")


def test_stored_classical_problems_are_scored_and_graded(samples):
    (report,), rows, (meta,) = (
        printed("eval", "classical.jsonl"),
        lines("classical.jsonl"),
        lines("classical.jsonl.meta"),
    )
    assert (report["answer_accuracy"], sorted(row["answer"] for row in rows)) == (1, ["false", "true", "unknown"])
    assert [sorites.grade(row["problem"], row["solution"]).reward for row in rows] == [1, 1, 1]
    assert meta["sha256"] == hashlib.sha256(Path("classical.jsonl").read_bytes()).hexdigest()


@pytest.mark.parametrize("name", ["chat.jsonl", "chat.parquet"])
def test_stored_chats_have_what_verl_reads(samples, name):
    from sorites.integrations.verl import compute_score

    rows = pq.read_table(name).to_pylist() if name.endswith(".parquet") else lines(name)
    assert [row["prompt"] for row in rows] == [
        [{"role": "user", "content": row["prompt"]}] for row in lines("problems.jsonl")
    ]
    for row in rows:
        assert compute_score(row["data_source"], row["solution"], row["reward_model"]["ground_truth"])["score"] == 1


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("problems.parquet", "generate ruletaker -n 1"),
        ("chat.parquet", "generate ruletaker -n 1 --chat"),
        ("grades.parquet", "grade problems.jsonl replies.jsonl"),
    ],
)
def test_parquet_keeps_its_columns(samples, name, command):
    invoke(*command.split(), "-o", "new.parquet")
    assert set(pq.read_schema(name)) <= set(pq.read_schema("new.parquet"))


def test_stored_grades_are_alike_in_both_layouts(samples):
    grades = lines("grades.jsonl")
    assert sorted((one["version"], one["reward"], one["proof_valid"]) for one in grades) == [
        (1, 0.1, False),
        (1, 1, True),
    ]
    assert pq.read_table("grades.parquet").to_pylist() == grades


def test_the_authors_layout_is_read_and_its_meta_file_makes_it_again(samples):
    (report,) = printed("eval", "authors.json")
    assert (report["questions"], report["answer_accuracy"], report["depth_agreement"]) == (2, 1, 1)
    (meta,) = lines("authors.json.meta")
    generator = meta["generator"]
    ranges = "--depth {}-{} --predicates {}-{}".format(*generator["depths"], *generator["predicates"]).split()
    invoke("generate", generator["name"], "-n", meta["count"], "--seed", generator["seed"], *ranges, "-o", "new.json")
    assert json.loads(Path("new.json").read_text()) == json.loads(Path("authors.json").read_text())
    assert lines("new.json.meta")[0]["generator"].items() >= meta["generator"].items()


def test_stored_replies_are_loaded_and_added_to(samples):
    from sorites.integrations.llm.log import ReplyLog

    stored = lines("replies.jsonl")
    assert ReplyLog("replies.jsonl").responses == {one["digest"]: one["response"] for one in stored}
    with serving(in_turn("Answer: true")) as server:
        llm = "--prover", "llm", "--endpoint", server.url, "--model", "fake", "--replies", "replies.jsonl"
        invoke("eval", "problems.jsonl", *llm)
    first, second, *added = lines("replies.jsonl")
    assert [first, second] == stored and [one.keys() >= first.keys() for one in added] == [True, True]


def test_stored_expectations_are_checked(samples):
    (report,) = printed("check", "rewrites.txt", "--expected", "rewrites.expected")
    assert (report["ok"], report["expectations"]) == (True, 3)
    Path("rewrites.txt").write_text(Path("rewrites.txt").read_text() + "Ben is a nurse.\n")
    findings = json.loads(CliRunner().invoke(application(), ["check", "rewrites.txt", "--json"]).stdout)["findings"]
    assert [one["kind"] for one in findings] == ["expectation"] * 2


def test_stored_rewrites_are_read_with_no_model(samples):
    assert "Most nurses can sign." in Path("rewrites.txt").read_text()
    assert [one["text"] for one in printed("read", "rewrites.txt")] == [
        "Nurses can sign.",
        "Ana is a nurse.",
        "Ben is a pilot.",
    ]
    assert printed("prove", "rewrites.txt", "Can Ana sign?")[0]["status"] == "checked"


def test_a_stored_model_still_proves(samples):
    """It is too small to choose the right sentence, but it has learned the notation and to see a denial."""
    Path("book.txt").write_text("Bob is big. Bob is kind. Big people are nice.")
    verdicts = printed("prove", "book.txt", "Bob is kind.", "Bob is not kind.", "--prover", "prover")
    assert [(one["answer"], one["status"]) for one in verdicts] == [("true", "checked"), ("false", "checked")]
    assert verdicts[0]["trace"] == ["(hypothesis)", "(hypothesis(sent2))"]


def test_a_stored_model_still_rewrites_its_input(samples):
    """Its T5 is untrained, but its small rewriter has learned the commonest sentences."""
    Path("book.txt").write_text("Rex is a dog. Every dog is loyal.")
    shown = invoke("prove", "book.txt", "Rex is not loyal.", "--prover", "prover-with-rewriter", "--trace").stdout
    assert shown.splitlines()[:3] == [
        "hypothesis: the rex is not loyal.",
        "sent1: the rex is dog.",
        "sent2: if something is dog then it is loyal.",
    ]


def test_a_stored_rewriter_can_be_given_to_a_new_prover(samples):
    tiny = "--width 8 --repeats 1 --depth 0-1 --dev-limit 1 --steps 0".split()
    invoke("train", "prover", "-o", "new", "--rewriter", "rewriter", *tiny)
    assert Path("new/rewriter.onnx").read_bytes() == Path("rewriter/rewriter.onnx").read_bytes()


def test_a_stored_training_log_is_understood_and_its_fields_are_still_written(samples):
    stored = json.loads(Path("prover/training.json").read_text())
    assert stored["version"] == 1 and stored["history"][0]["proof_accuracy"] < stored["history"][-1]["proof_accuracy"]
    tiny = "--width 8 --repeats 1 --depth 0-1 --dev-limit 1 --max-tokens 256 --steps 0".split()
    invoke("train", "prover", "-o", "new", *tiny)
    assert set(shapes(stored)) <= set(shapes(json.loads(Path("new/training.json").read_text())))
    with pytest.raises(sorites.SoritesError, match=r"its run has no checkpoint\.safetensors"):
        invoke("train", "prover", "-o", "prover", *tiny)


if __name__ == "__main__":
    parts = ("\n".join([f"## {heading}", *listed()]) for heading, listed in SECTIONS.items())
    STORED.write_text("\n\n".join(["# The public surface; see tests/test_surface.py", *parts]) + "\n", encoding="utf-8")
