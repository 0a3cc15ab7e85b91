"""Variant Sudoku. A classic puzzle never imports this package.

rules        the table of named rules
meanings     what a clue of each rule means
outside      the ways to fill a row that has a clue outside the grid
constraints  the few kinds of constraint that every rule comes down to
narrowing    constraints on the core's model, and what each leaves of its cells' candidates
clues        checking a puzzle's clues, and naming them
implied      more constraints that follow from those, such as the sums that houses imply

The search is in `search.on_model`, and the readers are in `formats.variant_forms`.
"""
