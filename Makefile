# `make` prints the Faces box. Options go in ARGS: make ARGS="--edition starter"
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: box test lint bench app wine clean

box: $(VENV)/installed
	@$(BIN)/pnp build $(ARGS)

test: $(VENV)/installed-dev
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict pnp

bench: $(VENV)/installed-dev
	$(BIN)/python -m tools.bench $(ARGS)

app:
	$(PYTHON) -m venv --clear build/app-venv
	build/app-venv/bin/python -m pip install --quiet --disable-pip-version-check ".[cjk,faces]" pyinstaller
	build/app-venv/bin/python -I tools/app.py

wine: $(VENV)/installed
	$(BIN)/python -m tools.wine $(ARGS)

clean:
	rm -rf $(VENV) build dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("pnp needs Python 3.11 or newer. Name one like this: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing pnp into $(VENV). The first time takes a minute."
	@$(PIP) --editable .
	@touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing pnp and its test tools into $(VENV)."
	@$(PIP) --editable ".[dev]"
	@touch $@ $(VENV)/installed
