"""The state of a search on disk. `docs/long-searches.md` describes the format, which every later release must read."""

import json
import os
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from backtrack.dfs.roots import Roots
from backtrack.dfs.subtrees import Subtrees
from backtrack.errors import CheckpointError
from backtrack.parallel.identity import Identity, digest
from backtrack.support.files import FilePath, save
from backtrack.wording import quoted

FORMAT = "backtrack checkpoint"
VERSIONS = 1, 2, 3  # a file has the lowest that can hold its search, so that older releases resume what they can


class Totals(NamedTuple):
    solutions: int = 0
    full_boards: int = 0
    dead_ends: int = 0
    nodes_by_depth: tuple[int, ...] = ()

    def plus(self, other: Any) -> "Totals":
        return Totals(
            self.solutions + other.solutions,
            self.full_boards + other.full_boards,
            self.dead_ends + other.dead_ends,
            tuple(map(sum, zip_longest(self.nodes_by_depth, other.nodes_by_depth, fillvalue=0))),
        )


class Best(NamedTuple):
    """What a minimisation adds to its state, in which `first` is the path to the best solution so far."""

    cost: float | None
    ahead: int  # how many of the pending entries come before that solution, so that one as good would replace it


class State(NamedTuple):
    totals: Totals  # of all that is not pending
    seconds: float
    listed: int  # how many of the solutions were handed out
    first: tuple[int, ...] | None  # the path to the first
    pending: list[Subtrees | Roots]
    best: Best | None = None


@dataclass(frozen=True)
class Checkpoint:
    path: FilePath
    identity: Identity
    afresh: bool = False  # the file is written over, whatever it holds

    def refusal(self, cause: str) -> CheckpointError:
        return CheckpointError(f"{quoted(os.fspath(self.path), 200)} {cause}; it is left as it was")

    def is_resumable(self) -> bool:
        """Whether there is such a file, and it is of this search."""
        try:
            return self.read() is not None
        except CheckpointError:
            return False

    def write(self, state: State, version: int) -> None:
        body = {"format": FORMAT, "version": version, "search": self.identity.facts} | state._asdict()
        body |= {"totals": state.totals._asdict(), "pending": list(map(vars, state.pending))}
        del body["best"]
        if state.best:
            body["best"] = state.best._asdict()
        save(self.path, json.dumps(body | {"sha256": digest(body)}) + "\n")

    def read(self) -> State | None:
        """None if there is no such file yet."""
        if self.afresh:
            return None
        try:
            body = json.loads(Path(self.path).read_bytes())
            if body["format"] != FORMAT:
                raise ValueError
            if body["version"] not in VERSIONS:
                latest = VERSIONS[-1]
                raise self.refusal(f"has version {quoted(body['version'])}, and this release reads up to {latest}")
            if body.pop("sha256") != digest(body):
                raise ValueError
            if difference := self.identity.difference(body["search"]):
                raise self.refusal(f"is from a search with {difference}")
            return _state(body)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise self.refusal(f"cannot be read: {error.strerror}") from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self.refusal("is damaged, or is not a checkpoint") from None


def _state(body: dict[str, Any]) -> State:
    totals = Totals(**body["totals"] | {"nodes_by_depth": tuple(body["totals"]["nodes_by_depth"])})
    pending = [
        Roots(tuple(map(tuple, each["rows"])))
        if body["version"] == 3
        else Subtrees(tuple(each["path"]), tuple(map(tuple, each["untried"])), tuple(each["widths"]))
        for each in body["pending"]
    ]
    first = None if body["first"] is None else tuple(body["first"])
    best = Best(**body["best"]) if body["version"] == 2 else None
    return State(totals, body["seconds"], body["listed"], first, pending, best)
