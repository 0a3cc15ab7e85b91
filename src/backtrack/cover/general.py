"""Exact cover with multiplicities, colours and costs.

An item may be in several chosen options, so branching on "one of its holders" would find a set of options once for
each order of them. A level branches on which live holder of an item is the first to be chosen, and a move rules out
the holders before its own. This is the branching of Knuth's Algorithm M, and it finds each set once.

A move is `item << 32 | option`: rule out the item's holders that come before the option, and choose the option. Its
complement, which is negative, rules out the option too.
"""

from typing import NamedTuple

import numpy as np

from backtrack.cover.costs import Costs, shared_costs
from backtrack.cover.items import NO_COLOUR, Table
from backtrack.cover.lists import Lists
from backtrack.cover.plain import COVERED, Cover
from backtrack.jit import unsigned
from backtrack.problem import FULL, Constant, Scratch

OPTION_BITS = 32
MOST_MOVES = 1 << 22  # on all levels together, since the driver keeps room for the widest level at each depth
MOST_NAMED = 5  # options in the description of a move


def item_and_option(move: int) -> tuple[int, int]:
    pair = move if move >= 0 else ~move
    return pair >> OPTION_BITS, pair & (1 << OPTION_BITS) - 1


class GeneralFields(NamedTuple):
    deepest: int
    widest: int
    primaries: int
    holders: Constant[Lists]  # for each item, the options that hold it, from the least share of cost to the greatest
    holder_colours: Constant[np.ndarray]  # the colour of each entry of `holders`
    items: Constant[Lists]  # for each option
    item_colours: Constant[np.ndarray]  # the colour of each entry of `items`
    costs: Constant[Costs]
    slack: Constant[np.ndarray]  # for each item, the most times that it is covered less the fewest
    room: np.ndarray  # for each item, how many more times it may be covered
    sizes: np.ndarray  # for each item, how many live options hold it
    is_live: np.ndarray
    removed: Scratch[np.ndarray]  # the options that are not live, in the order in which they went
    lengths: Scratch[np.ndarray]  # of `removed`, at each depth
    spent: Scratch[np.ndarray]  # at each depth, the cost of the chosen options
    spent_units: Scratch[np.ndarray]  # and the sum of their `Costs.units`


class GeneralCover(GeneralFields, Cover):
    __slots__ = ()

    def need(self, item: int) -> int:
        """How many more times the item must be covered. It is zero or less once that has been done."""
        return self.room[unsigned(item)] - self.slack[unsigned(item)]

    def scarcest_item(self) -> int:
        """The primary item with the fewest moves, of those in need if there are any; -1 if nothing is left to do."""
        scarcest, fewest = -1, 2 * COVERED
        for item in range(self.primaries):
            need, size = self.need(item), self.sizes[item]
            moves = size - need + 1 if need > 0 else COVERED + size if size else 2 * COVERED
            if moves < fewest:
                scarcest, fewest = item, moves
                if fewest <= 1:
                    break
        return scarcest

    def moves(self, depth: int, out: np.ndarray) -> int:
        item = self.scarcest_item()
        if item < 0:
            return FULL
        need = self.need(item)
        firsts = self.sizes[item] - max(need - 1, 0)  # the first to be chosen must leave enough holders after it
        listed, gainful, wanted = 0, 0, min(firsts, self.widest - 1)
        at = self.holders.starts[item]
        while listed < wanted:
            option = self.holders.entries[unsigned(at)]
            out[unsigned(listed)] = item << OPTION_BITS | option
            listed += self.is_live[unsigned(option)]
            gainful = listed if self.costs.shares[unsigned(at)] < 0 else gainful
            at += 1
        if need > 0 and listed >= firsts:
            return listed
        # One more move rules all of these out. If the item needs nothing, only options that lower the cost go first.
        none, position = ~out[listed - 1], listed if need > 0 else gainful
        for later in range(listed, position, -1):
            out[later] = out[later - 1]
        out[position] = none
        return listed + 1

    def place(self, depth: int, move: int) -> None:
        item, option = item_and_option(move)
        self.lengths[depth + 1] = self.lengths[depth]
        self.spent[depth + 1], self.spent_units[depth + 1] = self.spent[depth], self.spent_units[depth]
        for holder in self.holders.of(item):
            self.rule_out(depth, holder)
            if holder == option:
                break
        if move >= 0:
            self.choose(depth, option)

    def choose(self, depth: int, option: int) -> None:
        self.spent[depth + 1] += self.costs.given[option]
        self.spent_units[depth + 1] += self.costs.units[option]
        for at in range(self.items.starts[option], self.items.starts[option + 1]):
            item = unsigned(self.items.entries[at])
            self.room[item] -= 1
            if self.room[item] == 0:
                self.close(depth, item, self.item_colours[at])

    def close(self, depth: int, item: int, colour: int) -> None:
        """Rule out the holders of an item that has no room left, except those that give it this colour."""
        for at in range(self.holders.starts[item], self.holders.starts[item + 1]):
            if colour == NO_COLOUR or self.holder_colours[unsigned(at)] != colour:
                self.rule_out(depth, self.holders.entries[unsigned(at)])

    def rule_out(self, depth: int, option: int) -> None:
        if self.is_live[unsigned(option)]:
            self.set_live(option, False)
            self.removed[unsigned(self.lengths[depth + 1])] = option
            self.lengths[depth + 1] += 1

    def set_live(self, option: int, live: bool) -> None:
        self.is_live[unsigned(option)] = live
        for item in self.items.of(option):
            self.sizes[unsigned(item)] += 1 if live else -1

    def undo(self, depth: int, move: int) -> None:
        if move >= 0:
            for item in self.items.of(item_and_option(move)[1]):
                self.room[unsigned(item)] += 1
        for at in range(self.lengths[depth], self.lengths[depth + 1]):
            self.set_live(self.removed[at], True)

    def solution(self, path: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(item_and_option(move)[1] for move in path if move >= 0))

    def describe(self, depth: int, move: int) -> str:
        """Such as "option 7", "option 7, and not 2, 5" or "not option 2, 5, 7"."""
        item, option = item_and_option(move)
        live = [int(holder) for holder in self.holders.of(item) if self.is_live[holder]]
        before = live[: live.index(option)]
        if move < 0:
            return f"not option {_named([*before, option])}"
        return f"option {option}" + (f", and not {_named(before)}" if before and self.room[item] > 1 else "")


class CoverWithCosts(GeneralCover):
    __slots__ = ()

    def cost(self, depth: int) -> float:
        return self.spent[depth]

    def bound(self, depth: int) -> float:
        units = self.spent_units[depth]
        for item in range(len(self.sizes)):
            units += self.least_shares(item)
        return -(-units // self.costs.step_units) * self.costs.step  # rounded up to a whole step

    def least_shares(self, item: int) -> int:
        """The sum of the least live shares that the item needs, and of any more below zero that it has room for."""
        total, taken, need, most = 0, 0, self.need(item), min(self.room[item], self.sizes[item])
        at = unsigned(self.holders.starts[item])
        while taken < most and (taken < need or self.costs.shares[at] < 0):
            if self.is_live[unsigned(self.holders.entries[at])]:
                total, taken = total + self.costs.shares[at], taken + 1
            at += 1
        return total


def _named(options: list[int]) -> str:
    more = len(options) - MOST_NAMED
    return ", ".join(map(str, options[:MOST_NAMED])) + (f" or {more:,} more" if more > 0 else "")


def general_cover(table: Table, given_costs: np.ndarray | None = None) -> GeneralCover:
    holders, options = table.holders, table.option_count()
    costs = shared_costs(table, np.zeros(options, np.int64) if given_costs is None else given_costs)
    by_share = np.lexsort((costs.shares, holders.owners()))
    deepest, widest = _shape(table)
    cover = (GeneralCover if given_costs is None else CoverWithCosts)(
        deepest,
        widest,
        table.primaries,
        holders=Lists(holders.starts, holders.entries[by_share]),
        holder_colours=table.holder_colours[by_share],
        items=table.items,
        item_colours=table.item_colours,
        costs=costs._replace(shares=costs.shares[by_share]),
        slack=table.most - table.least,
        room=table.most.copy(),
        sizes=holders.lengths(),
        is_live=np.ones(options, bool),
        removed=np.zeros(options, np.int32),
        lengths=np.zeros(deepest + 1, np.int64),
        spent=np.zeros(deepest + 1, costs.given.dtype),
        spent_units=np.zeros(deepest + 1, np.int64),
    )
    for option in set(holders.entries[table.most[holders.owners()] == 0].tolist()):
        cover.set_live(option, False)
    return cover


def _shape(table: Table) -> tuple[int, int]:
    """The most moves on a path, and the most at a level.

    A move chooses an option, or rules out the rest of an item's holders, or rules out all that a full level lists.
    """
    options = table.option_count()
    deepest = min(options, table.most_chosen() + int((table.least < table.most)[: table.primaries].sum()))
    most_listed = max(1, MOST_MOVES // (deepest + 1))
    if most_listed >= table.most_holders():
        return deepest, table.most_holders() + 1
    return min(options, deepest + options // most_listed), most_listed + 1
