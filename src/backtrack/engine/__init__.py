"""The drivers, which search part of a tree on one thread.

protocol  what `run` asks of each of them
restarts  an engine that begins another one again and again
dfs       depth first, over the hooks of a problem
lockstep  many searches at once, or one spread out, in vector lanes
"""
