"""The library. `puzzles.sudoku` exports its functions, and imports each of these modules only when it is needed.

reader      parse, read
unread      whether a puzzle is answered when part of its file was left out
search      the search behind all the other functions
solve       solve, problem
candidates  the digits that each cell has in some solution
checks      redundant givens and clues, and suspects
bulk        solve_many, and the blocks of a long file
comparison  compare
rating      rate
steps       hint, explain
generator   generate
sharing     convert
paper       save_book, save_svg
"""
