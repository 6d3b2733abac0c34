"""The pictures in a folder as the rows of a table."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import PnpError, Problems
from pnp.base.files import place_of
from pnp.base.pictures import is_picture
from pnp.deck.cards import TOO_MANY, slug
from pnp.deck.tables import Row

_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".tif", ".tiff", ".gif", ".svg")
_UNREAD_SUFFIXES = (".avif", ".bmp", ".jxl", ".psd", ".dng", ".cr2", ".cr3", ".nef", ".arw")


def pictures_in(folder: Path, problems: Problems) -> list[Path]:
    """The pictures directly inside, with photo-2 before photo-10."""
    try:
        files = [path for path in folder.iterdir() if path.name[0] != "." and path.is_file()]
    except OSError as error:
        raise PnpError(
            f"the folder cannot be read ({error.strerror}). Check that you may read it.",
            place_of(folder),
        ) from None
    if len(files) > limits.CARDS_IN_BUILD:
        raise PnpError(f"there are {len(files):,} files, and {TOO_MANY}", place_of(folder))
    pictures = []
    for path in sorted(files, key=_natural_order):
        if is_picture(path):
            pictures.append(path)
        elif path.suffix.lower() in _PICTURE_SUFFIXES:
            problems.error(
                "this is named like a picture, but is empty, damaged or something else. "
                "Save it again or take it out of the folder.",
                place_of(path),
            )
    stems = {path.stem for path in pictures}
    for path in files:
        # A camera saves its raw file beside the JPEG.
        if path.suffix.lower() in _UNREAD_SUFFIXES and path.stem not in stems:
            problems.warn(
                "pnp cannot read this kind of picture, so it is left out. Save it as JPEG or PNG.",
                place_of(path),
            )
    return pictures


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split("([0-9]+)", unicodedata.normalize("NFC", path.stem).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def picture_rows(folder: Path, problems: Problems, prefix: str = "") -> Iterator[Row]:
    seen: set[str] = set()
    for path in pictures_in(folder, problems):
        name = card_id = prefix + (slug(path.stem) or "picture")
        copy = 1
        while card_id in seen:
            copy += 1
            card_id = f"{name}-{copy}"
        seen.add(card_id)
        yield Row(place_of(path), {"id": card_id, "image": path.name})
