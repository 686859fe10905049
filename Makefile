PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# One thread a process, or they would fight over the cores.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4
# A worker that runs out of tests takes some from another, so that a few long ones leave no core idle.
BALANCED := $(PYTEST) --dist worksteal --ignore tests/adapters

.PHONY: demo test test-slow test-adapters snapshots lint bench

demo: .venv/base
	$(BIN)/sorites decide examples/overtime.md bonus --facts examples/timesheet.csv

test: .venv/dev
	$(BALANCED) -m "not slow"

test-slow: .venv/dev
	$(BALANCED) -m slow

test-adapters: .venv/adapters
	$(PYTEST) --dist loadfile tests/adapters

snapshots: .venv/base
	$(BIN)/python tests/support/snapshots.py

bench: .venv/bench
	$(BIN)/python -m compileall -q src  # as pip does for the peers, and for any install but an editable one
	$(BIN)/python benchmarks/tables.py
	$(BIN)/python benchmarks/tables.py people time-off --scale 10 --runs 1
	$(BIN)/python benchmarks/peers.py
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/neural_prover.py
	$(BIN)/python benchmarks/grading.py
	$(BIN)/python benchmarks/documents.py
	$(BIN)/python benchmarks/classical.py
	$(BIN)/python benchmarks/levels.py

lint: .venv/dev
	$(BIN)/ruff check src tests benchmarks
	$(BIN)/ruff format --check src tests benchmarks
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Sorites needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/base

.venv/bench: .venv/dev
	$(INSTALL) --editable '.[bench]'
	@touch $@

.venv/adapters: .venv/dev
	$(INSTALL) --editable '.[dev,adapters]'
	@touch $@
