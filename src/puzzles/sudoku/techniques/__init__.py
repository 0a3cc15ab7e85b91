"""Solving as a person would.

Techniques have two kinds of finder. Those of Sudoku Explainer 1.2.1 can be compiled, and they alone decide a rating.
The patterns that guides teach are ordinary Python. Both kinds are rows of one table, and both end in a `Deduction`.

Each of these imports only from those above it:

    deduction   what a step does, why, and what a drawing of it needs
    wording     cells, digits and chains in words
    explainer/  the Explainer's finders
    patterns/   the other finders
    variant/    what a variant's clues say
    control     the loop that tries the Explainer's finders
    table       every technique, in the order in which they are tried
    names       the techniques that a user names
    player      a simulated player, for the time that a puzzle takes
    solver      running the loop and the player, plain or compiled
    ratings     a puzzle's rating and its minutes
    grading     a variant's level
    steps       the steps that `hint` and `explain` show
    entries     checking a user's own digits and pencil marks

In this package a digit is counted from 0, like its bit in a set of digits.
"""
