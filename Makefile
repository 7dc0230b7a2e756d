PYTHON ?= python$(shell cat .python-version)
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test lint screenshots

# Open the workstation on the demo, or on TREE=path.
run: $(VENV)/.run
	@$(BIN)/sekterm $(if $(TREE),"$(patsubst ~/%,$(HOME)/%,$(TREE))",demo)

test: $(VENV)/.dev
	$(BIN)/pytest -n auto -q

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict sekterm
	$(BIN)/lint-imports

# Needs rsvg-convert, the Fira Code font and, for the report, Chromium and pdftoppm.
screenshots: $(VENV)/.dev
	$(BIN)/python -m screenshots.make

$(VENV)/.run: pyproject.toml .python-version
	$(PYTHON) -m venv --clear $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.dev: pyproject.toml .python-version
	$(PYTHON) -m venv --clear $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ $(VENV)/.run
