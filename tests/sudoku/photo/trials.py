"""Pictures of puzzles that a player has begun, and photographs made worse. Each is made from a seed."""

import io
import random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from puzzles import sudoku
from tests.conftest import DATA
from tests.sudoku.photo.drawn import FONTS, Sheet, photographed, saved

PRINT = ["DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "STIXGeneral", "STIXGeneralBol", "cmss10", "cmr10"]
PENS = ["black", "black", "#333", "#777", "navy", "#24a"]
# The paper, the givens' ink, the player's ink, and the shade of the selected cell's houses.
THEMES = [
    ("white", "#344861", "#0072e3", "#e2ebf3"),
    ("white", "#344861", "#325aaf", "#e2ebf3"),
    ("white", "black", "#1d6ae5", "#ffd"),
    ("white", "black", "#666", "#eee"),
    ("#fdf6e3", "#222", "#172", "#eee8d5"),
    ("#181820", "#ddd", "#6af", "#2a2a38"),
    ("#222", "#eee", "#999", "#333"),
    ("white", "black", "black", "#def"),  # Only the weight differs.
]
SPOILERS = {
    "turned": lambda image, chance: image.rotate(
        chance.uniform(0, 360), Image.Resampling.BICUBIC, True, fillcolor="grey"
    ),
    "small": lambda image, _: ImageOps.contain(image, (400, 400)),
    "blurred": lambda image, _: image.filter(ImageFilter.GaussianBlur(max(image.size) / 430)),
    "dark": lambda image, _: image.point(lambda level: 0.3 * level),
    "compressed": lambda image, _: Image.open(io.BytesIO(saved(ImageOps.contain(image, (640, 640)), quality=20))),
}


class Trial(NamedTuple):
    picture: bytes
    givens: str
    entries: dict[int, str]


def begun(chance, counts):
    """A puzzle with no symmetry and some givens to spare, and a player's digits, of which a tenth are guesses."""
    minimal = chance.choice([line for line in (DATA / "sudoku" / "minimal.txt").read_text().split() if len(line) == 81])
    solution = sudoku.solve(minimal).solution
    blanks = [cell for cell in range(81) if minimal[cell] == "."]
    chance.shuffle(blanks)
    blanks = blanks[chance.randint(0, 10) :]
    givens = "".join("." if cell in blanks else solution[cell] for cell in range(81))
    filled = blanks[: chance.choice(counts)]
    return givens, {cell: solution[cell] if chance.random() < 0.9 else chance.choice(solution) for cell in filled}


def on_paper(seed, hands=(), counts=(1, 1, 1, 2, 3, 5, 10, 20, 30)):
    """The player writes with drawn strokes, or in one of the fonts `hands`."""
    chance = random.Random(seed)
    givens, entries = begun(chance, counts)
    sheet, pen = Sheet(givens, chance.choice(PRINT)), chance.choice(PENS)
    sheet.random = np.random.default_rng(seed)
    hand, height = chance.choice([None, None, *hands]), chance.uniform(0.5, 0.7)
    sheet.font = hand
    for cell, digit in entries.items():
        if hand:
            sheet.type(cell, digit, pen, 80 * height * chance.gauss(1, 0.06), sheet.random.normal(0.5, 0.05, 2))
        else:
            sheet.write(cell, digit, pen, height)
    ranges = {"angle": (-20, 20), "tilt": (0, 0.12), "curve": (0, 8), "blur": (0.6, 2), "shadow": (0, 0.45)}
    camera = {name: chance.uniform(*ends) for name, ends in ranges.items()}
    return Trial(saved(photographed(sheet.image, seed=seed, **camera)), givens, entries)


def in_an_app(seed, counts=(1, 2, 3, 5, 10, 20, 30, 40)):
    """The player's digits have the givens' typeface. A row and a column are shaded, and some mistakes are red."""
    chance = random.Random(seed)
    givens, entries = begun(chance, counts)
    paper, ink, players_ink, shade = chance.choice(THEMES)
    font = chance.choice(["DejaVuSans", "DejaVuSerif", "DejaVuSansMono"])
    givens_font = f"{font}-Bold" if ink == players_ink or chance.random() < 0.2 else font
    sheet, (row, col) = Sheet("." * 81, givens_font, paper, ink), divmod(chance.randrange(81), 9)
    for cell in range(81):
        if cell // 9 == row or cell % 9 == col:
            sheet.fill(cell, shade)
        sheet.type(cell, givens[cell].strip("."), ink)
    sheet.font = FONTS / f"{font}.ttf"
    for cell, digit in entries.items():
        sheet.type(cell, digit, players_ink if chance.random() < 0.95 else "#e33")
    image = sheet.image.resize((chance.randint(400, 900),) * 2, Image.Resampling.LANCZOS)
    return Trial(saved(image, chance.choice(["PNG", "JPEG"])), givens, entries)


def spoiled(picture, way, seed):
    image = ImageOps.exif_transpose(Image.open(io.BytesIO(picture))).convert("RGB")
    image.thumbnail((960, 960))
    return saved(SPOILERS[way](image, random.Random(seed)))
