"""Changes to a whole set or deck, which are kept in the manifest."""

from pathlib import Path

import tomlkit

from pnp.base.errors import PnpError, Problems
from pnp.base.lengths import CARD_SIZES, parse_size
from pnp.deck.cards import slug
from pnp.deck.manifests import MANIFEST, read_manifest
from pnp.deck.roles import ROLES, role_named
from pnp.deck.starters import looks
from pnp.deck.tables import csv_bytes
from pnp.studio.desk import Desk
from pnp.studio.documents import append_table, editing_manifest, editing_set
from pnp.studio.history import Conflict
from pnp.studio.rows import listing_of
from pnp.studio.verbs import Answer, verb

_MANY_COLUMNS = ("subtitle", "details", "stats")


@verb
def give_role(desk: Desk, set: str, column: str, role: str) -> None:
    """With no role, the column stays off the card."""
    with desk.changing() as (snapshot, draft):
        listing = listing_of(snapshot, set)
        before = {
            each: [n for n in listing.roles.of(each) if n in listing.written] for each in ROLES
        }
        after = {each: [name for name in before[each] if name != column] for each in ROLES}
        if role:
            role = role_named(role)
            after[role] = [*after[role], column] if role in _MANY_COLUMNS else [column]
        # The rest of the guess is written down too, or this choice would set off a new one.
        stated = [r for r in ROLES if after[r] != before[r] or r in listing.roles.columns]
        stated += [each for each in _MANY_COLUMNS if listing.roles.guessed]
        with editing_set(desk, snapshot.deck, draft, set) as entry:
            if "columns" not in entry:
                entry["columns"] = tomlkit.inline_table()
            for each in dict.fromkeys(stated):
                headings = [listing.roles.heading(name) for name in after[each]]
                entry["columns"][each] = headings[0] if len(headings) == 1 else headings


@verb
def inherit(desk: Desk, set: str, keep: bool) -> None:
    with (
        desk.changing() as (snapshot, draft),
        editing_set(desk, snapshot.deck, draft, set) as entry,
    ):
        if "cards" not in entry:
            path = draft.free(desk.folder / f"{slug(set) or 'cards'}.csv")
            columns = dict.fromkeys(["id", *listing_of(snapshot, set).columns])
            draft.write(path, csv_bytes([list(columns)]))
            entry["cards"] = path.name
        entry["mode"] = "add" if keep else "replace"


@verb
def copy_table(desk: Desk, set: str) -> None:
    """Use a CSV copy of a table that the studio does not write, and leave that as it is."""
    with desk.changing() as (snapshot, draft):
        listing = listing_of(snapshot, set)
        if listing.table is None or listing.is_folder or not listing.written:
            raise PnpError("There is no table here that can be copied.", kind="followed-file")
        inside = listing.table.is_relative_to(desk.folder) and ".." not in listing.table.parts
        folder = listing.table.parent if inside else desk.folder
        path = draft.free(
            folder / f"{listing.card_set.sheet or listing.table.stem}.csv".replace("/", "-")
        )
        rows = [[row.cells.get(name, "") for name in listing.written] for row in listing.rows]
        draft.write(path, csv_bytes([list(map(listing.roles.heading, listing.written)), *rows]))
        with editing_set(desk, snapshot.deck, draft, set) as entry:
            entry["cards"] = path.relative_to(desk.folder).as_posix()
            entry.pop("sheet", None)


@verb
def add_set(desk: Desk, name: str, photos: bool) -> Answer:
    """In a game that deals faces, a set of photos joins those that it deals from."""
    name = " ".join(name.split())
    with desk.changing() as (snapshot, draft):
        deck = snapshot.deck
        if not slug(name) or slug(name) in (slug(each.name) for each in deck.sets):
            raise PnpError(
                f'A new set cannot be called "{name}". Choose another name.', kind="repeated-name"
            )
        path: Path = draft.free(desk.folder / f"{slug(name)}.csv")
        columns = ["id", "title", "image"] if photos else ["id", "title", "text", "image"]
        draft.write(path, csv_bytes([[*columns, "count"]]))
        with editing_manifest(desk, deck, draft) as manifest:
            append_table(manifest, "sets", {"name": name, "cards": path.name})
            if photos and deck.face_sets:
                manifest["face_sets"] = [*deck.face_sets, name]
    return {"name": name}


@verb
def restyle(desk: Desk, set: str, look: str = "", size: str = "", turn: bool = False) -> None:
    with (
        desk.changing() as (snapshot, draft),
        editing_set(desk, snapshot.deck, draft, set) as entry,
    ):
        now = snapshot.set_named(set)
        if sample := looks().get(look):
            ready = read_manifest(sample / MANIFEST, Problems()).sets[0]
            entry.update(template=ready.template or look, back=ready.back or "basic-back")
            entry.update(size=ready.size or "poker", landscape=bool(ready.landscape))
            if (ready.shape or "rect") != now.shape:
                entry["shape"] = ready.shape or "rect"
        elif look:
            entry.update(template="basic", back="basic-back")
            if now.shape != "rect":
                entry.update(shape="rect", size="poker")
        if size:
            parse_size(size, CARD_SIZES)
            entry["size"] = size
        if turn:
            entry["landscape"] = now.size.width <= now.size.height


@verb
def retitle(desk: Desk, text: str, was: str) -> None:
    with desk.changing("title") as (snapshot, draft):
        if (theirs := snapshot.deck.title) not in (was, text) and was:
            raise Conflict(theirs)
        with editing_manifest(desk, snapshot.deck, draft) as manifest:
            manifest["title"] = text or theirs
