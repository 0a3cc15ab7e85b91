"""Running a task within its limits: on the calling thread, or in slices for threads, a cluster or a checkpoint.

walk         on the calling thread
scheduler    which worker gets which subtrees, and putting the results in order
workers      threads and Dask, and the slice of work that each gets
checkpoint   the state on disk
identity     telling whether a checkpoint is of this search
fingerprint  the identity of a user's problem
start        choosing between a walk and the scheduler
"""
