"""Restoring the `Saved` fields of a problem, from a copy that is made at each level."""

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from backtrack.engine.dfs.hooks import Wrapper
from backtrack.jit.bits import copy_array
from backtrack.support.threads import cache_aligned


class HistoryFields(NamedTuple):
    problem: Any
    copies: tuple[np.ndarray, ...]  # for each Saved array, a row for each depth


class History(HistoryFields, Wrapper):
    """A level is saved once, as `moves` left it, since that is the state in which each of its moves is placed."""

    __slots__ = ()
    save: Any
    restore: Any

    def moves(self, depth: int, out: np.ndarray) -> int:
        listed = self.problem.moves(depth, out)
        if listed > 0:
            self.save(depth)
        return listed

    def undo(self, depth: int, move: int) -> None:
        self.problem.undo(depth, move)
        self.restore(depth)


def with_history(problem: Any, saved: Mapping[str, np.ndarray]) -> History:
    """`saved` has the arrays by names such as `board`, `tables.houses` or `rows[2]`."""
    levels = int(problem.max_depth()) + 1
    copies = tuple(cache_aligned(np.empty((levels, array.size), array.dtype)) for array in saved.values())
    return _history_of(tuple(saved))(problem, copies)


@functools.cache
def _history_of(names: tuple[str, ...]) -> Any:
    """Compiled code cannot loop over arrays of different types, so `save` and `restore` get a line for each."""
    pairs = [(f"self.problem.{name}", f"self.copies[{at}][depth]") for at, name in enumerate(names)]
    lines = ["def save(self, depth):", *(f"    copy_array({field}, {row})" for field, row in pairs)]
    lines += ["def restore(self, depth):", *(f"    copy_array({row}, {field})" for field, row in pairs)]
    methods: dict[str, Any] = {"__slots__": ()}
    exec(compile("\n".join(lines), __file__, "exec"), {"__name__": __name__, "copy_array": copy_array}, methods)
    return type("History", (History,), methods)
