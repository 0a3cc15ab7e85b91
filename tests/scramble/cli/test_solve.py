import json

import pytest

from tests.conftest import DATA

BUGS = DATA / "scramble" / "bugs.json"
TEXT = BUGS.read_text()


def test_the_drawing_agrees_with_the_record(backtrack):
    (record,) = backtrack("scramble", BUGS, "--format", "json").records
    assert (record["status"], record["nodes"], record["order"]) == ("unique", 523, "center-first")
    text = backtrack("scramble", BUGS).stdout
    lines = [[cell.strip() for cell in line.split("│")[1:-1]] for line in text.splitlines() if "│" in line]
    for row, spots in enumerate(record["solution"]):
        for col, spot in enumerate(spots):
            top, left, name, right, bottom = (line[col] for line in lines[5 * row : 5 * row + 5])
            edges = [top, right, bottom, left]
            assert edges[spot["turns"] :] + edges[: spot["turns"]] == json.loads(TEXT)["pieces"][spot["piece"] - 1]
            assert name.split()[::2] == [f"#{spot['piece']}", ["up", "right", "down", "left"][spot["turns"]]]
    assert "Order center-first, 523 nodes.\nMatching rule: halves (head fits tail)." in text
    assert "If two of your pieces do not fit" in text


def test_all_without_symmetry(backtrack):
    args = "--order", "row-major", "--no-symmetry", "--all", "--stats", "--format", "json"
    solution, record = backtrack("scramble", BUGS, *args).records
    assert solution == {"index": 1, "solution": record["solution"]}
    assert (record["solutions"], record["arrangements"], record["nodes"]) == (1, 4, 3603)
    assert record["nodes_by_depth"] == [36, 146, 528, 1629, 631, 228, 355, 46, 4]


def test_a_line_still_reports_its_nodes(backtrack):
    done = backtrack("scramble", BUGS, "--format", "line", "--count")
    assert done.stdout == "9:1,2:3,5:0/1:3,6:0,4:1/7:3,8:0,3:2 1\n"
    assert "523 nodes" in done.stderr


def test_a_swapped_half(backtrack):
    done = backtrack("scramble", "-", text=TEXT.replace("grasshopper:tail", "grasshopper:head", 1))
    assert "has 8 of 9 pieces" in done.stdout
    assert "piece 1, right: 'grasshopper:head' to 'grasshopper:tail' (the other half)" in done.stdout
    assert done.returncode == 1


def test_a_misspelt_label_is_pointed_out_and_the_search_goes_on(backtrack):
    done = backtrack("scramble", "-", "--format", "json", text=TEXT.replace("spider:head", "spidr:head", 1))
    assert "piece 1, left: nothing fits 'spidr:head'; the nearest label is 'spider:head'" in done.stderr
    assert {"piece": 1, "side": "left", "from": "spidr:head", "to": "spider:head"} in done.records[0]["corrections"]


def test_names_and_labels_stay_text(backtrack):
    done = backtrack(
        "scramble", "-", text=TEXT.replace("Bugs", "\\u001b[2JBugs").replace("bee", "[red]\\u0007b\\udc80")
    )
    assert "[red]?b?:head" in done.stdout
    assert (done.stdout + done.stderr).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("args", "status", "code"),
    [([BUGS, "--max-nodes", 10], "stopped", 3), ([BUGS, "--order", 9], "invalid", 2), (["missing.json"], "invalid", 2)],
)
def test_exit_statuses(backtrack, args, status, code):
    done = backtrack("scramble", *args, "--format", "json")
    assert (done.records[0]["status"], done.returncode) == (status, code)


def test_a_piece_typed_anticlockwise_is_named(backtrack):
    pieces = json.loads(TEXT)["pieces"]
    pieces[0].reverse()
    assert "piece 1 was typed anticlockwise" in backtrack("scramble", "-", text=json.dumps(pieces)).stdout


def test_the_order_of_the_edges_and_what_was_passed_over_are_stated(backtrack):
    done = backtrack(
        "scramble", "-", "--sides", "top,left,right,bottom", "--no-turns", "--rows", 1, text="1234\n1314\nDone"
    )
    assert "Edges were read in the order top, left, right, bottom.\n" in done.stdout
    assert "pieces are not turned" in done.stdout
    assert "line 3, 'Done', was not read as a piece" in done.stderr


def test_a_checkpoint_with_turns_is_not_resumed_without(backtrack, tmp_path):
    args = "scramble", BUGS, "--count", "--no-symmetry", "--checkpoint", tmp_path / "saved"
    assert backtrack(*args).returncode == 0
    assert backtrack(*args, "--no-turns").returncode == 2
