"""`print`, for both puzzles."""

import json
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tests.conftest import DATA
from tests.paper import block_font, embedded_fonts
from tests.sudoku.cli.test_steps import EXAMPLE, LOOSE, PUZZLE, SOLUTION
from tests.sudoku.techniques.test_techniques import RATED

BUGS = DATA / "scramble" / "bugs.json"
BUILT_IN = {"DejaVuSans", "DejaVuSans-Bold"}


def words(page):
    """Each piece of text on a page, and how far from the left it is."""
    found = []
    page.extract_text(visitor_text=lambda text, matrix, *_: text.strip() and found.append((text.strip(), matrix[4])))
    return found


def texts(page):
    return [text for text, _ in words(page)]


def test_a_book(backtrack, tmp_path):
    (tmp_path / "warm_up.txt").write_text("\n".join(text for text, _ in RATED[:5]))
    args = "--title", "Cafe\u0301 <b>", "--per-page", 2, "--paper", "6x9in", "-o", tmp_path / "book.pdf"
    assert backtrack("sudoku", "print", tmp_path / "warm_up.txt", EXAMPLE, *args).returncode == 0
    book = PdfReader(tmp_path / "book.pdf")
    title, contents, *pages = book.pages
    assert (list(title.mediabox), texts(title)) == ([0, 0, 432, 648], ["Café <b>", "6 puzzles"])
    assert texts(contents) == ["Contents", "Warm up", "3", "Example", "6", "Solutions", "7"]
    assert [texts(page)[-1] for page in pages] == ["3", "4", "5", "6", "7"]
    assert texts(pages[3]) == ["Example", "6", "Expert", *PUZZLE.replace(".", ""), "Solution on page 7", "6"]
    assert "".join(texts(pages[4])).endswith(f"6{SOLUTION}7")
    assert words(pages[0])[1][1] - words(pages[1])[1][1] == pytest.approx(18, abs=0.01)  # the gutter changes sides
    assert embedded_fonts(tmp_path / "book.pdf") == BUILT_IN


@pytest.mark.parametrize(("per_page", "pages"), [(1, 7), (2, 4), (4, 2), (6, 2)])
def test_generated_puzzles_print(backtrack, tmp_path, per_page, pages):
    made = backtrack("sudoku", "generate", "-n", 7, "--seed", 1, "--level", "easy").stdout
    backtrack("sudoku", "print", "-", "-o", tmp_path / "a.pdf", "--per-page", per_page, "--no-solutions", text=made)
    book = PdfReader(tmp_path / "a.pdf")
    assert (len(book.pages), sum(texts(page).count("Easy") for page in book.pages)) == (pages, 7)


def test_svg(backtrack, tmp_path):
    backtrack("sudoku", "print", EXAMPLE, "-o", tmp_path / "one.svg", "--title", "<script>&")
    root = ElementTree.parse(tmp_path / "one.svg").getroot()
    assert root.find("{*}title").text == "<script>&"
    assert "".join(text.text for text in root.iterfind(".//{*}text")) == PUZZLE.replace(".", "")


@pytest.mark.parametrize(
    ("name", "args", "cause"),
    [
        ("a.pdf", ["sudoku", "print", EXAMPLE, LOOSE], "more than one solution"),
        ("a.pdf", ["sudoku", "print", EXAMPLE, "missing.txt"], "no such file"),
        ("a.pdf", ["sudoku", "print", EXAMPLE, "--title", "\u0378"], "--font"),
        ("a.pdf", ["sudoku", "print", EXAMPLE, "--font", EXAMPLE], "not a TrueType or OpenType font"),
        ("a.pdf", ["sudoku", "print", EXAMPLE, "--paper", "6x9"], "such as 6x9in"),
        ("a.pdf", ["sudoku", "print", EXAMPLE, "--gutter", "9in"], "too small"),
        ("a.svg", ["sudoku", "print", EXAMPLE, EXAMPLE], "one puzzle"),
        ("a.png", ["sudoku", "print", EXAMPLE], ".pdf or .svg"),
        ("a.pdf", ["scramble", "print", BUGS, "--title", "\u0378"], "--font"),
        ("a.pdf", ["scramble", "print", BUGS, "--max-nodes", 1], "--no-solutions"),
    ],
)
def test_a_failed_run_leaves_the_output_as_it_was(backtrack, tmp_path, name, args, cause):
    (tmp_path / name).write_text(before := "<svg/>" if name.endswith(".svg") else "%PDF-1.4")
    done = backtrack(*args, "-o", tmp_path / name)
    assert (done.returncode > 0, cause in done.stderr) == (True, True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, before)]


def test_a_font_of_ones_own(backtrack, tmp_path):
    block_font("Own", "数独").save(tmp_path / "own.otf")
    backtrack("sudoku", "print", EXAMPLE, "-o", tmp_path / "a.pdf", "--title", "数独", "--font", tmp_path / "own.otf")
    assert texts(PdfReader(tmp_path / "a.pdf").pages[0])[0] == "数独"
    assert embedded_fonts(tmp_path / "a.pdf") == {"Own", *BUILT_IN}


def test_tiles_and_their_solution(backtrack, tmp_path):
    backtrack("scramble", "print", BUGS, "-o", tmp_path / "tiles.pdf")
    book, pieces = PdfReader(tmp_path / "tiles.pdf"), json.loads(BUGS.read_text())["pieces"]
    tiles, solution = (texts(page)[2:] for page in book.pages)
    assert tiles == [text for number, piece in enumerate(pieces, 1) for text in (*piece, str(number))]
    (record,) = backtrack("scramble", BUGS, "--format", "json").records
    assert solution[4::5] == [str(spot["piece"]) for row in record["solution"] for spot in row]
    assert embedded_fonts(tmp_path / "tiles.pdf") == BUILT_IN
