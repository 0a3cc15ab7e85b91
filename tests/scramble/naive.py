"""An edge-matching solver that shares nothing with the product. Labels are numbers, and `n` fits `-n`."""

import itertools
import json

from puzzles import scramble


def turned(piece, turns):
    return tuple(piece[(side - turns) % 4] for side in range(4))


def search(pieces, rows, cols, order, frame=None, turns=True):
    """Every full board, as each cell's edges, and the nodes, with nothing left out."""
    board, found, nodes = {}, [], 0

    def fits(cell, edges):
        for side, (down, across) in enumerate([(-1, 0), (0, 1), (1, 0), (0, -1)]):
            row, col = cell // cols + down, cell % cols + across
            inside = 0 <= row < rows and 0 <= col < cols
            if frame is not None and (edges[side] == frame) == inside:
                return False
            if inside and row * cols + col in board and board[row * cols + col][(side + 2) % 4] != -edges[side]:
                return False
        return True

    def fill(left):
        nonlocal nodes
        if not left:
            found.append(tuple(board[cell] for cell in range(rows * cols)))
            return
        cell = order[len(board)]
        for piece in sorted(left):
            for edges in (turned(pieces[piece], times) for times in range(4 if turns else 1)):
                if fits(cell, edges):
                    board[cell], nodes = edges, nodes + 1
                    fill(left - {piece})
                    del board[cell]

    fill(set(range(len(pieces))))
    return found, nodes


def is_solvable(pieces, cols):
    """It fills the board row by row, and is much quicker than `search`."""
    fitting = {}
    for number, piece in enumerate(pieces):
        for edges in (turned(piece, times) for times in range(4)):
            for above, before in itertools.product((None, -edges[0]), (None, -edges[3])):
                fitting.setdefault((above, before), []).append((number, edges))

    def fill(board, left):
        around = board[-cols][2] if len(board) >= cols else None, board[-1][1] if len(board) % cols else None
        tiles = fitting.get(around, ())
        return not left or any(number in left and fill([*board, edges], left - {number}) for number, edges in tiles)

    return fill([], set(range(len(pieces))))


def class_of(board, rows, cols):
    """All the ways that a board looks as it is turned."""
    grid, looks = [board[at : at + cols] for at in range(0, rows * cols, cols)], set()
    for _ in range(4):
        grid = [tuple(turned(edges, 1) for edges in column) for column in zip(*grid[::-1], strict=True)]
        looks.add(tuple(grid))
    return frozenset(looks)


def solvable_pieces(rng, rows, cols, pictures, frame=None, turns=True):
    def label():
        return rng.choice([-1, 1]) * rng.randint(1, pictures)

    grid = [[[label() for _ in range(4)] for _ in range(cols)] for _ in range(rows)]
    for row in range(rows):
        for col in range(cols):
            piece = grid[row][col]
            piece[0] = -grid[row - 1][col][2] if row else piece[0]
            piece[3] = -grid[row][col - 1][1] if col else piece[3]
            for side, outer in enumerate([row == 0, col == cols - 1, row == rows - 1, col == 0]):
                piece[side] = frame if outer and frame is not None else piece[side]
    pieces = [turned(piece, rng.randrange(4) if turns else 0) for row in grid for piece in row]
    return rng.sample(pieces, len(pieces))


def as_puzzle(pieces, rows, cols, frame=None, turns=True):
    return scramble.parse(
        json.dumps({"rows": rows, "cols": cols, "frame": frame, "pieces": pieces}), match="sign", turns=turns
    )
