"""The options and the output of every frontend's `compare`."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from backtrack.cli import interrupt, output
from backtrack.cli.options import (
    Options,
    bundle,
    format_option,
    number_option,
    output_option,
    shared_options,
    timeout_option,
)
from backtrack.cli.progress import Bar
from backtrack.limits import BASELINE_ROUNDS, NODE_BUDGET, SECONDS_BUDGET
from backtrack.wording import counted

if TYPE_CHECKING:
    from backtrack.frontend.tournament import Tournament


@dataclass(frozen=True)
class Extras:
    """The options that only `compare` has."""

    plot: str | None
    tree: str | None
    tree_depth: int | None
    baseline: bool
    rounds: int

    def __post_init__(self) -> None:
        from backtrack.analysis.plot import check_plot

        if self.tree_depth and not self.tree:
            raise click.UsageError("--tree-depth goes with --tree.")
        for flag, path in ("--plot", self.plot), ("--tree", self.tree):
            try:
                if path:
                    check_plot(path)
            except ValueError as error:
                raise click.BadParameter(f"{error}.", param_hint=flag) from None


def compare_options(command: Callable[..., None]) -> Any:
    """The command gets them as `options` and `extras`."""
    extras = {
        "plot": output_option("--plot", help="Draw nodes by depth, as .pdf, .png or .svg."),
        "tree": output_option("--tree", help="Draw the top of the first two orders' trees, in the same formats."),
        "tree_depth": number_option("--tree-depth", 1, "How many levels; by default, as many as are easy to see."),
        "baseline": click.option("--baseline", is_flag=True, help="Also try mutating random full boards."),
        "rounds": number_option("--rounds", 0, "The baseline's rounds.", default=BASELINE_ROUNDS),
    }
    return shared_options(
        "first",
        "count",
        "limit",
        "stats",
        "html_events",
        seed=number_option("--seed", None, "Fix any randomness.", default=0),
        max_nodes=number_option("--max-nodes", 0, "Stop an order past N nodes on a puzzle.", default=NODE_BUDGET),
        timeout=timeout_option("Stop an order past this on a puzzle.", default=SECONDS_BUDGET),
        html=output_option("--html", help="Write a page on which the orders race."),
        format=format_option("auto, grid and line are the table.", "csv"),
    )(bundle(Extras, "extras", extras)(command))


def run_compare(
    compare: "Callable[..., Tournament]", puzzles: int, left_out: list[str], options: Options, extras: Extras
) -> None:
    """Call a library's `compare` with the shared keywords, print what it found, and exit.

    `left_out` has the status of each puzzle that could not take part.
    """
    with Bar(puzzles) as bar:
        tournament = compare(
            **options.budget,
            **vars(extras),
            limit=options.limits.solutions,
            seed=options.seed,
            html=options.html,
            html_events=options.html_events,
            progress=lambda done: bar.update(done, counted(done, "puzzle")),
        )
    if tournament.statuses:
        output.write(as_text(tournament, options))
    if interrupt.requested.is_set():
        output.notice(f"Interrupted after {counted(len(tournament.statuses), 'puzzle')}.")
    disagree = tournament.agree is False
    interrupt.exit_with(output.DISAGREEMENT if disagree else output.exit_status([*left_out, *tournament.statuses]))


def as_text(tournament: "Tournament", options: Options) -> str:
    from backtrack.analysis.records import name_of

    if options.format == "json":
        return "".join(map(output.json_line, tournament.records))
    if options.format == "csv":
        return as_csv(tournament.records)
    text = str(tournament)
    if "multiple" in tournament.statuses and not options.exhaustive:
        text += "A search ends at its second solution; --count compares whole trees.\n"
    for record in tournament.records:
        if options.stats and "nodes_by_depth" in record:
            by_depth = " ".join(map(str, record["nodes_by_depth"])) or "none"
            text += f"Nodes by depth for {name_of(record['order'], record.get('symmetry'))}: {by_depth}\n"
    return text


def as_csv(records: list[dict[str, Any]]) -> str:
    import csv

    page = io.StringIO()
    writer = csv.DictWriter(page, list({key: None for record in records for key in record}), lineterminator="\n")
    writer.writeheader()
    for record in records:
        writer.writerow(record | {"nodes_by_depth": " ".join(map(str, record.get("nodes_by_depth", ())))})
    return page.getvalue()
