"""Almost locked sets: cells of one house with one more digit than cells. Such a set lacks just one of its digits.

Two sets are linked by a digit when all its places in one see all those in the other, so that one of them lacks it.
"""

import dataclasses
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.sudoku.techniques.deduction import Deduction, Node, StrongLink, members
from puzzles.sudoku.techniques.patterns.board import Board, House, only, tight_sets, union


class Als(NamedTuple):
    cells: int
    digits: int
    house: House
    seen: int  # the candidates outside it that see all of its places for their digit

    def link(self, board: Board, lacking: int, holding: int) -> StrongLink:
        start, end = (Node(digit, board.places[digit] & self.cells) for digit in (lacking, holding))
        return StrongLink(start, end, within=self.cells)


def almost_locked_sets(board: Board, most_cells: int) -> list[Als]:
    """The smallest come first. A large grid is limited to 3 cells, since larger sets are too many and hard to see."""
    found: dict[int, Als] = {}
    options = {house: board.options(house) for house in board.layout.houses}
    for size in range(1, 1 + (most_cells if board.layout.size <= 9 else min(most_cells, 3))):
        for house, own in options.items():
            for cells, digits in tight_sets(own, size, size + 1):
                if digits.bit_count() > size and cells not in found:
                    seen = union(board.seeing(digit, board.places[digit] & cells) for digit in members(digits))
                    found[cells] = Als(cells, digits, house, seen)
    return list(found.values())


def linked_sets(board: Board) -> tuple[list[Als], list[dict[int, int]]]:
    """All the sets, and each one's links. A link maps the other set's index to the digits that link the two."""
    sets = almost_locked_sets(board, 6)
    links: list[dict[int, int]] = [{} for _ in sets]
    for digit, places in enumerate(board.places):
        board.context.check_time()
        sharing: dict[int, list[int]] = {}
        for number, each in enumerate(sets):
            if each.digits >> digit & 1:
                sharing.setdefault(each.cells & places, []).append(number)
        for cells, ones in sharing.items():
            unseen = ~board.layout.seeing(cells)
            others = [number for own, numbers in sharing.items() if not own & unseen for number in numbers]
            for one, other in itertools.product(ones, others):
                links[one][other] = links[one].get(other, 0) | 1 << digit
    return sets, links


def als_xz(board: Board) -> Iterator[Deduction]:
    sets, links = linked_sets(board)
    found = [
        (one.cells.bit_count() + sets[other].cells.bit_count(), number, other)
        for number, one in enumerate(sets)
        for other, digits in links[number].items()
        if number < other and (digits & digits - 1 or one.seen & sets[other].seen)
    ]
    for _, one, other in sorted(found):
        digits = links[one][other]
        yield from (singly_linked if digits.bit_count() == 1 else doubly_linked)(board, sets[one], sets[other], digits)


def introduce(board: Board, *sets: Als) -> str:
    listed = (
        f"{name} is {board.words.cells(each.cells)} ({'/'.join(board.words.digits(each.digits))})"
        for name, each in zip("ABC", sets, strict=False)
    )
    return f"Set {'; set '.join(listed)}. Each has one more digit than cells, so it lacks just one."


def describe(board: Board, text: str, remove: int, sets: list[Als], chain: list[StrongLink]) -> Deduction:
    where = f"at {'; '.join(format(board.words.cells(each.cells)) for each in sets)}"
    houses = [each.house for each in sets if each.cells.bit_count() > 1]
    pattern = [board.in_cells(each.cells) for each in sets]
    found = board.deduction(f"{introduce(board, *sets)} {text}", where, remove, pattern, houses, chain)
    named = {name: each.cells for name, each in zip("ABC", sets, strict=False)}
    return dataclasses.replace(found, sets=named, legend=tuple(f"set {name}" for name in named))


def singly_linked(board: Board, a: Als, b: Als, link: int) -> Iterator[Deduction]:
    x = only(link)
    for z in members(a.digits & b.digits & ~link):
        if remove := board.of_digit(z, -1) & a.seen & b.seen:
            first, last = board.words.digit(x), board.words.digit(z)
            text = (
                f"Every {first} in A sees every {first} in B, so one set lacks {first}, and that set holds {last}. "
                f"So no cell that sees every {last} in both sets can be {last}."
            )
            yield describe(board, text, remove, [a, b], [a.link(board, z, x), b.link(board, x, z)])


def doubly_linked(board: Board, a: Als, b: Als, links: int) -> Iterator[Deduction]:
    linking = board.of_digits(links, -1)
    if remove := (a.seen | b.seen) & ~linking | a.seen & b.seen:
        both = board.words.digits(links)
        text = (
            f"Neither {both:nor} can be in both sets, since their places in A see those in B. So each set holds one of "
            f"them, and all of its other digits. So a cell cannot be {both:or} if it sees that digit everywhere in "
            "both sets, nor another digit if it sees that everywhere in one set."
        )
        yield describe(board, text, remove, [a, b], [])


def als_xy_wing(board: Board) -> Iterator[Deduction]:
    """A is linked to C by x, and B to C by y. C lacks only one of those, so A lacks x or B lacks y."""
    sets, links = linked_sets(board)
    sizes, found = [each.cells.bit_count() for each in sets], []
    others = {digits: ~board.of_digits(digits, -1) for digits in {d for own in links for d in own.values()}}
    for pivot, own in enumerate(links):
        board.context.check_time()
        wings = [(wing, link, sets[wing].seen & others[link]) for wing, link in own.items() if link.bit_count() == 1]
        for (a, x, seen_by_a), (b, y, seen_by_b) in itertools.combinations(wings, 2):
            if x != y and seen_by_a & seen_by_b:
                found.append((sizes[a] + sizes[b] + sizes[pivot], a, b, pivot, seen_by_a & seen_by_b))
    for _, a, b, pivot, remove in sorted(found):
        yield describe_wing(board, sets[a], sets[b], sets[pivot], only(links[pivot][a]), only(links[pivot][b]), remove)


def describe_wing(board: Board, a: Als, b: Als, c: Als, x: int, y: int, remove: int) -> Deduction:
    z = board.listed(remove)[0].digit
    first, second, last = map(board.words.digit, (x, y, z))
    text = (
        f"If A lacks {last}, it holds {first}. That sees every {first} in C, so C holds {second}. That sees every "
        f"{second} in B, so B holds {last}. So no cell that sees every {last} in A and B can be {last}."
    )
    chain = [a.link(board, z, x), c.link(board, x, y), b.link(board, y, z)]
    return describe(board, text, remove & board.of_digit(z, -1), [a, b, c], chain)
