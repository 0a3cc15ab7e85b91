"""Looking at a search, for any problem.

estimator   the size of a tree, without searching it
records     what each order of a comparison did; `table`, `plot` and `tree` show it
baseline    what people try first: mutating random boards
events      a search that reports each event; `tracer` logs them, and `recorder` makes a page of them
verifier    checking a problem against its contract
"""
