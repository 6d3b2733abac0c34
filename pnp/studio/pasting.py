"""Many rows at once: cells pasted from a spreadsheet, or a whole table dropped on a set."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pnp.base import limits
from pnp.base.errors import Place, PnpError
from pnp.base.pictures import HEAD_BYTES, picture_kind
from pnp.deck.cards import COLUMNS
from pnp.deck.headers import column_name
from pnp.deck.headings import is_usual_heading
from pnp.deck.table_files import SUFFIXES
from pnp.deck.tables import csv_bytes
from pnp.studio.desk import Desk, Snapshot
from pnp.studio.editing import SetEditor, editing_rows
from pnp.studio.history import Conflict
from pnp.studio.rows import Listing, Sought, listing_of
from pnp.studio.sets import MANY_COLUMNS, write_roles
from pnp.studio.uploads import split_name
from pnp.studio.verbs import Answer, BadRequest, verb


def pasted_rows(text: str) -> list[list[str]]:
    """A spreadsheet copies cells with tabs between them, and quotes those with a line break."""
    text = text.replace("\r\n", "\n").strip("\n")
    if text.count("\n") > limits.CARDS_IN_BUILD:
        raise PnpError(f"The limit is {limits.CARDS_IN_BUILD:,} rows.", kind="over-limit")
    plain = [line.split("\t") for line in text.split("\n")]
    try:
        quoted = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        quoted = plain
    # Quotes round a whole cell on one line are someone's own, as in "Hello".
    rows = plain if len(quoted) == len(plain) else quoted
    return [[cell.strip() for cell in row] for row in rows]


@contextmanager
def trial_table(file: str, data: bytes) -> Iterator[Snapshot]:
    """An uploaded table as a deck of its own, away from the user's folders."""
    stem, suffix = split_name(file)
    if suffix.lower() not in SUFFIXES:
        raise BadRequest(f"{file} is not a table")
    if picture_kind(data[:HEAD_BYTES]):
        message = "this is a picture, though it is named like a table. Rename it."
        raise PnpError(message, Place(file), kind="bad-table")
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, stem + suffix)).write_bytes(data)
        snapshot = Desk(path).now()
        if not listing_of(snapshot, "cards").rows:
            snapshot.problems.raise_errors()
        yield snapshot


def _take_rows(editor: SetEditor, given: Listing) -> Answer:
    """Each column goes to the set's own of that name, or else to its own for that role."""
    own, columns, roles = editor.listing, dict[str, str](), dict[str, str]()
    for name in given.written:
        role = given.role_of(name)
        like = own.column_for(role) if role and role not in MANY_COLUMNS else name
        usable = (like in own.columns or like in COLUMNS) and like not in (
            *given.written,
            *columns.values(),
        )
        columns[name] = like if usable and name not in own.columns else name
        if columns[name] not in own.columns and own.role_of(columns[name]) != role:
            roles[name] = role if like == name or like not in own.columns else "details"
        editor.table.add_column(
            columns[name], given.roles.heading(name) if columns[name] == name else ""
        )
    named, numbers = own.column_for("id"), []
    for row in given.rows:
        cells = {columns[name]: text for name, text in row.cells.items() if name in columns}
        taken = cells.get(named) in editor.snapshot.cards
        numbers.append(editor.add(cells | {named: ""} if taken else cells))
    if roles := {name: role for name, role in roles.items() if role not in ("", "id")}:
        write_roles(editor.desk, editor.snapshot, editor.draft, own, roles)
    return {"number": numbers[0] if numbers else 0}


@verb
def add_table(desk: Desk, set: str, file: str, data: bytes) -> Answer:
    with trial_table(file, data) as trial, editing_rows(desk, set) as editor:
        trial.problems.raise_errors()
        return _take_rows(editor, listing_of(trial, "cards"))


def _is_header(cells: Sequence[str], listing: Listing) -> bool:
    known = {column_name(listing.roles.heading(name)) for name in listing.columns}
    named = [column_name(cell) in known or is_usual_heading(cell) for cell in cells]
    if len(cells) == 1:
        return column_name(cells[0]) in known
    return all(cells) and 2 * sum(named) > len(cells)


def _spread(cells: Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    """Cells past the last column get columns of their own, so that none is lost."""
    more = (f"column {at + 1}" for at in range(len(columns), len(cells)))
    return dict(zip((*columns, *more), cells, strict=False))


@verb
def paste_rows(desk: Desk, set: str, text: str) -> Answer:
    rows = [row for row in pasted_rows(text) if any(row)]
    if len(rows) > 1 and _is_header(rows[0], listing_of(desk.now(), set)):
        return add_table(desk, set, "pasted.csv", csv_bytes(rows))
    with editing_rows(desk, set) as editor:
        listing = editor.listing
        columns = [name for name in listing.columns if listing.role_of(name) != "id"]
        if all(len(row) == 1 for row in rows):
            columns = [listing.main_column("text", "title")]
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
                if any(line.cells.get(n, "") != rows[at].cells.get(n, "") for n in columns):
                    raise Conflict
                editor.put(line, _spread(cells, columns))
            elif any(cells):
                editor.add(_spread(cells, columns))
