import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from backtrack import InputError
from puzzles import sudoku
from puzzles.sudoku.api.picture import read_picture
from puzzles.sudoku.photo import decoding
from puzzles.sudoku.photo.choosing import proper_reading
from puzzles.sudoku.reading import ReadingOptions
from tests.sudoku.photo.drawn import BLANKS, PUZZLE, SOLUTION, Sheet, photographed, saved

JIGSAW = "111122333111222333114222633144455663444555666744555669774888699777888999777889999"


def read(image, form="JPEG"):
    return read_picture(saved(image, form), ReadingOptions()).puzzle


def places(cells):
    return tuple((cell // 9 + 1, cell % 9 + 1) for cell in cells)


@pytest.mark.parametrize(
    ("look", "camera"),
    [
        ({"font": "STIXGeneral"}, {"angle": 100, "curve": 10}),
        ({"font": "DejaVuSerif-Bold"}, {"angle": -145, "blur": 2.2}),
        ({"font": "cmss10", "paper": "#223", "ink": "#ddd"}, {"tilt": 0.14}),
    ],
)
def test_a_photograph_that_is_turned_curved_blurred_shadowed_or_dark(look, camera):
    puzzle = read(photographed(Sheet(**look).image, **camera))
    assert (str(puzzle), puzzle.scan.sentences()) == (PUZZLE, [])


def test_beside_a_crossword_and_a_larger_solution():
    page, crossword = Image.new("RGB", (1300, 1150), "white"), Sheet("." * 144, regions=[0] * 144, size=12)
    for cell in range(3, 144, 7):
        crossword.fill(cell, "black")
    page.paste(Sheet().image.resize((520, 520)))
    page.paste(Sheet(SOLUTION).image, (600, 0))
    page.paste(crossword.image.resize((620, 620)), (0, 520))
    puzzle = read(page)
    assert (str(puzzle), puzzle.scan.other_puzzles) == (PUZZLE, 0)


def test_handwriting_and_pencil_marks_are_left_out_though_they_are_right():
    sheet, written, marked = Sheet(), BLANKS[::2], BLANKS[1:12:2]
    for cell in written:
        sheet.write(cell, SOLUTION[cell], "black")
    for cell in marked:
        sheet.write(cell, SOLUTION[cell], "black", 0.22, (0.25, 0.25)).write(cell, "7", "black", 0.22, (0.55, 0.25))
    puzzle = read(photographed(sheet.image))
    assert (str(puzzle), puzzle.scan.written, puzzle.scan.marked) == (PUZZLE, places(written), places(marked))


def test_an_app_shows_the_players_digits_in_another_colour():
    sheet = Sheet(ink="#344861")
    for cell in BLANKS[:30]:
        sheet.type(cell, SOLUTION[cell], "#0072e3")
    puzzle = read(sheet.image, "PNG")
    assert (str(puzzle), puzzle.scan.written) == (PUZZLE, places(BLANKS[:30]))


def test_an_app_shades_the_givens():
    sheet = Sheet("." * 81)
    for cell, given in enumerate(PUZZLE):
        if given != ".":
            sheet.fill(cell, "#ddd").type(cell, given)
        elif cell % 2:
            sheet.type(cell, SOLUTION[cell])
    assert str(read(sheet.image, "PNG")) == PUZZLE


def test_cells_outside_the_picture_are_doubtful():
    puzzle = read(Sheet().image.crop((0, 125, 680, 680)))
    assert str(puzzle) == "." * 9 + PUZZLE[9:]
    assert {*puzzle.scan.doubtful} >= {*places(range(9))}


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (lambda: photographed(Sheet().cage(2, 10).cage(38, 14).cage(56, 6).image), "a killer's cages"),
        (lambda: photographed(Sheet(regions=JIGSAW).image), "a jigsaw's walls"),
        (lambda: Sheet("1.2" * 48, regions=[0] * 144, size=12).image, "more than nine rows"),
        (lambda: Sheet("1.2" * 12, regions=[0] * 36, size=6).image, "no 9x9 grid"),
        (lambda: ImageOps.mirror(Sheet().image), "mirrored"),
        (lambda: Sheet("." * 81).image, "too few printed digits"),
    ],
)
def test_what_is_no_ordinary_puzzle_is_refused(image, cause):
    with pytest.raises(InputError, match=cause):
        read(image())


def count(puzzle):
    return sudoku.solve(puzzle).solutions


@pytest.mark.parametrize(("cell", "misread"), [(0, "3"), (0, "1"), (2, "1"), (14, ".")])
def test_the_rules_choose_a_less_likely_digit(cell, misread):
    """The first reading clashes, or has no solution, or has several."""
    first = sudoku.parse(PUZZLE[:cell] + misread + PUZZLE[cell + 1 :])
    if misread == ".":
        first = sudoku.parse(str(first).replace("8", "."))
    right = sudoku.parse(PUZZLE)
    assert count(first) != 1
    chances = 0.9 * np.eye(10)[list(first.givens)] + 0.1 * np.eye(10)[list(right.givens)]
    assert sudoku.solve(proper_reading(first, chances, count)).solution == SOLUTION
    assert proper_reading(first, np.eye(10)[list(first.givens)], count) is None


@pytest.mark.parametrize("form", ["PNG", "WEBP", "HEIF"])
def test_each_format_gives_the_same_pixels(form):
    image = Sheet().image.resize((160, 160))
    assert np.abs(decoding.decoded(saved(image, form)) - np.asarray(image, float)).mean() < 4


def test_transparency_and_sixteen_bits():
    grey = Sheet().image.convert("L")
    clear = Image.merge("LA", [Image.new("L", grey.size), ImageOps.invert(grey)])
    for image in (clear, Image.fromarray(np.asarray(grey, np.uint16) * 257)):
        assert np.array_equal(decoding.decoded(saved(image, "PNG"))[..., 0], grey)


@pytest.mark.parametrize("side", [8001, 60_000])
def test_a_large_picture_is_refused_by_its_header(side):
    small = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    with pytest.raises(InputError, match="limit of 64 megapixels"):
        decoding.decoded(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_picture_that_is_cut_short(form):
    whole = saved(Sheet().image.resize((160, 160)), form)
    with pytest.raises(InputError, match="damaged or cut short"):
        decoding.decoded(whole[: len(whole) // 2])
