"""Reading a recipe: a TOML file that says what a book has in it."""

import math
import os
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

from backtrack import InputError
from backtrack.support.text import read_pieces, whole_text
from backtrack.wording import printable, quoted
from puzzles.sudoku.generator import pattern
from puzzles.sudoku.generator.choices import NEWSPAPER, VARIANT_SYMMETRY
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.recipe import keys
from puzzles.sudoku.render.book import words
from puzzles.sudoku.render.book.values import Design

VERSION = 1
MOST_CHARACTERS, MOST_FAULTS = 1 << 20, 10
# It is the same to leave these out.
UNSAID = {"size": 9, "diagonal": False, "symmetry": "none", "needs": [], "variant": []}


class ChapterPlan(NamedTuple):
    """What a recipe says about one chapter."""

    title: str
    place: str  # Where it is in the recipe, for a message.
    layout: dict[str, Any]
    file: Path | None
    keywords: dict[str, Any]  # Those of `read` if there is a file. Otherwise those of `generate`, as they are saved.
    wanted: int = 0


class Recipe(NamedTuple):
    path: Path
    design: Design
    chapters: list[ChapterPlan]
    exclude: list[Path]


def is_recipe(path: object) -> TypeGuard[os.PathLike[str]]:
    return isinstance(path, os.PathLike) and os.fspath(path).lower().endswith(".toml")


def read_recipe(path: Path) -> Recipe:
    """Raises `InputError`, with a line for each of the first faults."""
    try:
        book = _parsed(whole_text(read_pieces(os.fspath(path)), MOST_CHARACTERS))
    except InputError as error:
        raise error.within(os.fspath(path)) from None
    if faults := _faults(book):
        raise InputError("\n".join(printable(f"{path}{fault}") for fault in faults[:MOST_FAULTS]))
    wishes = {key: value for key, value in book.items() if key in keys.DESIGN}
    try:
        design = Design(**(wishes | {"font": path.parent / book["font"]} if "font" in book else wishes))
    except InputError as error:
        raise error.within(os.fspath(path)) from None
    chapters = [_plan(chapter, number, path) for number, chapter in enumerate(book["chapter"], 1)]
    return Recipe(path, design, chapters, [path.parent / name for name in _as_list(book.get("exclude", []))])


def _parsed(text: str) -> dict[str, Any]:
    if undecoded := re.search("[\udc80-\udcff]", text):
        raise InputError("this is not UTF-8; save the file as UTF-8 text", text.count("\n", 0, undecoded.start()) + 1)
    try:
        book = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"this is not valid TOML: {error}{_advice(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise InputError("this is not valid TOML: a value is too long, or is nested too deeply") from None
    if type(version := book.get("version")) is int and version != VERSION:
        raise InputError(f"its version is {version}, and this release reads version {VERSION}")
    return book


def _advice(text: str, message: str) -> str:
    """For the slips that a maker is likely to make on the line that the message names."""
    number = re.search(r"line (\d+)", message)
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    if "\\" in line:
        return "; write a path with / and not \\"
    if "overwrite" in message:
        return "; each chapter needs a line [[chapter]] of its own, and a key stands only once under it"
    if re.search(r"=\s*[“”„‘’]", line):
        return '; use straight quotes, "like these"'
    if re.search(r"=\s*[\d.]+\s*-\s*\d", line):
        return "; write a range as [24, 28]"
    return '; text goes in quotes, as in level = "easy"' if re.search(r"=\s*\w*[^\W\d]", line) else ""


def _faults(book: dict[str, Any]) -> list[str]:
    """Each is worded to follow the file's name."""
    faults = list(keys.faults_in(book, keys.BOOK))
    if isinstance(table := book.get("words"), dict):
        strays = {key for key in table if key in keys.BOOK and key not in words.blanks_by_key()}
        faults += [f"{key} is not a word, so it belongs above the line [words]" for key in sorted(strays)]
        faults += words.faults_in({key: text for key, text in table.items() if key not in strays})
    if "version" not in book and not faults:
        faults.append(f"it has no version; begin it with the line: version = {VERSION}")
    if not book.get("chapter") and not faults:
        faults.append("it has no chapters; begin each with the line: [[chapter]]")
    faults = [f": {fault}" for fault in faults]
    chapters = book["chapter"] if keys.BOOK["chapter"].accepts(book.get("chapter")) else []
    for number, chapter in enumerate(chapters, 1):
        faults += [f", {_name(chapter, number)}: {fault}" for fault in _chapter_faults(chapter)]
    return faults


def _chapter_faults(chapter: dict[str, Any]) -> list[str]:
    if "file" in chapter:
        return list(keys.faults_in(chapter, keys.FILE_CHAPTER))
    if faults := list(keys.faults_in(chapter, keys.NEW_CHAPTER)):
        return faults
    if "count" not in chapter:
        return ['it needs a file, as in file = "mine.txt", or a count and a seed for new puzzles']
    if "seed" not in chapter:
        return ["it needs a seed, which is any whole number, as in seed = 1"]
    return [] if chapter["count"] > 0 else ["count is at least 1"]


def _name(chapter: dict[str, Any], number: int) -> str:
    return f"chapter {number} ({quoted(chapter['title'])})" if "title" in chapter else f"chapter {number}"


def _plan(chapter: dict[str, Any], number: int, recipe: Path) -> ChapterPlan:
    place, title = f"{recipe}, {_name(chapter, number)}", chapter.get("title", "")
    layout = {key: value for key, value in chapter.items() if key in keys.LAYOUT}
    try:
        Design(**layout)
        if "file" not in chapter:
            return ChapterPlan(title, place, layout, None, _request(chapter, recipe.parent), chapter["count"])
        reading = {key: value for key, value in chapter.items() if key in keys.READING}
        ReadingOptions(**reading)
        return ChapterPlan(title, place, layout, recipe.parent / chapter["file"], reading)
    except InputError as error:
        raise error.within(place) from None


def _request(chapter: dict[str, Any], folder: Path) -> dict[str, Any]:
    """What is to be generated, in one form however it was typed, since saved puzzles are found by it.

    A later release must give the same form for the same chapter.
    """
    request = {key: value for key, value in chapter.items() if key in keys.REQUEST}
    request["needs"] = sorted(_as_list(request.get("needs", [])))
    request["variant"] = sorted({kind.lower() for kind in _as_list(request.get("variant", []))})
    unsaid = UNSAID | {"symmetry": VARIANT_SYMMETRY, "clues": NEWSPAPER} if request["variant"] else UNSAID
    if "level" in request:
        request["level"] = request["level"].lower()
    if "pattern" in request:
        request["pattern"] = _pattern(folder / request["pattern"])
    elif any(request.get(key) for key in ("level", "rating", "needs")) and "minutes" not in request:
        request.setdefault("clues", NEWSPAPER)
    if request.get("clues") == "minimal" and not request["variant"]:
        del request["clues"]
    return {key: value for key, value in sorted(request.items()) if unsaid.get(key) != value}


def _pattern(file: Path) -> str:
    """The pattern itself, so that it is the same request wherever its file is, and another if that is edited."""
    try:
        cells = "".join("x" if is_given else "." for is_given in pattern.read(os.fspath(file)))
    except InputError as error:
        raise error.within(os.fspath(file)) from None
    side = math.isqrt(len(cells))
    return "\n".join(cells[at : at + side] for at in range(0, len(cells), side))


def _as_list(texts: str | list[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else texts
