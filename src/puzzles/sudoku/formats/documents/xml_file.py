"""XML, which a module for each program turns into puzzles."""

import re

from backtrack import InputError
from backtrack.support.json_text import MOST_NESTING
from puzzles.sudoku.formats.documents import ksudoku, opensudoku
from puzzles.sudoku.formats.documents.element import Element
from puzzles.sudoku.formats.symbols import Found, Unreadable
from puzzles.sudoku.rules import Rules


def recognises(opening: str) -> bool:
    return opening[0] == "<" and bool(re.match(r"<(?!https?:)[?!a-zA-Z]", opening))


def read(text: str, rules: Rules) -> list[Found]:
    root = _parse(text)
    program = ksudoku if root.name == "ksudoku" else opensudoku
    found: list[Found] = []
    for game in root.find("game"):
        try:
            found.append(program.read(game))
        except InputError as error:
            found.append(Unreadable(str(error), game.line, getattr(error, "text", "")))
    return found


def _parse(text: str) -> Element:
    """The root element. A file that declares an entity is refused, so none is ever expanded."""
    from xml.parsers import expat

    parser = expat.ParserCreate("utf-8")
    path = [Element("", {}, 1)]

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(path) > MOST_NESTING:
            raise InputError(f"it is nested deeper than the limit of {MOST_NESTING}", parser.CurrentLineNumber)
        path.append(Element(name, attributes, parser.CurrentLineNumber))
        path[-2].children.append(path[-1])

    def entity(*_: object) -> None:
        raise InputError("it declares an XML entity, and those are not expanded", parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EntityDeclHandler = start, entity
    parser.EndElementHandler = lambda _: path.pop()
    parser.CharacterDataHandler = lambda characters: path[-1].texts.append(characters)
    body = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(body))
    try:
        if skipped and body.startswith("<?xml"):  # a declaration has to come first
            body = body.partition("?>")[2]
        parser.Parse(("\n" * skipped + body).encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise InputError(f"this is not valid XML: {expat.ErrorString(error.code)}", error.lineno) from None
    return path[0].children[0]
