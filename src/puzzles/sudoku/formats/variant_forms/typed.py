"""Our own form for a variant puzzle, version 1. `docs/appendix-formats.md` has it, and `formats.writing` writes it.

variant sudoku 1
size 6
anti-knight
cage 10 r1c1 r1c2
given 3 r2c2
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from backtrack import InputError
from backtrack.wording import quoted
from puzzles.sudoku.formats import words
from puzzles.sudoku.formats.symbols import BLANK_MARKS, Cells, is_samurai, side_of, without_gaps
from puzzles.sudoku.formats.variant_forms import parts
from puzzles.sudoku.geometry import SAMURAI, SIZES, Clue, Geometry, jigsaw
from puzzles.sudoku.puzzle import HEADER, STANDARD
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.unread import letters
from puzzles.sudoku.variants.clues import checked
from puzzles.sudoku.variants.constraints import set_of
from puzzles.sudoku.variants.rules import BOTH_DIAGONALS, RULES

# Each name without its hyphens. The keys `diagonal+` and `diagonal-` keep their signs.
NAMES = {name: rule.name for rule in RULES.values() for name in (rule.key, letters(rule.name)) if name}
NAMES |= {"thermo": "thermometer", "killer": "cage", "whisper": "whispers", "quad": "quadruple"}
NAMES |= {"slowthermo": "slow-thermometer", "germanwhispers": "whispers", "skyscrapers": "skyscraper"}
WORDS_OF_A_NAME = r"[a-z]+(?:[-_‐–][a-z]+)*\.?"
STATEMENT = r"([^\s:,]*),*[\s:]*(.*)"
CREDIT = r"(?i)\s*#\s*(title|author):(.*)"
COMMENTS = ("//", "%")  # and `#`, the only one that cannot be a region's symbol
PADDING = ' \t\r",'  # what a spreadsheet puts around the text of a cell


@dataclass
class Draft:
    """What the statements so far have said."""

    geometry: Geometry
    clues: list[Clue] = field(default_factory=list)
    marks: dict[int, int] = field(default_factory=dict)
    givens: dict[int, str] = field(default_factory=dict)

    def add(self, word: str, rest: str) -> None:
        """Take in a rule's name and its numbers and cells."""
        name = letters(word) if re.fullmatch(WORDS_OF_A_NAME, word.lower()) else word.lower()
        if name not in (*NAMES, "given", "marks", "diagonal", "diagonals", "x", "v"):
            raise InputError(f"the rule {quoted(word)} is not known; the rules are {', '.join(RULES)}")
        first, _, second = rest.partition("=")
        tokens = _tokens(first)
        numbers = tuple(int(token) for token in tokens if parts.is_number(token))
        cells = self.cells([token for token in tokens if not parts.is_number(token)], word)
        others = self.cells(_tokens(second), word)
        if name in ("given", "marks") and not others:
            self.add_digits(name, numbers, cells)
        elif name in ("diagonal", "diagonals") and not rest:
            self.clues += BOTH_DIAGONALS
        elif name in ("x", "v") and not numbers:
            self.add_clue(Clue("xv", cells, (10 if name == "x" else 5,), others))
        elif name in NAMES:
            self.add_clue(Clue(NAMES[name], cells, numbers, others))
        else:
            raise InputError(f"the rule {quoted(word)} cannot take {quoted(rest)}")

    def cells(self, names: list[str], word: str) -> tuple[int, ...]:
        """`r1c1-r1c4` stands for all the cells of a straight run."""
        found: list[int] = []
        for name in names:
            ends = parts.cells_named(name.split("-", 1), self.geometry, quoted(word))
            (row, col), (last_row, last_col) = self.geometry.places[ends[0]], self.geometry.places[ends[-1]]
            step = (last_row > row) - (last_row < row), (last_col > col) - (last_col < col)
            if ends[-1] not in (run := self.geometry.ray((row, col), step)):
                raise InputError(f"{quoted(name)} is not along a row, a column or a diagonal")
            found += run[: run.index(ends[-1]) + 1]
        return tuple(found)

    def add_clue(self, clue: Clue) -> None:
        form = RULES[clue.rule].form
        if form == "arrow" and clue.cells:
            circle, line = (clue.cells, clue.others) if clue.others else (clue.cells[:1], clue.cells[1:])
            clue = clue._replace(cells=(circle[0], *line), others=circle)
        if clue.rule == "cage" and clue.values == (0,):
            clue = clue._replace(values=())
        each = [clue._replace(cells=(cell,)) for cell in clue.cells] if form == "cell" else []
        self.clues += [checked(one, self.geometry) for one in each or [clue]]

    def add_digits(self, name: str, digits: tuple[int, ...], cells: tuple[int, ...]) -> None:
        are_digits = all(1 <= digit <= self.geometry.size for digit in digits)
        if not (cells and are_digits and (name == "marks" or len(digits) == 1)):
            raise InputError(f"{name} takes {'digits' if name == 'marks' else 'a digit'} of the grid, and then cells")
        for cell in cells:
            if name == "marks":
                self.marks[cell] = set_of(digits)
            elif self.givens.setdefault(cell, STANDARD[digits[0] - 1]) != STANDARD[digits[0] - 1]:
                raise InputError(f"{self.geometry.cell_name(cell)} is given two digits")


def read(lines: Sequence[tuple[int, str]], options: ReadingOptions) -> Cells:
    """One puzzle, from its header on."""
    (start, header), *statements = ((line, statement) for line, text in lines for statement in _statements(text))
    with parts.on_line(start):
        if header.lower().split() != HEADER.split():
            raise InputError(f"{quoted(header)} is not a version that can be read; this one reads {quoted(HEADER)}")
        found = _puzzle(statements, start, options)
    credits = {note[1].lower(): note[2].rstrip(", \r") for _, text in lines if (note := re.match(CREDIT, text))}
    return found._replace(caption=parts.caption_of(credits.get("title"), credits.get("author"), ""))


def _statements(line: str) -> Iterator[str]:
    """Those of one line, without its comment, and without the quotes and commas that a spreadsheet adds."""
    for text in words.normal(line).partition("#")[0].split(";"):
        is_a_map = text.lstrip(PADDING).lower().startswith("regions")
        statement = text if is_a_map else min((text.partition(mark)[0] for mark in COMMENTS), key=len)
        if bare := statement.lstrip(PADDING) if is_a_map else statement.strip(PADDING + "`"):
            yield bare
        if statement != text:
            return


def _puzzle(statements: list[tuple[int, str]], start: int, options: ReadingOptions) -> Cells:
    stated: dict[str, list[str]] = {"size": [], "grid": [], "regions": []}
    clues, says_samurai = [], False
    for line, text in statements:
        word, rest = re.findall(STATEMENT, text)[0]
        if word.lower() in stated:
            stated[word.lower()] += rest.replace("|", " ").split()
        elif text.lower() == "samurai":
            says_samurai = True
        elif _is_a_row(words.with_dots(text, options.blank)):
            stated["grid"] += words.with_dots(text, options.blank).replace("|", " ").split()
        elif not _is_a_border(text):
            clues.append((line, word, rest))
    shape = _shape(stated, says_samurai, options)
    draft = Draft(shape, givens=_givens(stated["grid"], shape))
    for line, word, rest in clues:
        with parts.on_line(line):
            draft.add(word, rest)
    size, cells = shape.size, shape.cells
    if regions := _region_map(stated["regions"], shape):
        shape = jigsaw(size, regions).with_boxes()
    texts = [draft.givens.get(cell, ".") for cell in cells]
    marks = [draft.marks.get(cell, (1 << size) - 1) for cell in cells]
    return parts.variant_cells(texts, start, shape, draft.clues, marks, bool(regions) or parts.has_boxes(size))


def _tokens(text: str) -> list[str]:
    return re.sub(r"(?i)(?<=\d)r", " r", re.sub(r"\s*[-–]\s*(?=[rR])", "-", text)).replace(",", " ").split()


def _is_a_row(text: str) -> bool:
    """Whether it is part of a drawn grid: it has only digits and blanks, and does not start with a word."""
    is_cells = set(text) <= {*STANDARD, *BLANK_MARKS, *"0| \t"}
    return is_cells and not _is_a_border(text) and not (text.isalpha() and text.isupper() and 3 <= len(text) <= 9)


def _is_a_border(text: str) -> bool:
    return not text.strip("-=+|: ") and "---" in text.replace("=", "-")


def _split(tokens: list[str], shape: Geometry) -> list[str]:
    """Cells are parted by spaces, or else have one character each."""
    return tokens if len(tokens) in (len(shape.cells), shape.side**2) else list("".join(tokens))


def _region_map(tokens: list[str], shape: Geometry) -> list[str]:
    """Commas and quotes are a spreadsheet's padding, unless the map is whole only with them as symbols."""
    bare = _split([text for token in tokens if (text := token.strip(PADDING))], shape)
    as_typed = _split(tokens, shape)
    return as_typed if len(bare) < len(as_typed) == len(shape.cells) else bare


def _shape(stated: dict[str, list[str]], says_samurai: bool, options: ReadingOptions) -> Geometry:
    """Its cells, with the usual boxes."""
    cells = _split(stated["grid"], SAMURAI)
    looks_like_one = len(cells) == len(SAMURAI.cells) or (is_samurai(cells) and options.known_size != SAMURAI.side)
    if not (says_samurai or (looks_like_one and not stated["size"])):
        return parts.usual_shape(_size(stated["size"], stated["grid"], options))
    if stated["regions"] or stated["size"] not in ([], ["9"]):
        raise InputError("a samurai has five grids of size 9 with the usual boxes, so it takes no size or regions")
    return SAMURAI


def _size(stated: list[str], grid: list[str], options: ReadingOptions) -> int:
    if not stated:
        spaced = max(map(len, grid), default=0) <= 2
        return side_of(len(grid) if spaced else len("".join(grid))) or options.known_size or 9
    if len(stated) > 1 or stated[0] not in map(str, SIZES):
        raise InputError(f"the size is from {SIZES[0]} to {SIZES[-1]}, not {quoted(' '.join(stated))}")
    return int(stated[0])


def _givens(grid: list[str], shape: Geometry) -> dict[int, str]:
    texts = _split(grid, shape)
    if len(texts) == shape.side**2:
        texts = without_gaps(texts, shape)
    if texts and len(texts) != len(shape.cells):
        raise InputError(f"the grid has {len(texts)} cells, and a {shape.name} needs {len(shape.cells)}")
    numbers = {str(digit): symbol for digit, symbol in enumerate(STANDARD, 1)}
    if stray := next((text for text in texts if len(text) > 1 and text not in numbers), None):
        raise InputError(f"the grid has {quoted(stray)}, which is not a digit or a blank")
    return {cell: numbers.get(text, text) for cell, text in enumerate(texts) if text not in (*BLANK_MARKS, "0")}
