"""Reading and checking the options of an exact cover, and numbering its items."""

import numbers
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from backtrack.errors import InputError
from backtrack.wording import quoted

NO_COLOUR = 0


@dataclass(frozen=True, slots=True)
class Coloured:
    """A secondary item in an option, with a colour. Any number of chosen options may hold it in the same colour."""

    item: Hashable
    colour: Hashable


class Item(NamedTuple):
    holders: list[int]
    colours: list[int]  # for each holder, a number from 1, or NO_COLOUR
    least: int  # how many chosen options must hold it
    most: int  # and how many may, unless they agree on its colour


class Table(NamedTuple):
    """An exact cover in numbers."""

    items: list[Item]
    primaries: int  # the number of primary items, which come first
    options: list[list[int]]  # the items of each

    def has_multiplicities(self) -> bool:
        return any((item.least, item.most) != (1, 1) for item in self.items[: self.primaries])

    def has_colours(self) -> bool:
        return any(any(item.colours) for item in self.items[self.primaries :])

    def most_chosen(self) -> int:
        """No solution has more options than this."""
        smallest = min((sum(item < self.primaries for item in option) for option in self.options), default=1)
        return sum(item.most for item in self.items[: self.primaries]) // smallest

    def most_holders(self) -> int:
        """Of one primary item."""
        return max((len(item.holders) for item in self.items[: self.primaries]), default=0)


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
    primaries = set().union(*read) - secondaries if primary is None else set(map(_name, primary))
    if both := primaries & secondaries:
        raise InputError(f"the item {quoted(min(map(str, both)))} is both primary and secondary")
    holders = _holders(read, primaries, secondaries)
    ranges = _read_times(times, primaries, secondaries)

    def in_order(names: set[Hashable], default: range) -> list[Item]:
        """The order of a set differs between processes, and the search must not."""
        return sorted(_item(holders[name], ranges.get(name, default)) for name in names)

    items = in_order(primaries, range(1, 2)) + in_order(secondaries, range(2))
    numbered: list[list[int]] = [[] for _ in read]
    for number, item in enumerate(items):
        for option in item.holders:
            numbered[option].append(number)
    return Table(items, len(primaries), numbered)


def _name(entry: Hashable) -> Hashable:
    return entry.item if isinstance(entry, Coloured) else entry


def _read_option(index: int, option: Iterable[Hashable]) -> dict[Hashable, Coloured | None]:
    """The option's items, each with its colour if it has one."""
    try:
        entries = list(option)
        hash(tuple(entries))
    except TypeError as error:
        raise InputError(
            f"option {index} must be a list of items such as numbers, strings or tuples: {error}"
        ) from None
    items = {_name(entry): entry if isinstance(entry, Coloured) else None for entry in entries}
    if len(items) < len(entries):
        repeated = next(item for item, count in Counter(map(_name, entries)).items() if count > 1)
        raise InputError(f"option {index} has the item {quoted(repeated)} twice; list each item that it holds once")
    return items


def _holders(
    options: list[dict[Hashable, Coloured | None]], primaries: set[Hashable], secondaries: set[Hashable]
) -> dict[Hashable, dict[int, Coloured | None]]:
    """For each item, the options that hold it, each with the colour that it gives."""
    holders: dict[Hashable, dict[int, Coloured | None]] = {item: {} for item in primaries | secondaries}
    for index, option in enumerate(options):
        for item, colour in option.items():
            if item not in holders:
                raise InputError(f"option {index} has the item {quoted(item)}, which is neither primary nor secondary")
            if colour and item in primaries:
                raise InputError(
                    f"option {index} gives a colour to the primary item {quoted(item)}; "
                    "only an item that is listed in secondary can have one"
                )
            holders[item][index] = colour
        if primaries.isdisjoint(option):
            raise InputError(f"option {index} has no primary item, so nothing decides whether to choose it; remove it")
    return holders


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


def _item(holders: dict[int, Coloured | None], times: range) -> Item:
    """All counts above the number of holders are equally out of reach, so they are cut down to the first of them."""
    numbers_of: dict[Coloured | None, int] = {None: NO_COLOUR}
    colours = [numbers_of.setdefault(colour, len(numbers_of)) for colour in holders.values()]
    too_many = len(holders) + 1
    return Item(list(holders), colours, min(times.start, too_many), min(times.stop - 1, too_many))
