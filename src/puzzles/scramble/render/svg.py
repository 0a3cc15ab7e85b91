"""A board as SVG: for a file, for a notebook, and as the parts from which `replay.js` draws it in a page."""

from html import escape
from typing import Any

from backtrack.draw.shapes import SCREEN as SCREEN_COLOURS
from backtrack.draw.shapes import Group
from backtrack.draw.svg import svg_element, to_svg
from puzzles.scramble.puzzle import Board, Puzzle, Spot
from puzzles.scramble.render.tile import SCREEN, Drawing
from puzzles.scramble.results import Answer, Generated

TILE, EMPTY, REJECTED = "#fffdf6", "#eceef3", "#ffe3e3"
MARGIN, TILE_PIXELS = 0.01, 150


def board_svg(board: Board, puzzle: Puzzle) -> str:
    drawing, tiles = Drawing(puzzle, SCREEN), []
    for cell, spot in enumerate(board):
        row, col = divmod(cell, puzzle.cols)
        shapes = [drawing.square(TILE), *drawing.tile(spot)] if spot else [drawing.square(EMPTY)]
        tiles.append(Group(tuple(shapes), col + 0.5, row + 0.5))
    width = round(TILE_PIXELS * (puzzle.cols + 2 * MARGIN))
    attributes = {"width": width, "style": "max-width: 100%", "font-family": "system-ui, sans-serif", "role": "img"}
    return to_svg(tiles, puzzle.title, SCREEN_COLOURS, attributes, margin=MARGIN)


def html_of(value: Puzzle | Answer | Generated) -> str:
    """A value's board and a caption, for a notebook."""
    match value:
        case Puzzle():
            picture, caption = board_svg(value.unsolved, value), value.name
        case Answer():
            picture, caption = board_svg(value._board, value.puzzle), value.verdict()
        case Generated():
            picture, caption = board_svg(value.puzzle.unsolved, value.puzzle), value.caption()
    return f"<div>{picture}<p>{escape(caption)}</p></div>"


def tile_parts(puzzle: Puzzle) -> dict[str, Any]:
    """The shapes of each label on each side, and of each piece's number after each turn."""
    drawing = Drawing(puzzle, SCREEN)
    numbers = {label: number for number, label in enumerate(drawing.marks)}
    spots = [Spot(piece, turns) for piece in range(len(puzzle.pieces)) for turns in range(4)]
    fills = {"placed": TILE, "empty": "shade", "rejected": REJECTED}
    return {
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "pieces": [[numbers[label] for label in piece] for piece in puzzle.pieces],
        "edges": [[list(map(svg_element, drawing.edge(label, side))) for side in range(4)] for label in numbers],
        "captions": [list(map(svg_element, drawing.caption(spot))) for spot in spots],
        "backgrounds": {name: svg_element(drawing.square(fill)) for name, fill in fills.items()},
    }
