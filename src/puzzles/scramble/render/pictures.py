"""A maker's own images for the tiles. An image is centred on an edge, so that half of it is on each of two tiles."""

import logging
import os
import unicodedata
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from backtrack import InputError
from backtrack.support.files import FilePath
from backtrack.wording import Listed, printable, quoted
from puzzles.scramble.matching import SEPARATORS, Matching
from puzzles.scramble.puzzle import Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF", ".webp": "WEBP", ".bmp": "BMP"}
MOST_PIXELS, MOST_BYTES = 50_000_000, 100_000_000
KEPT_PIXELS = 1000  # Along the longer side. That is over 300 an inch on a tile of four inches.
NEARLY_WHITE = 240
# As shares of a tile's side. A picture stays between the tile's diagonals, and clear of the piece's number.
TO_DIAGONAL, DEEPEST = 0.48, 0.37
UPPER_HALVES = "head", "top", "upper", "up", "front", "left", "+"


class Half(NamedTuple):
    """What one label shows."""

    names: tuple[str, ...]  # The image's file may have any of these.
    is_upper: bool | None  # None for a label that fits itself.
    is_sideways: bool = False  # The halves are called left and right, so the image is cut from top to bottom.


class Picture(NamedTuple):
    file: str
    image: "Image"
    scale: float  # The width of one pixel, as a share of a tile's side.


class Pictures:
    """The images of one puzzle. Raises `InputError`, with a line for each, if any cannot be used."""

    def __init__(self, puzzle: Puzzle, folder: FilePath) -> None:
        labels = sorted({label for piece in puzzle.pieces for label in piece} - {puzzle.frame})
        self._turns, self._halves = puzzle.turns, {label: _half_of(label, puzzle.matching) for label in labels}
        self._pictures: dict[tuple[tuple[str, ...], bool], Picture] = {}
        files, faults = _images_in(os.fspath(folder)), []
        for names, is_sideways in sorted({(half.names, half.is_sideways) for half in self._halves.values()}):
            try:
                self._pictures[names, is_sideways] = _load(_file_for(names, files, os.fspath(folder)), is_sideways)
            except InputError as error:
                faults.append(str(error))
        if faults:
            raise InputError("\n".join(faults))
        if puzzle.turns and (alike := [label for label, half in self._halves.items() if half.is_upper is None]):
            logging.getLogger("backtrack").warning(
                f"Warning: a label such as {quoted(alike[0])} fits itself, so both tiles show the upper half of its "
                "image. Use an image that looks the same upside down."
            )

    @property
    def files(self) -> list[str]:
        return [picture.file for picture in self._pictures.values()]

    def __contains__(self, label: str) -> bool:
        return label in self._halves

    def on_edge(self, label: str, side: int) -> tuple[Picture, bool]:
        """A label's picture, and whether the tile has the upper half of it."""
        names, is_upper, is_sideways = self._halves[label]
        if is_upper is None:  # If pieces are never turned, right and bottom edges take the upper half.
            is_upper = self._turns or side in (1, 2)
        return self._pictures[names, is_sideways], is_upper


def _half_of(label: str, matching: Matching) -> Half:
    picture = matching.picture(label)
    mates = matching.mates(picture)
    if picture in mates or not mates:
        return Half((matching.split(label)[0] if matching.rule == "halves" else picture,), None)
    if matching.rule == "sign":
        return Half((picture.lstrip("-"),), not picture.startswith("-"))
    if matching.rule == "case":
        return Half((picture.casefold(),), picture < min(mates))
    name, half = matching.split(label) if matching.rule == "halves" else (None, picture)
    pair = next(pair for pair in matching.pairs if half in pair)
    upper = pair[1] if pair[1] in UPPER_HALVES and pair[0] not in UPPER_HALVES else pair[0]
    return Half(_names_of_pair(*pair) if name is None else (name,), half == upper, upper == "left")


def _names_of_pair(one: str, other: str) -> tuple[str, ...]:
    """Either label, or what both have before their last word: `ant` for `ant top` and `ant bottom`."""
    shared = _plain(one).rpartition(" ")[0]
    return (shared, one, other) if shared and shared == _plain(other).rpartition(" ")[0] else (one, other)


def _plain(name: str) -> str:
    """A name without the differences that do not matter: case, separators, and how accents are encoded."""
    return SEPARATORS.sub(" ", unicodedata.normalize("NFC", name).casefold()).strip() or name


def _images_in(folder: str) -> dict[str, list[str]]:
    """The files of the folder that are named as images, by their plain names."""
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError as error:
        raise InputError(f"the folder {quoted(folder, 200)} cannot be read: {error.strerror}") from None
    files: dict[str, list[str]] = {}
    for name in names:
        stem, ending = os.path.splitext(name)
        if ending.lower() in FORMATS:
            files.setdefault(_plain(stem), []).append(name)
    return files


def _file_for(names: tuple[str, ...], files: dict[str, list[str]], folder: str) -> str:
    found = sorted({file for name in names for file in files.get(_plain(name), [])})
    if not found:
        raise InputError(
            f"{quoted(folder, 200)} has no image for {quoted(names[0], 60)}; add one such as "
            f"{quoted(names[0] + '.png', 64)}, or {Listed(list(FORMATS)[1:]):or}"
        )
    if len(found) > 1:
        raise InputError(printable(f"{Listed(found)} in {folder} are images of the same picture; keep one"))
    return os.path.join(folder, found[0])


def _load(file: str, is_sideways: bool) -> Picture:
    from PIL import Image

    huge = f"{quoted(file, 200)} is too large; an image has at most {MOST_PIXELS:,} pixels and {MOST_BYTES:,} bytes"
    try:
        image = _opened(file) if os.path.getsize(file) <= MOST_BYTES else None
    except Image.DecompressionBombError:
        image = None
    except (OSError, SyntaxError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, or is not an image"
        raise InputError(f"{quoted(file, 200)} cannot be read: {cause}") from None
    if image is None:
        raise InputError(huge)
    image = image.rotate(-90, expand=True) if is_sideways else image
    return Picture(file, image, _scale(image))


def _opened(file: str) -> "Image | None":
    """The image upright, on white, and no larger than print needs. None if it has too many pixels."""
    from PIL import Image, ImageOps

    with Image.open(file, formats=sorted(set(FORMATS.values()))) as original:
        if original.width * original.height > MOST_PIXELS:
            return None
        image = ImageOps.exif_transpose(original)
    if image.mode.startswith("I"):  # Grey in 16 bits, which `convert` would clip to white.
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA")
    image.thumbnail((KEPT_PIXELS, KEPT_PIXELS))
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _scale(image: "Image") -> float:
    """The largest scale at which every pixel that is not white stays in its edge's part of the tile."""
    rows, cols = np.nonzero(np.asarray(image).min(axis=2) < NEARLY_WHITE)
    if not len(rows):  # The image is pale all over, so all of it counts, out to its corner.
        rows = cols = np.zeros(1, int)
    deep, along = np.abs(rows + 0.5 - image.height / 2) + 0.5, np.abs(cols + 0.5 - image.width / 2) + 0.5
    return float(min(TO_DIAGONAL / (deep + along).max(), DEEPEST / deep.max()))
