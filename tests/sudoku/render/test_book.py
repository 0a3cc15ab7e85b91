"""Books, measured by reading their PDF back."""

import math
import re
from typing import NamedTuple

import numpy as np
import pytest
from pypdf import PdfReader

from backtrack.draw import Document, parse_size
from puzzles import sudoku
from puzzles.sudoku.geometry import boxed
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render.book.values import Chapter, Design, Entry
from puzzles.sudoku.render.book.writer import Book
from tests.conftest import DATA
from tests.sudoku.cli.test_printing import texts
from tests.sudoku.cli.test_steps import PUZZLE

LONG = "A title that goes on for longer than any sensible maker would let it"


class Ink(NamedTuple):
    lines: list[float]  # Their widths.
    type: list[float]  # Its sizes.
    left: float
    right: float


def ink_on(page):
    """All in points on the paper, whatever the transformations around them."""
    state, stack, lines, sizes, xs = {"matrix": np.eye(3), "width": 1}, [], [], [], []
    for values, operator in page.get_contents().operations:
        scale = math.sqrt(abs(np.linalg.det(state["matrix"])))
        match operator:
            case b"q":
                stack.append(state.copy())
            case b"Q":
                state = stack.pop()
            case b"cm":
                state["matrix"] = np.c_[np.array(values, float).reshape(3, 2), [0, 0, 1]] @ state["matrix"]
            case b"w":
                state["width"] = float(values[0])
            case b"Tf":
                state["size"] = float(values[1])
            case b"S" | b"s" | b"B" | b"B*" | b"b" | b"b*":
                lines.append(state["width"] * scale)
            case b"Tj":
                sizes.append(round(state["size"] * scale, 6))
            case b"m" | b"l":
                xs.append((np.array([*values, 1], float) @ state["matrix"])[0])
    return Ink(lines, sizes, min(xs, default=math.nan), max(xs, default=math.nan))


def entry_of(size):
    """A full grid with every third cell given. The layout does not care whether that is a good puzzle."""
    side = math.isqrt(size)
    solution = tuple((row * side + row // side + col) % size + 1 for row in range(size) for col in range(size))
    givens = tuple(digit if cell % 3 == 0 else 0 for cell, digit in enumerate(solution))
    return Entry(Puzzle(boxed(size, None), givens), solution, "extreme")


def laid_out(chapters, **wishes):
    design = Design(**wishes)
    return Book(Document(parse_size(design.paper), "", None), design, chapters)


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
def test_the_printers_minimums(tmp_path, caplog, wishes, least):
    chapters = [Chapter(LONG, [CLASSIC] * 3), Chapter("Giant", [GIANT], per_page=1, print_symbols="numbers")]
    front = {"title": LONG, "subtitle": LONG, "author": "Me", "copyright": "© Me", "how_to_play": True}
    inks = list(map(ink_on, printed(tmp_path / "a.pdf", chapters, **front, **wishes).pages))
    assert min(width for ink in inks for width in ink.lines) >= 0.75
    assert min(size for ink in inks for size in ink.type) >= least
    assert caplog.messages == []


def test_fewer_go_on_a_page_unless_that_is_fixed(tmp_path, caplog):
    chapters = [Chapter("", [CLASSIC] * 4)]
    assert len(printed(tmp_path / "a.pdf", chapters, paper="4x6in", solutions=False).pages) > 1
    (page,) = printed(tmp_path / "a.pdf", chapters, paper="4x6in", solutions=False, per_page=4).pages
    assert min(ink_on(page).type) < 7
    assert caplog.messages == [
        "Warning: puzzle 1 and 3 others cannot have the 7 pt type that printers ask; "
        "put fewer on a page, or use larger paper."
    ]


def test_a_solution_is_no_larger_than_its_puzzle(tmp_path):
    pages = printed(tmp_path / "a.pdf", [Chapter("", [GIANT])], paper="6x9in", per_page=6).pages
    puzzle, solution = map(ink_on, pages)
    assert solution.right - solution.left == pytest.approx(puzzle.right - puzzle.left, abs=0.01)


@pytest.mark.parametrize(("pages", "inches"), [(150, 0.25), (151, 0.375), (301, 0.5), (501, 0.625), (701, 0.75)])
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
    assert min(ink_on(puzzle).type) >= 7
    assert min(ink_on(puzzle).lines) >= 0.75
    assert "".join(texts(solution)[2:-1]) == sudoku.solve(DATA / "sudoku" / "variant.txt").solution


def test_a_repeat_outside_a_recipe_is_only_pointed_out(tmp_path, caplog):
    sudoku.save_book([PUZZLE, PUZZLE], tmp_path / "a.pdf", solutions=False)
    assert texts(PdfReader(tmp_path / "a.pdf").pages[0]).count("Expert") == 2
    assert "Warning: puzzle 2 repeats puzzle 1." in caplog.messages
