"""One depth-first search on one thread."""

from backtrack.dfs.driver import Stack
from backtrack.dfs.fields import read_only, working_copy
from backtrack.dfs.hooks import with_defaults
from backtrack.dfs.search import Walk
from backtrack.dfs.skipping import CANNOT_SKIP, ROOM, skippable

__all__ = ["CANNOT_SKIP", "ROOM", "Stack", "Walk", "read_only", "skippable", "with_defaults", "working_copy"]
