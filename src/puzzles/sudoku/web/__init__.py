"""The Sudoku page of `backtrack web`.

source  the values that stand for a puzzle in a request, in a link and in the browser's storage
about   a puzzle's title and rules, and its sketch for the list of saved games
play    the tasks for a player: opening a puzzle, its verdict and rating, hints and checks
photo   the task that reads a photograph
tasks   the others: solving, explaining, watching, generating, printing and sharing

`main.js` says what each script does.
"""

from backtrack.web.page import Page
from puzzles.sudoku.generator.choices import KINDS, SIZES
from puzzles.sudoku.levels import LEVELS
from puzzles.sudoku.reading import ALPHABETS
from puzzles.sudoku.web import photo, play, source, tasks

PAGE = Page(
    title="Sudoku",
    rank=1,
    summary="Play with pencil marks and hints that teach, see any puzzle solved step by step, or print a book.",
    example=play.example,
    links={"Play this one": "start=example", "Enter your own": "start=blank", "New puzzle": "tab=new"},
    template="puzzles.sudoku.web/sudoku.html",
    choices={
        "example": source.EXAMPLE,
        "extra_rules": source.EXTRA_RULES,
        "go_on": source.GO_ON,
        "alphabets": ALPHABETS,
        "kinds": {kind: "XV" if kind == "xv" else kind.capitalize() for kind in KINDS},
        "levels": list(LEVELS),
        "sizes": {size: f"{size} × {size}" for size in SIZES},
        "blank_sizes": {size: f"{size} × {size}" for size in sorted({*SIZES, 10, 20, 25})} | {"samurai": "Samurai"},
        "orders": tasks.ORDERS,
        "share_forms": tasks.SHARE_FORMS,
        "papers": tasks.PAPERS,
        "languages": tasks.LANGUAGES,
        "most_puzzles": tasks.MOST_PUZZLES,
    },
    packages=(__name__, "puzzles.sudoku.render"),
    tasks={"upload": play.upload, "open": play.open_},
    searches={
        "photo": photo.read,
        "verdict": play.verdict,
        "rate": play.rate,
        "suspects": play.suspects,
        "hint": play.hint,
        "check": play.check,
        "solve": tasks.solve,
        "count": tasks.count,
        "explain": tasks.explain,
        "watch": tasks.watch,
        "generate": tasks.generate,
        "print": tasks.print_,
        "book": tasks.book,
        "share": tasks.share,
    },
    picture_tasks=("photo",),
    controls=source.CONTROLS,
)
