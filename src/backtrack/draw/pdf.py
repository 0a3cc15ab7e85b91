"""Shapes, text and images as PDF, through ReportLab. Lengths are in points, from the top left of a page."""

import contextlib
import functools
import io
import os
import re
import struct
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from backtrack.draw.shapes import CAPITAL_HEIGHT, PAPER, Circle, Group, Line, Point, Shape, Text, back_to_front
from backtrack.errors import InputError
from backtrack.support.files import FilePath, save
from backtrack.support.options import Option, flag
from backtrack.wording import printable, quoted

if TYPE_CHECKING:
    from PIL.Image import Image

POINTS = {"in": 72, "mm": 72 / 25.4, "cm": 72 / 2.54, "pt": 1}
PAPERS = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
SHORTEST_SIDE, LONGEST_SIDE = 3 * 72, 50 * 72
CAPS = {"butt": 0, "round": 1, "square": 2}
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
    if not SHORTEST_SIDE <= min(size) <= max(size) <= LONGEST_SIDE:
        raise InputError(f"a page's sides are from {SHORTEST_SIDE // 72} to {LONGEST_SIDE // 72} inches")
    return size


@dataclass(frozen=True, kw_only=True)
class Printing:
    """The options of every puzzle's `print`."""

    paper: Annotated[
        str, Option("A4 (the default), A5, Letter, or a trim size such as 6x9in.", metavar="SIZE", check=parse_size)
    ] = "A4"
    title: Annotated[str, Option()] = ""
    font: Annotated[
        FilePath | None, Option("A TrueType font, for text beyond Western European.", os.PathLike, file="input")
    ] = None
    solutions: Annotated[
        bool, flag("Whether to add them at the back; by default, yes.", "--solutions/--no-solutions")
    ] = True


class Document:
    """Each line of text is in one embedded font: the user's `font`, or Bitstream Vera, which comes with ReportLab."""

    def __init__(self, size: Size, title: str, font: str | None, author: str = "", subject: str = "") -> None:
        from reportlab.pdfgen.canvas import Canvas

        self.size, self._font, self._data = size, font, io.BytesIO()
        self._plain, self._bold, self._own = _load("Vera.ttf"), _load("VeraBd.ttf"), _load(font) if font else None
        self._images: dict[int, str] = {}
        self._canvas = Canvas(self._data, size, initialFontName=self._plain.fontName, invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor(author)
        self._canvas.setSubject(subject)
        self._canvas.setCreator("backtrack")

    def draw(self, *shapes: Shape | Group, x: float = 0, y: float = 0, scale: float = 1, cmyk: bool = False) -> None:
        """Draw shapes with their origin at (x, y), and with `scale` points for each unit of their lengths.

        With `cmyk`, a grey is printed in black ink alone. A press would mix an RGB grey from all four of its inks.
        """
        for shape in back_to_front(shapes):
            if isinstance(shape, Group):
                self.draw(*shape.shapes, x=x + scale * shape.x, y=y + scale * shape.y, scale=scale, cmyk=cmyk)
            elif isinstance(shape, Text):
                with self._origin_at(x + scale * shape.x, y + scale * shape.y, turns=shape.turns):
                    self._text(shape, scale, cmyk)
            else:
                with self._origin_at(x, y, scale):
                    self._outline(shape, cmyk)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        text = _normalised(text)
        return self._font_for(text, bold).stringWidth(text, size)

    def wrap(self, text: str, size: float, max_width: float, bold: bool = False) -> list[str]:
        """Break text into lines at its spaces. A word is broken only if it is too long for a line of its own."""
        from reportlab.lib.textsplit import wordSplit
        from reportlab.lib.utils import simpleSplit

        text = _normalised(text)
        lines = simpleSplit(text, self._font_for(text, bold).fontName, size, max_width)
        split = (wordSplit(line, max_width, self._font_for(line, bold).fontName, size) for line in lines)
        return [part for parts in split for _, part in parts]

    def image(self, image: "Image", x: float, y: float, scale: float, turns: int, clip: Sequence[Point]) -> None:
        """Centre an image on (x, y), with `scale` points to a pixel, and show only what is inside the polygon `clip`.

        The file holds each image once, however often it is drawn.
        """
        from reportlab.lib.utils import ImageReader

        canvas, (width, height) = self._canvas, image.size
        name = self._images.setdefault(id(image), f"image{len(self._images)}")
        if not canvas.hasForm(name):
            canvas.beginForm(name, 0, 0, width, height)
            canvas.drawImage(ImageReader(image), 0, 0, width, height)
            canvas.endForm()
        with self._origin_at(0, 0):
            canvas.clipPath(self._path(clip, closed=True), stroke=False)
            canvas.translate(x, y)
            canvas.rotate(90 * turns)
            canvas.scale(scale, -scale)
            canvas.translate(-width / 2, -height / 2)
            canvas.doForm(name)

    def bookmark(self, title: str) -> None:
        key = str(self._canvas.getPageNumber())
        self._canvas.bookmarkPage(key)
        self._canvas.addOutlineEntry(printable(title), key)

    def end_page(self) -> None:
        self._canvas.showPage()

    def save(self, path: FilePath) -> None:
        self._canvas.save()
        save(path, self._data.getvalue())

    @contextlib.contextmanager
    def _origin_at(self, x: float, y: float, scale: float = 1, turns: int = 0) -> Iterator[None]:
        """Draw relative to a point of the page, with the y axis pointing down. These blocks cannot be nested."""
        self._canvas.saveState()
        self._canvas.translate(x, self.size.height - y)
        self._canvas.scale(scale, -scale)
        self._canvas.rotate(90 * turns)
        yield
        self._canvas.restoreState()

    def _text(self, shape: Text, scale: float, cmyk: bool) -> None:
        text, canvas = _normalised(shape.text), self._canvas
        font, size = self._font_for(text, shape.bold), scale * shape.size
        self._require_characters(font, text)
        if (width := font.stringWidth(text, size)) > (most := scale * shape.max_width):
            size, width = size * most / width, most
        if cmyk or shape.fill != "ink":  # The canvas's default black already takes only one ink.
            canvas.setFillColor(_colour(shape.fill, cmyk))
        canvas.scale(1, -1)
        canvas.setFont(font.fontName, size)
        canvas.drawString(-shape.align * width, -CAPITAL_HEIGHT * size / 2, text)

    def _outline(self, shape: Line | Circle, cmyk: bool) -> None:
        canvas = self._canvas
        if shape.fill:
            canvas.setFillColor(_colour(shape.fill, cmyk))
        if shape.stroke:
            canvas.setStrokeColor(_colour(shape.stroke, cmyk))
            canvas.setLineWidth(shape.width)
        if shape.dashes:
            canvas.setDash(list(shape.dashes))
        if isinstance(shape, Circle):
            canvas.circle(shape.x, shape.y, shape.radius, stroke=bool(shape.stroke), fill=bool(shape.fill))
        else:
            canvas.setLineCap(CAPS[shape.cap])
            canvas.setLineJoin(int(shape.cap == "round"))
            canvas.drawPath(self._path(shape.points, shape.closed), stroke=bool(shape.stroke), fill=bool(shape.fill))

    def _path(self, points: Sequence[Point], closed: bool) -> Any:
        path = self._canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if closed:
            path.close()
        return path

    def _font_for(self, text: str, bold: bool) -> Any:
        """The font that lacks the fewest characters. The user's wins a tie, except for numbers and symbols."""
        built_in = self._bold if bold else self._plain
        if not self._own:
            return built_in
        is_symbol = text.replace(" ", "").isdigit() or len(text) == 1
        fonts = (built_in, self._own) if is_symbol else (self._own, built_in)
        return min(fonts, key=lambda font: len(_missing(font, text)))

    def _require_characters(self, font: Any, text: str) -> None:
        if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
            raise InputError(f"{quoted(text)} runs from right to left, which cannot be set here, with any --font")
        if _missing(font, text):
            which = quoted(self._font, 200) if self._font else "the built-in font"
            character = _missing(self._own or font, text)[0]
            raise InputError(
                f"{which} has no {quoted(character)} for {quoted(text)}; name a TrueType font that does with --font"
            )


def _missing(font: Any, text: str) -> list[str]:
    return [character for character in text if not font.face.charToGlyph.get(ord(character))]


def _normalised(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text))


@functools.cache
def _colour(name: str, cmyk: bool) -> Any:
    from reportlab.lib.colors import CMYKColor, HexColor

    rgb = HexColor(PAPER.get(name, name))
    return CMYKColor(black=1 - rgb.red) if cmyk and rgb.red == rgb.green == rgb.blue else rgb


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
