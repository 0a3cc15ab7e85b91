"""From a file's bytes to pixels, within limits."""

import io
import warnings

import numpy as np
import pillow_heif
from PIL import Image, ImageOps

from backtrack import InputError
from backtrack.support.text import MOST_PICTURE_BYTES

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "BMP", "TIFF")
MOST_PIXELS = 64_000_000
SMALLEST_SIDE, LARGEST_SIDE = 120, 2000  # A larger picture is scaled down.
TOO_MANY_PIXELS = f"the picture is larger than the limit of {MOST_PIXELS // 10**6} megapixels; crop it or scale it down"

pillow_heif.register_heif_opener()


def decoded(data: bytes) -> np.ndarray:
    """Rows of red, green and blue."""
    if len(data) > MOST_PICTURE_BYTES:
        raise InputError(f"the picture is larger than the limit of {MOST_PICTURE_BYTES // 10**6} MB; scale it down")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
            _check_size(*image.size)  # Only the header has been read so far.
            return _pixels(image)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # Each decoder has its own.
        raise InputError("the picture is damaged or cut short, or is not a JPEG, PNG, WebP or HEIC") from None


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise InputError(TOO_MANY_PIXELS)
    if min(width, height) < SMALLEST_SIDE * max(1, width / LARGEST_SIDE, height / LARGEST_SIDE):
        raise InputError(f"the picture is {width} by {height} pixels, which is too small or too narrow for a Sudoku")


def _pixels(image: Image.Image) -> np.ndarray:
    image.draft("RGB", (LARGEST_SIDE // 2, LARGEST_SIDE // 2))
    if image.mode.startswith("I"):  # 16 bits of grey
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LARGEST_SIDE, LARGEST_SIDE), Image.Resampling.BOX)
    if image.mode == "RGBA":  # Light ink is meant for a dark background.
        pixels = np.asarray(image)
        is_light = pixels[pixels[..., 3] > 0, :3].min(initial=255) > 100
        image = Image.alpha_composite(Image.new("RGBA", image.size, "black" if is_light else "white"), image)
    return np.asarray(image.convert("RGB"))
