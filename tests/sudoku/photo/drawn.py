"""Pictures of grids, in fonts that the network never saw, and what a camera makes of them."""

import io
import itertools
from pathlib import Path

import cv2
import matplotlib
import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
BLANKS = [cell for cell in range(81) if PUZZLE[cell] == "."]
FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
CELL, BORDER = 60, 70
BOXES = [row // 3 * 3 + col // 3 for row in range(9) for col in range(9)]
# The points that a pen passes through, in a square of side 10. Each stroke is a string of x and y.
PEN = {
    "1": ["33 60 55 59"],
    "2": ["22 50 82 55 19 58 99"],
    "3": ["21 60 72 44 86 69 28"],
    "4": ["40 25 16 86", "63 66 69"],
    "5": ["80 30", "30 24 64 87 59 28"],
    "6": ["70 33 27 59 87 55 27"],
    "7": ["10 50 80 55 49", "35 85"],
    "8": ["71 40 22 77 59 27 72 71"],
    "9": ["71 40 22 44 72 71 76 59 28"],
}


class Sheet:
    def __init__(self, givens=PUZZLE, font="DejaVuSans", paper="white", ink="black", regions=BOXES, size=9):
        self.image = Image.new("RGB", (size * CELL + 2 * BORDER,) * 2, paper)
        self.draw, self.font, self.size = ImageDraw.Draw(self.image), FONTS / f"{font}.ttf", size
        self.random = np.random.default_rng(1)
        for cell, digit in enumerate(givens):
            x, y = self.corner(cell)
            is_wall_above = cell < size or regions[cell] != regions[cell - size]
            is_wall_left = cell % size == 0 or regions[cell] != regions[cell - 1]
            self.draw.line((x, y, x + CELL, y), ink, 4 if is_wall_above else 1)
            self.draw.line((x, y, x, y + CELL), ink, 4 if is_wall_left else 1)
            self.type(cell, digit.strip("."), ink)
        self.draw.rectangle((BORDER - 2,) * 2 + (BORDER + size * CELL + 2,) * 2, outline=ink, width=4)

    def corner(self, cell):
        return BORDER + cell % self.size * CELL, BORDER + cell // self.size * CELL

    def type(self, cell, text, ink="black", size=42, at=(0.5, 0.5)):
        place = np.add(self.corner(cell), np.multiply(at, CELL))
        self.draw.text(tuple(place), text, ink, ImageFont.truetype(self.font, size), anchor="mm")
        return self

    def fill(self, cell, colour):
        x, y = self.corner(cell)
        self.draw.rectangle((x + 2, y + 2, x + CELL - 2, y + CELL - 2), colour)
        return self

    def write(self, cell, digit, ink="navy", height=0.65, at=(0.5, 0.5)):
        """With a pen, a little differently each time."""
        shape = (np.diag([0.75, 1]) + self.random.normal(0, 0.09, (2, 2))) * height * CELL / 10
        centre = np.add(self.corner(cell), (at + self.random.normal(0, 0.08 * height, 2)) * CELL)
        for stroke in PEN[digit]:
            points = np.array([list(map(int, point)) for point in stroke.split()]) - 4.5
            points = (points + self.random.normal(0, 0.35, points.shape)) @ shape + centre
            for _ in range(3):  # Cutting the corners makes a curve.
                cut = [share * a + (1 - share) * b for a, b in itertools.pairwise(points) for share in (0.8, 0.2)]
                points = [points[0], *cut, points[-1]]
            self.draw.line(list(map(tuple, points)), ink, 3 if height > 0.4 else 1, joint="curve")
        return self

    def join(self, cells, ink="#ccc", width=16):
        """A line through the middles of the cells, as of a thermometer or an arrow. The digits stay on top."""
        layer = Image.new("RGB", self.image.size, "white")
        ImageDraw.Draw(layer).line([tuple(np.add(self.corner(cell), CELL // 2)) for cell in cells], ink, width)
        self.image.paste(ImageChops.darker(self.image, layer))
        return self

    def dot(self, cell, fill):
        """Between the cell and the one to its right."""
        self.draw.circle(tuple(np.add(self.corner(cell), (CELL, CELL // 2))), 7, fill, "black", 2)
        return self

    def cage(self, cell, total):
        """Over the cell and the one to its right."""
        x, y = np.add(self.corner(cell), 6)
        wide, high = 2 * CELL - 12, CELL - 12
        for along, side in itertools.product(range(0, wide, 8), (0, high)):
            self.draw.line((x + along, y + side, x + along + 4, y + side), "black")
        for along, side in itertools.product(range(0, high, 8), (0, wide)):
            self.draw.line((x + side, y + along, x + side, y + along + 4), "black")
        return self.type(cell, str(total), size=13, at=(0.26, 0.24))


def photographed(image, angle=8, tilt=0.08, curve=8, blur=1.2, shadow=0.45, seed=0):
    random, pixels = np.random.default_rng(seed), np.asarray(image)
    height, width = pixels.shape[:2]
    ys, xs = np.mgrid[:height, :width].astype(np.float32)
    pixels = cv2.remap(pixels, xs, ys + curve * np.sin(xs * 5 / width), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    moved = corners + np.float32([(tilt, 0), (-tilt, 0), (0, 0), (0, 0)]) * width
    turn = np.vstack([cv2.getRotationMatrix2D((width / 2, height / 2), angle, 0.85), (0, 0, 1)])
    view = turn @ cv2.getPerspectiveTransform(corners, moved)
    pixels = cv2.warpPerspective(pixels, view, (width, height), borderValue=(110, 90, 70))
    light = 0.9 - shadow * (1 + np.tanh((xs + 0.5 * ys - 0.8 * width) / 30)) / 2
    pixels = cv2.GaussianBlur(pixels * light[..., None], (0, 0), blur) + random.normal(0, 3, (height, width, 1))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def saved(image, form="JPEG", **options):
    image.save(file := io.BytesIO(), form, **options)
    return file.getvalue()
