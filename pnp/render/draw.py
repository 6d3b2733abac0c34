"""Drawing a template's layers in order, each in its box."""

from collections.abc import Iterable
from functools import lru_cache

from pnp.base.errors import PnpError
from pnp.base.lengths import LARGEST_SIDE, Box, Size
from pnp.render import paths
from pnp.render.effects import draw_with_effects, has_effects
from pnp.render.layer import ACROSS, DOWN, Layer, Length
from pnp.render.recalling import recalled
from pnp.render.scope import Misread, Scope
from pnp.render.sketch import Laid, Sketch

_BOX_KEYS = ("inset", *ACROSS, *DOWN)
_LEAST_SIDE, _MOST_SIDE = 0.01, 2 * LARGEST_SIDE


def _span(
    scope: Scope,
    whole: float,
    inset: float,
    start: Length | None,
    end: Length | None,
    size: Length | None,
) -> tuple[float, float]:
    """Offset and extent along one axis. Given only an extent, the layer is centred."""
    before = inset if start is None else scope.length(start, whole)
    after = inset if end is None else scope.length(end, whole)
    if size is None:
        return before, whole - before - after
    extent = scope.length(size, whole)
    if start is not None:
        return before, extent
    return ((whole - extent) / 2 if end is None else whole - after - extent), extent


def _box(layer: Layer, frame: Box, scope: Scope, mirrored: bool) -> Box | None:
    """None where a card's cells make it nothing, as with the bar of a stat that is 0."""
    inset = scope.length(layer.inset, min(frame.width, frame.height))
    x, width = _span(scope, frame.width, inset, layer.left, layer.right, layer.width)
    y, height = _span(scope, frame.height, inset, layer.top, layer.bottom, layer.height)
    least = 0 if layer.may_be_flat else _LEAST_SIDE
    if min(width, height) < least:
        extents = ((width, layer.width), (height, layer.height))
        if any(0 <= extent < least and "{" in str(written) for extent, written in extents):
            return None
    if min(width, height) < least or max(abs(x), abs(y), width, height) > _MOST_SIDE:
        raise Misread(
            f"the layer has no room in {frame.size}. Use a larger size of card, or smaller "
            "lengths in the template.",
            *(getattr(layer, key) for key in _BOX_KEYS),
            kind="no-room",
        )
    if layer.square:
        side = min(width, height)
        x, y, width, height = x + (width - side) / 2, y + (height - side) / 2, side, side
    return Box(frame.right - x - width if mirrored else frame.x + x, frame.y + y, width, height)


def _draw_upright(layer: Layer, box: Box, scope: Scope, sketch: Sketch) -> None:
    if has_effects(layer):
        draw_with_effects(layer, box, scope, sketch)
    else:
        layer.draw(box, scope, sketch)


@lru_cache(maxsize=1024)
def _is_on_card(box: Box, size: Size) -> bool:
    x, y = box.centre
    return 0 <= x <= size.width and 0 <= y <= size.height


def _draw(layer: Layer, frame: Box, scope: Scope, sketch: Sketch) -> None:
    mirrored = sketch.mirrored
    box = recalled(
        layer, _BOX_KEYS, scope, (frame, mirrored), lambda: _box(layer, frame, scope, mirrored)
    )
    if not box:
        return
    degrees = scope.number(layer.rotate) if layer.rotate else 0
    if sketch.laid is not None:
        sketch.laid.append(Laid(layer, box, frame, degrees))
    if layer.must_show and not (sketch.turns or _is_on_card(box, sketch.size)):
        sketch.supplies.problems.warn(
            f"most of this layer lies outside {sketch.size}. Check its lengths, which are in mm.",
            layer.place,
            kind="off-card",
        )
    if not degrees:
        _draw_upright(layer, box, scope, sketch)
        return
    x, y = box.centre
    if degrees % 180 == 90:
        box = Box(x - box.height / 2, y - box.width / 2, box.height, box.width)
    sketch.marks.append(
        f"q {paths.turned(-degrees if sketch.mirrored else degrees, (x, y), (x, y))}"
    )
    sketch.turns += 1
    try:
        _draw_upright(layer, box, scope, sketch)
    finally:
        sketch.turns -= 1
        sketch.marks.append("Q")


def draw_layers(drawn: Iterable[Layer], frame: Box, scope: Scope, sketch: Sketch) -> None:
    """Draw what can be drawn, and note the rest among the build's problems."""
    if sketch.flow and sketch.flow.is_trial:
        drawn = [layer for layer in drawn if layer.carries_on() or layer.shares_size()]
    for layer in drawn:
        sketch.step()
        try:
            if not layer.when or scope.holds(layer.when):
                _draw(layer, frame, scope, sketch)
        except PnpError as error:
            sketch.note(error, layer, scope)
