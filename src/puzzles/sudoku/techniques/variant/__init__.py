"""What a variant's clues say about the candidates. Hints and the grader both use these finders.

    marks      the candidates, by cell and by digit
    equations  the sums that houses and cages imply: innies and outies
    clues      a puzzle's constraints, for the whole of a solve
    finders    the steps that use those
    trials     supposing a digit, and finding which deductions the contradiction needs

Every deduction from a constraint is made by the model's propagators, through `variants.narrowing`. A set of cells is a
bit set, so nothing here depends on the shape of the grid.
"""
