"""A comparison as a table, for the terminal and for a notebook."""

import io
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from backtrack.analysis.records import name_of
from backtrack.draw.pages import render_template
from backtrack.wording import counted, printable

LONGEST_NAME = 30


def large(number: int) -> str:
    """In full, if that can be taken in."""
    return f"{number:,}" if number < 10**15 else f"{Decimal(number):.1e}".replace("e+", "e")


def rough(number: int) -> str:
    return large(round(number, 3 - len(str(number))))


def duration(seconds: float) -> str:
    return f"{seconds:,.2f} s" if seconds >= 1 else f"{seconds * 1e3:.{3 if seconds < 0.01 else 1}f} ms"


def ratio(value: float) -> str:
    return f"{value:,.{int(value < 100)}f}x"


def cells(record: dict[str, Any]) -> dict[str, str]:
    order, several, more = printable(record["order"]), record["puzzles"] > 1, "+" if record["stopped"] else ""
    row = {"order": order if len(order) <= LONGEST_NAME else order[: LONGEST_NAME - 3] + "..."}
    if "symmetry" in record:
        row["symmetry\nbreaking"] = "on" if record["symmetry"] else "off"
    row["total\nnodes" if several else "nodes"] = f"{record['nodes']:,}{more}"
    if several:
        row |= {"median": f"{record['median_nodes']:,.0f}", "worst": f"{record['worst_nodes']:,}{more}"}
    return row | {
        "dead\nends": f"{record['dead_ends']:,}",
        "time": duration(record["seconds"]) + more,
        "nodes a\nsecond": f"{record['nodes_per_second'] / 1e6:,.2f}M",
        "nodes\n/ best": ratio(record["node_ratio"]) + more,
        "time\n/ best": ratio(record["time_ratio"]) + more,
        "": (f"{record['stopped']:,} stopped" if several else "stopped") if more else "",
    }


def _stop_note(record: dict[str, Any]) -> str:
    name = printable(name_of(record["order"], record.get("symmetry")))
    if record["estimate"] is None:
        return f"{name} was stopped, and has no estimate.\n"
    middle, low, high = (rough(record[key]) for key in ("estimate", "estimate_low", "estimate_high"))
    trees = "trees have" if record["puzzles"] > 1 else "tree has"
    return f"{name} was stopped. Its full {trees} about {middle} nodes ({low} to {high}).\n"


def stop_notes(records: Sequence[dict[str, Any]]) -> str:
    return "".join(_stop_note(record) for record in records if record["stopped"])


def baseline_text(record: dict[str, Any], unit: str) -> str:
    if record["puzzles"] > 1:
        solved = f"solved {record['solved']:,} of {record['puzzles']:,}"
    else:
        solved = "solved it" if record["solved"] else "did not solve it"
    return (
        f"Baseline, mutating random boards: {solved}; best score {record['score']:,} of {record['perfect']:,} "
        f"{unit}, after {record['boards']:,} boards in {counted(record['rounds'], 'round')} "
        f"and {duration(record['seconds'])}.\n"
    )


def table(records: Sequence[dict[str, Any]]) -> str:
    rows, page = [cells(record) for record in records], io.StringIO()
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for heading in rows[0]:
        drawn.add_column(heading, justify="left" if heading in ("order", "symmetry\nbreaking", "") else "right")
    for row in rows:
        drawn.add_row(*map(Text, row.values()))
    Console(file=page, width=400, color_system=None, legacy_windows=False, force_jupyter=False).print(drawn)
    lines = "".join(line.rstrip() + "\n" for line in page.getvalue().splitlines())
    return f"{lines}\n{stop_notes(records)}".rstrip() + "\n"


def html_table(records: Sequence[dict[str, Any]], before: str, after: str) -> str:
    return render_template(
        "backtrack.analysis/table.html",
        rows=list(map(cells, records)),
        before=before,
        after=stop_notes(records) + after,
    )
