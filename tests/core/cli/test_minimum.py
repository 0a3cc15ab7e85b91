"""`--minimize` of `search_command`."""

import json

import click
import pytest
from click.testing import CliRunner

from backtrack.cli import search_command
from tests.assignments import assignment, cheapest, random_prices

PRICES = random_prices(7, seed=3, highest=99)
COST, JOBS = cheapest(PRICES)


@search_command
def assign():
    return assignment(PRICES)


def run(*args):
    return CliRunner().invoke(assign, ["--minimize", *map(str, args)], catch_exceptions=False)


def test_the_least():
    done = run()
    assert (done.exit_code, done.stdout.splitlines()[:2]) == (0, [str(JOBS), f"Cost {COST}, which is the least."])


def test_each_improvement_and_the_record():
    *improvements, record = map(json.loads, run("--all", "--format", "json").stdout.splitlines())
    assert [each["index"] for each in improvements] == list(range(1, record["solutions"] + 1))
    assert (record["status"], record["cost"], record["complete"]) == ("solved", COST, True)
    assert record["solution"] == improvements[-1]["solution"] == list(JOBS)


def test_stopping_and_resuming(tmp_path):
    done = run("--max-nodes", 30, "--checkpoint", tmp_path / "saved")
    assert (done.exit_code, "as the least so far" in done.stdout) == (3, True)
    assert f"Cost {COST}," in run("--checkpoint", tmp_path / "saved").stdout


@pytest.mark.parametrize("flag", ["--first", "--count"])
def test_conflicts(flag):
    done = run(flag)
    assert (done.exit_code, f"cannot go with {flag}" in done.stderr) == (2, True)


def test_a_plugin_keeps_its_own_option_of_that_name():
    given = []

    @search_command
    @click.option("--minimize", "what")
    @click.option("--unchecked", type=int)
    def own(what, unchecked):
        given.append((what, unchecked))
        return assignment(PRICES)

    done = CliRunner().invoke(own, ["--minimize", "time", "--unchecked", "3", "--first"], catch_exceptions=False)
    assert (done.exit_code, given, "Cost" in done.stdout) == (0, [("time", 3)], False)
