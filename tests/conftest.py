import contextlib
import gc
import io
import json
import logging
import math
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from backtrack.analysis.events import call_hook
from backtrack.cli import interrupt, main, output
from backtrack.engine.dfs.subtrees import descend
from backtrack.jit import loader, tiers
from backtrack.jit.plain import as_plain

TESTS = Path(__file__).parent
DATA = TESTS.parent / "data"
COMMAND = [sys.executable, "-m", "backtrack"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")
gc.set_threshold(200_000)  # The command does the same. By default a tenth of a compile goes to collecting garbage.
# No core is free for a child process to compile on, so a job waits instead.
tiers.BEFORE_WAITING, tiers.BEFORE_COMPILING = 0.5, dict.fromkeys(tiers.BEFORE_COMPILING, math.inf)


# Each worker takes the next file. The longest compiles start first, and the quickest files fill the gap at the end.
FIRST = "sudoku/techniques/test_soundness.py", "sudoku/variants/test_rules.py", "test_examples.py", "scramble/search"
LAST = "scramble/formats", "sudoku/formats"


def pytest_collection_modifyitems(items):
    ranks = {path: rank for rank, path in enumerate(FIRST, -len(FIRST))} | dict.fromkeys(LAST, 1)
    items.sort(key=lambda item: sum(rank for path, rank in ranks.items() if item.nodeid.startswith(f"tests/{path}")))


class Outcome(subprocess.CompletedProcess):
    @property
    def records(self):
        return [json.loads(line) for line in self.stdout.splitlines()]


def run_here(args, text):
    """The command in this process, where the machine code that other tests loaded is at hand."""
    streams = {
        name: io.TextIOWrapper(io.BufferedRandom(io.BytesIO(data)), "utf-8", "replace", write_through=True)
        for name, data in (("stdin", text.encode()), ("stdout", b""), ("stderr", b""))
    }
    log = logging.getLogger("backtrack")
    with pytest.MonkeyPatch.context() as patch:
        for name, stream in streams.items():
            patch.setattr(sys, name, stream)
        patch.setattr(log, "handlers", [output.Notices()])
        log.setLevel(logging.INFO)
        try:
            with pytest.raises(SystemExit) as ending:
                main.run(args)
        finally:
            log.setLevel(logging.NOTSET)
            interrupt.requested.clear()
    for stream in streams.values():
        stream.seek(0)
    return Outcome(args, ending.value.code, streams["stdout"].read(), streams["stderr"].read())


@pytest.fixture(scope="session")
def backtrack():
    """Run the command. It gets a process of its own only if it needs another environment."""

    def run(*args, text="", env=None):
        args = list(map(str, args))
        if not env:
            return run_here(args, text)
        done = subprocess.run(
            [*COMMAND, *args], input=text, capture_output=True, encoding="utf-8", env=os.environ | env
        )
        assert "Traceback" not in done.stderr, done.stderr
        return Outcome(args, done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture
def plain(monkeypatch):
    """Compile nothing during the test."""
    monkeypatch.setattr("backtrack.jit.loader.DISABLED", True)


@pytest.fixture(autouse=True)
def plain_check(monkeypatch):
    """The automatic check of a new problem runs plain, so that its hooks are not compiled twice."""
    monkeypatch.setattr("backtrack.analysis.precheck.QuickVerifier.compiled", False)


@pytest.fixture(autouse=True)
def plain_single_moves(monkeypatch):
    """Code that makes one move at a time, to resume or to trace, runs plain for the puzzles' own problems.

    Compiling it would repeat all the hooks of the search. The small problems of the tests still compile it.
    """
    compiled = loader.compiled

    def unless_repeated(function, *args):
        if function in (descend, call_hook) and any(c.__module__.startswith("puzzles.") for c in type(args[0]).mro()):
            return as_plain(function)
        return compiled(function, *args)

    monkeypatch.setattr(loader, "compiled", unless_repeated)
    monkeypatch.setattr("backtrack.jit.compiled", unless_repeated)


@pytest.fixture(scope="session")
def phone(site):
    """A browser as narrow as a phone's. The tests share it, since a window takes Chromium far longer than a tab."""
    from playwright.sync_api import sync_playwright

    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking", "--disable-gpu"]
        )
        context = browser.new_context(base_url=site, viewport={"width": 360, "height": 700})
        context.set_default_timeout(100_000)  # With an empty cache a task may wait for the compiler.
        context.new_page()  # This keeps the window open.
        yield context


@contextlib.contextmanager
def watched_tab(context, is_allowed):
    """A new tab. Its pages must fit, make only the requests that are allowed, and run without an error."""
    faults, page = [], context.new_page()
    listeners = dict.fromkeys(("weberror", "dialog", "console"), lambda fault: faults.append(fault))
    listeners["request"] = lambda request: is_allowed(request) or faults.append(request.url)
    for event, listener in listeners.items():
        context.on(event, listener)
    try:
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert faults == []
    finally:
        for event, listener in listeners.items():
            context.remove_listener(event, listener)
        for each in context.pages[1:]:
            each.close()


@pytest.fixture
def visit(phone):
    """Open a saved page, which must ask for nothing else."""
    with watched_tab(phone, lambda request: request.is_navigation_request()) as page:

        def go(path):
            page.goto(path.as_uri())
            return page

        yield go


@pytest.fixture(scope="session")
def web_pages():
    from puzzles.scramble.web import PAGE as SCRAMBLE
    from puzzles.sudoku.web import PAGE as SUDOKU

    return {"scramble": SCRAMBLE, "sudoku": SUDOKU}


@pytest.fixture(scope="session")
def ask(web_pages):
    """Ask for a task as a page would, but with no socket. It returns the result, or the error's text."""
    from backtrack.web.app import Site

    client = Site(web_pages, "127.0.0.1").app.test_client()

    def post(route, values=None, **more):
        last = json.loads(client.post(route, json=(values or {}) | more).text.splitlines()[-1])
        assert "went wrong" not in last.get("error", "")
        return last["result"] if "result" in last else last["error"]

    return post


@pytest.fixture(scope="session")
def site(web_pages):
    """The address of a real server, in this process."""
    from backtrack.web.app import Site, serving

    listener = socket.create_server(("127.0.0.1", 0))
    with serving(Site(web_pages, "127.0.0.1"), listener):
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"


@pytest.fixture
def tab(phone, site):
    """A tab for the server's pages, with nothing stored. They must use only that server."""
    from playwright.sync_api import expect

    expect.set_options(timeout=100_000)
    with watched_tab(phone, lambda request: site in request.url) as page:
        stored = {"origin": site.rstrip("/"), "storageTypes": "local_storage"}
        phone.new_cdp_session(page).send("Storage.clearDataForOrigin", stored)
        yield page
