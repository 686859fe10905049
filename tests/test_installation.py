"""The package works away from the checkout, with only the dependencies that it declares."""

import shutil
import subprocess
import sys
import venv

import pytest
from support.books import ROOT
from support.sizes import slow


def run(*command, cwd):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


def wheel(source):
    run(sys.executable, "-m", "build", "--outdir", "dist", cwd=source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "Copy", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, slow(git_url)])
def test_prove_works_when_installed(tmp_path, monkeypatch, package):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # It could put the checkout ahead of the installed copy.
    source = tmp_path / "source"
    shutil.copytree(ROOT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    environment = tmp_path / "env"
    venv.create(environment, with_pip=True)
    pip, command = environment / "bin/pip", environment / "bin/sorites"
    run(pip, "install", "--no-compile", package(source), cwd=tmp_path)
    shutil.rmtree(source)

    (tmp_path / "book.txt").write_text("Mice are rodents. Jerry is a mouse.")
    printed = run(command, "prove", "book.txt", "Is Jerry a rodent?", cwd=tmp_path)
    assert "true  (proved; checked)" in printed

    examples = ROOT / "examples"
    printed = run(command, "decide", examples / "overtime.md", "--facts", examples / "timesheet.csv", cwd=tmp_path)
    assert "Ada Brandt's bonus is $90" in printed
    assert next(environment.glob("lib/*/site-packages/sorites/app/service/static/index.html"))

    (tmp_path / "book.txt").write_text("Bob is big. Big people tend to be very nice.")
    neural = ("--prover", "neural", "--reader", "learned")
    printed = run(command, "prove", "book.txt", "Bob is nice.", *neural, cwd=tmp_path)
    assert "true  (proved; checked only against the guessed reading)" in printed

    run(command, "generate", "lp", "-n", 7, "-o", "lp.parquet", cwd=tmp_path)
    assert '"proof_accuracy": 1.0' in run(command, "eval", "lp.parquet", "--json", cwd=tmp_path)
    assert not list(environment.glob("lib/*/site-packages/torch"))
