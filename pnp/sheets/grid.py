"""The grid that fits the most cards of one size on a sheet."""

from dataclasses import dataclass
from typing import Literal

from pnp.base.errors import PnpError
from pnp.base.lengths import Box, Size
from pnp.sheets.setup import SheetSetup

Axis = Literal["vertical", "horizontal"]

MARK_ROOM = 2.0
# Between the crease and the cards, so that the rounded crease is cut away.
FOLD_GAP = 2.0
_SLACK = 1e-6


@dataclass(frozen=True, slots=True)
class Grid:
    """Cut boxes of `cell` size in rows, with a gutter of twice the bleed between them."""

    cell: Size
    columns: int
    rows: int
    left: float
    top: float
    bleed: float
    axis: Axis
    """The centre line of the paper about which a sheet is turned over, or folded."""

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def box(self, index: int) -> Box:
        row, column = divmod(index, self.columns)
        return Box(
            self.left + column * (self.cell.width + 2 * self.bleed) + self.bleed,
            self.top + row * (self.cell.height + 2 * self.bleed) + self.bleed,
            *self.cell,
        )


def flip_axis(setup: SheetSetup) -> Axis:
    upright = setup.paper.width <= setup.paper.height
    return "vertical" if upright == (setup.backs != "short-edge") else "horizontal"


def _grid(cell: Size, setup: SheetSetup, axis: Axis) -> Grid:
    rim = setup.margin + (0 if setup.marks == "none" else MARK_ROOM)

    def along(paper: float, card: float, folded: bool) -> tuple[int, float]:
        pitch = card + 2 * setup.bleed
        room = paper / 2 - FOLD_GAP - rim if folded else paper - 2 * rim
        count = max(int((room + _SLACK) / pitch), 0)
        start = paper / 2 - FOLD_GAP - count * pitch if folded else (paper - count * pitch) / 2
        return count, start

    folding = setup.backs == "fold"
    columns, left = along(setup.paper.width, cell.width, folding and axis == "vertical")
    rows, top = along(setup.paper.height, cell.height, folding and axis == "horizontal")
    return Grid(cell, columns, rows, left, top, setup.bleed, axis)


def best_grid(card: Size, setup: SheetSetup) -> Grid:
    """The fullest grid for this card, upright if turning it gains nothing."""
    axes: tuple[Axis, ...] = ("vertical", "horizontal")
    if setup.backs != "fold":
        axes = (flip_axis(setup),)
    grids = [_grid(cell, setup, axis) for cell in (card, card.turned()) for axis in axes]
    best = max(grids, key=lambda grid: grid.capacity)
    if not best.capacity:
        bleed = f" with {setup.bleed:g} mm of bleed" if setup.bleed else ""
        beside = " beside its back" if setup.backs == "fold" else ""
        raise PnpError(
            f"a card of {card}{bleed} does not fit{beside} on {setup.paper} paper with a margin "
            f"of {setup.margin:g} mm. Use a larger --paper, a smaller --margin or a smaller size."
        )
    return best
