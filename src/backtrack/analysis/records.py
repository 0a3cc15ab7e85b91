"""What each order of a comparison did, as the records that its table, its plot and its JSON show."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from backtrack.analysis.baseline import Outcome
from backtrack.analysis.estimator import Estimate
from backtrack.result import Result


def name_of(order: str, symmetry: bool | None) -> str:
    return f"{order}, no symmetry breaking" if symmetry is False else order


@dataclass
class Row:
    """What one order did on each puzzle."""

    order: str
    symmetry: bool | None
    results: list[Result] = field(default_factory=list)
    estimates: list[Estimate | None] = field(default_factory=list)  # for the searches that were stopped

    def total(self, name: str) -> Any:
        return sum(getattr(result, name) for result in self.results)

    def full_tree(self) -> dict[str, int] | None:
        """The nodes that it would have taken without being stopped, give or take two standard errors."""
        stopped = [result for result in self.results if result.stopped]
        estimates = [each for each in self.estimates if each and math.isfinite(each.error)]
        if not stopped or len(estimates) < len(stopped):
            return None
        seen = self.total("nodes")
        nodes = seen + sum(max(0, guess.nodes - part.nodes) for guess, part in zip(estimates, stopped, strict=True))
        margin = 2 * math.hypot(*(guess.error for guess in estimates))
        return {"estimate": round(nodes), "low": round(max(seen, nodes - margin)), "high": round(nodes + margin)}


def records_of(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """Ratios are to the best of the orders that were never stopped, if there are any."""
    finished = [row for row in rows if not row.estimates] or rows
    fewest = max(1, min((row.total("nodes") for row in finished), default=1))
    fastest = max(1e-9, min((row.total("seconds") for row in finished), default=1))
    return [_record(row, fewest, fastest) for row in rows]


def _record(row: Row, fewest: int, fastest: float) -> dict[str, Any]:
    nodes, seconds, tree = [result.nodes for result in row.results], row.total("seconds"), row.full_tree() or {}
    by_depth = zip_longest(*(result.nodes_by_depth for result in row.results), fillvalue=0)
    return {
        "order": row.order,
        **({} if row.symmetry is None else {"symmetry": row.symmetry}),
        "puzzles": len(nodes),
        "stopped": len(row.estimates),
        "solutions": row.total("solutions"),
        "nodes": sum(nodes),
        "median_nodes": statistics.median(nodes),
        "worst_nodes": max(nodes),
        "dead_ends": row.total("dead_ends"),
        "seconds": round(seconds, 7),
        "nodes_per_second": round(sum(nodes) / seconds) if seconds else 0,
        "node_ratio": round(max(1, sum(nodes)) / fewest, 3),
        "time_ratio": round(seconds / fastest, 3),
        "estimate": tree.get("estimate"),
        "estimate_low": tree.get("low"),
        "estimate_high": tree.get("high"),
        "nodes_by_depth": list(map(sum, by_depth)),
    }


def baseline_record(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    totals = Outcome(*map(sum, zip(*outcomes, strict=True)))
    solved = sum(outcome.score == outcome.perfect for outcome in outcomes)
    record = {"order": "baseline", "puzzles": len(outcomes), "solved": solved}
    return record | totals._replace(seconds=round(totals.seconds, 6))._asdict()
