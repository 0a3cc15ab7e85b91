"""A page as numbered lines of text, with each row of a table as a line of CSV."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from backtrack import InputError
from backtrack.support.json_text import MOST_NESTING
from backtrack.support.tables import as_csv

HIDDEN = {"script", "style", "title", "template", "select"}
BLOCKS = {"p", "div", "pre", "textarea", "li", "h1", "h2", "h3", "h4", "h5", "h6", "caption", "table"}


@dataclass
class Cell:
    texts: list[str] = field(default_factory=list)
    tables: list["Table"] = field(default_factory=list)


Table = list[tuple[int, list[Cell]]]  # each row, after its line


def lines_of(html: str) -> list[tuple[int, str]]:
    page = _Page()
    page.feed(html + "</table>" * MOST_NESTING)
    page.close()
    page.end_line()
    return page.lines


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, str]] = []
        self._texts: list[str] = []  # of the line so far, outside any cell
        self._tables: list[Table] = []  # those that are open, the innermost last
        self._in_cell = self._hidden = self._in_title = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        line, attributes = self.getpos()[0], dict(attrs)
        self._hidden, self._in_title = self._hidden or tag in HIDDEN, tag == "title"
        if tag == "table" or (tag == "tr" and not self._tables):
            if len(self._tables) == MOST_NESTING:
                raise InputError(f"it is nested deeper than the limit of {MOST_NESTING}", line)
            self._tables.append([])
            self._in_cell = False
        if self._tables and (tag == "tr" or (tag in ("td", "th") and not self._tables[-1])):
            self._tables[-1].append((line, []))
            self._in_cell = False
        if self._tables and tag in ("td", "th"):
            self._tables[-1][-1][1].append(Cell())
            self._in_cell = True
        elif tag == "input" and attributes.get("type", "text") in ("text", "number", "tel"):
            self.handle_data(attributes.get("value") or "")
        elif tag == "img" and self._in_cell:
            self.handle_data(attributes.get("alt") or "")
        elif tag == "br" or tag in BLOCKS:
            self._break()

    def handle_endtag(self, tag: str) -> None:
        self._hidden, self._in_title = self._hidden and tag not in HIDDEN, False
        if tag == "table" and self._tables:
            table = [row for row in self._tables.pop() if row[1]]
            self._in_cell = bool(self._tables and self._tables[-1] and self._tables[-1][-1][1])
            if self._in_cell:
                self._cell().tables.append(table)
            else:
                self.end_line()
                self._write(table)
        elif tag in BLOCKS:
            self._break()

    def handle_data(self, data: str) -> None:
        if self._in_title:  # as a comment, it is still looked at for the name of a variant
            self.lines.append((self.getpos()[0], " ".join(["#", *data.split()])))
        elif self._in_cell and not self._hidden:
            self._cell().texts.append(data)
        elif not self._hidden:
            first, *others = data.split("\n")
            self._texts.append(first)
            for below, text in enumerate(others):
                self.end_line(below)
                self._texts.append(text)

    def end_line(self, below: int = 0) -> None:
        if text := "".join(self._texts):
            self.lines.append((self.getpos()[0] + below, text))
        self._texts = []

    def _cell(self) -> Cell:
        return self._tables[-1][-1][1][-1]

    def _break(self) -> None:
        if self._in_cell:
            self._cell().texts.append("\n")
        else:
            self.end_line()

    def _write(self, table: Table) -> None:
        for line, cells in _boxes_joined(table):
            texts = ["".join(cell.texts).strip() for cell in cells]
            if len(cells) < 4 and any("\n" in text for text in texts):  # it lays out the page
                self.lines += [(line, text) for text in texts]
            else:
                self.lines.append((line, as_csv([["".join(text.split("\n")) for text in texts]]).rstrip("\n")))
            for inner in (inner for cell in cells for inner in cell.tables):
                self._write(inner)
        self.lines.append((self.getpos()[0], "\n"))  # two blank lines, since one may be a stray one


def _boxes_joined(table: Table) -> Table:
    """A table that has a table for each box, as one table of cells. Any other table is left as it is."""
    boxes = [cell.tables for _, cells in table for cell in cells]
    if len(boxes) < 4 or any(len(box) != 1 or len(box[0]) != len(table[0][1]) for box in boxes):
        return table
    bands = (zip(*(cell.tables[0] for cell in cells), strict=True) for _, cells in table)
    return [(parts[0][0], [cell for _, cells in parts for cell in cells]) for band in bands for parts in band]
