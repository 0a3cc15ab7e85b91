"""Many searches at once, one in each vector lane.

problem    the hooks, and what is left of a search
driver     the rounds of inference and branching
batch      many searches
stretches  a count with a limit, over all the lanes
engine     one search over all the lanes, behind the protocol
"""
