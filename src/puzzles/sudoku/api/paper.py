"""Puzzles on paper: a book as PDF, and one puzzle as SVG."""

import itertools
import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, Unpack

from backtrack import InputError
from backtrack.draw.pdf import Document, parse_size
from backtrack.frontend.settings import Settings
from backtrack.support.files import FilePath, keep_apart, save
from backtrack.wording import printable
from puzzles.sudoku.api.proofs import Proofs, listed, title_of
from puzzles.sudoku.api.reader import PuzzleLike, Reading
from puzzles.sudoku.api.recipe import Collection
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.recipe.reader import Recipe, is_recipe, read_recipe
from puzzles.sudoku.render import svg
from puzzles.sudoku.render.book.values import Chapter, Design, prepared
from puzzles.sudoku.render.book.words import Words
from puzzles.sudoku.render.book.writer import Book
from puzzles.sudoku.render.figure import figure_of

Contents: TypeAlias = Iterable[PuzzleLike] | Mapping[str, Iterable[PuzzleLike]]


def save_book(
    puzzles: Contents | FilePath,
    path: FilePath,
    *,
    title: str | None = None,
    subtitle: str | None = None,
    author: str | None = None,
    copyright: str | None = None,
    how_to_play: bool | str | None = None,
    paper: str | None = None,
    per_page: int | None = None,
    gutter: str | None = None,
    large_print: bool | None = None,
    print_symbols: str | None = None,
    show_minutes: bool | None = None,
    solutions: bool | None = None,
    font: FilePath | None = None,
    language: str | None = None,
    words: Mapping[str, Any] | None = None,
    bookmarks: bool | None = None,
    metadata: bool | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    jobs: int | None = 1,
    progress: Callable[[str], object] | None = None,
    **reading: Unpack[Reading],
) -> None:
    """Write a PDF book. `puzzles` is a list of them, a list for each chapter by its title, or a `.toml` recipe's path.

    A `Path` in a list stands for all the puzzles of that file; in a list that has no title it is a chapter, named after
    the file. The book is not written unless every puzzle has exactly one solution, or if it is interrupted. `progress`
    gets a few words now and then. The other keywords are the options of `backtrack sudoku print`. One that is None is
    left to the recipe or the default, and `how_to_play` may be your own text. `words` replaces fixed words, as a
    recipe's table of that name does.
    """
    if isinstance(puzzles, str) and puzzles.endswith(".toml"):
        puzzles = Path(puzzles)
    contents = [puzzles] if isinstance(puzzles, os.PathLike) else puzzles
    recipe = _recipe_in(contents, reading)
    design = (recipe.design if recipe else Design()).updated(
        title=title,
        subtitle=subtitle,
        author=author,
        copyright=copyright,
        how_to_play=how_to_play,
        paper=paper,
        per_page=per_page,
        gutter=gutter,
        large_print=large_print,
        print_symbols=print_symbols,
        show_minutes=show_minutes,
        solutions=solutions,
        font=font,
        language=language,
        words=words,
        bookmarks=bookmarks,
        metadata=metadata,
    )
    proofs = Proofs(Settings(max_nodes=max_nodes, timeout=timeout, interrupt=interrupt), progress, design.show_minutes)
    keep_apart([design.font], path, kind="a PDF")
    fixed_words = Words(design.language, design.words)
    document = _document(design, fixed_words)
    if recipe:
        chapters = Collection(recipe, path, proofs, fixed_words, jobs).chapters()
    else:
        chapters = _proved(contents, path, proofs, fixed_words, reading)
    if not proofs.passed():
        return
    for percent in Book(document, design, fixed_words, chapters).write():
        if proofs.settings.limits.interrupted:
            return
        proofs.report(f"Pages: {percent}%")
    document.save(path)


def save_svg(
    puzzle: PuzzleLike,
    path: FilePath,
    *,
    title: str | None = None,
    print_symbols: str | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    **reading: Unpack[Reading],
) -> None:
    """Write one puzzle as SVG, if it has exactly one solution."""
    settings = Settings(max_nodes=max_nodes, timeout=timeout, interrupt=interrupt)
    save_only_svg([puzzle], path, title, print_symbols, settings, **reading)


def save_only_svg(
    puzzles: Sequence[PuzzleLike],
    path: FilePath,
    title: str | None,
    print_symbols: str | None,
    settings: Settings,
    **reading: Unpack[Reading],
) -> None:
    """As `save_svg`, for files that must hold one puzzle between them."""
    if any(map(is_recipe, puzzles)):
        raise InputError("a recipe makes a book; use .pdf")
    keep_apart([], path, kind="an SVG")
    proofs, design = Proofs(settings, None), Design(print_symbols=print_symbols)
    found = proofs.entries(puzzles, path, reading)
    if proofs.passed():
        if len(found) > 1:
            raise InputError(f"an .svg holds one puzzle, and there are {len(found):,}; use .pdf")
        puzzle = prepared([Chapter("", found)], design)[0].entries[0].puzzle
        save(path, svg.for_file(figure_of(puzzle), printable(title or "").strip() or "Sudoku"))


def _recipe_in(contents: Contents, reading: Reading) -> Recipe | None:
    items = contents if isinstance(contents, list | tuple) else []
    recipes = [each for each in items if is_recipe(each)]
    if not recipes:
        return None
    if len(items) > 1:
        raise InputError("a recipe is a whole book, so it comes alone; name other files in its chapters")
    if ReadingOptions(**reading) != ReadingOptions():
        raise InputError("with a recipe, say how to read a file in the chapter that names it, as in diagonal = true")
    return read_recipe(Path(recipes[0]))


def _document(design: Design, words: Words) -> Document:
    font = None if design.font is None else os.fspath(design.font)
    document = Document(parse_size(design.paper), font, design.language)
    if design.metadata:
        document.describe(design.title.strip() or words("sudoku"), design.author, design.subtitle)
    return document


def _proved(contents: Contents, path: FilePath, proofs: Proofs, words: Words, reading: Reading) -> list[Chapter]:
    """A chapter that is the only one has no heading. A puzzle that is there twice is printed twice, with a warning."""
    chapters = [Chapter(name, proofs.entries(puzzles, path, reading)) for name, puzzles in _chapters(contents, words)]
    chapters = [chapter for chapter in chapters if chapter.entries]
    proofs.check()
    numbers: dict[Puzzle, int] = {}
    for number, entry in enumerate((entry for chapter in chapters for entry in chapter.entries), 1):
        if (first := numbers.setdefault(entry.puzzle, number)) != number:
            logging.getLogger("backtrack").warning(f"Warning: puzzle {number} repeats puzzle {first}.")
            break
    return chapters if chapters[1:] else [chapter._replace(title="") for chapter in chapters]


def _chapters(puzzles: Contents, words: Words) -> Iterator[tuple[str, Iterable[PuzzleLike]]]:
    """Each title and its puzzles. Without titles, the puzzles between two files make a chapter."""
    if isinstance(puzzles, Mapping):
        yield from puzzles.items()
        return
    number = 0
    for is_file, run in itertools.groupby(listed(puzzles), lambda each: isinstance(each, os.PathLike)):
        for chapter in ([each] for each in run) if is_file else [run]:
            number += 1
            match chapter:
                case [os.PathLike() as file] if os.path.isfile(file):
                    yield title_of(file), chapter
                case _:
                    yield words("part", number=number), chapter
