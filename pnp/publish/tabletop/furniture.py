"""What is on the table besides cards: boards, pawns and the rules."""

from collections.abc import Iterator
from dataclasses import replace

from pnp.base.colours import parse_colour
from pnp.base.errors import PnpError
from pnp.base.lengths import INCH, PAPER_SIZES, Size
from pnp.publish.images import images_of, png
from pnp.publish.pages import drawn_boards
from pnp.publish.rules import PRINTING_CHAPTER, rules_pages
from pnp.publish.selection import Selection, player_of
from pnp.publish.tabletop.things import (
    LARGEST_PICTURE,
    MM_IN_A_UNIT,
    Pictures,
    State,
    Thing,
    as_text,
)
from pnp.render import paths
from pnp.render.side import Side
from pnp.sheets.setup import SheetSetup

_DPI = 200
_RIM = 5.0
# A tile of scale 1 measures this along its shorter side.
_TILE = 2 * MM_IN_A_UNIT
_PAWN, _PAWN_SCALE = Size(18, 18), 0.6
_PAWNS_BOARD = "pawns"


def _tile(title: str, side: Side, pictures: Pictures) -> State:
    dpi = min(_DPI, (LARGEST_PICTURE - 1) * INCH / max(side.size))
    (image,) = images_of([side], dpi)
    address = pictures.address(pictures.export.unique(title), png(image, dpi))
    return {
        "Name": "Custom_Tile",
        "Nickname": as_text(title),
        "ColorDiffuse": {"r": 1.0, "g": 1.0, "b": 1.0},
        "Hands": False,
        "HideWhenFaceDown": False,
        "CustomImage": {
            "ImageURL": address,
            "ImageSecondaryURL": "",
            "WidthScale": 0.0,
            "CustomTile": {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True},
        },
    }


def _pawns(selection: Selection) -> list[Thing]:
    """One for each player who has cards in a colour of their own."""
    pawns = {}
    for card in selection.deck.cards():
        if (player := player_of(card)) and player not in pawns:
            try:
                red, green, blue = parse_colour(card.fields.get("colour", ""))
            except PnpError:
                continue
            state = {
                "Name": "PlayerPawn",
                "Nickname": str(player),
                "ColorDiffuse": {"r": round(red, 3), "g": round(green, 3), "b": round(blue, 3)},
                "MaterialIndex": 0,
            }
            pawns[player] = Thing(state, _PAWN, _PAWN_SCALE)
    return list(pawns.values())


def boards(pictures: Pictures) -> Iterator[Thing]:
    """Pawns stand ready, in place of the sheet that they would be cut from."""
    selection, tiles = pictures.export.selection, {}
    for drawn in drawn_boards(selection, pictures.export.renderer):
        if drawn.board.name == _PAWNS_BOARD and (pawns := _pawns(selection)):
            yield from pawns
            continue
        size = Size(*(length + 2 * _RIM for length in drawn.side.size))
        if drawn.board not in tiles:
            marks = (paths.moved(_RIM, _RIM), *drawn.side.marks)
            tiles[drawn.board] = _tile(drawn.title, Side(size, marks, drawn.side.ink), pictures)
        own = drawn.board.per_player
        state = {**tiles[drawn.board], "Locked": not own}
        yield Thing(state, size, min(size) / _TILE, drawn.number if own else None)


def rules(pictures: Pictures) -> Iterator[Thing]:
    """Each booklet is one tile, whose other states are its further pages."""
    selection, paper = pictures.export.selection, PAPER_SIZES["a4"]
    for booklet in selection.booklets:
        chapters = tuple(name for name in booklet.chapters if name != PRINTING_CHAPTER)
        alone = replace(selection, booklets=(replace(booklet, chapters=chapters),))
        pages = rules_pages(alone, pictures.export.renderer, SheetSetup(paper))
        if tiles := [_tile(title, side, pictures) for title, side in pages]:
            later = {str(number): tile for number, tile in enumerate(tiles[1:], 2)}
            yield Thing(tiles[0] | ({"States": later} if later else {}), paper, min(paper) / _TILE)
