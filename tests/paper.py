"""What a reader sees on a page of a PDF: its pixels, its fonts and the size of its type. Also fonts to test with."""

import math
import shutil
import subprocess

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTCollection
from PIL import Image
from pypdf import PdfReader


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


def embedded_fonts(pdf):
    """The names of all fonts that the pages list. It fails if one of them is not in the file."""
    listed = (font.get_object() for page in PdfReader(pdf).pages for font in page["/Resources"]["/Font"].values())
    descriptors = [font["/DescendantFonts"][0].get_object()["/FontDescriptor"] for font in listed]
    assert all("/FontFile2" in each for each in descriptors)
    return {each["/FontName"].partition("+")[2] for each in descriptors}


def block_font(family, characters, bold=False, **os2):
    """A font with PostScript outlines, in which each character is one em wide, and is an arch of 0.8 by 0.7 em."""
    pen = T2CharStringPen(1000, None)
    pen.moveTo((100, 0))
    pen.lineTo((900, 0))
    pen.lineTo((900, 400))
    pen.curveTo((900, 800), (100, 800), (100, 400))
    pen.closePath()
    name, glyphs = family.replace(" ", "") + "-Bold" * bold, [".notdef", "block"]
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "block"))
    builder.setupCFF(name, {}, dict.fromkeys(glyphs, pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": family, "psName": name})
    builder.setupOS2(**{"usWeightClass": 700 if bold else 400, "fsType": 0} | os2)
    return builder.font


def save_collection(faces, path):
    collection = TTCollection()
    collection.fonts = faces
    collection.save(path)
