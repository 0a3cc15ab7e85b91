"""The values of a request. Each is checked as it is read, and a bad one raises `InputError`."""

import random
import re
from collections.abc import Collection, Mapping
from typing import Any

from backtrack.errors import InputError
from backtrack.support.options import Table
from backtrack.wording import quoted

MOST_SEED = 10**15


class Form:
    """Every value is text, as in an HTML form or a link. One that is missing counts as empty."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self._values = values

    def text(self, name: str, most: int | None = None) -> str:
        value = self._values.get(name, "")
        if not isinstance(value, str):
            raise InputError(f"the {name} must be text")
        if most is not None and len(value) > most:
            raise InputError(f"the {name} is longer than the limit of {most:,} characters")
        return value

    def flag(self, name: str) -> bool:
        return bool(self.text(name))

    def choice(self, name: str, choices: Collection[str]) -> str:
        if (value := self.text(name)) not in choices:
            raise InputError(f"the {name} is one of {', '.join(filter(None, choices))}, not {quoted(value)}")
        return value

    def number(self, name: str, low: int, high: int) -> int:
        return _number(name, self.text(name).strip(), low, high)

    def optional_number(self, name: str, low: int, high: int) -> int | None:
        return self.number(name, low, high) if self.text(name).strip() else None

    def numbers(self, name: str, count: int, high: int) -> tuple[int, ...]:
        """So many numbers from 0 to `high`, with dots between them."""
        if len(parts := self.text(name).split(".")) != count:
            raise InputError(f"there are {len(parts):,} {name}, not {count:,}")
        return tuple(_number(name, part, 0, high) for part in parts)

    def options(self, table: Table) -> dict[str, Any]:
        """The options that are filled in, by their keywords. Each field is named after its option's flag."""
        given = {}
        for keyword, option in table.items():
            name = option.flags.lstrip("-").replace("-", "_") or keyword
            value: object
            if option.type is bool:
                value = self.flag(name)
            elif option.low is not None and option.high is not None:
                value = self.optional_number(name, option.low, option.high)
            else:
                value = self.text(name).strip() if option.parse else self.text(name, option.high)
            if value:
                given[keyword] = option.parse(value) if option.parse else value
        return given

    def seed(self) -> int:
        """The seed that was given, or else a new one."""
        seed = self.optional_number("seed", 0, MOST_SEED)
        return random.randrange(1_000_000) if seed is None else seed


def _number(name: str, text: str, low: int, high: int) -> int:
    if not re.fullmatch(r"\d{1,18}", text) or not low <= int(text) <= high:
        raise InputError(f"the {name} must be a whole number from {low:,} to {high:,}, not {quoted(text)}")
    return int(text)
