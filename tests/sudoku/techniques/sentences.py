"""A reader of trials, who believes only what the position and the earlier sentences show.

It uses nothing of the product. A puzzle is in the JSON of f-puzzles, and a cell is its row and column.
"""

import copy
import itertools
import re

import numpy as np

from tests.sudoku.variants import naive

KEYS = {
    "cage": "killercage",
    "thermometer": "thermometer",
    "arrow": "arrow",
    "black dot": "ratio",
    "white dot": "difference",
    "X or V": "xv",
    "renban line": "renban",
    "whispers line": "whispers",
    "between line": "betweenline",
    "quadruple": "quadruple",
}
DIGITS, GRID = range(1, 10), list(itertools.product(range(1, 10), repeat=2))
HOUSES = {
    **{f"row {n}": {cell for cell in GRID if cell[0] == n} for n in DIGITS},
    **{f"column {n}": {cell for cell in GRID if cell[1] == n} for n in DIGITS},
    **{f"box {n}": {cell for cell in GRID if naive.box(cell, 9) == divmod(n - 1, 3)} for n in DIGITS},
}


def cells_in(text):
    return [(int(row), int(col)) for row, col in re.findall(r"[rR](\d)[cC](\d)", str(text))]


def digits_in(text):
    digits = list(map(int, re.findall(r"\b\d\b", text)))
    return set(range(digits[0], digits[1] + 1) if "from" in text else digits)


def peers(cell):
    return {peer for house in HOUSES.values() if cell in house for peer in house} - {cell}


class Reader:
    def __init__(self, puzzle, left):
        """`left` has the digits of each cell. In a classic trial it goes without saying that peers lose a digit."""
        self.puzzle, self.left, self.is_classic = puzzle, copy.deepcopy(left), not puzzle
        self.known = {cell: min(digits) for cell, digits in left.items() if len(digits) == 1}

    def read(self, paragraphs, case=""):
        """Check the first paragraph and its cases, taking them from the list. Returns what it supposes."""
        opening = f"Case {case}:" if case else r"This is a trial, not a pattern\. Suppose that"
        supposed, follows, ending = re.fullmatch(
            rf"{opening} (.*?)\.(?: Then (.*?)\.)? (.*)", paragraphs.pop(0)
        ).groups()
        (cell,), (digit,) = cells_in(supposed), digits_in(supposed)
        assert digit in self.left[cell]
        self.fill(cell, digit)
        for sentence in follows.split("; ") if follows else ():
            self.follow(sentence)
        if ending.startswith("Now"):
            self.split(ending, paragraphs, case)
        else:
            assert self.is_broken(ending), ending
        return cell, digit

    def fill(self, cell, digit):
        self.left[cell] = {digit}
        for peer in PEERS[cell] if self.is_classic else ():
            self.left[peer].discard(digit)

    def follow(self, sentence):
        subject, claim, why, then = re.fullmatch(r"(.*?) (?:is|are) (.*?) \((.*)\)(, so it is \d)?", sentence).groups()
        for cell in cells_in(subject):
            stated = digits_in(claim)
            gone = stated if claim.startswith("not") else self.left[cell] - stated
            assert stated <= self.left[cell], f"{sentence}: it names a digit that is not there"
            assert gone or self.is_classic or why.startswith("last place"), f"{sentence}: it says nothing new"
            assert not gone & self.allowed(cell, why), f"{sentence}: it does not follow"
            self.left[cell] -= gone
            assert not then or self.left[cell] == digits_in(then), sentence
            if self.is_classic:
                self.fill(cell, *stated)

    def allowed(self, cell, why):
        """The digits that a reason leaves to a cell."""
        if why == "last candidate":
            return self.left[cell]
        if why.startswith("last place in "):
            house = HOUSES[why.removeprefix("last place in ")]
            assert cell in house
            lone = set(DIGITS).difference(*(self.left[other] for other in house - {cell}))
            return lone if len(lone) == 1 else set() if lone else self.left[cell]
        if why.startswith(("sees", "they see")):
            (peer,) = cells_in(why)
            assert peer in PEERS[cell]
            assert len(self.left[peer]) == 1
            return self.left[cell] - self.left[peer]
        rules = [(cells, holds) for cells, holds in self.rules_named(why.removeprefix("by ")) if cell in cells]
        return set.intersection(*({way[cell] for way in self.ways(*rule)} for rule in rules))

    def ways(self, cells, holds):
        for digits in itertools.product(*(self.left[cell] for cell in cells)):
            way = Way(zip(cells, digits, strict=True))
            if holds(way) and not any(way[a] == way[b] for a in way for b in way if a < b and b in PEERS[a]):
                yield way

    def rules_named(self, name):
        """The cells and the test of each rule that a name may stand for."""
        named = cells_in(name)
        if name.startswith("the anti-knight rule"):
            one, other = named
            assert self.puzzle["antiknight"]
            assert (one[0] - other[0], one[1] - other[1]) in naive.KNIGHT
            yield named, lambda way: way[one] != way[other]
        elif name.startswith("the sum of"):
            weights, total = self.equation(name.partition("which gives ")[2])
            assert self.is_implied(weights, total, name.partition(", which")[0]), name
            yield list(weights), lambda way: sum(weights[cell] * way[cell] for cell in way) == total
        else:
            key = KEYS[re.match(r"the (.*?) (at|from|between) r", name)[1]]
            for clue in self.puzzle[key]:
                if set(named) <= set(cells := sorted(set(cells_in(clue)))):
                    yield cells, lambda way, clue=clue: naive.CHECKERS[key](way, clue, self.puzzle)

    def equation(self, text):
        weights, total = {}, 0
        for sign, side in zip((1, -1), text.split(" = "), strict=True):
            weights |= dict.fromkeys(cells_in(side), sign)
            total -= sign * sum(map(int, re.findall(r"\b\d+\b", side)))
        return weights, total

    def is_implied(self, weights, total, area):
        """Whether it is a combination of the named houses' sums, the clues' sums and the known digits."""
        kind = re.search("row|column|box", area)[0]
        facts = [(dict.fromkeys(HOUSES[f"{kind} {number}"], 1), 45) for number in digits_in(area)]
        facts += (({cell: 1}, digit) for cell, digit in self.known.items())
        for clue in self.puzzle.get("killercage", []) + self.puzzle.get("xv", []):
            if value := clue.get("value"):
                facts.append((dict.fromkeys(cells_in(clue), 1), int({"X": 10, "V": 5}.get(value, value))))
        facts += ((dict.fromkeys(cells_in(a), 1) | {cells_in(a)[0]: -1}, 0) for a in self.puzzle.get("arrow", []))
        rows = [[*(each.get(cell, 0) for cell in GRID), value] for each, value in (*facts, (weights, total))]
        return np.linalg.matrix_rank(rows) == np.linalg.matrix_rank(rows[:-1])

    def is_broken(self, ending):
        if match := re.fullmatch(r"That leaves (\d) no place in (.*)\.", ending):
            return not any(int(match[1]) in self.left[cell] for cell in HOUSES[match[2]])
        if ending.endswith("no candidate."):
            return not self.left[cells_in(ending)[0]]
        name = re.fullmatch(r"That breaks (.*)\.", ending)[1]
        return any(not any(self.ways(*rule)) for rule in self.rules_named(name))

    def split(self, ending, paragraphs, case):
        """The cases are all of a cell's digits, or all of a digit's places in a house, and each of them fails."""
        if match := re.match(r"Now (.*) has its (\d) in", ending):
            options = {(cell, int(match[2])) for cell in HOUSES[match[1]] if int(match[2]) in self.left[cell]}
            assert {cell for cell, _ in options} == set(cells_in(ending))
        else:
            (cell,) = cells_in(ending)
            options = {(cell, digit) for digit in self.left[cell]}
            assert self.left[cell] == digits_in(ending)
        numbers = (f"{case}.{number}".lstrip(".") for number in range(1, len(options) + 1))
        assert {Reader(self.puzzle, self.left).read(paragraphs, number) for number in numbers} == options


PEERS = {cell: peers(cell) for cell in GRID}


class Way(dict):
    """Some cells' digits, as the naive checkers read a grid."""

    size, on = 9, naive.Grid.on
