"""Pieces in plain text, CSV, a Markdown table or a spreadsheet.

The layout may allow several readings: a line that begins with `#` may be a comment or a piece, and one at either end
may be a title or a mistyped piece. A reading counts if its pieces fill the board, and there must be only one.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from backtrack import InputError
from backtrack.support.text import check_utf8, is_utf8
from backtrack.wording import quoted
from puzzles.scramble.formats.draft import Draft, Overrides, fills_board
from puzzles.scramble.formats.labels import as_pieces, edges_of, run_together, tidy, words_in
from puzzles.scramble.formats.lines import MOST_LINES, Line, read_lines
from puzzles.scramble.formats.sides import missing_side, order_in, side_columns
from puzzles.scramble.puzzle import Piece

SIZE = re.compile(r"(?:size )?([0-9]{1,4})(?:( ?[x×] ?| )([0-9]{1,4}))?", re.IGNORECASE)
TITLE_WORDS = {"puzzle", "puzzles", "scramble", "squares", "pieces", "tiles", "set", "game", "the", "my", "our", "and"}
PLAIN_WORDS = {"aa", "Aaa", "AAA"}  # The patterns of `_pattern` that prose has too.
PICTURE_HEADINGS = ("picture", "image", "symbol", "animal", "type")
HALF_HEADINGS = ("half", "part", "end")


def read(text: str, overrides: Overrides) -> Draft:
    lines = read_lines(text)
    drafts: list[Draft] = []
    for comments in _ways_to_take_comments(lines):
        try:
            drafts += _readings([line for line in lines if line.number not in comments], comments, overrides)
        except InputError:
            if not drafts:  # The likeliest reading shows what is wrong.
                raise
    whole = [draft for draft in drafts if fills_board(len(draft.pieces), *draft.shape(overrides))]
    if len(counts := sorted({len(draft.pieces) for draft in whole})) > 1:
        raise InputError(
            f"it can be read as {counts[0]} pieces or as {counts[-1]}; give --rows and --cols, "
            "or put # and a space before each line that is not a piece"
        )
    return (whole or drafts)[0]


def _ways_to_take_comments(lines: list[Line]) -> list[dict[int, Line]]:
    """The lines that are comments, by number, in each way that is possible. The likelier comes first."""
    every = {line.number: line for line in lines if line.is_comment}
    certain = {number: line for number, line in every.items() if not line.may_be_data}
    has_hashes = any(field[:1] == "#" and field[1:2].isalnum() for line in lines for field in line.fields[1:])
    is_mostly_hashes = len(every) - len(certain) >= len(lines) - len(every)
    return [certain] if every == certain or has_hashes or is_mostly_hashes else [every, certain]


def _readings(rows: list[Line], comments: dict[int, Line], overrides: Overrides) -> Iterator[Draft]:
    """A draft for each choice of rows that fills the board. If none does, one that will show what is wrong."""
    orders = {order: number for number, line in comments.items() if (order := order_in(line.text))}
    if len(orders) > 1:
        raise InputError("two comments give different orders of the edges; remove one", max(orders.values()))
    base = Draft(sides=next(iter(orders), None))
    top, rows, has_header = _split_at_header(_transposed(rows))
    size = _take_size(top if has_header else rows, base, len(rows))
    if not has_header:
        rows = _edge_columns(rows, base)
    spans = _spans(rows) if len(rows) <= MOST_LINES else [range(len(rows))]  # Far too many are refused at once.
    whole = [span for span in spans if len(span) == size or fills_board(len(span), *base.shape(overrides))]
    for span in whole or spans[:1]:
        above, body, below = top + rows[: span.start], rows[span.start : span.stop], rows[span.stop :]
        draft = replace(base, rows=None, cols=None) if size == len(body) else replace(base)  # It was their count.
        if not has_header:
            _check_headings(above, body, overrides)
            if above and (order := order_in(above[-1].text)):
                draft.sides, above = order, above[:-1]
        draft.pieces = as_pieces([(row.fields, row.number) for row in body])
        named = _by_side_names(draft.pieces)
        draft.pieces, draft.names_sides = named or draft.pieces, has_header or bool(named)
        _report(above, [*below, *(line for line in comments.values() if line.may_be_data)], draft)
        yield draft


def _transposed(rows: list[Line]) -> list[Line]:
    """A table with a row for each side and a column for each piece, turned round. Any other stays as it is."""
    sides = [row.fields for row in rows[-4:]]
    names = [fields[0] for fields in sides]
    if len(rows) > 5 or len(set(map(len, sides))) != 1 or not side_columns(names):
        return rows
    if any(name in fields[1:] for fields in sides for name in names):
        return rows
    return [
        Line(at, " ".join(column), list(column)) for at, column in enumerate(zip(*sides, strict=True), 1) if any(column)
    ]


def _split_at_header(rows: list[Line]) -> tuple[list[Line], list[Line], bool]:
    """The rows above the first that names all four sides, the edges of those below it, and whether there is one."""
    rows_with = Counter(field for fields in {tuple(row.fields) for row in rows} for field in set(fields))
    for at, header in enumerate(rows):
        columns = side_columns([_before(PICTURE_HEADINGS, field) or field for field in header.fields])
        if columns and sum(rows_with[header.fields[column]] > 1 for column in columns) < 3:  # `n e s w` may be a piece.
            below = list(_under_header(header.fields, columns, rows[at + 1 :]))
            labels = {label for row in below for label in row.fields if label}
            for row in rows[:at]:
                if sum(field in labels for field in row.fields) >= 3:
                    raise InputError("this looks like a piece, but is above the header", row.number)
            return list(map(_trimmed, rows[:at])), below, True
    return [], list(map(_trimmed, rows)), False


def _under_header(headings: list[str], columns: list[int], rows: list[Line]) -> Iterator[Line]:
    """Each row with its edges clockwise. Fields beyond the header are kept too, so that they are reported."""
    halves = side_columns([_before(HALF_HEADINGS, heading) for heading in headings])
    sides = list(zip(columns, halves, strict=True)) if halves else [(column,) for column in columns]
    with_ids = sum(len(row.fields) >= 5 and all(row.fields[:5]) and not any(row.fields[5:]) for row in rows)
    has_unnamed_ids = all(headings[:4]) and not any(headings[4:]) and 2 * with_ids > len(rows)
    for row in rows:
        if row.fields != headings:
            fields = row.fields[1 if has_unnamed_ids else 0 :] + [""] * len(headings)
            edges = [":".join(filter(None, (fields[at] for at in side))) for side in sides]
            yield row._replace(fields=[*edges, *filter(None, fields[len(headings) :])])


def _before(endings: tuple[str, ...], heading: str) -> str:
    """The part of a heading before one of these endings, or nothing if it has none of them."""
    return next((heading[: -len(ending)] for ending in endings if heading.lower().endswith(ending)), "")


def _trimmed(row: Line) -> Line:
    filled = [at for at, field in enumerate(row.fields) if field]
    return row._replace(fields=row.fields[filled[0] : filled[-1] + 1])


def _take_size(rows: list[Line], draft: Draft, count: int) -> int | None:
    """Read and remove a row near the top such as `4`, `W H` or `3x4`. Returns the number if it has only one."""
    for at, row in enumerate(rows[: min(3, count - 1)]):
        if all(map(str.isdigit, row.fields)) and (len(row.fields) >= 4 or any(map(run_together, row.fields))):
            break  # This is a piece.
        if size := SIZE.fullmatch(" ".join(row.fields)):
            first, second = int(size[1]), int(size[3] or size[1])
            draft.rows, draft.cols = (second, first) if size[2] == " " else (first, second)
            del rows[at]
            return None if size[3] else first
    return None


def _edge_columns(rows: list[Line], draft: Draft) -> list[Line]:
    """The rows of a table with no header, as one for each piece, without a column of ids or of notes."""
    if _has_pieces_side_by_side(rows):
        return [row._replace(fields=fields) for row in rows for fields in _pieces_in(row.fields)]
    width = Counter(len(row.fields) for row in reversed(rows)).most_common(1)[0][0] if rows else 0
    usual = [row.fields for row in rows if len(row.fields) == width]
    firsts = [fields[0] for fields in usual]
    has_ids = width in (2, 5, 6, 9) and len(set(firsts)) == len(firsts) and not all(map(run_together, firsts))
    middle = {_letters(label) for fields in usual for label in fields[-4:-1]}
    has_notes = width in (5, 6) and middle.isdisjoint(_letters(fields[-1]) for fields in usual)
    if width == 5 and has_ids and has_notes:  # Only one of the two can be so.
        has_ids = firsts[-1].isdigit() or middle.isdisjoint(map(_letters, firsts))
        has_notes = not has_ids
        if has_ids and len({fields[-1] for fields in usual}) == 1 < len(usual):
            raise InputError("its first column may be ids, or its last may be notes; add a header that names the sides")
    if has_notes:
        draft.passed_over.append("the last column has no labels, and was passed over")
    if has_notes or (has_ids and width != 6):
        start = int(has_ids)
        return [row._replace(fields=row.fields[start : width - 1 if has_notes else None]) for row in rows]
    # The ids 1, 2, 3 may also share the first field with a label, as in `1 ant:head, bee:tail, ...`.
    ids = [first.split()[0] for first in firsts if " " in first and first[0].isdigit()]
    if len(ids) > 3 and ids == [str(number + 1) for number in range(len(ids))]:
        return [row._replace(fields=[row.fields[0].split(" ", 1)[-1], *row.fields[1:]]) for row in rows]
    return rows


def _has_pieces_side_by_side(rows: list[Line]) -> bool:
    """Whether it is like `LgBS LBbg sLGB` or `8074 3881 8798`, and not four labels of four characters to a row."""
    fields = [field for row in rows for field in row.fields]
    whole = list(filter(run_together, fields))
    if 2 * len(whole) <= len(fields) + 1:
        return False
    if 2 * sum(map(str.isdigit, whole)) > len(whole):  # If they were labels, many would have to occur twice.
        return all(len(row.fields) != 4 for row in rows) or 4 * len(set(whole)) > 3 * len(whole)
    return any(word.isalpha() and not (word.islower() or word.isupper() or word.istitle()) for word in whole)


def _pieces_in(fields: list[str]) -> list[list[str]]:
    is_mostly_pieces = 2 * sum(bool(run_together(field)) for field in fields) > len(fields)
    return [[field] for field in fields] if is_mostly_pieces else [fields]


def _spans(rows: list[Line]) -> list[range]:
    """Where the pieces may begin and end: with the doubtful rows at the ends, and without them.

    A piece shares at least two edges with its neighbours. So a row is no piece if fewer than half of its labels are
    like those of other rows, and it is doubtful if just half are.
    """
    has_one_field = 2 * sum(len(row.fields) == 1 for row in rows) > len(rows) or len(rows) == 1
    edges = [edges_of(row.fields) if has_one_field or len(row.fields) > 1 else row.fields for row in rows]
    pieces = [labels for labels in edges if len(labels) == 4]
    patterns = Counter(_pattern(label) for piece in pieces for label in piece)
    telling = {pattern for pattern, count in patterns.items() if count > 4 and 8 * count > patterns.total()}
    telling, doubtful = telling - PLAIN_WORDS, 0.5
    if has_one_field and any(run_together(row.fields[0]) for row in rows if row.fields):
        telling, doubtful = telling & {"9"}, 0.75  # `Bugs` shares most of its letters with pieces such as `LgBS`.
    length = None if telling else 3  # Plain words, such as `anthead` and `anttail`, are alike if they begin alike.
    rows_with = Counter(start for piece in pieces for start in {_letters(label)[:length] for label in piece})

    def likeness(labels: list[str]) -> float:
        filled, itself = list(filter(None, labels)), int(len(labels) == 4)
        alike = sum(rows_with[_letters(label)[:length]] > itself or _pattern(label) in telling for label in filled)
        return alike / max(1, len(filled))

    shares = list(map(likeness, edges))
    certain = [at for at, share in enumerate(shares) if share > doubtful]
    possible = [at for at, share in enumerate(shares) if share > doubtful or (share >= 0.5 and len(edges[at]) == 4)]
    possible = possible or [at for at, labels in enumerate(edges) if len(labels) == 4]
    choices = [possible, certain] if 2 * len(certain) > len(possible) + 1 else [possible]
    return list(dict.fromkeys(range(kept[0], kept[-1] + 1) for kept in choices if kept)) or [range(len(rows))]


def _letters(label: str) -> str:
    """A label without the case and the marks that may tell its halves apart."""
    return "".join(words_in(label)) or label


def _pattern(label: str) -> str:
    """What a label looks like: `ant:head` gives `aa:aa`, `antHead` gives `aaAaa`, and `B12` gives `A9`."""
    if len(label) == 1 and label.isalpha():
        return "a"
    kinds = ("9" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in tidy(label))
    return "".join("".join(run)[: {"A": 3, "a": 2}.get(kind, 1)] for kind, run in itertools.groupby(kinds))


def _check_headings(above: list[Line], body: list[Line], overrides: Overrides) -> None:
    """Refuse a row above the pieces that names only three sides, or seems to name them in unknown words."""
    for row in (above + body)[:3]:
        if side := missing_side(row.fields):
            raise InputError(f"the header has no column for the {side} edge", row.number)
    if above and overrides.sides is None and _is_unknown_header(above[-1], body[0]):
        check_utf8(above[-1].text, above[-1].number)
        raise InputError(
            f"{quoted(above[-1].text, 60)} seems to name the sides, in words that are not known here; give their "
            "order, as in --sides top,right,bottom,left, or put # before the line if it is a title",
            above[-1].number,
        )


def _is_unknown_header(row: Line, first_piece: Line) -> bool:
    """Whether a row has a heading for each edge, all in one style, and does not look like a title.

    Headings such as `edge1` or `A` do not count, because they imply no other order than clockwise.
    """
    headings = row.fields
    stands_apart = row.text == " ".join(headings) and row.number + 1 < first_piece.number
    is_sequence = [heading[-1:].casefold() for heading in headings] == list("abcd")
    if stands_apart or is_sequence or first_piece.is_numbered or TITLE_WORDS.intersection(words_in(row.text)):
        return False
    styles = {(len(heading.split()), heading.islower(), heading.isupper()) for heading in headings}
    are_words = all(heading.replace(" ", "").isalpha() or not is_utf8(heading) for heading in headings)
    return len(headings) == 4 and len(styles) == 1 and are_words


def _by_side_names(pieces: list[Piece]) -> list[Piece] | None:
    """The pieces clockwise, if every edge names its side, as in `top=a left=b ...`."""
    named = []
    for piece in pieces:
        edges = [label.partition("=" if "=" in label else ":") for label in piece]
        if not all(label for _, _, label in edges) or not (columns := side_columns([side for side, _, _ in edges])):
            return None
        named.append(tuple(tidy(edges[column][2]) for column in columns))
    return named


def _report(above: list[Line], below: list[Line], draft: Draft) -> None:
    """The first line is the title. Each other unused line gets a warning, as does a title that is like a piece."""
    unused = {row.number: row.text for row in above + below}
    if above:
        draft.name, edges = above[0].text, edges_of(above[0].fields)
        if len(edges) != 4 or not any(label in piece for label in map(tidy, edges) for piece in draft.pieces):
            del unused[above[0].number]
    notes = [f"line {number}, {quoted(text)}, was not read as a piece" for number, text in unused.items()]
    draft.passed_over = [*draft.passed_over, *notes]
