"""What a reader sees on a page of a PDF: its pixels, and the size of its type."""

import math
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image


def pixels(pdf, page=1, *options, dpi=72):
    """Rows of RGB values. At the default resolution a pixel is a point. The options are those of pdftoppm."""
    if not shutil.which("pdftoppm"):
        pytest.skip("needs pdftoppm")
    command = ["pdftoppm", "-r", dpi, "-f", page, "-singlefile", *options, pdf, pdf.with_name("page")]
    subprocess.run(list(map(str, command)), check=True)
    (image,) = pdf.parent.glob("page.*")
    return np.asarray(Image.open(image))


def dark_runs(line):
    """The start and the length of each run of dark pixels along a row or a column."""
    edges = np.flatnonzero(np.diff(line.max(axis=1) < 128, prepend=False, append=False)).reshape(-1, 2)
    return [(start, end - start) for start, end in edges.tolist()]


def type_sizes(page):
    """In points, for each piece of text on a page of pypdf's."""
    sizes = []

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            sizes.append(round(size * math.hypot(*matrix[:2]), 4))

    page.extract_text(visitor_text=note)
    return sizes
