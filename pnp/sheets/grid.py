"""The arrangement that fits the most cards or pieces of one size on a sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pnp.base.errors import Advice, Option, PnpError
from pnp.base.lengths import Box, Size
from pnp.base.shapes import FLATS, Shape, grown, points_up
from pnp.sheets.setup import Axis, Margins, SheetSetup

Stagger = Literal["none", "rows", "columns"]

MARK_ROOM = 2.0
# Beside a margin this wide, room for marks would often cost a whole row of cards.
_WIDE_MARGIN = 10.0
# Between the crease and the cards, so that the rounded crease is cut away.
FOLD_GAP = 2.0
_SLACK = 1e-6


@dataclass(frozen=True, slots=True)
class Grid:
    """Cut boxes of `cell` size in reading order, with twice the bleed between their shapes."""

    cell: Size
    shape: Shape
    boxes: tuple[Box, ...]
    columns: int
    axis: Axis
    """The centre line of the paper about which a sheet is turned over, or folded."""

    @property
    def capacity(self) -> int:
        return len(self.boxes)


class _Span(NamedTuple):
    """The room for cards along one side of the paper."""

    start: float
    end: float
    paper: float
    folded: bool

    def holds(self, size: float, pitch: float, late: float = 0) -> int:
        spare = self.end - self.start - late - size + _SLACK
        return int(spare / pitch) + 1 if spare >= 0 else 0

    def place(self, length: float) -> float:
        """Where a block starts: against the crease, or as near the middle as margins allow."""
        if self.folded:
            return self.end - length
        return max(self.start, min((self.paper - length) / 2, self.end - length))


def flip_axis(setup: SheetSetup) -> Axis:
    upright = setup.paper.width <= setup.paper.height
    return "vertical" if upright == (setup.backs != "short-edge") else "horizontal"


def sheet_margins(setup: SheetSetup, axis: Axis) -> Margins:
    """The margins that leave room for the backs too."""
    return setup.margins if setup.backs == "none" else setup.margins.evened(axis)


def _rim(margin: float, setup: SheetSetup) -> float:
    marks = 0 if setup.marks == "none" else MARK_ROOM
    if margin >= _WIDE_MARGIN:
        marks = MARK_ROOM / 2 if setup.marks == "margin" else 0
    return margin + marks + setup.outer_bleed - setup.bleed


def _spans(setup: SheetSetup, axis: Axis) -> tuple[_Span, _Span]:
    def span(paper: float, before: float, after: float, creased: bool) -> _Span:
        folded = creased and setup.backs == "fold"
        crease = paper / 2 - FOLD_GAP - setup.outer_bleed + setup.bleed
        end = crease if folded else paper - _rim(after, setup)
        return _Span(_rim(before, setup), end, paper, folded)

    top, right, bottom, left = sheet_margins(setup, axis)
    return (
        span(setup.paper.width, left, right, axis == "vertical"),
        span(setup.paper.height, top, bottom, axis == "horizontal"),
    )


def _centres(
    pitch: Size, along: _Span, across: _Span, nesting: float | None
) -> list[tuple[float, float]]:
    """Lines of pieces. With `nesting`, every other starts half a piece late, and lies closer."""
    step = pitch.height * (nesting or 1)
    found = []
    for line in range(across.holds(pitch.height, step)):
        late = pitch.width / 2 if nesting and line % 2 else 0
        count = along.holds(pitch.width, pitch.width, late)
        found += [(late + index * pitch.width, line * step) for index in range(count)]
    if not found:
        return []
    left = along.place(max(x for x, _ in found) + pitch.width) + pitch.width / 2
    top = across.place(max(y for _, y in found) + pitch.height) + pitch.height / 2
    return [(left + x, top + y) for x, y in found]


def _grid(cell: Size, shape: Shape, stagger: Stagger, setup: SheetSetup, axis: Axis) -> Grid:
    pitch = grown(shape, Box(0, 0, *cell), setup.bleed).size
    level, upright = _spans(setup, axis)
    nesting = None if stagger == "none" else 0.75 if shape == "hex" else FLATS
    if stagger == "columns":
        turned = _centres(pitch.turned(), upright, level, nesting)
        centres = sorted(((x, y) for y, x in turned), key=lambda at: (round(at[1], 3), at[0]))
    else:
        centres = _centres(pitch, level, upright, nesting)
    boxes = tuple(Box(x - cell.width / 2, y - cell.height / 2, *cell) for x, y in centres)
    return Grid(cell, shape, boxes, level.holds(pitch.width, pitch.width), axis)


def _staggers(cell: Size, shape: Shape) -> Iterator[Stagger]:
    if shape == "hex":
        yield "rows" if points_up(cell) else "columns"
    yield "none"
    if shape == "round":
        yield from ("rows", "columns")


def best_grid(card: Size, setup: SheetSetup, shape: Shape = "rect") -> Grid:
    """The fullest grid for this card, upright if turning it gains nothing."""
    axes: tuple[Axis, ...] = ("vertical", "horizontal")
    if setup.backs != "fold":
        axes = (flip_axis(setup),)
    grids = (
        _grid(cell, shape, stagger, setup, axis)
        for cell in dict.fromkeys((card, card.turned()))
        for axis in axes
        for stagger in _staggers(cell, shape)
    )
    best = max(grids, key=lambda grid: grid.capacity)
    if not best.capacity:
        bleed = f" with {setup.outer_bleed:g} mm of bleed" if setup.outer_bleed else ""
        beside = " beside its back" if setup.backs == "fold" else ""
        advice = Advice(
            f"a card of {card}{bleed} does not fit{beside} on {setup.paper} paper with a margin "
            f"of {setup.margins}. Use a larger ",
            Option("paper"),
            ", a smaller ",
            Option("margin"),
            " or a smaller size.",
        )
        raise PnpError(advice, kind="paper-too-small")
    return best
