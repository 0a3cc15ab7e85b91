"""A setter's checks: what a puzzle could do without, and what may have been mistyped in one that has no solution.

statements  a puzzle's givens and clues, and the puzzle with one fewer or one more
searches    many short searches under one budget
redundant   the statements that could go
suspects    the statements that may be wrong, and the likeliest slip in each
"""
