"""The examples, and the code in the docs."""

import ast
import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import backtrack
from examples.langford import langford
from examples.pentominoes import pentominoes
from examples.queens import queens
from tests.conftest import DATA

ROOT = DATA.parent
OUTPUTS = {"queens": "73,712 solutions", "langford": "150 rows", "pentominoes": "2,339 ways"}
OUTPUTS |= {"golomb": "length 55:", "knapsack": "worth 1,134:"}
OUTPUTS |= {"kenken": "1 solution,", "nonogram": "####################", "roster": "23 of 24 requests"}


def test_langford_rows(plain):
    rows = list(backtrack.solutions(langford(7)))
    assert len({min(tuple(row), tuple(row[::-1])) for row in rows}) == len(rows) == 26
    assert all(row[row.index(k) + k + 1] == k for row in rows for k in range(1, 8))


@pytest.mark.parametrize("name", OUTPUTS)
def test_as_a_script_with_the_public_api_alone(name, capsys):
    path = ROOT / "examples" / f"{name}.py"
    runpy.run_path(str(path), run_name="__main__")
    assert OUTPUTS[name] in capsys.readouterr().out
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("backtrack"):
            assert {alias.name for alias in node.names} <= set(backtrack.__all__)


def test_with_no_source_file_as_in_a_notebook():
    source = (ROOT / "examples" / "langford.py").read_text()
    cells = (
        source + "\nLangford.accept = lambda self, depth: True\nprint(backtrack.count(langford(8), jobs=2).solutions)"
    )
    assert subprocess.run([sys.executable, "-"], input=cells, capture_output=True, text=True).stdout.endswith(
        "n = 8\n300\n"
    )


@pytest.mark.parametrize("problem", [queens(6), langford(4), pentominoes()], ids=lambda problem: type(problem).__name__)
def test_everything_comes_with_no_extra_code(problem, tmp_path, plain):
    backtrack.verify(problem, nodes=20)
    result = backtrack.count(problem, max_nodes=300)
    assert backtrack.compare({"it": problem}, max_nodes=300).records[0]["nodes"] == result.nodes
    assert backtrack.estimate(problem, probes=30).nodes > result.nodes / 2
    backtrack.trace(problem, tmp_path / "log", max_nodes=300)
    assert [json.loads(line)["event"] for line in (tmp_path / "log").open()].count("place") == result.nodes
    backtrack.replay(problem, tmp_path / "page.html", max_events=100)
    assert type(problem).__name__ in (tmp_path / "page.html").read_text()
    backtrack.count(problem, max_nodes=10, checkpoint=tmp_path / "saved")
    assert backtrack.count(problem, max_nodes=290, checkpoint=tmp_path / "saved").nodes == result.nodes


PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page, language):
    return [code for stated, code in FENCED.findall(page.read_text("utf-8")) if stated == language]


def pages_with(language, text):
    """Run a test on each page that has this text in a block of that language."""
    pages = [page for page in PAGES if any(text in code for code in blocks(page, language))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """Work in a folder that has the samples, as a clone of the repository does."""
    shutil.copytree(DATA, tmp_path / "data")
    monkeypatch.chdir(tmp_path)


@pages_with("python", "print(")
def test_the_python_of_a_page_prints_what_its_comments_say(page, clone, capsys):
    code = "\n".join(blocks(page, "python"))
    Path("page.py").write_text(code, "utf-8")
    runpy.run_path("page.py", run_name="__main__")
    claims = re.findall(r"print\(.*\)  # (.*)", code)
    assert claims
    printed = iter(capsys.readouterr().out.splitlines())
    assert [claim for claim in claims if claim not in printed] == []


@pages_with("console", "$ backtrack")
def test_the_commands_of_a_page_print_what_it_shows(page, clone, backtrack, plain):
    """A line of three dots stands for output that the page leaves out."""
    for run in re.split(r"^\$ backtrack ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        line, *shown = run.splitlines()
        command, _, target = line.partition(" > ")
        done = backtrack(*shlex.split(command))
        assert done.returncode == 0, (command, done.stderr)
        if target:
            Path(target).write_text(done.stdout, "utf-8")
        printed = iter(done.stdout.splitlines())
        assert [each for each in shown if each != "..." and each not in printed] == [], done.stdout


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    """Those that GitHub gives to its headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_between_the_pages_leads_somewhere():
    links = [(page, *link) for page in PAGES for link in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", prose(page))]
    assert links
    for page, path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), (page.name, path)
        assert not anchor or anchor in anchors(target), (page.name, path, anchor)


def test_the_readme_leads_to_every_page():
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in prose(PAGES[0])] == []
