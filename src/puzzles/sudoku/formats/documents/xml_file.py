"""XML: OpenSudoku's collections and saved games, and KSudoku's saved games."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from backtrack import InputError
from backtrack.support.json_text import MOST_NESTING
from backtrack.wording import quoted
from puzzles.sudoku import geometry
from puzzles.sudoku.formats import lines, variants
from puzzles.sudoku.formats.symbols import Cells, Found, Unreadable, side_of
from puzzles.sudoku.puzzle import STANDARD
from puzzles.sudoku.reading import ReadingOptions

KSUDOKU_DIGITS = dict(zip("_abcdefghijklmnopqrstuvwxyz", (".", ".", *STANDARD), strict=True))


@dataclass(slots=True)
class Element:
    name: str
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def find(self, name: str) -> Iterator["Element"]:
        """The elements of that name, among itself and all that it holds."""
        if self.name == name:
            yield self
        for child in self.children:
            yield from child.find(name)


def recognises(opening: str) -> bool:
    return opening[0] == "<" and bool(re.match(r"<(?!https?:)[?!a-zA-Z]", opening))


def read(text: str, options: ReadingOptions) -> list[Found]:
    root = _parse(text)
    read_game = _ksudoku if root.name == "ksudoku" else _opensudoku
    titles = ["".join(each.texts) for tag in ("name", "description", "comment") for each in root.find(tag)]
    titles += [folder.attributes.get("name", "") for folder in root.find("folder")]
    named = [phrase for title in titles for phrase in variants.rules_named(title, options)][:1]
    found: list[Found] = []
    for game in root.find("game"):
        try:
            found.append(read_game(game).leaving_out(named))
        except InputError as error:
            found.append(Unreadable(str(error), game.line, getattr(error, "text", "")))
    return found


def _opensudoku(game: Element) -> Cells:
    data = game.attributes.get("cells_data") or game.attributes.get("data", "")
    if not data.startswith("version:"):
        return lines.cells_of("".join(data.split()), game.line)
    # In a game in progress each cell has a value, one or two kinds of notes, and whether it is editable.
    parts = data.split(maxsplit=2)[-1].strip().removesuffix("|").split("|")
    step = len(parts) // 81
    if len(parts) not in (81 * 3, 81 * 4) or not {"0", "1"}.issuperset(parts[step - 1 :: step]):
        raise InputError("this saved game is in a form that is not known")
    cells = zip(parts[::step], parts[step - 1 :: step], strict=True)
    return Cells([value if editable == "0" else "0" for value, editable in cells], game.line)


def _ksudoku(game: Element) -> Cells:
    graph, values = next(game.find("graph"), None), next(game.find("values"), None)
    if not graph or not values:
        raise InputError("this saved game has no puzzle in it")
    family, kind = graph.attributes.get("type", "sudoku"), graph.attributes.get("specific-type", "Plain")
    if kind != "XSudoku" and (family, kind) != ("sudoku", "Plain"):
        name = graph.attributes.get("name", family) if kind == "Plain" else kind
        raise variants.unsupported(f"the type {quoted(name)}", graph.line)
    letters = "".join("".join(values.texts).split())
    if not (size := side_of(len(letters))):
        raise InputError(lines.wrong_count(len(letters)))
    shape = geometry.boxed(size, diagonal=kind == "XSudoku")
    return Cells([KSUDOKU_DIGITS.get(letter, letter) for letter in letters], values.line, shape, "1-9A-P")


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
