import json
import os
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
