"""Alternating inference chains: strong and weak links alternate, with a strong one at each end.

Two nodes are strongly linked if one of them must be true, and weakly linked if they cannot both be. So one end of a
chain is true, and a candidate that is weakly linked to both ends is false.
"""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence

from backtrack.wording import Listed
from puzzles.sudoku.techniques.deduction import Deduction, Node, StrongLink, members
from puzzles.sudoku.techniques.patterns.als import almost_locked_sets
from puzzles.sudoku.techniques.patterns.board import Board, union

ANY_LENGTH = 1000
LEGEND = "the chain", "its ends", "an almost locked set that it goes through"
LOOP = (
    "The two ends cannot both be true, which closes the chain into a loop. So each of its weak links has one true "
    "side, and a candidate that both sides would rule out is false too."
)


def x_chain(board: Board) -> Iterator[Deduction]:
    return Graph(board, [*in_houses(board)], within_cells=False).shortest(ANY_LENGTH)


def xy_chain(board: Board, most_links: int = ANY_LENGTH) -> Iterator[Deduction]:
    return Graph(board, [*in_sets(board, 1)], within_cells=False).shortest(most_links)


def aic(board: Board, most_links: int = ANY_LENGTH) -> Iterator[Deduction]:
    return Graph(board, [*in_sets(board, 1), *in_houses(board)]).shortest(most_links)


def grouped_aic(board: Board, most_in_a_set: int) -> Iterator[Deduction]:
    """A node may be a group of cells. With sets of more than one cell, a link may go through an almost locked set."""
    links = [*in_houses(board), *between_groups(board), *in_sets(board, most_in_a_set)]
    return Graph(board, links).shortest(ANY_LENGTH)


def in_houses(board: Board) -> Iterator[StrongLink]:
    for digit in range(board.layout.size):
        for pair, house in board.conjugate_pairs(digit).items():
            yield StrongLink(Node(digit, pair & -pair), Node(digit, pair & pair - 1), house.name)


def in_sets(board: Board, most_cells: int) -> Iterator[StrongLink]:
    """A cell with two candidates is the smallest almost locked set."""
    for each in almost_locked_sets(board, most_cells):
        for one, other in itertools.combinations(members(each.digits), 2):
            yield each.link(board, one, other)


def between_groups(board: Board) -> Iterator[StrongLink]:
    """A digit's places in a house fall into two parts, each a single cell or within one other house."""
    for crossing in board.layout.crossings:
        for house, other in itertools.permutations(crossing):
            for digit, places in enumerate(board.places):
                group, rest = places & house.cells & other.cells, places & house.cells & ~other.cells
                if group.bit_count() > 1 and rest and board.layout.seeing(rest) & ~house.cells:
                    yield StrongLink(Node(digit, group), Node(digit, rest), house.name)


class Graph:
    """The nodes that have strong links, by number. Sets of them are bit sets."""

    def __init__(self, board: Board, links: Sequence[StrongLink], within_cells: bool = True) -> None:
        """`within_cells` is whether two digits of one cell count as weakly linked."""
        self.board = board
        self.nodes = sorted({node for link in links for node in link[:2]}, key=lambda n: (n.cells.bit_count(), n))
        numbers = {node: number for number, node in enumerate(self.nodes)}
        self.links: dict[tuple[int, int], StrongLink] = {}
        self.strong = [0] * len(self.nodes)
        for link in links:
            for each in link, link._replace(start=link.end, end=link.start):
                self.links.setdefault((numbers[each.start], numbers[each.end]), each)
                self.strong[numbers[each.start]] |= 1 << numbers[each.end]
        self.denied = [board.denied_by(node) if within_cells else board.seeing(*node) for node in self.nodes]
        self.rivals: dict[int, int] = {}  # for each candidate, the nodes that it is weakly linked to
        for number, denied in enumerate(self.denied):
            for candidate in members(denied):
                self.rivals[candidate] = self.rivals.get(candidate, 0) | 1 << number
        self.weak = [self._weak_links(node) for node in self.nodes]
        self.follows = [self._partners(weak) for weak in self.weak]  # the nodes that are true if this one is

    def _weak_links(self, node: Node) -> int:
        weak = -1
        for candidate in members(self.board.of_digit(node.digit, node.cells)):
            weak &= self.rivals.get(candidate, 0)
        return weak

    def _partners(self, nodes: int) -> int:
        return union(self.strong[node] for node in members(nodes))

    def shortest(self, most_links: int) -> Iterator[Deduction]:
        """Search breadth first from every candidate at once, until some reach a node that rules them out."""
        searches = {candidate: [self._partners(rivals)] for candidate, rivals in sorted(self.rivals.items())}
        reached = {candidate: layers[0] for candidate, layers in searches.items()}
        for _ in range(most_links):
            self.board.context.check_time()
            ended = [candidate for candidate, layers in searches.items() if layers[-1] & self.rivals[candidate]]
            if ended or not searches:
                chains = dict.fromkeys(self._trace(candidate, searches[candidate]) for candidate in ended)
                yield from map(self._deduction, sorted(chains, key=self._cell_count))
                return
            for candidate, layers in searches.items():
                layers.append(union(map(self.follows.__getitem__, members(layers[-1]))) & ~reached[candidate])
                reached[candidate] |= layers[-1]
            searches = {candidate: layers for candidate, layers in searches.items() if layers[-1]}

    def _trace(self, candidate: int, layers: list[int]) -> tuple[int, ...]:
        """The nodes of a chain, from the end that the search reached. Single cells are chosen before groups."""
        path = [next(members(layers[-1] & self.rivals[candidate]))]
        for layer in reversed(layers[:-1]):
            partner = next(node for node in members(self.strong[path[-1]]) if self.weak[node] & layer)
            path += partner, next(members(self.weak[partner] & layer))
        return (*path, next(members(self.strong[path[-1]] & self.rivals[candidate])))

    def _chain(self, path: Sequence[int]) -> list[StrongLink]:
        return [self.links[pair] for pair in zip(path[::2], path[1::2], strict=True)]

    def _cell_count(self, path: Sequence[int]) -> int:
        return union(link.start.cells | link.end.cells | link.within for link in self._chain(path)).bit_count()

    def _deduction(self, path: Sequence[int]) -> Deduction:
        board, chain = self.board, self._chain(path)
        remove = self.denied[path[0]] & self.denied[path[-1]]
        text = f"{describe_links(board, chain)} {conclusion(board, chain[0].start, chain[-1].end, remove)}"
        if self.weak[path[-1]] >> path[0] & 1:
            joints = zip(path[1:-1:2], path[2::2], strict=True)
            if more := union(self.denied[one] & self.denied[other] for one, other in joints) & ~remove:
                remove, text = remove | more, f"{text} {LOOP}"
        nodes = [board.of_digit(*self.nodes[node]) for node in path]
        sets = union(board.in_cells(link.within) for link in chain if link.within.bit_count() > 1)
        pattern = union(nodes), nodes[0] | nodes[-1], sets & ~union(nodes)
        houses = [house for house in board.layout.houses if house.name in {link.house for link in chain}]
        where = f"for a chain from {board.words.cells(chain[0].start.cells)}"
        found = board.deduction(text, where, remove, pattern, houses, chain, LOOP)
        reason = [text, board.words.eureka(chain, found.remove)]
        return dataclasses.replace(found, reason=reason, legend=LEGEND)


def describe_links(board: Board, chain: Sequence[StrongLink]) -> str:
    """A sentence for each strong link."""
    words, sentences = board.words, list[str]()
    for link in chain:
        start, end = words.claim(link.start.claim(False)), words.claim(link.end.claim(True))
        is_one_cell = link.within.bit_count() == 1
        end = f"it is {words.digit(link.end.digit)}" if is_one_cell else f"{end} ({board.why_true(link)})"
        sentences.append(f"Then {start}, so {end}." if sentences else f"If {start}, {end}.")
    return " ".join(sentences)


def conclusion(board: Board, start: Node, end: Node, remove: int) -> str:
    words = board.words
    if start.digit == end.digit:
        return words.one_of(start.digit, start.cells | end.cells)
    if start.cells == end.cells:
        return f"So {words.cells(start.cells)} is {words.digits(1 << start.digit | 1 << end.digit):or}."
    either = f"{words.claim(start.claim(True))}, or {words.claim(end.claim(True))}"
    denials = Listed(words.claim(candidate.claim(False)) for candidate in board.listed(remove))
    return f"So {either}. Either way, {denials}."
