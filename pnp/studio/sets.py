"""Changes to a whole set or deck, which are kept in the manifest."""

from collections.abc import Mapping

import tomlkit

from pnp.base.errors import PnpError
from pnp.deck.cards import slug
from pnp.deck.roles import ROLES, role_named
from pnp.deck.tables import csv_bytes
from pnp.studio.desk import Desk, Snapshot
from pnp.studio.documents import append_table, editing_manifest, editing_set
from pnp.studio.history import Conflict, Draft
from pnp.studio.rows import Listing, listing_of
from pnp.studio.verbs import Answer, verb

MANY_COLUMNS = ("subtitle", "details", "stats")
"""The roles that several columns may have."""


def write_roles(
    desk: Desk, snapshot: Snapshot, draft: Draft, listing: Listing, chosen: Mapping[str, str]
) -> None:
    """`chosen` gives roles by column. With no role, a column stays off the card."""
    before = {role: [n for n in listing.roles.of(role) if n in listing.written] for role in ROLES}
    after = {role: [name for name in before[role] if name not in chosen] for role in ROLES}
    for column, role in chosen.items():
        if role:
            after[role] = [*after[role], column] if role in MANY_COLUMNS else [column]
    # The rest of the guess is written down too, or this choice would set off a new one.
    kept = (*listing.roles.columns, *(MANY_COLUMNS if listing.roles.guessed else ()))
    with editing_set(desk, snapshot.deck, draft, listing.card_set.name) as entry:
        if "columns" not in entry:
            entry["columns"] = tomlkit.inline_table()
        for role in (each for each in ROLES if after[each] != before[each] or each in kept):
            headings = [listing.roles.heading(name) for name in after[role]]
            entry["columns"][role] = headings[0] if len(headings) == 1 else headings


@verb
def give_role(desk: Desk, set: str, column: str, role: str) -> None:
    with desk.changing() as (snapshot, draft):
        chosen = {column: role and role_named(role)}
        write_roles(desk, snapshot, draft, listing_of(snapshot, set), chosen)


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
        path = draft.free(desk.folder / f"{slug(name)}.csv")
        columns = ["id", "title", "image"] if photos else ["id", "title", "text", "image"]
        draft.write(path, csv_bytes([[*columns, "count"]]))
        with editing_manifest(desk, deck, draft) as manifest:
            append_table(manifest, "sets", {"name": name, "cards": path.name})
            if photos and deck.face_sets:
                manifest["face_sets"] = [*deck.face_sets, name]
    return {"name": name}


@verb
def delete_set(desk: Desk, set: str) -> None:
    """Its files stay where they are."""
    with desk.changing() as (snapshot, draft):
        deck = snapshot.deck
        if len(deck.sets) < 2 or deck.face_sets == (snapshot.set_named(set).name,):
            raise PnpError("A deck needs this set. Add another first.", kind="no-cards")
        with editing_manifest(desk, deck, draft) as manifest:
            names = [each.get("name") for each in manifest.get("sets", ())]
            if set in names:
                del manifest["sets"][names.index(set)]
            if snapshot.parent and any(each.name == set for each in snapshot.parent.sets):
                append_table(manifest, "sets", {"name": set, "mode": "drop"})
            if set in deck.face_sets:
                manifest["face_sets"] = [each for each in deck.face_sets if each != set]
            for edition in manifest.get("editions", {}).values():
                edition.pop(set, None)


@verb
def retitle(desk: Desk, text: str, was: str) -> None:
    with desk.changing("title") as (snapshot, draft):
        if (theirs := snapshot.deck.title) not in (was, text) and was:
            raise Conflict(theirs)
        with editing_manifest(desk, snapshot.deck, draft) as manifest:
            manifest["title"] = text or theirs


@verb
def retitle_set(desk: Desk, set: str, text: str, was: str) -> None:
    """Its name stays, since the ids of its photos come from that."""
    with desk.changing(f"{set} title") as (snapshot, draft):
        theirs = snapshot.deck.set_title(snapshot.set_named(set).name)
        if was and theirs.casefold() not in (was.casefold(), text.casefold()):
            raise Conflict(theirs)
        with editing_set(desk, snapshot.deck, draft, set) as entry:
            entry["title"] = text or theirs
