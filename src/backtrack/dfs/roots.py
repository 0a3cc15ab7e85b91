"""What is left of a search whose state is small: the state at the root of each subtree, in place of its moves."""

from dataclasses import dataclass

# The columns of a row. UNCOUNTED is 1 if the root is not yet among the nodes that were counted.
ROOT_DEPTH, UNCOUNTED, STATE = range(3)


@dataclass(frozen=True)
class Roots:
    """Subtrees of a binary tree, deepest first, with the methods of `Subtrees`. With no rows, it is the whole tree."""

    rows: tuple[tuple[int, ...], ...] = ()

    def __len__(self) -> int:
        return len(self.rows) or 1

    def share(self) -> float:
        """The part of the whole tree that they are, if every fork halved it."""
        return sum(0.5 ** row[ROOT_DEPTH] for row in self.rows) if self.rows else 1.0

    def last_share(self) -> float:
        return 0.5 ** self.rows[-1][ROOT_DEPTH]

    def cut(self, count: int) -> "tuple[Roots, Roots]":
        """Split these into the first `count` subtrees and the rest. Each side must have one."""
        return Roots(self.rows[:count]), Roots(self.rows[count:])
