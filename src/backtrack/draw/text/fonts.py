"""A font file, which HarfBuzz shapes text with, and the search for an installed one."""

import contextlib
import functools
import itertools
import os
import struct
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb
from fontTools.ttLib import TTFont, TTLibError
from fontTools.unicodedata import ot_tags_from_script

from backtrack.draw.text.scripts import COMMON, HAN, HANGUL, LATIN, UNSHAPED
from backtrack.errors import InputError
from backtrack.wording import printable, quoted

EM = 1000  # A PDF measures glyphs in thousandths of the font size.
REGULAR, BOLD = 400, 700
FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
)
ENDINGS = {".ttf", ".otf", ".ttc", ".otc"}

# These are bits of a font's OS/2 table.
CODE_PAGES = {"JP": 1 << 17, "SC": 1 << 18, "KR": 1 << 19, "TC": 1 << 20, "HK": 1 << 20}
PERMISSIONS, RESTRICTED = 0x000E, 0x0002
WHOLE_OR_BITMAPS_ONLY = 0x0300


class Glyph(NamedTuple):
    """Its lengths are in thousandths of the font size, and `y` points up."""

    id: int
    text: str  # What a search of the PDF finds here. Where several glyphs spell one syllable, the first has it all.
    advance: float
    x: float
    y: float


class Font:
    """One face of a TrueType or OpenType file. A variable font is set to the weight that is asked for."""

    def __init__(self, path: str, index: int = 0, bold: bool = False) -> None:
        try:
            with open(path, "rb") as file:
                self._read_description(TTFont(file, fontNumber=index, lazy=True), os.path.getsize(path))
        except (OSError, TTLibError, struct.error, LookupError, ValueError, AssertionError, ImportError) as error:
            cause = printable(getattr(error, "strerror", None) or str(error))
            raise InputError(
                f"--font {quoted(path, 200)} is not a TrueType or OpenType font that can be embedded: {cause}"
            ) from None
        self.face = hb.Face(hb.Blob.from_file_path(path), index)
        self.shaper = hb.Font(self.face)
        self.shaper.set_variations({"wght": BOLD if bold else REGULAR})

    def _read_description(self, font: TTFont, file_size: int) -> None:
        if font.flavor:
            raise ValueError("it is packed for the web")
        if any(table.offset + table.length > file_size for table in font.reader.tables.values()):
            raise ValueError("the file is cut short")
        if not any(tag in font for tag in ("glyf", "CFF ", "CFF2")) or any(tag in font for tag in ("COLR", "sbix")):
            raise ValueError("it has no plain outlines")
        os2, names = font.get("OS/2"), font["name"]
        rights = getattr(os2, "fsType", 0)
        if rights & PERMISSIONS == RESTRICTED or rights & WHOLE_OR_BITMAPS_ONLY:
            raise ValueError("its licence forbids that")
        self.family: str = names.getBestFamilyName() or "Unnamed"
        self.postscript_name: str = names.getDebugName(6) or self.family
        self.copyright: str = names.getDebugName(0) or ""
        self.code_pages: int = getattr(os2, "ulCodePageRange1", 0)

    def shaped(self, text: str, script: str, language: str) -> list[Glyph]:
        """The glyphs from left to right. Latin letters keep their plain widths, with no kerning or ligatures."""
        buffer, scale = hb.Buffer(), EM / self.face.upem
        buffer.add_codepoints([ord(character) for character in text])
        buffer.direction, buffer.script, buffer.language = "ltr", script, language
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        hb.shape(self.shaper, buffer, {"kern": False, "liga": False} if script in (LATIN, COMMON) else {})
        bounds = [*sorted({info.cluster for info in buffer.glyph_infos}), len(text)]
        texts = {start: unicodedata.normalize("NFC", text[start:end]) for start, end in itertools.pairwise(bounds)}
        glyphs = []
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or [], strict=True):
            lengths = scale * place.x_advance, scale * place.x_offset, scale * place.y_offset
            glyphs.append(Glyph(info.codepoint, texts.pop(info.cluster, ""), *lengths))
        return glyphs

    def can_set(self, text: str, script: str) -> bool:
        """Whether it has the characters, and the rules for shaping them if their script needs any."""
        return all(glyph.id for glyph in self.shaped(text, script, "und")) and self._has_rules_for(script)

    def _has_rules_for(self, script: str) -> bool:
        """Apple's fonts have their rules in the table `morx`."""
        if script in UNSHAPED or "morx" in self.face.table_tags:
            return True
        return not set(ot_tags_from_script(script)).isdisjoint(self.face.get_table_script_tags("GSUB"))


@functools.cache
def built_in(bold: bool) -> Font:
    return Font(os.fspath(Path(__file__).with_name("dejavu") / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")))


def installed(text: str, script: str, language: str, bold: bool) -> Font | None:
    """The font on this computer that best suits the text, if any can set it."""
    region = _region(script, language)

    def unsuitability(font: Font) -> tuple[object, ...]:
        style = font.shaper.get_style_value
        return (
            style(hb.StyleTag.ITALIC),
            region not in font.family.split(),
            not font.code_pages & CODE_PAGES.get(region, 0),
            not font.family.startswith("Noto Sans"),
            not any(word in font.family for word in ("Sans", "Gothic", "Hei")),
            len(font.family),  # A longer name is usually a special cut, such as Mono or Condensed.
            font.family,
            abs(style(hb.StyleTag.WIDTH) - 100),
            abs(style(hb.StyleTag.WEIGHT) - (BOLD if bold else REGULAR)),
        )

    able = (font for font in _fonts_with(text[0], bold) if font.can_set(text, script))
    # Apple's LastResort has a placeholder for every character.
    return min((font for font in able if "LastResort" not in font.postscript_name), key=unsuitability, default=None)


def _fonts_with(character: str, bold: bool) -> Iterator[Font]:
    """Files that are damaged, or may not be embedded, are passed over."""
    files = (path for folder in FOLDERS for path in sorted(Path(os.path.expanduser(folder)).rglob("*")))
    for path in (os.fspath(path) for path in files if path.suffix.lower() in ENDINGS):
        with contextlib.suppress(InputError, hb.HarfBuzzError, UnicodeError):
            blob = hb.Blob.from_file_path(path)
            for index in range(hb.Face(blob).count):
                if hb.Font(hb.Face(blob, index)).get_nominal_glyph(ord(character)):
                    yield Font(path, index, bold)


def _region(script: str, language: str) -> str:
    """Han characters are drawn differently in each region. A font's name or its code pages say which it is made for."""
    name, *subtags = language.lower().split("-")
    if script not in (HAN, HANGUL):
        return ""
    if script == HANGUL or name == "ko":
        return "KR"
    if name == "zh":
        return "HK" if "hk" in subtags else "TC" if {"hant", "tw"} & set(subtags) else "SC"
    return "JP"
