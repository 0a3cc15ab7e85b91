"""What a variant's clues say about the candidates.

    marks         the candidates, by cell and by digit
    equations     the sums that houses and cages imply: innies and outies
    clues         a puzzle's constraints, for the whole of a solve
    finders       the deductions from those, with no words; hints and the grader share them
    trials        supposing a digit, and finding which deductions the contradiction needs
    wording       clues and sums in words
    steps         the finders' deductions in words
    last_resorts  a trial in words, and then the search's own answer

Every deduction from a constraint is made by the model's propagators, through `variants.narrowing`. A set of cells is a
bit set, so nothing here depends on the shape of the grid.
"""
