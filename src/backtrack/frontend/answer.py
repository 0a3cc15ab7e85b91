"""What `solve` returns for any puzzle."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeAlias

from backtrack.errors import InputError
from backtrack.result import Reason, Result
from backtrack.wording import counted

Status: TypeAlias = Literal["unique", "multiple", "solved", "unsolvable", "stopped"]

STOPPED = {"nodes": "Stopped at --max-nodes", "time": "Stopped at --timeout", "interrupt": "Stopped by Ctrl-C"}

NO_SEARCH = Result(
    solution=None,
    solutions=0,
    complete=True,
    stopped=None,
    nodes=0,
    nodes_by_depth=(),
    dead_ends=0,
    full_boards=0,
    seconds=0.0,
)
"""The result for a puzzle that is unsolvable on its face."""


class UnprintableError(InputError):
    """Some puzzles cannot be read, or lack the solution that was to be printed. The message has a line for each."""

    statuses: list[str]  # Each is invalid, unsolvable or stopped.


def status_of(result: Result) -> Status:
    if result.stopped:
        return "stopped"
    if result.solutions == 1:
        return "unique" if result.complete else "solved"
    return "multiple" if result.solutions else "unsolvable"


class Value:
    """The base of a dataclass with `repr=False`, whose `repr` then leaves out the fields that are None."""

    def __repr__(self) -> str:
        shown = (each.name for each in dataclasses.fields(self) if each.repr)  # type: ignore[arg-type]
        listed = (f"{name}={getattr(self, name)!r}" for name in shown if getattr(self, name) is not None)
        return f"{type(self).__name__}({', '.join(listed)})"


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(Value):
    """The outcome of one search. Each puzzle has a subclass, which says what a solution is."""

    status: Status
    """`solved` means that no second solution was sought."""
    solution: Any
    """The first solution found, or None."""
    solutions: int
    """How many were found."""
    complete: bool
    """Whether that is all of them."""
    nodes: int
    order: str
    """The search order that was used."""
    stopped: Reason | None = None
    """Why the search gave up, if it did."""
    # These four are None unless `stats` was asked for.
    nodes_by_depth: tuple[int, ...] | None = None
    dead_ends: int | None = None
    seconds: float | None = field(default=None, compare=False)
    nodes_per_second: int | None = field(default=None, compare=False)
    # These two are None also if the search did not learn.
    conflicts: int | None = None
    restarts: int | None = None

    @classmethod
    def of(cls, result: Result, stats: bool = False, **fields: Any) -> Self:
        """From the result of a search, and the fields that it does not give: `solution`, `order` and a subclass's."""
        if stats:
            rate = round(result.nodes / result.seconds) if result.seconds else 0
            fields |= {"nodes_by_depth": result.nodes_by_depth, "dead_ends": result.dead_ends}
            fields |= {"seconds": round(result.seconds, 6), "nodes_per_second": rate}
            fields |= {"conflicts": result.conflicts, "restarts": result.restarts} if result.conflicts else {}
        return cls(
            status=status_of(result),
            solutions=result.solutions,
            complete=result.complete,
            nodes=result.nodes,
            stopped=result.stopped,
            **fields,
        )

    def record(self) -> dict[str, Any]:
        """What `--format json` prints."""
        keys = ["status", "solution", "solutions", "complete", "nodes", "order"]
        if self.seconds is not None:
            keys += "nodes_by_depth", "dead_ends", "seconds", "nodes_per_second"
        if self.conflicts is not None:
            keys += "conflicts", "restarts"
        return {key: getattr(self, key) for key in keys}

    def verdict(self, exhaustive: bool = False) -> str:
        """A sentence on how many solutions there are. `exhaustive` says that all of them were asked for."""
        found = counted(self.solutions, "solution")
        if self.stopped:
            return f"{STOPPED[self.stopped]}, with {found} found so far."
        if self.complete:
            return {0: "No solution.", 1: "Unique solution."}.get(self.solutions, f"{found}.")
        if exhaustive:
            return f"At least {found}: the search ended at --limit."
        if self.solutions == 1:
            return "Solved; no second solution was sought."
        return f"Multiple solutions: this is one of at least {self.solutions:,}."
