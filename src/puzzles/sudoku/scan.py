"""What there is to know about a puzzle that was read from a picture."""

from dataclasses import dataclass

from backtrack.wording import Listed, counted

Places = tuple[tuple[int, int], ...]  # rows and columns, from 1


@dataclass(frozen=True, kw_only=True)
class Scan:
    """How sure the reading of a picture is, and what it left out."""

    doubtful: Places
    """The cells to check against the picture."""
    overruled: Places
    """Those of them where the rules chose another value than the likeliest."""
    written: Places
    """The cells that have a player's digit, which was left out."""
    marked: Places
    """The cells that have pencil marks, which were left out."""
    is_proper: bool
    """Whether the puzzle that was read has exactly one solution."""
    other_puzzles: int
    """How many more puzzles of about its size the picture has."""

    def record(self) -> dict[str, list[list[int]]]:
        places = {"doubtful": self.doubtful, "written": self.written, "marked": self.marked}
        return {key: list(map(list, cells)) for key, cells in places.items()}

    def sentences(self) -> list[str]:
        """What a person should be told."""
        said = []
        if not self.is_proper:
            said.append("It does not have exactly one solution, so any cell may be misread, or it has another rule.")
        if self.doubtful:
            said.append(f"Check {_named(self.doubtful)} against the picture.")
        if self.overruled:
            said.append(f"The rules overruled the first reading of {_named(self.overruled)}.")
        return said + self.what_was_left_out()

    def what_was_left_out(self) -> list[str]:
        said = []
        if self.written:
            said.append(f"The handwriting or player's digits in {counted(len(self.written), 'cell')} were left out.")
        if self.marked:
            said.append(f"The pencil marks in {counted(len(self.marked), 'cell')} were left out.")
        if self.other_puzzles:
            said.append("The picture has more than one puzzle, and only this one was read. Crop it to read another.")
        return said


def _named(places: Places) -> Listed:
    return Listed(f"r{row}c{col}" for row, col in places)
