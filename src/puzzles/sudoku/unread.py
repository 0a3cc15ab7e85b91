"""What a file had that may be a rule and was not applied: the phrases for it, and the names by which it is noticed.

A phrase is all that a record keeps, so its first words tell its kind:

the rule in the key 'cages'   surely a rule, from `a_rule`
the title 'Killer #12'        only the name of one, from `a_name`
its drawn lines               anything else that may be one
"""

import re

from backtrack.wording import quoted
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.reading import ReadingOptions


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PROSE = "its rules in prose"
LONGEST_QUOTE = 80

# A name is in lower case, with its words run together and no plural.
VARIANTS = word_set(
    "antibishop antidiagonal antiking antiknight antiqueen argyle asterisk battenburg betweenline cage calcudoku "
    "centerdot centredot chaosconstruction consecutive diagonal diagonale disjoint entropic evenodd extraregion "
    "fortress futoshiki geometrysudoku girandola greaterthan hypersudoku inequalities inequality irregular jigsaw "
    "kenken killer kingmove kingsmove knightmove knightsmove kropki lockout magicsquare mathdoku miracle nabner "
    "nonconsecutive nonomino oddeven palindrome regionsum renban samurai sandwich squiggly sudokux sumdoku thermo "
    "thermometer toroidal touchless twodoku whisper windoku xsudoku xsum xv zipper"
)
# These are ordinary words or techniques too, so they count only beside one of the words in `SUDOKU`.
ALSO_WORDS = word_set(
    "arrow between bishop butterfly center centre chess clone color colour comparison difference dot even flower frame "
    "hyper index king knight maximum minimum modular nrc odd offset outside parity percent product quad quadruple "
    "queen ratio skyscraper star sum twin variant window x"
)
SUDOKU = word_set("sudoku doku rule constraint variant")
ALSO_ALONE = word_set("arrow clone hyper quadruple skyscrapers x")  # and these, also as a whole title
# Other names of the rules that can be applied.
NAMES_OF = {
    "diagonal": "diagonale sudokux x xsudoku",
    "jigsaw": "geometrysudoku irregular nonomino squiggly",
    "anti-knight": "antiknight knight knightmove knightsmove",
    "anti-king": "antiking king kingmove kingsmove touchless",
    "cage": "killer sumdoku",
    "thermometer": "thermo",
    "x-sum": "xsum",
    "whispers": "whisper",
    "between": "betweenline",
    "region-sum": "regionsum",
    "disjoint-groups": "disjoint offset",
    "extra-region": "asterisk centerdot centredot extraregion girandola hyper hypersudoku windoku window",
}
RULE_NAMED = {name: rule for rule, names in NAMES_OF.items() for name in names.split()}
# The names that also cover a puzzle with one of these rules.
COVERED_BY = {
    "diagonal": ("rising-diagonal", "falling-diagonal"),
    "cage": ("little-killer",),
    "kropki": ("difference", "ratio"),
    "consecutive": ("difference",),
    "fortress": ("minimum", "maximum"),
    "oddeven": ("odd", "even", "parity"),
    "parity": ("odd", "even"),
    "thermometer": ("slow-thermometer",),
    "whispers": ("dutch-whispers",),
    "arrow": ("double-arrow",),
    "index": ("row-indexer", "column-indexer", "box-indexer"),
}
WORD = re.compile(r"\d+ ?[xX] ?\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")  # The x of "9 x 9" is no word of its own.
LONGEST_NAME = 3  # words


def a_rule(which: str) -> str:
    return f"the rule {which}"


def a_name(noun: str, text: str) -> str:
    return f"the {noun} {quoted(text, LONGEST_QUOTE)}"


def is_a_rule(phrase: str) -> bool:
    return phrase.startswith(a_rule(""))


def still_unread(puzzle: Puzzle) -> tuple[str, ...]:
    """Its `not_applied`, less the names of rules that it has, such as the title "Killer" above a line of cages."""
    has = {*puzzle.rules, *puzzle.geometry.features()}
    has |= {name for name, rules in COVERED_BY.items() if has.intersection(rules)}

    def is_met(phrase: str) -> bool:
        is_a_whole_name = phrase.startswith("the ") and not is_a_rule(phrase) and not phrase.endswith("...'")
        return is_a_whole_name and bool(named := variants_in(phrase.rpartition(" '")[2])) and named <= has

    return tuple(phrase for phrase in dict.fromkeys(puzzle.not_applied) if not is_met(phrase))


def applied_by(options: ReadingOptions) -> set[str]:
    """The rules that the user asked for, as `variants_in` names them."""
    shapes = {"diagonal": options.diagonal, "jigsaw": options.jigsaw}
    return {name for name in shapes if shapes[name]} | {clue.rule for clue in options.clues}


def letters(name: object) -> str:
    return "".join(filter(str.isalpha, str(name).lower()))


def words_of(text: str) -> list[str]:
    """In lower case. `isAntiKnight` has three, and `knight's` is one."""
    return [word.lower() for word in WORD.findall(text.replace("'", "").replace("’", ""))]


def variants_in(text: str) -> set[str]:
    """The variants that a text names. One that can be applied goes by the name of its rule."""
    words, found, at = words_of(text), set(), 0
    while at < len(words):
        name, length = _name_at(words, at)
        if name and not _means_something_else(name, words[max(0, at - 1) : at + length + 1]):
            found.add(RULE_NAMED.get(name, name))
        at += length
    return found


def _name_at(words: list[str], at: int) -> tuple[str | None, int]:
    """The longest name that starts at a word, if there is one, and how many words to move on by."""
    for length in range(min(LONGEST_NAME, len(words) - at), 0, -1):
        joined = "".join(words[at : at + length])
        stem = joined.removesuffix("sudoku").removesuffix("doku")
        for name in (joined, joined.removesuffix("s"), stem):
            if name in VARIANTS:
                return name, length
    if stem != joined and stem in ALSO_WORDS:  # as in "arrowsudoku"
        return stem, 1
    name, neighbours = joined.removesuffix("s"), words[max(0, at - 1) : at] + words[at + 1 : at + 2]
    counts = any(word.removesuffix("s") in SUDOKU for word in neighbours) if neighbours else {name, joined} & ALSO_ALONE
    return (name if counts and name in ALSO_WORDS else None), 1


def _means_something_else(name: str, around: list[str]) -> bool:
    """As in "diagonal symmetry" and "Sudoku X-Wing"."""
    if name == "diagonal":
        return any(word.startswith(("symmetr", "mirror")) for word in around)
    return name in ("x", "sudokux") and around[-1].removesuffix("s") in ("wing", "chain", "cycle")
