"""A set as rows to be edited: its own table's, then the cards that it inherits."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import cast

from msgspec import Struct

from pnp.base import limits
from pnp.base.cache import digest
from pnp.base.errors import PnpError, Problems
from pnp.deck.cards import COLUMNS, NOT_ID
from pnp.deck.casting import headings_in, is_bundled
from pnp.deck.decoding import Reading
from pnp.deck.model import Card, CardSet
from pnp.deck.own_templates import own_headings
from pnp.deck.picture_folders import FRAMING, picture_rows
from pnp.deck.roles import NO_ROLES, ROLES, Roles
from pnp.deck.tables import Row, Table, read_table
from pnp.studio.csv_tables import CsvTable, opened
from pnp.studio.desk import Snapshot
from pnp.studio.history import Conflict, contents_of, within


class Sought(Struct, frozen=True):
    """A row as a page last saw it."""

    ref: str = ""
    number: int = 0
    cells: dict[str, str] = {}


@dataclass(slots=True)
class Line:
    ref: str
    """Its id, or else a digest of its cells."""
    number: int
    """Its row in the set's own table, or 0 if it has none."""
    cells: dict[str, str]
    card: Card | None = None
    """None for a row that prints nothing."""
    inherited: bool = False


@dataclass(slots=True)
class Listing:
    card_set: CardSet
    roles: Roles
    inherits: bool | None
    """None for a set that has nothing to inherit."""
    table: Path | None = None
    read: Table | None = None
    rows: Sequence[Row] = ()
    lines: list[Line] = field(default_factory=list)
    editable: bool = True

    @property
    def is_folder(self) -> bool:
        return bool(self.card_set.source and self.card_set.source.is_dir())

    @property
    def written(self) -> Sequence[str]:
        """The columns of its own table."""
        return self.read.columns if self.read else ()

    @property
    def columns(self) -> list[str]:
        names = dict.fromkeys(self.written)
        for line in self.lines:
            names |= dict.fromkeys(line.cells) if line.inherited else {}
        if self.is_folder:
            names = {"title": None, "image": None, **names}
        names.setdefault(self.column_for("count"))
        return sorted(names, key=lambda name: self.role_of(name) == "id")

    def role_of(self, column: str) -> str:
        return next((role for role in ROLES if column in self.roles.of(role)), "")

    def column_for(self, role: str) -> str:
        return next(iter(self.roles.of(role)), role)

    def main_column(self, *roles: str) -> str:
        """The column of the first of these roles that has one, or else any that holds words."""
        wanted, columns = [self.column_for(role) for role in roles], self.columns
        others = [name for name in columns if self.role_of(name) in ("", "details", "back")]
        return next((name for name in wanted if name in columns), (*others, wanted[0])[0])

    def find(self, sought: Sought, column: str = "") -> Line:
        """The row that a page means, wherever it has moved. `column` may have changed since."""
        for line in self.lines:
            if line.ref == sought.ref:
                return line
        for line in self.lines if column else ():
            if line.number == sought.number > 0 and self._alike(line.cells, sought.cells, column):
                return line
        raise Conflict

    def _alike(self, one: Mapping[str, str], other: Mapping[str, str], but: str) -> bool:
        named = self.column_for("id")
        if one.get(named) and other.get(named) and but != named:
            return False
        names = {*one, *other} - {but, named, self.column_for("count")}
        pairs = [(one.get(name, ""), other.get(name, "")) for name in names]
        return sum(a == b != "" for a, b in pairs) >= sum(a != b for a, b in pairs)

    def opened(self, data: bytes | None, language: str) -> CsvTable | None:
        return opened(data or b"", self.read, self.rows, language) if self.read else None


def _own_lines(listing: Listing, rows: Iterable[Row], cards: Sequence[Card]) -> list[Line]:
    by_id = {card.id: card for card in cards}
    by_place = {(card.place.file, card.place.row): card for card in cards}
    lines, seen = [], set()
    for row in rows:
        written = row.cells.get(listing.column_for("id"), "")
        ref = written or "~" + digest(repr([each for each in row.cells.items() if each[1]]))[:16]
        while ref in seen:
            ref += "+"
        seen.add(ref)
        card = by_place.get((row.place.file, row.place.row)) or by_id.get(written)
        lines.append(Line(ref, row.place.row or 0, row.cells, card))
    return lines


def _read_table(
    path: Path, listing: Listing, reading: Reading, folders: Sequence[Path]
) -> tuple[Table, list[Row]]:
    """Every row as it is written, under the names that the cards have for their fields."""
    card_set = listing.card_set
    guessing = not listing.is_folder and (is_bundled(card_set.template) or bool(card_set.columns))
    named = headings_in(card_set.columns) | own_headings(card_set.template, folders)
    table = read_table(path, COLUMNS, reading, card_set.sheet, guessing=guessing, named=named)
    rows = list(islice(table.rows, limits.CARDS_IN_BUILD))
    if NOT_ID in listing.roles.headings:
        table = replace(table, fields=[NOT_ID if each == "id" else each for each in table.fields])
        for row in rows:
            row.cells[NOT_ID] = row.cells.pop("id", "")
    return table, rows


def _read_own(listing: Listing, snapshot: Snapshot) -> list[Row]:
    card_set, reading = listing.card_set, Reading(Problems(), snapshot.deck.language)
    if card_set.source is None:
        return []
    listing.table = card_set.source / FRAMING if listing.is_folder else card_set.source
    listing.editable = within(listing.table, snapshot.deck.folders[0])
    # What is wrong with a table that cannot be read is among the deck's problems.
    with suppress(PnpError):
        if not listing.is_folder or listing.table.exists():
            listing.read, listing.rows = _read_table(
                listing.table, listing, reading, snapshot.deck.folders
            )
            if listing.opened(contents_of(listing.table), reading.language) is None:
                listing.editable = False
        if listing.is_folder:
            return list(picture_rows(card_set.source, reading, card_set.name))
        return list(listing.rows)
    listing.editable = False
    return []


def _listed(snapshot: Snapshot, card_set: CardSet) -> Listing:
    above = snapshot.parent.cards_of(card_set.name) if snapshot.parent else ()
    inherits = card_set.source is None or card_set.mode == "add"
    cards = sorted(card_set.cards, key=lambda card: not snapshot.is_own(card))
    roles = cards[0].roles if cards else NO_ROLES
    listing = Listing(card_set, roles, inherits if above else None)
    own = {line.ref: line for line in _own_lines(listing, _read_own(listing, snapshot), cards)}
    inherited = []
    for card in above if inherits else ():
        change = own.pop(card.id, None)
        if change or card.id in snapshot.cards:
            copies = {listing.column_for("count"): "" if card.count == 1 else str(card.count)}
            changed = {name: text for name, text in change.cells.items() if text} if change else {}
            cells = {**card.fields, **copies, **changed}
            number = change.number if change else 0
            inherited.append(Line(card.id, number, cells, snapshot.cards.get(card.id), True))
    listing.lines = [*own.values(), *inherited]
    return listing


def listing_of(snapshot: Snapshot, name: str) -> Listing:
    if ("rows", name) not in snapshot.worked_out:
        snapshot.worked_out["rows", name] = _listed(snapshot, snapshot.set_named(name))
    return cast(Listing, snapshot.worked_out["rows", name])
