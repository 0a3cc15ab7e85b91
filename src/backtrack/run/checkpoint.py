"""The state of a search on disk. `docs/appendix-formats.md` has the format, which every later release must read."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from backtrack.engine.dfs.subtrees import Subtrees
from backtrack.engine.lockstep.problem import Roots
from backtrack.engine.protocol import Pending, Totals
from backtrack.errors import CheckpointError
from backtrack.run.identity import Identity, digest
from backtrack.support.files import FilePath, save
from backtrack.wording import quoted

FORMAT = "backtrack checkpoint"
VERSION = 4  # each earlier one has some of the keys of this one, with the same meanings


class Best(NamedTuple):
    """What a minimisation adds to its state, in which `first` is the path to the best solution so far."""

    cost: float | None
    ahead: int  # how many of the pending entries come before that solution, so that one as good would replace it


class State(NamedTuple):
    totals: Totals  # of all that is not pending
    seconds: float
    listed: int  # how many of the solutions were handed out
    first: tuple[int, ...] | None  # the path to the first
    pending: list[Pending]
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

    def write(self, state: State) -> None:
        body = {"format": FORMAT, "version": VERSION, "search": self.identity.facts} | state._asdict()
        body |= {"totals": state.totals._asdict(), "pending": list(map(vars, state.pending))}
        body |= {"best": state.best and state.best._asdict()}
        save(self.path, json.dumps(body | {"sha256": digest(body)}) + "\n")

    def read(self) -> State | None:
        """None if there is no such file yet."""
        if self.afresh:
            return None
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            raise self.refusal("is a folder, a device or a pipe, and a checkpoint has to be read back")
        try:
            body = json.loads(Path(self.path).read_bytes())
            if body["format"] != FORMAT:
                raise ValueError
            if body["version"] not in range(1, VERSION + 1):
                raise self.refusal(f"has version {quoted(body['version'])}, and this release reads up to {VERSION}")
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
    pending: list[Pending] = [
        Roots(tuple(map(tuple, each["rows"])))
        if "rows" in each
        else Subtrees(tuple(each["path"]), tuple(map(tuple, each["untried"])), tuple(each["widths"]))
        for each in body["pending"]
    ]
    first = None if body["first"] is None else tuple(body["first"])
    best = Best(**body["best"]) if body.get("best") else None
    return State(totals, body["seconds"], body["listed"], first, pending, best)
