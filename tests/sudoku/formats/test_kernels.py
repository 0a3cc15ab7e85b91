"""The compiled functions that take users' bytes or digits give the same results as plain Python."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from backtrack import jit
from backtrack.limits import Limits
from puzzles.sudoku.cli import block_output
from puzzles.sudoku.formats.text import scanner
from puzzles.sudoku.puzzle import written
from puzzles.sudoku.search.classic import search_rows
from tests.sudoku.formats.helpers import FULL, LINE, ONE, givens_in

RUNS = [LINE.encode(), LINE[1:].encode(), written(FULL).encode(), b"5307" + b"0" * 77, b"N4Ig" * 20]
PARTS = st.sampled_from([*RUNS, *(bytes([byte]) for byte in b'\n\n#",:+/ x')]) | st.binary(max_size=3)
TEXTS = st.lists(PARTS | st.binary(min_size=78, max_size=84), max_size=8).map(b"".join)
DIGITS = st.binary(min_size=81, max_size=81).map(lambda cells: [byte % 10 for byte in cells])


def assert_alike(outcome):
    with jit.using(compile="never"):
        plain = outcome()
    with jit.compile_now():
        assert outcome() == plain


@settings(max_examples=400)
@given(TEXTS, st.sampled_from([scanner.ANYWHERE, 0, 1]))
def test_the_scanner(data, column):
    text = np.frombuffer(data + b"\n", np.uint8)

    def outcome():
        givens, lines = np.zeros((9, 81), np.uint8), np.zeros(9, np.int64)
        at, line, rows = jit.run(scanner.scan, text, 0, 1, ord(","), column, givens, lines)
        return at, line, givens[:rows].tolist(), lines[:rows].tolist()

    assert_alike(outcome)


def test_a_sign_among_81_characters_in_a_long_file():
    text = f"{LINE}\n" + f"https://example.org/?p={LINE}\n{'a' * 40}+/{'a' * 39} x\n{LINE}\n" * 30
    assert givens_in(text).count(ONE) == 61


@settings(max_examples=50)
@given(DIGITS, DIGITS, st.integers(0, 4), st.integers(0, 2**63 - 1), st.booleans())
def test_the_writer_of_lines(givens, solution, status, count, show_count):
    def outcome():
        out = np.zeros(block_output.LONGEST_LINE, np.uint8)
        arrays = np.array([givens], np.uint8), np.array([solution], np.uint8), np.array([status], np.uint8)
        end = jit.run(block_output.fill_lines, *arrays, np.array([count], np.int64), show_count, out)
        return out[:end].tobytes()

    assert_alike(outcome)


@settings(max_examples=40)
@given(DIGITS | st.dictionaries(st.integers(0, 80), st.integers(0, 9), max_size=4))
def test_lockstep_s_reading_of_givens(changes):
    """Any digits at all, or a puzzle with a few of its cells changed."""
    cells = changes if isinstance(changes, list) else [changes.get(cell, digit) for cell, digit in enumerate(ONE)]

    def outcome():
        answers = search_rows(np.array([cells], np.uint8), Limits(solutions=2)).answers()
        return answers.counts.tolist(), answers.solutions.tolist() if answers.counts[0] == 1 else None

    assert_alike(outcome)
