"""The Cards screen: a set's rows and problems, and every change to them."""

from pnp.base.errors import PnpError, Problem
from pnp.base.files import place_of
from pnp.deck.cards import COLUMNS
from pnp.deck.headers import column_name
from pnp.deck.picture_folders import FRAMING_COLUMNS
from pnp.deck.table_files import SUFFIXES
from pnp.studio.desk import Desk, Snapshot
from pnp.studio.editing import editing_rows
from pnp.studio.history import Conflict
from pnp.studio.looks import look_names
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
        "own": name in listing.written or (listing.is_folder and name == "title"),
        "fixed": listing.is_folder and name == "image",
        "written": name in listing.written and not listing.is_folder and name != "id",
    }


@verb
def cards(desk: Desk, set: str) -> Answer:
    snapshot = desk.now()
    listing = listing_of(snapshot, set_to_show(snapshot, set))
    return {
        "sets": sets_of(snapshot),
        "locked": desk.bundled,
        "tables": SUFFIXES,
        "looks": look_names(),
        "set": {
            "name": listing.card_set.name,
            "size": tuple(listing.card_set.size),
            "shape": listing.card_set.shape,
            "file": listing.table and listing.table.name,
            "editable": listing.editable and not desk.bundled,
            "template": listing.card_set.template,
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


@verb
def edit_cell(desk: Desk, set: str, row: Sought, column: str, text: str, was: str) -> Answer:
    with desk.lock:
        with editing_rows(desk, set, f"{set} {row.number or row.ref} {column}") as editor:
            line = editor.listing.find(row, column)
            if (theirs := line.cells.get(column, "")) not in (was, text):
                raise Conflict(theirs)
            number = editor.put(line, {column: text})
        lines = listing_of(desk.now(), set).lines
        return {"ref": next((each.ref for each in lines if each.number == number), line.ref)}


@verb
def add_row(desk: Desk, set: str, text: str) -> Answer:
    with editing_rows(desk, set) as editor:
        return {"number": editor.add({editor.listing.main_column("title", "text"): text})}


@verb
def copy_row(desk: Desk, set: str, row: Sought) -> Answer:
    with editing_rows(desk, set) as editor:
        return {"number": editor.copy(editor.listing.find(row), {})}


@verb
def delete_row(desk: Desk, set: str, row: Sought) -> None:
    with editing_rows(desk, set) as editor:
        editor.delete(editor.listing.find(row))


@verb
def add_column(desk: Desk, set: str, heading: str) -> None:
    with editing_rows(desk, set) as editor:
        if name := column_name(heading):
            editor.table.add_column(COLUMNS.get(name, name), " ".join(heading.split()))
