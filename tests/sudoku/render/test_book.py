"""Books, measured by reading their PDF back."""

import math
import re

import numpy as np
import pytest
from pypdf import PdfReader

from backtrack.draw.pdf import Document, parse_size
from puzzles import sudoku
from puzzles.sudoku.geometry import boxed
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render.book.values import Chapter, Design, Entry
from puzzles.sudoku.render.book.words import Words
from puzzles.sudoku.render.book.writer import Book
from tests.conftest import DATA
from tests.paper import dark_runs, pixels, type_sizes
from tests.sudoku.cli.test_printing import texts
from tests.sudoku.cli.test_steps import PUZZLE

pytestmark = pytest.mark.usefixtures("plain")

LONG = "A title that goes on for longer than any sensible maker would let it"


def grid_lines(pdf, page, dpi):
    """The start and the width, in points, of each line that is met on the way across the first grid of a page."""
    picture = pixels(pdf, page, "-aaVector", "no", dpi=dpi)
    top = np.argmax((picture.max(axis=2) < 128).sum(axis=1) > 0.12 * picture.shape[1])  # Only a wall has so much ink.
    below_wall = picture[top + round(3 * dpi / 72)]
    return [(72 * start / dpi, 72 * length / dpi) for start, length in dark_runs(below_wall)]


def entry_of(size):
    """A full grid with every third cell given. The layout does not care whether that is a good puzzle."""
    side = math.isqrt(size)
    solution = tuple((row * side + row // side + col) % size + 1 for row in range(size) for col in range(size))
    givens = tuple(digit if cell % 3 == 0 else 0 for cell, digit in enumerate(solution))
    return Entry(Puzzle(boxed(size, None), givens), solution, "extreme")


def laid_out(chapters, **wishes):
    design = Design(**wishes)
    return Book(Document(parse_size(design.paper)), design, Words(design.language, design.words), chapters)


def printed(path, chapters, **wishes):
    book = laid_out(chapters, **wishes)
    list(book.write())
    book.document.save(path)
    return PdfReader(path)


CLASSIC, GIANT = entry_of(9), entry_of(16)


@pytest.mark.parametrize(
    "chapters",
    [
        [Chapter("Classic", [CLASSIC] * 120), Chapter("Giant", [GIANT] * 4)],
        [Chapter("", [CLASSIC] * 120 + [GIANT] * 4)],
    ],
)
def test_a_few_large_grids_do_not_lengthen_the_rest(chapters):
    book = laid_out(chapters, paper="8.5x11in", title="Mixed")
    assert len(book.front) + len(book.body) == 2 + 30 + 4 + 10 + 1


@pytest.mark.parametrize(
    ("wishes", "least"),
    [
        ({"paper": "8.5x11in", "per_page": 6}, 7),
        ({"paper": "5x8in"}, 7),
        ({"paper": "4x6in"}, 7),
        ({"paper": "8.5x11in", "large_print": True}, 16),
    ],
)
def test_no_type_is_too_small_to_print(tmp_path, caplog, wishes, least):
    chapters = [Chapter(LONG, [CLASSIC] * 3), Chapter("Giant", [GIANT], per_page=1, print_symbols="numbers")]
    front = {"title": LONG, "subtitle": LONG, "author": "Me", "copyright": "© Me", "how_to_play": True}
    pages = printed(tmp_path / "a.pdf", chapters, **front, **wishes).pages
    assert min(size for page in pages for size in type_sizes(page)) >= least
    assert caplog.messages == []


def test_fewer_go_on_a_page_unless_that_is_fixed(tmp_path, caplog):
    chapters = [Chapter("", [CLASSIC] * 4)]
    assert len(printed(tmp_path / "a.pdf", chapters, paper="4x6in", solutions=False).pages) > 1
    (page,) = printed(tmp_path / "a.pdf", chapters, paper="4x6in", solutions=False, per_page=4).pages
    assert min(type_sizes(page)) < 7
    assert caplog.messages == [
        "Warning: puzzle 1 and 3 others cannot have the 7 pt type that printers ask; "
        "put fewer on a page, or use larger paper."
    ]


def test_a_solution_is_no_larger_than_its_puzzle(tmp_path):
    printed(tmp_path / "a.pdf", [Chapter("", [GIANT])], paper="6x9in", per_page=6)
    puzzle, solution = (grid_lines(tmp_path / "a.pdf", page, dpi=144) for page in (1, 2))
    assert solution[-1][0] - solution[0][0] == pytest.approx(puzzle[-1][0] - puzzle[0][0], abs=1)


def test_no_line_is_too_thin_to_print(tmp_path):
    printed(tmp_path / "a.pdf", [Chapter("", [entry_of(4)])], paper="3x4in", per_page=6, solutions=False)
    wall, line, *_ = (width for _, width in grid_lines(tmp_path / "a.pdf", 1, dpi=720))
    assert wall > 2 * line >= 2 * 0.75


@pytest.mark.parametrize(("pages", "inches"), [(150, 0.25), (151, 0.375)])
def test_the_gutter_grows_with_the_book(pages, inches):
    book = laid_out([Chapter("", [entry_of(4)] * pages)], per_page=1, solutions=False)
    assert (book.layout.left(1), book.layout.left(2)) == (40 + 72 * inches, 40)


def test_a_gutter_that_is_given_is_kept():
    book = laid_out([Chapter("", [entry_of(4)] * 301)], per_page=1, solutions=False, gutter="0")
    assert book.layout.left(1) == 40
    assert "301 pages needs an inner margin of 0.625in" in next(book._warnings())


def test_the_contents_the_bookmarks_and_the_notes_give_the_right_pages(tmp_path):
    chapters = [Chapter("Classic", [CLASSIC] * 13), Chapter("Giant", [GIANT])]
    book = printed(tmp_path / "a.pdf", chapters, title="T", copyright="C", how_to_play="Think.\n" * 60)
    marks = {mark.title: book.get_destination_page_number(mark) + 1 for mark in book.outline}
    assert marks == {"Contents": 3, "How to play": 4, "Classic": 7, "Giant": 11, "Solutions": 12}
    assert texts(book.pages[2])[1:] == [str(text) for item in list(marks.items())[1:] for text in item]
    notes = re.findall(r"Solution on page (\d+)", "".join(page.extract_text() for page in book.pages[6:11]))
    assert notes == ["12"] * 12 + ["13"] * 2
    assert "13" in texts(book.pages[12])[:2]


@pytest.mark.parametrize(
    ("symbols", "expected"),
    [("numbers", list(map(str, range(1, 17)))), ("0-F", "0123456789ABCDEF"), ("A-P", "ABCDEFGHIJKLMNOP")],
)
def test_the_symbols_of_a_large_grid(tmp_path, symbols, expected):
    chapters = [Chapter("", [CLASSIC, GIANT])]
    small, large = printed(tmp_path / "a.pdf", chapters, print_symbols=symbols, solutions=False).pages
    assert texts(large)[2:-1] == [expected[digit - 1] for digit in GIANT.puzzle.givens if digit]
    assert texts(small)[2:-1] == [str(digit) for digit in CLASSIC.puzzle.givens if digit]


def test_a_variant_has_its_rules_and_type_that_is_large_enough(tmp_path):
    sudoku.save_book(DATA / "sudoku" / "variant.txt", tmp_path / "a.pdf", paper="6x9in", print_symbols="A-P")
    puzzle, solution = PdfReader(tmp_path / "a.pdf").pages
    assert "Digits rise from the bulb of each thermometer." in " ".join(texts(puzzle))
    assert min(type_sizes(puzzle)) >= 7
    assert "".join(texts(solution)[2:-1]) == sudoku.solve(DATA / "sudoku" / "variant.txt").solution


def test_a_repeat_outside_a_recipe_is_only_pointed_out(tmp_path, caplog):
    sudoku.save_book([PUZZLE, PUZZLE], tmp_path / "a.pdf", solutions=False)
    assert texts(PdfReader(tmp_path / "a.pdf").pages[0]).count("Expert") == 2
    assert "Warning: puzzle 2 repeats puzzle 1." in caplog.messages
