"""The top levels of a search tree: finding them, and drawing several side by side."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from backtrack.analysis.events import CHECK, Event, Scene, Watched, WatchedTask
from backtrack.analysis.plot import as_bytes, plain_text
from backtrack.errors import InputError
from backtrack.limits import Limits
from backtrack.problem import Problem
from backtrack.run.walk import Walk
from backtrack.wording import counted

MOST_NODES, MOST_LEVELS = 5000, 30  # in the picture of one tree
USUAL_NODES, USUAL_LEVELS = 2000, 8
COLOURS = {"goes on": "#0072b2", "dead end": "#d55e00", "solution": "#009e73"}
MARKERS = {"goes on": "o", "dead end": "x", "solution": "*"}


class Node(NamedTuple):
    depth: int
    parent: int  # Nodes are numbered in the order of the search. The root is 0, and is its own parent.
    fate: str  # One of `COLOURS`.


class _TooLargeError(Exception):
    """Ends a search that has more nodes than can be drawn."""


class _Top(Watched):
    """Hooks that refuse every move below some level, and note each node down to there."""

    def __init__(self, problem: Any, levels: int, most: int, nodes: list[Node]) -> None:
        super().__init__(problem, Scene(), self._note)
        self.levels, self.most = levels, most
        self.nodes, self.open = nodes, [0]

    def check(self, depth: int, move: int) -> bool:
        if fits := bool(self.call(CHECK, depth, move)):
            self._set_fate("goes on")
        return fits and depth < self.levels

    def _note(self, event: Event, _: object) -> None:
        if event.kind == "place":
            if len(self.nodes) > self.most:
                raise _TooLargeError
            self.nodes.append(Node(len(self.open), self.open[-1], "dead end"))
            self.open.append(len(self.nodes) - 1)
        elif event.kind == "undo":
            self.open.pop()
        elif event.kind == "solution":
            self._set_fate("solution")

    def _set_fate(self, fate: str) -> None:
        self.nodes[self.open[-1]] = self.nodes[self.open[-1]]._replace(fate=fate)


def top_of(problem: Problem, levels: int, most: int = MOST_NODES) -> list[Node] | None:
    """Every node down to that depth, or None if there are more than `most`."""
    nodes = [Node(0, 0, "dead end")]
    try:
        Walk(WatchedTask(problem, new_watched=lambda copy: _Top(copy, levels, most, nodes)), Limits()).count()
    except _TooLargeError:
        return None
    return nodes


def tops_of(problems: Mapping[str, Problem], levels: int | None) -> dict[str, list[Node]]:
    """The same levels of each tree. By default, as many as can be taken in at a glance."""
    if levels is not None and not 1 <= levels <= MOST_LEVELS:
        raise InputError(f"a picture of a tree has from 1 to {MOST_LEVELS} levels")
    found: dict[str, list[Node]] = {}
    for depth in range(1, (levels or USUAL_LEVELS) + 1):
        most = MOST_NODES if levels or depth == 1 else USUAL_NODES
        tops = {name: top for name, problem in problems.items() if (top := top_of(problem, depth, most))}
        if len(tops) == len(problems):
            found = tops
        elif found and not levels:
            break
        else:
            raise InputError(f"a tree has over {MOST_NODES:,} nodes by depth {depth}, which is too many to draw")
    return found


def tree_picture(trees: Mapping[str, Sequence[Node]], kind: str) -> bytes:
    """The trees share a scale, so a smaller one looks smaller."""
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

    places = {name: _places(nodes) for name, nodes in trees.items()}
    widest = max(max(each) + 1 for each in places.values())
    levels = max(1, *(node.depth for nodes in trees.values() for node in nodes))
    figure = Figure(figsize=(11, max(4.8, 0.45 * levels)), layout="constrained")
    panels = figure.subplots(1, len(trees), sharey=True, squeeze=False)[0]
    for axes, (name, nodes) in zip(panels, trees.items(), strict=True):
        _draw(axes, nodes, places[name], widest)
        axes.set_title(f"{plain_text(name)}: {counted(len(nodes) - 1, 'node')} to depth {levels}", fontsize="medium")
    panels[0].set(ylabel="depth", yticks=range(levels + 1), ylim=(levels + 0.3, -0.3))
    keys = [Line2D([], [], color=COLOURS[fate], marker=MARKERS[fate], linestyle="", label=fate) for fate in COLOURS]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    return as_bytes(figure, kind)


def _places(nodes: Sequence[Node]) -> list[float]:
    """How far across each node is. The leaves are one apart, and a node is above the middle of its own."""
    parents = {node.parent for node in nodes[1:]}
    first, leaves = [], 0
    for number in range(len(nodes)):
        first.append(leaves)
        leaves += number not in parents
    last = first.copy()
    for number in reversed(range(1, len(nodes))):
        last[nodes[number].parent] = max(last[nodes[number].parent], last[number])
    return [(one + other) / 2 for one, other in zip(first, last, strict=True)]


def _draw(axes: Any, nodes: Sequence[Node], places: Sequence[float], widest: float) -> None:
    from matplotlib.collections import LineCollection

    points = [(x, node.depth) for x, node in zip(places, nodes, strict=True)]
    branches = [(points[node.parent], point) for point, node in zip(points[1:], nodes[1:], strict=True)]
    colours = ["#999999" if node.fate == "goes on" else COLOURS[node.fate] for node in nodes[1:]]
    axes.add_collection(LineCollection(branches, colors=colours, linewidths=min(1, max(0.25, 60 / widest))))
    for fate, colour in COLOURS.items():
        if chosen := [point for point, node in zip(points, nodes, strict=True) if node.fate == fate]:
            size = 10 if fate == "solution" else min(6, max(1.5, 250 / widest)) * (1.6 if fate == "dead end" else 1)
            axes.plot(*zip(*chosen, strict=True), MARKERS[fate], color=colour, markersize=size, markeredgewidth=0.7)
    for depth in range(1, max(node.depth for node in nodes) + 1):
        fates = [node.fate for node in nodes if node.depth == depth]
        words = f"{counted(len(fates), 'node')}\n{counted(fates.count('dead end'), 'dead end')}"
        axes.text(max(places) + 0.04 * widest, depth, words, va="center", fontsize="small")
    axes.set(xticks=[], xlim=(places[0] - 0.54 * widest, places[0] + 0.54 * widest), frame_on=False)
    axes.tick_params(length=0)
