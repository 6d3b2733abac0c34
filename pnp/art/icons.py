"""Icons: small drawings and pictures, found by name and tinted by whoever draws them."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from pnp.art.cropping import Window
from pnp.art.drawings import Raster, Vector
from pnp.art.svg import SVG_BYTES, NeedsPixels, read_svg
from pnp.art.svg_vector import to_vector
from pnp.base.colours import BLACK, Colour
from pnp.base.errors import PnpError, blaming, did_you_mean
from pnp.base.files import place_of, read_limited
from pnp.base.folders import bundled
from pnp.base.lengths import Size

_SUFFIXES = (".svg", ".png", ".webp", ".gif", ".jpg", ".jpeg")
_MIDDLE = (0.5, 0.5)


def load_icon(
    name: str,
    folders: Sequence[Path],
    side: float = 10,
    tint: Colour = BLACK,
    dpi: int = 300,
    grey: bool = False,
) -> Vector | Raster:
    """The icon `fire`, `fire.png`, `art/fire.png` or `sheet#fire`, a part of an SVG by its id.

    A Vector takes the colour that it is drawn in, and suits any size. The rest is for pixels.
    """
    path, part = _find(name.strip(), folders)
    window = Window(Size(side, side), "whole", _MIDDLE, dpi)
    if path.suffix.lower() != ".svg":
        from pnp.art.pictures import load_picture

        with blaming(place_of(path)):
            # Small pictures show their pixels sooner than photos do.
            return load_picture(path, window.size, "whole", dpi=2 * dpi, grey=grey)
    data = read_limited(path, SVG_BYTES, "drawing")
    with blaming(place_of(path)):
        if part is not None:
            from pnp.art.svg_parts import part_of

            data = part_of(data, part)
        return _vector(data) or tinted_pixels(data, window, tint, grey)


@lru_cache(maxsize=256)
def _vector(data: bytes) -> Vector | None:
    try:
        return to_vector(read_svg(data), tinted=True)
    except NeedsPixels:
        return None


def tinted_pixels(data: bytes, window: Window, tint: Colour, grey: bool) -> Raster:
    """An SVG, with `tint` for whatever has no colour of its own."""
    from pnp.art.svg_raster import to_raster

    svg = read_svg(data)
    code = "#" + bytes(round(255 * share) for share in tint).hex()
    for key in ("fill", "color"):
        svg.root.attrib.setdefault(key, code)
    return to_raster(svg, window, grey)


def _listed(folder: Path) -> dict[str, Path]:
    """Matching against a listing keeps a name inside the deck's folder, and letter case from
    mattering on one system and not on another."""
    return {path.name.casefold(): path for path in sorted(folder.glob("[!.]*"), reverse=True)}


def _pictures_in(folder: Path) -> dict[str, Path]:
    """By name, with and without its ending. A drawing comes before a picture of the same name."""
    listed = _listed(folder)
    known: dict[str, Path] = {}
    for suffix in _SUFFIXES:
        for name, path in listed.items():
            if name.endswith(suffix):
                known.setdefault(name.removesuffix(suffix), path)
                known.setdefault(name, path)
    return known


def _file(name: str, folders: Sequence[Path]) -> Path | None:
    *steps, last = name.replace("\\", "/").casefold().split("/")
    for folder in (*folders, bundled("templates")):
        for start in (folder / "icons", folder)[: 2 if steps or last.endswith(_SUFFIXES) else 1]:
            at: Path | None = start
            for step in steps:
                at = at and _listed(at).get(step)
            if at and (found := _pictures_in(at).get(last)):
                return found
    return None


def _find(name: str, folders: Sequence[Path]) -> tuple[Path, str | None]:
    if found := _file(name, folders):
        return found, None
    file, mark, part = name.rpartition("#")
    if mark and (found := _file(file.strip(), folders)):
        if found.suffix.lower() == ".svg":
            return found, part.strip()
        fault = f'only an SVG has parts. Leave out "#{part}".'
        raise PnpError(fault, place_of(found), kind="missing-icon")
    wanted = file if mark else name
    hint = did_you_mean(wanted, icon_names(folders))
    raise PnpError(f'there is no icon "{wanted}". {hint}', kind="missing-icon")


def icon_names(folders: Sequence[Path]) -> list[str]:
    """Those in the `icons` folders of a deck, and the bundled ones."""
    every = (_pictures_in(folder / "icons") for folder in (*folders, bundled("templates")))
    return sorted({path.stem.casefold() for known in every for path in known.values()})
