"""Cards, as sheets of pictures and the piles that the game cuts from them."""

import math
from collections.abc import Iterator, Sequence
from itertools import count as numbers
from itertools import islice

from PIL import Image

from pnp.base.lengths import CARD_SIZES, INCH, Size
from pnp.base.shapes import points_up
from pnp.deck.codes import in_type
from pnp.deck.model import Card
from pnp.publish.exporting import Design, Export
from pnp.publish.images import images_of, pixels, turned_over
from pnp.publish.png_bands import band_of, stacked
from pnp.publish.selection import Copy, player_of
from pnp.publish.tabletop.things import LARGEST_PICTURE, Pictures, State, Thing, as_text
from pnp.render.renderer import Face, Order

_COLUMNS, _ROWS = 10, 7
_CARD_TYPES = {"hex": 3, "round": 4}
# Without these, a card cannot be held in a hand, and its name shows while it lies face down.
_SECRET = {"Hands": True, "HideWhenFaceDown": True}


def _is_turned(copy: Copy) -> bool:
    """The game's hexagons lie on a flat side."""
    return copy.shape == "hex" and points_up(copy.size)


def _size_in_game(copy: Copy) -> Size:
    return copy.size.turned() if _is_turned(copy) else copy.size


def _grid(count: int) -> tuple[int, int]:
    """About square, and at least two each way, which is the least that the game takes."""
    columns = min(max(math.ceil(math.sqrt(count * _COLUMNS / _ROWS)), 2), _COLUMNS)
    return columns, max(math.ceil(count / columns), 2)


def _sheet(copies: Sequence[Copy], face: Face, export: Export) -> tuple[bytes, bool]:
    """The picture, and whether it is a grid. Backs that are all alike need only one card."""
    sides = list(export.renderer.sides(Order(copy.card, face, copy.owner) for copy in copies))
    (columns, rows), size = _grid(len(sides)), _size_in_game(copies[0])
    widest, highest = LARGEST_PICTURE // columns, LARGEST_PICTURE // rows
    dpi = min(300, widest * INCH / size.width, highest * INCH / size.height)
    if face == "back" and len({side.fingerprint() for side in sides}) == 1:
        sides, columns, rows = sides[:1], 1, 1
    width, height = pixels(size, dpi)
    images, bands = images_of(sides, dpi), []
    for _ in range(rows):
        row = Image.new("RGB", (columns * width, height), "white")
        for index, image in enumerate(islice(images, columns)):
            upright = turned_over(image, face) if _is_turned(copies[0]) else image
            row.paste(upright, (index * width, 0))
        bands.append(export.renderer.supplies.pool.submit(band_of, row))
    return stacked([band.result() for band in bands], dpi), columns > 1


def _custom_deck(copies: Sequence[Copy], name: str, pictures: Pictures) -> State:
    fronts, _ = _sheet(copies, "front", pictures.export)
    backs, unique = _sheet(copies, "back", pictures.export)
    columns, rows = _grid(len(copies))
    shape = copies[0].shape
    return {
        "FaceURL": pictures.address(f"{name}-fronts", fronts),
        "BackURL": pictures.address(f"{name}-backs", backs),
        "NumWidth": columns,
        "NumHeight": rows,
        # Otherwise the sheet's last slot would be shown for cards in other players' hands.
        "BackIsHidden": True,
        "UniqueBack": unique,
        **({"Type": _CARD_TYPES[shape]} if shape in _CARD_TYPES else {}),
    }


def _description(card: Card) -> str:
    """Its words, and the code that the scorekeeper knows it by."""
    words = (card.shown(role) for role in ("subtitle", "text", "details", "flavour"))
    return "\n".join([*filter(None, words), in_type(card.code)])


def _named_piles(export: Export) -> list[tuple[str, int | None, list[Design]]]:
    """A pile for each set, or for each player where each has a deck of their own."""
    deck = export.renderer.deck
    own = {each.name for each in deck.sets if each.per_player}
    piles: dict[tuple[str, int | None, str], list[Design]] = {}
    for copy, count in export.designs():
        card, kind = copy.card, f"{copy.size} {'' if copy.shape == 'rect' else copy.shape}".strip()
        title = deck.title if card.set in own else deck.set_title(card.set)
        owner = copy.owner if card.set in own else player_of(card) or None
        label = copy.owner if card.set in own else card.fields.get("player")
        piles.setdefault((f"{title} {label or ''}".strip(), owner, kind), []).append((copy, count))
    names = [name for name, _, _ in piles]
    return [
        (name if names.count(name) == 1 else f"{name} {kind}", owner, pile)
        for (name, owner, kind), pile in piles.items()
    ]


def piles(pictures: Pictures) -> Iterator[Thing]:
    export, sheet_numbers = pictures.export, numbers(1)
    named = _named_piles(export)
    for done, (name, owner, designs) in enumerate(named, 1):
        sheets: dict[str, State] = {}
        cards: list[State] = []
        for start in range(0, len(designs), _COLUMNS * _ROWS):
            number, on_sheet = next(sheet_numbers), designs[start : start + _COLUMNS * _ROWS]
            copies = [copy for copy, _ in on_sheet]
            sheet = {str(number): _custom_deck(copies, export.unique(name), pictures)}
            sheets |= sheet
            for index, (copy, count) in enumerate(on_sheet):
                card = {
                    "Name": "Card",
                    "Nickname": as_text(export.renderer.deck.name_of(copy.card)),
                    "Description": as_text(_description(copy.card)),
                    **_SECRET,
                    "CardID": number * 100 + index,
                    "CustomDeck": sheet,
                }
                cards += [card] * count
        pile = {
            "Name": "Deck",
            "Nickname": as_text(name),
            **_SECRET,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }
        first = designs[0][0]
        scale = _size_in_game(first).height / CARD_SIZES["poker"].height
        turn = -90 if _is_turned(first) else 0
        yield Thing(pile if len(cards) > 1 else cards[0], first.size, scale, owner, True, turn)
        export.progress(done, len(named))
