"""Shapes, text and images as PDF, through ReportLab. Lengths are in points, from the top left of a page."""

import contextlib
import functools
import io
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from backtrack.draw.shapes import CAPITAL_HEIGHT, PAPER, Circle, Group, Line, Point, Shape, Text, back_to_front
from backtrack.errors import InputError
from backtrack.support.files import FilePath, save
from backtrack.support.options import Option, flag
from backtrack.wording import legible, quoted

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
        FilePath | None, Option("A TrueType or OpenType file to set the text in.", os.PathLike, file="input")
    ] = None
    solutions: Annotated[
        bool, flag("Whether to add them at the back; by default, yes.", "--solutions/--no-solutions")
    ] = True


class Document:
    """Its text is in the user's `font` where that can set it, and `language` chooses between national letter forms.

    It has no metadata unless it is given some by `describe`.
    """

    def __init__(self, size: Size, font: str | None = None, language: str = "en") -> None:
        from reportlab.pdfbase import pdfmetrics, ttfonts
        from reportlab.pdfgen.canvas import Canvas

        from backtrack.draw.text.embedding import Embedding
        from backtrack.draw.text.typesetter import Typesetter

        self.size, self._data = size, io.BytesIO()
        self._typesetter, self._embedding = Typesetter(font, language), Embedding()
        self._images: dict[int, str] = {}
        # By default a canvas lists Helvetica without embedding it, which printers refuse. An unused TTFont is left out.
        pdfmetrics.registerFont(ttfonts.TTFont("unused", "Vera.ttf"))
        self._canvas = Canvas(self._data, size, initialFontName="unused", invariant=True)
        self._is_described = False

    def describe(self, title: str, author: str = "", subject: str = "") -> None:
        self._is_described = True
        self._canvas.setTitle(legible(title))
        self._canvas.setAuthor(legible(author))
        self._canvas.setSubject(legible(subject))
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
        return self._typesetter.width(text, size, bold)

    def wrap(self, text: str, size: float, max_width: float, bold: bool = False) -> list[str]:
        """Break text into lines, where its script allows."""
        return list(self._typesetter.wrap(text, size, max_width, bold))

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
        self._canvas.addOutlineEntry(legible(title), key)

    def end_page(self) -> None:
        self._canvas.showPage()

    def save(self, path: FilePath) -> None:
        pdf = self._canvas._doc  # A canvas has no way to add a font of one's own making, or to leave metadata out.
        self._embedding.add_to(pdf)
        if not self._is_described:
            pdf.info.format = lambda _: b"<< >>"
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
        canvas, size = self._canvas, scale * shape.size
        if (width := self.width(shape.text, size, shape.bold)) > (most := scale * shape.max_width):
            size, width = size * most / width, most
        if cmyk or shape.fill != "ink":  # The canvas's default black already takes only one ink.
            canvas.setFillColor(_colour(shape.fill, cmyk))
        canvas.scale(1, -1)
        glyphs = self._embedding.operators(self._typesetter.line(shape.text, shape.bold), size)
        canvas.addLiteral(f"BT {-shape.align * width:.4f} {-CAPITAL_HEIGHT * size / 2:.4f} Td {glyphs} ET")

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


@functools.cache
def _colour(name: str, cmyk: bool) -> Any:
    from reportlab.lib.colors import CMYKColor, HexColor

    rgb = HexColor(PAPER.get(name, name))
    return CMYKColor(black=1 - rgb.red) if cmyk and rgb.red == rgb.green == rgb.blue else rgb
