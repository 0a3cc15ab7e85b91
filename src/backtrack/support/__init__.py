"""What any program needs: text, tables, files, threads and random numbers. It knows no search."""

from typing import TYPE_CHECKING

from backtrack.lazy import exporter

if TYPE_CHECKING:
    from backtrack.support.files import FilePath, keep_apart, save
    from backtrack.support.json_text import MOST_NESTING, Items, JsonSyntaxError, Text, parse_json
    from backtrack.support.orders import Order, order_name, parse_order
    from backtrack.support.rng import below, new_rng, shuffle
    from backtrack.support.tables import DELIMITERS, Row, Sheet, as_csv, delimiter_of, row_of, split_cells, table_rows
    from backtrack.support.text import PIECE_BYTES, check_utf8, is_utf8, name_of, read_pieces, whole_lines, whole_text
    from backtrack.support.threads import in_order, thread_count
else:
    __getattr__ = exporter(
        __name__,
        {
            "files": "FilePath keep_apart save",
            "json_text": "MOST_NESTING Items JsonSyntaxError Text parse_json",
            "orders": "Order order_name parse_order",
            "rng": "below new_rng shuffle",
            "tables": "DELIMITERS Row Sheet as_csv delimiter_of row_of split_cells table_rows",
            "text": "PIECE_BYTES check_utf8 is_utf8 name_of read_pieces whole_lines whole_text",
            "threads": "in_order thread_count",
        },
    )

__all__ = [
    "DELIMITERS",
    "MOST_NESTING",
    "PIECE_BYTES",
    "FilePath",
    "Items",
    "JsonSyntaxError",
    "Order",
    "Row",
    "Sheet",
    "Text",
    "as_csv",
    "below",
    "check_utf8",
    "delimiter_of",
    "in_order",
    "is_utf8",
    "keep_apart",
    "name_of",
    "new_rng",
    "order_name",
    "parse_json",
    "parse_order",
    "read_pieces",
    "row_of",
    "save",
    "shuffle",
    "split_cells",
    "table_rows",
    "thread_count",
    "whole_lines",
    "whole_text",
]
