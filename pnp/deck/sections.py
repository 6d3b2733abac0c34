"""Rows that are no cards: "--- Spells ---", a second header, a row of types, a spare one."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from pnp.base.errors import Place, Problems
from pnp.deck.headings import is_type_name, is_usual_heading
from pnp.deck.lines import some_of
from pnp.deck.roles import ROLES, Roles
from pnp.deck.tables import Row, Table

_MARKED = re.compile(r"# |##|//|[-=]{3}|([-=~])\1.*\1\1$")
_REMARK = re.compile(r"#[^\W\d]\S* |#$")
_SWITCHED_OFF = re.compile(r"#(?![0-9]|[0-9a-fA-F]{6}$)")
_PLAINLY_OFF = re.compile(r"#[ -]+[^\W\d]|// ?[^\W\d]")
_WORDED = re.compile(r"[^\W\d]{2}|\(")
_LONGEST = 40
_LEGEND_ROWS = 3
_SAMPLE = 50


def without_legend(rows: Sequence[Row], table: Table, problems: Problems) -> list[Row]:
    """Under the header, rows may give each column's type, its key or advice on filling it in."""
    below = rows[_LEGEND_ROWS:_SAMPLE] if len(rows) > 2 * _LEGEND_ROWS else rows[len(rows) // 2 :]

    def is_numeric(name: str) -> bool:
        cells = (row.cells.get(name, "").lstrip("-") for row in below)
        return len(below) > 1 and all(map(str.isdecimal, cells))

    def explains(row: Row) -> bool:
        filled = _filled(row)
        if len(filled) < 3 or any(map(str.isdecimal, filled)):
            return False
        if sum(map(is_type_name, filled)) * 2 > len(filled):
            return True
        # A joker may have words for its numbers too, but they do not read like headings.
        telling = [each for each in filled if is_usual_heading(each) or each[0] in "(#"]
        if len(telling) < 2 or "title" in table.fields:
            return False
        numeric = list(filter(is_numeric, table.columns))
        worded = {cell for name in numeric if _WORDED.search(cell := row.cells.get(name, ""))}
        return len(worded) == len(numeric) > 1

    legend = list(takewhile(explains, rows[:_LEGEND_ROWS]))
    if legend:
        numbers = some_of([str(row.place.row) for row in legend])
        problems.note(f"{table.place}: left out, as notes on the columns: row {numbers}.")
    return list(rows[len(legend) :])


def without_sections(
    rows: Sequence[Row], roles: Roles, table: Table, problems: Problems
) -> list[Row]:
    """Rows are left out only of a guessed table. In any other, one word may be a card."""
    # JSON and YAML have no rows of that kind.
    is_rows = bool(table.header_row or not table.headings)
    place, is_guessed = table.place, is_rows and bool(roles.guessed & {"title", "text"})
    marked = {id(row): row for row in (_no_cards(rows, roles) if is_guessed else ())}
    if marked:
        problems.note(f"{place}: left out as headings or remarks: {_listed([*marked.values()])}.")
    kept = [row for row in rows if id(row) not in marked]
    headers = {id(row): row for row in kept if is_guessed and _is_header(row, roles)}
    if headers:
        problems.warn(
            f"left out, as a further header: row "
            f"{some_of([str(row.place.row) for row in headers.values()])}. If it starts another "
            "table, give that its own file or sheet, or its cards get the first one's labels.",
            place,
            kind="unread-part",
        )
        kept = [row for row in kept if id(row) not in headers]
    if is_guessed:
        kept = _without_blanks(kept, roles, place, problems)
    if doubtful := _doubtful(kept, roles):
        problems.note(
            f"{place}: printed as cards, though they may be headings: {_listed(doubtful)}. "
            "Delete any row that is not a card."
        )
    return kept


def _without_blanks(rows: list[Row], roles: Roles, place: Place, problems: Problems) -> list[Row]:
    """Spare rows come ready numbered, or with a box to tick. A flash card needs its front."""
    printed = [role for role in ROLES if role not in ("count", "id", "colour")]

    def has(row: Row, *wanted: str) -> bool:
        cells = (row.cells.get(name, "") for role in wanted for name in roles.of(role))
        return any(cell and cell != "FALSE" for cell in cells)

    def is_spare(row: Row) -> bool:
        is_bare = all(cell.isdecimal() or cell == "FALSE" for cell in _filled(row))
        return is_bare and not has(row, *printed, "count")

    kept = [row for row in rows if not is_spare(row)] or rows
    if spare := len(rows) - len(kept):
        problems.note(f"{place}: left out, with nothing to print: {spare:,} of the rows.")
    front = [role for role in printed if not role.startswith("back")]
    if bare := [str(row.place.row) for row in kept if has(row, "back") and not has(row, *front)]:
        problems.warn(
            f"there is a back and no front in row {some_of(bare)}. If the columns are two piles "
            "of cards, put each in a file of its own.",
            place,
            kind="blank-card",
        )
    return kept


def _no_cards(rows: Sequence[Row], roles: Roles) -> list[Row]:
    """Remarks, the rows that a # has switched off among them, and the headings of sections."""
    # "#blessed" may be a name, unless the header itself is written as a remark.
    is_habit = any(_SWITCHED_OFF.match(each) for each in [*roles.headings.values()][:1] if each[1:])
    mark = _SWITCHED_OFF if is_habit else _PLAINLY_OFF
    off = [row for row in rows if mark.match(next(iter(row.cells.values()), ""))]
    found = {*map(id, filter(_is_marked, rows)), *map(id, off if len(off) < len(rows) else ())}
    rest = [row for row in rows if id(row) not in found]
    headings = _doubtful(rest, roles)
    # An unfinished card may be anywhere, but sections start at the top and hold several cards.
    if len(headings) > 1 and headings[0] is rest[0] and len(headings) * 4 <= len(rest):
        found |= {*map(id, headings)}
    return [row for row in rows if id(row) in found]


def _is_marked(row: Row) -> bool:
    """Under `text`, "#blessed all day" is a card's words."""
    cell = _lone_cell(row)
    return bool(_MARKED.match(cell) or (_REMARK.match(cell) and not row.cells.get("text")))


def _is_header(row: Row, roles: Roles) -> bool:
    same = [
        cell
        for name, cell in row.cells.items()
        if cell and cell.casefold() == roles.heading(name).casefold()
    ]
    words, filled = sum(not cell.isdecimal() for cell in same), _filled(row)
    usual = sum(each.isalpha() and is_usual_heading(each) for each in filled) if words else 0
    return words >= max(2, len(filled) * 0.4) or usual >= max(3, len(filled) * 0.6)


def _filled(row: Row) -> list[str]:
    return list(filter(None, row.cells.values()))


def _lone_cell(row: Row) -> str:
    cells = _filled(row)
    return cells[0] if len(cells) == 1 else ""


def _doubtful(rows: Sequence[Row], roles: Roles) -> list[Row]:
    lone = sum(map(bool, map(_lone_cell, rows)))
    if not 0 < lone * 2 < len(rows):
        return []
    # In a table of two columns, a card may well have only its title.
    least = 2 if roles.columns.get("back") else 3
    return [
        row
        for row, below in pairwise(rows)
        if 0 < len(cell := _lone_cell(row)) <= _LONGEST and not row.cells.get("image")
        if not _lone_cell(below)
        if len(_filled(below)) >= least
        or _MARKED.match(cell)
        or (cell.isupper() and not _filled(below)[0].isupper())
    ]


def _listed(rows: Sequence[Row]) -> str:
    return some_of([f'row {row.place.row} ("{_filled(row)[0][:_LONGEST]}")' for row in rows])
