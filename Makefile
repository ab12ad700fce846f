# Needs only Python 3.11 to 3.14. Everything is installed in .venv.
PYTHON ?= python3
# Some shells export HOST as the machine's name, so only `make play HOST=...` changes it.
HOST = 127.0.0.1
PORT ?= 8000

BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install -qq --disable-pip-version-check

.PHONY: play install test test-slow lint bench pins

play: .venv/.play
	@$(BIN)/dragons serve $(if $(HOST),--host $(HOST)) $(if $(PORT),--port $(PORT))

install: .venv/.dev

# Tests marked slow take seconds each, or need several servers or services. .ci/run runs both targets.
# The long tests come last, so they are handed out a few at a time.
test: install
	$(BIN)/pytest -n auto --maxprocesses 8 --maxschedchunk 3 -m "not slow"

test-slow: install
	$(BIN)/pytest -n 2 -m slow

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	DRAGONS_DATA_DIR=.venv/scratch $(BIN)/mypy
	$(BIN)/lint-imports
	DRAGONS_DATA_DIR=.venv/scratch $(BIN)/dragons makemigrations --check --dry-run

bench: install
	$(BIN)/python -m benchmarks

# After a change to the dependencies. `make pins UPGRADE=1` also takes the newest of each.
pins: | .venv/.made
	$(PIP) uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command "make pins" $(if $(UPGRADE),--upgrade) -o constraints.txt

.venv/.made:
	@$(PYTHON) -c "import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else \
		'The game needs Python 3.11 to 3.14. Name one: make play PYTHON=python3.13')"
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.play: pyproject.toml constraints.txt | .venv/.made
	@echo "Installing the game in .venv. This takes a minute, once."
	@$(PIP) --constraint constraints.txt --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | .venv/.made
	$(PIP) --constraint constraints.txt --editable ".[dev]"
	@touch .venv/.play $@
