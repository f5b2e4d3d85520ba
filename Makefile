# `make run` and `make test` need only Python 3.11 or later and make. They install the rest.
PYTHON ?= python3
UV := .tools/bin/uv
INSTALL_UV := install --quiet 'uv>=0.14,<0.15'
BIN := .venv/bin
# More than the cores, because many tests wait for a lease or a timer to run out.
WORKERS ?= 7
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
SIDE_BY_SIDE = $(MAKE) --no-print-directory --jobs 3 --assume-old install

# Each test starts Python afresh, and most of that time goes on compiling unless it is cached.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint lint-python bytecode wire chaos benchmark install chromium

run: $(UV)
	$(UV) sync --quiet --frozen --inexact --no-dev --python $(PYTHON)
	$(BIN)/baccarat serve --bots 4 $(ARGS)

test: install chromium
	$(SIDE_BY_SIDE) lint-python lint-web bytecode
	$(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder $(ARGS)

# Otherwise each worker would compile the same modules at the same time. The run reports errors.
bytecode: install
	-$(BIN)/pytest --collect-only >/dev/null

lint: install
	$(SIDE_BY_SIDE) lint-python lint-web

lint-python: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wire: install
	$(BIN)/python -m tests.protocol.generated

chaos: install
	$(BIN)/python -m tests.faults.chaos $(ARGS)

benchmark: install
	$(BIN)/python -m tests.benchmarks $(ARGS)

install: $(UV)
	$(UV) sync --quiet --locked --python $(PYTHON)

# The tests take their other programs from conda-forge, which has no Chromium.
chromium:
	@command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null || \
		{ $(AS_ROOT) apt-get update -qq && \
		$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y \
		--no-install-recommends chromium-headless-shell; }

# Setting up another pip takes seconds, so that is only for a Python that has none.
$(UV):
	$(PYTHON) -m pip $(INSTALL_UV) --target .tools 2>/dev/null || \
		{ $(PYTHON) -m venv .tools && .tools/bin/pip $(INSTALL_UV); }

include client/web.mk
