"""The names of a piece's sides, and the order in which a file lists them."""

from collections.abc import Sequence

from backtrack import InputError
from backtrack.wording import quoted
from puzzles.scramble.formats.labels import words_in
from puzzles.scramble.puzzle import SIDES

# Each row is clockwise from the top. A slash separates two words for the same side.
WORDS = (
    "top/up/upper right bottom/down/lower left",
    "north east south west",
    "oben rechts unten links",
    "nord/norden ost/osten süd/süden/sued west/westen",
    "haut droite/droit bas gauche",
    "nord est sud ouest/ovest",
    "arriba/superior derecha abajo/inferior izquierda",
    "norte este/leste sur/sul oeste",
    "alto/sopra/su destra basso/sotto/giù sinistra",
    "cima/topo direita baixo esquerda",
    "boven rechts onder/beneden links",
    "noord oost zuid west",
    "upp höger ner/ned vänster",
    "góra prawo dół lewo",
    "верх/сверху право/справа низ/снизу лево/слева",
    "上 右 下 左",
)
INITIALS = ("n e s w", "t r b l", "u r d l", "n o s w", "n e s o")
WORDS_BEFORE_ORDER = {"order", "sides", "edges", "format", "columns", "id", "piece", "tile"}
LANGUAGES = [
    {word: side for side, words in enumerate(row.split()) for word in words.split("/")} for row in WORDS + INITIALS
]


def _bare(name: str) -> str:
    """`topSide` and `Top edge` both become `top`."""
    bare = "".join(words_in(name))
    for word in "edge", "side", "colour", "color", "label":
        bare = bare.replace(word, "")
    return bare


def side_columns(names: Sequence[str]) -> list[int] | None:
    """Where top, right, bottom and left are among these keys or headings, if each is there once."""
    bare = list(map(_bare, names))
    for language in LANGUAGES:
        found = sorted((language[name], column) for column, name in enumerate(bare) if name in language)
        if [side for side, _ in found] == [0, 1, 2, 3]:
            return [column for _, column in found]
    return None


def missing_side(names: Sequence[str]) -> str | None:
    """The side that is left out, if these headings name the other three in English."""
    for sides in SIDES, WORDS[1].split():
        missing = [side for side in sides if side not in map(str.casefold, names)]
        if len(missing) == 1:
            return missing[0]
    return None


def side_order(names: str | Sequence[str]) -> tuple[str, ...] | None:
    """An order such as `north,south,west,east` or `NSWE`, in the words top, right, bottom and left."""
    if isinstance(names, str):
        words = words_in(names)
        names = list(words[0]) if len(words) == 1 else words
    columns = side_columns(list(map(str, names))) if len(names) == 4 else None
    return tuple(SIDES[columns.index(column)] for column in range(4)) if columns else None


def order_in(text: str) -> tuple[str, ...] | None:
    """The order that a comment or a heading ends with, as in `# edges: north south west east` or `id,NSWE`."""
    words = [word for word in words_in(text) if word not in WORDS_BEFORE_ORDER]
    return side_order(words[0] if len(words) == 1 else words[-4:])


def parse_sides(names: str | Sequence[str]) -> tuple[str, ...]:
    if not (order := side_order(names)):
        raise InputError(f"{quoted(names)} does not name each side once, as top,left,right,bottom does")
    return order
