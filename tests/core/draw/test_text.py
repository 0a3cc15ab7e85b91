"""Text in a PDF: which font sets it, how it is shaped, and where its lines break."""

import io
import logging
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features
from pypdf import PdfReader

from backtrack import InputError
from backtrack.draw.pdf import Document, parse_size
from backtrack.draw.shapes import CAPITAL_HEIGHT, Text
from backtrack.draw.text import fonts
from tests.paper import block_font, embedded_fonts, pixels, save_collection

LOHIT = Path("/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf")
JAPANESE = "どの行にも、同じ数字は（ちょっとでも）入りません。「ルール」は、これだけです。"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    """The folder of the only fonts that count as installed."""
    (tmp_path / "fonts").mkdir()
    monkeypatch.setattr(fonts, "FOLDERS", [tmp_path / "fonts"])
    return tmp_path / "fonts"


@pytest.fixture
def printed(tmp_path):
    """Print a line that starts at x = 20 and stands on y = 100."""

    def make(text, size=20, font=None, language="en", bold=False):
        document = Document(parse_size("12x3in"), font and str(font), language)
        document.draw(Text(text, 20, 100 - CAPITAL_HEIGHT * size / 2, size, align=0, bold=bold))
        document.save(tmp_path / "a.pdf")
        return tmp_path / "a.pdf"

    return make


def text_of(pdf):
    return PdfReader(pdf).pages[0].extract_text()


@pytest.mark.parametrize("text", ["Zażółć gęślą jaźń", "Съешь ещё, ґїє ђћ", "Ξεσκεπάζω ΐ", "Őrült țărm İğ Việt"])
def test_european_text_needs_no_other_font(printed, text):
    assert (text_of(pdf := printed(text)), embedded_fonts(pdf)) == (text, {"DejaVuSans"})


def test_accents_that_are_typed_apart_look_the_same(printed):
    assert np.array_equal(pixels(printed("Gęś й")), pixels(printed("Ge\u0328s\u0301 и\u0306")))


def test_postscript_outlines_are_printed_as_they_are_drawn(printed, tmp_path):
    block_font("Own", "数𠮷").save(tmp_path / "own.otf")
    pdf = printed("数𠮷", 100, tmp_path / "own.otf")
    rows, cols = np.nonzero(pixels(pdf).max(axis=2) < 128)
    assert (cols.min(), cols.max(), rows.min(), rows.max()) == pytest.approx((30, 210, 30, 100), abs=1)
    assert (text_of(pdf), embedded_fonts(pdf)) == ("数𠮷", {"Own"})


def test_each_script_of_a_line_finds_its_font(printed, installed, tmp_path, caplog):
    block_font("Own", "Sudok ").save(tmp_path / "own.otf")
    block_font("Found", "数独 ").save(installed / "found.otf")
    (installed / "damaged.ttf").write_bytes((installed / "found.otf").read_bytes()[:-40])
    (installed / "gone.ttf").mkdir()
    with caplog.at_level(logging.INFO, "backtrack"):
        pdf = printed("Sudoku 数独★ Судоку", font=tmp_path / "own.otf")
    assert (text_of(pdf), embedded_fonts(pdf)) == ("Sudoku 数独★ Судоку", {"Own", "Found", "DejaVuSans"})
    assert caplog.messages == ["Using the installed font Found for Han characters."]


@pytest.mark.parametrize(
    ("language", "bold", "expected"),
    [("en", False, "JP"), ("ja", True, "JP-Bold"), ("zh", False, "SC"), ("zh-Hant", False, "TC"), ("ko", False, "KR")],
)
def test_the_language_and_the_weight_choose_a_face_of_a_collection(printed, installed, language, bold, expected):
    faces = [block_font(f"Sans {country}", "直") for country in ("HK", "KR", "SC", "TC", "JP")]
    save_collection([*faces, block_font("Sans JP", "直", bold=True)], installed / "all.ttc")
    assert embedded_fonts(printed("直", language=language, bold=bold)) == {f"Sans{expected}"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("数独", "'数' (U+6570) in '数独'; install Noto Sans CJK"),
        ("किताब", "install one for Devanagari"),
        ("\ue123", "U+E123"),
        ("סודוקו", "right to left"),
        ("Sudoku سودوكو", "right to left"),
        ("\u202eabc", "right to left"),
    ],
)
def test_what_cannot_be_set_is_refused(printed, installed, text, cause):
    """The installed font has the Hindi letters, and no rules to put them in order."""
    block_font("Unshaped", "किताब\ue123").save(installed / "a.otf")
    with pytest.raises(InputError, match=re.escape(cause)):
        printed(text)


def test_a_font_that_cannot_be_embedded_is_refused(printed, tmp_path):
    block_font("Own", "a", fsType=2).save(tmp_path / "restricted.otf")
    block_font("Own", "a").save(whole := io.BytesIO())
    (tmp_path / "cut.otf").write_bytes(whole.getvalue()[:-40])
    (tmp_path / "empty.otf").touch()
    for name, cause in ("restricted", "licence"), ("cut", "cut short"), ("empty", "not a TrueType or OpenType"):
        with pytest.raises(InputError, match=cause):
            printed("a", font=tmp_path / f"{name}.otf")


@pytest.mark.skipif(not (LOHIT.exists() and features.check("raqm")), reason="needs fonts-lohit-deva, and raqm")
@pytest.mark.parametrize("text", ["हिन्दी किताब", "क्षत्रिय धर्म कूँ", "क्\u200dष क्\u200cष"])
def test_hindi_looks_as_pillow_sets_it(printed, installed, text):
    shutil.copy(LOHIT, installed)
    ours = pixels(pdf := printed(text, 80), dpi=144).max(axis=2) < 128

    def overlap(engine):
        image = Image.new("1", ours.shape[::-1])
        ImageDraw.Draw(image).text((40, 200), text, 1, ImageFont.truetype(LOHIT, 160, layout_engine=engine), "ls")
        return (ours & np.asarray(image)).sum() / (ours | np.asarray(image)).sum()

    assert overlap(ImageFont.Layout.RAQM) > 0.75 > 0.5 > overlap(ImageFont.Layout.BASIC)
    assert subprocess.run(["pdftotext", pdf, "-"], capture_output=True).stdout.decode().strip() == text


def test_japanese_lines_keep_their_punctuation_at_every_width(installed):
    block_font("Found", JAPANESE).save(installed / "a.otf")
    document = Document(parse_size("a5"))
    for characters in range(4, len(JAPANESE)):
        lines = document.wrap(JAPANESE, 10, 10 * characters)
        assert "".join(lines) == JAPANESE
        assert all(characters - 4 < len(line) <= characters for line in lines[:-1])
        assert not [line for line in lines if line[0] in "。、）」ょっー" or line[-1] in "（「"]


def test_european_lines_break_only_at_ordinary_spaces():
    document = Document(parse_size("a5"))
    assert document.wrap("digits 1-9  page\u00a012", 10, 43) == ["digits", "1-9", "page\u00a012"]
