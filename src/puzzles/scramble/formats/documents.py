"""Pieces in a language with a syntax of its own: JSON, a list pasted from Python, or MiniZinc data."""

import ast
import re

from backtrack import InputError
from backtrack.support.json_text import JsonSyntaxError, parse_json
from backtrack.wording import quoted
from puzzles.scramble.formats import values
from puzzles.scramble.formats.draft import Draft
from puzzles.scramble.formats.labels import as_pieces
from puzzles.scramble.formats.lines import NUMBER_IN_BRACKETS

MOST_PYTHON = 200_000  # Python's parser is slow on long lists.
TEXT_OR_COMMENT = re.compile(r"""'[^']*'|"[^"]*"|#.*""")
ASSIGNMENT = re.compile(r"[\w ]{1,40}=\s*+(?=[\[{(])")
MINIZINC_COMMENT = re.compile(r"%.*|/\*(?s:.*?)(?:\*/|\Z)")
MINIZINC_ROWS = ("h", "height", "rows", "nrows", "nr", "r")
MINIZINC_COLS = ("w", "width", "cols", "columns", "ncols", "nc")


def read(text: str) -> Draft | None:
    """The draft, or None if the text is in none of these languages."""
    lines = ["" if line.lstrip().startswith(("#", "//", "```")) else line for line in text.split("\n")]
    text = "\n".join(lines)
    if (value := _json_or_python(text)) is not None:
        return values.read(value)
    squeezed = "".join(text.split())
    return _minizinc(text) if "=[|" in squeezed or "=array2d" in squeezed else None


def _json_or_python(text: str) -> object:
    code = text.strip().removesuffix(";")
    if assignment := ASSIGNMENT.match(code):
        return _literal(code[assignment.end() :])
    if not code.startswith(("[", "{")):
        return None
    try:
        return parse_json(text)
    except JsonSyntaxError:
        value = _literal(code)
        # Broken JSON gets a message about JSON. A piece in brackets on each line is a table.
        if value is None and ("{" in code or any("[" in line.partition("]")[2] for line in code.split("\n"))):
            raise
        return value


def _literal(code: str) -> object:
    """A Python literal's value, or None. Nothing is run. One with a backslash is left out, as Python may warn of it."""
    if len(code) > MOST_PYTHON or "\\" in code:
        return None
    try:
        tree = ast.parse(code, mode="eval")
        tables = [node for node in ast.walk(tree) if isinstance(node, ast.Dict)]
        repeats_key = any(len(set(map(ast.literal_eval, filter(None, node.keys)))) < len(node.keys) for node in tables)
        value = None if repeats_key else ast.literal_eval(tree)
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return None
    if found := NUMBER_IN_BRACKETS.search(TEXT_OR_COMMENT.sub("", code)):
        raise InputError(f"{quoted(found[0])} may be positive or negative; write it with no brackets")
    return value


def _minizinc(text: str) -> Draft:
    """Data such as `H = 3; W = 4; Tiles = [| 2, 0, 3, 1 | ... |];`, or the same with `array2d`."""
    draft, numbers = Draft(), {}
    for statement in filter(str.strip, MINIZINC_COMMENT.sub("", text).split(";")):
        name, _, value = (part.strip() for part in statement.partition("="))
        if value.isdecimal() and len(value) < 10:
            numbers[name.casefold().replace("_", "")] = int(value)
        elif not draft.pieces and (rows := _minizinc_table(value)):
            draft.pieces = as_pieces([(row, None) for row in rows])
        else:
            raise InputError(f"{quoted(name)} is neither a size nor the one table of pieces, and may hold a rule")
    draft.rows = next(filter(None, map(numbers.get, MINIZINC_ROWS)), None)
    draft.cols = next(filter(None, map(numbers.get, MINIZINC_COLS)), None)
    if not (draft.rows or draft.cols) and numbers.get("n", 0) * numbers.get("m", 0) == len(draft.pieces):
        draft.rows, draft.cols = numbers.get("n"), numbers.get("m")
    return draft


def _minizinc_table(value: str) -> list[list[str]]:
    """The rows of a table, or none if the value is something else."""
    before, _, rest = value.partition("[")
    inside, _, after = rest.replace(",", " ").replace('"', " ").partition("]")
    if before.startswith("array2d") and after.strip() == ")":
        labels = inside.split()
        return [labels[at : at + 4] for at in range(0, len(labels), 4)]
    is_table = not before and not after and inside.lstrip().startswith("|")
    return [row.split() for row in inside.split("|") if row.strip()] if is_table else []
