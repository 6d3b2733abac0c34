"""Drawing a template's layers in order: their boxes, groups, repeats and plain shapes."""

from collections.abc import Iterable

from pnp.base.errors import PnpError
from pnp.base.lengths import LARGEST_SIDE, Box
from pnp.deck.codes import card_code, card_url
from pnp.render import layers, paths, pictures, words
from pnp.render.blame import place_behind
from pnp.render.ink import both_colours, fill_colour
from pnp.render.layers import Layer, Length
from pnp.render.notation import parse_number
from pnp.render.patterns import pattern
from pnp.render.qr import QUIET_MODULES, modules, qr_operators
from pnp.render.repeats import cells
from pnp.render.scope import Misread, Scope
from pnp.render.sketch import Sketch, paint

_LEAST_SIDE, _MOST_SIDE = 0.01, 2 * LARGEST_SIDE
# A QR's modules, in mm: close up, a 10 mm code of 25 still reads.
_SURE_MODULE, _LEAST_MODULE = 0.4, 0.3
_QR_CLEARANCE = 1.5
_TO_BE_SEEN = (layers.Text, layers.Icon, layers.Picture, layers.Qr)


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


def _box(layer: Layer, frame: Box, scope: Scope, mirrored: bool) -> Box:
    inset = scope.length(layer.inset, min(frame.width, frame.height))
    x, width = _span(scope, frame.width, inset, layer.left, layer.right, layer.width)
    y, height = _span(scope, frame.height, inset, layer.top, layer.bottom, layer.height)
    least = 0 if isinstance(layer, layers.Line) else _LEAST_SIDE
    if min(width, height) < least or max(abs(x), abs(y), width, height) > _MOST_SIDE:
        raise Misread(
            f"the layer has no room in {frame.size}. Use a larger size of card, or smaller "
            "lengths in the template.",
            *(getattr(layer, key) for key in ("inset", *layers.ACROSS, *layers.DOWN)),
        )
    if layer.square:
        side = min(width, height)
        x, y, width, height = x + (width - side) / 2, y + (height - side) / 2, side, side
    return Box(frame.right - x - width if mirrored else frame.x + x, frame.y + y, width, height)


def _outlined(layer: layers.Outlined, box: Box, scope: Scope, sketch: Sketch) -> None:
    fill, stroke = paint(layer.fill, scope), paint(layer.stroke, scope)
    if isinstance(layer, layers.Rect):
        radius = scope.length(layer.radius, min(box.size))
        path = paths.rectangle(box if radius or stroke else sketch.bled(box), radius)
    else:
        path = paths.ellipse(box)
    state = [fill_colour(fill, sketch.ink, "kept" if layer.keep_ink else "area")] if fill else []
    if stroke:
        state.append(fill_colour(stroke, sketch.ink, "kept").upper())
        state.append(paths.pen(scope.length(layer.thickness, min(box.size)), layer.dashed))
    if state:
        sketch.marks.append(
            f"q {' '.join(state)} {path} {'B' if fill and stroke else 'f' if fill else 'S'} Q"
        )


def _line(layer: layers.Line, box: Box, scope: Scope, sketch: Sketch) -> None:
    if stroke := paint(layer.stroke, scope):
        pen = paths.pen(scope.length(layer.thickness, max(box.size)), layer.dashed)
        path = paths.segments([(box.x, box.y, box.right, box.bottom)])
        sketch.marks.append(f"q {fill_colour(stroke, sketch.ink, 'kept').upper()} {pen} {path} S Q")


def _pattern(layer: layers.Pattern, box: Box, scope: Scope, sketch: Sketch) -> None:
    spacing, fade = (scope.length(each, min(box.size)) for each in (layer.spacing, layer.fade))
    box = box if fade > 0 else sketch.bled(box)
    if colour := paint(layer.colour, scope):
        ink = both_colours(colour, sketch.ink, "kept" if layer.keep_ink else "area")
        start = f"q {ink} {paths.rectangle(box)} W n {paths.moved(box.x, box.y)}"
        sketch.marks += [start, pattern(layer.style, box.size, spacing, max(fade, 0)), "Q"]


def _payload(layer: layers.Qr, scope: Scope, base: str | None) -> str | None:
    if layer.of:
        deck_id, _, card_id = scope.fill(layer.of).partition("/")
        return base and card_url(card_code(deck_id, card_id), base)
    if not (base and scope.card):
        return None
    return scope.get("link").strip() or card_url(scope.card.code, base)


def _qr(layer: layers.Qr, box: Box, scope: Scope, sketch: Sketch) -> None:
    if not (payload := _payload(layer, scope, sketch.supplies.look.qr_base)):
        return
    try:
        rows, side = modules(payload), min(box.size)
    except PnpError as error:
        raise Misread(error, "{link}") from None
    box = Box(box.centre[0] - side / 2, box.centre[1] - side / 2, side, side)
    step = side / len(rows)
    if step < _SURE_MODULE - 1e-6:
        message = (
            f"the QR is {side:g} mm wide and needs {len(rows) * _SURE_MODULE:.1f} mm to scan well. "
            "Use a shorter link or address, or a larger qr layer."
        )
        link = ["{link}"] if scope.get("link") else []
        if step < _LEAST_MODULE:
            raise Misread(f"too small to scan: {message}", *link)
        sketch.supplies.problems.warn(message, place_behind(layer, scope, link))
    sketch.marks.append(qr_operators(rows, box))
    clear = box.grown(QUIET_MODULES * step + _QR_CLEARANCE - 0.01)
    room = min(clear.x, clear.y, sketch.size.width - clear.right, sketch.size.height - clear.bottom)
    if scope.card and room < 0 and not sketch.turns:
        sketch.supplies.problems.warn(
            "scissors may clip the QR's blank border. "
            f"Keep the layer {clear.right - box.right:.1f} mm from the edge.",
            layer.place,
        )


def _repeat(layer: layers.Repeat, box: Box, scope: Scope, sketch: Sketch) -> None:
    for cell, item in cells(layer, box, scope, sketch):
        draw_layers(layer.layers, cell, item, sketch)


def _draw_upright(layer: Layer, box: Box, scope: Scope, sketch: Sketch) -> None:
    match layer:
        case layers.Text():
            words.draw_text(layer, box, scope, sketch)
        case layers.Outlined():
            _outlined(layer, box, scope, sketch)
        case layers.Qr():
            _qr(layer, box, scope, sketch)
        case layers.Repeat():
            _repeat(layer, box, scope, sketch)
        case layers.Group():
            draw_layers(layer.layers, box, scope, sketch)
        case layers.Picture():
            pictures.draw_picture(layer, box, scope, sketch)
        case layers.Portrait():
            pictures.draw_portrait(layer, box, scope, sketch)
        case layers.Icon():
            pictures.draw_icon(layer, box, scope, sketch)
        case layers.Line():
            _line(layer, box, scope, sketch)
        case layers.Pattern():
            _pattern(layer, box, scope, sketch)


def _degrees(text: str) -> float:
    return parse_number(text.strip() or "0")


def _draw(layer: Layer, frame: Box, scope: Scope, sketch: Sketch) -> None:
    box = _box(layer, frame, scope, sketch.mirrored)
    degrees = scope.read(layer.rotate, _degrees) if isinstance(layer.rotate, str) else layer.rotate
    x, y = box.centre
    on_card = 0 <= x <= sketch.size.width and 0 <= y <= sketch.size.height
    if not (on_card or sketch.turns) and isinstance(layer, _TO_BE_SEEN):
        sketch.supplies.problems.warn(
            f"most of this layer lies outside {sketch.size}. Check its lengths, which are in mm.",
            layer.place,
        )
    if not degrees:
        _draw_upright(layer, box, scope, sketch)
        return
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
    for layer in drawn:
        sketch.step()
        try:
            if not layer.when or scope.holds(layer.when):
                _draw(layer, frame, scope, sketch)
        except PnpError as error:
            sketch.note(error, layer, scope)
