"""Colouring: linked cells that alternate between two values."""

import itertools
from collections.abc import Iterator, Mapping

from backtrack.wording import Listed
from puzzles.sudoku.techniques.deduction import Deduction, Node, StrongLink, members
from puzzles.sudoku.techniques.patterns.board import Board, only, union


def layers_from(start: int, neighbours: Mapping[int, int]) -> list[int]:
    """The sets of cells that are no link, one link, two links and so on away from a cell."""
    layers, reached = [1 << start], 1 << start
    while layer := union(neighbours[cell] for cell in members(layers[-1])) & ~reached:
        layers.append(layer)
        reached |= layer
    return layers


def simple_colouring(board: Board) -> Iterator[Deduction]:
    for digit in range(board.layout.size):
        pairs = board.conjugate_pairs(digit)
        left = union(pairs)
        neighbours = {cell: union(pair for pair in pairs if pair >> cell & 1) for cell in members(left)}
        while left:
            layers = layers_from(next(members(left)), neighbours)
            blue, amber = union(layers[::2]), union(layers[1::2])
            left &= ~(blue | amber)
            remove, conclusion = use_colours(board, digit, blue, amber)
            if remove:
                words, symbol = board.words, board.words.digit(digit)
                text = (
                    f"Where a house has just two places for {symbol}, give them opposite colours. That makes "
                    f"{words.cells(blue)} blue, and {words.cells(amber)} amber. Either all the blue cells are "
                    f"{symbol}, or all the amber ones. {conclusion}"
                )
                pattern = board.of_digit(digit, blue), board.of_digit(digit, amber)
                houses = [house for pair, house in pairs.items() if pair & blue]
                yield board.deduction(text, f"at the {symbol}s, from {words.cells(layers[0])}", remove, pattern, houses)


def use_colours(board: Board, digit: int, blue: int, amber: int) -> tuple[int, str]:
    """The candidates to remove, and why: a colour that sees itself, or else those that see both colours."""
    layout, words = board.layout, board.words
    for name, cells in ("blue", blue), ("amber", amber):
        for cell in members(cells):
            if rivals := layout.peers[cell] & cells:
                both = words.cells(1 << cell | rivals & -rivals)
                return board.of_digit(digit, cells), f"But {both} see each other, so it is not the {name} ones."
    trapped = layout.seeing_any(blue) & layout.seeing_any(amber) & ~(blue | amber)
    return board.of_digit(digit, trapped), f"So no cell that sees both colours can be {words.digit(digit)}."


def remote_pair(board: Board) -> Iterator[Deduction]:
    """A chain of four, six or more cells with the same two candidates. Its ends act as a naked pair."""
    alike: dict[int, int] = {}
    for cell in members(board.pairs):
        alike[board.candidates[cell]] = alike.get(board.candidates[cell], 0) | 1 << cell
    neighbours = {cell: board.layout.peers[cell] & alike[board.candidates[cell]] for cell in members(board.pairs)}
    paths = []
    for start in neighbours:
        layers = layers_from(start, neighbours)
        for distance in range(3, len(layers), 2):
            for end in members(layers[distance] & (1 << start) - 1):
                path = [end]
                for layer in reversed(layers[:distance]):
                    path.append(only(layer & neighbours[path[-1]]))
                paths.append(path)
    for path in sorted(paths, key=len):
        if remove := board.of_digits(board.candidates[path[0]], board.layout.seeing(1 << path[0] | 1 << path[-1])):
            yield describe_remote_pair(board, path, remove)


def describe_remote_pair(board: Board, path: list[int], remove: int) -> Deduction:
    words, digits, cells = board.words, board.candidates[path[0]], Listed(map(board.words.cell, path))
    text = (
        f"{cells} are each {words.digits(digits):or}, and each sees the next, so they take those digits by turns. "
        f"So one of {cells[0]} and {cells[-1]} is {words.digits(digits)[0]} and the other is "
        f"{words.digits(digits)[1]}, and no cell that sees both can be either."
    )
    turns = zip(path, itertools.cycle(itertools.permutations(members(digits))))
    chain = [StrongLink(Node(x, 1 << cell), Node(y, 1 << cell), within=1 << cell) for cell, (x, y) in turns]
    pattern = [board.in_cells(sum(1 << cell for cell in path[turn::2])) for turn in range(2)]
    return board.deduction(text, f"at {cells}", remove, pattern, (), chain, "The same holds for the other digit.")
