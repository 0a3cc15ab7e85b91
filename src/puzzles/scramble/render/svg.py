"""A board as SVG, for a notebook or a file. The replay page is built from the same elements."""

from html import escape
from typing import NamedTuple

from puzzles.scramble.puzzle import Board, Puzzle
from puzzles.scramble.render.tile import SCREEN, SIDE, Drawing, Polygon, Shape
from puzzles.scramble.results import Answer, Generated

INK, TILE, EMPTY = "#1d2433", "#fffdf6", "#eceef3"
LETTER_WIDTH = 0.55  # The average, as a share of the font's size.
PIXELS = 1.5  # For each unit of the drawing.


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str | float]
    text: str = ""

    def __str__(self) -> str:
        attributes = "".join(f' {name}="{value}"' for name, value in self.attributes.items())
        return f"<{self.tag}{attributes}>{escape(self.text)}</{self.tag}>"


def element(shape: Shape) -> Element:
    if isinstance(shape, Polygon):
        points = " ".join(f"{x:g},{y:g}" for x, y in shape.points)
        stroke: dict[str, str | float] = {
            "stroke": shape.stroke,
            "stroke-width": shape.width,
            "stroke-linejoin": "round",
        }
        return Element("polygon", {"points": points, "fill": shape.fill or "none"} | stroke)
    attributes: dict[str, str | float] = {
        "transform": f"translate({shape.x:g} {shape.y:g}) rotate({shape.degrees})",
        "font-size": round(min(shape.size, shape.room / (LETTER_WIDTH * len(shape.text))), 2),
        "font-weight": 700 if shape.bold else 400,
        "dominant-baseline": "central",
        "fill": INK,
    }
    return Element("text", attributes, shape.text)


def background(fill: str) -> Element:
    return element(SCREEN.border._replace(fill=fill))


def draw(board: Board, puzzle: Puzzle) -> str:
    drawing, width, height = Drawing(puzzle, SCREEN), SIDE * puzzle.cols + 2, SIDE * puzzle.rows + 2
    cells = []
    for cell, spot in enumerate(board):
        row, col = divmod(cell, puzzle.cols)
        elements = [background(TILE), *map(element, drawing.tile(spot))] if spot else [background(EMPTY)]
        centre = f"{SIDE * (col + 0.5):g} {SIDE * (row + 0.5):g}"
        cells.append(f'<g transform="translate({centre})">{"".join(map(str, elements))}</g>\n')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {width} {height}" width="{PIXELS * width:g}" '
        'style="max-width: 100%" font-family="system-ui, sans-serif" text-anchor="middle" role="img">\n'
        f"<title>{escape(puzzle.title)}</title>\n{''.join(cells)}</svg>\n"
    )


def html_of(value: Puzzle | Answer | Generated) -> str:
    """A value's board and a caption, for a notebook."""
    match value:
        case Puzzle():
            picture, caption = draw(value.unsolved, value), value.name
        case Answer():
            picture, caption = draw(value._board, value.puzzle), value.verdict()
        case Generated():
            picture, caption = draw(value.puzzle.unsolved, value.puzzle), value.caption()
    return f"<div>{picture}<p>{escape(caption)}</p></div>"
