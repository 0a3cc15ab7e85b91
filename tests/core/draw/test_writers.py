"""Every kind of shape, as a browser shows its SVG and as a reader sees its PDF."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from backtrack.draw.pdf import Document, parse_size
from backtrack.draw.shapes import PAPER, Circle, Group, Layer, Line, Text, bounds
from backtrack.draw.svg import to_svg
from tests.paper import pixels

RED, GREEN, BLUE, WHITE = "#ff0000", "#00ff00", "#0000ff", "#ffffff"
SCALE = 50
SHAPES = [
    Circle(1, 1, 0.4, fill=RED),
    Line(((0, 0), (4, 0), (4, 4), (0, 4)), closed=True, fill=WHITE, layer=Layer.BACKDROP),
    Line(((1, 1), (2, 1)), stroke=GREEN, width=0.4, layer=Layer.TINTS),
    Line(((2.8, 1), (3.4, 1)), stroke=GREEN, width=0.4, cap="round"),
    Line(((0.5, 2), (2, 2)), stroke=BLUE, width=0.2, dashes=(0.5, 0.5), cap="butt"),
    Group((Circle(0, 0, 0.3, stroke=RED, width=0.2),), 1, 3),
    Text("HHHHHH", 3, 3, 2, BLUE, max_width=1.2, turns=1),
]
SEEN = {
    "a later layer covers an earlier one": ((1.2, 1), RED),
    "a square end passes its point": ((2.15, 1.15), GREEN),
    "so does a round end": ((3.55, 1), GREEN),
    "but it has no corner": ((3.57, 1.17), WHITE),
    "a butt end stops at its point": ((0.44, 2), WHITE),
    "a dash": ((0.75, 2), BLUE),
    "a gap": ((1.25, 2), WHITE),
    "a group moves its shapes": ((1.3, 3), RED),
    "a ring has no fill": ((1, 3), WHITE),
}


def document():
    return Document(parse_size("a5"))


@pytest.fixture(params=["pdf", "svg"])
def picture(request, tmp_path):
    if request.param == "pdf":
        paper = document()
        paper.draw(*SHAPES, scale=SCALE)
        paper.save(tmp_path / "a.pdf")
        return pixels(tmp_path / "a.pdf")
    (tmp_path / "a.svg").write_text(to_svg(SHAPES, "", PAPER, {"width": 4 * SCALE, "height": 4 * SCALE}, margin=0))
    page = request.getfixturevalue("visit")(tmp_path / "a.svg")
    return np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))


def test_both_writers_show_the_same(picture):
    for what, ((x, y), colour) in SEEN.items():
        assert f"#{bytes(picture[int(SCALE * y), int(SCALE * x)]).hex()}" == colour, what
    corner = picture[2 * SCALE :, int(2.2 * SCALE) :]
    rows, cols = np.nonzero(corner[:, :, 0] < 128)
    assert np.ptp(rows) == pytest.approx(1.2 * SCALE, rel=0.4)  # The text is turned, and shrunk to fit.
    assert np.ptp(cols) < 0.4 * SCALE
    assert (rows.mean(), cols.mean()) == pytest.approx((SCALE, 0.8 * SCALE), abs=2)


def test_text_outside_widens_the_picture_and_stays_text():
    shapes = [*SHAPES, Text("<&>", 2, -0.75, 0.5)]
    root = ElementTree.fromstring(to_svg(shapes, "</svg>", PAPER, {}, margin=0.1))
    assert (bounds(shapes), root.get("viewBox")) == ((0, -1, 4, 5), "-10 -110 420 520")
    assert (root.findtext("{*}title"), root.findall("{*}text")[-1].text) == ("</svg>", "<&>")


def test_a_grey_for_a_press_takes_only_black_ink(tmp_path):
    paper = document()
    paper.draw(Circle(1, 1, 1, fill="#808080"), scale=SCALE, cmyk=True)
    paper.save(tmp_path / "a.pdf")
    assert pixels(tmp_path / "a.pdf", 1, "-jpegcmyk")[SCALE, SCALE].tolist() == pytest.approx([0, 0, 0, 127], abs=2)


@pytest.mark.parametrize("width", [40, 100, 300])
def test_wrapped_lines_fit_and_lose_nothing(width):
    paper, text = document(), "A few words and then " + "antidisestablishment" * 4 + " and some more"
    lines = paper.wrap(text, 11, width)
    assert max(paper.width(line, 11) for line in lines) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert {"few", "words", "some", "more"} <= set(" ".join(lines).split())
