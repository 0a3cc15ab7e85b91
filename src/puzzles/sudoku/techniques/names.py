"""The names of techniques, as `--techniques` and `--needs` take them. Case, punctuation and plurals are ignored."""

import difflib
from collections.abc import Iterable

from backtrack import InputError
from backtrack.wording import quoted
from puzzles.sudoku.levels import slug
from puzzles.sudoku.techniques.table import STEP_TABLE, TABLE, ExplainerRow, Rows, Technique

OTHER_NAMES = {
    "last digit": "full-house",
    "sole candidate": "naked-single",
    "unique candidate": "hidden-single",
    "locked candidates": "pointing,claiming",
    "locked candidates type 1": "pointing",
    "locked candidates type 2": "claiming",
    "intersection removal": "pointing,claiming",
    "pointing pair": "pointing",
    "pointing triple": "pointing",
    "box/line reduction": "claiming",
    "line/box reduction": "claiming",
    "naked quadruple": "naked-quad",
    "hidden quadruple": "hidden-quad",
    "y-wing": "xy-wing",
    "kite": "2-string-kite",
    "two-string kite": "2-string-kite",
    "coloring": "simple-colouring",
    "simple coloring": "simple-colouring",
    "simple colors": "simple-colouring",
    "simple colours": "simple-colouring",
    "singles chain": "simple-colouring",
    "sashimi x-wing": "finned-x-wing",
    "sashimi swordfish": "finned-swordfish",
    "sashimi jellyfish": "finned-jellyfish",
    "sashimi fish": "finned-fish",
    "hidden unique rectangle": "hidden-rectangle",
    "bug+1": "bug",
    "bivalue universal grave": "bug",
    "almost locked sets": "als",
    "alternating inference chain": "aic",
    "nice loop": "aic",
    "grouped nice loop": "grouped-aic",
    "trial and error": "trial",
}


def spelling(name: str) -> str:
    """What is left of a name without its case, punctuation and plural."""
    return "".join(filter(str.isalnum, name.lower())).rstrip("s")


def spellings(name: str) -> set[str]:
    """The spellings of the table's own names that a user's name stands for."""
    own = next((own for other, own in OTHER_NAMES.items() if spelling(other) == spelling(name)), name)
    return set(map(spelling, own.split(",")))


def rows_named(name: str) -> Rows:
    """The rows of the step table that have this name, or are of this family."""
    wanted = spellings(name)
    return tuple(row for row in STEP_TABLE if wanted & {spelling(row.name), spelling(row.family)})


def forms_named(name: str) -> tuple[int, ...]:
    """For each row of the Explainer's table, a bit set of the forms that have this title, row name or family."""
    wanted = spellings(name)

    def forms(row: ExplainerRow) -> int:
        named = (wanted & {*map(spelling, (title, row.name, row.family))} for title in row.step_titles)
        return sum(1 << form for form, is_named in enumerate(named) if is_named)

    return tuple(map(forms, TABLE))


def not_a_technique(name: str) -> InputError:
    names = list(dict.fromkeys(row.name for row in STEP_TABLE))
    others = [*map(slug, OTHER_NAMES), *(slug(title) for row in TABLE for title in row.step_titles), "explainer"]
    near = difflib.get_close_matches(slug(name), sorted({*names, *others} - {slug(name)}), 1)
    advice = f"Did you mean {near[0]}?" if near else f"There are: {', '.join(names)}."
    return InputError(f"{quoted(name.strip())} is not a technique. {advice}")


def split_names(names: str | Iterable[str]) -> list[str]:
    """Each of the names may itself be a list with commas."""
    texts = [names] if isinstance(names, str) else names
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def chosen_techniques(names: str | Iterable[str]) -> Rows:
    """The rows that a list of names stands for, in the order in which they are tried."""
    listed = [name for name in split_names(names) if spelling(name) != "none"]
    if {*map(spelling, listed)} == {"explainer"}:
        return TABLE
    chosen: set[Technique] = set()
    for name in listed:
        own = [row.name for row in TABLE] if spelling(name) == "explainer" else [name]
        if not (rows := [row for each in own for row in rows_named(each)]):
            among = next((row for row, forms in zip(TABLE, forms_named(name), strict=True) if forms), None)
            if not among:
                raise not_a_technique(name)
            raise InputError(f"{quoted(name)} is found together with others; name {among.name}")
        chosen.update(rows)
    return tuple(row for row in STEP_TABLE if row in chosen)
