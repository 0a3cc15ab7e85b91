import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

DATA = Path(__file__).parent.parent / "data"
COMMAND = [sys.executable, "-m", "backtrack"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


class Outcome(subprocess.CompletedProcess):
    @property
    def records(self):
        return [json.loads(line) for line in self.stdout.splitlines()]


@pytest.fixture(scope="session")
def backtrack():
    """Run the command in a process of its own. It must never show a traceback."""

    def run(*args, text="", env=None):
        argv = [*COMMAND, *map(str, args)]
        done = subprocess.run(argv, input=text, capture_output=True, encoding="utf-8", env=os.environ | (env or {}))
        assert "Traceback" not in done.stderr, done.stderr
        return Outcome(argv, done.returncode, done.stdout, done.stderr)

    return run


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
