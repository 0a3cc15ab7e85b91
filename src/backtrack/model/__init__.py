"""Variables and constraints, and the two searches over them.

expressions  what a user writes: variables, sums and conditions
model        the user's `Model`, and its `Solution`
flatten      a model in terms of the few kinds of propagator
builder      collecting slots and propagators
network      those as flat arrays
store        the domains, and the trail of their changes
nogoods      combinations that are ruled out, whether given or learnt
groups       the propagators for slots that all differ
matching     the slow part of a house: its Hall sets
tables       those that look values up
sums         those for sums
propagation  running them all to a fixed point, and asking one for its reason
problem      the search that does not learn: hooks for the depth-first driver
conflicts    from a contradiction to a nogood
activity     which slots and values have had to do with recent conflicts
lookahead    where to split a search of houses
learning     the search that learns
learner      setting that search up, and clearing out its nogoods
engine       that search behind the protocol
reasons      what one constraint rules out and why, for explaining to a person
audit        checking every reason by brute force, for debugging
"""
