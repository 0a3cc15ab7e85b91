import io
import json
import logging
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from backtrack.cli import interrupt, main, output

TESTS = Path(__file__).parent
DATA = TESTS.parent / "data"
COMMAND = [sys.executable, "-m", "backtrack"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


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


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def visit(browser):
    """Open a page at phone width. It must fit, ask for nothing else, and run without an error."""
    page, faults = browser.new_page(viewport={"width": 360, "height": 700}), []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", faults.append)
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))

    def go(path):
        page.goto(path.as_uri())
        return page

    yield go
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert faults == []
    page.close()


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
def tab(browser, site):
    """A phone's browser with nothing stored. The pages must fit, use only the server, and run without an error."""
    from playwright.sync_api import expect

    expect.set_options(timeout=100_000)  # With an empty cache a task may wait for the compiler.
    context, faults = browser.new_context(base_url=site, viewport={"width": 360, "height": 700}), []
    context.set_default_timeout(100_000)
    for event in "weberror", "dialog", "console":
        context.on(event, faults.append)
    context.on("request", lambda request: site in request.url or faults.append(request.url))
    yield (page := context.new_page())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert faults == []
    context.close()
