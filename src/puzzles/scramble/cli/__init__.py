"""`backtrack scramble`. Each file has a command or two, apart from `samples`."""

import click

from backtrack.cli.main import SolvesByDefault

COMMANDS = {
    "solve": "solve:solve",
    "compare": "compare:compare",
    "template": "making:template",
    "generate": "making:generate",
    "print": "making:print_command",
}


@click.group(
    cls=SolvesByDefault,
    package=__name__,
    modules=COMMANDS,
    page="puzzles.scramble.web:PAGE",
    subcommand_metavar="[solve] FILE | COMMAND ...",
)
def scramble() -> None:
    """Solve Scramble Squares and other edge-matching puzzles.

    \b
    Examples:
      backtrack scramble template > pieces.json
      backtrack scramble pieces.json
    """
