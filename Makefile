# `make run` and `make test` need only Python 3.11 or later, and install the rest.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin

.PHONY: run test lint install

run: $(UV)
	$(UV) sync --quiet --frozen --inexact --no-dev --python $(PYTHON)
	$(BIN)/baccarat serve --bots 4 $(ARGS)

test: lint
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(UV)
	$(UV) sync --quiet --locked --python $(PYTHON)

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet 'uv>=0.14,<0.15'
