"""The picture of the top of two trees."""

from collections import Counter

import pytest
from pypdf import PdfReader

import backtrack
from backtrack.analysis.tree import top_of, tops_of
from puzzles import scramble
from tests.conftest import DATA

BUGS = DATA / "scramble" / "bugs.json"


def test_a_whole_tree_has_the_counts_of_the_search():
    problem = scramble.problem(BUGS, order="center-first")
    result, nodes = backtrack.count(problem), top_of(problem, 9)
    fates = Counter(node.fate for node in nodes)
    assert list(Counter(node.depth for node in nodes[1:]).values()) == list(result.nodes_by_depth)
    assert (fates["solution"], fates["dead end"]) == (result.solutions, result.dead_ends)
    assert all(nodes[node.parent].depth == node.depth - 1 for node in nodes[1:])
    assert [(node.depth, node.fate) for node in top_of(problem, 3)] == [
        (node.depth, node.fate) for node in nodes if node.depth <= 3
    ]


def test_two_orders_side_by_side(backtrack, tmp_path):
    orders = "--order", "row-major", "--order", "center-first", "--symmetry"
    done = backtrack(
        "scramble", "compare", BUGS, *orders, "--tree", tmp_path / "a.pdf", "--tree-depth", 3, "--format", "json"
    )
    text = PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    titles = [f"{record['order']}: {sum(record['nodes_by_depth'][:3])} nodes to depth 3" for record in done.records]
    assert [title in text for title in titles] == [True, True]


def test_a_tree_that_is_too_large_is_refused():
    with pytest.raises(backtrack.InputError, match="over 5,000 nodes by depth 3"):
        tops_of({"all alike": scramble.problem("a a a a\n" * 8 + "a a a b", order="row-major", symmetry=False)}, 5)
