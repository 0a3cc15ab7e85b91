"""Many searches at once, one in each vector lane.

problem  the hooks, and what is left of a search
driver   the rounds of inference and branching
batch    many searches
engine   one search over all the lanes, behind the protocol
"""
