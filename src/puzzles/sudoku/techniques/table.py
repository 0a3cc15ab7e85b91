"""Every technique, in the order in which they are tried.

`TABLE` is the Explainer's rows, which alone decide a rating. `STEP_TABLE` is the rows that `hint` and `explain` show,
and `variant_rows` adapts those to a variant puzzle.
"""

import importlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from puzzles.sudoku.geometry import CLASSIC, Geometry
from puzzles.sudoku.levels import slug
from puzzles.sudoku.techniques.control import Finder
from puzzles.sudoku.techniques.deduction import Deduction
from puzzles.sudoku.techniques.explainer import bug, rectangles, singles, subsets, trees, wings
from puzzles.sudoku.techniques.explainer import forcing_chains as forcing
from puzzles.sudoku.techniques.explainer import static_chains as static
from puzzles.sudoku.techniques.explainer.finding import Form
from puzzles.sudoku.techniques.explainer.links import LENGTH_BONUS

if TYPE_CHECKING:
    from puzzles.sudoku.techniques.patterns.board import Board

ON_ANY_GRID = "singles", "intersections", "subsets"  # The Explainer's other families need a classic 9x9 grid.
BY_LENGTH = range(LENGTH_BONUS[-1] + 1)
BEYOND = 95  # the rating of the first of the Explainer's techniques that the table lacks


@dataclass(frozen=True)
class Technique:
    rating: int  # in tenths
    title: str
    family: str

    @property
    def name(self) -> str:
        return slug(self.title)


@dataclass(frozen=True)
class Pattern(Technique):
    """A technique whose finder is in `patterns`. It works on every grid, and has no part in a puzzle's rating."""

    finder: str  # as "file.function", so that the file is imported only if a puzzle gets this far
    settings: tuple[int | str, ...] = ()  # the finder's arguments after the board
    folder: ClassVar[str] = "patterns"

    def deductions(self, board: "Board") -> Iterator[Deduction]:
        file, function = self.finder.split(".")
        return getattr(importlib.import_module(f"{__package__}.{self.folder}.{file}"), function)(board, *self.settings)


class VariantPattern(Pattern):
    """A technique that uses a variant's clues."""

    folder = "variant"


@dataclass(frozen=True)
class ExplainerRow(Technique):
    """A technique whose finder is in `explainer`."""

    find: Finder
    setting: int  # the finder's last argument, such as the size of a set
    forms: tuple[Form, ...]
    bonuses: Sequence[int] = (0,)  # what a finding can add to the rating

    @property
    def step_titles(self) -> list[str]:
        """The title of a step in each form."""
        return [form.title or self.title for form in self.forms]

    def applies_to(self, geometry: Geometry) -> bool:
        return self.family in ON_ANY_GRID or geometry == CLASSIC


Rows: TypeAlias = tuple[Technique, ...]

TECHNIQUES: Rows = (
    ExplainerRow(10, "Full House", "singles", singles.full_house, 0, singles.FULL_HOUSE),
    ExplainerRow(12, "Hidden Single", "singles", singles.hidden_single, 0, singles.HIDDEN, (0, singles.IN_A_LINE)),
    ExplainerRow(17, "Direct Pointing", "intersections", singles.direct_intersection, singles.POINTING, singles.DIRECT),
    ExplainerRow(19, "Direct Claiming", "intersections", singles.direct_intersection, singles.CLAIMING, singles.DIRECT),
    ExplainerRow(20, "Direct Hidden Pair", "subsets", subsets.direct_hidden_set, 2, subsets.DIRECT),
    ExplainerRow(23, "Naked Single", "singles", singles.naked_single, 0, singles.NAKED),
    ExplainerRow(25, "Direct Hidden Triple", "subsets", subsets.direct_hidden_set, 3, subsets.DIRECT),
    ExplainerRow(26, "Pointing", "intersections", singles.intersection, singles.POINTING, singles.LOCKED),
    ExplainerRow(28, "Claiming", "intersections", singles.intersection, singles.CLAIMING, singles.LOCKED),
    ExplainerRow(30, "Naked Pair", "subsets", subsets.naked_set, 2, subsets.NAKED),
    ExplainerRow(32, "X-Wing", "fish", subsets.fish, 2, subsets.FISH),
    Pattern(32, "X-Wing", "fish", "fish.fish", (2,)),
    ExplainerRow(34, "Hidden Pair", "subsets", subsets.hidden_set, 2, subsets.HIDDEN),
    ExplainerRow(36, "Naked Triple", "subsets", subsets.naked_set, 3, subsets.NAKED),
    ExplainerRow(38, "Swordfish", "fish", subsets.fish, 3, subsets.FISH),
    Pattern(38, "Swordfish", "fish", "fish.fish", (3,)),
    ExplainerRow(40, "Hidden Triple", "subsets", subsets.hidden_set, 3, subsets.HIDDEN),
    Pattern(40, "Skyscraper", "single-digit", "single_digit.skyscraper"),
    Pattern(41, "2-String Kite", "single-digit", "single_digit.kite"),
    ExplainerRow(42, "XY-Wing", "wings", wings.wing, 2, wings.XY_WING),
    Pattern(42, "XY-Wing", "wings", "wings.pivot_wing", (2,)),
    Pattern(42, "Remote Pair", "colouring", "colouring.remote_pair"),
    Pattern(43, "Turbot Fish", "single-digit", "single_digit.turbot_fish"),
    ExplainerRow(44, "XYZ-Wing", "wings", wings.wing, 3, wings.XYZ_WING),
    Pattern(44, "XYZ-Wing", "wings", "wings.pivot_wing", (3,)),
    Pattern(44, "W-Wing", "wings", "wings.w_wing"),
    Pattern(45, "Empty Rectangle", "single-digit", "single_digit.empty_rectangle"),
    Pattern(45, "Unique Rectangle", "rectangles", "rectangles.unique_rectangle"),
    Pattern(46, "Finned X-Wing", "finned-fish", "fish.finned_fish", (2,)),
    Pattern(47, "Simple Colouring", "colouring", "colouring.simple_colouring"),
    Pattern(48, "Hidden Rectangle", "rectangles", "rectangles.hidden_rectangle"),
    # Unlike the pattern of the same name, this also finds rectangles with a subset, and longer loops.
    ExplainerRow(45, "Unique Rectangle", "rectangles", rectangles.unique_ring, 0, rectangles.FORMS, range(9)),
    ExplainerRow(50, "Naked Quad", "subsets", subsets.naked_set, 4, subsets.NAKED),
    ExplainerRow(52, "Jellyfish", "fish", subsets.fish, 4, subsets.FISH),
    Pattern(52, "Jellyfish", "fish", "fish.fish", (4,)),
    ExplainerRow(54, "Hidden Quad", "subsets", subsets.hidden_set, 4, subsets.HIDDEN),
    ExplainerRow(56, "BUG", "bug", bug.bug, 0, bug.FORMS, range(7)),
    Pattern(58, "Finned Swordfish", "finned-fish", "fish.finned_fish", (3,)),
    Pattern(60, "X-Chain", "chains", "chains.x_chain"),
    Pattern(62, "XY-Chain", "chains", "chains.xy_chain", (5,)),
    Pattern(63, "Finned Jellyfish", "finned-fish", "fish.finned_fish", (4,)),
    Pattern(64, "Sue de Coq", "sue-de-coq", "sue_de_coq.sue_de_coq"),
    Pattern(66, "AIC", "chains", "chains.aic", (4,)),
    Pattern(68, "ALS-XZ", "als", "als.als_xz"),
    Pattern(70, "XY-Chain", "chains", "chains.xy_chain"),
    Pattern(71, "AIC", "chains", "chains.aic"),
    Pattern(72, "Grouped AIC", "chains", "chains.grouped_aic", (1,)),
    Pattern(74, "ALS-XY-Wing", "als", "als.als_xy_wing"),
    Pattern(75, "Grouped AIC", "chains", "chains.grouped_aic", (4,)),
    ExplainerRow(62, "Aligned Pair Exclusion", "exclusion", wings.aligned_exclusion, 2, wings.EXCLUDED),
    ExplainerRow(65, "Static Chains", "static-chains", static.static_chain, 0, static.FORMS, BY_LENGTH),
    ExplainerRow(75, "Aligned Triplet Exclusion", "exclusion", wings.aligned_exclusion, 3, wings.EXCLUDED),
    ExplainerRow(75, "Nishio", "forcing-chains", forcing.find, trees.NISHIO, forcing.FORMS, BY_LENGTH),
    ExplainerRow(80, "Multiple Chains", "forcing-chains", forcing.find, trees.STATIC, forcing.STATIC_FORMS, BY_LENGTH),
    ExplainerRow(85, "Dynamic Chains", "forcing-chains", forcing.find, trees.DYNAMIC, forcing.FORMS, BY_LENGTH),
    ExplainerRow(90, "Dynamic Chains Plus", "forcing-chains", forcing.find, trees.PLUS, forcing.FORMS, BY_LENGTH),
    Pattern(95, "Trial", "trial", "trial.trial"),
)
TABLE = tuple(row for row in TECHNIQUES if isinstance(row, ExplainerRow))
# For fish and wings the steps come from the patterns, which work on every grid.
STEP_TABLE: Rows = tuple(row for row in TECHNIQUES if isinstance(row, Pattern) or row.family not in ("fish", "wings"))

BY_A_RULE = 24  # the rating of a step that uses one clue
ANY_AREA = 1000  # houses
# The settings of innies and outies are the most blank cells in the sum, and the most houses that are added up.
VARIANT_PATTERNS = (
    VariantPattern(25, "Innies and Outies", "variant", "steps.innies_and_outies", (1, 3)),
    VariantPattern(29, "Required Digit", "variant", "steps.required_digit"),
    VariantPattern(31, "Innies and Outies", "variant", "steps.innies_and_outies", (3, 3)),
    VariantPattern(32, "Cage Splitting", "variant", "steps.cage_splitting"),
    VariantPattern(33, "House Combinations", "variant", "steps.house_combinations"),
    VariantPattern(35, "Innies and Outies", "variant", "steps.innies_and_outies", (5, ANY_AREA)),
    VariantPattern(39, "Required Digit", "variant", "steps.required_digit", (True,)),  # in a hidden cage
    VariantPattern(49, "Innies and Outies", "variant", "steps.innies_and_outies", (9, ANY_AREA)),
)
VARIANT_LAST_RESORTS = (
    VariantPattern(95, "Trial", "trial", "last_resorts.trial"),
    VariantPattern(99, "Search", "trial", "last_resorts.search"),
)
UNSOUND_IN_VARIANTS = "rectangles", "bug"  # They assume that swapping two digits breaks no rule.
HARDEST_IN_VARIANTS = 62  # Harder patterns are slow to look for among a variant's many candidates, and seldom help.


def variant_rows(chosen: Rows, rules: tuple[str, ...]) -> Rows:
    """The chosen rows that are sound in a variant and, unless none was chosen, a row for each of the puzzle's rules."""
    from puzzles.sudoku.variants.rules import RULES  # A classic puzzle starts sooner without it.

    rows = [row for row in chosen if row.family not in (*UNSOUND_IN_VARIANTS, "trial")]
    if chosen == STEP_TABLE:
        rows = [row for row in rows if row.rating <= HARDEST_IN_VARIANTS and row.family != "exclusion"]
        # A direct step forgets the removals that led to it, which a clue may need.
        rows = [*(row for row in rows if not row.title.startswith("Direct")), *VARIANT_PATTERNS]
    if chosen:
        own = [rule for rule in RULES if rule in rules]
        rows += (VariantPattern(BY_A_RULE, _title(rule), "variant", "steps.by_rule", (rule,)) for rule in own)
    if any(row.family == "trial" for row in chosen):
        rows += VARIANT_LAST_RESORTS
    return tuple(sorted(rows, key=lambda row: row.rating))


def _title(rule: str) -> str:
    """A skyscraper clue has nothing to do with the pattern of that name."""
    return {"xv": "XV", "skyscraper": "Skyscraper Clue"}.get(rule) or rule.replace("-", " ").title()
