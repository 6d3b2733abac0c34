"""The Cards screen: a set's rows and problems, and every change to them."""

import csv
import io
from collections.abc import Sequence

from pnp.base import limits
from pnp.base.errors import PnpError, Problem
from pnp.base.files import place_of
from pnp.deck.cards import COLUMNS
from pnp.deck.headers import column_name
from pnp.deck.locales import locale_files, locale_folders
from pnp.deck.picture_folders import FRAMING_COLUMNS
from pnp.studio.desk import Desk, Snapshot
from pnp.studio.editing import SetEditor, editing_rows
from pnp.studio.history import Conflict
from pnp.studio.rows import Line, Listing, Sought, listing_of
from pnp.studio.verbs import Answer, verb
from pnp.studio.wording import shown

_MINOR = ("note", "link", "focus", "fit", *FRAMING_COLUMNS)


def sets_of(snapshot: Snapshot) -> list[Answer]:
    deck = snapshot.deck
    return [
        {"name": each.name, "title": deck.set_title(each.name), "cards": len(each.cards)}
        for each in deck.sets
    ]


def set_to_show(snapshot: Snapshot, name: str) -> str:
    names = [each.name for each in snapshot.deck.sets]
    if not names:
        raise PnpError("This deck has no sets of cards.", kind="no-cards")
    return name if name in names else names[0]


def row_of(snapshot: Snapshot, listing: Listing, line: Line) -> Answer:
    card = line.card
    words = (text for name, text in line.cells.items() if listing.role_of(name) != "id")
    return {
        "ref": line.ref,
        "number": line.number,
        "cells": line.cells,
        "id": card and card.id,
        "version": card and snapshot.proofs().version(card),
        "copies": card.count if card else 0,
        "label": (snapshot.deck.name_of(card) if card else next(filter(None, words), ""))[:80],
        "fixed": line.inherited and listing.is_folder,
    }


def _column(listing: Listing, name: str) -> Answer:
    role = listing.role_of(name)
    return {
        "name": name,
        "heading": listing.roles.heading(name),
        "role": role,
        "minor": role == "id" or name in _MINOR,
        "written": name in listing.written and not listing.is_folder and name != "id",
    }


@verb
def cards(desk: Desk, set: str) -> Answer:
    snapshot = desk.now()
    listing = listing_of(snapshot, set_to_show(snapshot, set))
    return {
        "sets": sets_of(snapshot),
        "locked": desk.bundled,
        "set": {
            "name": listing.card_set.name,
            "size": tuple(listing.card_set.size),
            "shape": listing.card_set.shape,
            "file": listing.table and listing.table.name,
            "editable": listing.editable and not desk.bundled,
            "folder": listing.is_folder,
            "inherits": listing.inherits,
            "columns": [_column(listing, name) for name in listing.columns],
            "rows": [row_of(snapshot, listing, line) for line in listing.lines],
        },
    }


def _at_cell(problem: Problem, listing: Listing) -> Answer:
    """A fault in a count or an id names no column, though its kind does."""
    role = next((each for each in ("count", "id") if problem.kind.endswith(f"-{each}")), None)
    return {**shown(problem), "column": problem.column or (role and listing.column_for(role))}


@verb
def problems(desk: Desk, set: str, first: str) -> Answer:
    """All that are known so far. The row `first` is looked at before the others."""
    snapshot = desk.now()
    listing, proofs = listing_of(snapshot, set), snapshot.proofs()
    lines = sorted(listing.lines, key=lambda line: line.ref != first)
    findings, finished = proofs.findings(line.card for line in lines if line.card)
    file = listing.table and place_of(listing.table).file
    by_number = {line.number: line for line in lines}
    by_row: dict[str, list[Answer]] = {}
    loose = dict[Problem, None]()
    for each in (*snapshot.problems.errors, *snapshot.problems.warnings, *proofs.shared_problems):
        if each.file == file and each.row in by_number:
            by_row.setdefault(by_number[each.row].ref, []).append(_at_cell(each, listing))
        elif each.kind != "no-cards":
            loose[each] = None
    for line in lines:
        finding = findings.get(line.card.id) if line.card else None
        for each in finding.problems if finding else ():
            if each.file and each.file.endswith(".toml") and not each.row:
                loose[each] = None
            else:
                by_row.setdefault(line.ref, []).append(_at_cell(each, listing))
    return {"rows": by_row, "deck": [shown(each) for each in loose][:50], "finished": finished}


def _pinned(editor: SetEditor, line: Line) -> dict[str, str]:
    """Rewording a card that has no id would part it from its translations."""
    named = editor.listing.column_for("id")
    if line.inherited or not line.card or line.cells.get(named):
        return {}
    return {named: line.card.id} if locale_files(locale_folders(editor.desk.source)) else {}


@verb
def edit_cell(desk: Desk, set: str, row: Sought, column: str, text: str, was: str) -> Answer:
    with desk.lock:
        with editing_rows(desk, set, f"{set} {row.number or row.ref} {column}") as editor:
            line = editor.listing.find(row, column)
            if (theirs := line.cells.get(column, "")) not in (was, text):
                raise Conflict(theirs)
            number = editor.put(line, {**_pinned(editor, line), column: text})
        lines = listing_of(desk.now(), set).lines
        return {"ref": next((each.ref for each in lines if each.number == number), line.ref)}


def _main_column(listing: Listing, *roles: str) -> str:
    wanted = [listing.column_for(role) for role in roles]
    others = [name for name in listing.columns if listing.role_of(name) in ("", "details", "back")]
    return next((name for name in wanted if name in listing.columns), (*others, wanted[0])[0])


@verb
def add_row(desk: Desk, set: str, text: str) -> Answer:
    with editing_rows(desk, set) as editor:
        return {"number": editor.add({_main_column(editor.listing, "title", "text"): text})}


@verb
def copy_row(desk: Desk, set: str, row: Sought) -> Answer:
    with editing_rows(desk, set) as editor:
        return {"number": editor.copy(editor.listing.find(row), {})}


@verb
def delete_row(desk: Desk, set: str, row: Sought) -> None:
    with editing_rows(desk, set) as editor:
        editor.delete(editor.listing.find(row))


def pasted_rows(text: str) -> list[list[str]]:
    """A spreadsheet copies cells with tabs between them, and quotes those with a line break."""
    text = text.replace("\r\n", "\n").strip("\n")
    plain = [line.split("\t") for line in text.split("\n")]
    if len(plain) > limits.CARDS_IN_BUILD:
        raise PnpError(f"The limit is {limits.CARDS_IN_BUILD:,} rows.", kind="over-limit")
    try:
        quoted = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        quoted = plain
    # Quotes round a whole cell on one line are someone's own, as in "Hello".
    return [
        [cell.strip() for cell in row] for row in (plain if len(quoted) == len(plain) else quoted)
    ]


def _headed_by(first: Sequence[str], editor: SetEditor) -> list[str] | None:
    """The columns that a pasted row names, if it is a header."""
    listing = editor.listing
    known = {**{name: listing.column_for(role) for name, role in COLUMNS.items()}}
    known |= {column_name(listing.roles.heading(name)): name for name in listing.columns}
    known |= {"name": known.get("name", listing.column_for("title"))}
    if not any(column_name(cell) in known for cell in first) or not all(first):
        return None
    names = [known.get(column_name(cell), column_name(cell)) for cell in first]
    if len({*names}) < len(names):
        return None
    for name, cell in zip(names, first, strict=True):
        editor.table.add_column(name, cell if column_name(cell) == name else name)
    return names


def _spread(cells: Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    """Cells past the last column get columns of their own, so that none is lost."""
    more = (f"column {at + 1}" for at in range(len(columns), len(cells)))
    return dict(zip((*columns, *more), cells, strict=False))


@verb
def paste_rows(desk: Desk, set: str, text: str) -> Answer:
    rows = [row for row in pasted_rows(text) if any(row)]
    with editing_rows(desk, set) as editor:
        listing = editor.listing
        if rows and (columns := _headed_by(rows[0], editor)):
            rows = rows[1:]
        elif all(len(row) == 1 for row in rows):
            columns = [_main_column(listing, "text", "title")]
        else:
            columns = [name for name in listing.columns if listing.role_of(name) != "id"]
        numbers = [editor.add(_spread(row, columns)) for row in rows]
    return {"number": numbers[0] if numbers else 0}


@verb
def paste_over(desk: Desk, set: str, text: str, rows: list[Sought], columns: list[str]) -> None:
    """As in a spreadsheet: over these rows from this column on, and then in new rows."""
    with editing_rows(desk, set) as editor:
        columns = columns[:1] + [n for n in columns[1:] if editor.listing.role_of(n) != "id"]
        for at, cells in enumerate(pasted_rows(text)):
            if at < len(rows):
                line = editor.listing.find(rows[at])
                if line.cells != rows[at].cells:
                    raise Conflict
                editor.put(line, {**_pinned(editor, line), **_spread(cells, columns)})
            elif any(cells):
                editor.add(_spread(cells, columns))


@verb
def add_column(desk: Desk, set: str, heading: str) -> None:
    with editing_rows(desk, set) as editor:
        if name := column_name(heading):
            editor.table.add_column(COLUMNS.get(name, name), " ".join(heading.split()))
