"""The commands' flags come from tables, but the library's keywords are written out. These keep the two in step."""

import inspect
import typing

import click
import pytest

from backtrack.cli.main import backtrack as group
from puzzles import scramble, sudoku

LIBRARIES = {"sudoku": sudoku, "scramble": scramble}
PRINTERS = {"sudoku": "save_book", "scramble": "save_tiles"}
NOT_KEYWORDS = {"first", "count", "every", "format", "path", "no_symmetry"}
UNUSED = {  # The command reads these itself, or they do not apply to this puzzle.
    ("sudoku", "compare"): {"stats"},
    ("sudoku", "explain"): {"jobs"},
    ("sudoku", "hint"): {"jobs"},
    ("sudoku", "rate"): {"jobs"},
    ("scramble", "compare"): {"stats"},
    ("scramble", "solve"): {"seed"},
}


def keywords_of(function):
    parameters = inspect.signature(function).parameters
    unpacked = typing.get_args(parameters["reading"].annotation) if "reading" in parameters else ()
    return {*parameters, *(key for reading in unpacked for key in reading.__annotations__)}


@pytest.mark.parametrize("puzzle", LIBRARIES)
def test_each_option_is_a_keyword_of_the_library(puzzle):
    context = click.Context(group)
    commands = group.get_command(context, puzzle)
    for name in commands.list_commands(context):
        options = {each.name for each in commands.get_command(context, name).params if isinstance(each, click.Option)}
        function = getattr(LIBRARIES[puzzle], PRINTERS[puzzle] if name == "print" else name)
        assert options - keywords_of(function) - NOT_KEYWORDS == UNUSED.get((puzzle, name), set()), name
