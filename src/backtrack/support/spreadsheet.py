"""Excel workbooks from users, as rows of text.

openpyxl reads the values. It builds whatever the file describes, however large, and gives a formula with no stored
value as an empty cell. So each XML part is first surveyed as a stream, which takes no memory.
"""

import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import IO, Any, NoReturn
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader

from backtrack.errors import InputError
from backtrack.support.tables import Sheet
from backtrack.wording import quoted

MOST_BYTES = 1 << 25
"""The limit on a workbook as a file, on its unpacked parts, and on the text of its cells."""
MOST_CELLS = 2_000_000
"""The limit on the cells of all its sheets, with the empty ones before and between the others."""
MOST_ROWS = 250_000
MOST_IN_ROW = 50_000
"""The limit on the XML elements of one row. Excel's widest row has 16,384 cells, of up to three elements each."""

# What each XML element counts as, and the limit on those in a workbook.
CELLS, FORMATTING = ("cells", MOST_CELLS), ("styles and other settings", 100_000)
COUNTED_AS = {"c": CELLS, "row": ("rows", MOST_ROWS), "si": ("different texts", MOST_ROWS)}
INSIDE_CELLS = {"f", "v", "is", "t"}


def read_sheets(blocks: Iterable[bytes]) -> list[Sheet]:
    """The visible sheets of an `.xlsx` file that hold anything. Each starts at A1, and its rows are equally long."""
    file = io.BytesIO()
    for block in blocks:
        file.write(block)
        _check_limit(file.tell(), "bytes", MOST_BYTES)
    try:
        archive = _Archive(file)
        reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        reader.archive = archive
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no values
            reader.read()
            return list(_sheets(reader.wb, archive))
    except Exception as error:  # openpyxl has no error class of its own, and wraps ours in a ValueError
        for cause in error, error.__cause__:
            if isinstance(cause, InputError):
                raise cause from None
        raise InputError("this archive is not a readable .xlsx workbook; unpack it, or save it as CSV") from None


def _check_limit(count: int, things: str, most: int) -> None:
    if count > most:
        raise InputError(f"it has more than the limit of {most:,} {things}; save it as CSV")


class _Survey:
    """One pass over an XML part. It adds to the workbook's counts, and finds cells whose values cannot be used."""

    def __init__(self, part: IO[bytes], counts: Counter[str]) -> None:
        self.counts = counts
        self.asks_for_calculation = False  # The program that wrote the workbook did not work out its formulas.
        self.first: dict[str, str] = {}  # The first cell with an "error", with "no value", and with a "placeholder".
        self._in_row = 0
        self._cell: dict[str, str] = {}  # The attributes of the current cell.
        self._texts: dict[str, str] = {}  # The start of the text of each element in it.
        self._tag = ""
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.ParseFile(part)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._tag = tag = name.rpartition(":")[2]
        self._in_row = 0 if tag in ("row", "si") else self._in_row + (tag == "c" or tag in INSIDE_CELLS)
        if self._in_row > MOST_IN_ROW:
            raise InputError("a row has more than Excel's limit of 16,384 cells; save it as CSV")
        if tag in INSIDE_CELLS:
            self._texts[tag] = ""
            return
        things, most = COUNTED_AS.get(tag, FORMATTING)
        self.counts[things] += 1
        _check_limit(self.counts[things], things, most)
        if tag == "c":
            self._cell, self._texts = attributes, {}
        elif tag == "calcPr":
            self.asks_for_calculation = attributes.get("fullCalcOnLoad") in ("1", "true")

    def _text(self, text: str) -> None:
        if self._tag == "v":
            self._texts["v"] = self._texts.get("v") or text.strip()

    def _end(self, name: str) -> None:
        if name.rpartition(":")[2] != "c":
            return
        kind, value, place = self._cell.get("t"), self._texts.get("v"), self._cell.get("r", "?")
        if kind == "e" and value:
            self.first.setdefault("error", place)
        elif "f" in self._texts and "is" not in self._texts:
            if value is None or (not value and kind != "str"):  # Empty text is a value, as from =IF(A1, A1, "").
                self.first.setdefault("no value", place)
            elif value in ("", "0"):  # Some programs store this in place of every result.
                self.first.setdefault("placeholder", place)

    def _refuse_entities(self, *_: object) -> NoReturn:
        raise expat.ExpatError("a workbook has no document type")


class _Archive(zipfile.ZipFile):
    """A workbook's file, which surveys each part before openpyxl gets it."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.surveys: dict[str, _Survey] = {}
        self._counts: Counter[str] = Counter()
        _check_limit(sum(member.file_size for member in self.infolist()), "bytes unpacked", MOST_BYTES)
        if "content.xml" in self.namelist():
            raise InputError("this is an OpenDocument file, such as .ods; save it as .xlsx or CSV")

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        if name not in self.surveys and name.endswith((".xml", ".rels")):
            with super().open(name) as part:
                self.surveys[name] = _Survey(part, self._counts)
        return super().open(name, *args, **kwargs)

    def check_values(self, sheet: Any) -> None:
        """Refuse a sheet with a cell that would otherwise pass for a blank or a label."""
        first = self.surveys[sheet._worksheet_path].first
        is_uncalculated = any(survey.asks_for_calculation for survey in self.surveys.values())
        if cell := first.get("no value") or (is_uncalculated and first.get("placeholder")):
            raise InputError(
                f"cell {quoted(cell)} of sheet {quoted(sheet.title)} has a formula with no stored value; "
                "open the workbook in a spreadsheet program, recalculate it and save it, or type the value"
            )
        if cell := first.get("error"):
            raise InputError(
                f"cell {quoted(cell)} of sheet {quoted(sheet.title)} has an error in place of a value; "
                "correct its formula, or clear the cell"
            )


def _sheets(workbook: Any, archive: _Archive) -> Iterator[Sheet]:
    cells = characters = 0
    for sheet in (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"):
        archive.check_values(sheet)
        sheet.reset_dimensions()  # some programs state a wrong size
        rows, width = [], 1
        for values in sheet.iter_rows(values_only=True):
            rows.append(["" if value is None else str(value) for value in values])
            width = max(width, len(values))
            characters += sum(map(len, rows[-1]))
            _check_limit(len(rows), "rows", MOST_ROWS)
            _check_limit(cells + len(rows) * width, *CELLS)
            _check_limit(characters, "characters", MOST_BYTES)
        cells += len(rows) * width
        if any(map(any, rows)):
            yield [row + [""] * (width - len(row)) for row in rows]
