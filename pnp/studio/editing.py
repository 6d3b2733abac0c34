"""Changing the rows of one set, whether they are its own, inherited, or a folder's pictures."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from pnp.base.errors import PnpError
from pnp.base.files import place_of
from pnp.deck.cards import slug
from pnp.deck.delimited import Delimited
from pnp.deck.locales import locale_files, locale_folders
from pnp.deck.picture_folders import framing_table
from pnp.deck.tables import csv_bytes
from pnp.studio.csv_tables import CsvTable
from pnp.studio.desk import Desk, Snapshot
from pnp.studio.documents import editing_set
from pnp.studio.history import Conflict, Draft
from pnp.studio.rows import Line, listing_of


def new_table(data: bytes) -> CsvTable:
    file = Delimited(data, ",")
    header = file.records[0]
    return CsvTable(file, header, {name: at for at, name in enumerate(header.cells)})


class SetEditor:
    def __init__(self, desk: Desk, snapshot: Snapshot, draft: Draft, name: str) -> None:
        self.desk, self.snapshot, self.draft = desk, snapshot, draft
        self.listing = listing_of(snapshot, name)
        self._path = self.listing.table

    @cached_property
    def table(self) -> CsvTable:
        """The set's own table, which is begun if there is none."""
        listing, name = self.listing, self.listing.card_set.name
        if self._path is None:
            self._path = self.draft.free(self.desk.folder / f"{slug(name) or 'cards'}.csv")
            with editing_set(self.desk, self.snapshot.deck, self.draft, name) as entry:
                entry.update(cards=self._path.name, mode="add")
            return new_table(csv_bytes([list(dict.fromkeys(["id", *listing.columns]))]))
        if not listing.editable:
            raise PnpError(
                "the studio follows this file and never rewrites it. Edit it in its own program, "
                "or edit a copy.",
                place_of(self._path),
                kind="followed-file",
            )
        if (data := self.draft.read(self._path)) is None and listing.is_folder:
            return new_table(framing_table([]))
        if table := listing.opened(data, self.snapshot.deck.language):
            return table
        raise Conflict

    @property
    def folder(self) -> Path:
        """What the names of its pictures are relative to."""
        return self._path.parent if self._path else self.desk.folder

    def put(self, line: Line, cells: Mapping[str, str]) -> int:
        """Gives the number of the row that now holds the cells."""
        if line.inherited and self.listing.is_folder:
            raise PnpError(
                "In a set of your own photos, the game's cards stay or go together.",
                kind="inherited-card",
            )
        if line.number:
            self.table.put(self.table.record(line.number), {**self._pinned(line), **cells})
            return line.number
        picture = {"image": line.cells["image"]} if self.listing.is_folder else {}
        return self.table.insert(0, {self.listing.column_for("id"): line.ref, **picture, **cells})

    def _pinned(self, line: Line) -> dict[str, str]:
        """Rewording a card that has no id would part it from its translations."""
        named = self.listing.column_for("id")
        if line.inherited or not line.card or line.cells.get(named):
            return {}
        return {named: line.card.id} if locale_files(locale_folders(self.desk.source)) else {}

    def add(self, cells: Mapping[str, str], after: int = 0) -> int:
        named = self.listing.column_for("id")
        if named in self.table.columns and not cells.get(named):
            # Not the next number, which a card that was printed and then deleted may have had.
            stem = slug(self.listing.card_set.name) or "card"
            cells = {**cells, named: f"{stem}-{secrets.token_hex(4)}"}
        return self.table.insert(after, cells)

    def copy(self, line: Line, cells: Mapping[str, str]) -> int:
        if self.listing.is_folder:
            # A picture that has any row is a card only through its rows.
            after = self.put(line, {})
        else:
            after = 0 if line.inherited else line.number
        return self.add({**line.cells, self.listing.column_for("id"): "", **cells}, after)

    def delete(self, line: Line) -> None:
        """An inherited card, or a photo's only card, is left out by a count of 0."""
        if line.inherited or (self.listing.is_folder and not self.shares_picture(line)):
            self.put(line, {self.listing.column_for("count"): "0"})
        else:
            self.table.file.records.remove(self.table.record(line.number))

    def shares_picture(self, line: Line) -> bool:
        others = (each for each in self.listing.lines if each is not line and not each.inherited)
        return any(each.cells.get("image") == line.cells.get("image") for each in others)

    def save(self) -> None:
        if "table" in vars(self) and self._path:
            self.draft.write(self._path, self.table.file.encoded())


@contextmanager
def editing_rows(desk: Desk, name: str, stroke: str = "") -> Iterator[SetEditor]:
    with desk.changing(stroke) as (snapshot, draft):
        editor = SetEditor(desk, snapshot, draft, name)
        yield editor
        editor.save()
