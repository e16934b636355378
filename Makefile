PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: run test lint bench sync-soak

run: .venv/.has-run
	@$(BIN)/prival

# With no bytecode kept, each process that a test starts would compile the program anew.
test: .venv/.has-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses=logical --maxprocesses=8 --dist=worksteal

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.has-bench
	$(BIN)/python -m tests.benchmarks.speed
	$(BIN)/python -m tests.benchmarks.timeline
	$(BIN)/python -m tests.benchmarks.journal_size
	$(BIN)/python -m tests.benchmarks.busy_chat
	$(BIN)/python -m tests.benchmarks.notation
	$(BIN)/python -m tests.benchmarks.speech
	$(BIN)/python -m tests.benchmarks.picture
	$(BIN)/python -m tests.benchmarks.sync_cost
	$(BIN)/python -m tests.benchmarks.importing
	$(BIN)/python -m tests.benchmarks.effects
	$(BIN)/python -m tests.benchmarks.slow_play
	$(BIN)/python -m tests.benchmarks.mini_app
	$(BIN)/python -m tests.benchmarks.notebook

sync-soak: .venv/.has-dev
	PRIVAL_SYNC_SEQUENCES=20000 $(BIN)/pytest tests/sheets_sync/merge/test_machine.py

.venv/.has-run: EXTRAS :=
.venv/.has-dev: EXTRAS := [dev]
.venv/.has-bench: EXTRAS := [dev,bench]
.venv/.has-run .venv/.has-dev .venv/.has-bench: pyproject.toml | $(BIN)/pip3
	@echo "Устанавливаю зависимости в .venv…" >&2
	@$(INSTALL) ".$(EXTRAS)" </dev/null >&2
	@touch $@ .venv/.has-run

# An environment made by uv has no pip, so it gets one instead of being made again.
$(BIN)/pip3:
	@if [ -x $(BIN)/python ]; then $(BIN)/python -m ensurepip >/dev/null; else \
	  $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	    "Нужен Python 3.11 или новее. Укажите его так: make run PYTHON=python3.12")' \
	  && $(PYTHON) -m venv .venv; fi
