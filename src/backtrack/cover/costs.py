"""The costs of an exact cover, and sharing each option's cost among its items.

A solution costs the sum, over the items, of their shares of its options. So if each item takes its cheapest live shares
with no regard to the others, the total is a bound. That holds however the costs are shared, but the bound is far higher
if each item first takes its price from the dual of the linear relaxation, and only the rest of a cost is split evenly.
"""

import math
import numbers
from collections.abc import Mapping, Set
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from backtrack.cover.items import Table
from backtrack.errors import InputError
from backtrack.wording import counted

MOST_TOTAL = {"i": 9 * 10**18, "f": 1e308}  # for integers and for floats; a little under what 64 bits hold
UNIT_BITS = 52  # a sum of units is then exact as a float too
MOST_GROWTH = 1 << 24  # prices grow without end if there is no solution, and would leave no bits for the costs
MOST_ROUNDS, STEPS = 20, 50  # the search for prices has rounds of steps
MOST_VISITS = 10**8  # to entries, in all of those steps


class Costs(NamedTuple):
    """The bound is summed in whole units of a small power of two, and costs are rounded down, so it is never high."""

    given: np.ndarray  # for each option
    units: np.ndarray  # the same, in units
    shares: np.ndarray  # in units, for each entry of the items' lists of holders
    step_units: int  # the greatest common divisor of `units`
    step: Any  # the same, as a number like those that were given


def read_costs(costs: Any, options: int) -> np.ndarray:
    """An array of integers if they all are, and otherwise of floats."""
    if isinstance(costs, Mapping | Set) or not np.iterable(costs):
        raise InputError(f"costs must be a list of numbers in the order of the options, not a {type(costs).__name__}")
    values = [cost.item() if isinstance(cost, np.generic) else cost for cost in costs]
    if len(values) != options:
        raise InputError(f"got {counted(len(values), 'cost')} for {counted(options, 'option')}; give one for each")
    for index, cost in enumerate(values):
        if not (isinstance(cost, numbers.Real) and abs(cost) < math.inf):  # type: ignore[operator]
            raise InputError(f"option {index} has the cost {cost!r:.40}, but it must be a finite integer or float")
    dtype = np.dtype(np.int64 if all(isinstance(cost, int) for cost in values) else np.float64)
    most = MOST_TOTAL[dtype.kind]
    if max(map(abs, values), default=0) > most or sum(map(abs, values)) > most:
        raise InputError(f"a sum of these costs could overflow; without their signs they must total at most {most:.0e}")
    return np.array(values, dtype)


class Entries(NamedTuple):
    """Each pair of an item and an option that holds it. Every option has at least one."""

    item: np.ndarray
    option: np.ndarray

    def sum_by_option(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.option, values)


def shared_costs(table: Table, given: np.ndarray) -> Costs:
    holders = table.holders
    like_given = int if given.dtype.kind == "i" else float
    if not given.any():
        return Costs(given, np.zeros(len(given), np.int64), np.zeros(len(holders.entries), np.int64), 1, like_given(0))
    entries = Entries(holders.owners(), holders.entries.astype(np.intp))
    total = sum(map(abs, given.tolist()))
    # Until there is a unit, prices are fractions of the total, which keeps them far from overflow.
    prices = _prices(table, entries, given / total)[entries.item]
    growth = 1 + 2 * math.fsum(np.abs(prices))  # the shares, without their signs, come to at most this many totals
    if growth > MOST_GROWTH or 2 * growth * total > MOST_TOTAL[given.dtype.kind]:
        prices, growth = np.zeros_like(prices), 1
    unit = Fraction(2) ** (math.frexp(growth * total)[1] - UNIT_BITS)
    units = np.array([Fraction(cost) // unit for cost in given.tolist()], np.int64)
    shares = _shares(table, entries, units, np.round(prices * float(Fraction(total) / unit)))
    step_units = int(np.gcd.reduce(units))
    return Costs(given, units, shares, step_units, like_given(step_units * unit))


def _shares(table: Table, entries: Entries, units: np.ndarray, prices: np.ndarray) -> np.ndarray:
    """Each entry's price, and an equal part of the rest of its option's cost.

    An item that need not be covered would leave its part out of the bound, so the rest goes to the option's items that
    must be. If it has none, it goes to its primary items.
    """
    is_needed = table.least[entries.item] > 0
    has_needed = entries.sum_by_option(is_needed) > 0
    takes_part = np.where(has_needed[entries.option], is_needed, entries.item < table.primaries)
    parts = (units - entries.sum_by_option(prices)) // entries.sum_by_option(takes_part)
    return (prices + takes_part * parts[entries.option]).astype(np.int64)


def _prices(table: Table, entries: Entries, costs: np.ndarray) -> np.ndarray:
    """For each item, roughly its dual value in the linear relaxation, by the primal-dual hybrid gradient method.

    Options are chosen in fractions. Each step moves toward the options that cost less than their items' prices, and
    then raises the price of an item that is covered too little and lowers that of one that is covered too much.

    The relaxation leaves out items with colours. It uses only arithmetic that is the same on every machine, since the
    prices decide the order of moves, and so whether a checkpoint resumes.
    """
    has_price, least, most = table.colour_counts() == 0, table.least, table.most
    lengths, holders = table.items.lengths(), np.maximum(table.holders.lengths(), 1)
    chosen, prices = np.zeros(len(costs)), np.zeros(table.item_count())
    weight = np.median(np.abs(costs[costs != 0]))  # how far prices move, for each unit that the fractions move
    weight = max(weight, 2.0**-UNIT_BITS)
    for _ in range(min(MOST_ROUNDS, len(costs) // 2, MOST_VISITS // (STEPS * len(entries.item)))):
        first_chosen, first_prices = chosen, prices
        option_rate, item_rate = 1 / (weight * lengths), has_price * weight / holders
        for _ in range(STEPS):
            gains = entries.sum_by_option(prices[entries.item]) - costs
            before, chosen = chosen, np.clip(chosen + option_rate * gains, 0, 1)
            covered = np.bincount(entries.item, (2 * chosen - before)[entries.option], len(prices))
            raised, lowered = prices + item_rate * (least - covered), prices + item_rate * (most - covered)
            prices = np.maximum(raised, 0) + np.minimum(lowered, 0)
        prices_moved = math.fsum(holders * np.square(prices - first_prices))
        chosen_moved = math.fsum(lengths * np.square(chosen - first_chosen))
        if prices_moved and chosen_moved:
            balanced = math.sqrt(prices_moved / chosen_moved)
            weight = min(max(math.sqrt(weight * balanced), weight / 4), weight * 4)
    return prices
