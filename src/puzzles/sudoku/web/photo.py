"""The task that reads a photograph. Nothing of it is kept."""

import base64

from backtrack.web.form import Form
from backtrack.web.jobs import Job, Json
from backtrack.web.page import uploaded_bytes
from puzzles.sudoku.api.picture import read_picture
from puzzles.sudoku.reading import ReadingOptions


def read(form: Form, job: Job) -> Json:
    """The givens, the straightened picture, the doubtful cells from 0, and what else there is to say."""
    reading = read_picture(uploaded_bytes(form), ReadingOptions())
    scan = reading.puzzle.scan
    assert scan
    unread = [f"The {phrase} were left out." for phrase in reading.puzzle.not_applied]
    return {
        "puzzle": str(reading.puzzle),
        "view": base64.b64encode(reading.view_as_jpeg()).decode(),
        "doubtful": [(row - 1) * 9 + col - 1 for row, col in scan.doubtful],
        "isProper": scan.is_proper,
        "leftOut": " ".join(scan.what_was_left_out() + unread),
    }
