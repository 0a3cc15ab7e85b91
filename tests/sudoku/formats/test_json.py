import json

import pytest

from backtrack import InputError
from puzzles import sudoku
from puzzles.sudoku.geometry import boxed
from puzzles.sudoku.puzzle import written
from tests.sudoku import forms
from tests.sudoku.formats.helpers import FULL, LINE, ONE, ROWS, givens_in, read

RULES = {
    "cages": [{"sum": 3, "cells": [0, 1]}],
    "killerCages": [[3, 0, 1]],
    "thermos": [[0, 1, 2]],
    "anti_knight": True,
    "diagonal": True,
    "variant": "Miracle",
    "type": "killer",
    "mode": "wormholes",
    "noTouching": True,
    "puzzletype": "asterisk",
    "extraRegions": [[0, 1]],
    "constraints": {"odd": [4]},
    "regions": [[[0, 0], [0, 1]]],
    "wormhole": [{"cells": ["R1C1", "R2C2"]}],
    "groups": [{"total": 3, "cells": [0, 1]}],
    "lines": [[0, 1, 2]],
    "box": [3, 2],
    "twins": [[[0, 0], [4, 4]]],
}
HARMLESS = {
    "id": "550e8400-e29b-41d4-a716-446655440000",
    "difficulty": {"ranking": 3, "generation": 2},
    "type": "daily",
    "variant": "Classic",
    "rules": "Normal sudoku rules apply.",
    "symmetry": "diagonal",
    "diagonal": False,
    "cages": [],
    "tags": ["x-wing", "skyscraper"],
    "techniques": {"skyscraper": 2},
    "url": "https://example.org/puzzles/12",
    "box": "3x3",
    "seconds": float("nan"),
    "moves": [[0, 1], [2, 3]],
    "scores": [[3, 4], [5, 6]],
    "isSolved": True,
    "title": "Skyscraper example",
    "region": "Europe",
}
PLACES = [
    lambda more: {"puzzle": LINE, **more},
    lambda more: {**more, "data": {"grid": forms.numbers(ROWS)}},
    lambda more: [{"puzzle": LINE, "meta": more}],
]


def left_out(text, **rules):
    return [phrase for puzzle in read(text, **rules) for phrase in puzzle.not_applied]


@pytest.mark.parametrize("key", RULES)
@pytest.mark.parametrize("place", PLACES)
def test_a_key_that_carries_a_rule_is_named(key, place):
    (message,) = left_out(json.dumps(place({key: RULES[key]})))
    assert f"'{key}'" in message


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("indent", [None, 1])
def test_other_keys_do_no_harm(place, indent):
    assert givens_in(json.dumps(place(HARMLESS), indent=indent)) == [ONE]
    assert left_out(json.dumps(place(HARMLESS), indent=indent)) == []


def test_a_rule_that_the_user_has_stated():
    assert givens_in(json.dumps({"puzzle": LINE, "diagonal": True}), diagonal=True) == [ONE]
    assert left_out(json.dumps({"puzzle": LINE, "isAntiKing": True, "type": "X"}), anti_king=True, diagonal=True) == []
    regions = "".join(map(str, boxed(9).regions))
    assert givens_in(json.dumps({"type": "jigsaw", "puzzle": LINE, "regions": regions}), jigsaw=True) == [ONE]


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"id": 2}, "item 2 has no puzzle"),
        ({"id": 2, "puzzle": "12.."}, "4 cells"),
        ({"puzzle": None, "solution": written(FULL)}, "holds no puzzle"),
        ({"puzzle": 5.3e80}, "is a number"),
    ],
)
def test_a_bad_item_keeps_its_place(item, cause):
    first, message, last = givens_in(json.dumps([{"puzzle": LINE}, item, {"puzzle": LINE}]))
    assert first == last == ONE
    assert cause in message


def test_a_saved_gnome_game_gives_its_givens():
    cells = [
        {"position": divmod(cell, 9), "value": given or 7, "fixed": bool(given), "earmarks": [1, 2, 3, 4]}
        for cell, given in enumerate(ONE)
    ]
    assert givens_in(json.dumps({"time_elapsed": 1.5, "cells": cells}, indent=2)) == [ONE]
    cells[3]["position"] = [9, 0]
    assert "cell 4" in givens_in(json.dumps({"cells": cells}))[0]


@pytest.mark.parametrize("pattern", ["```json\n{}\n```\n", "// from the club\n{}"])
def test_json_that_was_copied_with_more_around_it(pattern):
    assert givens_in(pattern.format(json.dumps({"puzzle": list(ONE)}, indent=1))) == [ONE]
    (message,) = left_out(pattern.format(json.dumps({"puzzle": LINE, "cages": [[3, 0, 1]]}, indent=1)))
    assert "'cages'" in message


def test_a_rule_in_a_python_dictionary():
    with pytest.raises(InputError, match="'cages'"):
        sudoku.parse(str({"puzzle": LINE, "cages": [[3, 0, 1]]}))
