"""Portraits and other vector art, placed in a box."""

from pnp.art.drawings import Vector
from pnp.base.errors import PnpError
from pnp.base.lengths import Box
from pnp.render import paths
from pnp.render.finding import find_file as find_file
from pnp.render.layers.picture import Picture
from pnp.render.layers.portrait import PORTRAIT_COLUMNS, Portrait
from pnp.render.scope import Misread, Scope
from pnp.render.side import Mark
from pnp.render.sketch import Sketch


def _centred(art: Vector, scale: float, box: Box, radius: float = 0) -> list[Mark]:
    x, y = box.centre
    moved = paths.moved(x - art.width * scale / 2, y - art.height * scale / 2, scale)
    return [f"q {paths.rectangle(box, radius)} W n {moved}", art, "Q"]


def fitted(art: Vector, box: Box) -> list[Mark]:
    return _centred(art, min(box.width / art.width, box.height / art.height), box)


def filling(art: Vector, box: Box, radius: float = 0) -> list[Mark]:
    return _centred(art, max(box.width / art.width, box.height / art.height), box, radius)


def draw_portrait(layer: Portrait, box: Box, scope: Scope, sketch: Sketch) -> None:
    from pnp.art.people import portrait

    features = {name: scope.get(name) for name in PORTRAIT_COLUMNS}
    try:
        art = portrait(features)
    except PnpError as error:
        raise Misread(error, *(f"{{{name}}}" for name in features)) from None
    radius = scope.length(layer.radius, min(box.size))
    sketch.marks += filling(art, box, radius)
    overlay = Picture(file=layer.overlay, radius=layer.radius, place=layer.place)
    overlay.draw(box, scope, sketch)
