"""What decides the tree of a search, so that a checkpoint of any other search is refused."""

import json
from dataclasses import dataclass
from typing import Any

from backtrack.wording import printable

CODE, GLOBALS, OPENING = "code", "globals", "first nodes"
GOAL = "goal"  # in words, for a search that is not for the solutions in their own order


@dataclass(frozen=True)
class Identity:
    facts: dict[str, Any]
    """What a checkpoint stores, as JSON."""
    older_facts: dict[str, Any] | None = None
    """What a checkpoint of this search has in their place if it has no `globals`."""

    def difference(self, saved: dict[str, Any]) -> str | None:
        """The first way in which the search of a checkpoint is not this one, in words."""
        if saved.get(GOAL) != self.facts.get(GOAL):
            was, now = (each.get(GOAL, "the solutions in order") for each in (saved, self.facts))
            return printable(f"another goal ({was}, not {now})")
        facts = self.older_facts if self.older_facts and GLOBALS not in saved else self.facts
        if CODE in facts and CODE not in saved:  # such a checkpoint also lacks the globals of overloads
            known = {name: value for name, value in facts[GLOBALS].items() if name in saved[GLOBALS]}
            facts = {key: value for key, value in facts.items() if key != CODE} | {GLOBALS: known}
        key = next((key for key, value in facts.items() if saved.get(key) != value), None)
        if key in (CODE, GLOBALS):
            changed = min(name for name, _ in facts[key].items() ^ saved[key].items())
            what = f"other code in {changed}" if key == CODE else f"another value of {changed}, which the hooks read"
            return printable(what)
        if key == OPENING:
            return "other first moves, so a hook or the starting value of a Scratch field has changed"
        if key == "puzzle":
            return "another puzzle"
        return key and printable(f"another {key} ({saved.get(key)}, not {facts[key]})")


def digest(value: Any) -> str:
    import hashlib  # most jobs have no checkpoint, and this takes milliseconds

    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
