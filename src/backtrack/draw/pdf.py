"""PDF documents with embedded fonts, drawn by ReportLab. Lengths are in points, from the top left of a page."""

import contextlib
import io
import re
import struct
import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from backtrack.errors import InputError
from backtrack.support.files import FilePath, save
from backtrack.wording import printable, quoted

if TYPE_CHECKING:
    from PIL.Image import Image

POINTS = {"in": 72, "mm": 72 / 25.4, "cm": 72 / 2.54, "pt": 1}
PAPERS = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
SIDES = 3 * 72, 50 * 72
NUMBER = r"(\d{1,4}(?:\.\d{1,4})?|\.\d{1,4})"
UNIT = f"({'|'.join(POINTS)})"


class Size(NamedTuple):
    width: float
    height: float


def parse_length(text: str) -> float:
    if not (match := re.fullmatch(f"{NUMBER} ?{UNIT}|0", text.strip().lower())):
        raise InputError(f"{quoted(text)} is not a length such as 0.25in or 6mm")
    return float(match[1]) * POINTS[match[2]] if match[1] else 0


def parse_size(text: str) -> Size:
    name = text.strip().lower()
    if not (match := re.fullmatch(f"{NUMBER} ?{UNIT}? ?[x×] ?{NUMBER} ?{UNIT}", PAPERS.get(name, name))):
        raise InputError(f"{quoted(text)} is not A4, A5, Letter, or a size such as 6x9in or 170x240mm")
    size = Size(float(match[1]) * POINTS[match[2] or match[4]], float(match[3]) * POINTS[match[4]])
    if not SIDES[0] <= min(size) <= max(size) <= SIDES[1]:
        raise InputError(f"a page's sides are from {SIDES[0] // 72} to {SIDES[1] // 72} inches")
    return size


class Document:
    """Text is set in Bitstream Vera, which comes with ReportLab, and in `font` where that lacks a character."""

    def __init__(self, size: Size, title: str, font: str | None, author: str = "", subject: str = "") -> None:
        from reportlab.pdfgen.canvas import Canvas

        self.size, self._font, self._data = size, font, io.BytesIO()
        self._plain, self._bold, self._own = _load("Vera.ttf"), _load("VeraBd.ttf"), _load(font) if font else None
        self._images: dict[int, str] = {}
        self.canvas = Canvas(self._data, size, initialFontName=self._plain.fontName, invariant=True)
        self.canvas.setTitle(title)
        self.canvas.setAuthor(author)
        self.canvas.setSubject(subject)
        self.canvas.setCreator("backtrack")

    @contextlib.contextmanager
    def frame(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> Iterator[Any]:
        """Draw around a point, with y still downward and angles clockwise. Frames do not nest."""
        self.canvas.saveState()
        self.canvas.translate(x, self.size.height - y)
        self.canvas.scale(scale, -scale)
        self.canvas.rotate(degrees)
        yield self.canvas
        self.canvas.restoreState()

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        *,
        align: float = 0.5,
        room: float = 1e9,
        bold: bool = False,
        degrees: float = 0,
        colour: Any = None,
    ) -> None:
        """A line whose capitals are centred on `y`, shrunk to fit `room`. `align` is 0 for left and 1 for right."""
        text = _typeset(text)
        font = self._font_for(text, bold)
        width = font.stringWidth(text, size)
        size, width = size * min(1, room / max(width, 1e-9)), min(width, room)
        with self.frame(x, y, degrees=degrees) as canvas:
            canvas.scale(1, -1)
            if colour:
                canvas.setFillColor(colour)
            canvas.setFont(font.fontName, size)
            canvas.drawString(-align * width, -0.365 * size, text)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return self._font_for(_typeset(text), bold).stringWidth(_typeset(text), size)

    def wrap(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        """Lines that fit `room`. They break at spaces, and within a word only if it is too long for a line."""
        lines: list[str] = []
        for word in _typeset(text).split():
            if lines and self.width(f"{lines[-1]} {word}", size, bold) <= room:
                lines[-1] += f" {word}"
            elif self.width(word, size, bold) <= room:
                lines.append(word)
            else:
                lines.append(word[0])
                for letter in word[1:]:
                    if self.width(lines[-1] + letter, size, bold) > room:
                        lines.append("")
                    lines[-1] += letter
        return lines

    def image(self, image: "Image") -> None:
        """Inside a frame: centre an image on its origin, with a unit for each pixel. The file holds it only once."""
        from reportlab.lib.utils import ImageReader

        name, (width, height) = self._images.setdefault(id(image), f"image{len(self._images)}"), image.size
        if not self.canvas.hasForm(name):
            self.canvas.beginForm(name, 0, 0, width, height)
            self.canvas.drawImage(ImageReader(image), 0, 0, width, height)
            self.canvas.endForm()
        self.canvas.transform(1, 0, 0, -1, -width / 2, height / 2)
        self.canvas.doForm(name)

    def bookmark(self, title: str) -> None:
        key = str(self.canvas.getPageNumber())
        self.canvas.bookmarkPage(key)
        self.canvas.addOutlineEntry(printable(title), key)

    def end_page(self) -> None:
        self.canvas.showPage()

    def save(self, path: FilePath) -> None:
        self.canvas.save()
        save(path, self._data.getvalue())

    def _font_for(self, text: str, bold: bool) -> Any:
        if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
            raise InputError(f"{quoted(text)} runs from right to left, which cannot be set here, with any --font")
        usual = self._bold if bold else self._plain
        fonts = [usual, self._own] if text.replace(" ", "").isdigit() or len(text) == 1 else [self._own, usual]
        lacking = ""
        for font in filter(None, fonts):
            if not (missing := [character for character in text if not font.face.charToGlyph.get(ord(character))]):
                return font
            lacking = lacking or missing[0]
        which = quoted(self._font, 200) if self._font else "the built-in font"
        raise InputError(
            f"{which} has no {quoted(lacking)} for {quoted(text)}; name a TrueType font that does with --font"
        )


def _typeset(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text))


def _load(path: str) -> Any:
    from reportlab.pdfbase import pdfmetrics, ttfonts

    try:
        font = ttfonts.TTFont(path, path)
    except (ttfonts.TTFError, struct.error, LookupError, ValueError) as error:
        raise InputError(
            f"--font {quoted(path, 200)} is not a TrueType font that can be embedded: {printable(str(error))}"
        ) from None
    pdfmetrics.registerFont(font)
    return font
