import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize(
    ("system", "machine", "newest"),
    [
        ("darwin", "x86_64", "0.62.1"),
        ("darwin", "arm64", "0.68"),
        ("linux", "x86_64", "0.68"),
        ("win32", "AMD64", "0.68"),
    ],
)
def test_numba_is_capped_only_where_its_wheels_end(system, machine, newest):
    platform = {"sys_platform": system, "platform_machine": machine}
    allowed = ["0.60", "0.62.1", "0.63", "0.68"]
    for needed in map(Requirement, PROJECT["dependencies"]):
        if needed.name == "numba" and (needed.marker is None or needed.marker.evaluate(platform)):
            allowed = list(needed.specifier.filter(allowed))
    assert (allowed[0], allowed[-1]) == ("0.60", newest)


def test_the_changelog_opens_with_this_version():
    assert re.search(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))[1] == PROJECT["version"]
