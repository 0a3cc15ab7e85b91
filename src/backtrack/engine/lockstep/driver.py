"""The driver that runs many independent searches at once, one in each vector lane.

A lane's state is a few dozen 16-bit words. The board has a row for each word and a column for each lane, so
inference runs on all lanes with no shuffle and no branch. Search is binary: a move is made, and later excluded.
Each of the two is a node. Every lane gets the same inference in each round, so no result depends on the lane, on
its neighbours, or on how many lanes there are.

A job is searched in one lane, in depth-first order, until it has SEVERAL solutions. From then on only their number
matters, so the problem may count many at once, and idle lanes may take over branches.

A job that has a limit must end where one lane would. Its LEAD lane keeps all of its forks, and hands over only the
subtree that it is about to search. So all that the other lanes count comes before the lead in depth-first order.
"""

from typing import NamedTuple

import numpy as np

from backtrack.engine.lockstep.problem import ROOT_DEPTH, STATE, UNCOUNTED, LockstepProblem
from backtrack.jit.bits import lowest_bit, unsigned, window
from backtrack.jit.vector import CHUNK, copy_chunk, lane_count, transpose_chunks
from backtrack.support.threads import cache_aligned

# How a job ended.
EXHAUSTED, AT_LIMIT, OUT_OF_NODES, OUT_OF_TIME, INTERRUPTED, GIVEN_UP = range(6)
# The columns of `Jobs.tallies`, and of `Lanes.status`, and the slots of `Lanes.queue`.
SOLUTIONS, NODES, DEAD_ENDS, ENDING = range(4)
JOB, BOTTOM, TOP, DEPTH = range(4)
BUSY, COUNTING, TAKEN, ROOTS_TAKEN = range(4)
SEVERAL = 2
LEAD = 0


class Jobs(NamedTuple):
    """The searches to run, a row each."""

    tallies: np.ndarray
    nodes_by_depth: np.ndarray  # has no columns unless it is wanted
    roots: np.ndarray  # the rows of `Roots`, if the first job is resumed
    most_solutions: int
    most_nodes: int
    give_up_after: int  # a job that has no solution after this many nodes is given up
    pausing: bool  # return at each solution, with its words in `Lanes.state`
    splitting: bool  # let idle lanes take over branches
    lead_depth: int = 0  # unless it is 0, the lead hands over subtrees that begin this deep, or deeper


class Lanes(NamedTuple):
    """All that the driver remembers between calls."""

    board: np.ndarray  # flat; between rounds it is transposed, so that a lane's words lie in whole chunks
    moves: np.ndarray
    state: np.ndarray  # one lane's words in order, for `solutions_of` or after a pause
    saved: np.ndarray  # for each lane, and each fork from its BOTTOM to its TOP, the state with the move excluded
    forks: np.ndarray  # the depths of those forks
    status: np.ndarray
    started: np.ndarray  # when each lane's job began
    queue: np.ndarray  # the sets of lanes that are busy and that only count; how many jobs and roots have begun


def padded_words(problem: LockstepProblem) -> int:
    return (problem.words() + CHUNK - 1) // CHUNK * CHUNK


def new_lanes(problem: LockstepProblem, count: int) -> Lanes:
    """`count` is the `lane_count()` of the code that will run them."""
    words, forks = padded_words(problem), problem.max_forks()
    return Lanes(
        board=cache_aligned(np.zeros(words * count, np.uint16)),
        moves=cache_aligned(np.zeros(count, np.uint16)),
        state=cache_aligned(np.zeros(words, np.uint16)),
        saved=np.empty((count, forks, words), np.uint16),
        forks=np.empty((count, forks), np.int64),
        status=cache_aligned(np.zeros((count, 4), np.int64)),
        started=cache_aligned(np.zeros(count)),
        queue=cache_aligned(np.zeros(4, np.int64)),
    )


def widened(problem: LockstepProblem, single: Lanes, count: int) -> Lanes:
    """The one lane of plain Python, as the first of the lanes of compiled code."""
    lanes = new_lanes(problem, count)
    if single.queue[BUSY]:
        lanes.board.reshape(-1, CHUNK * count)[:, :CHUNK] = single.board.reshape(-1, CHUNK)
        lanes.saved[:1], lanes.forks[:1] = single.saved, single.forks
        lanes.status[:1], lanes.started[:1] = single.status, single.started
    lanes.queue[:] = single.queue
    return lanes


def state_of(lanes: Lanes, lane: int) -> np.ndarray:
    """A copy of a lane's words, for Python to read, whether they ran plain or compiled."""
    return _chunks_of(lanes, lane).flatten()


def set_state(lanes: Lanes, lane: int, state: np.ndarray) -> None:
    _chunks_of(lanes, lane)[:] = state.reshape(-1, CHUNK)


def _chunks_of(lanes: Lanes, lane: int) -> np.ndarray:
    count = len(lanes.status)
    first = first_word(lane, count)
    return lanes.board.reshape(-1, CHUNK * count)[:, first : first + CHUNK]


def every_lane() -> int:
    return (1 << lane_count()) - 1


def drive(problem: LockstepProblem, lanes: Lanes, jobs: Jobs, rounds: int, now: float) -> bool:
    """Run at most that many rounds, and say whether any work may be left."""
    busy = lanes.queue[BUSY]
    for _ in range(rounds):
        helper = relieve_lead(problem, lanes, jobs, busy) if jobs.lead_depth else 0
        busy = fill(problem, lanes, jobs, busy | helper, now)
        if not busy:
            lanes.queue[BUSY] = 0
            return False
        transpose(problem, lanes.board)
        failed, solved, stuck = problem.propagate(lanes.board, lanes.moves, lanes.queue[COUNTING])
        transpose(problem, lanes.board)
        relieved = (helper != 0) << LEAD
        searching = busy & ~relieved
        failed, solved, stuck = failed & searching, solved & searching, stuck & searching
        done = branch(problem, lanes, jobs, stuck) | record(problem, lanes, jobs, solved)
        busy &= ~(done | back_up(problem, lanes, jobs, (failed | solved | relieved) & ~done, failed))
        if solved and jobs.pausing:
            break
    lanes.queue[BUSY] = busy
    return True


def relieve_lead(problem: LockstepProblem, lanes: Lanes, jobs: Jobs, busy: int) -> int:
    """Copy the lead's subtree to an idle lane, if it is deep enough. Returns the set of that lane, or the empty set."""
    idle, depth = every_lane() & ~busy, lanes.status[LEAD, DEPTH]
    if not idle or idle >> LEAD & 1 or depth < jobs.lead_depth:
        return 0
    lane = lowest_bit(idle)
    save_lane(problem, lanes, LEAD, lanes.state)
    load_lane(problem, lanes, lane, lanes.state)
    begin(lanes, jobs, lane, 0, depth, lanes.started[LEAD])
    return 1 << lane


def fill(problem: LockstepProblem, lanes: Lanes, jobs: Jobs, busy: int, now: float) -> int:
    """Give work to idle lanes, and return the set that is busy now."""
    idle = every_lane() & ~busy
    while idle and lanes.queue[TAKEN] < len(jobs.tallies):
        lane, job = lowest_bit(idle), unsigned(lanes.queue[TAKEN])
        idle &= idle - 1
        lanes.queue[TAKEN] += 1
        problem.start(job, lane_words(lanes, lane))
        begin(lanes, jobs, lane, job, 0, now)
    idle = take_roots(problem, lanes, jobs, idle, now)
    if jobs.splitting:
        idle = split(problem, lanes, jobs, idle)
    return every_lane() & ~idle


def take_roots(problem: LockstepProblem, lanes: Lanes, jobs: Jobs, idle: int, now: float) -> int:
    """Start idle lanes on the subtrees of a resumed job, and return the set that is still idle."""
    while idle and lanes.queue[ROOTS_TAKEN] < len(jobs.roots) and jobs.tallies[0, ENDING] == EXHAUSTED:
        is_shared = jobs.splitting and only_counts(jobs, 0) and not jobs.lead_depth
        if not (is_shared or idle >> LEAD & 1):
            break
        lane, root = lowest_bit(idle), jobs.roots[unsigned(lanes.queue[ROOTS_TAKEN])]
        lanes.queue[ROOTS_TAKEN] += 1
        load_lane(problem, lanes, lane, window(root, STATE, len(root) - STATE))
        begin(lanes, jobs, lane, 0, int(root[ROOT_DEPTH]) - int(root[UNCOUNTED]), now)
        if not root[UNCOUNTED] or take_node(lanes, jobs, lane):
            idle &= idle - 1
    return idle


def only_counts(jobs: Jobs, job: int) -> bool:
    return jobs.tallies[unsigned(job), SOLUTIONS] >= SEVERAL and not jobs.pausing


def begin(lanes: Lanes, jobs: Jobs, lane: int, job: int, depth: int, started: float) -> None:
    status = lanes.status[lane]
    status[JOB], status[BOTTOM], status[TOP], status[DEPTH] = job, 0, 0, depth
    lanes.started[lane] = started
    lanes.queue[COUNTING] = lanes.queue[COUNTING] & ~(1 << lane) | only_counts(jobs, job) << lane


def split(problem: LockstepProblem, lanes: Lanes, jobs: Jobs, idle: int) -> int:
    """Hand the shallowest forks to idle lanes, and return the set that is still idle."""
    lead = (jobs.lead_depth != 0) << LEAD
    while idle & ~lead:
        owner = shallowest_fork(lanes, lanes.queue[COUNTING] & ~(idle | lead))
        if owner < 0:
            break
        lane = lowest_bit(idle & ~lead)
        adopt(problem, lanes, jobs, owner, lane)
        idle ^= 1 << lane
    return idle


def shallowest_fork(lanes: Lanes, among: int) -> int:
    """Of a set of lanes, the one whose first fork is nearest the root; or -1 if none has a fork."""
    owner, shallowest = -1, 0
    while among:
        lane = lowest_bit(among)
        among &= among - 1
        status = lanes.status[lane]
        if status[BOTTOM] < status[TOP]:
            depth = lanes.forks[lane, status[BOTTOM]]
            if owner < 0 or depth < shallowest:
                owner, shallowest = lane, depth
    return owner


def adopt(problem: LockstepProblem, lanes: Lanes, jobs: Jobs, owner: int, lane: int) -> None:
    """Start an idle lane on the untried branch of the first fork of lane `owner`, which gives that fork up."""
    status = lanes.status[owner]
    fork = unsigned(status[BOTTOM])
    status[BOTTOM] += 1
    begin(lanes, jobs, lane, status[JOB], lanes.forks[owner, fork], lanes.started[owner])
    take_node(lanes, jobs, lane)
    load_lane(problem, lanes, lane, lanes.saved[owner, fork])


def branch(problem: LockstepProblem, lanes: Lanes, jobs: Jobs, stuck: int) -> int:
    """Save each of these lanes and make its move. Returns the set that has run out of nodes."""
    done = 0
    while stuck:
        lane = lowest_bit(stuck)
        stuck &= stuck - 1
        status, move = lanes.status[lane], lanes.moves[lane]
        top = unsigned(status[TOP])
        status[TOP] += 1
        lanes.forks[lane, top] = status[DEPTH]
        save_lane(problem, lanes, lane, lanes.saved[lane, top])
        problem.fork(lane_words(lanes, lane), lanes.saved[lane, top], move)
        if not take_node(lanes, jobs, lane):
            done |= 1 << lane
    return done


def record(problem: LockstepProblem, lanes: Lanes, jobs: Jobs, solved: int) -> int:
    """Count the solutions in each of these lanes. Returns the set that has found enough, or more."""
    done = 0
    while solved:
        lane = lowest_bit(solved)
        solved &= solved - 1
        job = unsigned(lanes.status[lane, JOB])
        tally, found = jobs.tallies[job], 1
        if lanes.queue[COUNTING] >> lane & 1:
            save_lane(problem, lanes, lane, lanes.state)
            found = problem.solutions_of(lanes.state)
        elif jobs.pausing:
            save_lane(problem, lanes, lane, lanes.state)
        elif not tally[SOLUTIONS]:
            problem.keep(job, lane_words(lanes, lane))
        tally[SOLUTIONS] += found
        tally[DEAD_ENDS] += found == 0
        lanes.queue[COUNTING] |= only_counts(jobs, job) << lane
        if tally[SOLUTIONS] >= jobs.most_solutions:
            tally[ENDING] = AT_LIMIT
            done |= 1 << lane
    return done


def back_up(problem: LockstepProblem, lanes: Lanes, jobs: Jobs, ended: int, failed: int) -> int:
    """Take each of these lanes to the other branch of its last fork. Returns the set that cannot go on."""
    done = 0
    while ended:
        lane = lowest_bit(ended)
        ended &= ended - 1
        status = lanes.status[lane]
        jobs.tallies[unsigned(status[JOB]), DEAD_ENDS] += failed >> lane & 1
        if status[TOP] == status[BOTTOM]:
            done |= 1 << lane
            continue
        top = unsigned(status[TOP] - 1)
        status[TOP], status[DEPTH] = top, lanes.forks[lane, top]
        load_lane(problem, lanes, lane, lanes.saved[lane, top])
        if not take_node(lanes, jobs, lane):
            done |= 1 << lane
    return done


def take_node(lanes: Lanes, jobs: Jobs, lane: int) -> bool:
    """Count a step down in this lane, unless its job has no nodes left."""
    status = lanes.status[lane]
    job = unsigned(status[JOB])
    tally = jobs.tallies[job]
    if tally[NODES] == jobs.give_up_after and not tally[SOLUTIONS]:
        tally[ENDING] = GIVEN_UP
        return False
    if tally[NODES] == jobs.most_nodes:
        tally[ENDING] = OUT_OF_NODES
        return False
    tally[NODES] += 1
    if jobs.nodes_by_depth.shape[1]:
        jobs.nodes_by_depth[job, status[DEPTH]] += 1
    status[DEPTH] += 1
    return True


def transpose(problem: LockstepProblem, board: np.ndarray) -> None:
    """Switch between rows of one word for all lanes, and chunks of one lane's words."""
    for row in range(0, problem.words(), CHUNK):
        transpose_chunks(board, row)


def first_word(lane: int, count: int) -> int:
    """Where a lane's first chunk begins, in a transposed board of `count` lanes."""
    return (lane & CHUNK - 1) * count + (lane & -CHUNK)


def lane_words(lanes: Lanes, lane: int) -> np.ndarray:
    first = first_word(lane, lane_count())
    return window(lanes.board, first, len(lanes.board) - first)


def save_lane(problem: LockstepProblem, lanes: Lanes, lane: int, state: np.ndarray) -> None:
    for word in range(0, problem.words(), CHUNK):
        copy_chunk(lane_words(lanes, lane), word * lane_count(), state, word)


def load_lane(problem: LockstepProblem, lanes: Lanes, lane: int, state: np.ndarray) -> None:
    for word in range(0, problem.words(), CHUNK):
        copy_chunk(state, word, lane_words(lanes, lane), word * lane_count())
