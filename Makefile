PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The ends of the range that is supported.
OLDEST_PYTHON ?= python3.11
NEWEST_PYTHON ?= python3.15
OLDEST_NUMBA := numba==0.60.0

.PHONY: demo test test-oldest test-newest lint bench

demo: $(VENV)/installed
	$(BIN)/backtrack sudoku data/sudoku/example.txt
	$(BIN)/backtrack scramble data/scramble/bugs.json

test: $(VENV)/installed
	$(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder

test-oldest:
	$(MAKE) test PYTHON=$(OLDEST_PYTHON) VENV=.venv-oldest PINS='$(OLDEST_NUMBA)'

test-newest:
	$(MAKE) test PYTHON=$(NEWEST_PYTHON) VENV=.venv-newest

lint: $(VENV)/linters
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/installed
	$(BIN)/pip install -q -e '.[bench]'
	$(BIN)/pytest tests/benchmarks -q --benchmark-columns=min,median,rounds --benchmark-sort=min

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e '.[test]' $(PINS)
	$(BIN)/python -m compileall -q src
	touch $@

$(VENV)/linters: $(VENV)/installed
	$(BIN)/pip install -q -e '.[lint]'
	touch $@
