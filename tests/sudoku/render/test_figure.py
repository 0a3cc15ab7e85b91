"""The one drawing of a grid, and its shapes as SVG and on paper."""

from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from backtrack.draw import Document, parse_size
from puzzles import sudoku
from puzzles.sudoku.render import pdf, svg
from puzzles.sudoku.render.figure import Figure, figure_of
from puzzles.sudoku.render.shapes import Circle, Layer, Line, Text, bounds
from tests.conftest import DATA

EXTRAS = [
    Line(((0.5, 0.5), (2.5, 0.5), (2.5, 1.5)), round=True, stroke="#cccccc", width=0.3, layer=Layer.BACKDROP),
    Line(((0.1, 1.1), (1.9, 1.1), (1.9, 1.9), (0.1, 1.9)), closed=True, stroke="ink", width=0.02, dashes=(0.1, 0.05)),
    Circle(3, 2.5, 0.12, fill="paper", stroke="ink", width=0.02),
    Text("<15", 1.5, -0.75, 0.5),
]


@pytest.mark.parametrize("name", ["example", "jigsaw", "16x16"])
def test_walls_part_the_regions_and_nothing_else(name):
    puzzle = next(iter(sudoku.read(DATA / "sudoku" / f"{name}.txt", jigsaw=name == "jigsaw")))
    size, regions = puzzle.size, puzzle.geometry.regions
    walls = [shape.points for shape in Figure(puzzle).frame() if shape.role == "wall"]

    def is_walled(x, y):
        return any(x1 <= x <= x2 and y1 <= y <= y2 for (x1, y1), (x2, y2) in walls)

    for cell, region in enumerate(regions):
        row, col = divmod(cell, size)
        assert is_walled(col + 1, row + 0.5) == (col == size - 1 or regions[cell + 1] != region)
        assert is_walled(col + 0.5, row) == (row == 0 or regions[cell - size] != region)


@pytest.mark.parametrize(("size", "symbols"), [(4, None), (6, None), (9, None), (16, "numbers"), (25, None)])
def test_pencil_marks_stay_in_their_cell_and_apart(size, symbols):
    figure = Figure(sudoku.parse(" ".join("." * size**2), symbols=symbols))
    boxes = [figure.mark(size + 1, digit).extent() for digit in range(size)]
    assert all(1 < at < 2 for box in boxes for corner in box for at in corner)
    for number, ((left, top), _) in enumerate(boxes):
        assert all(right < left or bottom < top for _, (right, bottom) in boxes[:number])


def test_every_kind_of_shape_as_svg():
    root = ElementTree.fromstring(svg.for_file(figure_of(sudoku.parse("12343412214343..")) + EXTRAS, "t"))
    assert root.get("viewBox") == "-10 -110 420 520"  # The text above the grid has made a margin.
    assert (root[2].get("points"), root[2].get("stroke-linecap")) == ("50,50 250,50 250,150", "round")
    assert root.find("{*}polygon").get("stroke-dasharray") == "10 5"
    assert root.find("{*}circle").get("fill") == "#ffffff"
    assert "".join(text.text for text in root.iterfind("{*}text")) == "<1512343412214343"


def test_every_kind_of_shape_on_paper(tmp_path):
    shapes, document = figure_of(sudoku.parse("12343412214343..")) + EXTRAS, Document(parse_size("a5"), "", None)
    assert bounds(shapes) == (0, -1, 4, 5)
    pdf.draw(document, shapes, 50, 50, 300)
    document.save(tmp_path / "a.pdf")
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    content = page.get_contents().get_data().decode()
    assert "".join(page.extract_text().split()) == "<1512343412214343"
    assert "60 0 0 -60 50 " in content  # Five cells, with the margin, fill 300 points.
    assert all(operator in content for operator in ("[.1 .05] 0 d", "1 J", " c\n", "0 0 0 1 K"))
    assert " RG" not in content  # Black and grey take one ink.
