"""The table of rules. To add one, add a row; `docs/appendix-extending.md` has an example."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.variants import meanings, outside
from puzzles.sudoku.variants.meanings import (
    CORNERS,
    KNIGHT,
    Meaning,
    digits_where,
    far_apart,
    in_ratio,
    neighbours_where,
)

Form: TypeAlias = Literal["grid", "cell", "pair", "group", "corner", "line", "arrow", "clone", "diagonal", "row"]
"""Which cells a clue has. A `grid` rule has none; a `corner` has the four around one, and digits in place of a number;
a `diagonal` and a `row` (or column) run right across the grid, from the side where the clue stands."""

Number: TypeAlias = Literal["none", "optional", "needed"] | Callable[[int], int]
"""Whether a clue has a number. A function gives the usual one for the grid's size."""


@dataclass(frozen=True)
class Rule:
    name: str  # as it is typed and listed
    key: str | None  # in the JSON of f-puzzles
    form: Form
    meaning: Meaning
    statement: str  # for hints; `{clue}` names the clue, and `{value}` is its number
    noun: str = ""  # for one of its clues, if that is not its name
    number: Number = "none"


def german_gap(size: int) -> int:
    return (size + 1) // 2


def dutch_gap(size: int) -> int:
    return german_gap(size) - 1


# fmt: off
_TABLE = (
    Rule("rising-diagonal", "diagonal+", "grid", meanings.diagonal("the rising diagonal"),
         "no digit repeats on the rising diagonal"),
    Rule("falling-diagonal", "diagonal-", "grid", meanings.diagonal("the falling diagonal"),
         "no digit repeats on the falling diagonal"),
    Rule("anti-knight", "antiknight", "grid", meanings.no_repeats_at(KNIGHT),
         "cells a knight's move apart differ"),
    Rule("anti-king", "antiking", "grid", meanings.no_repeats_at(CORNERS),
         "cells a king's move apart differ"),
    Rule("disjoint-groups", "disjointgroups", "grid", meanings.disjoint_groups,
         "cells at the same place in their boxes differ"),
    Rule("nonconsecutive", "nonconsecutive", "grid", meanings.nonconsecutive,
         "neighbours with no dot between them are not consecutive"),
    Rule("negative-ratio", None, "grid", meanings.negative_ratio,
         "neighbours with no dot between them are not in a black dot's ratio"),
    Rule("negative-xv", None, "grid", meanings.negative_xv,
         "neighbours with no X or V between them do not sum to 10 or 5"),
    Rule("odd", "odd", "cell", digits_where(lambda digit: digit % 2 == 1),
         "{clue} holds an odd digit", "grey circle"),
    Rule("even", "even", "cell", digits_where(lambda digit: digit % 2 == 0),
         "{clue} holds an even digit", "grey square"),
    Rule("minimum", "minimum", "cell", meanings.beside(operator.lt),
         "{clue} is less than its neighbours"),
    Rule("maximum", "maximum", "cell", meanings.beside(operator.gt),
         "{clue} is greater than its neighbours"),
    Rule("row-indexer", "rowindexer", "cell", meanings.indexer("column"),
         "for {clue}, if it is in row R and holds D, then its column has R in row D", "row indexer"),
    Rule("column-indexer", "columnindexer", "cell", meanings.indexer("row"),
         "for {clue}, if it is in column C and holds D, then its row has C in column D", "column indexer"),
    Rule("box-indexer", "boxindexer", "cell", meanings.indexer("box"),
         "for {clue}, if it is at place P of its box and holds D, then that box has P at place D", "box indexer"),
    Rule("difference", "difference", "pair", neighbours_where(lambda a, b, value: abs(a - b) == value),
         "the digits beside {clue} differ by {value}", "white dot", lambda size: 1),
    Rule("ratio", "ratio", "pair", neighbours_where(in_ratio),
         "one digit beside {clue} is {value} times the other", "black dot", lambda size: 2),
    Rule("xv", "xv", "pair", neighbours_where(lambda a, b, value: a + b == value),
         "the digits beside {clue} sum to {value}", "X or V", "needed"),
    Rule("cage", "killercage", "group", meanings.cage,
         "{clue} sums to {value}", number="optional"),
    Rule("extra-region", "extraregion", "group", meanings.all_different,
         "no digit repeats in {clue}", "extra region"),
    Rule("quadruple", "quadruple", "corner", meanings.quadruple,
         "the four cells around {clue} include {value}", number="needed"),
    Rule("clone", "clone", "clone", meanings.clone,
         "{clue} has the same digits as its copy"),
    Rule("arrow", "arrow", "arrow", meanings.arrow,
         "the digits along {clue} sum to the number in its circle"),
    Rule("double-arrow", "doublearrow", "line", meanings.double_arrow,
         "the digits between the circles of {clue} have the same sum as those in its circles", "double arrow"),
    Rule("thermometer", "thermometer", "line", meanings.thermometer,
         "digits rise from the bulb of {clue}"),
    Rule("slow-thermometer", "slowthermometer", "line", neighbours_where(lambda a, b, _: a <= b),
         "digits rise or stay the same from the bulb of {clue}", "slow thermometer"),
    Rule("palindrome", "palindrome", "line", meanings.palindrome,
         "{clue} reads the same from both ends"),
    Rule("between", "betweenline", "line", meanings.between,
         "the digits on {clue} lie between those in its two circles", "between line"),
    Rule("renban", "renban", "line", meanings.renban,
         "{clue} holds consecutive digits in some order", "renban line"),
    Rule("nabner", "nabner", "line", meanings.nabner,
         "no two digits anywhere on {clue} are equal or consecutive", "nabner line"),
    Rule("whispers", "whispers", "line", neighbours_where(far_apart),
         "neighbours on {clue} differ by at least {value}", "whispers line", german_gap),
    Rule("dutch-whispers", "dutchwhispers", "line", neighbours_where(far_apart),
         "neighbours on {clue} differ by at least {value}", "Dutch whispers line", dutch_gap),
    Rule("entropic", "entropicline", "line", meanings.in_turn(meanings.thirds),
         "any three cells in a run on {clue} hold a low, a middle and a high digit", "entropic line"),
    Rule("modular", "modularline", "line", meanings.in_turn(meanings.by_remainder(3)),
         "any three digits in a run on {clue} leave different remainders when divided by 3", "modular line"),
    Rule("parity", "parityline", "line", meanings.in_turn(meanings.by_remainder(2)),
         "odd and even digits alternate along {clue}", "parity line"),
    Rule("zipper", "zipperline", "line", meanings.zipper,
         "on {clue}, all pairs of digits that are equally far from the middle have one sum, "
         "which is the middle digit if there is one", "zipper line"),
    Rule("region-sum", "regionsumline", "line", meanings.region_sum,
         "{clue} has the same sum in each box that it passes through", "region sum line"),
    Rule("little-killer", "littlekillersum", "diagonal", meanings.total,
         "{clue} sums to {value}", "little killer diagonal", "needed"),
    Rule("sandwich", "sandwichsum", "row", meanings.arranged(outside.sandwiches),
         "in {clue}, the digits between the lowest and the highest sum to {value}", number="needed"),
    Rule("x-sum", "xsum", "row", meanings.arranged(outside.x_sums),
         "for {clue}, the first X digits sum to {value}, where X is the first digit", "X-sum", "needed"),
    Rule("skyscraper", "skyscraper", "row", meanings.arranged(outside.skylines),
         "for {clue}, the count of digits that are higher than all before them is {value}", "skyscraper clue",
         "needed"),
)
# fmt: on

RULES = {rule.name: rule for rule in _TABLE}
BOTH_DIAGONALS = Clue("rising-diagonal"), Clue("falling-diagonal")
