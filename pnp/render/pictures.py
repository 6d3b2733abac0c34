"""The picture, portrait and icon layers: art placed and cropped in a box."""

import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pnp.art.drawings import Fit, Raster, Vector
from pnp.art.icons import load_icon
from pnp.base.errors import PnpError, did_you_mean
from pnp.base.lengths import Box, Size
from pnp.render import layers, paths
from pnp.render.blame import place_behind
from pnp.render.fields import PORTRAIT_COLUMNS
from pnp.render.ink import both_colours
from pnp.render.notation import parse_fit, parse_focus
from pnp.render.scope import Misread, Scope
from pnp.render.side import Mark
from pnp.render.sketch import Awaited, Sketch, paint

_SHARP_DPI = 150
_SNUG = 0.006
_USUAL_BLEED = 3
_MIDDLE = (0.5, 0.5)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _spelt_otherwise(folder: Path, name: str) -> Path | None:
    """The one file that Windows or macOS would have found, or that lacks only its extension."""
    path = folder
    for part in name.split("/"):
        if not (path / part).exists():
            entries = list(path.iterdir())
            near = [entry for entry in entries if _folded(entry.name) == _folded(part)]
            near = near or [entry for entry in entries if _folded(entry.stem) == _folded(part)]
            if len(near) != 1:
                return None
            part = near[0].name
        path /= part
    return path


def find_file(name: str, folders: Sequence[Path], kind: str, advice: str) -> Path:
    name = name.strip().replace("\\", "/")
    if "://" in name or name.startswith("//"):
        raise PnpError(
            f'"{name}" is on the network, and decks never fetch from there. Save the {kind} in '
            "the deck's folder and write its file name."
        )
    beside: list[str] = []
    for folder in folders:
        with suppress(OSError, ValueError):
            path = folder / name if (folder / name).is_file() else _spelt_otherwise(folder, name)
            if path and path.is_file():
                return path
            beside += os.listdir((folder / name).parent)  # noqa: PTH208
    hint = did_you_mean(name.rpartition("/")[2], beside)
    raise PnpError(f'there is no {kind} "{name}". {hint if hint.startswith("Did") else advice}')


def _frame(art: Vector | Raster, box: Box, fit: Fit, focus: tuple[float, float]) -> Box:
    """Where the whole of the art lies when it fills the box, or fits within it."""
    scale = (max if fit == "fill" else min)(box.width / art.width, box.height / art.height)
    width, height = art.width * scale, art.height * scale

    def start(room: float, extent: float, share: float) -> float:
        return (
            min(max(room / 2 - extent * share, room - extent), 0)
            if fit == "fill"
            else (room - extent) / 2
        )

    x, y = start(box.width, width, focus[0]), start(box.height, height, focus[1])
    return Box(box.x + x, box.y + y, width, height)


def _placed(art: Vector | Raster, frame: Box, clip: str) -> list[Mark]:
    if isinstance(art, Vector):
        transform = paths.moved(frame.x, frame.y, frame.width / art.width)
    else:
        transform = f"{paths.numbers(frame.width, 0, 0, -frame.height, frame.x, frame.bottom)} cm"
    return [f"q {clip} W n {transform}", art, "Q"]


def fitted(art: Vector, box: Box) -> list[Mark]:
    return _placed(art, _frame(art, box, "whole", _MIDDLE), paths.rectangle(box))


def _bleeding(art: Vector | Raster, frame: Box, box: Box, reach: Box) -> list[Mark]:
    """Art that ends at the cut, carried on to `reach` by reflecting it in its own edges."""
    marks: list[Mark] = [f"q {paths.rectangle(reach)} W n"]
    left, top = max(frame.x, box.x), max(frame.y, box.y)
    right, bottom = min(frame.right, box.right), min(frame.bottom, box.bottom)
    # The reflections go first and overlap a little, so that no hairline shows at the cut.
    lap = 0.1
    across = [(-1, 2 * left + lap)] * (left - box.x < lap and reach.x < box.x)
    across += [(-1, 2 * right - lap)] * (box.right - right < lap and reach.right > box.right)
    down = [(-1, 2 * top + lap)] * (top - box.y < lap and reach.y < box.y)
    down += [(-1, 2 * bottom - lap)] * (box.bottom - bottom < lap and reach.bottom > box.bottom)
    for x_sign, x in (*across, (1, 0)):
        for y_sign, y in (*down, (1, 0)):
            reflection = f"q {paths.numbers(x_sign, 0, 0, y_sign, x, y)} cm"
            marks += [reflection, *_placed(art, frame, paths.rectangle(box)), "Q"]
    return [*marks, "Q"]


def _same_shape(one: Size, other: Size, within: float) -> bool:
    return abs(one.width * other.height / (one.height * other.width) - 1) < within


def _misfit(picture: Size, card: Box) -> str | None:
    """The likely reason why a finished card's image is not the card's shape."""
    if _same_shape(picture, card.grown(_USUAL_BLEED).size, _SNUG):
        return "seem to have a bleed of their own. To cut it off, use the template finished-bleed."
    if _same_shape(picture, card.size.turned(), 5 * _SNUG):
        return f"lie on their side. Rotate them, or use the size {card.size.turned()}."
    return None


def draw_picture(layer: layers.Picture, box: Box, scope: Scope, sketch: Sketch) -> None:
    if not (name := scope.fill(layer.file).strip()):
        return
    from pnp.art.pictures import load_picture

    look, problems = sketch.supplies.look, sketch.supplies.problems
    folders, advice = (scope.folder, *scope.deck.folders), "Check its name and its folder."
    # Each of the three is tried whatever the others do, so that one run reports them all.
    path = sketch.tried(
        layer, scope, layer.file, lambda text: find_file(text, folders, "picture", advice)
    )
    fit = sketch.tried(layer, scope, layer.fit, parse_fit) or "fill"
    focus = sketch.tried(layer, scope, layer.focus, parse_focus) or _MIDDLE
    if not path:
        return
    radius = scope.length(layer.radius, min(box.size))
    place = place_behind(layer, scope, [layer.file], f'"{name}"')
    grey = look.ink == "grey"
    future = sketch.supplies.pool.submit(load_picture, path, box.size, fit, focus, look.dpi, grey)
    reach = box if radius else sketch.bled(box)

    def marks() -> list[Mark]:
        art = future.result()
        if isinstance(art, Raster) and art.dpi < _SHARP_DPI:
            problems.warn(
                f'"{name}" has only {art.dpi:.0f} dpi at this size and will look blurred. Use a '
                f"picture with at least {_SHARP_DPI} dpi.",
                place,
            )
        frame = _frame(art, box, fit, focus)
        # A hair of stretch beats a white sliver beside a 2.5x3.5 in image on a 63x88 mm card.
        if _same_shape(frame.size, box.size, _SNUG) or (isinstance(art, Raster) and fit == "fill"):
            frame = box
        elif fit == "whole" and box.size == sketch.size and (why := _misfit(frame.size, box)):
            problems.warn(f'Pictures in the set "{scope.get("set.name")}" {why}')
        if reach != box:
            return _bleeding(art, frame, box, reach)
        return _placed(art, frame, paths.rectangle(box if fit == "fill" else frame, radius))

    sketch.marks.append(Awaited(marks, place))


def draw_portrait(layer: layers.Portrait, box: Box, scope: Scope, sketch: Sketch) -> None:
    from pnp.art.people import portrait

    features = {name: scope.get(name) for name in PORTRAIT_COLUMNS}
    try:
        art = portrait(features)
    except PnpError as error:
        raise Misread(error, *(f"{{{name}}}" for name in features)) from None
    radius = scope.length(layer.radius, min(box.size))
    sketch.marks += _placed(art, _frame(art, box, "fill", _MIDDLE), paths.rectangle(box, radius))
    overlay = layers.Picture(file=layer.overlay, radius=layer.radius, place=layer.place)
    draw_picture(overlay, box, scope, sketch)


def icon_named(name: str, scope: Scope, sketch: Sketch) -> Vector:
    icons = sketch.supplies.icons
    if name not in icons:
        icons[name] = load_icon(name, scope.deck.folders)
    return icons[name]


def draw_icon(layer: layers.Icon, box: Box, scope: Scope, sketch: Sketch) -> None:
    if scope.fill(layer.icon).strip() and (colour := paint(layer.colour, scope)):
        icon = scope.read(layer.icon, lambda name: icon_named(name.strip(), scope, sketch))
        ink = both_colours(colour, sketch.ink, "kept" if layer.keep_ink else "detail")
        sketch.marks += [f"q {ink}", *fitted(icon, box), "Q"]
