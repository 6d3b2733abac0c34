"""The Photos screen: adding pictures, sorting them into sets, and framing each in its card."""

import io
import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from PIL.Image import Image

from pnp.art.cropping import Framing, Window, parse_crop, parse_turn, parse_zoom, written_crop
from pnp.art.pictures import open_photo
from pnp.base.cache import digest
from pnp.base.errors import PnpError, Problems
from pnp.base.files import read_limited
from pnp.base.limits import UPLOAD_BYTES
from pnp.deck.model import Card
from pnp.deck.names import photo_name
from pnp.deck.picture_folders import FRAMING_COLUMNS
from pnp.deck.table_files import SPREADSHEETS
from pnp.games import check_deck
from pnp.library.face_crops import find_crops, own_photos
from pnp.render.finding import find_picture
from pnp.render.layers.picture import Picture
from pnp.render.notation import parse_focus
from pnp.render.renderer import Order
from pnp.studio.cards import row_of
from pnp.studio.desk import Desk, Snapshot
from pnp.studio.documents import editing_set
from pnp.studio.editing import SetEditor, editing_rows
from pnp.studio.history import Conflict, Draft, within
from pnp.studio.jobs import Progress
from pnp.studio.rows import Line, Listing, Sought, listing_of
from pnp.studio.session import Studio
from pnp.studio.stamps import stamps_of
from pnp.studio.uploads import store_picture
from pnp.studio.verbs import Answer, verb
from pnp.studio.wording import shown

_SHOWN_PIXELS = 1_200_000


def _own_photos(listing: Listing) -> list[Line]:
    return [
        line
        for line in listing.lines
        if line.card and not line.inherited and line.card.shown("image")
    ]


def _shows_pictures(snapshot: Snapshot, listing: Listing) -> bool:
    if listing.is_folder or listing.card_set.name in snapshot.deck.face_sets:
        return True
    return listing.inherits is None or listing.column_for("image") in listing.columns


@verb
def photos(desk: Desk) -> Answer:
    from pnp.art import face_finder

    snapshot = desk.now()
    check_deck(snapshot.deck, None, unfit := Problems())
    listings = [listing_of(snapshot, each.name) for each in snapshot.deck.sets]
    return {
        "locked": desk.bundled,
        "problems": [shown(each) for each in unfit.errors + unfit.warnings],
        "finder": face_finder.is_installed()
        and ("ready" if face_finder.saved_model() else "needs-model"),
        "sets": [
            {
                "name": each.card_set.name,
                "title": snapshot.deck.set_title(each.card_set.name),
                "size": tuple(each.card_set.size),
                "editable": each.editable and not desk.bundled,
                "inherits": each.inherits,
                "folder": each.is_folder,
                "names": each.card_set.names
                if each.card_set.name in snapshot.deck.face_sets
                else None,
                "title_column": each.column_for("title"),
                "rows": [
                    {**row_of(snapshot, each, line), "name": line.card and line.card.name}
                    for line in _own_photos(each)
                ],
            }
            for each in listings
            if _shows_pictures(snapshot, each)
        ],
    }


@verb
def photo_problems(desk: Desk) -> Answer:
    """Of the photos looked at so far, the ids of those that have any."""
    snapshot = desk.now()
    cards = [
        card for card in snapshot.cards.values() if snapshot.is_own(card) and card.shown("image")
    ]
    findings, finished = snapshot.proofs().findings(cards)
    return {"ids": [key for key, each in findings.items() if each.problems], "finished": finished}


def _picture_folder(editor: SetEditor) -> Path:
    if editor.listing.is_folder:
        return editor.folder
    return (
        editor.folder if within(editor.folder, editor.desk.folder) else editor.desk.folder
    ) / "pictures"


def _written(path: Path, editor: SetEditor) -> str:
    return Path(os.path.relpath(path, editor.folder)).as_posix()


@verb
def add_picture(desk: Desk, set: str, file: str, data: bytes) -> None:
    """A picture that the set's table names."""
    with editing_rows(desk, set) as editor:
        store_picture(editor.draft, _picture_folder(editor), file, data)


@verb
def set_picture(desk: Desk, set: str, ref: str, column: str, file: str, data: bytes) -> Answer:
    """Give a card another picture, which the last one's framing would cut."""
    with editing_rows(desk, set) as editor:
        line, listing = editor.listing.find(Sought(ref)), editor.listing
        path = store_picture(editor.draft, _picture_folder(editor), file, data)
        side = "back_" if listing.role_of(column) == "back_image" else ""
        unframed = dict.fromkeys((side + name for name in FRAMING_COLUMNS), "")
        cells = {column or listing.column_for("image"): _written(path, editor), **unframed}
        if not side and path.suffix.lower() != ".svg":
            # A drawn person would show through a photo with a clear ground, and fix its frame.
            cells |= {"head": ""} if line.cells.get("head") and line.cells.get("expression") else {}
        return {"number": editor.put(line, cells)}


def _add_card(editor: SetEditor, path: Path, cells: Mapping[str, str]) -> None:
    listing = editor.listing
    image = {listing.column_for("image"): _written(path, editor)}
    if not listing.is_folder:
        # The table must be there before it can be told whether it has ids.
        assert editor.table
        editor.add({**cells, **image})
    elif any(cells.values()) or path not in editor.draft.after:
        for line in listing.lines:
            if line.cells.get("image") == path.name and not line.inherited:
                editor.put(line, {})
        editor.add({**cells, **image})


@verb
def add_photo(desk: Desk, set: str, file: str, data: bytes) -> None:
    """A picture as a new card. One that the set has already is not added twice."""
    with editing_rows(desk, set) as editor:
        listing = editor.listing
        path = store_picture(editor.draft, _picture_folder(editor), file, data)
        column, written = listing.column_for("image"), _written(path, editor)
        same = [e for e in listing.lines if not e.inherited and e.cells.get(column) == written]
        if same and not any(each.card for each in same):
            editor.put(same[0], {listing.column_for("count"): ""})
        elif not same:
            name = "" if listing.is_folder else photo_name(path.name)
            _add_card(editor, path, {listing.column_for("title"): name})


def _path_of(snapshot: Snapshot, card: Card | None) -> Path:
    if card is None:
        raise Conflict
    return find_picture(card.shown("image"), (card.folder, *snapshot.deck.folders))


@lru_cache(maxsize=4)
def _decoded(path: Path, version: str) -> Image:
    return open_photo(path, most_pixels=_SHOWN_PIXELS)


def _small_photo(path: Path) -> tuple[Image, str]:
    version = digest(repr(stamps_of([path])))[:16]
    return _decoded(path, version), version


@verb
def move_photo(desk: Desk, set: str, row: Sought, to: str) -> None:
    with editing_rows(desk, set) as source:
        line = source.listing.find(row)
        if to == set:
            return
        target = SetEditor(desk, source.snapshot, source.draft, to)
        path = old = _path_of(source.snapshot, line.card)
        moves = source.listing.is_folder and not source.shares_picture(line)
        if target.listing.is_folder or source.listing.is_folder:
            data = read_limited(old, UPLOAD_BYTES, "picture")
            path = store_picture(source.draft, _picture_folder(target), old.name, data)
        roles = {
            source.listing.column_for(role): target.listing.column_for(role)
            for role in ("title", "text", "count")
        }
        left_behind = (source.listing.column_for("id"), source.listing.column_for("image"))
        cells = {roles.get(n, n): text for n, text in line.cells.items() if n not in left_behind}
        _add_card(target, path, cells)
        target.save()
        if moves:
            source.draft.remove(old)
        if line.number:
            source.table.file.records.remove(source.table.record(line.number))


@verb
def framing(desk: Desk, id: str) -> Answer:
    snapshot = desk.now()
    if (card := snapshot.cards.get(id)) is None:
        return {"problems": [], "framing": None}
    found = snapshot.proofs().findings([card])[0][id].problems
    return {"problems": [shown(each) for each in found], "framing": _frame_of(snapshot, card)}


def _frame_of(snapshot: Snapshot, card: Card) -> Answer | None:
    """Where the card's photo lies on it, and the part that shows. None for a drawing."""
    card_set = snapshot.set_named(card.set)
    with snapshot.proofs().renderer() as renderer:
        laid = [each for each in renderer.layout(Order(card)) if isinstance(each.layer, Picture)]
        template = renderer.template_of(card)
        scope = renderer.scope(template).with_card(card, card_set)
    try:
        box, layer = next(
            (e.box, e.layer)
            for e in laid
            if scope.fill(getattr(e.layer, "file", "")) == card.shown("image")
        )
        crop, zoom, turn = (scope.get(f"image_{name}") for name in ("crop", "zoom", "turn"))
        chosen = Framing(parse_crop(crop), parse_zoom(zoom), parse_turn(turn))
        focus = parse_focus(scope.fill(getattr(layer, "focus", "")))
        photo, version = _small_photo(_path_of(snapshot, card))
    except (PnpError, StopIteration):
        return None
    width, height = photo.size[:: -1 if round(chosen.turn / 90) % 2 else 1]
    shares = Window(box.size, "fill", focus, 300, chosen).crop(width, height).shares
    return {
        "box": tuple(box),
        "shape": width / height,
        "shares": shares,
        "turn": chosen.turn,
        "version": version,
    }


def whole_picture(desk: Desk, id: str, turn: float = 0) -> bytes:
    snapshot = desk.now()
    photo, _ = _small_photo(_path_of(snapshot, snapshot.cards.get(id)))
    file = io.BytesIO()
    photo.convert("RGB").rotate(-90 * round(turn / 90), expand=True).save(file, "JPEG", quality=85)
    return file.getvalue()


@verb
def frame_photo(
    desk: Desk,
    set: str,
    row: Sought,
    shares: tuple[float, float, float, float] | None = None,
    turn: float | None = None,
) -> None:
    """Sets the part that shows, or turns the photo and shows all that fits."""
    with editing_rows(desk, set) as editor:
        line = editor.listing.find(row, "image_crop")
        if any(line.cells.get(name, "") != row.cells.get(name, "") for name in FRAMING_COLUMNS):
            raise Conflict
        cells = {"image_crop": written_crop(shares) if shares else "", "image_zoom": ""}
        parse_crop(cells["image_crop"])
        if turn is not None:
            cells["image_turn"] = f"{turn % 360:g}" if turn % 360 else ""
        editor.put(line, cells)


@verb
def find_faces(studio: Studio, desk: Desk, download: bool = False) -> Answer:
    """Frames the photos that nobody has framed, with a card for each person in a group."""
    from pnp.art import face_finder

    def work(progress: Progress) -> Answer:
        model = face_finder.saved_model() or (face_finder.download_model() if download else None)
        if model is None:
            raise PnpError("The face finder's model is not on this computer.", kind="missing-file")
        deck, problems, draft = desk.now().deck, Problems(), Draft()
        # A workbook is followed, and never rewritten.
        wanted = [
            each for each in own_photos(deck, problems) if each.table.suffix not in SPREADSHEETS
        ]
        for table in {each.table for each in wanted}:
            draft.read(table)
        found = find_crops(deck, wanted, face_finder.FaceFinder(model).crops, problems, progress)
        for path, data in found.files.items():
            draft.write(path, data)
        with desk.lock:
            desk.history.commit(draft)
        return {"found": found.cropped, "none": len(found.nobody)}

    return studio.jobs.start(work)


@verb
def print_names(desk: Desk, set: str, wanted: bool) -> None:
    with (
        desk.changing() as (snapshot, draft),
        editing_set(desk, snapshot.deck, draft, set) as entry,
    ):
        entry["names"] = wanted
