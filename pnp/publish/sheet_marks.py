"""What a sheet has besides its cards' own sides: their crops, cut marks, its name, box numbers."""

from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from pnp.base.errors import PnpError
from pnp.base.lengths import Box, Size
from pnp.base.shapes import Shape, corners, points_up
from pnp.render import paths
from pnp.render.side import Mark, Side
from pnp.sheets.fences import Fence
from pnp.sheets.imposition import Sheet, Slot, Spot
from pnp.sheets.marks import cut_marks, label_box
from pnp.sheets.setup import Offset, SheetSetup
from pnp.typeset.fit import fit_text
from pnp.typeset.style import TextStyle

_LABEL = TextStyle(font="sans", weight=400, size=6.5, min_size=4)
_BOX_NUMBER = TextStyle(font="sans", weight=700, size=5.5, min_size=5.5)
_BADGE, _BADGE_INSET = 2.5, 0.6


def _polygon(points: Fence) -> str:
    first, *rest = (paths.numbers(*point) for point in points)
    return " ".join([f"{first} m", *(f"{point} l" for point in rest), "h"])


def outline(shape: Shape, box: Box) -> str:
    if shape == "hex":
        return _polygon(tuple(corners(shape, box)))
    return paths.ellipse(box) if shape == "round" else paths.rectangle(box)


@lru_cache(maxsize=512)
def setting_for(spot: Spot, size: Size) -> str:
    """The operators that bring a side of this size to its spot, cropped to the spot's reach."""
    centre = spot.box.centre
    skew = (spot.rotation + 45) % 90 - 45
    crop = f"{outline(spot.shape, spot.reach)} W n"
    if spot.fence:
        crop += f" {_polygon(spot.fence)} W n"
    turn = paths.turned(spot.rotation - skew, Box(0, 0, *size).centre, centre)
    return f"{paths.turned(skew, centre, centre) if skew else ''} {crop} {turn}"


@lru_cache(maxsize=128)
def box_badge(number: int, size: Size, shape: Shape) -> Side:
    """A box's number at a card's foot, outside the safe area, so that it covers nothing."""
    width = _BADGE + 1.1 * (len(str(number)) - 1)
    lift = _BADGE_INSET + (width / 3 if shape == "hex" and points_up(size) else 0)
    badge = Box((size.width - width) / 2, size.height - lift - _BADGE, width, _BADGE)
    block = fit_text(str(number), "en", _BOX_NUMBER, 10)
    x, y = badge.centre
    marks = (
        f"1 g 0.2 G {paths.pen(0.12)} {paths.rectangle(badge, _BADGE / 2)} B",
        f"0 g {paths.moved(x - 5, y + 0.69 - block.lines[0].baseline)}",
        block,
    )
    return Side(size, marks)


def _label(names: tuple[str, ...], box: Box | None) -> list[Mark]:
    """The first of `names` that fits. One that does not is no reason to fail."""
    for name in names:
        with suppress(PnpError):
            if box:
                block = fit_text(name, "en", _LABEL, max(box.size), min(box.size))
                middle = (max(box.size) / 2, block.height / 2)
                turn = paths.turned(0 if box.width > box.height else -90, middle, box.centre)
                return [f"q 0.45 g {turn}", block, "Q"]
    return []


def _unnumbered(sheet: Sheet) -> Sheet:
    """Equal for sheets that are laid out alike, as nearly all of a build's are."""
    return replace(sheet, slots=tuple(Slot(0, slot.front, slot.back) for slot in sheet.slots))


_label_box = lru_cache(maxsize=16)(label_box)


@lru_cache(maxsize=16)
def _cuts(sheet: Sheet, setup: SheetSetup) -> tuple[Mark, ...]:
    cuts, shape = cut_marks(sheet, setup), sheet.slots[0].front.shape
    rings = " ".join(outline(shape, box) for box in cuts.rings)
    strokes = (
        (paths.segments(cuts.guides), "0.78 G 0.1 w"),
        (paths.segments(cuts.ticks), "0 G 0.15 w"),
        # These have no ticks to help them, so they are darker than a card's.
        (" ".join(outline(shape, box) for box in cuts.outlines), "0.55 G 0.12 w"),
        # Black on white shows on a bleed of any colour.
        (rings, "1 G 0.25 w"),
        (rings, f"0 G {paths.pen(0.25, dashed=True)}"),
        (paths.segments(cuts.crease), f"0.3 G {paths.pen(0.2, dashed=True)}"),
    )
    marks: list[Mark] = [f"{paths.rectangle(setup.printable(setup.paper))} W n"]
    marks += [f"q {pen} {path} S Q" for path, pen in strokes if path]
    marks += [f"q 0 g {_polygon(pointer)} f Q" for pointer in cuts.pointers]
    return tuple(marks)


def front_marks(sheet: Sheet, names: tuple[str, ...], setup: SheetSetup) -> Side:
    sheet = _unnumbered(sheet)
    label = [] if setup.marks == "none" else _label(names, _label_box(sheet, setup))
    return Side(setup.paper, (*_cuts(sheet, setup), *label))


def back_marks(sheet: Sheet, names: tuple[str, ...], setup: SheetSetup) -> Side:
    """The sheet's name, moved with the backs so that it stays outside their cuts."""
    box = None if setup.marks == "none" else _label_box(_unnumbered(sheet), setup, on_back=True)
    marks = _label(names, box)
    if marks and (offset := setup.offset) != Offset():
        x, y = Box(0, 0, *setup.paper).centre
        marks.insert(0, paths.turned(offset.degrees, (x, y), (x + offset.x, y + offset.y)))
    return Side(setup.paper, tuple(marks))
