"""Where to cut and fold: the lines drawn on a sheet's front."""

from dataclasses import dataclass

from pnp.base.lengths import Box
from pnp.sheets.imposition import Sheet
from pnp.sheets.setup import SheetSetup

Line = tuple[float, float, float, float]

_GAP, _LENGTH, _CORNER = 0.5, 5.0, 1.2


@dataclass(frozen=True, slots=True)
class CutMarks:
    ticks: tuple[Line, ...] = ()
    """Dark, in the margins, one at each end of every cut."""
    guides: tuple[Line, ...] = ()
    """Faint, on the cuts themselves, for scissors to follow."""
    crease: tuple[Line, ...] = ()


def _bounds(boxes: list[Box]) -> Box:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    return Box(left, top, right - left, bottom - top)


def _ticks(boxes: list[Box], inked: Box, sheet: Sheet, setup: SheetSetup) -> list[Line]:
    def ends(start: float, end: float, paper: float, folded: bool) -> list[tuple[float, float]]:
        before = (max(start - _GAP - _LENGTH, setup.margin), start - _GAP)
        after = (
            end + _GAP,
            min(end + _GAP + _LENGTH, paper / 2 if folded else paper - setup.margin),
        )
        return [before, after]

    folding = setup.backs == "fold"
    xs = sorted({round(x, 4) for box in boxes for x in (box.x, box.right)})
    ys = sorted({round(y, 4) for box in boxes for y in (box.y, box.bottom)})
    down = ends(inked.y, inked.bottom, setup.paper.height, folding and sheet.axis == "horizontal")
    across = ends(inked.x, inked.right, setup.paper.width, folding and sheet.axis == "vertical")
    return [(x, a, x, b) for x in xs for a, b in down] + [
        (a, y, b, y) for y in ys for a, b in across
    ]


def _guides(box: Box, setup: SheetSetup) -> list[Line]:
    left, top, right, bottom = (round(at, 4) for at in (box.x, box.y, box.right, box.bottom))
    if setup.marks == "lines":
        level = [(left, y, right, y) for y in (top, bottom)]
        return level + [(x, top, x, bottom) for x in (left, right)]
    if setup.marks == "corners":
        corners = [(x, y) for x in (left, right) for y in (top, bottom)]
        level = [(x - _CORNER, y, x + _CORNER, y) for x, y in corners]
        return level + [(x, y - _CORNER, x, y + _CORNER) for x, y in corners]
    return []


def _crease(sheet: Sheet, setup: SheetSetup) -> tuple[Line, ...]:
    (width, height), margin = setup.paper, setup.margin
    if setup.backs != "fold":
        return ()
    if sheet.axis == "vertical":
        return ((width / 2, margin, width / 2, height - margin),)
    return ((margin, height / 2, width - margin, height / 2),)


def cut_marks(sheet: Sheet, setup: SheetSetup) -> CutMarks:
    if setup.marks == "none":
        return CutMarks(crease=_crease(sheet, setup))
    boxes = [slot.front.box for slot in sheet.slots]
    guides = dict.fromkeys(line for box in boxes for line in _guides(box, setup))
    ticks = _ticks(boxes, _bounds(boxes).grown(setup.bleed), sheet, setup)
    return CutMarks(tuple(ticks), tuple(guides), _crease(sheet, setup))


def label_box(sheet: Sheet, setup: SheetSetup) -> Box | None:
    """Room for the sheet's name between the first card's marks: above it, or else to its left."""
    first, clear, depth = sheet.slots[0].front, 1.0, 3.0
    if first.reach.y - clear - depth >= setup.margin:
        return Box(first.box.x + 2, first.reach.y - clear - depth, first.box.width - 4, depth)
    if first.reach.x - clear - depth >= setup.margin:
        return Box(first.reach.x - clear - depth, first.box.y + 2, depth, first.box.height - 4)
    return None
