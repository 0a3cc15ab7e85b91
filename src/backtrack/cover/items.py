"""Reading and checking the options of an exact cover, and numbering its items."""

import itertools
import numbers
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn

import numpy as np

from backtrack.cover.lists import Lists, starts_of
from backtrack.errors import InputError
from backtrack.wording import quoted

NO_COLOUR = 0
ONCE = range(1, 2)


@dataclass(frozen=True, slots=True)
class Coloured:
    """A secondary item in an option, with a colour. Any number of chosen options may hold it in the same colour."""

    item: Hashable
    colour: Hashable


class Table(NamedTuple):
    """An exact cover in numbers. Each list is in ascending order."""

    primaries: int  # the number of primary items, which come first
    holders: Lists  # for each item
    holder_colours: np.ndarray  # for each entry of `holders`, a number from 1 for that item, or NO_COLOUR
    items: Lists  # for each option
    item_colours: np.ndarray  # the same colours, for each entry of `items`
    least: np.ndarray  # for each item, how many chosen options must hold it
    most: np.ndarray  # and how many may, unless they agree on its colour

    def item_count(self) -> int:
        return len(self.most)

    def option_count(self) -> int:
        return len(self.items.starts) - 1

    def has_multiplicities(self) -> bool:
        return bool(((self.least != 1) | (self.most != 1))[: self.primaries].any())

    def colour_counts(self) -> np.ndarray:
        """For each item, how many colours the options give it."""
        counts = np.zeros(self.item_count(), np.int32)
        np.maximum.at(counts, self.items.entries, self.item_colours)
        return counts

    def most_chosen(self) -> int:
        """No solution has more options than this."""
        smallest = min(self.items.below(self.primaries).lengths().tolist(), default=1)
        return int(self.most[: self.primaries].sum()) // smallest

    def most_holders(self) -> int:
        """Of one primary item."""
        return int(self.holders.lengths()[: self.primaries].max(initial=0))


def read_table(
    options: Iterable[Iterable[Hashable]],
    secondary: Iterable[Hashable],
    primary: Iterable[Hashable] | None,
    times: Mapping[Hashable, int | range],
) -> Table:
    if isinstance(options, Mapping):
        raise InputError("the options are a dictionary; pass list(options.values()), whose indexes a solution gives")
    read = [_read_option(index, option) for index, option in enumerate(options)]
    secondaries = set(map(_name, secondary))
    names, items, colours = _numbered(read)
    primaries = set(names) - secondaries if primary is None else set(map(_name, primary))
    if both := primaries & secondaries:
        raise InputError(f"the item {quoted(min(map(str, both)))} is both primary and secondary")
    names += (primaries | secondaries).difference(names)
    is_primary = np.array([name in primaries for name in names], bool)
    is_secondary = np.array([name in secondaries for name in names], bool)
    for index in _faulty_options(items, colours, is_primary, is_secondary):
        _refuse(index, read[index], primaries, secondaries)
    ranges = dict.fromkeys(secondaries, range(2)) | _read_times(times, primaries, secondaries)
    return _table(items, colours, is_secondary, [ranges.get(name, ONCE) for name in names])


def _name(entry: Hashable) -> Hashable:
    return entry.item if isinstance(entry, Coloured) else entry


def _read_option(index: int, option: Iterable[Hashable]) -> tuple[Hashable, ...]:
    try:
        entries = tuple(option)
        hash(entries)
    except TypeError as error:
        raise InputError(
            f"option {index} must be a list of items such as numbers, strings or tuples: {error}"
        ) from None
    return entries


def _numbered(options: list[tuple[Hashable, ...]]) -> tuple[list[Hashable], Lists, np.ndarray]:
    """The items as they first appear, each option as indexes into those, and the colour of each entry."""
    distinct: dict[Hashable, int] = defaultdict(itertools.count().__next__)
    entries = np.fromiter(map(distinct.__getitem__, itertools.chain.from_iterable(options)), np.intp)
    names: dict[Hashable, int] = {}
    items = np.array([names.setdefault(_name(entry), len(names)) for entry in distinct], np.int32)
    next_colour: dict[Hashable, Iterator[int]] = defaultdict(lambda: itertools.count(NO_COLOUR + 1))
    colours = [next(next_colour[entry.item]) if isinstance(entry, Coloured) else NO_COLOUR for entry in distinct]
    starts = starts_of(np.fromiter(map(len, options), np.int64))
    return list(names), Lists(starts, items[entries]), np.array(colours, np.int32)[entries]


def _faulty_options(items: Lists, colours: np.ndarray, is_primary: np.ndarray, is_secondary: np.ndarray) -> list[int]:
    """The indexes of the options that `_refuse` has a message for."""
    item, option, by_item = items.entries, items.owners(), items.by_entry()
    is_faulty = items.where(is_primary[item]).lengths() == 0
    is_allowed = is_secondary[item] | is_primary[item] & (colours == NO_COLOUR)
    is_repeated = (np.diff(item[by_item]) == 0) & (np.diff(option[by_item]) == 0)
    is_faulty[option[~is_allowed]] = is_faulty[option[by_item[1:][is_repeated]]] = True
    return np.flatnonzero(is_faulty).tolist()


def _refuse(index: int, option: tuple[Hashable, ...], primaries: set[Hashable], secondaries: set[Hashable]) -> NoReturn:
    if repeated := [item for item, count in Counter(map(_name, option)).items() if count > 1]:
        raise InputError(f"option {index} has the item {quoted(repeated[0])} twice; list each item that it holds once")
    for entry in option:
        if (item := _name(entry)) not in primaries and item not in secondaries:
            raise InputError(f"option {index} has the item {quoted(item)}, which is neither primary nor secondary")
        if isinstance(entry, Coloured) and item in primaries:
            raise InputError(
                f"option {index} gives a colour to the primary item {quoted(item)}; "
                "only an item that is listed in secondary can have one"
            )
    raise InputError(f"option {index} has no primary item, so nothing decides whether to choose it; remove it")


def _read_times(times: Any, primaries: set[Hashable], secondaries: set[Hashable]) -> dict[Hashable, range]:
    if not isinstance(times, Mapping):
        raise InputError("times must be a dictionary that maps an item to a number or a range, such as {'a': 2}")
    for item in times:
        if item in secondaries:
            raise InputError(
                f"the item {quoted(item)} is in both times and secondary; "
                "take it out of secondary, and give it range(n + 1) to cover it at most n times"
            )
        if item not in primaries:
            raise InputError(f"times has the item {quoted(item)}, which is in no option and is not listed in primary")
    return {item: _as_range(item, count) for item, count in times.items()}


def _as_range(item: Hashable, count: object) -> range:
    counts = range(int(count), int(count) + 1) if isinstance(count, numbers.Integral) else count
    if not isinstance(counts, range):
        fault = "it must be an integer or a range"
    elif counts.step != 1:
        fault = "a range cannot have a step"
    elif counts.start < 0:
        fault = "a count cannot be negative"
    elif not counts:
        fault = "that range is empty, since a range leaves out its end"
    else:
        return counts
    raise InputError(f"times gives the item {quoted(item)} the count {count!r:.40}, but {fault}")


def _table(items: Lists, colours: np.ndarray, is_secondary: np.ndarray, times: list[range]) -> Table:
    """The items are sorted by their holders, since the order of a set differs between processes and a search must not.

    All counts above the number of holders are equally out of reach, so they are cut down to the first of them.
    """
    holders = items.transposed(len(times))
    too_many = (holders.lengths() + 1).tolist()
    least = list(map(min, (each.start for each in times), too_many))
    most = list(map(min, (each.stop - 1 for each in times), too_many))
    by_item = Lists(holders.starts, colours[items.by_entry()])
    keys = list(zip(is_secondary.tolist(), holders.tolist(), by_item.tolist(), least, most, strict=True))
    order = np.array(sorted(range(len(keys)), key=keys.__getitem__), np.intp)
    renumbered = Lists(items.starts, order.argsort()[items.entries])
    holders, colours = renumbered.transposed(len(times)), colours[renumbered.by_entry()]
    return Table(
        primaries=int(np.count_nonzero(~is_secondary)),
        holders=holders,
        holder_colours=colours,
        items=holders.transposed(len(items.starts) - 1),
        item_colours=colours[holders.by_entry()],
        least=np.array(least, np.int64)[order],
        most=np.array(most, np.int64)[order],
    )
