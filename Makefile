# `make demo` and `make test` need nothing but Python 3.11 or later: each sets up .venv for itself.
PYTHON ?= python3
BIN := .venv/bin
FILE ?= examples/coffee-machines.csv
DATA ?= ../shared/data

.PHONY: demo test model

demo: .venv/.plain
	@$(BIN)/tasci report "$(FILE)" --output report.html

test: .venv/.full
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	TASCI_DATA="$(DATA)" $(BIN)/pytest

model: .venv/.full
	$(BIN)/python -m recipes.packaged_model "$(DATA)"

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.plain: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

# PyTorch goes first, at the version that the project is tested with.
.venv/.full: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable ".[train,hybrid,serve,ray,spark,dev]"
	$(BIN)/python -m recipes.parser_model
	@touch $@ .venv/.plain
