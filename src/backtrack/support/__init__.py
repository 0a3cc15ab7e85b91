"""What any program needs: text, files, threads and random numbers. It knows no search."""

from typing import TYPE_CHECKING

from backtrack.lazy import exporter

if TYPE_CHECKING:
    from backtrack.support.files import FilePath, keep_apart, save
    from backtrack.support.json_text import MOST_NESTING, Items, JsonSyntaxError, Text, parse_json
    from backtrack.support.orders import Order, order_name, parse_order
    from backtrack.support.rng import below, new_rng, shuffle
    from backtrack.support.spreadsheet import Sheet, as_csv
    from backtrack.support.text import PIECE_BYTES, name_of, read_pieces, whole_lines, whole_text
    from backtrack.support.threads import in_order, thread_count
else:
    __getattr__ = exporter(
        __name__,
        {
            "files": "FilePath keep_apart save",
            "json_text": "MOST_NESTING Items JsonSyntaxError Text parse_json",
            "orders": "Order order_name parse_order",
            "rng": "below new_rng shuffle",
            "spreadsheet": "Sheet as_csv",
            "text": "PIECE_BYTES name_of read_pieces whole_lines whole_text",
            "threads": "in_order thread_count",
        },
    )

__all__ = [
    "MOST_NESTING",
    "PIECE_BYTES",
    "FilePath",
    "Items",
    "JsonSyntaxError",
    "Order",
    "Sheet",
    "Text",
    "as_csv",
    "below",
    "in_order",
    "keep_apart",
    "name_of",
    "new_rng",
    "order_name",
    "parse_json",
    "parse_order",
    "read_pieces",
    "save",
    "shuffle",
    "thread_count",
    "whole_lines",
    "whole_text",
]
