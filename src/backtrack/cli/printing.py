"""The options of every frontend's `print`."""

import os
from dataclasses import dataclass
from typing import Any

import click

from backtrack.cli.options import bundle, checked_by, output_option
from backtrack.draw.pdf import parse_size
from backtrack.support.files import check_replaceable


@dataclass(frozen=True)
class Printing:
    output: str
    paper: str | None
    title: str | None
    font: str | None
    solutions: bool | None

    def kind(self, *endings: str) -> str:
        """The ending of the output's name, which must be one of these. A file of another kind is not replaced."""
        ending = os.path.splitext(self.output)[1].lower()
        if ending not in endings:
            raise click.BadParameter(f"the name must end in {' or '.join(endings)}.", param_hint="-o")
        check_replaceable(self.output, "an SVG" if ending == ".svg" else "a PDF")
        return ending

    @property
    def keywords(self) -> dict[str, Any]:
        """Those that were given, for the library."""
        return {name: value for name, value in vars(self).items() if name != "output" and value is not None}


PRINTING = {
    "output": output_option("-o", "--output", required=True, help="The file to write."),
    "paper": click.option(
        "--paper",
        callback=checked_by(parse_size),
        metavar="SIZE",
        help="A4 (the default), A5, Letter, or a trim size such as 6x9in.",
    ),
    "title": click.option("--title"),
    "font": click.option(
        "--font",
        type=click.Path(exists=True, dir_okay=False),
        help="A TrueType font, for text beyond Western European.",
    ),
    "solutions": click.option(
        "--solutions/--no-solutions", default=None, help="Whether to add them at the back; by default, yes."
    ),
}
printing_options = bundle(Printing, "printing", PRINTING)
