"""Icons: one-colour SVGs, found by name and tinted by whoever draws them."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from pnp.art.drawings import Vector
from pnp.art.svg import SVG_BYTES, NeedsPixels, read_svg
from pnp.art.svg_vector import to_vector
from pnp.base.errors import PnpError, did_you_mean
from pnp.base.files import place_of, read_limited
from pnp.base.folders import bundled


def load_icon(name: str, folders: Sequence[Path]) -> Vector:
    """`icons/NAME.svg` from the first of `folders` that has it, or else the bundled one."""
    # Matching against the listing keeps a name from being a path, and letter case from
    # mattering on one system and not on another.
    known: dict[str, Path] = {}
    for folder in (*folders, bundled("templates")):
        for path in sorted((folder / "icons").glob("*.[sS][vV][gG]")):
            if not path.name.startswith("."):
                known.setdefault(path.stem.casefold(), path)
        if found := known.get(name.strip().casefold()):
            return _read(read_limited(found, SVG_BYTES, "drawing"), found)
    raise PnpError(f'there is no icon "{name}". {did_you_mean(name, sorted(known))}')


@lru_cache(maxsize=256)
def _read(data: bytes, path: Path) -> Vector:
    try:
        return to_vector(read_svg(data), tinted=True)
    except NeedsPixels as feature:
        raise PnpError(
            f"an icon may hold only plain shapes and paths, and this one uses {feature}. "
            "Remove that, or use the file as a picture.",
            place_of(path),
        ) from None
    except PnpError as error:
        raise PnpError.of(error.problems, place_of(path)) from None
