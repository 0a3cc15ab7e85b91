"""The finders of Sudoku Explainer 1.2.1's techniques, in code that can be compiled.

They look for patterns in the Explainer's own order, because a rating depends on which deduction is made first.

    grid        the digits and candidates that a finder looks at
    finding     what a finder found, as arrays
    facts       a finding turned into a `Deduction`
    cell_sets   sets of cells
    links       the graph of candidates that chains follow
    reach       which candidates start a static chain of each length
    trees       everything that follows from one assumption

Each other file holds the finders of one or two families.
"""
