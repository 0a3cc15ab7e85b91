"""Exact cover as a problem: choose options so that each item is in the right number of them.

    lists       lists of numbers in two arrays
    items       reading and checking the options, and listing them by item
    plain       the problem in which each primary item is covered once, with bit sets
    renumbered  the same, for many options
    sparse      the same with lists, for many items
    rivals      finding the options that one of its moves rules out
    identity    what identifies a large cover in a checkpoint
    general     the problem with multiplicities, colours and costs
    costs       reading the costs, and sharing them among the items for a bound

An option is live while it can still be chosen. An item's holders are the options that have it.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from backtrack.cover.costs import read_costs
from backtrack.cover.general import general_cover
from backtrack.cover.items import Coloured, read_table
from backtrack.cover.plain import fits_bit_sets, with_bit_sets
from backtrack.cover.renumbered import fits_renumbering, with_renumbering
from backtrack.cover.sparse import with_lists
from backtrack.problem import Problem

__all__ = ["Coloured", "exact_cover"]


def exact_cover(
    options: Iterable[Iterable[Hashable]],
    secondary: Iterable[Hashable] = (),
    *,
    primary: Iterable[Hashable] | None = None,
    times: Mapping[Any, int | range] | None = None,
    costs: Iterable[float] | None = None,
) -> Problem:
    """The problem of choosing options so that each item is in exactly one, or in at most one if it is `secondary`.

    A solution is the indexes of the chosen options, in ascending order. By default the primary items are the others
    that the options mention. List them in `primary` if one may be in no option, which means that there is no solution.

    `times` maps a primary item to the number of chosen options that must hold it, or to a range of such numbers.
    Options may share a secondary item if they all hold it as `Coloured(item, colour)` with one colour. `costs` has a
    number for each option, and `minimize` finds the solution whose sum of them is least.

    Raises `InputError` for bad input, such as an option that repeats an item or has no primary one.
    """
    table = read_table(options, secondary, primary, {} if times is None else times)
    if costs is not None:
        return general_cover(table, read_costs(costs, table.option_count()))
    if table.has_multiplicities():
        return general_cover(table)
    if fits_bit_sets(table):
        return with_bit_sets(table)
    if fits_renumbering(table):
        return with_renumbering(table)
    return with_lists(table)
