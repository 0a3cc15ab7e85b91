"""Made-up pictures of Sudoku cells, drawn from fonts and then spoiled as a camera spoils them.

A picture holds ink, where 0 is paper and 1 is the ink of a typical printed digit, as in `photo/ink.py`.
"""

import random
import re
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from puzzles.sudoku.photo.network import BLANK, MARKS, OTHER, PRINTED, SIDE, WRITTEN

# Debian 12's packages. DejaVu, STIX and Computer Modern are not here, because the tests are drawn in them.
PRINT_PACKAGES = """
    fonts-adf-gillius fonts-adf-universalis fonts-adf-verana fonts-b612 fonts-cabin fonts-cantarell fonts-clear-sans
    fonts-crosextra-caladea fonts-crosextra-carlito fonts-dosis fonts-go fonts-inter fonts-jetbrains-mono fonts-karla
    fonts-lato fonts-league-spartan fonts-liberation2 fonts-manrope fonts-open-sans fonts-opendin fonts-oxygen
    fonts-paratype fonts-play fonts-quicksand fonts-roboto-slab fonts-roboto-unhinted fonts-sil-andika fonts-sil-charis
    fonts-urw-base35
""".split()  # noqa: SIM905
HAND_PACKAGES = """
    fonts-breip fonts-bwht fonts-comic-neue fonts-dancingscript fonts-dkg-handwriting fonts-ecolier-court
    fonts-humor-sans fonts-kaushanscript fonts-kristi fonts-rufscript fonts-sjfonts fonts-tomsontalks fonts-yusei-magic
""".split()  # noqa: SIM905
NOT_UPRIGHT_DIGITS = re.compile(r"ita|obl|thin|hairline|extralight|D050000L|Z003|Symbols|[57]6F", re.I)
LIKE_HELVETICA = re.compile(r"NimbusSans|LiberationSans")  # Most newspapers use these.

CANVAS, CELL = 2 * SIDE, 2 * SIDE - 8  # Cells are drawn at twice their final size, with a little of their neighbours.
EDGE = (CANVAS - CELL) / 2
GLYPH, GLYPH_HEIGHT = 96, 48
LETTERS = "ACEFHKMNPRUVWXY0"
SHARES = {BLANK: 0.15, PRINTED: 0.45, WRITTEN: 0.24, MARKS: 0.07, OTHER: 0.09}
YS, XS = np.mgrid[:CANVAS, :CANVAS].astype(np.float32) - (CANVAS - 1) / 2

Font = dict[str, np.ndarray]


class Example(NamedTuple):
    picture: np.ndarray
    kind: int
    digit: int  # 0 if it has none
    caged: bool


def glyphs(path: Path) -> Font:
    """Each character in the middle of a square, all at one height."""
    font, drawn = ImageFont.truetype(path, 100), {}
    for character in "123456789" + LETTERS:
        image = Image.new("L", (260, 260))
        ImageDraw.Draw(image).text((60, 50), character, 255, font)
        image = image.crop(image.getbbox())
        image = image.resize((max(1, image.width * GLYPH_HEIGHT // image.height), GLYPH_HEIGHT))
        square = Image.new("L", (GLYPH, GLYPH))
        square.paste(image, ((GLYPH - image.width) // 2, (GLYPH - GLYPH_HEIGHT) // 2))
        drawn[character] = np.asarray(square, np.float32) / 255
    return drawn


def font_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.[ot]tf") if not path.is_symlink())


def with_pen(glyph: np.ndarray, width: int) -> np.ndarray:
    """The middle line of each stroke, drawn again with a round pen."""
    depth = cv2.distanceTransform(cv2.resize(glyph, None, fx=2, fy=2).round().astype(np.uint8), cv2.DIST_L2, 5)
    middle = (depth > 0) & (depth >= cv2.dilate(depth, np.ones((3, 3), np.uint8)) - 0.7)
    stroke = cv2.dilate(middle.astype(np.float32), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width)))
    return cv2.resize(stroke, glyph.shape, interpolation=cv2.INTER_AREA)


class Painter:
    """`folder` has a folder for each package, with its files unpacked."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.random, self.noise = random.Random(seed), np.random.default_rng(seed)
        self.between = self.random.uniform
        files = [
            [path for path in font_files(folder / package) if not NOT_UPRIGHT_DIGITS.search(path.name)]
            for package in PRINT_PACKAGES
        ]
        fonts = {path: glyphs(path) for paths in files for path in paths}
        self.families = [[fonts[path] for path in paths] for paths in files]
        self.families += 8 * [[font for path, font in fonts.items() if LIKE_HELVETICA.search(path.name)]]
        hands = [glyphs(path) for package in HAND_PACKAGES for path in font_files(folder / package)[:6]]
        penned = [
            {digit: with_pen(font[digit], width) for digit in "123456789"}
            for font in hands + [family[0] for family in self.families[: len(files)]]
            for width in (3, 6, 10)
        ]
        self.hands = 2 * hands + penned

    def example(self) -> Example:
        (kind,) = self.random.choices(list(SHARES), list(SHARES.values()))
        digit = self.random.randint(1, 9) if kind in (PRINTED, WRITTEN) else 0
        ink = np.zeros((CANVAS, CANVAS), np.float32)
        if kind == PRINTED:
            ink = self.printed(str(digit))
        elif kind == WRITTEN:
            ink = self.written(str(digit))
        elif kind == OTHER:
            ink = self.other()
        if kind == MARKS or (kind == WRITTEN and self.chance(0.15)):
            ink = np.maximum(ink, self.marks())
        blur = self.between(1.6, 3.6) if kind != MARKS and self.chance(0.3) else self.between(0.4, 1.6)
        ink = cv2.GaussianBlur(ink, (0, 0), blur)
        faintest = 0.4 if kind in (PRINTED, OTHER) else 0.25
        ink *= (self.between(faintest, 1.4) if self.chance(0.5) else 1) / max(ink.max(), 0.05)
        caged = blur < 2.2 and self.chance(0.08)
        around = np.maximum(self.lines(), self.cage()) if caged else self.lines()
        ink = np.maximum(ink, cv2.GaussianBlur(around, (0, 0), blur) * max(1, blur / 1.6))
        return Example(self.photographed(ink + self.blemishes()), kind, digit, caged)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def placed(
        self, glyph: np.ndarray, height: float, x: float, y: float, slant: float = 0.0, wobble: float = 0.0
    ) -> np.ndarray:
        """The glyph at a height and a place, which are in cells. `slant` and `wobble` say how untidy it may be."""
        scale, stretch = GLYPH_HEIGHT / (height * CELL), self.between(0.85 - slant / 2, 1.18 + slant)
        turn, shear = self.random.gauss(0, 0.02 + slant / 3), self.random.gauss(slant / 3, 0.02 + slant / 2)
        across, down = XS - x * CELL, YS - y * CELL
        from_x = (across + (turn + shear) * down) * (scale * stretch) + GLYPH / 2
        from_y = (down - turn * across) * scale + GLYPH / 2
        if wobble:
            from_x, from_y = from_x + self.field(6) * wobble, from_y + self.field(6) * wobble
        if scale > 2:
            glyph = cv2.blur(glyph, (3, 3))
        return cv2.remap(glyph, from_x, from_y, cv2.INTER_LINEAR)

    def field(self, knots: int) -> np.ndarray:
        """Smooth noise."""
        values = self.noise.standard_normal((knots, knots), np.float32)
        return cv2.resize(values, (CANVAS, CANVAS), interpolation=cv2.INTER_CUBIC)

    def type_font(self) -> Font:
        return self.random.choice(self.random.choice(self.families))

    def printed(self, character: str) -> np.ndarray:
        glyph = self.type_font()[character]
        if self.chance(0.2):  # The ink has spread.
            glyph = cv2.dilate(glyph, np.ones((self.random.randint(2, 3),) * 2, np.uint8))
        x, y = self.random.gauss(0, 0.05), self.random.gauss(0, 0.06)
        ink = self.placed(glyph, self.between(0.38, 0.8), x, y, wobble=self.between(0, 0.4))
        if self.chance(0.08):  # The picture's edge cuts it.
            side = self.random.choice([YS, -YS, YS, -YS, XS, -XS])
            ink *= side < np.quantile(side[ink > 0.2], self.between(0.7, 1))
        if self.chance(0.12):  # The camera shook.
            ink = cv2.blur(ink, (self.random.randint(1, 7), self.random.randint(1, 7)))
        return ink * np.clip(1 + self.field(5) * self.between(0, 0.12), 0.3, 2)

    def written(self, digit: str) -> np.ndarray:
        glyph, x, y = self.random.choice(self.hands)[digit], self.random.gauss(0, 0.08), self.random.gauss(0, 0.08)
        ink = self.placed(glyph, self.between(0.42, 0.95), x, y, slant=0.25, wobble=self.between(1.6, 3.6))
        if self.chance(0.06):  # It was corrected.
            ink = np.maximum(ink, self.written(self.random.choice("123456789")))
        return ink * np.clip(1 + self.field(8) * self.between(0, 0.25), 0.3, 2)

    def other(self) -> np.ndarray:
        """Print that is no upright digit. Upside down, a 1, 6, 8 or 9 may still be one."""
        if self.chance(0.15):
            return self.printed(self.random.choice(LETTERS))
        if self.chance(0.1):
            return np.fliplr(self.printed(self.random.choice("2345679"))).copy()
        turns = self.random.randint(1, 3)
        return np.rot90(self.printed(self.random.choice("23457" if turns == 2 else "123456789")), turns).copy()

    def marks(self) -> np.ndarray:
        """Small digits: typed in their places or in a row, or written anywhere."""
        by_hand, in_a_row = self.chance(0.6), self.chance(0.4)
        font = self.random.choice(self.hands) if by_hand else self.type_font()
        digits = sorted(self.random.sample(range(9), self.random.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 7])))
        height, row = self.between(0.15, 0.31 if by_hand else 0.26), self.random.choice([-0.3, -0.3, 0, 0.3])
        ink = np.zeros((CANVAS, CANVAS), np.float32)
        for at, digit in enumerate(digits[:4] if in_a_row else digits):
            x, y = (digit % 3 - 1) * 0.3, (digit // 3 - 1) * 0.3
            if in_a_row:
                x, y = (at - (len(digits[:4]) - 1) / 2) * height * 0.8, row
            x, y = (place + self.random.gauss(0, 0.04 if by_hand else 0.01) for place in (x, y))
            ink = np.maximum(ink, self.placed(font[str(digit + 1)], height, x, y, slant=0.2 * by_hand))
        return ink

    def lines(self) -> np.ndarray:
        ink, thin = np.zeros((CANVAS, CANVAS), np.float32), self.between(0.05, 1.1)
        for across, along in ((XS, YS), (-XS, YS), (YS, XS), (-YS, XS)):
            is_thick = self.chance(0.35)
            width = self.between(2, 7) if is_thick else self.between(0.8, 2.5)
            place = CELL / 2 + self.random.gauss(0, 3 if self.chance(0.15) else 1)
            distance = np.abs(across - place + along * self.random.gauss(0, 0.02))
            strength = self.between(0.6, 1.6) if is_thick else thin
            ink = np.maximum(ink, np.clip(width / 2 + 0.5 - distance, 0, 1) * strength * self.chance(0.95))
        return ink

    def cage(self) -> np.ndarray:
        """A killer's outline along some of the sides, inside the cell, and maybe its sum."""
        ink, inset = np.zeros((CANVAS, CANVAS), np.float32), self.between(0.06, 0.15) * CELL
        period, drawn_share, width = self.between(3.5, 11), self.between(0.45, 0.7), self.between(0.8, 2)
        sides = self.random.sample([(XS, YS), (-XS, YS), (YS, XS), (-YS, XS)], self.random.choice([2, 2, 3, 3, 4]))
        is_solid = self.chance(0.15)
        for across, along in sides:
            dashes = is_solid | ((along / period + self.random.random()) % 1 < drawn_share)
            ink = np.maximum(ink, np.clip(width / 2 + 0.5 - np.abs(across - CELL / 2 + inset), 0, 1) * dashes)
        for across, _ in sides:
            ink *= across < CELL / 2 - inset + width
        if self.chance(0.4):
            font, height = self.type_font(), self.between(0.15, 0.25)
            ink[: int(EDGE + (0.12 + height) * CELL), : int(EDGE + (0.1 + height) * CELL)] = 0
            for at in range(self.random.randint(1, 2)):
                glyph = font[self.random.choice("123456789")]
                ink = np.maximum(ink, self.placed(glyph, height, at * height * 0.75 - 0.34, height / 2 - 0.42))
        return ink * self.between(0.5, 1.3)

    def blemishes(self) -> np.ndarray:
        """Shadows, the print on the other side of the page, creases and specks."""
        ink = np.abs(self.field(self.random.randint(3, 9))) * self.between(0, 0.08)
        if self.chance(0.3):
            glyph = np.fliplr(self.type_font()[self.random.choice("123456789" + LETTERS)]).copy()
            behind = self.placed(glyph, self.between(0.25, 1.1), self.between(-0.4, 0.4), self.between(-0.4, 0.4))
            ink += cv2.GaussianBlur(behind, (0, 0), self.between(1, 3)) * self.between(0.05, 0.25)
        if self.chance(0.15):
            angle = self.between(0, np.pi)
            distance = XS * float(np.cos(angle)) + YS * float(np.sin(angle)) + self.between(-25, 25)
            ink += np.exp(-((distance / self.between(0.8, 6)) ** 2)) * self.between(0.1, 0.5)
        if self.chance(0.12):
            distance = np.hypot(XS + self.between(-28, 28), YS + self.between(-28, 28))
            radius = self.between(0.8, 9)
            ink += np.exp(-((distance / radius) ** 2)) * self.between(0.2, 1 if radius < 3 else 0.45)
        return ink

    def photographed(self, ink: np.ndarray) -> np.ndarray:
        if self.chance(0.3):  # The camera sharpened it.
            ink = np.maximum(ink + (ink - cv2.GaussianBlur(ink, (0, 0), 3)) * self.between(0, 0.8), 0)
        ink = ink + self.field(self.random.randint(14, 48)) * self.between(0, 0.3) ** 2
        small = cv2.resize(ink, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        return np.clip(small - np.quantile(small, 0.3), 0, 2).astype(np.float16)
