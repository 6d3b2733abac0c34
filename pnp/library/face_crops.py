"""The faces in a deck's photos, written into its tables as each card's `image_crop`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby
from pathlib import Path

from pnp.art.cropping import parse_crop, parse_turn
from pnp.base.errors import PnpError, Problems
from pnp.base.files import place_of
from pnp.base.folders import bundled
from pnp.deck.cards import is_content_id
from pnp.deck.decoding import Reading
from pnp.deck.manifests import exists
from pnp.deck.model import Card, CardSet, Deck
from pnp.deck.picture_folders import FRAMING, FRAMING_HEADER, framing_table, free_id, joined
from pnp.deck.table_edits import TableEdit, new_table, open_table
from pnp.render.finding import find_picture

Finder = Callable[[Path, float], list[str]]
"""From a photo and its turn, a crop for each person in it."""
_SET_BY_HAND = ("image_crop", "image_zoom", "focus", "fit")


@dataclass(slots=True)
class Cropping:
    files: dict[Path, bytes] = field(default_factory=dict)
    """The tables as they are to be. Nothing has been written."""
    cropped: int = 0
    kept: int = 0
    groups: dict[Path, int] = field(default_factory=dict)
    """The photos that gave more cards, with how many people each shows."""
    nobody: list[Path] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Photo:
    path: Path
    card_set: CardSet
    table: Path
    cards: list[Card]


def _cell(card: Card, column: str) -> str:
    return next((text for name, text in card.fields.items() if joined(name) == column), "")


def _is_framed(card: Card) -> bool:
    return any(_cell(card, name) for name in _SET_BY_HAND)


def own_photos(deck: Deck, problems: Problems) -> list[Photo]:
    """Those that the deck's own tables and folders name. What it inherits is not its to change."""
    if deck.source.is_relative_to(bundled("decks")):
        return []
    photos: dict[tuple[Path, str], Photo] = {}
    for card_set in deck.sets:
        if (source := card_set.source) is None or card_set.template.startswith("finished"):
            continue
        table = source / FRAMING if source.is_dir() else source
        for card in _own_cards(card_set, source):
            with problems.gathering(card.place):
                path = find_picture(card.shown("image"), (card.folder, *deck.folders), problems)
                if path.suffix.lower() != ".svg":
                    blank = Photo(path, card_set, table, [])
                    photos.setdefault((path, card_set.name), blank).cards.append(card)
    return list(photos.values())


def _own_cards(card_set: CardSet, source: Path) -> Iterator[Card]:
    for card in card_set.cards:
        written_here = card.place.file == place_of(source).file and card.folder == source.parent
        if card.shown("image") and (card.folder == source or written_here):
            yield card


def find_crops(
    deck: Deck,
    photos: Sequence[Photo],
    finder: Finder,
    problems: Problems,
    progress: Callable[[int, int], None] = lambda done, total: None,
    encoding: str | None = None,
) -> Cropping:
    result, taken = Cropping(), {card.id for card in deck.cards()}
    reading, done = Reading(problems, deck.language, encoding), count()
    for (table, sheet), together in groupby(photos, lambda at: (at.table, at.card_set.sheet)):
        edit = None
        for photo in together:
            progress(next(done), len(photos))
            waiting = [card for card in photo.cards if not _is_framed(card)]
            result.kept += len(photo.cards) - len(waiting)
            if not waiting:
                continue
            if edit is None and exists(table):
                edit = open_table(table, reading, sheet, result.files.get(table))
            edit = edit or new_table(FRAMING_HEADER, framing_table(()))
            with problems.gathering(place_of(photo.path)):
                crops = finder(photo.path, parse_turn(_cell(waiting[0], "image_turn")))
                if not crops:
                    result.nobody.append(photo.path)
                elif deck.game and photo.card_set.name not in deck.face_sets:
                    # Such a card is one character, and a second row would be its double.
                    crops = [max(crops, key=lambda crop: float(crop.split()[-1]))]
                _write_crops(photo, waiting, crops, edit, taken, result)
        if edit and edit.changed:
            result.files[table] = edit.encoded()
    return result


def _write_crops(
    photo: Photo,
    waiting: Sequence[Card],
    crops: Sequence[str],
    edit: TableEdit,
    taken: set[str],
    result: Cropping,
) -> None:
    framed = [_cell(card, "image_crop") for card in photo.cards]
    if len(crops) == 1:
        crops = [crops[0]] * len(waiting)
    else:
        crops = [crop for crop in crops if not any(_shows(each, crop) for each in framed if each)]
    for card, crop in zip(waiting, crops, strict=False):
        if (row := card.place.row) is None:
            row = edit.add_row()
            edit.put(row, {"image": photo.path.name})
        # An id that came from the row's contents would change with them, and the code too.
        named_by = next(iter(card.roles.of("id")), "id")
        if not edit.get(row, named_by):
            edit.put(row, {named_by: card.id})
        has_ids = not is_content_id(card) or edit.get(row, named_by) == card.id
        edit.put(row, {"image_crop": crop})
        result.cropped += 1
        # Where a photo has several rows already, a person has chosen who gets a card.
        for other in crops[1:] if len(photo.cards) == 1 else ():
            new = {named_by: free_id(card.id, taken)} if has_ids else {}
            edit.put(edit.add_row(like=row), {**new, "image_crop": other})
            result.cropped += 1
            result.groups[photo.path] = len(crops)


def _shows(written: str, crop: str) -> bool:
    """Whether a crop that is there already is of the same person."""
    try:
        left, top, right, bottom = parse_crop(written)
    except PnpError:
        return False
    found = parse_crop(crop)
    return left < (found[0] + found[2]) / 2 < right and top < (found[1] + found[3]) / 2 < bottom
