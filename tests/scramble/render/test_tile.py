"""The drawing of a tile, as SVG and as PDF."""

from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from backtrack import InputError
from backtrack.draw.shapes import bounds
from puzzles import scramble
from puzzles.scramble.render.tile import PAPER, Drawing
from tests.conftest import DATA

pytestmark = pytest.mark.usefixtures("plain")

TEXT = (DATA / "scramble" / "bugs.json").read_text()


def test_the_svg_shows_the_solution_and_labels_stay_text(tmp_path):
    answer = scramble.solve(TEXT.replace("bee", "<b>&").replace("Bugs", "</svg>"))
    scramble.save_svg(answer, tmp_path / "board.svg")
    tiles = ElementTree.parse(tmp_path / "board.svg").findall("{*}g")
    for tile, (piece, turns) in zip(tiles, sum(answer.solution, ()), strict=True):
        *edges, caption = (text.text for text in tile.findall("{*}text"))
        assert (*edges[turns:], *edges[:turns]) == answer.puzzle.pieces[piece - 1]
        assert caption == f"{piece}{'↑→↓←'[turns]}"
    assert (tmp_path / "board.svg").read_text("utf-8") in answer._repr_html_()


def test_values_draw_themselves():
    for value in scramble.parse(TEXT), scramble.generate(seed=1), scramble.solve(TEXT, max_nodes=0):
        assert len(ElementTree.fromstring(value._repr_html_()).findall("{*}svg/{*}g")) == 9


def test_every_mark_stays_on_its_tile():
    puzzle = scramble.parse([range(at, at + 4) for at in range(1, 65, 4)])
    drawing = Drawing(puzzle, PAPER)
    assert bounds(shape for spot in puzzle.unsolved for shape in drawing.tile(spot)) == (-0.5, -0.5, 1, 1)


def test_tiles_that_may_not_be_turned_say_so(tmp_path):
    scramble.save_tiles(scramble.generate(turns=False, seed=1), tmp_path / "tiles.pdf")
    tiles, solution = (page.extract_text() for page in PdfReader(tmp_path / "tiles.pdf").pages)
    assert ("Keep every number upright" in tiles, "Solution" in solution) == (True, True)


def test_nothing_is_written_without_a_solution(tmp_path):
    with pytest.raises(InputError, match="No solution"):
        scramble.save_tiles(TEXT, tmp_path / "tiles.pdf", turns=False)
    assert list(tmp_path.iterdir()) == []
