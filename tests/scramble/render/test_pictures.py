"""Tiles with a maker's images, checked on the rendered page."""

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from backtrack import InputError
from puzzles import scramble
from puzzles.scramble.render import pictures
from tests.conftest import DATA
from tests.paper import dark_runs, pixels

pytestmark = pytest.mark.usefixtures("plain")

BUGS = DATA / "scramble" / "bugs.json"
QUARTERS = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 0, 255]]], np.uint8)


def folder_of(path, *names):
    """Each image has four quarters of different colours, so a half that is turned or mirrored shows."""
    for name in names:
        Image.fromarray(QUARTERS.repeat(40, 0).repeat(40, 1)).save(path / name)
    return path


def around_inner_edges(page, rows, cols):
    """For each edge between two tiles, the colours at four points around its middle."""
    side = min((page.shape[1] - 72) / cols, 200)
    left, top = (page.shape[1] - cols * side) / 2, 80
    middles = [(row + 0.5, col) for row in range(rows) for col in range(1, cols)]
    middles += [(row, col + 0.5) for row in range(1, rows) for col in range(cols)]
    for row, col in middles:
        y, x = round(top + row * side), round(left + col * side)
        yield page[np.ix_([y - 15, y + 15], [x - 15, x + 15])]


def is_whole(colours):
    return any(np.array_equal(np.rot90(colours, turns), QUARTERS) for turns in range(4))


def two_by_two(a, b):
    return f"{a} {a} {a} {a}\n{a} {a} {a} {b}\n{b} {a} {a} {a}\n{b} {a} {a} {b}"


def test_the_halves_meet_on_the_solved_board(backtrack, tmp_path):
    names = {label.split(":")[0] for piece in scramble.parse(BUGS).pieces for label in piece}
    folder_of(tmp_path, *(f"{name.title()}.PNG" for name in names))
    assert backtrack("scramble", "print", BUGS, "--pictures", tmp_path, "-o", tmp_path / "a.pdf").returncode == 0
    assert list(map(is_whole, around_inner_edges(pixels(tmp_path / "a.pdf", 2), 3, 3))) == [True] * 12
    assert not all(map(is_whole, around_inner_edges(pixels(tmp_path / "a.pdf", 1), 3, 3)))


@pytest.mark.parametrize(
    ("one", "other", "file", "reading"),
    [
        ("3", "-3", "3.png", {}),
        ("A", "a", "a.bmp", {}),
        ("sea_cow:left", "sea_cow:right", "Sea cow.png", {}),
        ("x", "x", "x.png", {"turns": False}),
    ],
)
def test_the_halves_meet_under_each_rule(tmp_path, one, other, file, reading):
    scramble.save_tiles(two_by_two(one, other), tmp_path / "a.pdf", pictures=folder_of(tmp_path, file), **reading)
    assert list(map(is_whole, around_inner_edges(pixels(tmp_path / "a.pdf", 2), 2, 2))) == [True] * 4


def test_the_head_is_the_upper_half(tmp_path):
    text = two_by_two("ant:head", "ant:tail")
    scramble.save_tiles(text, tmp_path / "a.pdf", pictures=folder_of(tmp_path, "ant.png"), solutions=False)
    above_first_bottom_edge = list(around_inner_edges(pixels(tmp_path / "a.pdf", 1), 2, 2))[2][0]
    assert np.array_equal(above_first_bottom_edge, QUARTERS[0])


def test_every_bad_image_is_named_and_nothing_is_written(backtrack, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 10_000)
    folder_of(tmp_path, "4.png", "4.jpg", "5.png")
    (tmp_path / "2.png").write_text("not an image")
    (tmp_path / "5.png").write_bytes((tmp_path / "5.png").read_bytes()[:80])
    Image.new("1", (200, 200)).save(tmp_path / "3.png")
    text = "1 2 3 4\n-1 -2 -3 -4\n5 1 1 1\n-5 2 2 2"
    done = backtrack("scramble", "print", "-", "--pictures", tmp_path, "-o", tmp_path / "a.pdf", text=text)
    for cause in "no image for '1'", "2.png' cannot be read", "3.png' is too large", "4.jpg and 4.png", "5.png' cannot":
        assert cause in done.stderr
    assert (done.returncode, (tmp_path / "a.pdf").exists()) == (2, False)


def test_grey_in_16_bits_and_transparency(tmp_path):
    Image.fromarray(np.full((8, 8), 0x8000, np.uint16)).save(tmp_path / "a.png")
    Image.new("RGBA", (8, 8)).save(tmp_path / "b.png")
    found = pictures.Pictures(scramble.parse("A a B b\n" * 4), tmp_path)
    assert [found.on_edge(label, 0)[0].image.getpixel((0, 0)) for label in "Ab"] == [(128,) * 3, (255,) * 3]


def test_the_tile_size_and_crop_marks(tmp_path):
    scramble.save_tiles(BUGS, tmp_path / "a.pdf", tile_size="3in", crop_marks=True, solutions=False)
    page = pixels(tmp_path / "a.pdf")
    above, beside = ([start for start, _ in dark_runs(line)] for line in (page[86], page[:, 72]))
    assert (np.diff(above).tolist(), np.diff(beside).tolist()) == ([216] * 2, [216] * 3)
    assert len(PdfReader(tmp_path / "a.pdf").pages) == 2
    with pytest.raises(InputError, match=r"from 0\.5in to 7\.2in"):
        scramble.save_tiles(BUGS, tmp_path / "a.pdf", tile_size="8in")
