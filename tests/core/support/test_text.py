import io

import pytest
from PIL import Image

from backtrack import InputError
from backtrack.support.tables import table_rows
from backtrack.support.text import check_utf8, read_pieces


def text_of(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    return "".join(read_pieces(str(tmp_path / "file")))


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "bmp", "tiff", "webp"])
def test_a_picture_is_named(tmp_path, kind):
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), kind)
    with pytest.raises(InputError, match="a picture"):
        text_of(tmp_path, picture.getvalue())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.4\n", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", r"\.xls,"),
        (b"\x1b[1;32m5\x1b[0m 3 .\n", "terminal colour codes"),
        ("5 3 .\n".encode("utf-16-le"), "not UTF-8"),
        ("5 3 .\n".encode("utf-32"), "not UTF-8"),
    ],
)
def test_other_files_are_named(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        text_of(tmp_path, content)


def test_a_legacy_encoding_is_refused_only_where_it_is_checked(tmp_path):
    comment, data = text_of(tmp_path, "# Rätsel\nBMW\n".encode("cp1252")).splitlines()
    check_utf8(data)
    with pytest.raises(InputError, match="not UTF-8"):
        check_utf8(comment)


def test_a_closed_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(InputError, match="closed"):
        list(read_pieces("-"))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a  b\n\nc", {1: ["a", "b"], 2: [], 3: ["c"]}),
        ('sep=;\n"a,b,c"; d;', {2: ["a,b,c", "d", ""]}),
        ("\t5\t", {1: ["", "5", ""]}),
        ('a,"two\nlines",b\nc,d', {1: ["a", "two lines", "b"], 3: ["c", "d"]}),
        ('a,"open\nb,"c"\nd,e', {1: ["a", "open"], 2: ["b", "c"], 3: ["d", "e"]}),
        ("```\n| a, b, c, d | **5** |\n|:-:|---|\n| &nbsp; | `x` |\n```", {2: ["a, b, c, d", "5"], 4: ["", "x"]}),
        ("|1|2|\n|-|-|\n|--|--|", {1: ["1", "2"], 2: ["-", "-"], 3: ["--", "--"]}),
    ],
)
def test_rows_of_cells(text, rows):
    assert {row.line: row.cells for row in table_rows(text.split("\n"))} == rows
