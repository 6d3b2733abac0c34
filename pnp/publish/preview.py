"""A contact sheet of cards, or one card large, as a picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from PIL import Image

from pnp.base.errors import Advice, Option, PnpError, Problems
from pnp.base.lengths import INCH, Box
from pnp.base.shapes import Shape, corners, grown
from pnp.publish.images import images_of, png
from pnp.publish.selection import Selection
from pnp.render import paths
from pnp.render.renderer import Face, Order, open_renderer
from pnp.render.side import Side
from pnp.render.sketch import Look

MOST_CARDS = 500
SAFE, BLEED = 3.0, 3.0
_GROUND = (200, 204, 208)
_DPI_STEPS = (300, 200, 150, 110, 80, 60, 45)
_ABOUT_PIXELS = 4_000_000


def _edge(shape: Shape, side: Side, by: float = 0) -> str:
    return paths.polygon(corners(shape, grown(shape, Box(0, 0, *side.size), by)))


def _as_cut(side: Side, shape: Shape, guides: bool) -> Side:
    marks = list(side.marks)
    if shape != "rect":
        ground = paths.numbers(*(each / 255 for each in _GROUND))
        around = paths.rectangle(Box(0, 0, *side.size).grown(2 * BLEED))
        marks.append(f"q {ground} rg {around} {_edge(shape, side, BLEED * guides)} f* Q")
    if guides:
        marks.append(
            f"q 0.9 0 0.2 RG {paths.pen(0.25)} {_edge(shape, side)} S "
            f"0 0.45 0.95 RG {paths.pen(0.2, dashed=True)} {_edge(shape, side, -SAFE)} S Q"
        )
    return Side(side.size, tuple(marks), side.ink)


def _contact_sheet(tiles: Sequence[Image.Image], gap: int) -> Image.Image:
    """Rows of tiles on a sheet somewhat wider than it is high."""
    area = sum((tile.width + gap) * (tile.height + gap) for tile in tiles)
    widest = max(math.sqrt(area * 1.7), *(tile.width + gap for tile in tiles[:1]))
    spots, x, y, row_height = [], gap, gap, 0
    for tile in tiles:
        if x + tile.width / 2 > widest:
            x, y, row_height = gap, y + row_height + gap, 0
        spots.append((x, y))
        x, row_height = x + tile.width + gap, max(row_height, tile.height)
    width = max(x + tile.width for (x, _), tile in zip(spots, tiles, strict=True)) + gap
    sheet = Image.new("RGB", (width, y + row_height + gap), _GROUND)
    for spot, tile in zip(spots, tiles, strict=True):
        sheet.paste(tile, spot)
    return sheet


@dataclass(slots=True)
class Previewer:
    """Keeps the cards that it drew last, so that an edit redraws only the changed ones."""

    look: Look
    faces: tuple[Face, ...]
    guides: bool
    dpi: int | None
    _tiles: dict[tuple[str, int], Image.Image] = field(default_factory=dict)

    def _sides(self, selection: Selection, problems: Problems) -> list[Side]:
        cards = selection.cards()
        if not cards:
            problems.raise_errors()
            raise PnpError(f"{selection.deck.title} has no cards to show here.", kind="no-cards")
        if len(cards) > MOST_CARDS:
            shown = f"Showing {MOST_CARDS} of {len(cards):,} cards. Pick others with "
            problems.warn(Advice(shown, Option("only"), "."), kind="over-limit")
        bleed = BLEED if self.guides else 0
        with open_renderer(selection.deck, self.look, problems) as renderer:
            cards = [each for card in cards[:MOST_CARDS] for each in renderer.with_further(card)]
            orders = (Order(card, face, None, bleed) for card in cards for face in self.faces)
            sides = list(renderer.sides(orders))
        problems.raise_errors()
        shape_of = {each.name: each.shape for each in selection.deck.sets}
        shapes = (shape_of[card.set] for card in cards for _ in self.faces)
        return [_as_cut(*each, self.guides) for each in zip(sides, shapes, strict=True)]

    def picture(self, selection: Selection, problems: Problems) -> tuple[bytes, int]:
        """A PNG, and how many cards it shows."""
        sides = self._sides(selection, problems)
        square_inches = sum(side.size.width * side.size.height for side in sides) / INCH**2
        fitting = (step for step in _DPI_STEPS if square_inches * step**2 <= _ABOUT_PIXELS)
        dpi = self.dpi or next(fitting, _DPI_STEPS[-1])
        if square_inches * dpi**2 > 50 * _ABOUT_PIXELS:
            fix = (Option("dpi"), ", or pick cards with ", Option("only"), ".")
            raise PnpError(
                Advice("That picture would be too large. Lower ", *fix), kind="over-limit"
            )
        keys = [(side.fingerprint(), dpi) for side in sides]
        fresh = {key: side for key, side in zip(keys, sides, strict=True) if key not in self._tiles}
        drawn = images_of(fresh.values(), dpi, BLEED if self.guides else 0)
        tiles = self._tiles | dict(zip(fresh, drawn, strict=True))
        self._tiles = {key: tiles[key] for key in keys}
        sheet = _contact_sheet([tiles[key] for key in keys], round(3 * dpi / INCH))
        return png(sheet, dpi, effort=1), len(sides) // len(self.faces)
