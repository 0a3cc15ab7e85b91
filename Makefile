PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The ends of the range that is supported.
OLDEST_PYTHON ?= python3.11
NEWEST_PYTHON ?= python3.15
OLDEST_NUMBA := numba==0.60.0

# Tests that are quick as plain Python, and need no browser.
QUICK_TESTS := tests/core/support tests/core/web/test_jobs.py tests/core/run/test_identity.py \
	$(patsubst %,tests/core/engine/dfs/test_%.py,fields history restarts) tests/core/cli/test_options.py \
	tests/core/cli/test_minimum.py tests/scramble/formats tests/scramble/render tests/sudoku/api/test_unread.py \
	tests/sudoku/formats --ignore tests/sudoku/formats/test_kernels.py \
	$(patsubst %,tests/sudoku/techniques/test_%.py,names patterns techniques)
# The tests that depend most on the system: files, text, threads, the cache, the server and the compiled drivers.
WINDOWS_TESTS := tests/core/support tests/core/web tests/core/run/test_identity.py tests/core/jit/test_integers.py \
	tests/core/jit/test_beside.py \
	tests/core/jit/test_cache.py::test_two_first_runs_at_once_compile_once_and_a_damaged_file_again \
	tests/core/jit/test_cache.py::test_a_long_file_loads_its_code_without_numba \
	tests/sudoku/cli/test_solve.py tests/sudoku/cli/test_printing.py tests/scramble/cli
# The tests that depend most on the processor. Emulation is too slow for more.
ARM_TESTS := tests/core/engine/lockstep tests/core/engine/dfs/test_search.py::test_bit_tricks \
	tests/core/engine/dfs/test_search.py::test_published_counts_for_queens \
	tests/sudoku/api/test_bulk.py::test_grids_that_break_the_rules_are_never_solved \
	tests/sudoku/search/test_counting.py::test_rows_and_columns_are_counted_alike

.PHONY: demo quick test test-oldest test-newest test-windows test-arm lint bench

demo: $(VENV)/installed
	$(BIN)/backtrack sudoku data/sudoku/example.txt
	$(BIN)/backtrack scramble data/scramble/bugs.json

quick: $(VENV)/installed
	NUMBA_DISABLE_JIT=1 $(BIN)/pytest -q -n auto --dist worksteal $(QUICK_TESTS)

test: $(VENV)/installed
	$(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder

test-oldest:
	$(MAKE) test PYTHON=$(OLDEST_PYTHON) VENV=.venv-oldest PINS='$(OLDEST_NUMBA)'

test-newest:
	$(MAKE) test PYTHON=$(NEWEST_PYTHON) VENV=.venv-newest

test-windows:
	.ci/emulate windows .ci/commands
	.ci/emulate windows python -m pytest -q $(WINDOWS_TESTS)

test-arm:
	NUMBA_DISABLE_JIT=1 .ci/emulate arm .ci/commands
	.ci/emulate arm python -m pytest -q --timeout 3000 $(ARM_TESTS)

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
