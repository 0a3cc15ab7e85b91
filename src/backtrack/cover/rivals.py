"""Finding the live options that a chosen one rules out, which are its rivals.

A search stays deep in the tree for long, where few options are live and the same ones are chosen again and again. So
an option's rivals are looked for once, among the options that were live at some depth above, and are then cached.

The loops here write every option and count only those that they want, since a branch would often be mispredicted.
"""

from typing import NamedTuple

import numpy as np

from backtrack.cover.items import NO_COLOUR, Table
from backtrack.cover.lists import Lists
from backtrack.jit import unsigned
from backtrack.problem import Constant, Scratch

LIVE = (1 << 31) - 1  # later than any depth
GROUP = 4  # a cached list has whole groups of this many options, which spares most tests for its end
ROOM, LIFETIME = 1 << 17, 1 << 16  # of the cache, in entries and in moves
SINCE, USED, MOVES_LEFT = range(3)  # the slots of `Rivals.state`
UNKNOWN = -1


class Rivals(NamedTuple):
    holders: Constant[Lists]  # for each item, the options that hold it
    holder_colours: Constant[np.ndarray]  # the colour of each entry of `holders`
    items: Constant[Lists]  # for each option
    item_colours: Constant[np.ndarray]  # the colour of each entry of `items`
    coloured: Constant[Lists]  # for each option, the positions in `items` of its entries that have a colour
    users: Scratch[np.ndarray]  # for each item, how many chosen options give it a colour
    removed_at: Scratch[np.ndarray]  # for each option, the depth of the move that chose it or ruled it out, or LIVE
    removed: Scratch[np.ndarray]  # the options that are ruled out, in the order in which they went
    lengths: Scratch[np.ndarray]  # of `removed`, at each depth
    # For each option, those that were live at the depth SINCE and hold an item to which it gives no colour.
    cache: Scratch[np.ndarray]
    starts: Scratch[np.ndarray]  # of each option's list in `cache`, or UNKNOWN
    ends: Scratch[np.ndarray]
    state: Scratch[np.ndarray]

    def is_live(self, option: int) -> bool:
        return self.removed_at[unsigned(option)] == LIVE

    def choose(self, depth: int, option: int) -> None:
        """Add the option's rivals to `removed`. The caller sets their `removed_at`, as it has a loop over them."""
        self.removed_at[option] = depth
        self.fill_cache(depth, option)
        length, at = self.lengths[depth], self.starts[option]
        while at < self.ends[option]:
            for place in range(GROUP):
                rival = self.cache[unsigned(at + place)]
                self.removed[unsigned(length)] = rival
                length += self.is_live(rival)
            at += GROUP
        self.lengths[depth + 1] = self.add_other_colours(depth, option, length) if self.has_colours() else length

    def take_back(self, option: int) -> None:
        """Undo `choose` for the option itself."""
        self.removed_at[unsigned(option)] = LIVE
        if self.has_colours():
            for entry in self.coloured.of(option):
                self.users[unsigned(self.items.entries[unsigned(entry)])] -= 1

    def has_colours(self) -> bool:
        return len(self.coloured.entries) > 0

    def add_other_colours(self, depth: int, option: int, length: int) -> int:
        """The first option to give an item a colour rules out those that differ. Returns the length of `removed`."""
        marked = self.lengths[depth]
        for entry in self.coloured.of(option):
            item, colour = unsigned(self.items.entries[unsigned(entry)]), self.item_colours[unsigned(entry)]
            self.users[item] += 1
            if self.users[item] == 1:
                for at in range(marked, length):  # so that none is added twice
                    self.removed_at[unsigned(self.removed[unsigned(at)])] = depth
                marked = length
                for at in range(self.holders.starts[item], self.holders.starts[item + 1]):
                    rival = self.holders.entries[unsigned(at)]
                    self.removed[unsigned(length)] = rival
                    length += self.is_live(rival) & (self.holder_colours[unsigned(at)] != colour)
        return length

    def fill_cache(self, depth: int, option: int) -> None:
        """See that it has the option. It begins afresh now and then, since the search may have gone much deeper."""
        if depth < self.state[SINCE] or self.state[USED] > ROOM or self.state[MOVES_LEFT] == 0:
            self.starts[:] = UNKNOWN
            self.state[SINCE], self.state[USED], self.state[MOVES_LEFT] = self.depth_with_twice(depth), 0, LIFETIME
        self.state[MOVES_LEFT] -= 1
        if self.starts[option] == UNKNOWN:
            start = self.state[USED]
            end = self.find(option, start)
            while end % GROUP:
                self.cache[unsigned(end)], end = option, end + 1  # it is never live when its list is read
            self.starts[option], self.ends[option], self.state[USED] = start, end, end

    def depth_with_twice(self, depth: int) -> int:
        """The nearest depth above with twice as many live options as this one, or 0."""
        wanted = 2 * self.live_count(depth)
        while depth > 0 and self.live_count(depth) < wanted:
            depth -= 1
        return depth

    def live_count(self, depth: int) -> int:
        return len(self.removed_at) - depth - self.lengths[depth]

    def find(self, option: int, start: int) -> int:
        """Write the option's list to the cache, and return its end.

        Meanwhile `removed_at` is inverted for the option and for those that are found, so that none is found again.
        """
        end, since = start, self.state[SINCE]
        self.removed_at[option] = ~self.removed_at[option]
        for entry in range(self.items.starts[option], self.items.starts[option + 1]):
            if self.item_colours[unsigned(entry)] == NO_COLOUR:
                before = end
                for rival in self.holders.of(self.items.entries[unsigned(entry)]):
                    self.cache[unsigned(end)] = rival
                    end += self.removed_at[unsigned(rival)] >= since
                self.invert(before, end)
        self.invert(start, end)
        self.removed_at[option] = ~self.removed_at[option]
        return end

    def invert(self, start: int, end: int) -> None:
        for at in range(start, end):
            rival = unsigned(self.cache[unsigned(at)])
            self.removed_at[rival] = ~self.removed_at[rival]


def new_rivals(table: Table) -> Rivals:
    options, has_colour = table.option_count(), table.item_colours != NO_COLOUR
    return Rivals(
        table.holders,
        table.holder_colours,
        table.items,
        table.item_colours,
        coloured=Lists(table.items.starts, np.arange(len(has_colour))).where(has_colour),
        users=np.zeros(table.item_count(), np.int32),
        removed_at=np.full(options, LIVE, np.int32),
        removed=np.zeros(options, np.int32),
        lengths=np.zeros(table.most_chosen() + 1, np.int64),
        cache=np.zeros(ROOM + options + GROUP, np.int32),
        starts=np.full(options, UNKNOWN, np.int32),
        ends=np.zeros(options, np.int32),
        state=np.zeros(3, np.int64),
    )
