"""No command treats a variant puzzle as a classic one."""

import json
import random
import xml.etree.ElementTree as ET

import pypdf
import pytest

from backtrack import InputError
from backtrack.draw.shapes import Text, bounds
from puzzles import sudoku
from puzzles.sudoku.render.figure import figure_of
from tests.conftest import DATA
from tests.sudoku.variants import naive

KILLER = DATA / "sudoku" / "variant.txt"
OPEN = "variant sudoku 1; size 4; cage 3 r1c1 r1c2; thermo r1c1 r1c2"


def test_the_output_lists_the_rules_and_the_candidates(backtrack):
    shown = backtrack("sudoku", OPEN, "--candidates").stdout
    assert "Rules: cage, thermometer." in shown
    assert ["1", "2", "│", "34", "34"] in [line.split()[1:6] for line in shown.splitlines()]
    line = backtrack("sudoku", OPEN, "--candidates", "--format", "line")
    assert line.stdout.startswith("1 2 34 34 34 34 12 12 ")
    assert "Rules: cage, thermometer." in line.stderr


def test_flags_apply_to_each_line_of_a_long_file(backtrack):
    full = "".join(str((3 * row + row // 3 + col) % 9 + 1) for row in range(9) for col in range(9))
    records = backtrack("sudoku", "-", "--nonconsecutive", "--format", "json", text=f"{full}\n" * 60).records
    assert [(each["status"], each["rules"]) for each in records] == [("unsolvable", ["nonconsecutive"])] * 60


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda puzzle: sudoku.solve(puzzle, order="lockstep"), "for classic"),
        (lambda puzzle: sudoku.compare(puzzle, baseline=True), "baseline"),
        (lambda puzzle: sudoku.hint(puzzle, givens=sudoku.parse("." * 81, anti_king=True)), "other rules"),
    ],
)
def test_what_cannot_apply_the_rules_says_so(call, cause):
    with pytest.raises(InputError, match=cause):
        call(sudoku.parse("." * 81, anti_knight=True))


def test_all_orders_agree():
    comparison = sudoku.compare(OPEN, limit=None)
    assert comparison.agree
    assert [record["solutions"] for record in comparison.records] == [24] * 6


def test_a_trace_words_the_lack_of_a_digit(tmp_path):
    sudoku.solve("." * 16, anti_knight=True, limit=None, trace=tmp_path / "trace.txt", html=tmp_path / "replay.html")
    assert "no 1 in r1c1" in (tmp_path / "trace.txt").read_text()


def unique_puzzle(keys, seed):
    """Givens are added until one solution is left."""
    puzzle = naive.random_puzzle(naive.SPARSE_6, keys, seed)
    left = naive.solutions(puzzle)
    while len(left) > 1:
        at = next(at for at in range(36) if left[0][at] != left[-1][at])
        puzzle["grid"][at // 6][at % 6] = {"value": int(left[0][at]), "given": True}
        left = [each for each in left if each[at] == left[0][at]]
    return json.dumps(puzzle), left


def assert_sound_and_finished(explanation, solution):
    for step in explanation.steps:
        assert step.place or step.remove
        size = explanation.puzzle.size
        assert all(solution[(row - 1) * size + col - 1] == str(digit) for row, col, digit in step.place), step.text
        assert all(solution[(row - 1) * size + col - 1] != str(digit) for row, col, digit in step.remove), step.text
        assert "rectangle" not in step.technique.replace("empty-rectangle", "")
    assert (explanation.stuck, explanation.rating) == (False, None)


@pytest.mark.parametrize("key", [key for key in naive.CHECKERS if key not in ("nonconsecutive", "negative")])
def test_explain_is_sound_and_finishes(key):
    puzzle, solutions = unique_puzzle([key, random.Random(key).choice(["killercage", "arrow", "whispers"])], 1)
    explanation = sudoku.explain(puzzle)
    assert explanation.solutions == len(solutions)
    if solutions:
        assert_sound_and_finished(explanation, solutions[0])


def test_trials_and_the_search_finish_a_puzzle_by_themselves():
    explanation = sudoku.explain(KILLER, techniques="singles,trial")
    assert_sound_and_finished(explanation, explanation.solution)
    assert "trial" in {step.technique for step in explanation.steps}


def test_a_hint_words_a_cage():
    texts = [step.text for step in sudoku.explain(KILLER).steps]
    assert any(text.startswith("The cage of 3 cells at r1c1 sums to 7, so it holds 1, 2 and 4.") for text in texts)
    grid = sudoku.solve(KILLER).solution[:6] + "." * 30
    assert sudoku.hint(grid, givens=KILLER).steps[-1].place


def test_every_rule_with_cells_is_drawn():
    bare = figure_of(sudoku.parse("." * 16))
    for key in naive.CHECKERS.keys() - naive.WHOLE_GRID[2:]:
        assert len(figure_of(sudoku.parse(json.dumps(naive.random_puzzle(naive.EMPTY_4, [key], 0))))) > len(bare), key


def test_a_cage_with_a_hole_has_two_outlines_and_outside_clues_get_a_margin():
    ring = "cage 36 r1c1-r1c3 r2c1 r2c3 r3c1-r3c3"
    shapes = figure_of(sudoku.parse(f"variant sudoku 1; {ring}; sandwich 7 r2c9-r2c1; little-killer 5 r1c2 r2c1"))
    assert [len(shape.points) for shape in shapes if getattr(shape, "dashes", ())] == [4, 4]
    where = {shape.text: (int(shape.x // 1), int(shape.y // 1)) for shape in shapes if isinstance(shape, Text)}
    assert where == {"36": (0, 0), "7": (9, 1), "5": (2, -1)}
    assert bounds(shapes)[1] < -0.5


def test_print_draws_the_clues_and_states_the_rules(tmp_path):
    sudoku.save_svg(KILLER, tmp_path / "one.svg")
    assert any("stroke-dasharray" in element.attrib for element in ET.parse(tmp_path / "one.svg").iter())
    sudoku.save_book([KILLER], tmp_path / "book.pdf")
    text = " ".join(" ".join(page.extract_text().split()) for page in pypdf.PdfReader(tmp_path / "book.pdf").pages)
    assert "Each cage sums to its number" in text
