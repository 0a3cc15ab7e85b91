"""Which candidates start a static chain or a cycle of each length, found for all candidates at once.

A hop goes from a candidate that is on, to a rival, to that rival's partner. This is a breadth-first search in hops from
every candidate. A set of candidates has a bit for each, in as many words as it needs. A candidate is strong if it has a
partner, and no other can be reached by a hop.
"""

from typing import NamedTuple

import numpy as np

from backtrack import lowest_bit
from backtrack.jit import unsigned
from puzzles.sudoku.techniques.explainer.links import CANDIDATES, GROUPS, IN_BOX, IN_CELL, Graph

ONE_DIGIT, CELL_PAIRS, MIXED = range(3)  # which links a pass may use
CYCLE, FROM_ON, FROM_OFF = range(3)  # the ways in which a path can end where it began
WORD = 63  # bits, so that no word is negative
MOST_WORDS = -(-CANDIDATES // WORD)
# The slots of `Reach.counts`.
WORDS, STRONG, HOPS = range(3)


def first_weak_type(links: int) -> int:
    """Rivals are followed in the groups of this type and of the later ones."""
    return IN_BOX if links == ONE_DIGIT else IN_CELL


class Reach(NamedTuple):
    """The arrays from `members` on hold sets of candidates. Their first index is the word."""

    counts: np.ndarray
    partners: np.ndarray  # [candidate]: a count, and then the partners
    strong: np.ndarray
    hops: np.ndarray  # each row is two strong candidates, of which the first leads to the second
    members: np.ndarray  # of each group
    all_strong: np.ndarray
    itself: np.ndarray  # for each candidate, the set that has only it
    rivals: np.ndarray  # of each candidate
    arriving: np.ndarray  # for each candidate, the starts that reach it with the next hop
    latest: np.ndarray  # those that first reached it with the last hop
    reached: np.ndarray  # those that have reached it at all
    chained: np.ndarray  # the starts that have had a chain in this pass
    starts: np.ndarray  # for each way, the starts whose paths may end with the last hop

    def read(self, graph: Graph, count: int) -> None:
        """Note the members of each group, which all the passes share."""
        self.counts[WORDS] = -(-count // WORD)
        for word in range(self.counts[WORDS]):
            members = self.members[word]
            members.fill(0)
            for candidate in range(word * WORD, min(count, word * WORD + WORD)):
                for group_type in range(4):
                    members[graph.group(candidate, group_type)] |= 1 << candidate - word * WORD

    def begin(self, graph: Graph, count: int, links: int) -> None:
        """Start a pass, in which only these links are used."""
        self.list_partners(graph, count, links)
        self.counts[HOPS] = 0
        self.chained.fill(0)
        for word in range(self.counts[WORDS]):
            self.find_rivals(graph, word, links)
            self.list_hops(word)

    def list_partners(self, graph: Graph, count: int, links: int) -> None:
        strong = 0
        for candidate in range(count):
            partners, listed, last = self.partners[candidate], 0, -1
            for group_type in range(first_weak_type(links), IN_BOX if links == CELL_PAIRS else 4):
                partner = partners[unsigned(listed + 1)] = graph.partner(candidate, group_type)
                listed, last = listed + ((partner >= 0) & (partner != last)), partner
            partners[0], self.strong[unsigned(strong)] = listed, candidate
            strong += listed > 0
        self.counts[STRONG] = strong

    def find_rivals(self, graph: Graph, word: int, links: int) -> None:
        members, itself, all_strong = self.members[word], self.itself[word], 0
        for at in range(self.counts[STRONG]):
            candidate, together = unsigned(self.strong[at]), 0
            for group_type in range(first_weak_type(links), 4):
                together |= members[graph.group(candidate, group_type)]
            self.rivals[word, candidate] = together ^ itself[candidate]
            self.reached[word, candidate] = itself[candidate]
            all_strong |= itself[candidate]
        self.all_strong[word] = all_strong

    def list_hops(self, word: int) -> None:
        """List the hops that leave this word's strong candidates, and take the first hop from all its candidates."""
        listed, rivals = self.counts[HOPS], self.rivals[word]
        for at in range(self.counts[STRONG]):
            target, sources = unsigned(self.strong[at]), 0
            for slot in range(self.partners[target, 0]):
                sources |= rivals[unsigned(self.partners[target, slot + 1])]
            sources = self.arriving[word, target] = sources & ~self.itself[word, target]
            sources &= self.all_strong[word]
            while sources:
                self.hops[unsigned(listed), 0] = word * WORD + lowest_bit(sources)
                self.hops[unsigned(listed), 1] = target
                listed, sources = listed + 1, sources & sources - 1
        self.counts[HOPS] = listed

    def hop(self, word: int) -> bool:
        """Take a hop from this word's starts, and fill in `starts`. Returns whether it reached anything new."""
        arriving, latest, reached = self.arriving[word], self.latest[word], self.reached[word]
        itself, rivals = self.itself[word], self.rivals[word]
        cycles = chains = going = 0
        for at in range(self.counts[STRONG]):
            candidate = unsigned(self.strong[at])
            new = latest[candidate] = arriving[candidate] & ~reached[candidate]
            cycles |= arriving[candidate] & itself[candidate]
            chains, going = chains | new & rivals[candidate], going | new
            reached[candidate], arriving[candidate] = reached[candidate] | new, 0
        for at in range(self.counts[HOPS] if going else 0):
            arriving[unsigned(self.hops[at, 1])] |= latest[unsigned(self.hops[at, 0])]
        self.starts[word, CYCLE], self.starts[word, FROM_ON], self.starts[word, FROM_OFF] = cycles, chains, 0
        self.chained[word] |= chains
        return going != 0

    def may_be_on_a_useful_cycle(self, candidate: int) -> bool:
        """A cycle is of use only if it has a victim, and a victim starts a chain that goes on round the cycle."""
        victims = 0
        for word in range(self.counts[WORDS]):
            victims |= self.reached[word, candidate] & self.chained[word]
        return victims != 0

    def try_partners_off(self, start: int) -> None:
        """A chain from a candidate that is off can be turned into an equally long one from a partner that is on."""
        for slot in range(self.partners[start, 0]):
            partner = self.partners[start, slot + 1]
            self.starts[partner // WORD, FROM_OFF] |= 1 << partner % WORD


def new_reach() -> Reach:
    words, bits = np.divmod(np.arange(CANDIDATES), WORD)
    return Reach(
        counts=np.zeros(3, np.int64),
        partners=np.zeros((CANDIDATES, 8), np.int16),
        strong=np.zeros(CANDIDATES, np.int16),
        hops=np.zeros((CANDIDATES * 28 * 4, 2), np.int16),
        members=np.zeros((MOST_WORDS, GROUPS), np.int64),
        all_strong=np.zeros(MOST_WORDS, np.int64),
        itself=np.where(words == np.arange(MOST_WORDS)[:, None], 1 << bits, 0),
        rivals=np.zeros((MOST_WORDS, CANDIDATES), np.int64),
        arriving=np.zeros((MOST_WORDS, CANDIDATES), np.int64),
        latest=np.zeros((MOST_WORDS, CANDIDATES), np.int64),
        reached=np.zeros((MOST_WORDS, CANDIDATES), np.int64),
        chained=np.zeros(MOST_WORDS, np.int64),
        starts=np.zeros((MOST_WORDS, 3), np.int64),
    )
