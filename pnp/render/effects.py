"""What any layer may have once it is drawn: a clip, a shadow and an opacity."""

import math
from collections.abc import Sequence

from pnp.base.lengths import Box
from pnp.render import outlines, paths
from pnp.render.ink import fill_colour
from pnp.render.layer import Layer
from pnp.render.scope import Scope
from pnp.render.side import Mark, Sheer
from pnp.render.sketch import Awaited, Sketch, paint

_RINGS, _COPIES = 20, 16
_MOST_BLUR = 20
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def has_effects(layer: Layer) -> bool:
    return bool(layer.clip or layer.shadow) or layer.opacity != 1


def _clip(layer: Layer, box: Box, scope: Scope, sketch: Sketch) -> str:
    if isinstance(layer.clip, list):
        points = outlines.written_points(layer.clip, box, scope, sketch)
        return outlines.polygon(points, 0, sketch, True)
    name = scope.read(layer.clip, outlines.parse_shape)
    return name and outlines.named(name, 0, box, sketch, True)


def _soft_edge(path: str, spread: float) -> str:
    """A white shape that fades to black over `spread` outside its edge.

    PDF has no blur, so this is strokes of ever less width, which keeps the shadow vector.
    """
    depths = [1 - ring / _RINGS for ring in range(_RINGS if spread else 0)]
    rings = (
        f"{(1 + math.cos((depth - 0.5 / _RINGS) * math.pi)) / 2:.3f} G "
        f"{2 * spread * depth:.3f} w {path} S"
        for depth in depths
    )
    return f"1 j {' '.join(rings)} 1 g {path} f"


def _smudged(marks: tuple[Mark, ...], reach: Box, blur: float) -> list[Mark]:
    """Faint copies scattered over a disc, for what has no simple edge: text, icons, pictures."""
    if not blur:
        return list(marks)
    faint, copies = Sheer(marks, reach, 0.17), list[Mark]()
    for index in range(_COPIES):
        far, angle = blur * math.sqrt((index + 0.5) / _COPIES), index * _GOLDEN_ANGLE
        copies += [f"q {paths.moved(far * math.cos(angle), far * math.sin(angle))}", faint, "Q"]
    return copies


def draw_with_effects(layer: Layer, box: Box, scope: Scope, sketch: Sketch) -> None:
    opacity = min(max(scope.number(layer.opacity, blank=1), 0), 1)
    clip = _clip(layer, box, scope, sketch) if layer.clip else ""
    shade = paint(layer.shadow, scope) if sketch.ink != "low" or layer.keep_ink else None
    offset = outlines.parse_pair(layer.shadow_offset) if shade else ("0", "0")
    across, down = map(scope.length, offset, box.size)
    blur = min(max(scope.length(layer.shadow_blur, min(box.size)), 0), _MOST_BLUR)
    strength = min(max(scope.number(layer.shadow_opacity, blank=1), 0), 1)
    shift = f"q {paths.moved(-across if sketch.mirrored else across, down)}"

    start, steps = len(sketch.marks), sketch.steps
    try:
        layer.draw(box, scope, sketch)
        drawn: Sequence[Mark | Awaited] = sketch.marks[start:]
    finally:
        del sketch.marks[start:]
    if not (drawn and opacity):
        return
    # A soft edge starts to fade inside the shape.
    core = min(blur, min(box.size) / 4)
    edge = layer.silhouette(box.grown(-core), scope, sketch) if shade and not clip else None
    if shade and not edge:
        sketch.step((sketch.steps - steps + 1) * (_COPIES if blur else 1))
    # What a layer draws may stray from its box, as a group's layers and a polygon's points do.
    reach = box.grown(max(*sketch.size, *box.size) + sketch.bleed)
    loose = not layer.overlaps_itself()

    def finished() -> list[Mark]:
        marks = sketch.awaited(drawn)
        marks = (f"q {clip} W n", *marks, "Q") if clip else marks
        shadow: tuple[Mark, ...] = ()
        if shade:
            mask = (_soft_edge(edge, core + blur),) if edge else tuple(_smudged(marks, reach, blur))
            ground = f"{fill_colour(shade, sketch.ink, 'kept')} {paths.rectangle(reach)} f"
            faded = strength * (opacity if loose else 1)
            shadow = (shift, Sheer((ground,), reach, faded, mask, not edge), "Q")
        if opacity == 1:
            return [*shadow, *marks]
        if loose:
            return [*shadow, Sheer(marks, reach, opacity, loose=True)]
        return [Sheer((*shadow, *marks), reach, opacity)]

    sketch.marks.append(Awaited(finished, layer.place))
