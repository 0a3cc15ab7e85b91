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
from tests.sudoku.photo.drawn import BLANKS, FONTS, PUZZLE, SOLUTION, Sheet, photographed, saved
from tests.sudoku.photo.trials import in_an_app, on_paper

SPARSE = "." * 27 + PUZZLE[27:]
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


def test_a_given_that_an_app_highlights_is_not_lost_silently():
    sheet = Sheet(ink="#344861").fill(4, "#25c").type(4, PUZZLE[4], "white")
    for cell in BLANKS[:20]:
        sheet.type(cell, SOLUTION[cell], "#0072e3")
    assert read(sheet.image, "PNG").scan.doubtful == places([4])


def test_an_app_shades_the_givens():
    sheet = Sheet("." * 81)
    for cell, given in enumerate(PUZZLE):
        if given != ".":
            sheet.fill(cell, "#ddd").type(cell, given)
        elif cell % 2:
            sheet.type(cell, SOLUTION[cell])
    assert str(read(sheet.image, "PNG")) == PUZZLE


@pytest.mark.parametrize("seed", [1, 5, 15, 27])
def test_an_app_whose_digits_differ_by_grey_or_weight_or_have_three_colours(seed):
    trial = in_an_app(seed)
    puzzle = read_picture(trial.picture, ReadingOptions()).puzzle
    assert (str(puzzle), puzzle.scan.written) == (trial.givens, places(sorted(trial.entries)))


@pytest.mark.parametrize("cell", [2, 38, 74])
def test_a_lone_black_digit_that_is_as_neat_as_print_is_doubtful(cell):
    sheet = Sheet(font="DejaVuSerif")
    sheet.font = FONTS / "DejaVuSans.ttf"
    puzzle = read(photographed(sheet.type(cell, SOLUTION[cell], at=(0.53, 0.47)).image))
    assert puzzle.scan.doubtful == places([cell])


def test_an_odd_digit_that_the_puzzle_needs_is_a_given():
    needed = next(cell for cell in range(81) if count(sudoku.parse(PUZZLE[:cell] + "." + PUZZLE[cell + 1 :])) > 1)
    sheet = Sheet(PUZZLE[:needed] + "." + PUZZLE[needed + 1 :], font="DejaVuSerif")
    sheet.font = FONTS / "DejaVuSans.ttf"
    puzzle = read(photographed(sheet.type(needed, PUZZLE[needed]).image))
    assert (str(puzzle), puzzle.scan.doubtful) == (PUZZLE, ())


def test_the_edge_of_a_shadow_is_not_an_apps_shade():
    trial = on_paper(101, counts=[0])
    assert str(read_picture(trial.picture, ReadingOptions()).puzzle) == trial.givens


def test_drawn_clues_are_named_if_the_digits_alone_are_a_proper_puzzle():
    puzzle = read(Sheet().join([2, 3, 12, 21, 22], "#888", 2).image)
    assert (str(puzzle), puzzle.not_applied) == (PUZZLE, ("drawn lines or dots",))


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (lambda: photographed(Sheet().cage(2, 10).cage(38, 14).cage(56, 6).image), "a killer's cages"),
        (lambda: photographed(Sheet(regions=JIGSAW).image), "a jigsaw's walls"),
        (lambda: Sheet("1.2" * 48, regions=[0] * 144, size=12).image, "more than nine rows"),
        (lambda: Sheet("1.2" * 12, regions=[0] * 36, size=6).image, "no 9x9 grid"),
        (lambda: photographed(Sheet(SPARSE).join([2, 3, 12, 21]).join([46, 47, 48]).image), "drawn lines"),
        (lambda: Sheet(SPARSE).dot(2, "white").dot(15, "black").dot(29, "white").dot(57, "black").image, "or dots"),
        (lambda: Sheet(SPARSE).join([0, 80], "grey", 2).image, "drawn lines"),
        (lambda: Sheet().image.crop((0, 125, 680, 680)), "outside the picture"),
        (lambda: Sheet(SOLUTION).image, "a solution and not a puzzle"),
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
