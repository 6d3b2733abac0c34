"""Sheets of cards, and a saved object that Tabletop Simulator turns into decks."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from PIL import Image

from pnp.base.cache import digest
from pnp.base.lengths import CARD_SIZES, INCH
from pnp.publish.exporting import Export, card_name
from pnp.publish.images import images_of, pixels, png
from pnp.publish.selection import Copy
from pnp.render.renderer import Order
from pnp.render.side import Side

_COLUMNS, _ROWS, _LARGEST_SHEET = 10, 7, 4096
_PILES_IN_A_ROW, _SPACING = 6, 4.5
Thing = dict[str, object]
Design = tuple[Copy, int]


def _grid(count: int) -> tuple[int, int]:
    """About square, and at least two each way, which is the least that the game takes."""
    columns = min(max(math.ceil(math.sqrt(count * _COLUMNS / _ROWS)), 2), _COLUMNS)
    return columns, max(math.ceil(count / columns), 2)


def _sheet(sides: Sequence[Side], columns: int, rows: int, dpi: float) -> bytes:
    width, height = pixels(sides[0].size, dpi)
    sheet = Image.new("RGB", (columns * width, rows * height), "white")
    for index, image in enumerate(images_of(sides, dpi)):
        sheet.paste(image, (index % columns * width, index // columns * height))
    return png(sheet, dpi)


def _custom_deck(designs: Sequence[Design], name: str, export: Export, url: str | None) -> Thing:
    def address(face: str, data: bytes) -> str:
        # The game keeps images by address, so a changed picture needs a new one.
        path = export.write(f"{name}-{face}-{digest(data)[:6]}.png", data)
        return (
            f"{url.rstrip('/')}/{quote(path.name)}"
            if url
            else f"file:///{path.resolve().as_posix().lstrip('/')}"
        )

    fronts = list(
        export.renderer.sides(Order(copy.card, "front", copy.owner) for copy, _ in designs)
    )
    backs = list(export.renderer.sides(Order(copy.card, "back", copy.owner) for copy, _ in designs))
    (columns, rows), size = _grid(len(designs)), fronts[0].size
    dpi = min(
        300,
        _LARGEST_SHEET // columns * INCH / size.width,
        _LARGEST_SHEET // rows * INCH / size.height,
    )
    unique = len({back.fingerprint() for back in backs}) > 1
    return {
        "FaceURL": address("fronts", _sheet(fronts, columns, rows, dpi)),
        "BackURL": address(
            "backs", _sheet(backs, columns, rows, dpi) if unique else _sheet(backs[:1], 1, 1, dpi)
        ),
        "NumWidth": columns,
        "NumHeight": rows,
        # Otherwise the sheet's last slot would be shown for cards in other players' hands.
        "BackIsHidden": True,
        "UniqueBack": unique,
    }


def _transform(pile: int, copy: Copy) -> Thing:
    row, column = divmod(pile, _PILES_IN_A_ROW)
    scale = round(copy.size.height / CARD_SIZES["poker"].height, 3)
    position = {"posX": column * _SPACING, "posY": 1.0, "posZ": -row * _SPACING}
    face_down = {"rotX": 0.0, "rotY": 180.0, "rotZ": 180.0}
    return {**position, **face_down, "scaleX": scale, "scaleY": 1.0, "scaleZ": scale}


def _piles(export: Export) -> dict[str, list[Design]]:
    """A pile for each set, or for each player where each has a deck of their own."""
    deck = export.renderer.deck
    own = {each.name for each in deck.sets if each.per_player}
    piles: dict[tuple[str, str], list[Design]] = {}
    for copy, count in export.designs():
        card = copy.card
        name, owner = (
            (deck.title, copy.owner)
            if card.set in own
            else (deck.set_title(card.set), card.fields.get("player"))
        )
        piles.setdefault((f"{name} {owner or ''}".strip(), str(copy.size)), []).append(
            (copy, count)
        )
    names = [name for name, _ in piles]
    return {
        name if names.count(name) == 1 else f"{name} {size}": pile
        for (name, size), pile in piles.items()
    }


def export_tts(export: Export, url: str | None) -> Path:
    """Write the sheets and the saved object, and give the object's path."""
    piles, objects, sheet_number = _piles(export), [], 0
    for number, (name, designs) in enumerate(piles.items()):
        transform = _transform(number, designs[0][0])
        sheets: dict[str, Thing] = {}
        cards: list[Thing] = []
        for start in range(0, len(designs), _COLUMNS * _ROWS):
            sheet_number += 1
            on_sheet = designs[start : start + _COLUMNS * _ROWS]
            sheet = {str(sheet_number): _custom_deck(on_sheet, export.unique(name), export, url)}
            sheets |= sheet
            for index, (copy, count) in enumerate(on_sheet):
                card = {
                    "Name": "Card",
                    "Transform": transform,
                    "Nickname": card_name(copy.card, export.renderer),
                    "CardID": sheet_number * 100 + index,
                    "CustomDeck": sheet,
                }
                cards += [card] * count
        pile = {
            "Name": "Deck",
            "Transform": transform,
            "Nickname": name,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }
        objects.append(pile if len(cards) > 1 else cards[0])
        export.progress(number + 1, len(piles))
    deck = export.renderer.deck
    saved = json.dumps(
        {"SaveName": deck.title, "ObjectStates": objects}, ensure_ascii=False, indent=1
    )
    return export.write(f"{export.unique(deck.id + '-object')}.json", saved.encode())
