"""Which card goes where on which sheet, and where its back must be to land behind it."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pnp.base.lengths import Box, Size
from pnp.sheets.grid import Axis, Grid, best_grid
from pnp.sheets.setup import Offset, SheetSetup

# Backs run on this far where no card lies beside them, so that drift shows no bare paper.
BACK_OVERRUN = 2.0


@dataclass(frozen=True, slots=True)
class Spot:
    """Where one side is printed: its cut box, its clockwise turn, and how far its ink may go."""

    box: Box
    rotation: float
    reach: Box


@dataclass(frozen=True, slots=True)
class Slot:
    card: int
    """The card's index in what was imposed."""
    front: Spot
    back: Spot


@dataclass(frozen=True, slots=True)
class Sheet:
    slots: tuple[Slot, ...]
    axis: Axis


def mirrored(box: Box, paper: Size, axis: Axis) -> Box:
    if axis == "vertical":
        return box._replace(x=paper.width - box.right)
    return box._replace(y=paper.height - box.bottom)


def _back_reach(grid: Grid, index: int, filled: int) -> Box:
    box, far = grid.box(index), max(grid.bleed, BACK_OVERRUN)
    column = index % grid.columns
    neighbours = (
        column > 0,
        index >= grid.columns,
        column < grid.columns - 1 and index + 1 < filled,
        index + grid.columns < filled,
    )
    left, top, right, bottom = (grid.bleed if beside else far for beside in neighbours)
    return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)


def _sheet(cards: Sequence[int], sizes: Sequence[Size], grid: Grid, paper: Size) -> Sheet:
    slots = []
    for index, card in enumerate(cards):
        box = grid.box(index)
        rotation = 0 if sizes[card] == grid.cell else 90
        # The back's top edge must meet the front's, so its direction is mirrored with the sheet.
        back_rotation = (-rotation if grid.axis == "vertical" else 180 - rotation) % 360
        reach = mirrored(_back_reach(grid, index, len(cards)), paper, grid.axis)
        back = Spot(mirrored(box, paper, grid.axis), back_rotation, reach)
        slots.append(Slot(card, Spot(box, rotation, box.grown(grid.bleed)), back))
    return Sheet(tuple(slots), grid.axis)


def impose(sizes: Sequence[Size], setup: SheetSetup) -> list[Sheet]:
    """Sheets for cards of these sizes, in order. Cards of one size share, whichever way up."""
    groups: dict[Size, list[int]] = {}
    for card, size in enumerate(sizes):
        groups.setdefault(min(size, size.turned()), []).append(card)
    sheets = []
    for cards in groups.values():
        commonest = Counter(sizes[card] for card in cards).most_common(1)[0][0]
        grid = best_grid(commonest, setup)
        for start in range(0, len(cards), grid.capacity):
            sheets.append(_sheet(cards[start : start + grid.capacity], sizes, grid, setup.paper))
    return sheets


def shifted(spot: Spot, offset: Offset, paper: Size) -> Spot:
    """A back moved with its page. Its box keeps its size and follows its centre."""
    if offset == Offset():
        return spot
    x, y = spot.box.centre
    from_x, from_y = x - paper.width / 2, y - paper.height / 2
    sine, cosine = math.sin(math.radians(offset.degrees)), math.cos(math.radians(offset.degrees))
    right = offset.x + from_x * cosine - from_y * sine - from_x
    down = offset.y + from_x * sine + from_y * cosine - from_y
    box, reach = (b._replace(x=b.x + right, y=b.y + down) for b in (spot.box, spot.reach))
    return Spot(box, (spot.rotation + offset.degrees) % 360, reach)
