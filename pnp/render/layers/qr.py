"""The qr layer."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, ClassVar

from pnp.base.errors import PnpError
from pnp.base.lengths import Box, Size
from pnp.base.shapes import Point, Shape, corners
from pnp.deck.codes import card_code, card_url
from pnp.render.blame import place_behind
from pnp.render.keys import about
from pnp.render.layer import Layer
from pnp.render.qr import QUIET_MODULES, modules, qr_operators
from pnp.render.scope import Misread, Scope
from pnp.render.sketch import Sketch

# A QR's modules, in mm: close up, a 10 mm code of 25 still reads.
_SURE_MODULE, _LEAST_MODULE = 0.4, 0.3
_QR_CLEARANCE = 1.5


def _within_cut(point: Point, size: Size, shape: Shape) -> float:
    """Negative for a point outside the piece."""
    (x, y), cut = point, corners(shape, Box(0, 0, *size))
    sides = zip(cut, [*cut[1:], cut[0]], strict=True)
    return min((bx - ax) * (y - ay) - (by - ay) * (x - ax) for (ax, ay), (bx, by) in sides)


@lru_cache(maxsize=64)
def _placed(box: Box, count: int, size: Size, shape: Shape) -> tuple[Box, float, bool]:
    """The square for `count` modules a side, the border that it needs, and whether it has that."""
    side = min(box.size)
    box = Box(box.centre[0] - side / 2, box.centre[1] - side / 2, side, side)
    clear = box.grown(QUIET_MODULES * (side / count) + _QR_CLEARANCE - 0.01)
    room = min(clear.x, clear.y, size.width - clear.right, size.height - clear.bottom)
    if shape != "rect":
        room = min(room, *(_within_cut(each, size, shape) for each in corners("rect", clear)))
    return box, clear.right - box.right, room >= 0


class Qr(Layer, frozen=True, kw_only=True):
    """The card's code or link, to be scanned."""

    must_show: ClassVar[bool] = True

    of: Annotated[str, about("text", "On a board, the deck/id of the card to code.")] = ""

    def columns_read(self) -> Iterable[str]:
        return "card.code", "link"

    def _payload(self, scope: Scope, base: str | None) -> str | None:
        if self.of:
            deck_id, _, card_id = scope.fill(self.of).partition("/")
            return base and card_url(card_code(deck_id, card_id), base)
        if not (base and scope.card):
            return None
        return scope.get("link").strip() or card_url(scope.card.code, base)

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        if not (payload := self._payload(scope, sketch.supplies.look.qr_base)):
            return
        try:
            rows = modules(payload)
        except PnpError as error:
            raise Misread(error, "{link}") from None
        box, border, is_clear = _placed(box, len(rows), sketch.size, sketch.shape)
        side, step = box.width, box.width / len(rows)
        if step < _SURE_MODULE - 1e-6:
            message = (
                f"the QR is {side:g} mm wide and needs {len(rows) * _SURE_MODULE:.1f} mm to "
                "scan well. Use a shorter link or address, or a larger qr layer."
            )
            link = ["{link}"] if scope.get("link") else []
            if step < _LEAST_MODULE:
                raise Misread(f"too small to scan: {message}", *link, kind="small-qr")
            sketch.supplies.problems.warn(message, place_behind(self, scope, link), kind="small-qr")
        sketch.marks.append(qr_operators(rows, box))
        if scope.card and not (is_clear or sketch.turns):
            sketch.supplies.problems.warn(
                "scissors may clip the QR's blank border. "
                f"Keep the layer {border:.1f} mm from the edge.",
                self.place,
                kind="qr-near-edge",
            )
