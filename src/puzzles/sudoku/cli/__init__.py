"""`backtrack sudoku`.

run           a stream of puzzles through the threads to the output
report        what the commands that answer a stream have in common
block_output  the `line` and `json` formats for a whole block of puzzles
samples       a small job of each kind, for `backtrack compile`

The other files have a command or two each.
"""

import click

from backtrack.cli.main import SolvesByDefault

COMMANDS = {
    "solve": "solve:solve",
    "compare": "compare:compare",
    "rate": "rate:rate",
    "explain": "steps:explain",
    "hint": "steps:hint",
    "generate": "making:generate",
    "convert": "convert:convert",
    "print": "making:print_command",
}


@click.group(
    cls=SolvesByDefault,
    package=__name__,
    modules=COMMANDS,
    page="puzzles.sudoku.web:PAGE",
    subcommand_metavar="[solve] FILE... | COMMAND ...",
)
def sudoku() -> None:
    """Solve, explain, generate and print Sudoku, from 4x4 to 25x25, one puzzle or millions.

    \b
    Examples:
      backtrack sudoku puzzle.txt
      backtrack sudoku many.txt --format json
      backtrack sudoku hint puzzle.txt --nudge
    """
