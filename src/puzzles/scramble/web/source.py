"""A source is what stands for a puzzle in a request, in a link and in the browser's storage. It may be unfinished.

It has a `name`, `rows`, `cols` and `edges`. Those are numbers with dots between them, four for each piece: 0 is an edge
that has not been entered, and any other is the number of a label. Labels come from `pictures`, a name on each line,
with a head and then a tail for each. A puzzle from a file may have other `labels` instead. Its rules are then
spelt out too, since guessing them again after a change could give other ones.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast, get_args

from backtrack import InputError
from backtrack.web.form import Form
from backtrack.wording import counted, printable, quoted
from puzzles.scramble.formats.labels import MOST_LABEL, tidy
from puzzles.scramble.matching import HEADS_AND_TAILS, RULES, Matching, Place
from puzzles.scramble.puzzle import MOST_PIECES, Piece, Puzzle

HALVES = HEADS_AND_TAILS.pairs[0]
MOST_NAME = 200

# DaMert's "3D Squares" bug puzzle, as transcribed by Andreas Keilhauer.
EXAMPLE = {
    "name": "Bugs",
    "rows": "3",
    "cols": "3",
    "pictures": "bee\ngrasshopper\nladybug\nspider",
    "edges": "5.4.1.7.5.1.2.4.8.5.3.1.1.4.6.7.7.4.8.1.3.5.8.2.4.8.2.6.7.6.4.1.6.3.7.5",
}


class Draft(NamedTuple):
    """A puzzle whose edges may still be empty, and the labels that they can have."""

    puzzle: Puzzle
    labels: list[str]

    def finished(self) -> Puzzle:
        if empty := sum(piece.count("") for piece in self.puzzle.pieces):
            raise InputError(f"{counted(empty, 'edge')} still to enter; every edge needs a picture")
        return self.puzzle

    def edges(self, pieces: Iterable[Piece]) -> list[int]:
        """The number of each edge's label, or of another spelling of it."""
        picture = self.puzzle.matching.picture
        numbers = {picture(label): number for number, label in enumerate(self.labels, 1)}
        exact = {label: number for number, label in enumerate(self.labels, 1)}
        return [exact.get(label) or numbers[picture(label)] for piece in pieces for label in piece]


def draft_of(form: Form) -> Draft:
    rows, cols = form.number("rows", 1, MOST_PIECES), form.number("cols", 1, MOST_PIECES)
    if rows * cols > MOST_PIECES:
        raise InputError(f"a board has at most {MOST_PIECES:,} pieces")
    labels = form.text("labels").split("\n") if form.flag("labels") else _halves(form.text("pictures").split("\n"))
    if len(labels) > 8 * MOST_PIECES or not all(0 < len(label) <= 2 * MOST_LABEL for label in labels):
        raise InputError("the labels of this puzzle are damaged")
    edges = [labels[number - 1] if number else "" for number in form.numbers("edges", 4 * rows * cols, len(labels))]
    pieces = tuple(tuple(edges[at : at + 4]) for at in range(0, len(edges), 4))
    name, frame = printable(form.text("name", MOST_NAME)), form.text("frame") or None
    return Draft(Puzzle(name, rows, cols, pieces, _matching(form), frame, turns=not form.flag("no_turns")), labels)


def source_of(puzzle: Puzzle) -> dict[str, str]:
    source = {"name": puzzle.name[:MOST_NAME], "rows": str(puzzle.rows), "cols": str(puzzle.cols)}
    used = sorted({label for piece in puzzle.pieces for label in piece})
    names = sorted({label.rpartition(":")[0] for label in used})
    if _is_plain(puzzle, used, names):
        labels, source["pictures"] = _halves(names), "\n".join(names)
    else:
        matching = puzzle.matching
        labels = [*used, *_missing_halves(used, matching)]
        rules = {
            "match": matching.rule,
            "pairs": "\n".join(half for pair in matching.pairs for half in pair),
            "place": matching.place,
            "frame": puzzle.frame or "",
            "no_turns": "" if puzzle.turns else "on",
        }
        source |= {"labels": "\n".join(labels), **{name: text for name, text in rules.items() if text}}
    return source | {"edges": ".".join(map(str, Draft(puzzle, labels).edges(puzzle.pieces)))}


def _is_plain(puzzle: Puzzle, used: list[str], names: list[str]) -> bool:
    """Whether the names of its pictures say all there is to say about its labels and rules."""
    has_usual_rules = puzzle.matching == HEADS_AND_TAILS and puzzle.frame is None and puzzle.turns
    return has_usual_rules and set(used) <= set(_halves(names))


def _missing_halves(used: list[str], matching: Matching) -> list[str]:
    """The other halves that no edge has, in any spelling. A slip may be the reason."""
    pictures = set(map(matching.picture, used))
    halves = {matching.picture(half): half for half in map(matching.other_half, used) if half}
    return [half for picture, half in halves.items() if picture not in pictures]


def _halves(names: list[str]) -> list[str]:
    return [f"{name}:{half}" for name, _ in names_in_use(names) for half in HALVES]


def names_in_use(typed: list[str]) -> Iterator[tuple[str, str]]:
    """Each picture's name, and a note if that is a stand-in. The typed names are kept, whatever is wrong with them."""
    names = [tidy(name) for name in typed]
    keys, seen = {_key(name) for name in names}, set[str]()
    for number, name in enumerate(names, 1):
        if fault := _fault(name, seen):
            stand_in = f"picture {number}"
            while _key(stand_in) in keys:
                stand_in += "b"
            yield stand_in, f"Picture {number} {fault}, so it is shown as {quoted(stand_in)}."
        else:
            yield name, ""
        seen.add(_key(name))


def _fault(name: str, earlier: set[str]) -> str:
    if not any(map(str.isalnum, name)):
        return "needs a name with a letter or a figure in it"
    if len(f"{name}:{HALVES[0]}") > MOST_LABEL:
        return "has too long a name"
    return f"repeats the name {quoted(name)}" if _key(name) in earlier else ""


def _key(name: str) -> str:
    """It is the same for names that differ only in their spelling."""
    return HEADS_AND_TAILS.picture(f"{name}:{HALVES[0]}")


def _matching(form: Form) -> Matching:
    if not form.flag("labels"):
        return HEADS_AND_TAILS
    halves = form.text("pairs").split("\n")
    pairs, place = tuple(zip(halves[::2], halves[1::2], strict=False)), form.choice("place", get_args(Place))
    return Matching(form.choice("match", RULES), pairs, cast(Place, place))
