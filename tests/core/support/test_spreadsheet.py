import tracemalloc
import zipfile

import openpyxl
import pytest

from backtrack import InputError
from backtrack.support.text import read_pieces


def text_of(path):
    return "".join(read_pieces(str(path)))


def test_a_workbook_reads_as_csv(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["C3"] = "a, b", 7
    book.create_sheet()
    book.create_sheet().append([1, None, "x"])
    hidden = book.create_sheet()
    hidden["A1"], hidden.sheet_state = "the answers", "hidden"
    book.save(tmp_path / "book")
    assert text_of(tmp_path / "book") == '"a, b",,\n,,\n,,7\n\n1,,x\n'


def test_a_far_cell_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["XFD1000"] = 1
    book.save(tmp_path / "book")
    with pytest.raises(InputError, match="limit of 2,000,000 cells"):
        text_of(tmp_path / "book")


@pytest.mark.parametrize(("size", "cause"), [(10, "not a readable .xlsx"), (1 << 25 | 1, "unpacked")])
def test_other_archives_are_refused(tmp_path, size, cause):
    with zipfile.ZipFile(tmp_path / "archive", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("member", bytes(size))
    with pytest.raises(InputError, match=cause):
        text_of(tmp_path / "archive")


def workbook(path, rows="", strings="", calculation=""):
    """A workbook with this XML for its rows and its shared texts, as other programs than openpyxl may write it."""
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    openpyxl.Workbook().save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>"
    parts["xl/texts.xml"] = f"<sst {space}>{strings}</sst>"
    listed = f'<Override PartName="/xl/texts.xml" ContentType="{kind}"/><Override'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("<Override", listed, 1)
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace('fullCalcOnLoad="1"', calculation)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path


def test_a_formula_is_read_as_its_stored_value(tmp_path):
    cells = '<c><f>2+3</f><v>5</v></c><c t="str"><f>""</f><v></v></c><c><f>1-1</f><v>0</v></c>'
    assert text_of(workbook(tmp_path / "book", f"<row>{cells}</row>")) == "5,,0\n"


@pytest.mark.parametrize(
    ("cell", "calculation", "cause"),
    [
        ('<c r="B1"><f>2+3</f><v/></c>', "", "a formula with no stored value; open"),
        ('<c r="B1" t="str"><f>2+3</f></c>', "", "a formula with no stored value"),
        ('<c r="B1"><f t="shared" si="0"/></c>', "", "a formula with no stored value"),
        ('<c r="B1"><f>2+3</f><v>0</v></c>', 'fullCalcOnLoad="1"', "a formula with no stored value"),
        ('<c r="B1" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "", "an error in place of a value; correct"),
    ],
)
def test_a_cell_without_a_value_is_no_blank(tmp_path, cell, calculation, cause):
    with pytest.raises(InputError, match=f"cell 'B1' of sheet 'Sheet' has {cause}"):
        text_of(workbook(tmp_path / "book", f'<row><c r="A1"><v>1</v></c>{cell}</row>', calculation=calculation))


def test_formulas_on_a_hidden_sheet_do_no_harm(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = 7
    hidden = book.create_sheet()
    hidden["A1"], hidden.sheet_state = "=1+1", "hidden"
    book.save(tmp_path / "book")
    assert text_of(tmp_path / "book") == "7\n"


HUGE = {
    "16,384 cells": lambda: ("<row>" + "<c/>" * 2_000_000 + "</row>", ""),
    "250,000 different texts": lambda: ("", "<si/>" * 2_000_000),
    "100,000 styles": lambda: ("<row>" + "<other/>" * 2_000_000 + "</row>", ""),
    "33,554,432 characters": lambda: ('<row><c t="s"><v>0</v></c></row>' * 5000, f"<si><t>{'a' * 30_000}</t></si>"),
}


@pytest.mark.parametrize("limit", HUGE)
def test_a_small_file_that_unpacks_to_much_is_refused_in_little_memory(tmp_path, limit):
    path = workbook(tmp_path / "book", *HUGE[limit]())
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"limit of {limit}"):
            text_of(path)
        assert tracemalloc.get_traced_memory()[1] < 40_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("rows", ['<row r="99999999999"><c><v>1</v></c></row>', "<row/>" * 300_000], ids=len)
def test_too_many_rows_are_refused(tmp_path, rows):
    with pytest.raises(InputError, match="limit of 250,000 rows"):
        text_of(workbook(tmp_path / "book", rows))


def test_an_open_document_file_is_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "book", "w") as archive:
        archive.writestr("content.xml", "<document/>")
    with pytest.raises(InputError, match=r"\.ods; save it as \.xlsx or CSV"):
        text_of(tmp_path / "book")
