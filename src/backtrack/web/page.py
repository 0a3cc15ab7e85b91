"""What a frontend adds to `backtrack web`, and how its tasks take and return files and comparisons."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from backtrack.comparison import Comparison
from backtrack.errors import InputError
from backtrack.support.tables import Sheet, as_csv
from backtrack.support.text import read_pieces, whole_text
from backtrack.web.flags import in_page_words
from backtrack.web.form import Form
from backtrack.web.jobs import Job, Json, Task
from backtrack.wording import counted

MOST_CHARACTERS = 1_000_000
COUNT_SECONDS = 50.0  # less than a task may take, so that the number found by then is still shown


@dataclass(frozen=True, kw_only=True)
class Page:
    title: str
    rank: int = 100
    """Pages are listed from the lowest."""
    summary: str
    """A sentence for the first screen."""
    example: Callable[[], str]
    """Draws the example for the first screen, as SVG."""
    links: Mapping[str, str]
    """For the first screen: some words, and the fragment of the page's address that they lead to."""
    template: str
    """Named as `package/file`. It extends `backtrack.web/puzzle.html`."""
    choices: Mapping[str, object]
    """Values for the template."""
    packages: tuple[str, ...]
    """Those whose scripts and styles are served."""
    tasks: Mapping[str, Task]
    """Those that only read or draw. They never wait for a search."""
    searches: Mapping[str, Task]
    picture_tasks: tuple[str, ...] = ()
    """The names of those that take a picture, and so a larger request."""
    controls: Mapping[str, str] = field(default_factory=dict)
    """What the page's messages say in place of each of the command's flags."""


def uploaded_bytes(form: Form) -> bytes:
    """A file comes as base 64. Its name is never sent."""
    try:
        return base64.b64decode(form.text("file"), validate=True)
    except ValueError:
        raise InputError("the file did not arrive whole") from None


def uploaded_text(form: Form, job: Job, sheet_text: Callable[[Sheet], str] = as_csv) -> Json:
    """The text of a file or a workbook."""
    (path := job.folder / "upload").write_bytes(uploaded_bytes(form))
    return {"text": whole_text(read_pieces(str(path), sheet_text), MOST_CHARACTERS)}


def count_in_words(solutions: int, is_complete: bool, note: str = "") -> Json:
    """The result of the task `count`."""
    if not is_complete:
        found = f"It has at least {counted(solutions, 'solution')}." if solutions else "No solution was found yet."
        words = f"{found} Counting was stopped after {COUNT_SECONDS:g} seconds; the command has no such limit."
    else:
        words = f"It has exactly {counted(solutions, 'solution')}." if solutions else "It has no solution."
    return {"words": f"{words} {note}".strip(), "isComplete": is_complete}


def download(path: Path) -> Json:
    return {"name": path.name, "content": base64.b64encode(path.read_bytes()).decode()}


def replay(path: Path) -> Json:
    """A page that the library wrote, for the viewer."""
    return {"page": path.read_text(encoding="utf-8")}


def race(comparison: Comparison, path: Path) -> Json:
    """The page of a race, and its table."""
    from backtrack.analysis.table import cells, stop_notes

    rows = list(map(cells, comparison.records))
    return {
        **replay(path),
        "table": [list(rows[0]), *(list(row.values()) for row in rows)],
        "notes": in_page_words(stop_notes(comparison.records) + comparison._conclusion()).strip().splitlines(),
    }
