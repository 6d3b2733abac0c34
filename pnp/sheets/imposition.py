"""Which card goes where on which sheet, and where its back must be to land behind it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pnp.base.errors import PnpError, in_option
from pnp.base.lengths import Box, Size
from pnp.base.shapes import Shape, grown
from pnp.sheets.fences import Fence, fences
from pnp.sheets.grid import Grid, best_grid, sheet_margins
from pnp.sheets.setup import Axis, Offset, SheetSetup

# Backs run on this far where no card lies beside them, so that drift shows no bare paper.
BACK_OVERRUN = 2.0


class Spot(Struct, frozen=True):
    """Where one side is printed: its cut box, its clockwise turn, and how far its ink may go."""

    box: Box
    rotation: float
    reach: Box
    shape: Shape = "rect"
    """Of both the cut and the reach."""
    fence: Fence = ()
    """Ink also stays inside these corners, where the reach would near another piece."""


class Slot(Struct, frozen=True):
    card: int
    """The card's index in what was imposed."""
    front: Spot
    back: Spot


class Sheet(Struct, frozen=True):
    slots: tuple[Slot, ...]
    axis: Axis
    block: Box
    """Around the fronts' cuts, and the slots that were skipped."""
    skipped: int = 0


def mirrored(box: Box, paper: Size, axis: Axis) -> Box:
    if axis == "vertical":
        return box._replace(x=paper.width - box.right)
    return box._replace(y=paper.height - box.bottom)


def bounds(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*((b.x, b.y, b.right, b.bottom) for b in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def within(box: Box, limit: Box) -> Box:
    left, top = max(box.x, limit.x), max(box.y, limit.y)
    return Box(left, top, min(box.right, limit.right) - left, min(box.bottom, limit.bottom) - top)


def _reach(grid: Grid, index: int, filled: int, near: float, far: float) -> Box:
    box, column = grid.boxes[index], index % grid.columns
    neighbours = (
        column > 0,
        index >= grid.columns,
        column < grid.columns - 1 and index + 1 < filled,
        index + grid.columns < filled,
    )
    left, top, right, bottom = (near if beside else far for beside in neighbours)
    return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)


@lru_cache(maxsize=8)
def _spots(grid: Grid, filled: int, far: float, setup: SheetSetup) -> list[Spot]:
    """The first slots, upright, with ink running on by `far` where they have no neighbour."""
    limit, boxes = sheet_margins(setup, grid.axis).inside(setup.paper), grid.boxes[:filled]
    if grid.shape == "rect":
        reaches = [_reach(grid, index, filled, setup.bleed, far) for index in range(filled)]
        return [Spot(b, 0, within(r, limit)) for b, r in zip(boxes, reaches, strict=True)]
    reaches = [grown(grid.shape, box, far) for box in boxes]
    walls: list[Fence] = [()] * filled
    if far > setup.bleed:
        walls = fences(grid.shape, boxes, [within(reach, limit) for reach in reaches])
    return [Spot(b, 0, r, grid.shape, w) for b, r, w in zip(boxes, reaches, walls, strict=True)]


@lru_cache(maxsize=512)
def _behind(spot: Spot, rotation: float, paper: Size, axis: Axis) -> Spot:
    # The back's top edge must meet the front's, so its direction is mirrored with the sheet.
    turn = (-rotation if axis == "vertical" else 180 - rotation) % 360
    fence = tuple(mirrored(Box(x, y, 0, 0), paper, axis).centre for x, y in spot.fence)
    box, reach = (mirrored(each, paper, axis) for each in (spot.box, spot.reach))
    return Spot(box, turn, reach, spot.shape, fence)


def _sheet(
    cards: Sequence[int], sizes: Sequence[Size], grid: Grid, skipped: int, setup: SheetSetup
) -> Sheet:
    # A skipped slot may hold a card from last time, so it counts as a neighbour.
    filled = skipped + len(cards)
    fronts = _spots(grid, filled, setup.outer_bleed, setup)[skipped:]
    backs = _spots(grid, filled, max(setup.outer_bleed, BACK_OVERRUN), setup)[skipped:]
    slots = []
    for card, front, back in zip(cards, fronts, backs, strict=True):
        if sizes[card] != grid.cell:
            front = replace(front, rotation=90)
        slots.append(Slot(card, front, _behind(back, front.rotation, setup.paper, grid.axis)))
    return Sheet(tuple(slots), grid.axis, bounds(grid.boxes[:filled]), skipped)


def impose(sizes: Sequence[Size], setup: SheetSetup, shapes: Sequence[Shape] = ()) -> list[Sheet]:
    """Sheets for cards of these sizes, in order. Those of one size and shape share a sheet."""
    groups: dict[tuple[Size, Shape], list[int]] = {}
    for card, size in enumerate(sizes):
        shape = shapes[card] if shapes else "rect"
        groups.setdefault((min(size, size.turned()), shape), []).append(card)
    sheets: list[Sheet] = []
    for (_, shape), cards in groups.items():
        commonest = Counter(sizes[card] for card in cards).most_common(1)[0][0]
        grid = best_grid(commonest, setup, shape)
        skip = 0 if sheets else setup.skip
        if skip >= grid.capacity:
            raise PnpError(
                f"a sheet holds {grid.capacity} of these cards, so none would be left on it. "
                f"Skip {grid.capacity - 1} at most.",
                in_option("skip", skip),
                kind="bad-option",
            )
        for start in range(-skip, len(cards), grid.capacity):
            on_sheet = cards[max(start, 0) : start + grid.capacity]
            sheets.append(_sheet(on_sheet, sizes, grid, max(-start, 0), setup))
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
    fence = tuple((x + right, y + down) for x, y in spot.fence)
    return Spot(box, (spot.rotation + offset.degrees) % 360, reach, spot.shape, fence)
