"""Where to cut and fold, and where a sheet's name goes."""

from dataclasses import dataclass

from pnp.base.lengths import Box
from pnp.base.shapes import Point, grown
from pnp.sheets.grid import sheet_margins
from pnp.sheets.imposition import Sheet, bounds, mirrored, within
from pnp.sheets.setup import SheetSetup

Line = tuple[float, float, float, float]
Pointer = tuple[Point, Point, Point]

_GAP, _LENGTH, _CORNER = 0.5, 5.0, 1.2
_SHORTEST_TICK, _SMALLEST_POINTER = 0.99, 0.3
_RING_GAP = 0.35


@dataclass(frozen=True, slots=True)
class CutMarks:
    ticks: tuple[Line, ...] = ()
    """Dark, in the margins, one at each end of every cut."""
    pointers: tuple[Pointer, ...] = ()
    """Arrowheads, tip first, where there is too little room for a tick to be seen."""
    guides: tuple[Line, ...] = ()
    """Faint, on the cuts themselves, for scissors to follow."""
    outlines: tuple[Box, ...] = ()
    """The boxes of round or hexagonal cuts, to be drawn on."""
    rings: tuple[Box, ...] = ()
    """The same in the bleed, just outside the cut, so that no line stays on the piece."""
    crease: tuple[Line, ...] = ()


def _front_area(sheet: Sheet, setup: SheetSetup) -> Box:
    """The printable part of the page, or of its half that holds the fronts."""
    area = setup.margins.inside(setup.paper)
    if setup.backs != "fold":
        return area
    width, height = setup.paper
    half = (width / 2, height) if sheet.axis == "vertical" else (width, height / 2)
    return within(sheet_margins(setup, sheet.axis).inside(setup.paper), Box(0, 0, *half))


def _ends(
    cuts: list[float], edges: tuple[float, float], limits: tuple[float, float]
) -> tuple[list[Line], list[Pointer]]:
    """Marks above and below upright cuts, between the ink's edges and the limits."""
    ticks: list[Line] = []
    pointers: list[Pointer] = []
    for edge, limit, way in zip(edges, limits, (-1, 1), strict=True):
        room = (limit - edge) * way
        if room - _GAP >= _SHORTEST_TICK:
            near, far = sorted((edge + way * _GAP, edge + way * min(_GAP + _LENGTH, room)))
            ticks += [(x, near, x, far) for x in cuts]
        elif room >= _SMALLEST_POINTER:
            pointers += [((x, edge), (x - 1, limit), (x + 1, limit)) for x in cuts]
    return ticks, pointers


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
    (width, height), area = setup.paper, setup.margins.inside(setup.paper)
    if setup.backs != "fold":
        return ()
    if sheet.axis == "vertical":
        return ((width / 2, area.y, width / 2, area.bottom),)
    return ((area.x, height / 2, area.right, height / 2),)


def cut_marks(sheet: Sheet, setup: SheetSetup) -> CutMarks:
    crease, shape = _crease(sheet, setup), sheet.slots[0].front.shape
    boxes = tuple(slot.front.box for slot in sheet.slots)
    if setup.marks == "none":
        return CutMarks(crease=crease)
    if shape != "rect":
        if setup.marks == "lines" or setup.bleed < 2 * _RING_GAP:
            return CutMarks(outlines=boxes, crease=crease)
        return CutMarks(rings=tuple(grown(shape, box, _RING_GAP) for box in boxes), crease=crease)
    inked, area = sheet.block.grown(setup.outer_bleed), _front_area(sheet, setup)
    xs = sorted({round(x, 4) for box in boxes for x in (box.x, box.right)})
    ys = sorted({round(y, 4) for box in boxes for y in (box.y, box.bottom)})
    ticks, pointers = _ends(xs, (inked.y, inked.bottom), (area.y, area.bottom))
    level_ticks, level_pointers = _ends(ys, (inked.x, inked.right), (area.x, area.right))
    ticks += [(a, y, b, y) for y, a, _, b in level_ticks]
    pointers += [(tip[::-1], one[::-1], other[::-1]) for tip, one, other in level_pointers]
    guides = dict.fromkeys(line for box in boxes for line in _guides(box, setup))
    return CutMarks(tuple(ticks), tuple(pointers), tuple(guides), crease=crease)


def label_box(sheet: Sheet, setup: SheetSetup, on_back: bool = False) -> Box | None:
    """Room for the sheet's name beside the block, between the first card's marks."""
    first, area = sheet.slots[0].front, _front_area(sheet, setup)
    inked = bounds([sheet.block.grown(setup.outer_bleed), *(s.front.reach for s in sheet.slots)])
    if on_back:
        backs = bounds(slot.back.reach for slot in sheet.slots)
        inked = bounds([inked, mirrored(backs, setup.paper, sheet.axis)])
        area = mirrored(area, setup.paper, sheet.axis)
    across, down = first.box.width - 4, first.box.height - 4
    if first.shape != "rect":
        across, down = inked.right - first.box.x - 4, inked.bottom - first.box.y - 4
    for clear, depth in ((1.0, 3.0), (0.2, 2.2)):
        x, y = first.box.x + 2, first.box.y + 2
        places = [
            Box(x, inked.y - clear - depth, across, depth),
            Box(inked.x - clear - depth, y, depth, down),
            Box(x, inked.bottom + clear, across, depth),
            Box(inked.right + clear, y, depth, down),
        ]
        # A part-used sheet has a name in the first place already.
        for box in reversed(places) if sheet.skipped else places:
            if min(box.x - area.x, box.y - area.y, area.right - box.right) >= 0 and (
                box.bottom <= area.bottom
            ):
                return mirrored(box, setup.paper, sheet.axis) if on_back else box
    return None
