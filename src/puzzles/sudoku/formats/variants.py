"""Noticing rules that a plain Sudoku does not have. To drop one would be to solve a different puzzle."""

import functools
import re
from collections.abc import Mapping

from backtrack.wording import quoted
from puzzles.sudoku.formats.symbols import Unreadable
from puzzles.sudoku.rules import Rules

# These match a name in lower case, with only its letters left.
VARIANT = (
    "killer|cages|thermo|kropki|antiknight|antiking|knights?move|kings?move|consecutive|whisper|renban|sandwich"
    "|palindrome|windoku|hypersudoku|extraregion|disjoint|skyscraper|inequalit|greaterthan|futoshiki|samurai"
    "|quadruple|betweenline|regionsum|oddeven|evenodd|entropic|lockout|fortress|kenken|mathdoku|jigsaw|irregular"
)
RULE_KEY = (
    "(is|has|extra|additional|variant)?"
    "(cage|arrow|dot|blackdot|whitedot|xv|ratio|difference|odd|even|clone|knight|king|hyper|sum|cagesum|parity"
    "|constraint|rule|ruleset|variant|region|regionmap|negative)s?(cells)?"
)
DIAGONAL = "(is|has|use)?(anti|main|both)?(diagonals?|sudokux|xsudoku)(sudoku|constraint|positive|negative)?"
KIND_KEY = "(puzzle|game|sudoku)?(type|kind|mode|variant)"
TYPED_CLUE = (
    r"(?i)(killer|cage|thermo|arrow|renban|whisper|palindrome|between|sandwich|little|region|extra|clone|quad|odd|even"
    r"|minimum|maximum|difference|ratio|xv)[a-z-]*[\d ,:]*r\d+c\d+[-rc\d ,=]*"
)
PLAIN = "(|no|none|false|null|(classic|standard|normal|regular|plain|vanilla|)(sudoku)?(rules)?(apply)?)"
# Under these keys a list of cells is a record of play, and a name such as `skyscraper` is a technique.
PLAY_KEY = (
    ".*(step|move|histor|hint|wrong|note|mark|candidate|solution|select|undo|fixed|given|clue|empt|blank"
    "|technique|strateg|stats|difficult|rating).*"
)


def letters(name: object) -> str:
    return "".join(filter(str.isalpha, str(name).lower()))


@functools.lru_cache(maxsize=1024)
def may_name_a_rule(key: str) -> bool:
    name = letters(key)
    return bool(re.search(VARIANT, name) or re.fullmatch(f"{RULE_KEY}|{DIAGONAL}|{KIND_KEY}", name))


def refuse_rules(members: Mapping[str, object], line: int, rules: Rules, noun: str = "key") -> None:
    """Raise `Unreadable` if one of the things that come with a puzzle is a rule that `rules` does not have."""
    if not rules.box and (box := _tall_box(members)):
        raise Unreadable(f"the {noun} {quoted(box)} gives the boxes an unusual shape; state it with --box", line)
    for key, value in members.items():
        if may_name_a_rule(key) and _is_set(value):
            said = letters(value) if isinstance(value, str) else ""
            if re.fullmatch(DIAGONAL, letters(key)) or re.fullmatch(f"{DIAGONAL}|x", said):
                if not rules.diagonal:
                    raise Unreadable(f"the {noun} {quoted(key)} makes the diagonals houses; use --diagonal", line)
            elif _adds_a_rule(letters(key), said, rules):
                raise unsupported(f"the {noun} {quoted(key)}", line)
        elif isinstance(value, list | dict) and not re.fullmatch(PLAY_KEY, letters(key)):
            if isinstance(value, dict):
                refuse_rules(value, line, rules, noun)
            elif _names_cells(value):
                raise unsupported(f"the {noun} {quoted(key)}", line)


def refuse_typed_clue(text: str, line: int) -> None:
    """A line such as `cage 10 r1c1 r1c2` is not a note to pass over."""
    if text[:1].isalpha() and re.fullmatch(TYPED_CLUE, text.strip()):
        raise Unreadable(f"{quoted(text)} is a variant's rule; start the file with the line `variant sudoku 1`", line)


def unsupported(what: str, line: int) -> Unreadable:
    return Unreadable(f"{what} carries a rule that is not supported; without it this would be another puzzle", line)


def _is_set(value: object) -> bool:
    if isinstance(value, str):
        return bool(value.strip("0[]{} ")) and not (letters(value) and re.fullmatch(PLAIN, letters(value)))
    if isinstance(value, list | dict):
        return any(map(_is_set, value.values() if isinstance(value, dict) else value))
    return bool(value)


def _adds_a_rule(key: str, said: str, rules: Rules) -> bool:
    if any(letters(clue.rule) in (key, said) for clue in rules.clues):
        return False
    if rules.jigsaw and re.search("jigsaw|irregular", key + said):
        return False
    if re.fullmatch(KIND_KEY, key) and key != "variant":  # a type may as well be `daily`
        return bool(re.search(VARIANT, said) or re.fullmatch(RULE_KEY, said.removesuffix("sudoku")))
    return not (key == "region" and said)  # where it was published


def _names_cells(value: object) -> bool:
    """Whether it picks out cells, as any rule has to: by name, under a key `cells`, or in groups of numbers."""
    if isinstance(value, dict):
        return any((key == "cells" and _is_set(member)) or _names_cells(member) for key, member in value.items())
    if not isinstance(value, list):
        return False
    if any(isinstance(item, str) and re.fullmatch(r"(?i)r\d+c\d+", item) for item in value):
        return True
    if not value or not all(isinstance(item, list) for item in value):
        return any(map(_names_cells, value))
    is_grid = len(value) > 3 and (all(len(row) == len(value) for row in value) or len(value) == 81)
    numbers = all(isinstance(number, int) and 0 <= number <= 625 for group in value for number in group)
    return not is_grid and ((numbers and any(value)) or any(map(_names_cells, value)))


def _tall_box(members: Mapping[str, object]) -> str | None:
    """The key that gives a box more rows than columns, which is not the usual shape."""
    boxes = {letters(key): key for key in members if key.lower().startswith(("box", "block"))}
    for name, key in boxes.items():
        width = boxes.get(name.replace("height", "width").replace("rows", "cols"), key)
        stated = f"{members[key]} {members[width]}" if width != key else str(members[key])
        sides = [int(side) for side in re.findall(r"\d{1,2}", stated[:40])]
        if len(sides) == 2 and sides[0] > sides[1]:
            return key
    return None


# A name is in lower case, with its words run together and no plural.
VARIANTS = frozenset(
    """
    antiknight antiking antiqueen antidiagonal argyle asterisk battenburg betweenline cage calcudoku centerdot centredot
    chaosconstruction consecutive diagonal diagonale disjoint entropic entropy evenodd extraregion fortress futoshiki
    geometrysudoku girandola greaterthan hypersudoku inequalities inequality irregular jigsaw kenken killer kingsmove
    knightsmove kropki lockout magicsquare mathdoku miracle nabner nonconsecutive nonomino oddeven palindrome regionsum
    renban samurai sandwich squiggly sudokux sumdoku thermo thermometer toroidal touchless twodoku whisper windoku
    xsudoku xsum xv zipper
    """.split()  # noqa: SIM905
)
# These are ordinary words or techniques too, so they count only beside a word of `SUDOKU`.
ALSO_WORDS = frozenset(
    """
    arrow between bishop butterfly center centre chess clone color colour comparison difference dot even flower frame
    hyper index king knight maximum minimum modular nrc odd offset outside parity percent product quad quadruple queen
    ratio skyscraper star sum twin variant window x
    """.split()  # noqa: SIM905
)
SUDOKU = frozenset({"sudoku", "doku", "rule", "constraint", "variant"})
SAME_AS = {
    "diagonal": ("diagonal", "diagonale", "x", "sudokux", "xsudoku"),
    "jigsaw": ("jigsaw", "irregular", "squiggly", "nonomino", "geometrysudoku"),
    "anti-knight": ("antiknight", "knightsmove", "knight"),
    "anti-king": ("antiking", "kingsmove", "king", "touchless"),
    "nonconsecutive": ("nonconsecutive",),
}
RULE_OF = {name: rule for rule, names in SAME_AS.items() for name in names}
WORD = re.compile(r"\d+ ?[xX] ?\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")  # the x of "9 x 9" is no word of its own
LONGEST_NAME = 3  # words


def rules_named(text: str, rules: Rules, noun: str = "title") -> tuple[str, ...]:
    """The phrase for `not_applied` if a title or a note names a variant that `rules` does not apply, or else ()."""
    return (f"the {noun} {quoted(text.strip(), 60)}",) if variants_in(text) - applied_by(rules) else ()


def applied_by(rules: Rules) -> set[str]:
    """The rules that the user asked for, as `variants_in` names them."""
    shapes = {"diagonal": rules.diagonal, "jigsaw": rules.jigsaw}
    return {name for name in shapes if shapes[name]} | {clue.rule for clue in rules.clues}


def words_of(text: str) -> list[str]:
    """In lower case. `isAntiKnight` has three, and `knight's` is one."""
    return [word.lower() for word in WORD.findall(text.replace("'", "").replace("’", ""))]


def variants_in(text: str) -> set[str]:
    """The variants that a text names. Those that an option can apply go by that option's name."""
    words, found, at = words_of(text), set(), 0
    while at < len(words):
        name, length = _name_at(words, at)
        if name and not _means_something_else(name, words[max(0, at - 1) : at], words[at + length :][:1], words):
            found.add(RULE_OF.get(name, name))
        at += length
    return found


def _name_at(words: list[str], at: int) -> tuple[str | None, int]:
    """The longest name that starts at a word, if there is one, and how many words to move on by."""
    for length in range(LONGEST_NAME, 0, -1):
        joined = "".join(words[at : at + length])
        for name in (joined, joined.removesuffix("s"), joined.removesuffix("sudoku"), joined.removesuffix("doku")):
            if name in VARIANTS:
                return name, length
    word, neighbours = words[at], {each.removesuffix("s") for each in words[max(0, at - 1) : at] + words[at + 1 :][:1]}
    if (stem := word.removesuffix("sudoku").removesuffix("doku")) != word and stem in ALSO_WORDS:
        return stem, 1
    name = word.removesuffix("s")
    return (name if name in ALSO_WORDS and (neighbours & SUDOKU or words == [word]) else None), 1


def _means_something_else(name: str, before: list[str], after: list[str], words: list[str]) -> bool:
    """As in "Sudoku X-Wing", "diagonal symmetry", or "Skyscraper" alone, which is more often the technique."""
    if RULE_OF.get(name) == "diagonal":
        is_symmetry = name == "diagonal" and any(word.startswith(("symmetr", "mirror")) for word in before + after)
        return is_symmetry or (name in ("x", "sudokux") and bool({"wing", "wings", "chain", "cycle"} & set(after)))
    return words == ["skyscraper"]
