"""The options and the output of every frontend's `compare`."""

import csv
import io
from collections.abc import Callable
from typing import Any

import click

from backtrack.analysis.plot import check_plot
from backtrack.analysis.records import name_of
from backtrack.cli import interrupt, output
from backtrack.cli.options import OPTIONS, Group, Options, format_option, shared
from backtrack.cli.progress import Bar
from backtrack.comparison import Comparison, Extras
from backtrack.limits import NODE_BUDGET, SECONDS_BUDGET
from backtrack.support.options import table_of
from backtrack.wording import counted


def checked_extras(**given: Any) -> dict[str, Any]:
    if "tree_depth" in given and "tree" not in given:
        raise click.UsageError("--tree-depth goes with --tree.")
    for name in "plot", "tree":
        try:
            if name in given:
                check_plot(given[name])
        except ValueError as error:
            raise click.BadParameter(f"{error}.", param_hint=f"--{name}") from None
    return given


COMPARE = {
    "options": shared(
        "first count limit seed max_nodes timeout stats html html_events format",
        seed=OPTIONS["seed"]._replace(default=0),
        max_nodes=OPTIONS["max_nodes"]._replace(help="Stop an order past N nodes on a puzzle.", default=NODE_BUDGET),
        timeout=OPTIONS["timeout"]._replace(help="Stop an order past this on a puzzle.", default=SECONDS_BUDGET),
        html="Write a page on which the orders race.",
        format=format_option("auto, grid and line are the table.", "csv"),
    ),
    "extras": Group(checked_extras, table_of(Extras)),
}


def run_compare(
    compare: Callable[..., Comparison], puzzles: list[Any], left_out: list[str], options: Options, **keywords: Any
) -> int:
    """Call a library's `compare`, and print what it found. `left_out` has the status of each refused puzzle."""
    with Bar(len(puzzles)) as bar:
        comparison = compare(
            *puzzles,
            **keywords,
            **options.budget,
            limit=options.limit,
            seed=options.seed,
            html=options.html,
            html_events=options.html_events,
            progress=lambda done: bar.update(done, counted(done, "puzzle")),
        )
    if comparison.statuses:
        output.write(as_text(comparison, options))
    if interrupt.requested.is_set():
        output.notice(f"Interrupted after {counted(len(comparison.statuses), 'puzzle')}.")
    disagree = comparison.agree is False
    return output.DISAGREEMENT if disagree else output.exit_status([*left_out, *comparison.statuses])


def as_text(comparison: Comparison, options: Options) -> str:
    if options.format == "json":
        return "".join(map(output.json_line, comparison.records))
    if options.format == "csv":
        return as_csv(comparison.records)
    text = str(comparison)
    if "multiple" in comparison.statuses and not options.exhaustive:
        text += "A search ends at its second solution; --count compares whole trees.\n"
    for record in comparison.records:
        if options.stats and "nodes_by_depth" in record:
            by_depth = " ".join(map(str, record["nodes_by_depth"])) or "none"
            text += f"Nodes by depth for {name_of(record['order'], record.get('symmetry'))}: {by_depth}\n"
    return text


def as_csv(records: list[dict[str, Any]]) -> str:
    page = io.StringIO()
    writer = csv.DictWriter(page, list({key: None for record in records for key in record}), lineterminator="\n")
    writer.writeheader()
    for record in records:
        writer.writerow(record | {"nodes_by_depth": " ".join(map(str, record.get("nodes_by_depth", ())))})
    return page.getvalue()
