"""The Scramble Squares page of `backtrack web`.

source  the values that stand for a puzzle in a request, in a link and in the browser's storage
tasks   what the page asks for
fixes   the likely slips in a puzzle with no solution, as changes to its edges

`main.js` says what each script does.
"""

from backtrack.web.page import Page, uploaded_text
from puzzles.scramble.matching import RULES
from puzzles.scramble.render.marks import COLOURS
from puzzles.scramble.web import source, tasks

PAGE = Page(
    title="Scramble Squares",
    summary="Click in the pieces of your puzzle and see how to lay them out, all at once or one piece at a time.",
    example=tasks.example,
    links={"Solve this one": "start=example", "Enter your own": "start=blank", "New puzzle": "tab=new"},
    template="puzzles.scramble.web/scramble.html",
    choices={
        "example": source.EXAMPLE,
        "colours": COLOURS,
        "orders": tasks.ORDERS,
        "papers": tasks.PAPERS,
        "most_side": tasks.MOST_SIDE,
        "rules": RULES,
    },
    packages=(__name__, "puzzles.scramble.render"),
    tasks={"upload": uploaded_text, "read": tasks.read, "open": tasks.open_, "save": tasks.save},
    searches={
        "solve": tasks.solve,
        "count": tasks.count,
        "race": tasks.race_,
        "generate": tasks.generate,
        "print": tasks.print_,
    },
    controls={
        "--match": "“Match”",
        "--rows": "“Rows”",
        "--cols": "“Columns”",
        "--sides": "“Sides”",
        "--pictures": "“Pictures”",
    },
)
