"""A checker for each rule, on the JSON of f-puzzles, and a maker of random puzzles. It uses nothing of the product."""

import functools
import itertools
import random
import re

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
KING = [*SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)]
KNIGHT = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
BOX = {4: (2, 2), 6: (2, 3), 9: (3, 3)}


@functools.cache
def place(name):
    return tuple(map(int, re.findall(r"\d+", name)))


def name(cell):
    return "R{}C{}".format(*cell)


def box(cell, size):
    return (cell[0] - 1) // BOX[size][0], (cell[1] - 1) // BOX[size][1]


class Grid(dict):
    """Digits by row and column, from 1."""

    def __init__(self, digits):
        self.size, self.line = round(len(digits) ** 0.5), "".join(map(str, digits))
        super().__init__(zip(itertools.product(range(1, self.size + 1), repeat=2), digits, strict=True))

    def on(self, names):
        return [self[place(each)] for each in names]

    def around(self, cell, steps):
        return [other for down, across in steps if (other := (cell[0] + down, cell[1] + across)) in self]

    def pairs(self, steps, puzzle=None, *keys):
        """The digits of cells that are a step apart, unless a clue under one of the keys joins them."""
        joined = [{*map(place, clue["cells"])} for key in keys for clue in puzzle.get(key, [])]
        return ((self[a], self[b]) for a in self for b in self.around(a, steps) if {a, b} not in joined)


@functools.cache
def completions(givens):
    """Every classic solution."""
    size, digits, found = round(len(givens) ** 0.5), list(givens), []
    cells = list(Grid(givens))
    peers = [
        [at for at, b in enumerate(cells) if a[0] == b[0] or a[1] == b[1] or box(a, size) == box(b, size)]
        for a in cells
    ]

    def fill():
        if 0 not in digits:
            return found.append(Grid(digits))
        at = digits.index(0)
        for digits[at] in sorted(set(range(1, size + 1)) - {digits[peer] for peer in peers[at]}):  # noqa: B020
            fill()
        digits[at] = 0

    fill()
    return found


def differ(digits):
    return len(set(digits)) == len(digits)


def on_lines(test):
    return lambda grid, clue, _: all(test(grid.on(line)) for line in clue["lines"])


def extreme(key, test):
    def check(grid, clue, puzzle):
        cell, alike = place(clue["cell"]), [place(each["cell"]) for each in puzzle[key]]
        return all(test(grid[cell], grid[other]) for other in grid.around(cell, SIDES) if other not in alike)

    return check


def sandwiched(grid, clue):
    row, col = place(clue["cell"])
    digits = [grid[cell] for cell in grid if cell[0] == row or cell[1] == col]
    low, high = sorted([digits.index(1), digits.index(grid.size)])
    return sum(digits[low + 1 : high])


def seen_from(grid, clue):
    """The digits of a row or a column, from the side where its clue stands."""
    row, col = place(clue["cell"])
    digits = [grid[cell] for cell in grid if cell[0] == row or cell[1] == col]
    return digits[::-1] if max(row, col) > grid.size else digits


def x_sum(grid, clue):
    digits = seen_from(grid, clue)
    return sum(digits[: digits[0]])


def visible(grid, clue):
    return len(set(itertools.accumulate(seen_from(grid, clue), max)))


def runs_differ(length, kind):
    """No two digits of a kind are within a run of this length."""

    def check(grid, clue, _):
        kinds = [kind(digit, grid.size) for digit in grid.on(clue["lines"][0])]
        return all(differ(kinds[at : at + length]) for at in range(len(kinds)))

    return check


def zipped(digits):
    sums = {digits[at] + digits[-1 - at] for at in range(len(digits) // 2)}
    return len(sums | {digits[len(digits) // 2]} if len(digits) % 2 else sums) == 1


def box_indexer(grid, clue, _):
    cell = place(clue["cells"][0])
    cells = [other for other in grid if box(other, grid.size) == box(cell, grid.size)]
    return grid[cells[grid[cell] - 1]] == cells.index(cell) + 1


def region_sums(grid, clue, _):
    runs = itertools.groupby(clue["lines"][0], lambda each: box(place(each), grid.size))
    return len({sum(grid.on(run)) for _, run in runs}) == 1


def arrow(grid, clue, _):
    number = int("".join(map(str, grid.on(sorted(clue["cells"], key=place)))))
    return all(sum(grid.on(line[1:])) == number for line in clue["lines"])


def negative(grid, kind, puzzle):
    if kind == "xv":
        return all(a + b not in (5, 10) for a, b in grid.pairs(SIDES, puzzle, "xv"))
    return all(a != 2 * b for a, b in grid.pairs(SIDES, puzzle, "ratio", "difference"))


def disjoint(grid, *_):
    height, width = BOX[grid.size]
    return differ([(row % height, col % width, digit) for (row, col), digit in grid.items()])


CHECKERS = {
    "diagonal+": lambda g, *_: differ([g[row, col] for row, col in g if row + col == g.size + 1]),
    "diagonal-": lambda g, *_: differ([g[row, col] for row, col in g if row == col]),
    "antiknight": lambda g, *_: all(a != b for a, b in g.pairs(KNIGHT)),
    "antiking": lambda g, *_: all(a != b for a, b in g.pairs(KING)),
    "disjointgroups": disjoint,
    "nonconsecutive": lambda g, _, puzzle: all(a - b != 1 for a, b in g.pairs(SIDES, puzzle, "ratio", "difference")),
    "negative": negative,
    "odd": lambda g, c, _: g[place(c["cell"])] in (1, 3, 5, 7, 9),
    "even": lambda g, c, _: g[place(c["cell"])] in (2, 4, 6, 8),
    "minimum": extreme("minimum", lambda mine, other: mine < other),
    "maximum": extreme("maximum", lambda mine, other: mine > other),
    "difference": lambda g, c, _: max(g.on(c["cells"])) - min(g.on(c["cells"])) == int(c.get("value", 1)),
    "ratio": lambda g, c, _: max(g.on(c["cells"])) == 2 * min(g.on(c["cells"])),
    "xv": lambda g, c, _: sum(g.on(c["cells"])) == {"X": 10, "V": 5}[c["value"]],
    "killercage": lambda g, c, _: differ(g.on(c["cells"])) and c.get("value") in (None, str(sum(g.on(c["cells"])))),
    "extraregion": lambda g, c, _: differ(g.on(c["cells"])),
    "quadruple": lambda g, c, _: all(g.on(c["cells"]).count(d) >= c["values"].count(d) for d in c["values"]),
    "clone": lambda g, c, _: g.on(c["cells"]) == g.on(c["cloneCells"]),
    "arrow": arrow,
    "thermometer": on_lines(lambda digits: digits == sorted(set(digits))),
    "palindrome": on_lines(lambda digits: digits == digits[::-1]),
    "betweenline": on_lines(lambda d: all(d[0] < each < d[-1] or d[0] > each > d[-1] for each in d[1:-1])),
    "renban": on_lines(lambda digits: sorted(digits) == list(range(min(digits), min(digits) + len(digits)))),
    "whispers": lambda g, c, _: all(2 * abs(a - b) >= g.size for a, b in itertools.pairwise(g.on(c["lines"][0]))),
    "regionsumline": region_sums,
    "littlekillersum": lambda g, c, _: sum(g.on(c["cells"])) == int(c["value"]),
    "sandwichsum": lambda g, c, _: sandwiched(g, c) == int(c["value"]),
    "xsum": lambda g, c, _: x_sum(g, c) == int(c["value"]),
    "skyscraper": lambda g, c, _: visible(g, c) == int(c["value"]),
    "slowthermometer": on_lines(lambda digits: digits == sorted(digits)),
    "entropicline": runs_differ(3, lambda digit, size: {4: "LMMH", 6: "LLMMHH", 9: "LLLMMMHHH"}[size][digit - 1]),
    "modularline": runs_differ(3, lambda digit, _: digit % 3),
    "parityline": runs_differ(2, lambda digit, _: digit % 2),
    "dutchwhispers": lambda g, c, _: all(
        abs(a - b) >= {4: 1, 6: 2, 9: 4}[g.size] for a, b in itertools.pairwise(g.on(c["lines"][0]))
    ),
    "nabner": on_lines(lambda digits: all(b - a > 1 for a, b in itertools.pairwise(sorted(digits)))),
    "zipperline": on_lines(zipped),
    "doublearrow": on_lines(lambda d: len(d) < 3 or d[0] + d[-1] == sum(d[1:-1])),
    "rowindexer": lambda g, c, _: all(g[g[row, col], col] == row for row, col in map(place, c["cells"])),
    "columnindexer": lambda g, c, _: all(g[row, g[row, col]] == col for row, col in map(place, c["cells"])),
    "boxindexer": box_indexer,
}
WHOLE_GRID = list(CHECKERS)[:7]


def obeys(grid, puzzle):
    clues = ((key, clue) for key in CHECKERS if key in puzzle for clue in _listed(puzzle[key]))
    return all(CHECKERS[key](grid, clue, puzzle) for key, clue in clues)


def _listed(value):
    return value if isinstance(value, list) else [value]


def solutions(puzzle):
    givens = tuple(cell.get("value", 0) for row in puzzle["grid"] for cell in row)
    return sorted(grid.line for grid in completions(givens) if obeys(grid, puzzle))


def random_clue(key, grid, rng):
    """Any number in it is true of the grid."""

    def walk(length, steps=KING):
        cells = [rng.choice(list(grid))]
        while len(cells) < length and (free := [c for c in grid.around(cells[-1], steps) if c not in cells]):
            cells.append(rng.choice(free))
        return list(map(name, cells))

    line, pair, group = walk(rng.randint(2, 5)), walk(2, SIDES), walk(rng.randint(1, grid.size), SIDES)
    row, col = rng.randint(1, grid.size - 1), rng.randint(1, grid.size - 1)
    square = [name((row + down, col + across)) for down in (0, 1) for across in (0, 1)]
    slant = [name((1 + n, col + n)) for n in range(grid.size + 1 - col)]
    outside = {"cell": name(rng.choice([(0, col), (row, 0), (grid.size + 1, col)]))}
    pill = rng.choice([line[:1], square[:2]])
    gap = max(grid.on(pair)) - min(grid.on(pair))
    return {
        **dict.fromkeys(["odd", "even", "minimum", "maximum"], {"cell": pair[0]}),  # noqa: RUF024
        "difference": rng.choice([{"cells": pair}, {"cells": pair, "value": str(gap)}]),
        "ratio": {"cells": pair},
        "xv": {"cells": pair, "value": rng.choice("XV")},
        "killercage": {"cells": group} | ({"value": str(sum(grid.on(group)))} if rng.random() < 0.9 else {}),
        "extraregion": {"cells": walk(grid.size)},
        "quadruple": {"cells": square, "values": rng.sample(grid.on(square), rng.randint(1, 4))},
        "clone": {"cells": pair, "cloneCells": walk(2, SIDES)},
        "arrow": {"cells": pill, "lines": [[pill[0], *(line[1:] if len(pill) == 1 else walk(6))]]},
        "littlekillersum": {"cell": name((0, col - 1)), "cells": slant, "value": str(sum(grid.on(slant)))},
        "sandwichsum": outside | {"value": str(sandwiched(grid, outside))},
        "xsum": outside | {"value": str(x_sum(grid, outside))},
        "skyscraper": outside | {"value": str(visible(grid, outside))},
        **{key: {"cells": pair[:1]} for key in ("rowindexer", "columnindexer", "boxindexer")},
        "negative": rng.choice(["ratio", "xv"]),
    }.get(key, {"lines": [line]})


def random_puzzle(givens, keys, seed, each=2):
    """Its clues are mostly true of one solution of the givens. Some are not, and may leave it with none."""
    rng, size = random.Random(seed), round(len(givens) ** 0.5)
    cells = [{"value": digit, "given": True} if digit else {} for digit in givens]
    puzzle = {"size": size, "grid": [cells[at : at + size] for at in range(0, size**2, size)]}
    puzzle |= {key: True for key in keys if key in WHOLE_GRID[:-1]}
    grid = rng.choice([grid for grid in completions(givens) if obeys(grid, puzzle)] or completions(givens))
    for key in [key for key in keys if key not in puzzle for _ in range(each)]:
        tries = (random_clue(key, grid, rng) for _ in range(60 if rng.random() < 0.95 else 0))
        true = (clue for clue in tries if obeys(grid, {key: [clue]}))
        puzzle.setdefault(key, []).append(next(true, None) or random_clue(key, grid, rng))
    return puzzle


EMPTY_4 = (0,) * 16
SPARSE_6 = tuple(map(int, "123456" "400000" "000010" "010000" "000000" "000003"))  # fmt: skip
